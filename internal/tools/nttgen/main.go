// Nttgen writes the vector kernels of internal/bigmul/ntt. What each loop must
// do is told in that package's kernel.go, and shown by its plain Go kernel.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the layout of ntt's rows, nodes and moduli.
const (
	rowBytes, nodeBytes, modulusBytes = 32, 7 * 32, 6 * 8

	minLeaf, maxLeaf = 4, 7

	p0 = 1<<50 - 28<<24 + 1
	p1 = 1<<50 - 36<<24 + 1
)

const (
	rootW = iota
	rootW2
	rootW3
	rootIW
	rootInverseW
	rootInverseW2
	rootInverseW3
)

const (
	modP = iota
	modInverse
	modI
	modGap
	modGarner0
	modGarner1
)

// The loops' signatures, with ntt's aliases spelt out.
const (
	loadSignature     = "func(mod *[6]uint64, a [][4]uint64, x []uint, from, quarter int)"
	radix2Signature   = "func(mod *[6]uint64, a [][4]uint64, half, width int, roots *[7][4]uint64)"
	radix4Signature   = "func(mod *[6]uint64, a [][4]uint64, quarter, width int, nodes [][7][4]uint64)"
	multiplySignature = "func(mod *[6]uint64, z, x, y [][4]uint64, nodes [][7][4]uint64, scale uint64, add bool)"
	unloadSignature   = "func(mod *[6]uint64, a [][4]uint64)"
	garnerSignature   = "func(mods *[3][6]uint64, a, b, c [][4]uint64)"
	carrySignature    = "func(z []uint, a, b, c [][4]uint64, over *[2]uint64)"
)

type vec = reg.VecVirtual

func main() {
	avx2()
	carry()
	build.Generate()
}

func param(name string) reg.Register  { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// rowAt and wordAt address the i-th row or word from a pointer.
func rowAt(pointer reg.Register, i int) operand.Mem {
	return operand.Mem{Base: pointer, Disp: rowBytes * i}
}

func wordAt(pointer reg.Register, i int) operand.Mem { return operand.Mem{Base: pointer, Disp: 8 * i} }

func advance(pointer reg.Register, bytes int) { build.ADDQ(operand.U32(bytes), pointer) }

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

// repeat runs the body count/step times, and at least once. It uses up count.
func repeat(count reg.Register, step int, body func()) {
	top := newLabel("loop")
	build.Label(top)
	body()
	build.SUBQ(operand.U8(step), count)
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
	build.LEAQ(build.AllocLocal(rowBytes*rows+64).Offset(63), pointer)
	build.ANDQ(operand.I8(-64), pointer)
	return pointer
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

// spread returns a vector of four copies of a word.
func spread(word operand.Op) vec {
	v := build.YMM()
	if r, ok := word.(reg.Register); ok {
		build.VMOVQ(r, v.AsX())
		word = v.AsX()
	}
	build.VPBROADCASTQ(word, v)
	return v
}

func fetch(m operand.Op) vec {
	v := build.YMM()
	build.VMOVUPD(m, v)
	return v
}

// transpose exchanges the rows and columns of a 4 × 4 block.
func transpose(x [4]vec) (y [4]vec) {
	var pairs [4]vec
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
