package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// partialRow returns what fetches the row that x ends in, with zeros after its words.
func partialRow() func(words operand.Mem, v vec) {
	if kernel.lanes == 8 {
		filled, lanes, mask := length("x"), constant(0xff), build.K()
		build.ANDQ(operand.U8(7), filled)
		build.BZHIQ(filled, lanes, lanes)
		build.KMOVQ(lanes, mask)
		return func(words operand.Mem, v vec) { build.VMOVDQU64_Z(words, mask, v) }
	}
	mask, filled := scratch(2), length("x")
	for i := range 8 {
		build.MOVQ(operand.I32(i/4-1), wordAt(mask, i))
	}
	build.ANDQ(operand.U8(3), filled)
	build.SHLQ(operand.U8(3), filled)
	build.SUBQ(filled, mask)
	return func(words operand.Mem, v vec) { build.VPMASKMOVQ(words, fetch(rowAt(mask, 1)), v) }
}

// load has a loop for each number of segments that x reaches into, the most first.
// After each comes the square that x ends in, if that is not whole.
//
// convert makes residues of a row of words from each of the first few segments.
// The other segments are zero there. split makes a square of what it returns.
func load(convert, split func(x []vec) []vec) {
	partial := partialRow()
	a, x, segment, squares := base("a"), base("x"), param("segment"), length("a")
	from, left := param("from"), length("x") // left counts the words from a square's row in the first segment on
	build.LEAQ(operand.Mem{Base: x, Index: from, Scale: 8}, x)
	build.SUBQ(from, left)
	build.SHRQ(operand.U8(bits.TrailingZeros(uint(kernel.lanes))), squares) // and so in words of one segment
	stages := func(live int, ragged bool) []stage {
		return []stage{func(place, []vec) (rows []vec) {
			at := copyOf(x)
			for t := range live {
				if ragged && t == live-1 {
					rows = append(rows, vector())
					partial(wordAt(at, 0), rows[t])
				} else {
					rows = append(rows, fetch(wordAt(at, 0)))
				}
				if t < live-1 {
					build.LEAQ(operand.Mem{Base: at, Index: segment, Scale: 8}, at)
				}
			}
			advance(1, x)
			return convert(rows)
		}, func(_ place, in []vec) []vec {
			for c, row := range split(in) {
				store(row, rowAt(a, c))
			}
			advance(kernel.lanes, a)
			return nil
		}}
	}
	for live := kernel.lanes; live > 0; live-- {
		for _, ragged := range []bool{false, true} {
			words := build.GP64() // of the last live segment, in this loop
			build.IMUL3Q(operand.I8(1-live), segment, words)
			build.ADDQ(left, words)
			if ragged {
				build.ADDQ(operand.U8(kernel.lanes-1), words)
			}
			build.ANDQ(operand.I8(-kernel.lanes), words)
			atMost(words, squares)
			build.TESTQ(words, words)
			unless(build.JLE, func() {
				build.SUBQ(words, squares)
				build.SUBQ(words, left)
				if s := stages(live, ragged); ragged {
					s[1](nil, s[0](nil, nil))
				} else {
					cursor{next: func() {}, count: words, size: kernel.lanes}.pipeline(s...) // they move their own pointers
				}
			})
		}
	}
	build.TESTQ(squares, squares)
	unless(build.JLE, func() {
		nothing := zero()
		repeat(squares, 1, func() {
			store(nothing, rowAt(a, 0))
			advance(1, a)
		})
	})
}
