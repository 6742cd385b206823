package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A row of limbs, eight of 52 bits, takes this many bytes of an integer.
const limbRowBytes = 52

// schoolIFMA cuts both operands into limbs, and sums sixteen columns of their
// product at a time. A column is at most 2·632 halves of products, below 2^63.
func schoolIFMA() {
	const rows = 8*schoolWords/limbRowBytes + 1
	nibbles := byteTable("nibbles", func(i int) int { return [16]int{8: 4}[i%16] })
	xLimbs, yLimbs := scratch(rows+4), scratch(rows+1)
	store(zero(), rowAt(xLimbs, 0))
	store(zero(), rowAt(xLimbs, 1))
	advance(2, xLimbs)
	spreading := byteTable("spreading", func(i int) int { return i/8*13/2 + i%8 })
	xCount, yCount := cutLimbs("x", xLimbs, 2, spreading, nibbles), cutLimbs("y", yLimbs, 1, spreading, nibbles)

	write, left := limbWriter(nibbles)
	column := constant(0)
	build.Label("columns")
	// The limbs y[j] that reach these columns have column − xCount < j < column + 16.
	from, to := copyOf(column), copyOf(column)
	build.ADDQ(operand.U8(1), from)
	build.SUBQ(xCount, from)
	atLeast(from, constant(0))
	build.ADDQ(operand.U8(16), to)
	atMost(to, yCount)
	build.SUBQ(from, to)
	x, y := copyOf(column), build.GP64()
	build.SUBQ(from, x)
	build.LEAQ(operand.Mem{Base: xLimbs, Index: x, Scale: 8}, x)
	build.LEAQ(operand.Mem{Base: yLimbs, Index: from, Scale: 8}, y)

	var lows, highs [2][2]vec // by the parity of j, so that the chains are short, and by row
	for i := range 4 {
		lows[i/2][i%2], highs[i/2][i%2] = zero(), zero()
	}
	repeat(to, 2, func() {
		for j := range 2 {
			yj := spread(wordAt(y, j))
			for r := range 2 {
				xs := fetch(wordAt(x, 8*r-j))
				addLow(lows[j][r], xs, yj)
				addHigh(highs[j][r], xs, yj)
			}
		}
		build.SUBQ(operand.U8(16), x)
		build.ADDQ(operand.U8(16), y)
	})
	for r := range 2 {
		write(plus(lows[0][r], lows[1][r]), plus(highs[0][r], highs[1][r]))
	}
	build.ADDQ(operand.U8(16), column)
	build.TESTQ(left, left)
	build.JG(operand.LabelRef("columns"))
}

// cutLimbs stores the limbs of an operand and then some rows of zeros, and
// returns their count. Every second limb starts half way through a byte.
func cutLimbs(name string, limbs reg.Register, zeros int, spreading, nibbles vec) (count reg.Register) {
	bytes, left, limbs := base(name), length(name), copyOf(limbs)
	build.SHLQ(operand.U8(3), left)
	repeat(left, limbRowBytes, func() {
		v := vector()
		build.VMOVDQU8_Z(wordAt(bytes, 0), firstBytes(copyOf(left)), v)
		store(apply(build.VPSRLVQ, nibbles, apply(build.VPERMB, v, spreading)), rowAt(limbs, 0))
		build.ADDQ(operand.U8(limbRowBytes), bytes)
		advance(1, limbs)
	})
	for r := range zeros {
		store(zero(), rowAt(limbs, r))
	}
	// ⌈16·words/13⌉, by a reciprocal that is exact this far.
	count = length(name)
	build.SHLQ(operand.U8(4), count)
	build.ADDQ(operand.U8(12), count)
	build.IMUL3Q(operand.U32(1<<20/13+1), count, count)
	build.SHRQ(operand.U8(20), count)
	return count
}

// limbWriter returns what takes the sums of the low and the high halves of the next eight
// columns, carries between them, and packs their limbs into z, of which some bytes are left.
func limbWriter(nibbles vec) (write func(low, high vec), left reg.Register) {
	// Two limbs fill 13 bytes, and share the middle one. Byte 7 of a limb is zero.
	gather := func(name string, limb, first int) vec {
		return byteTable(name, func(i int) int {
			if at := i%13 - first; i < limbRowBytes && at >= 0 && at < 7 {
				return i/13*16 + 8*limb + at
			}
			return 7
		})
	}
	bytes, left, chain := base("z"), length("z"), newChain()
	lastHigh, lastTop, low52, one := zero(), zero(), spread(constant(1<<52-1)), spread(constant(1))
	evens, odds := gather("evens", 0, 0), gather("odds", 1, 6)
	build.SHLQ(operand.U8(3), left)
	return func(low, high vec) {
		sum := plus(low, delay(high, lastHigh))
		sum = plus(apply(build.VPANDQ, low52, sum), delay(shiftRight(sum, 52), lastTop))
		chain.ripple(sum, compare(low52, less, sum), compare(sum, equal, low52), one)
		limbs := apply(build.VPSLLVQ, nibbles, apply(build.VPANDQ, low52, sum))
		packed := apply(build.VPORQ, apply(build.VPERMB, limbs, evens), apply(build.VPERMB, limbs, odds))
		count := copyOf(left)
		atLeast(count, constant(0))
		build.VMOVDQU8(packed, firstBytes(count), wordAt(bytes, 0))
		build.ADDQ(operand.U8(limbRowBytes), bytes)
		build.SUBQ(operand.U8(limbRowBytes), left)
	}, left
}

// firstBytes returns the mask of a row of limbs, or of count bytes if that is less.
func firstBytes(count reg.Register) reg.Register {
	bits, k := constant(1<<limbRowBytes-1), build.K()
	atMost(count, constant(limbRowBytes))
	build.BZHIQ(count, bits, bits)
	build.KMOVQ(bits, k)
	return k
}

func atLeast(x, bound reg.Register) {
	build.CMPQ(x, bound)
	build.CMOVQLT(bound, x)
}

func atMost(x, bound reg.Register) {
	build.CMPQ(x, bound)
	build.CMOVQGT(bound, x)
}

// byteTable returns a constant vector, given its bytes.
func byteTable(name string, byteAt func(i int) int) vec {
	table := build.GLOBL(name, attr.RODATA|attr.NOPTR)
	for at := 0; at < 64; at += 8 {
		var word uint64
		for i := range 8 {
			word |= uint64(byteAt(at+i)) << (8 * i)
		}
		build.DATA(at, operand.U64(word))
	}
	return fetch(table)
}
