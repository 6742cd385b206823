package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The AVX2 kernel holds residues as whole numbers in float64, of either sign.
// Sums are exact while they stay below 2^53, which has room for 8p.
//
// For |x| ≤ Xp and |w| ≤ p/2, let h = fl(x·w) and q the whole number nearest to
// fl(h·fl(1/p)). Each of the two roundings moves that quotient by X/16 at most,
// and fl(1/p) adds next to nothing. So x·w − q·p is within (1/2 + X/8)·p of zero.
// It is found as (h − q·p) + (x·w − h), by two fused operations whose results
// are whole numbers below 2^53, and so exact.
//
// On the way down, an output is one reduced value and three such products, or a
// product in place of two of them, so X ≤ 1/2 + 3(1/2 + X/8) holds at X = 3.2. On the
// way up, an output is reduced or is the product of a sum of four, so X ≤ 1/2 + 4X/8
// holds at X = 1. No sum comes near 8p.

// floats is arithmetic modulo p on whole numbers held as float64.
type floats struct{ p, inverse operand.Op }

func floatsOf(mod reg.Register) floats {
	return floats{p: spread(wordAt(mod, modP)), inverse: spread(wordAt(mod, modInverse))}
}

func spreadFloat(x float64) vec { return spread(constant(math.Float64bits(x))) }

func add(x vec, y operand.Op) vec { return apply(build.VADDPD, y, x) }
func sub(x vec, y operand.Op) vec { return apply(build.VSUBPD, y, x) }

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
