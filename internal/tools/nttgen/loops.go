package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file has the control flow that the kernels share.

// A cursor walks through items in memory, each of some rows.
type cursor struct {
	row   func(lag, t int) operand.Mem // the t-th of the item that is lag before the newest
	next  func()                       // moves on by one item
	count reg.Register                 // of which each item uses up size
	size  int
}

// A place addresses the t-th row of one item.
type place func(t int) operand.Mem

func (c cursor) place(lag int) place { return func(t int) operand.Mem { return c.row(lag, t) } }

// each runs the body on every item.
func (c cursor) each(body func(at place)) {
	repeat(c.count, c.size, func() {
		body(c.place(0))
		c.next()
	})
}

// rowsOf walks slices that are as long as the first. An item is so many rows of the
// first, then as many of the second, and so on.
func rowsOf(rows int, slices ...string) cursor {
	var pointers []reg.Register
	for _, name := range slices {
		pointers = append(pointers, base(name))
	}
	return cursor{
		row:   func(lag, t int) operand.Mem { return rowAt(pointers[t/rows], t%rows-lag*rows) },
		next:  func() { advance(rows, pointers...) },
		count: length(slices[0]), size: rows * kernel.lanes,
	}
}

// parts holds the bytes in one part of a block, and in three.
type parts struct{ one, three reg.Register }

// measure turns one from words into bytes, and finds three.
func (p parts) measure() {
	build.SHLQ(operand.U8(3), p.one)
	build.LEAQ(operand.Mem{Base: p.one, Index: p.one, Scale: 2}, p.three)
}

// at addresses a column in the t-th part of its block.
func (p parts) at(column reg.Register, t int) operand.Mem {
	return [...]operand.Mem{
		{Base: column},
		{Base: column, Index: p.one, Scale: 1},
		{Base: column, Index: p.one, Scale: 2},
		{Base: column, Index: p.three, Scale: 1},
	}[t]
}

// eachBlock runs the body on the columns of each block of a pass, with its node.
func eachBlock(body func(columns cursor, node reg.Register)) {
	block, p, width, node := base("a"), parts{param("part"), build.GP64()}, param("width"), base("nodes")
	p.measure()
	repeat(length("nodes"), kernel.roots*kernel.lanes, func() {
		column := copyOf(block)
		row := func(lag, t int) operand.Mem { return p.at(column, t).Offset(-8 * kernel.lanes * lag) }
		body(cursor{row, func() { advance(1, column) }, copyOf(width), kernel.lanes}, node)
		build.LEAQ(operand.Mem{Base: block, Index: p.one, Scale: 4}, block)
		advance(kernel.roots, node)
	})
}

// eachDigit runs the body of a carry on each row of z, and its digits.
func eachDigit(body func(z operand.Mem, a, b, c reg.Register)) {
	a, b, c := base("a"), base("b"), base("c")
	rowsOf(1, "z").each(func(z place) {
		body(z(0), a, b, c)
		advance(kernel.lanes, a, b, c)
	})
}
