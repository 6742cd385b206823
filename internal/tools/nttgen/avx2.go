package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The rows of an AVX2 node.
const (
	rootW = iota
	rootW2
	rootW3
	rootIW
	rootInverseW
	rootInverseW2
	rootInverseW3
	avx2Roots
)

func avx2() {
	kernel = shape{"AVX2", 4, avx2Roots, build.YMM}
	function("load", loadSignature, loadAVX2)
	function("forward2", passSignature, forward2AVX2)
	function("inverse2", passSignature, inverse2AVX2)
	function("forward4", passSignature, forward4AVX2)
	function("inverse4", passSignature, inverse4AVX2)
	for m := minLeaf; m <= maxLeaf; m++ {
		function(fmt.Sprint("multiply", m), multiplySignature, func() { multiplyAVX2(m) })
	}
	function("unload", unloadSignature, unloadAVX2)
	function("garner", garnerSignature, garnerAVX2)
	function("carry", carrySignature, carryAVX2)
	function("turn", turnSignature, turnAVX2)
}

func loadAVX2() {
	mod := param("mod")
	f, i, gap := floatsOf(mod), spread(wordAt(mod, modI)), spread(wordAt(mod, modGap))
	low50, two52 := spread(constant(1<<50-1)), spreadFloat(1<<52)
	offsets := [...]vec{two52, add(two52, f.p)}

	mask, filled := scratch(2), length("x")
	for i := range 8 {
		build.MOVQ(operand.I32(i/4-1), wordAt(mask, i))
	}
	build.ANDQ(operand.U8(3), filled)
	build.SHLQ(operand.U8(3), filled)
	build.SUBQ(filled, mask)
	loader{
		partial: func(words operand.Mem, v vec) { build.VPMASKMOVQ(words, fetch(rowAt(mask, 1)), v) },
		convert: func(x vec, segment int) {
			// A word is t·2^50 + u ≡ t·(2^50 − p) + u, which is below 1.02p. Put in the
			// low bits of 2^52, that is a float. Less p in two segments, outputs are below 3p.
			t := shiftRight(x, 50)
			build.VPMULUDQ(gap, t, t)
			build.VPAND(low50, x, x)
			build.VPOR(two52, x, x)
			build.VPADDQ(t, x, x)
			build.VSUBPD(offsets[segment/2], x, x)
		},
		split: func(x []vec) []vec {
			s13, d13 := addSub(x[1], x[3])
			f.mul([]vec{d13}, i)
			s02, d02 := addSub(x[0], x[2])
			x[0], x[1] = addSub(s02, s13)
			x[2], x[3] = addSub(d02, d13)
			return transpose4(x)
		},
	}.run()
}

func unloadAVX2() {
	mod := param("mod")
	f, iScale, scale := floatsOf(mod), spread(wordAt(mod, modI)), spread(param("scale"))
	f.mul([]vec{iScale}, scale)
	f.reduce(iScale)
	eachSquare(func(x []vec) []vec {
		x = transpose4(x)
		s23, d32 := addSub(x[3], x[2])
		s01, d01 := addSub(x[0], x[1])
		f.mul([]vec{s01, s23, d01, d32}, scale, scale, scale, iScale)
		x[0], x[2] = addSub(s01, s23)
		x[1], x[3] = addSub(d01, d32)
		return x
	})
}

func forward2AVX2() {
	f := floatsOf(param("mod"))
	eachBlock(func(c columns, node reg.Register) {
		w := fetch(rowAt(node, rootW2))
		c.each(func() {
			x0, x1 := fetch(c.at(0)), fetch(c.at(1))
			f.mul([]vec{x1}, w)
			f.reduce(x0)
			store(add(x0, x1), c.at(0))
			store(sub(x0, x1), c.at(1))
		})
	})
}

func inverse2AVX2() {
	f := floatsOf(param("mod"))
	eachBlock(func(c columns, node reg.Register) {
		w := fetch(rowAt(node, rootInverseW2))
		c.each(func() {
			x0, x1 := addSub(fetch(c.at(0)), fetch(c.at(1)))
			f.mul([]vec{x1}, w)
			f.reduce(x0)
			store(x0, c.at(0))
			store(x1, c.at(1))
		})
	})
}

func forward4AVX2() {
	mod := param("mod")
	f, i := floatsOf(mod), spread(wordAt(mod, modI))
	eachBlock(func(c columns, node reg.Register) {
		w, w2, w3 := fetch(rowAt(node, rootW)), fetch(rowAt(node, rootW2)), fetch(rowAt(node, rootW3))
		c.each(func() {
			x1, x3 := fetch(c.at(1)), fetch(c.at(3))
			f.mul([]vec{x1, x3}, w, w3)
			x0, x2 := fetch(c.at(0)), fetch(c.at(2))
			f.reduce(x0)
			s13, d13 := addSub(x1, x3)
			f.mul([]vec{x2, d13}, w2, i)
			s02, d02 := addSub(x0, x2)
			store(add(s02, s13), c.at(0))
			store(sub(s02, s13), c.at(1))
			store(add(d02, d13), c.at(2))
			store(sub(d02, d13), c.at(3))
		})
	})
}

func inverse4AVX2() {
	mod := param("mod")
	f, i := floatsOf(mod), spread(wordAt(mod, modI))
	eachBlock(func(c columns, node reg.Register) {
		w, w2, w3 := fetch(rowAt(node, rootInverseW)), fetch(rowAt(node, rootInverseW2)), fetch(rowAt(node, rootInverseW3))
		c.each(func() {
			s23, d32 := addSub(fetch(c.at(3)), fetch(c.at(2)))
			s01, d01 := addSub(fetch(c.at(0)), fetch(c.at(1)))
			x0, x2 := addSub(s01, s23)
			f.mul([]vec{d32, x2}, i, w2)
			f.reduce(x0)
			store(x0, c.at(0))
			store(x2, c.at(2))
			x1, x3 := addSub(d01, d32)
			f.mul([]vec{x1, x3}, w, w3)
			store(x1, c.at(1))
			store(x3, c.at(3))
		})
	})
}

func multiplyAVX2(m int) {
	f, offset := floatsOf(param("mod")), spreadFloat(3<<102)
	z, x, y, node := base("z"), base("x"), base("y"), base("nodes")
	adding := build.Load(build.Param("add"), build.GP8())
	// A leaf has a's m rows and then e's 2m, as in the plain kernel.
	leaves := scratch(4 * 3 * m)
	repeat(length("nodes"), avx2Roots*4, func() {
		leaf, root := copyOf(leaves), copyOf(node)
		repeat(constant(2), 1, func() {
			r := fetch(rowAt(root, rootW))
			repeat(constant(2), 1, func() {
				f.prepareLeaf(m, leaf, x, y, r)
				build.VSUBPD(r, zero(), r)
				advance(leaf, 3*m)
				advance(x, m)
				advance(y, m)
			})
			advance(root, rootIW)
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
			advance(leaf, 3*m)
			advance(z, m)
		})
		advance(node, avx2Roots)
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

// prepareLeaf stores a = x, and e: r·y and then y, all reduced.
func (f floats) prepareLeaf(m int, leaf, x, y reg.Register, r vec) {
	for _, group := range groups(m) {
		var ys, xs []vec
		for _, j := range group {
			ys = append(ys, fetch(rowAt(y, j)))
		}
		f.reduce(ys...)
		for i, j := range group {
			store(ys[i], rowAt(leaf, 2*m+j))
		}
		for _, j := range group {
			xs = append(xs, fetch(rowAt(x, j)))
		}
		f.reduce(xs...)
		for i, j := range group {
			store(xs[i], rowAt(leaf, j))
		}
		if group[0] == 0 {
			group, ys = group[1:], ys[1:]
		}
		f.mul(ys, r)
		for i, j := range group {
			store(ys[i], rowAt(leaf, m+j))
		}
	}
}

// convolve returns Σ a[j]·e[m+k−j] mod p for each k in the group.
//
// A sum is below 1.94p², so after the offset it keeps one exponent, and each
// step's rounding is a difference of two sums, which is exact. What the roundings
// lose, 2^50 a step at most, is added up apart. The result is within p of zero.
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
	for i, q := range f.quotients(totals...) {
		build.VFNMADD231PD(f.p, q, highs[i])
		build.VADDPD(lows[i], highs[i], highs[i])
	}
	return highs
}

// garnerAVX2 makes a pass for each prime, so that its chains are short.
func garnerAVX2() {
	mod := param("mods")
	for prime := range 3 {
		f, two52, zero := floatsOf(mod), spreadFloat(1<<52), spreadFloat(0)
		var factors []operand.Op
		for earlier := range prime {
			factors = append(factors, spread(wordAt(mod, modGarner0+earlier)))
		}
		eachRow(2, []string{"a", "b", "c"}[:prime+1], func(digits []reg.Register) {
			xs := []vec{fetch(rowAt(digits[prime], 0)), fetch(rowAt(digits[prime], 1))}
			for earlier, factor := range factors {
				vs := []vec{fetch(rowAt(digits[earlier], 0)), fetch(rowAt(digits[earlier], 1))}
				if prime == 2 { // the last use: leave integers
					for r, v := range vs {
						store(integer(v, two52), rowAt(digits[earlier], r))
					}
				}
				f.mul(vs, factor)
				xs = []vec{sub(xs[0], vs[0]), sub(xs[1], vs[1])}
			}
			f.reduce(xs...)
			for r, x := range xs {
				negative := build.YMM()
				build.VCMPPD(operand.U8(1), zero, x, negative)
				build.VANDPD(f.p, negative, negative)
				if x = add(x, negative); prime == 2 {
					x = integer(x, two52)
				}
				store(x, rowAt(digits[prime], r))
			}
		})
		build.ADDQ(operand.U8(8*modulusWords), mod)
	}
}

// integer converts whole numbers in [0, 2^52) to integers.
func integer(x, two52 vec) vec {
	z := add(x, two52)
	build.VXORPD(two52, z, z)
	return z
}

// carryAVX2 is scalar. It adds up a + p₀b + p₀p₁c, a word apart.
func carryAVX2() {
	factors := build.AllocLocal(3 * 8)
	for i, factor := range []uint64{p0, p0 * p1 & (1<<64 - 1), p0 * p1 >> 64} {
		build.MOVQ(constant(factor), factors.Offset(8*i))
	}
	over := param("over")
	over0, over1 := build.GP64(), build.GP64()
	build.MOVQ(wordAt(over, 0), over0)
	build.MOVQ(wordAt(over, 1), over1)
	eachDigit(func(z, a, b, c reg.Register) {
		for s := range 4 {
			// The value is formed apart from over, so that only two additions wait on the last word.
			w0, w1, w2, lo, hi := build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP64()
			build.MOVQ(wordAt(b, s), reg.RDX)
			build.MULXQ(factors.Offset(0), w0, w1)
			build.ADDQ(wordAt(a, s), w0)
			build.ADCQ(over1, w1)
			build.MOVQ(wordAt(c, s), reg.RDX)
			build.MULXQ(factors.Offset(8), lo, hi)
			build.ADDQ(lo, w0)
			build.ADCQ(hi, w1)
			build.MULXQ(factors.Offset(16), lo, w2)
			build.ADDQ(over0, w0)
			build.ADCQ(lo, w1)
			build.ADCQ(operand.U8(0), w2)
			build.MOVQ(w0, wordAt(z, s))
			build.MOVQ(w1, over0)
			build.MOVQ(w2, over1)
		}
	})
	over = param("over")
	build.MOVQ(over0, wordAt(over, 0))
	build.MOVQ(over1, wordAt(over, 1))
}

func turnAVX2() {
	f, by := floatsOf(param("mod")), param("by")
	eachRow(avx2Roots, []string{"z", "x"}, func(nodes []reg.Register) {
		for r := range avx2Roots {
			w := fetch(rowAt(nodes[1], r))
			f.mul([]vec{w}, spread(wordAt(by, r)))
			f.reduce(w)
			store(w, rowAt(nodes[0], r))
		}
	})
}
