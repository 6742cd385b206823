package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The rows of a float kernel's node.
const (
	rootW = iota
	rootW2
	rootW3
	rootIW
	rootInverseW
	rootInverseW2
	rootInverseW3
	floatRoots
)

// floatKernel holds residues in float64, in 4 lanes or 8.
func floatKernel(name string, lanes int, unload func()) design {
	return design{
		name: name, lanes: lanes, roots: floatRoots,
		load: loadFloats, unload: unload, garner: garnerFloats, carry: carryFloats, turn: turnFloats,
		forward2: forward2Floats, inverse2: inverse2Floats, forward4: forward4Floats, inverse4: inverse4Floats,
		multiply: multiplyFloats,
	}
}

func loadFloats() {
	mod := param("mod")
	f := floatsOf(mod)
	i, gap := f.keptFactor(spread(wordAt(mod, modI))), keep(spread(wordAt(mod, modGap)))
	low50, two52 := keep(spread(constant(1<<50-1))), keep(spreadFloat(1<<52))

	var twists []factor // ζ, ζ² and ζ³, where ζ has order 8
	if kernel.lanes == 8 {
		twists = []factor{f.keptFactor(spread(wordAt(mod, modEighth))), i, f.keptFactor(spread(wordAt(mod, modEighth3)))}
	}
	// join and split take a polynomial of up to four terms to its values at 1, −1, i and −i.
	join := func(x []vec) []vec {
		switch len(x) {
		case 1:
			return x
		case 2:
			return []vec{x[0], x[1], f.product(fetch(x[1]), i)}
		}
		s02, d02 := addSub(x[0], x[2])
		if len(x) == 3 {
			return []vec{s02, x[1], f.product(fetch(x[1]), i), d02}
		}
		s13, d13 := addSub(x[1], x[3])
		return []vec{s02, s13, f.product(d13, i), d02}
	}
	split := func(in []vec) []vec {
		x := []vec{in[0], in[0], in[0], in[0]}
		if len(in) > 1 {
			x[0], x[1] = addSub(in[0], in[1])
			x[2], x[3] = addSub(in[3%len(in)], in[2])
		}
		return x
	}
	convert := func(x []vec) []vec {
		for _, v := range x {
			// A word is t·2^50 + u ≡ t·(2^50 − p) + u, which is below 1.02p. Put in the
			// low bits of 2^52, that is a float.
			t := shiftRight(v, 50)
			build.VPMULUDQ(gap, t, t)
			build.VANDPD(low50, v, v)
			build.VORPD(two52, v, v)
			build.VPADDQ(t, v, v)
			build.VSUBPD(two52, v, v)
		}
		if kernel.lanes == 4 {
			for _, v := range x[min(len(x), 2):] {
				build.VSUBPD(f.p, v, v)
			}
			return join(x)
		}
		// The remainder modulo X⁴ + 1 becomes one modulo X⁴ − 1, by putting ζX for X.
		var sums, twisted []vec
		for t, sum := range x[:min(len(x), 4)] {
			difference := fetch(sum)
			if t+4 < len(x) {
				build.VSUBPD(x[t+4], sum, difference)
				sum = add(sum, x[t+4])
			}
			if f.reduce(sum); t > 0 {
				difference = f.product(difference, twists[t-1])
			}
			sums, twisted = append(sums, sum), append(twisted, difference)
		}
		return append(join(sums), join(twisted)...)
	}
	// The outputs are below 2.8p. In 4 lanes the most is a difference of 2.02p and its like
	// times i. In 8 it is a word and three products of words, 1.02p + 3f(1.02)p.
	load(convert, func(in []vec) []vec {
		if kernel.lanes == 4 {
			return transpose4(split(in))
		}
		return transpose8(append(split(in[:len(in)/2]), split(in[len(in)/2:])...))
	})
}

func unload4Floats() {
	mod := param("mod")
	f, scale := floatsOf(mod), spread(param("scale"))
	scales := []factor{f.keptFactor(scale), f.keptProduct(mod, modI, scale)}
	rowsOf(4, "a").pipeline(func(at place, _ []vec) []vec {
		x := fetchTransposed(at(0))
		s01, d01 := addSub(x[0], x[1])
		s23, d32 := addSub(x[3], x[2])
		return []vec{s01, s23, d01, d32}
	}, func(_ place, in []vec) (out []vec) {
		for t, x := range in {
			out = append(out, f.product(x, scales[t/3]))
		}
		return out
	}, func(at place, in []vec) []vec {
		storeAddSub(in[0], in[1], at(0), at(2))
		storeAddSub(in[2], in[3], at(1), at(3))
		return nil
	})
}

// unload8Floats undoes each half of a load, and then the twist, in which 1/ζ^t is −ζ^(4−t).
func unload8Floats() {
	mod := param("mod")
	f, scale := floatsOf(mod), spread(param("scale"))
	i, plain := f.keptFactor(spread(wordAt(mod, modI))), f.keptFactor(scale)
	twists := []factor{plain, f.keptProduct(mod, modEighth3, scale), f.keptProduct(mod, modI, scale), f.keptProduct(mod, modEighth, scale)}
	rowsOf(8, "a").pipeline(func(at place, _ []vec) (out []vec) {
		for x := range slices.Chunk(transpose8(fetchSquare(at)), 4) {
			s01, d01 := addSub(x[0], x[1])
			s23, d32 := addSub(x[3], x[2])
			x0, x2 := addSub(s01, s23)
			x1, x3 := addSub(d01, f.product(d32, i))
			out = append(out, x0, x1, x2, x3)
		}
		return out
	}, func(at place, in []vec) []vec {
		for t, twist := range twists {
			sum, difference := at(t), at(t+4)
			if t > 0 {
				sum, difference = difference, sum
			}
			storeAddSub(f.product(in[t], plain), f.product(in[t+4], twist), sum, difference)
		}
		return nil
	})
}

// keptProduct is an entry of the modulus times a reduced x, as a factor on the stack.
func (f floats) keptProduct(mod reg.Register, entry int, x vec) factor {
	w := f.product(spread(wordAt(mod, entry)), f.factor(x))
	f.reduce(w)
	return f.keptFactor(w)
}

// roots returns some rows of a node as factors, and what readies them for each block.
func (f floats) roots(rows ...int) (roots []factor, enter func(node reg.Register)) {
	roots = make([]factor, len(rows))
	for i := range roots {
		roots[i].overP = newVector()
	}
	return roots, func(node reg.Register) {
		for i, row := range rows {
			roots[i].w = rowAt(node, row)
			build.VMULPD(f.inverse, fetch(roots[i].w), roots[i].overP)
		}
	}
}

func forward2Floats() {
	f := floatsOf(param("mod"))
	w2, enter := f.roots(rootW2)
	pipelineBlocks(0, enter, func(at place, _ []vec) []vec {
		return []vec{f.reduced(at(0)), f.product(fetch(at(1)), w2[0])}
	}, func(at place, in []vec) []vec {
		storeAddSub(in[0], in[1], at(0), at(1))
		return nil
	})
}

func inverse2Floats() {
	f := floatsOf(param("mod"))
	w2, enter := f.roots(rootInverseW2)
	pipelineBlocks(0, enter, func(at place, _ []vec) []vec {
		sum, difference := addSub(fetch(at(0)), fetch(at(1)))
		f.reduce(sum)
		return []vec{sum, f.product(difference, w2[0])}
	}, storing(0, 1))
}

func forward4Floats() {
	mod := param("mod")
	f := floatsOf(mod)
	i := f.keptFactor(spread(wordAt(mod, modI)))
	w, enter := f.roots(rootW, rootW2, rootW3)
	pipelineBlocks(0, enter, func(at place, _ []vec) []vec {
		return []vec{f.product(fetch(at(1)), w[0]), f.product(fetch(at(3)), w[2]), f.product(fetch(at(2)), w[1])}
	}, func(at place, in []vec) []vec {
		s13, d13 := addSub(in[0], in[1])
		x0 := f.reduced(at(0))
		u := f.product(d13, i)
		s02, d02 := addSub(x0, in[2])
		return []vec{s02, s13, d02, u}
	}, func(at place, in []vec) []vec {
		storeAddSub(in[0], in[1], at(0), at(1))
		storeAddSub(in[2], in[3], at(2), at(3))
		return nil
	})
}

func inverse4Floats() {
	mod := param("mod")
	f := floatsOf(mod)
	i := f.keptFactor(spread(wordAt(mod, modI)))
	w, enter := f.roots(rootInverseW, rootInverseW2, rootInverseW3)
	pipelineBlocks(1, enter, func(at place, _ []vec) []vec {
		s23, d32 := addSub(fetch(at(3)), fetch(at(2)))
		u := f.product(d32, i)
		s01, d01 := addSub(fetch(at(0)), fetch(at(1)))
		x0, x2 := addSub(s01, s23)
		return []vec{x0, x2, d01, u}
	}, func(at place, in []vec) []vec {
		f.reduce(in[0])
		x2 := f.product(in[1], w[1])
		store(in[0], at(0))
		x1, x3 := addSub(in[2], in[3])
		return []vec{f.product(x1, w[0]), x2, f.product(x3, w[2])}
	}, storing(1, 2, 3))
}

func multiplyFloats(m int) {
	f, offset := floatsOf(param("mod")), spreadFloat(3<<102)
	z, x, y, node := base("z"), base("x"), base("y"), base("nodes")
	adding := build.Load(build.Param("add"), build.GP8())
	// A leaf has a's m rows and then e's 2m, as in the plain kernel.
	leaves := scratch(4 * 3 * m)
	repeat(length("nodes"), floatRoots*kernel.lanes, func() {
		leaf, root := copyOf(leaves), copyOf(node)
		repeat(constant(2), 1, func() {
			r := fetch(rowAt(root, rootW))
			repeat(constant(2), 1, func() {
				f.prepareLeaf(m, leaf, x, y, f.factor(r))
				build.VSUBPD(r, zero(), r)
				advance(3*m, leaf)
				advance(m, x, y)
			})
			advance(rootIW, root)
		})
		build.MOVQ(leaves, leaf)
		repeat(constant(4), 1, func() {
			for _, group := range groups(m) {
				sums := f.convolve(m, leaf, group, offset)
				build.TESTB(adding, adding)
				unless(build.JZ, func() {
					for i, k := range group {
						build.VADDPD(rowAt(z, k), sums[i], sums[i])
					}
					f.reduce(sums...)
				})
				for i, k := range group {
					store(sums[i], rowAt(z, k))
				}
			}
			advance(3*m, leaf)
			advance(m, z)
		})
		advance(floatRoots, node)
	})
}

// groups divides 0 … m−1 into runs that the registers can hold.
func groups(m int) [][]int {
	all := []int{0, 1, 2, 3, 4, 5, 6}[:m]
	if m <= 4 {
		return [][]int{all}
	}
	return [][]int{all[:(m+1)/2], all[(m+1)/2:]}
}

// prepareLeaf reduces x and y, and stores a = x, and e: r·y and then y.
func (f floats) prepareLeaf(m int, leaf, x, y reg.Register, r factor) {
	copyReduced := func(from reg.Register, group []int, to int) (rows []vec) {
		for _, j := range group {
			rows = append(rows, fetch(rowAt(from, j)))
		}
		f.reduce(rows...)
		for i, j := range group {
			store(rows[i], rowAt(leaf, to+j))
		}
		return rows
	}
	for _, group := range groups(m) {
		ys := copyReduced(y, group, 2*m)
		copyReduced(x, group, 0)
		if group[0] == 0 {
			group, ys = group[1:], ys[1:]
		}
		for i, j := range group {
			store(f.product(ys[i], r), rowAt(leaf, m+j))
		}
	}
}

// convolve returns Σ a[j]·e[m+k−j] mod p for each k in the group.
//
// a and y are at most p/2, and r·y at most f(1/2)·p < 0.54p. A sum has up to 7 terms,
// and one at least is of y itself, so every partial sum is below 1.88p² < 2^101.
//
// The high part starts at the offset 3·2^102, and so stays between 2^103 and 2^104,
// where floats are 2^51 apart. The difference of two such is exact. Adding the term to
// it, fused, gives exactly what the step's rounding lost: a whole number of 2^50 at most.
// The low part adds those up, to 7·2^50 at most. So sum = high − offset + low, exactly.
//
// The quotient sum/p is below 1.88·2^50. Rounding the total moves it by less than 0.236,
// fl(1/p) by less than 0.001, and taking the nearest whole number q by 1/2. So
// |sum − q·p| < 3p/4. That less the low part is a whole number below 2^53, so both of the
// last steps are exact.
func (f floats) convolve(m int, leaf reg.Register, group []int, offset vec) []vec {
	highs, lows := make([]vec, len(group)), make([]vec, len(group))
	for j := range m {
		a := fetch(rowAt(leaf, j))
		for i, k := range group {
			e, before := rowAt(leaf, 2*m+k-j), highs[i]
			if j == 0 {
				before = offset
			}
			highs[i] = fetch(e)
			build.VFMADD213PD(before, a, highs[i])
			lost := sub(before, highs[i])
			build.VFMADD231PD(e, a, lost)
			if j == 0 {
				lows[i] = lost
			} else {
				build.VADDPD(lost, lows[i], lows[i])
			}
		}
	}
	totals := make([]vec, len(group))
	for i, high := range highs {
		build.VSUBPD(offset, high, high)
		totals[i] = add(high, lows[i])
	}
	for i, q := range f.quotients(f.inverse, totals...) {
		build.VFNMADD231PD(f.p, q, highs[i])
		build.VADDPD(lows[i], highs[i], highs[i])
	}
	return highs
}

func garnerFloats() {
	mods := param("mods")
	offset := keep(spreadFloat(wholeOffset))
	var fs [3]floats
	var factors [3][]factor
	for prime := range fs {
		entry := func(e int) operand.Op { return keep(spread(wordAt(mods, prime*modulusWords+e))) }
		fs[prime] = floats{p: entry(modP), inverse: entry(modInverse), offset: offset}
		if prime > 0 {
			fs[prime].p = fetch(fs[prime].p)
		}
		for earlier := range prime {
			factors[prime] = append(factors[prime], fs[prime].keptFactor(spread(wordAt(mods, prime*modulusWords+modGarner0+earlier))))
		}
	}
	two52, nothing := spreadFloat(1<<52), zero()
	least := func(prime int, x vec) vec {
		fs[prime].reduce(x)
		if kernel.lanes == 8 {
			negative, z := build.K(), fetch(x)
			build.VCMPPD(operand.U8(less), nothing, x, negative)
			build.VADDPD(fs[prime].p, x, negative, z)
			return z
		}
		negative := apply(build.VCMPPD, operand.U8(less), nothing, x)
		build.VANDPD(fs[prime].p, negative, negative)
		return add(x, negative)
	}
	rowsOf(1, "a", "b", "c").pipeline(func(at place, _ []vec) []vec {
		return []vec{least(0, fetch(at(0)))}
	}, func(at place, in []vec) []vec {
		store(integer(in[0], two52), at(0))
		return []vec{sub(fetch(at(1)), fs[1].product(fetch(in[0]), factors[1][0])), sub(fetch(at(2)), fs[2].product(in[0], factors[2][0]))}
	}, func(_ place, in []vec) []vec {
		return []vec{least(1, in[0]), fetch(in[1])}
	}, func(at place, in []vec) []vec {
		store(integer(in[0], two52), at(1))
		return []vec{sub(in[1], fs[2].product(in[0], factors[2][1]))}
	}, func(_ place, in []vec) []vec {
		return []vec{least(2, in[0])}
	}, func(at place, in []vec) []vec {
		store(integer(in[0], two52), at(2))
		return nil
	})
}

// integer converts whole numbers in [0, 2^52) to integers.
func integer(x, two52 vec) vec {
	z := add(x, two52)
	build.VXORPD(two52, z, z)
	return z
}

// carryFloats is scalar. With the digits as the words of three long numbers, it finds
// t = b + p₁c and then a + p₀t. Each has a carry below 2^51, which a digit or the high
// half of a product can be added to without overflow. Together they are worth
// outer + p₀·inner.
func carryFloats() {
	over, inner, outer, first := param("over"), build.GP64(), build.GP64(), constant(p0)
	build.MOVQ(wordAt(over, 0), reg.RAX)
	build.MOVQ(wordAt(over, 1), reg.RDX)
	build.DIVQ(first)
	build.MOVQ(reg.RAX, inner)
	build.MOVQ(reg.RDX, outer)
	// addMultiple returns the four words of digits + factor·x + carry, and updates carry.
	addMultiple := func(digits operand.Mem, factor uint64, x []operand.Op, carry reg.Register) (words []operand.Op) {
		build.MOVQ(operand.U64(factor), reg.RDX)
		for s := range x {
			low, sum := build.GP64(), build.GP64()
			build.MOVQ(digits.Offset(8*s), sum)
			build.LEAQ(operand.Mem{Base: sum, Index: carry, Scale: 1}, sum)
			build.MULXQ(x[s], low, carry)
			[...]func(a, b operand.Op){build.ADDQ, build.ADCQ}[min(s, 1)](sum, low)
			words = append(words, low)
		}
		build.ADCQ(operand.U8(0), carry)
		return words
	}
	eachDigit(func(z operand.Mem, a, b, c reg.Register) {
		for at := 0; at < kernel.lanes; at += 4 {
			t := addMultiple(wordAt(b, at), p1, []operand.Op{wordAt(c, at), wordAt(c, at+1), wordAt(c, at+2), wordAt(c, at+3)}, inner)
			for s, word := range addMultiple(wordAt(a, at), p0, t, outer) {
				build.MOVQ(word, z.Offset(8*(at+s)))
			}
		}
	})
	low, high := build.GP64(), build.GP64()
	build.MULXQ(inner, low, high)
	build.ADDQ(outer, low)
	build.ADCQ(operand.U8(0), high)
	over = param("over")
	build.MOVQ(low, wordAt(over, 0))
	build.MOVQ(high, wordAt(over, 1))
}

func turnFloats() {
	f, by := floatsOf(param("mod")), param("by")
	rowsOf(floatRoots, "z", "x").each(func(at place) {
		for r := range floatRoots {
			w := f.product(fetch(at(floatRoots+r)), f.factor(spread(wordAt(by, r))))
			f.reduce(w)
			store(w, at(r))
		}
	})
}
