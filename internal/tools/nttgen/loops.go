package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file has the control flow that the kernels share.

// quarters walks the columns of one block of a radix-4 pass.
type quarters struct {
	column, stride, stride3, width reg.Register
}

// at addresses the current column in the t-th quarter.
func (q quarters) at(t int) operand.Mem {
	return [...]operand.Mem{
		{Base: q.column},
		{Base: q.column, Index: q.stride, Scale: 1},
		{Base: q.column, Index: q.stride, Scale: 2},
		{Base: q.column, Index: q.stride3, Scale: 1},
	}[t]
}

// eachBlock runs the body on each block of a radix-4 pass, with its node.
func eachBlock(body func(q quarters, node reg.Register)) {
	block, stride, stride3, width, node := base("a"), param("quarter"), build.GP64(), param("width"), base("nodes")
	build.SHLQ(operand.U8(5), stride)
	build.LEAQ(operand.Mem{Base: stride, Index: stride, Scale: 2}, stride3)
	repeat(length("nodes"), 1, func() {
		body(quarters{copyOf(block), stride, stride3, copyOf(width)}, node)
		build.LEAQ(operand.Mem{Base: block, Index: stride, Scale: 4}, block)
		advance(node, nodeBytes)
	})
}

// eachPair runs the body on the two halves of each column of a radix-2 pass.
func eachPair(body func(low, high operand.Mem)) {
	column, stride := base("a"), param("half")
	build.SHLQ(operand.U8(5), stride)
	repeat(param("width"), 1, func() {
		body(operand.Mem{Base: column}, operand.Mem{Base: column, Index: stride, Scale: 1})
		advance(column, rowBytes)
	})
}

// eachGroup runs a load. It fetches four words from each quarter of x, has
// convert make residues of those that are not all past its end, and stores the
// transpose of what butterfly makes of them.
func eachGroup(convert func(words vec, quarter int), butterfly func([4]vec) [4]vec) {
	a, x, size, from, quarter := base("a"), base("x"), length("x"), param("from"), param("quarter")

	// Only the group that x ends in is partly filled, and always in the same way.
	mask, filled := scratch(2), copyOf(size)
	for i := range 8 {
		build.MOVQ(operand.I32(i/4-1), wordAt(mask, i))
	}
	build.ANDQ(operand.U8(3), filled)
	build.SHLQ(operand.U8(3), filled)
	build.SUBQ(filled, mask)
	whole := copyOf(size)
	build.ANDQ(operand.I8(-4), whole)

	repeat(length("a"), 4, func() {
		var v [4]vec
		at := copyOf(from)
		for t := range v {
			v[t] = build.YMM()
			words := operand.Mem{Base: x, Index: at, Scale: 8}
			partial, fetched, done := newLabel("partial"), newLabel("fetched"), newLabel("done")
			build.CMPQ(at, whole)
			build.JGE(operand.LabelRef(partial))
			build.VMOVDQU(words, v[t])
			build.Label(fetched)
			convert(v[t], t)
			build.JMP(operand.LabelRef(done))
			build.Label(partial)
			build.VPXOR(v[t], v[t], v[t])
			build.CMPQ(at, size)
			build.JGE(operand.LabelRef(done))
			build.VPMASKMOVQ(words, fetch(rowAt(mask, 1)), v[t])
			build.JMP(operand.LabelRef(fetched))
			build.Label(done)
			build.ADDQ(quarter, at)
		}
		for c, r := range transpose(butterfly(v)) {
			build.VMOVUPD(r, rowAt(a, c))
		}
		advance(a, 4*rowBytes)
		advance(from, 4)
	})
}

// eachTransposed runs an unload: it replaces each four rows by what butterfly
// makes of their transpose.
func eachTransposed(butterfly func([4]vec) [4]vec) {
	a := base("a")
	repeat(length("a"), 4, func() {
		var v [4]vec
		for c := range v {
			v[c] = fetch(rowAt(a, c))
		}
		for t, r := range butterfly(transpose(v)) {
			build.VMOVUPD(r, rowAt(a, t))
		}
		advance(a, 4*rowBytes)
	})
}

// carry writes the scalar loop that adds up a + p₀b + p₀p₁c, a word apart.
func carry() {
	build.TEXT("carryBMI2", build.NOSPLIT, carrySignature)
	z, a, b, c := base("z"), base("a"), base("b"), base("c")
	factors := build.AllocLocal(3 * 8)
	for i, factor := range []uint64{p0, p0 * p1 & (1<<64 - 1), p0 * p1 >> 64} {
		build.MOVQ(constant(factor), factors.Offset(8*i))
	}
	over := param("over")
	over0, over1 := build.GP64(), build.GP64()
	build.MOVQ(wordAt(over, 0), over0)
	build.MOVQ(wordAt(over, 1), over1)
	repeat(length("z"), 4, func() {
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
		advance(z, rowBytes)
		for _, digits := range []reg.Register{a, b, c} {
			advance(digits, 4*rowBytes)
		}
	})
	over = param("over")
	build.MOVQ(over0, wordAt(over, 0))
	build.MOVQ(over1, wordAt(over, 1))
	build.RET()
}
