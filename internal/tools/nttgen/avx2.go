package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func avx2() {
	loadAVX2()
	radix2AVX2()
	forward4AVX2()
	inverse4AVX2()
	for m := minLeaf; m <= maxLeaf; m++ {
		multiplyAVX2(m)
	}
	unloadAVX2()
	garnerAVX2()
}

// floats is arithmetic modulo p on whole numbers held as float64.
type floats struct{ p, inverse operand.Op }

func floatsOf(mod reg.Register) floats {
	f := floats{p: spread(wordAt(mod, modP)), inverse: spread(wordAt(mod, modInverse))}
	return f
}

func spreadFloat(x float64) vec { return spread(constant(math.Float64bits(x))) }

func add(x vec, y operand.Op) vec {
	z := build.YMM()
	build.VADDPD(y, x, z)
	return z
}

func sub(x vec, y operand.Op) vec {
	z := build.YMM()
	build.VSUBPD(y, x, z)
	return z
}

func addSub(x, y vec) (sum, difference vec) { return add(x, y), sub(x, y) }

// quotients returns the whole numbers nearest to each fl(x·fl(1/p)).
func (f floats) quotients(xs ...vec) []vec {
	qs := make([]vec, len(xs))
	for i, x := range xs {
		qs[i] = build.YMM()
		build.VMULPD(f.inverse, x, qs[i])
	}
	for _, q := range qs {
		build.VROUNDPD(operand.U8(8), q, q)
	}
	return qs
}

// reduce subtracts from each x the nearest multiple of p.
func (f floats) reduce(xs ...vec) {
	for i, q := range f.quotients(xs...) {
		build.VFNMADD231PD(f.p, q, xs[i])
	}
}

// mul multiplies each x by its w. Independent products are interleaved, since
// each is a long chain.
func (f floats) mul(xs []vec, ws ...operand.Op) {
	highs := make([]vec, len(xs))
	for i, x := range xs {
		highs[i] = build.YMM()
		build.VMULPD(ws[i%len(ws)], x, highs[i])
	}
	qs := f.quotients(highs...)
	for i, x := range xs {
		build.VFMSUB132PD(ws[i%len(ws)], highs[i], x)
	}
	for i, q := range qs {
		build.VFNMADD231PD(f.p, q, highs[i])
	}
	for i, x := range xs {
		build.VADDPD(highs[i], x, x)
	}
}

func loadAVX2() {
	build.TEXT("loadAVX2", build.NOSPLIT, loadSignature)
	mod := param("mod")
	f, i, gap := floatsOf(mod), spread(wordAt(mod, modI)), spread(wordAt(mod, modGap))
	low50, two52 := spread(constant(1<<50-1)), spreadFloat(1<<52)
	offsets := [...]vec{two52, add(two52, f.p)}
	eachGroup(func(x vec, quarter int) {
		// A word is t·2^50 + u ≡ t·(2^50 − p) + u, which is below 1.02p. Put in the
		// low bits of 2^52, that is a float. Less p in two quarters, sums stay small.
		t := build.YMM()
		build.VPSRLQ(operand.U8(50), x, t)
		build.VPMULUDQ(gap, t, t)
		build.VPAND(low50, x, x)
		build.VPOR(two52, x, x)
		build.VPADDQ(t, x, x)
		build.VSUBPD(offsets[quarter/2], x, x)
	}, func(x [4]vec) (y [4]vec) {
		s13, d13 := addSub(x[1], x[3])
		f.mul([]vec{d13}, i)
		s02, d02 := addSub(x[0], x[2])
		y[0], y[1] = addSub(s02, s13)
		y[2], y[3] = addSub(d02, d13)
		return y
	})
	finish()
}

func unloadAVX2() {
	build.TEXT("unloadAVX2", build.NOSPLIT, unloadSignature)
	mod := param("mod")
	f, i := floatsOf(mod), spread(wordAt(mod, modI))
	eachTransposed(func(y [4]vec) (x [4]vec) {
		s23, d32 := addSub(y[3], y[2])
		f.mul([]vec{d32}, i)
		s01, d01 := addSub(y[0], y[1])
		x[0], x[2] = addSub(s01, s23)
		x[1], x[3] = addSub(d01, d32)
		return x
	})
	finish()
}

func radix2AVX2() {
	build.TEXT("forward2AVX2", build.NOSPLIT, radix2Signature)
	f, w := floatsOf(param("mod")), fetch(rowAt(param("roots"), rootW2))
	eachPair(func(low, high operand.Mem) {
		x0, x1 := fetch(low), fetch(high)
		f.mul([]vec{x1}, w)
		f.reduce(x0)
		build.VMOVUPD(add(x0, x1), low)
		build.VMOVUPD(sub(x0, x1), high)
	})
	finish()

	build.TEXT("inverse2AVX2", build.NOSPLIT, radix2Signature)
	f, w = floatsOf(param("mod")), fetch(rowAt(param("roots"), rootInverseW2))
	eachPair(func(low, high operand.Mem) {
		x0, x1 := addSub(fetch(low), fetch(high))
		f.mul([]vec{x1}, w)
		f.reduce(x0)
		build.VMOVUPD(x0, low)
		build.VMOVUPD(x1, high)
	})
	finish()
}

func forward4AVX2() {
	build.TEXT("forward4AVX2", build.NOSPLIT, radix4Signature)
	mod := param("mod")
	f, i := floatsOf(mod), spread(wordAt(mod, modI))
	eachBlock(func(q quarters, node reg.Register) {
		w, w2, w3 := fetch(rowAt(node, rootW)), fetch(rowAt(node, rootW2)), fetch(rowAt(node, rootW3))
		repeat(q.width, 1, func() {
			x1, x3 := fetch(q.at(1)), fetch(q.at(3))
			f.mul([]vec{x1, x3}, w, w3)
			x0, x2 := fetch(q.at(0)), fetch(q.at(2))
			f.reduce(x0)
			s13, d13 := addSub(x1, x3)
			f.mul([]vec{x2, d13}, w2, i)
			s02, d02 := addSub(x0, x2)
			build.VMOVUPD(add(s02, s13), q.at(0))
			build.VMOVUPD(sub(s02, s13), q.at(1))
			build.VMOVUPD(add(d02, d13), q.at(2))
			build.VMOVUPD(sub(d02, d13), q.at(3))
			advance(q.column, rowBytes)
		})
	})
	finish()
}

func inverse4AVX2() {
	build.TEXT("inverse4AVX2", build.NOSPLIT, radix4Signature)
	mod := param("mod")
	f, i := floatsOf(mod), spread(wordAt(mod, modI))
	eachBlock(func(q quarters, node reg.Register) {
		w, w2, w3 := fetch(rowAt(node, rootInverseW)), fetch(rowAt(node, rootInverseW2)), fetch(rowAt(node, rootInverseW3))
		repeat(q.width, 1, func() {
			s23, d32 := addSub(fetch(q.at(3)), fetch(q.at(2)))
			s01, d01 := addSub(fetch(q.at(0)), fetch(q.at(1)))
			x0, x2 := addSub(s01, s23)
			f.mul([]vec{d32, x2}, i, w2)
			f.reduce(x0)
			build.VMOVUPD(x0, q.at(0))
			build.VMOVUPD(x2, q.at(2))
			x1, x3 := addSub(d01, d32)
			f.mul([]vec{x1, x3}, w, w3)
			build.VMOVUPD(x1, q.at(1))
			build.VMOVUPD(x3, q.at(3))
			advance(q.column, rowBytes)
		})
	})
	finish()
}

func multiplyAVX2(m int) {
	build.TEXT(fmt.Sprintf("multiply%dAVX2", m), 0, multiplySignature)
	f, scale, offset := floatsOf(param("mod")), spread(param("scale")), spreadFloat(3<<102)
	z, x, y, node := base("z"), base("x"), base("y"), base("nodes")
	adding := build.Load(build.Param("add"), build.GP8())
	// A leaf has a's m rows and then e's 2m, as in the plain kernel.
	leaves := scratch(4 * 3 * m)
	repeat(length("nodes"), 1, func() {
		leaf, root := copyOf(leaves), copyOf(node)
		repeat(constant(2), 1, func() {
			r := fetch(rowAt(root, rootW))
			repeat(constant(2), 1, func() {
				f.prepareLeaf(m, leaf, x, y, r, scale)
				zero := build.YMM()
				build.VXORPD(zero, zero, zero)
				build.VSUBPD(r, zero, r)
				advance(leaf, 3*m*rowBytes)
				advance(x, m*rowBytes)
				advance(y, m*rowBytes)
			})
			advance(root, rootIW*rowBytes)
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
					build.VMOVUPD(sums[i], rowAt(z, k))
				}
			}
			advance(leaf, 3*m*rowBytes)
			advance(z, m*rowBytes)
		})
		advance(node, nodeBytes)
	})
	finish()
}

// groups divides 0 … m−1 into runs that the registers can hold.
func groups(m int) [][]int {
	all := []int{0, 1, 2, 3, 4, 5, 6}[:m]
	if m <= 4 {
		return [][]int{all}
	}
	return [][]int{all[:(m+1)/2], all[(m+1)/2:]}
}

// prepareLeaf stores a = scale·x, and e: r·y and then y, reduced.
func (f floats) prepareLeaf(m int, leaf, x, y reg.Register, r, scale vec) {
	for _, group := range groups(m) {
		var ys, xs []vec
		for _, j := range group {
			ys = append(ys, fetch(rowAt(y, j)))
		}
		f.reduce(ys...)
		for i, j := range group {
			build.VMOVUPD(ys[i], rowAt(leaf, 2*m+j))
		}
		for i := 0; i < len(group); i += 2 {
			xs = nil
			pair := group[i:min(i+2, len(group))]
			for _, j := range pair {
				xs = append(xs, fetch(rowAt(x, j)))
			}
			f.mul(xs, scale)
			for i, j := range pair {
				build.VMOVUPD(xs[i], rowAt(leaf, j))
			}
		}
		if group[0] == 0 {
			group, ys = group[1:], ys[1:]
		}
		f.mul(ys, r)
		for i, j := range group {
			build.VMOVUPD(ys[i], rowAt(leaf, m+j))
		}
	}
}

// convolve returns Σ a[j]·e[m+k−j] mod p for each k in the group.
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
	build.TEXT("garnerAVX2", build.NOSPLIT, garnerSignature)
	mod := param("mods")
	for prime := range 3 {
		f, two52, zero := floatsOf(mod), spreadFloat(1<<52), spreadFloat(0)
		var factors []operand.Op
		for earlier := range prime {
			factors = append(factors, spread(wordAt(mod, modGarner0+earlier)))
		}
		digits := []reg.Register{base("a"), base("b"), base("c")}[:prime+1]
		repeat(length("a"), 2, func() {
			xs := []vec{fetch(rowAt(digits[prime], 0)), fetch(rowAt(digits[prime], 1))}
			for earlier, factor := range factors {
				vs := []vec{fetch(rowAt(digits[earlier], 0)), fetch(rowAt(digits[earlier], 1))}
				if prime == 2 { // the last use: leave integers
					for r, v := range vs {
						build.VMOVUPD(integer(v, two52), rowAt(digits[earlier], r))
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
				build.VMOVUPD(x, rowAt(digits[prime], r))
			}
			for _, pointer := range digits {
				advance(pointer, 2*rowBytes)
			}
		})
		advance(mod, modulusBytes)
	}
	finish()
}

// integer converts whole numbers in [0, 2^52) to integers.
func integer(x, two52 vec) vec {
	z := add(x, two52)
	build.VXORPD(two52, z, z)
	return z
}
