package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The IFMA kernel's multiplier reads the low 52 bits of each operand, and adds
// the low or the high 52 bits of their product to a whole word. So a value is
// the low 52 bits of its word, and the bits above may hold anything. Sums and
// low products are then right as long as the true value is in [0, 2^52), which
// has room for 4p. No result is masked.
//
// For w in (0, p) and w′ = ⌊w·2^52/p⌋, the quotient q = ⌊x·w′/2^52⌋ falls short of
// x·w/p by less than 2. So x·w − q·p is in [0, 2p), for any x (Shoup's product).
//
// On the way down, values are below 2^51 + 2p. A butterfly takes 2p from an x
// that has bit 51 set, which leaves it below 2^51, and forms x + t and
// x + 2p − t from a product t. On the way up, values are below 2p. A butterfly
// multiplies x + 2p − y, and corrects x + y − 2p by its sign, which is bit 51.

// integers is that arithmetic, modulo p.
type integers struct{ p, twoP, minusP, minusInverse, bit51 vec }

func integersOf(mod reg.Register) integers {
	f := integers{p: spread(wordAt(mod, modP)), bit51: spread(constant(1 << 51))}
	f.twoP, f.minusP = plus(f.p, f.p), minus(zero(), f.p)
	f.minusInverse = minus(zero(), spread(wordAt(mod, modInverse)))
	return f
}

func plus(x vec, y operand.Op) vec  { return apply(build.VPADDQ, y, x) }
func minus(x vec, y operand.Op) vec { return apply(build.VPSUBQ, y, x) }

func shiftRight(x vec, bits uint8) vec { return apply(build.VPSRLQ, operand.U8(bits), x) }
func shiftLeft(x vec, bits uint8) vec  { return apply(build.VPSLLQ, operand.U8(bits), x) }

// addLow and addHigh add half of x·y to sum, and return it.
func addLow(sum, x vec, y operand.Op) vec {
	build.VPMADD52LUQ(y, x, sum)
	return sum
}

func addHigh(sum, x vec, y operand.Op) vec {
	build.VPMADD52HUQ(y, x, sum)
	return sum
}

// A root is a multiplier w with its w′.
type root struct{ w, quotient vec }

// root reads a constant c = w·2^52 mod p. As w·2^52 = w′·p + c, w′ is −c/p modulo
// 2^52, and w is one more than the high half of w′·p.
func (f integers) root(c operand.Op) root {
	quotient := addLow(zero(), f.minusInverse, c)
	return root{addHigh(shiftRight(f.bit51, 51), quotient, f.p), quotient}
}

// mul returns each x times its w, in [0, 2p). Independent products are interleaved.
func (f integers) mul(xs []vec, ws ...root) []vec {
	qs, ts := make([]vec, len(xs)), make([]vec, len(xs))
	for i, x := range xs {
		qs[i] = addHigh(zero(), x, ws[i%len(ws)].quotient)
	}
	for i, x := range xs {
		ts[i] = addLow(zero(), x, ws[i%len(ws)].w)
	}
	for i, q := range qs {
		addLow(ts[i], q, f.minusP)
	}
	return ts
}

func (f integers) times(x vec, w root) vec { return f.mul([]vec{x}, w)[0] }

// ifTop applies an instruction to y and the lanes of x that have bit 51 set.
func (f integers) ifTop(x vec, instruction func(...operand.Op), y vec) vec {
	top := build.K()
	build.VPTESTMQ(f.bit51, x, top)
	instruction(y, x, top, x)
	return x
}

// lower brings a value on the way down below 2^51.
func (f integers) lower(x vec) vec { return f.ifTop(x, build.VPSUBQ, f.twoP) }

// raise brings a value from [−2p, 2p) into [0, 2p).
func (f integers) raise(x vec) vec { return f.ifTop(x, build.VPADDQ, f.twoP) }

// least brings a value from [0, 2p) into [0, p).
func (f integers) least(x vec) vec { return f.ifTop(minus(x, f.p), build.VPADDQ, f.p) }

// reduce brings a whole word into [0, 1.04p), as 2^50 − p is below 2^30.
func (f integers) reduce(x vec) vec { return addLow(x, shiftRight(x, 50), f.minusP) }

// fan returns x ± t, for x below 2^51 and t below 2p.
func (f integers) fan(x, t vec) (sum, difference vec) { return plus(x, t), minus(plus(x, f.twoP), t) }

// join returns x + y, below 2p as they are, and x − y, below 4p.
func (f integers) join(x, y vec) (sum, difference vec) {
	y = minus(y, f.twoP)
	return f.raise(plus(x, y)), minus(x, y)
}

// transpose8 exchanges the rows and columns of a square.
func transpose8(x []vec) []vec {
	for _, distance := range []int{1, 2, 4} {
		y := make([]vec, 8)
		for i := range y {
			a, b, odd := x[i&^distance], x[i|distance], i&distance/distance
			if distance == 1 {
				y[i] = apply([...]func(...operand.Op){build.VPUNPCKLQDQ, build.VPUNPCKHQDQ}[odd], b, a)
			} else {
				y[i] = apply(build.VSHUFI64X2, [...]operand.U8{0x88, 0xdd}[odd], b, a)
			}
		}
		x = y
	}
	return x
}

// A chain carries between the lanes of successive rows.
type chain struct{ carry reg.GPVirtual }

func newChain() chain {
	c := chain{build.GP64()}
	build.XORQ(c.carry, c.carry)
	return c
}

// ripple adds 1 to the lanes of x that a carry reaches, given those that have
// overflowed and those that are full. The masks, added as numbers, show which.
func (c chain) ripple(x vec, overflowed, full reg.Register, one vec) {
	reached, passes, k := build.GP64(), build.GP64(), build.K()
	build.KMOVB(overflowed, reached.As32())
	build.KMOVB(full, passes.As32())
	build.LEAQ(operand.Mem{Base: passes, Index: reached, Scale: 2}, reached)
	build.ADDQ(reached, c.carry)
	build.XORQ(c.carry, passes)
	build.SHRQ(operand.U8(8), c.carry)
	build.KMOVB(passes.As32(), k)
	build.VPADDQ(one, x, k, x)
}

// The predicates of compare.
const equal, less = 0, 1

func compare(x vec, predicate operand.U8, y vec) reg.Register {
	k := build.K()
	build.VPCMPUQ(predicate, y, x, k)
	return k
}

// delay returns x a lane later, after the last lane of before, which becomes x.
func delay(x, before vec) vec {
	later := apply(build.VALIGNQ, operand.U8(7), before, x)
	build.VMOVUPD(x, before)
	return later
}
