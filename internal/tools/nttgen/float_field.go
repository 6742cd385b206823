package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The AVX2 and AVX-512F kernels hold residues as whole numbers in float64, of either sign.
// Sums are exact while they stay below 2^53, which has room for 8p.
//
// Sizes below are in units of p. A reduced value, and so every root, is at most 1/2,
// give or take 2^−48.
//
// For a root w and |x| ≤ X ≤ 3, let h = fl(x·w) and q the whole number nearest to
// x·fl(w·fl(1/p)). The true quotient x·w/p is below X·2^49. The one rounding moves it by
// 2^−53 of that, which is X/16, and fl(1/p) by 2^−62 of it. So x·w − q·p is at most
// f(X) = 1/2 + 0.063X. It is found as (h − q·p) + (x·w − h), by two fused operations.
// The second gives h's rounding error, at most 2^47, and the first the result less
// that. Both are whole numbers below 2^53, and so exact.
//
// On the way down, every value is at most 2.8, as a load's are. A pass reduces one
// input, and adds to it one product, or three, or two of which one is the product of a
// difference of two. The most is 1/2 + 3f(2.8) < 2.53.
//
// On the way up, every value is at most 3/4, as a leaf's are. An output of a pass is
// reduced, or is the product of a sum of at most 3, and f(3) < 0.69. Unloading adds up to four
// values, multiplies, and adds two products, which gives at most 2f(3) < 1.4. Garner's
// step takes from that two products of at most f(1.01), which leaves less than 2.6.
// No sum reaches 8.

// floats is arithmetic modulo p on whole numbers held as float64.
type floats struct{ p, inverse, offset operand.Op }

// wholeOffset is added to a number within ±2^51 to round it: the sum lies among the
// floats that are 1 apart.
const wholeOffset = 3 << 51

func floatsOf(mod reg.Register) floats {
	return floats{p: spread(wordAt(mod, modP)), inverse: keep(spread(wordAt(mod, modInverse))), offset: spreadFloat(wholeOffset)}
}

func spreadFloat(x float64) vec { return spread(constant(math.Float64bits(x))) }

func add(x vec, y operand.Op) vec { return apply(build.VADDPD, y, x) }
func sub(x vec, y operand.Op) vec { return apply(build.VSUBPD, y, x) }

func addSub(x, y vec) (sum, difference vec) { return add(x, y), sub(x, y) }

// quotients returns the whole numbers nearest to each x·overP, which must be within
// ±2^51. That takes two operations, where a product and VROUNDPD take three on Intel's cores.
func (f floats) quotients(overP operand.Op, xs ...vec) []vec {
	qs := make([]vec, len(xs))
	for i, x := range xs {
		qs[i] = fetch(f.offset)
		build.VFMADD231PD(overP, x, qs[i])
	}
	for _, q := range qs {
		build.VSUBPD(f.offset, q, q)
	}
	return qs
}

// reduce subtracts from each x the nearest multiple of p.
func (f floats) reduce(xs ...vec) {
	for i, q := range f.quotients(f.inverse, xs...) {
		build.VFNMADD231PD(f.p, q, xs[i])
	}
}

// reduced returns a row of memory, reduced.
func (f floats) reduced(row operand.Mem) vec {
	x := fetch(row)
	f.reduce(x)
	return x
}

// A factor is a reduced w, and fl(w·fl(1/p)). With that at hand a product's two
// multiplications do not wait for each other.
type factor struct{ w, overP operand.Op }

func (f floats) factor(w operand.Op) factor {
	overP := fetch(w)
	build.VMULPD(f.inverse, overP, overP)
	return factor{w, overP}
}

// keptFactor is a factor on the stack.
func (f floats) keptFactor(w vec) factor { return factor{keep(w), keep(f.factor(w).overP.(vec))} }

// product returns x·w, and destroys x.
func (f floats) product(x vec, by factor) vec {
	q, high := f.quotients(by.overP, x)[0], newVector()
	build.VMULPD(by.w, x, high)
	build.VFMSUB132PD(by.w, high, x)
	build.VFNMADD231PD(f.p, q, high)
	return add(high, x)
}

func storeAddSub(x, y vec, sum, difference operand.Mem) {
	store(add(x, y), sum)
	store(sub(x, y), difference)
}

// fetchTransposed returns the columns of a square in memory.
func fetchTransposed(square operand.Mem) (x []vec) {
	for half := range 2 {
		var pairs [2]vec
		for r := range pairs {
			pairs[r] = build.YMM()
			build.VBROADCASTF128(square.Offset(32*r+16*half), pairs[r])
			build.VINSERTF128(operand.U8(1), square.Offset(32*(r+2)+16*half), pairs[r], pairs[r])
		}
		x = append(x, apply(build.VUNPCKLPD, pairs[1], pairs[0]), apply(build.VUNPCKHPD, pairs[1], pairs[0]))
	}
	return x
}

// transpose4 exchanges the rows and columns of a square.
func transpose4(x []vec) []vec {
	pairs, y := make([]vec, 4), make([]vec, 4)
	for i := range pairs {
		pairs[i], y[i] = build.YMM(), build.YMM()
	}
	for i := 0; i < 4; i += 2 {
		build.VUNPCKLPD(x[i+1], x[i], pairs[i])
		build.VUNPCKHPD(x[i+1], x[i], pairs[i+1])
	}
	for i := range 2 {
		build.VINSERTF128(operand.U8(1), pairs[i+2].AsX(), pairs[i], y[i])
		build.VPERM2F128(operand.U8(0x31), pairs[i+2], pairs[i], y[i+2])
	}
	return y
}
