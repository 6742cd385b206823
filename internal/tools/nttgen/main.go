// Nttgen writes the vector kernels of internal/bigmul/ntt. What each loop must
// do is told in that package's kernel.go, and shown by its plain Go kernel.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat ntt's constants.
const (
	minLeaf, maxLeaf = 4, 7
	schoolWords      = 512

	p0 = 1<<50 - 28<<24 + 1
	p1 = 1<<50 - 36<<24 + 1
)

// The entries of a modulus.
const (
	modP = iota
	modInverse
	modGap
	modI
	modEighth
	modEighth3
	modGarner0
	modGarner1
	modulusWords
)

type vec = reg.VecVirtual

// A design has what writes each loop of one kernel.
type design struct {
	name         string
	lanes, roots int

	load, unload, garner, carry, turn      func()
	forward2, inverse2, forward4, inverse4 func()
	multiply                               func(m int)
}

// kernel is the one being written.
var kernel design

func main() {
	ifma.write()
	function("school", "func(z, x, y []uint)", schoolIFMA)
	floatKernel("AVX512", 8, unload8Floats).write()
	floatKernel("AVX2", 4, unload4Floats).write()
	build.Generate()
}

// write gives the loops their signatures, with ntt's aliases spelt out.
func (d design) write() {
	kernel = d
	const pass = "func(mod *[8]uint64, a []uint64, part, width int, nodes []uint64)"
	function("load", "func(mod *[8]uint64, a []uint64, x []uint, from, segment int)", d.load)
	function("forward2", pass, d.forward2)
	function("inverse2", pass, d.inverse2)
	function("forward4", pass, d.forward4)
	function("inverse4", pass, d.inverse4)
	for m := minLeaf; m <= maxLeaf; m++ {
		function(fmt.Sprint("multiply", m), "func(mod *[8]uint64, z, x, y, nodes []uint64, add bool)", func() { d.multiply(m) })
	}
	function("unload", "func(mod *[8]uint64, a []uint64, scale uint64)", d.unload)
	function("garner", "func(mods *[3][8]uint64, a, b, c []uint64)", d.garner)
	function("carry", "func(z []uint, a, b, c []uint64, over *[2]uint64)", d.carry)
	function("turn", "func(mod *[8]uint64, z, x []uint64, by *[7]uint64)", d.turn)
}

// function writes one of the kernel's loops.
func function(name, signature string, body func()) {
	build.TEXT(name+kernel.name, 0, signature)
	kept.pointer, kept.rows = nil, 0
	body()
	build.VZEROUPPER()
	build.RET()
}

func param(name string) reg.Register  { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// wordAt and rowAt address the i-th word or row from a pointer.
func wordAt(pointer reg.Register, i int) operand.Mem { return operand.Mem{Base: pointer, Disp: 8 * i} }
func rowAt(pointer reg.Register, i int) operand.Mem  { return wordAt(pointer, i*kernel.lanes) }

// advance moves pointers on by some rows.
func advance(rows int, pointers ...reg.Register) {
	for _, pointer := range pointers {
		build.ADDQ(operand.U32(8*kernel.lanes*rows), pointer)
	}
}

func copyOf(r reg.Register) reg.Register {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}

func constant(value uint64) reg.Register {
	r := build.GP64()
	build.MOVQ(operand.U64(value), r)
	return r
}

// labels counts those made so far, to keep them apart.
var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// repeat runs the body count/step times, rounded up, and at least once. It uses up count.
func repeat(count reg.Register, step int, body func()) {
	top := newLabel("loop")
	build.Label(top)
	body()
	build.SUBQ(operand.U32(step), count)
	build.JG(operand.LabelRef(top))
}

// unless runs the body unless the given jump is taken.
func unless(jump func(operand.Op), body func()) {
	end := newLabel("skip")
	jump(operand.LabelRef(end))
	body()
	build.Label(end)
}

// scratch returns a pointer to rows on the stack that no cache line cuts.
func scratch(rows int) reg.Register {
	pointer := build.GP64()
	build.LEAQ(build.AllocLocal(8*kernel.lanes*rows+64).Offset(63), pointer)
	build.ANDQ(operand.I8(-64), pointer)
	return pointer
}

// keep moves a constant that there is no register for to the stack.
func keep(v vec) operand.Mem {
	if kept.pointer == nil {
		kept.pointer = scratch(maxKept)
	}
	if kept.rows == maxKept {
		panic("too many constants on the stack")
	}
	row := rowAt(kept.pointer, kept.rows)
	kept.rows++
	store(v, row)
	return row
}

const maxKept = 13

// kept is what the function being written has kept.
var kept struct {
	pointer reg.Register
	rows    int
}

// vector returns a register for a result. A pipeline replaces it.
var vector = newVector

// newVector returns a register of the kernel's width that no stage of a pipeline owns.
func newVector() vec {
	if kernel.lanes == 8 {
		return build.ZMM()
	}
	return build.YMM()
}

// spread returns a vector of copies of a word.
func spread(word operand.Op) vec {
	v := vector()
	if r, ok := word.(reg.Register); ok {
		build.VMOVQ(r, v.AsX())
		word = v.AsX()
	}
	build.VPBROADCASTQ(word, v)
	return v
}

// fetch returns a copy of a row, from memory or a register.
func fetch(row operand.Op) vec {
	v := vector()
	build.VMOVUPD(row, v)
	return v
}

// fetchSquare returns the rows of a square.
func fetchSquare(at place) (rows []vec) {
	for t := range kernel.lanes {
		rows = append(rows, fetch(at(t)))
	}
	return rows
}

func store(v vec, row operand.Mem) { build.VMOVUPD(v, row) }

// apply returns the result of an instruction, which is written after its other operands.
func apply(instruction func(...operand.Op), operands ...operand.Op) vec {
	v := vector()
	instruction(append(operands, v)...)
	return v
}

func zero() vec {
	v := vector()
	build.VXORPD(v, v, v)
	return v
}
