// Stepgen writes the vector kernels of internal/step. What a kernel does, and
// why that equals the scalar loop, is told in that package's kernel.go.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The fields of step.lanes, in order. Each is an array of maxLanes numbers.
const (
	fieldA = iota
	fieldB
	fieldLow
	fieldK0
	fieldK1
	fieldK2
	fieldHi
	fieldLo

	maxLanes = 128
)

// An isa is a vector instruction set.
type isa struct {
	name     string
	bytes    int // in a vector
	vectors  int // in flight; each keeps a, b and low in registers
	register func() reg.VecVirtual
}

// A width is a floating-point format and its instructions. As in Go's
// assembler, the operands of sub and div are (y, x, z) for z = x − y or x/y.
type width struct {
	bytes                   int
	add, sub, mul, div, min func(...operand.Op)
}

// A vector is some lanes of the batch that step together.
type vector struct {
	width
	a, b, low reg.VecVirtual
	temp      func() reg.VecVirtual
	field     func(int) operand.Mem
}

func main() {
	float32 := width{4, build.VADDPS, build.VSUBPS, build.VMULPS, build.VDIVPS, build.VMINPS}
	float64 := width{8, build.VADDPD, build.VSUBPD, build.VMULPD, build.VDIVPD, build.VMINPD}
	for _, set := range []isa{{"AVX2", 32, 4, build.YMM}, {"AVX512", 64, 8, build.ZMM}} {
		for _, w := range []width{float32, float64} {
			kernel("coefficients", set, w, vector.coefficients)
			kernel("quotient", set, w, vector.quotient)
			kernel("reflection", set, w, vector.reflection)
		}
		kernel("quotientByProduct", set, float64, vector.quotientByProduct)
		kernel("reflectionByProduct", set, float64, vector.reflectionByProduct)
	}
	build.Generate()
}

// kernel writes a function that takes every vector through some rounds.
func kernel(name string, set isa, w width, round func(vector)) {
	build.TEXT(fmt.Sprintf("%s%d%s", name, 8*w.bytes, set.name), build.NOSPLIT, "func(l *byte, rounds int)")
	lanes := build.Load(build.Param("l"), build.GP64())
	rounds := build.Load(build.Param("rounds"), build.GP64())

	vectors := make([]vector, set.vectors)
	for i := range vectors {
		v := vector{width: w, temp: set.register, field: func(f int) operand.Mem {
			return operand.Mem{Base: lanes, Disp: f*maxLanes*w.bytes + i*set.bytes}
		}}
		v.a, v.b, v.low = v.load(fieldA), v.load(fieldB), v.load(fieldLow)
		vectors[i] = v
	}

	build.Label("round")
	for _, v := range vectors {
		round(v)
		v.min(v.a, v.low, v.low)
	}
	build.DECQ(rounds)
	build.JNZ(operand.LabelRef("round"))

	for _, v := range vectors {
		build.VMOVUPS(v.a, v.field(fieldA))
		build.VMOVUPS(v.b, v.field(fieldB))
		build.VMOVUPS(v.low, v.field(fieldLow))
	}
	build.VZEROUPPER()
	build.RET()
}

// Rounding is symmetric about zero, so each round below gets the wall's change
// of sign for nothing, by computing −a′ where the recurrence has a′.

// coefficients is a, b = −p·a − q·b, r·a + −p·b. The first constant is −p.
func (v vector) coefficients() {
	p := v.load(fieldK0)
	pa, pb := v.product(v.a, p), v.product(v.b, p)
	qb, ra := v.product(v.b, v.field(fieldK1)), v.product(v.a, v.field(fieldK2))
	v.sub(qb, pa, v.a)
	v.add(pb, ra, v.b)
}

// numerators is a, b = −d·a − e·b, 2a + −d·b. The first constant is −d.
func (v vector) numerators() {
	d := v.load(fieldK0)
	da, db := v.product(v.a, d), v.product(v.b, d)
	eb, twice := v.product(v.b, v.field(fieldK1)), v.sum(v.a, v.a)
	v.sub(eb, da, v.a)
	v.add(db, twice, v.b)
}

func (v vector) quotient() {
	v.numerators()
	t := v.load(fieldK2)
	v.div(t, v.a, v.a)
	v.div(t, v.b, v.b)
}

func (v vector) quotientByProduct() {
	v.numerators()
	hi, lo := v.load(fieldHi), v.load(fieldLo)
	v.timesReciprocal(v.a, hi, lo)
	v.timesReciprocal(v.b, hi, lo)
}

func (v vector) reflection() {
	u := v.momentum()
	v.div(v.field(fieldK1), u, u)
	v.reflect(v.sum(u, u))
}

// reflectionByProduct has 2/t in hi and lo, which saves doubling u.
func (v vector) reflectionByProduct() {
	x := v.momentum()
	v.timesReciprocal(x, v.field(fieldHi), v.field(fieldLo))
	v.reflect(x)
}

// momentum returns a + R·b.
func (v vector) momentum() reg.VecVirtual { return v.sum(v.a, v.product(v.b, v.field(fieldK0))) }

// reflect is a, b = a − 2u, 2u − b.
func (v vector) reflect(twiceU reg.VecVirtual) {
	v.sub(twiceU, v.a, v.a)
	v.sub(v.b, twiceU, v.b)
}

// timesReciprocal is x = fl(x·hi + fl(x·lo)), in float64.
func (v vector) timesReciprocal(x reg.VecVirtual, hi, lo operand.Op) {
	build.VFMADD132PD(hi, v.product(x, lo), x)
}

func (v vector) load(field int) reg.VecVirtual {
	z := v.temp()
	build.VMOVUPS(v.field(field), z)
	return z
}

func (v vector) product(x reg.VecVirtual, y operand.Op) reg.VecVirtual {
	z := v.temp()
	v.mul(y, x, z)
	return z
}

func (v vector) sum(x, y reg.VecVirtual) reg.VecVirtual {
	z := v.temp()
	v.add(y, x, z)
	return z
}
