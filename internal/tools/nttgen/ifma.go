package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The rows of an IFMA node: w², w and iw, and then their reciprocals.
const (
	splitHalves = iota
	splitFirst
	splitSecond
	joinHalves
	joinFirst
	joinSecond
	ifmaRoots
)

var ifma = design{
	name: "IFMA", lanes: 8, roots: ifmaRoots,
	load: loadIFMA, unload: unloadIFMA, garner: garnerIFMA, carry: carryIFMA, turn: turnIFMA,
	forward2: forward2IFMA, inverse2: inverse2IFMA, forward4: forward4IFMA, inverse4: inverse4IFMA,
	multiply: multiplyIFMA,
}

// eighths returns i, its square root, and i times that.
func (f integers) eighths(mod reg.Register) (i, eighth, eighth3 root) {
	at := func(entry int) root { return f.root(spread(wordAt(mod, entry))) }
	return at(modI), at(modEighth), at(modEighth3)
}

// loadIFMA makes three levels of butterflies. Converted words are below 1.04p
// with nothing in the bits above, so sums of them can wait to be reduced.
func loadIFMA() {
	mod := param("mod")
	f, gap, low50 := integersOf(mod), spread(wordAt(mod, modGap)), spread(constant(1<<50-1))
	i, eighth, eighth3 := f.eighths(mod)
	fourP := plus(f.twoP, f.twoP)

	convert := func(x []vec) []vec {
		for _, v := range x {
			top := shiftRight(v, 50)
			build.VPANDQ(low50, v, v)
			addLow(v, top, gap)
		}
		y := make([]vec, 8)
		for t := range 4 {
			switch {
			case t+4 < len(x):
				y[t], y[t+4] = f.fan(x[t], x[t+4])
			case t < len(x):
				y[t], y[t+4] = x[t], fetch(x[t])
			default:
				y[t], y[t+4] = zero(), zero()
			}
		}
		return y
	}
	load(convert, func(x []vec) []vec {
		x = slices.Clone(x)
		for t := range 2 {
			x[t], x[t+2] = f.reduce(plus(x[t], x[t+2])), f.reduce(minus(plus(x[t], fourP), x[t+2]))
		}
		ts := f.mul([]vec{x[6], x[7], x[3]}, i)
		x[4], x[6] = f.fan(f.lower(x[4]), ts[0])
		x[5], x[7] = f.fan(f.lower(x[5]), ts[1])
		x[0], x[1] = f.fan(x[0], x[1])
		x[2], x[3] = f.fan(x[2], ts[2])
		ts = f.mul([]vec{x[5], x[7]}, eighth, eighth3)
		x[4], x[5] = f.fan(f.lower(x[4]), ts[0])
		x[6], x[7] = f.fan(f.lower(x[6]), ts[1])
		return transpose8(x)
	})
}

// unloadIFMA divides by a root of order 8 by multiplying the opposite difference by another.
func unloadIFMA() {
	mod := param("mod")
	f := integersOf(mod)
	i, eighth, eighth3 := f.eighths(mod)
	scale := f.root(spread(param("scale")))
	rowsOf(8, "a").each(func(at place) {
		x := transpose8(fetchSquare(at))
		undo := func(a, b int, w *root) {
			if w == nil {
				x[a], x[b] = f.raise(plus(minus(x[a], f.twoP), x[b])), f.raise(minus(x[a], x[b]))
				return
			}
			x[a], x[b] = f.join(x[b], x[a])
			x[b] = f.times(x[b], *w)
		}
		undo(2, 3, &i)
		undo(4, 5, &eighth3)
		undo(6, 7, &eighth)
		undo(0, 1, nil)
		undo(4, 6, &i)
		undo(5, 7, &i)
		undo(0, 2, nil)
		undo(1, 3, nil)
		for t := range 4 {
			sum, difference := f.fan(x[t], x[t+4])
			scaled := f.mul([]vec{sum, difference}, scale)
			x[t], x[t+4] = scaled[0], scaled[1]
		}
		for t, row := range x {
			store(row, at(t))
		}
	})
}

func forward2IFMA() {
	f := integersOf(param("mod"))
	eachBlock(func(columns cursor, node reg.Register) {
		w := f.root(rowAt(node, splitHalves))
		columns.each(func(at place) {
			x0, x1 := f.fan(f.lower(fetch(at(0))), f.times(fetch(at(1)), w))
			store(x0, at(0))
			store(x1, at(1))
		})
	})
}

func inverse2IFMA() {
	f := integersOf(param("mod"))
	eachBlock(func(columns cursor, node reg.Register) {
		w := f.root(rowAt(node, joinHalves))
		columns.each(func(at place) {
			x0, x1 := f.join(fetch(at(0)), fetch(at(1)))
			store(x0, at(0))
			store(f.times(x1, w), at(1))
		})
	})
}

func forward4IFMA() {
	f := integersOf(param("mod"))
	eachBlock(func(columns cursor, node reg.Register) {
		w2, w, iw := f.root(rowAt(node, splitHalves)), f.root(rowAt(node, splitFirst)), f.root(rowAt(node, splitSecond))
		columns.pipeline(func(at place, _ []vec) []vec {
			return append(f.mul([]vec{fetch(at(2)), fetch(at(3))}, w2), f.lower(fetch(at(0))), f.lower(fetch(at(1))))
		}, func(at place, in []vec) []vec {
			x1, x3 := f.fan(in[3], in[1])
			// x0 − t is in (−2p, 2^51), so its sign says whether to add 2p.
			return append(f.mul([]vec{x1, x3}, w, iw), f.lower(plus(in[2], in[0])), f.raise(minus(in[2], in[0])))
		}, func(at place, in []vec) []vec {
			for half := range 2 {
				sum, difference := f.fan(in[2+half], in[half])
				store(sum, at(2*half))
				store(difference, at(2*half+1))
			}
			return nil
		})
	})
}

func inverse4IFMA() {
	f := integersOf(param("mod"))
	eachBlock(func(columns cursor, node reg.Register) {
		w2, w, iw := f.root(rowAt(node, joinHalves)), f.root(rowAt(node, joinFirst)), f.root(rowAt(node, joinSecond))
		columns.pipeline(func(at place, _ []vec) []vec {
			x0, x1 := f.join(fetch(at(0)), fetch(at(1)))
			x2, x3 := f.join(fetch(at(2)), fetch(at(3)))
			return append(f.mul([]vec{x1, x3}, w, iw), x0, x2)
		}, func(at place, in []vec) []vec {
			x1, x3 := f.join(in[0], in[1])
			x0, x2 := f.join(in[2], in[3])
			return append(f.mul([]vec{x2, x3}, w2), x0, x1)
		}, storing(2, 3, 0, 1))
	})
}

// multiplyIFMA sums the low and the high halves of a coefficient's products
// apart, in whole words, and divides by 2^52 once, by Montgomery's method: with
// q = low/p mod 2^52, low − q·p is a multiple of 2^52. Starting from p keeps the
// result positive, and it is below 2^56.
func multiplyIFMA(m int) {
	mod := param("mod")
	f, inverse := integersOf(mod), spread(wordAt(mod, modInverse))
	constants := scratch(3) // what there is no register for
	for i, v := range []vec{f.bit51, f.minusInverse, inverse} {
		store(v, rowAt(constants, i))
	}
	z, x, y, node := base("z"), base("x"), base("y"), base("nodes")
	adding := build.Load(build.Param("add"), build.GP8())

	leaf := func(r root) {
		// Modulo X^m − r, coefficient k is Σ x[j]·e[k−j], where e[k−m] = r·e[k].
		e, lows, highs := map[int]vec{}, make([]vec, m), make([]vec, m)
		for k := range m {
			e[k], lows[k], highs[k] = fetch(rowAt(y, k)), zero(), fetch(f.p)
		}
		build.TESTB(adding, adding)
		unless(build.JZ, func() {
			one := shiftRight(fetch(rowAt(constants, 0)), 51)
			for k, high := range highs {
				addLow(high, one, rowAt(z, k))
			}
		})
		for j := range m {
			xj := fetch(rowAt(x, j))
			if j+1 < m {
				e[-j-1] = f.times(e[m-j-1], r)
			}
			for k := m - 1; k >= 0; k-- {
				addLow(lows[k], xj, e[k-j])
				addHigh(highs[k], xj, e[k-j])
			}
		}
		for k, low := range lows {
			highs[k] = plus(highs[k], shiftRight(low, 52))
			lows[k] = addLow(zero(), low, rowAt(constants, 2))
		}
		for k, q := range lows {
			highs[k] = minus(highs[k], addHigh(zero(), q, f.p))
		}
		for k, sum := range highs {
			store(f.reduce(sum), rowAt(z, k))
		}
		advance(m, z, x, y)
	}

	repeat(length("nodes"), ifmaRoots*8, func() {
		repeat(constant(2), 1, func() {
			f.bit51, f.minusInverse = fetch(rowAt(constants, 0)), fetch(rowAt(constants, 1))
			r := f.root(rowAt(node, splitFirst))
			repeat(constant(2), 1, func() {
				leaf(r)
				// The next leaf's root is −r, whose quotient is the complement.
				build.VPSUBQ(r.w, f.p, r.w)
				build.VPTERNLOGQ(operand.U8(0x55), r.quotient, r.quotient, r.quotient)
			})
			advance(1, node)
		})
		advance(ifmaRoots-2, node)
	})
}

func garnerIFMA() {
	mods := param("mods")
	var fs [3]integers
	var factors [3][]root
	for prime := range fs {
		mod := build.GP64()
		build.LEAQ(wordAt(mods, prime*modulusWords), mod)
		fs[prime] = integersOf(mod)
		fs[prime].bit51 = fs[0].bit51
		for earlier := range prime {
			factors[prime] = append(factors[prime], fs[prime].root(spread(wordAt(mod, modGarner0+earlier))))
		}
	}
	const rows = 4
	rowsOf(rows, "a", "b", "c").each(func(at place) {
		var found [3][]vec
		for prime, f := range fs {
			xs := make([]vec, rows)
			for r := range xs {
				xs[r] = fetch(at(prime*rows + r))
			}
			for earlier, factor := range factors[prime] {
				for r, x := range found[earlier] {
					xs[r] = f.raise(minus(xs[r], f.times(x, factor)))
				}
			}
			for r, x := range xs {
				xs[r] = f.least(x)
				store(xs[r], at(prime*rows+r))
			}
			found[prime] = xs
		}
	})
}

// carryIFMA forms each a + p₀b + p₀p₁c in limbs of 52 bits, and then as three
// words, which belong to its own lane and the next two.
func carryIFMA() {
	low52, ones, one := spread(constant(1<<52-1)), spread(constant(1<<64-1)), spread(constant(1))
	first, low, high := spread(constant(p0)), spread(constant(p0*p1&(1<<52-1))), spread(constant(p0*p1>>52))
	over, chain := param("over"), newChain()
	last1, last2, lastSmall := spread(wordAt(over, 0)), spread(wordAt(over, 1)), zero()
	eachDigit(func(z operand.Mem, aRow, bRow, cRow reg.Register) {
		b, c := fetch(rowAt(bRow, 0)), fetch(rowAt(cRow, 0))
		limb0 := addLow(addLow(apply(build.VPANDQ, rowAt(aRow, 0), low52), b, first), c, low)
		limb1 := plus(addLow(addHigh(addHigh(zero(), b, first), c, low), c, high), shiftRight(limb0, 52))
		limb2 := plus(addHigh(zero(), c, high), shiftRight(limb1, 52))
		word0 := plus(apply(build.VPANDQ, low52, limb0), shiftLeft(limb1, 52))
		word1 := plus(shiftRight(apply(build.VPANDQ, low52, limb1), 12), shiftLeft(limb2, 40))

		sum := plus(word0, delay(word1, last1))
		small := delay(shiftRight(limb2, 24), last2)
		build.VPADDQ(one, small, compare(sum, less, word0), small)
		small = delay(small, lastSmall)
		sum = plus(sum, small)
		chain.ripple(sum, compare(sum, less, small), compare(sum, equal, ones), one)
		store(sum, z)
	})

	lasts, word, next := scratch(3), build.GP64(), build.GP64()
	for i, v := range []vec{last1, last2, lastSmall} {
		store(v, rowAt(lasts, i))
	}
	build.MOVQ(wordAt(lasts, 7), word)
	build.MOVQ(wordAt(lasts, 15), next)
	build.ADDQ(wordAt(lasts, 23), chain.carry)
	build.ADDQ(chain.carry, word)
	build.ADCQ(operand.U8(0), next)
	build.MOVQ(word, wordAt(over, 0))
	build.MOVQ(next, wordAt(over, 1))
}

func turnIFMA() {
	f, by := integersOf(param("mod")), param("by")
	factors := make([]root, ifmaRoots)
	for r := range factors {
		factors[r] = f.root(spread(wordAt(by, r)))
	}
	rowsOf(ifmaRoots, "z", "x").each(func(at place) {
		for r, factor := range factors {
			store(f.least(f.times(fetch(at(ifmaRoots+r)), factor)), at(r))
		}
	})
}
