package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A butterfly's chain of dependent instructions is longer than a processor looks
// ahead. So a loop's body is cut into stages, and each stage works one item behind
// the one before, when its inputs are ready.

// A stage is part of the work on one item. It takes what the stage before it
// returned, and must return only registers that it has asked for itself.
type stage func(at place, in []vec) []vec

// storing is a last stage, which puts its inputs in those rows.
func storing(rows ...int) stage {
	return func(at place, in []vec) []vec {
		for i, t := range rows {
			store(in[i], at(t))
		}
		return nil
	}
}

// fillAndEmpty fills a pipeline, which takes the first items, lets the loop run
// whole steps on the rest, and empties it.
func (c cursor) fillAndEmpty(stages []stage, loop func(step func())) {
	// A stage uses the same registers each time, so none is moved between them.
	registers, held := make([][]vec, len(stages)), make([][]vec, len(stages)+1)
	// step runs the stages from first to last, the last one first.
	step := func(first, last int) {
		for s := last; s >= first; s-- {
			used := 0
			vector = func() vec {
				if used++; used > len(registers[s]) {
					registers[s] = append(registers[s], newVector())
				}
				return registers[s][used-1]
			}
			held[s+1] = stages[s](c.place(s), held[s])
		}
		vector = newVector
		c.next()
	}
	last := len(stages) - 1
	for s := range last {
		step(0, s)
	}
	loop(func() { step(0, last) })
	for s := range last {
		step(s+1, last)
	}
}

// pipeline runs the stages on every item. There must be no fewer than the stages less one.
func (c cursor) pipeline(stages ...stage) {
	c.fillAndEmpty(stages, func(step func()) {
		build.SUBQ(operand.U32((len(stages)-1)*c.size), c.count)
		unless(build.JLE, func() { repeat(c.count, c.size, step) })
	})
}

// pipelineBlocks runs the stages on every column of a pass, and does not empty the
// pipeline between blocks, which may be as narrow as a leaf. The roots are for one
// stage, the first or the second: enter is called as that comes to each block.
func pipelineBlocks(rootStage int, enter func(node reg.Register), stages ...stage) {
	block, width, blocks, node := base("a"), param("width"), length("nodes"), base("nodes")
	p, left := parts{param("part"), build.GP64()}, copyOf(width)
	p.measure()
	var column []reg.Register // of each stage
	for range stages {
		column = append(column, copyOf(block))
	}
	row := func(lag, t int) operand.Mem { return p.at(column[lag], t) }
	next := func() {
		for s := len(stages) - 1; s > 0; s-- {
			build.MOVQ(column[s-1], column[s])
		}
		advance(1, column[0])
	}
	enter(node)
	cursor{row: row, next: next}.fillAndEmpty(stages, func(step func()) {
		build.SUBQ(operand.U8((len(stages)-1)*kernel.lanes), left)
		top, end := newLabel("block"), newLabel("end")
		build.Label(top)
		repeat(left, kernel.lanes, step)
		build.SUBQ(operand.U32(kernel.roots*kernel.lanes), blocks)
		build.JLE(operand.LabelRef(end))
		build.LEAQ(operand.Mem{Base: block, Index: p.one, Scale: 4}, block)
		build.MOVQ(block, column[0])
		build.LEAQ(wordAt(width, 0).Offset(-rootStage*kernel.lanes), left)
		for range rootStage {
			step()
		}
		advance(kernel.roots, node)
		enter(node)
		build.JMP(operand.LabelRef(top))
		build.Label(end)
	})
}
