package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file has the control flow that the kernels share.

// columns walks the columns of one block in a pass.
type columns struct {
	column, stride, stride3, width reg.Register
}

// at addresses the current column in the t-th part of the block.
func (c columns) at(t int) operand.Mem {
	return [...]operand.Mem{
		{Base: c.column},
		{Base: c.column, Index: c.stride, Scale: 1},
		{Base: c.column, Index: c.stride, Scale: 2},
		{Base: c.column, Index: c.stride3, Scale: 1},
	}[t]
}

func (c columns) each(body func()) {
	repeat(c.width, kernel.lanes, func() {
		body()
		advance(c.column, 1)
	})
}

// A stage is part of the work on one column. It takes what the stage before it returned.
type stage func(at place, in []vec) []vec

// A place addresses a column in the t-th part of its block.
type place func(t int) operand.Mem

// pipeline runs the stages on every column, of which there must be more than
// stages. Each stage works a column behind the one before, so that its inputs are
// ready. Otherwise a butterfly's chain is longer than the processor looks ahead.
func (c columns) pipeline(stages ...stage) {
	// A stage uses the same registers each time, so none is moved between them.
	// It must return only those that it has asked for itself.
	fresh := kernel.vector
	defer func() { kernel.vector = fresh }()
	registers, held := make([][]vec, len(stages)), make([][]vec, len(stages)+1)
	step := func(first, last int) {
		for s := last; s >= first; s-- {
			used := 0
			kernel.vector = func() vec {
				if used++; used > len(registers[s]) {
					registers[s] = append(registers[s], fresh())
				}
				return registers[s][used-1]
			}
			held[s+1] = stages[s](func(t int) operand.Mem { return c.at(t).Offset(-8 * kernel.lanes * s) }, held[s])
		}
		advance(c.column, 1)
	}
	last := len(stages) - 1
	for s := range last {
		step(0, s)
	}
	build.SUBQ(operand.U8(last*kernel.lanes), c.width)
	repeat(c.width, kernel.lanes, func() { step(0, last) })
	for s := range last {
		step(s+1, last)
	}
}

// eachBlock runs the body on each block of a pass, with its node.
func eachBlock(body func(c columns, node reg.Register)) {
	block, stride, stride3, width, node := base("a"), param("part"), build.GP64(), param("width"), base("nodes")
	build.SHLQ(operand.U8(3), stride)
	build.LEAQ(operand.Mem{Base: stride, Index: stride, Scale: 2}, stride3)
	repeat(length("nodes"), kernel.roots*kernel.lanes, func() {
		body(columns{copyOf(block), stride, stride3, copyOf(width)}, node)
		build.LEAQ(operand.Mem{Base: block, Index: stride, Scale: 4}, block)
		advance(node, kernel.roots)
	})
}

// eachRow runs the body on some rows at a time of slices that are as long as
// the first, with a pointer into each.
func eachRow(rows int, slices []string, body func(pointers []reg.Register)) {
	var pointers []reg.Register
	for _, name := range slices {
		pointers = append(pointers, base(name))
	}
	repeat(length(slices[0]), rows*kernel.lanes, func() {
		body(pointers)
		for _, pointer := range pointers {
			advance(pointer, rows)
		}
	})
}

// A loader is what differs between the kernels' loads.
type loader struct {
	partial func(words operand.Mem, v vec) // fetches the row that x ends in
	convert func(v vec, segment int)       // makes residues of words
	split   func(x []vec) []vec            // makes a square of a row from each segment
}

// run skips the conversion of rows that lie past the end of x.
func (l loader) run() {
	x, size, from, segment := base("x"), length("x"), param("from"), param("segment")
	whole := copyOf(size)
	build.ANDQ(operand.I8(-kernel.lanes), whole)
	eachRow(kernel.lanes, []string{"a"}, func(a []reg.Register) {
		v, at := make([]vec, kernel.lanes), copyOf(from)
		for t := range v {
			v[t] = kernel.vector()
			words := operand.Mem{Base: x, Index: at, Scale: 8}
			partial, fetched, done := newLabel("partial"), newLabel("fetched"), newLabel("done")
			build.CMPQ(at, whole)
			build.JGE(operand.LabelRef(partial))
			build.VMOVUPD(words, v[t])
			build.Label(fetched)
			l.convert(v[t], t)
			build.JMP(operand.LabelRef(done))
			build.Label(partial)
			build.VXORPD(v[t], v[t], v[t])
			build.CMPQ(at, size)
			build.JGE(operand.LabelRef(done))
			l.partial(words, v[t])
			build.JMP(operand.LabelRef(fetched))
			build.Label(done)
			build.ADDQ(segment, at)
		}
		for c, row := range l.split(v) {
			store(row, rowAt(a[0], c))
		}
		build.ADDQ(operand.U8(kernel.lanes), from)
	})
}

// eachSquare replaces each square of a by what the body makes of it.
func eachSquare(body func([]vec) []vec) {
	eachRow(kernel.lanes, []string{"a"}, func(a []reg.Register) {
		v := make([]vec, kernel.lanes)
		for c := range v {
			v[c] = fetch(rowAt(a[0], c))
		}
		for t, row := range body(v) {
			store(row, rowAt(a[0], t))
		}
	})
}

// eachDigit runs the body of a carry on each row of z, and its digits.
func eachDigit(body func(z, a, b, c reg.Register)) {
	a, b, c := base("a"), base("b"), base("c")
	eachRow(1, []string{"z"}, func(z []reg.Register) {
		body(z[0], a, b, c)
		for _, digits := range []reg.Register{a, b, c} {
			advance(digits, kernel.lanes)
		}
	})
}
