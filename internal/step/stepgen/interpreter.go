package main

import (
	"fmt"
	"math"

	"example.com/galperin/internal/step"
)

// The vector interpreter follows step's doubles.go, which argues each shortcut.

// The fields of step.interpretation and of step.instruction, each of 8 bytes.
const (
	leastNormalField = 8 * iota
	largestField
	tinyField
	lastPlaceField
	shifterField
	belowField
	shiftField
	codeField
	rowsField
	randomField
	lanesField
	roundsField
	ceilingField
	splitterField
	castsField
	controlField

	instructionBytes = 5 * 8
)

// The registers that hold constants. Y0 to Y4 are for working.
const (
	magnitudeMask = "Y5"
	exponentMask  = "Y6"
	allOnes       = "Y7"
	leastNormal   = "Y8"
	largest       = "Y9"
	tiny          = "Y10"
	factor        = "Y11" // the shifter to nearest, and otherwise the last place of 1
	inverter      = "Y12" // less a power of two's bits, gives its reciprocal's
	one           = "Y13"
	multiplier    = "Y14"
	complementer  = "Y15" // turns a draw's bits into 2 − the draw
)

// Within a window, some of them hold other things.
const (
	ceiling = largest
	below   = tiny
	shift   = leastNormal
	half    = complementer // of a draw's last place, shifted

	splitter, splitterAndOne = inverter, one
)

// interpreters writes one for each rounding, and the lines that put them in their table.
func (a *assembler) interpreters(table *file) {
	write := func(in interpreter, name, place string) {
		a.function(name, "in *interpretation", 8)
		in.write()
		table.line("%s = %s", place, name)
	}
	for r := range step.Stochastic + 1 {
		write(interpreter{assembler: a, rounding: r}, fmt.Sprint(r, "Interpreter"), fmt.Sprintf("interpreters[%d]", r))
		write(interpreter{assembler: a, rounding: r, window: true}, fmt.Sprint(r, "WindowInterpreter"), fmt.Sprintf("windowInterpreters[%d]", r))
		if r != step.Stochastic {
			write(interpreter{assembler: a, rounding: r, native: true}, fmt.Sprint(r, "NativeInterpreter"), fmt.Sprintf("nativeInterpreters[%d]", r))
		}
	}
}

type interpreter struct {
	*assembler
	rounding       step.Rounding
	window, native bool
}

// modes are the bits of MXCSR that choose each directed rounding.
var modes = map[step.Rounding]int{step.Down: 1 << 13, step.Up: 2 << 13, step.Zero: 3 << 13}

// directed reports whether it changes the processor's rounding mode. No Go code runs before
// that is restored: assembly is not preempted, and a signal's handler starts with its own mode.
func (in interpreter) directed() bool { return in.native && in.rounding != step.Nearest }

func field(offset int) string { return fmt.Sprintf("%d(DI)", offset) }

// While it runs, DI is the input, SI the instruction, BX the rows, R12 the
// generators, CX the rounds left, and DX the bytes in use in a row. R8 to R11 are
// an instruction's rows, and AX is the place in them.
func (in interpreter) write() {
	in.do("MOVQ", "in+0(FP)", "DI")
	in.do("MOVQ", field(rowsField), "BX")
	in.do("MOVQ", field(randomField), "R12")
	in.do("MOVQ", field(roundsField), "CX")
	in.do("MOVQ", field(lanesField), "DX")
	in.do("SHLQ", "$3", "DX")
	if in.directed() {
		in.do("VSTMXCSR", field(controlField))
		in.do("MOVL", field(controlField), "AX")
		in.do("ORL", fmt.Sprintf("$%#x", modes[in.rounding]), "AX")
		in.do("MOVL", "AX", field(controlField+4))
		in.do("VLDMXCSR", field(controlField+4))
	}
	in.broadcast(math.MaxInt64, magnitudeMask)
	in.broadcast(math.MaxUint64, allOnes)
	in.broadcast(0x7ff<<52, exponentMask)
	in.broadcast(step.Multiplier, multiplier)
	in.ownFormat()
	in.line("round:")
	in.do("MOVQ", field(codeField), "SI")
	in.line("next:")
	for i, register := range []string{"R8", "R9", "R10", "R11"} {
		in.do("MOVQ", fmt.Sprintf("%d(SI)", 8+8*i), register)
		in.do("ADDQ", "BX", register)
	}
	in.do("MOVQ", "(SI)", "R13")
	in.do("ADDQ", fmt.Sprint("$", instructionBytes), "SI")
	in.do("XORL", "AX", "AX")
	kinds := []step.Kind{step.Mul, step.Add, step.Sub, step.Wall, step.Cast, step.Quo, step.FMA, step.Neg, step.Copy, step.Round}
	for _, kind := range kinds {
		in.do("CMPQ", "R13", fmt.Sprint("$", kind))
		in.do("JEQ", fmt.Sprint("kind", kind))
	}
	for _, kind := range kinds {
		in.loop(kind)
	}
}

func (in interpreter) broadcast(bits uint64, register string) {
	in.do("MOVQ", fmt.Sprintf("$%#x", bits), "AX")
	in.do("VMOVQ", "AX", "X0")
	in.do("VPBROADCASTQ", "X0", register)
}

// format loads the constants that round needs, from the step.narrow at that address.
func (in interpreter) format(address string) {
	load := func(offset int, register string) {
		in.do("VBROADCASTSD", fmt.Sprintf("%d(%s)", offset, address), register)
	}
	load(leastNormalField, leastNormal)
	load(largestField, largest)
	load(tinyField, tiny)
	if in.rounding == step.Nearest {
		load(shifterField, factor)
		return
	}
	load(lastPlaceField, factor)
	in.broadcast(2*math.Float64bits(1), inverter)
	if in.rounding == step.Stochastic {
		in.broadcast(math.Float64bits(1), one)
		in.broadcast(math.Float64bits(2-math.Ldexp(1, -step.RandomBits-1)), complementer)
	}
}

// ownFormat loads the constants of the run's format, which a cast displaces.
func (in interpreter) ownFormat() {
	switch {
	case in.native:
	case !in.window:
		in.format("DI")
	case in.rounding == step.Nearest:
		in.do("VBROADCASTSD", field(ceilingField), ceiling)
		in.do("VBROADCASTSD", field(shifterField), factor)
		in.do("VBROADCASTSD", field(splitterField), splitter)
		in.broadcast(math.Float64bits(1), one)
		in.do("VADDPD", splitter, one, splitterAndOne)
	default:
		in.do("VBROADCASTSD", field(ceilingField), ceiling)
		in.do("VBROADCASTSD", field(belowField), below)
		in.do("VBROADCASTSD", field(shiftField), shift)
		in.broadcast(1<<(63-step.RandomBits), half)
		in.do("VPSRLVQ", shift, half, half)
	}
}

// loop writes one instruction.
func (in interpreter) loop(kind step.Kind) {
	vectors := 2 // in one pass of the loop
	if in.native || in.window {
		vectors = 4
	}
	if kind == step.Cast {
		in.line("kind%d:", kind)
		in.do("SUBQ", "BX", "R11")
		in.do("ADDQ", field(castsField), "R11")
		in.format("R11")
		in.do("XORL", "AX", "AX")
	}
	in.do("PCALIGN", "$32")
	if kind != step.Cast {
		in.line("kind%d:", kind)
	}
	in.line("loop%d:", kind)
	for v := range vectors {
		at := func(base string, row int) string { return fmt.Sprintf("%d(%s)(AX*1)", 32*v+8*step.MaxLanes*row, base) }
		result, x, y := at("R8", 0), at("R9", 0), at("R10", 0)
		if kind == step.Wall {
			in.wall(at("BX", 0), at("BX", 1), result, x, y)
			continue
		}
		in.do("VMOVUPD", x, "Y0")
		in.operate(kind, y, at("R11", 0))
		switch {
		case kind == step.Copy && in.window:
			in.watchCarried(y)
		case kind == step.Cast:
			in.round(kind, at("R12", 0))
		case kind == step.Neg || kind == step.Copy || in.native:
		case in.window:
			in.roundNormal(kind, at("R12", 0))
		default:
			in.round(kind, at("R12", 0))
		}
		in.do("VMOVUPD", "Y0", result)
	}
	in.do("ADDQ", fmt.Sprint("$", 32*vectors), "AX")
	in.do("CMPQ", "AX", "DX")
	in.do("JLT", fmt.Sprint("loop", kind))
	if kind == step.Cast {
		in.ownFormat()
	}
	if kind != step.Wall {
		in.do("JMP", "next")
		return
	}
	in.do("DECQ", "CX")
	in.do("JNZ", "round")
	if in.directed() {
		in.do("VLDMXCSR", field(controlField))
	}
	in.do("VZEROUPPER")
	in.do("RET")
}

// wall is a, b = −x, y; low = min(low, a, a − b). If a − b is not finite, it makes
// a NaN, which every later step keeps. Within a window nothing is infinite, and
// low also takes in |b| and ceiling − max(a, |b|).
func (in interpreter) wall(a, b, low, x, y string) {
	in.do("VPXOR", "Y4", "Y4", "Y4")
	in.do("VSUBPD", x, "Y4", "Y0")
	in.do("VMOVUPD", y, "Y1")
	in.do("VSUBPD", "Y1", "Y0", "Y2")
	in.do("VMINPD", "Y0", "Y2", "Y3")
	in.do("VMINPD", low, "Y3", "Y3")
	if in.window {
		in.do("VPAND", magnitudeMask, "Y1", "Y2")
		in.do("VMINPD", "Y3", "Y2", "Y3")
		in.do("VMAXPD", "Y0", "Y2", "Y2")
		in.do("VSUBPD", "Y2", ceiling, "Y2")
		in.do("VMINPD", "Y3", "Y2", "Y3")
	} else {
		in.do("VFMADD231PD", "Y4", "Y2", "Y0")
	}
	in.do("VMOVUPD", "Y0", a)
	in.do("VMOVUPD", "Y1", b)
	in.do("VMOVUPD", "Y3", low)
}

// watchCarried is low = min(low, ceiling − |Y0|, and just under |Y0| unless that is 0).
func (in interpreter) watchCarried(low string) {
	in.do("VPAND", magnitudeMask, "Y0", "Y2")
	in.do("VPADDQ", allOnes, "Y2", "Y3") // zero becomes NaN, which a minimum passes over
	in.do("VMINPD", low, "Y3", "Y3")
	in.do("VSUBPD", "Y2", ceiling, "Y2")
	in.do("VMINPD", "Y3", "Y2", "Y3")
	in.do("VMOVUPD", "Y3", low)
}

// operate turns Y0, which holds x, into a float64 that rounds as the result does.
func (in interpreter) operate(kind step.Kind, y, z string) {
	switch r := in.rounding; {
	case kind == step.Copy || kind == step.Cast:
	case kind == step.Round:
		in.do("VROUNDPD", "$8", "Y0", "Y0")
	case kind == step.Neg:
		in.do("VPXOR", "Y1", "Y1", "Y1")
		in.do("VSUBPD", "Y0", "Y1", "Y0")
	case kind == step.FMA && in.native:
		in.do("VMOVUPD", z, "Y1")
		in.do("VFMADD132PD", y, "Y1", "Y0")
	case kind == step.FMA:
		in.do("VMULPD", y, "Y0", "Y0")
		in.sumToOdd(step.Add, z)
	case kind == step.Quo && in.native: // a zero has a sign here, so dividing by one gives NaN
		in.do("VPXOR", "Y1", "Y1", "Y1")
		in.do("VCMPPD", "$0", y, "Y1", "Y1") // equal
		in.do("VDIVPD", y, "Y0", "Y0")
		in.do("VPOR", "Y1", "Y0", "Y0")
	case kind == step.Quo && r == step.Stochastic:
		in.do("VMOVAPD", "Y0", "Y1")
		in.do("VDIVPD", y, "Y0", "Y2")
		in.do("VFNMADD231PD", y, "Y2", "Y1") // the remainder, which has x's sign if the quotient is too small
		in.toOdd("Y0")
	case (kind == step.Add || kind == step.Sub) && !in.native && r != step.Nearest:
		in.sumToOdd(kind, y)
	default:
		in.do("V"+mnemonics[kind]+"PD", y, "Y0", "Y0")
	}
}

// sumToOdd is Y0 = Y0 ± y, rounded to odd.
func (in interpreter) sumToOdd(kind step.Kind, y string) {
	in.do("V"+mnemonics[kind]+"PD", y, "Y0", "Y2")
	in.do("VSUBPD", "Y0", "Y2", "Y3") // what came from ±y
	in.do("VSUBPD", "Y3", "Y2", "Y1")
	in.do("VSUBPD", "Y1", "Y0", "Y1")
	in.do("V"+mnemonics[step.Add+step.Sub-kind]+"PD", y, "Y3", "Y3")
	in.do("VSUBPD", "Y3", "Y1", "Y1")
	in.toOdd("Y2")
}

// toOdd is Y0 = Y2 rounded to odd. Y1 is zero if Y2 is exact, and has the sign
// of outward if its magnitude is too small.
func (in interpreter) toOdd(outward string) {
	in.do("VPXOR", "Y3", "Y3", "Y3")
	in.do("VCMPPD", "$0x0c", "Y3", "Y1", "Y3") // unequal, and not NaN
	in.do("VPSRLQ", "$63", "Y3", "Y3")
	in.do("VPXOR", outward, "Y1", "Y1")
	in.do("VPSRLQ", "$63", "Y1", "Y1")
	in.do("VPAND", "Y3", "Y1", "Y1")
	in.do("VPSUBQ", "Y1", "Y2", "Y0")
	in.do("VPOR", "Y3", "Y0", "Y0")
}

// roundNormal rounds Y0, which is 0 or normal, or else is not finite and becomes
// NaN. Except to nearest, it adds the bias to the bits of the magnitude.
func (in interpreter) roundNormal(kind step.Kind, generator string) {
	switch in.rounding {
	case step.Nearest:
		if kind == step.Mul {
			// With S = 2^(53−p), x·S is a multiple of twice the last place that x is to
			// have, since x has at most 48 bits. So x·S + x is rounded to just that place,
			// unless it passes a power of two, and then x rounds to one either way.
			in.do("VMULPD", splitterAndOne, "Y0", "Y2")
			in.do("VFNMADD213PD", "Y2", splitter, "Y0")
			return
		}
		in.do("VPAND", exponentMask, "Y0", "Y2")
		in.do("VFMADD231PD", factor, "Y2", "Y0")
		in.do("VFNMADD231PD", factor, "Y2", "Y0")
		return
	case step.Up, step.Down:
		in.do("VPXOR", "Y3", "Y3", "Y3")
		in.do("VPCMPGTQ", "Y0", "Y3", "Y3") // negative
		in.do(map[step.Rounding]string{step.Up: "VPANDN", step.Down: "VPAND"}[in.rounding], below, "Y3", "Y3")
		in.do("VPADDQ", "Y3", "Y0", "Y0")
	case step.Stochastic:
		in.draw(generator)
		in.do("VPSRLVQ", shift, "Y3", "Y3")
		in.do("VPOR", half, "Y3", "Y3")
		in.do("VPADDQ", "Y3", "Y0", "Y0")
	}
	in.do("VPANDN", "Y0", below, "Y0")
	if kind == step.Quo {
		in.do("VPXOR", "Y3", "Y3", "Y3")
		in.do("VFMADD231PD", "Y3", "Y0", "Y0")
	}
}

// draw puts the random bits at the top of Y3, and keeps Y0 and Y2.
func (in interpreter) draw(generator string) {
	in.do("VMOVDQU", generator, "Y3")
	in.do("VPSRLQ", "$32", "Y3", "Y4")
	in.do("VPMULUDQ", multiplier, "Y3", "Y1")
	in.do("VPADDQ", "Y4", "Y1", "Y1")
	in.do("VMOVDQU", "Y1", generator)
	in.do("VPXOR", "Y4", "Y3", "Y3")
	in.do("VPSLLQ", fmt.Sprint("$", 64-step.RandomBits), "Y3", "Y3")
}

// round rounds Y0 to the format, or makes it NaN if it is out of range. Except to
// nearest, each operation here is exact, whatever the processor's rounding mode.
func (in interpreter) round(kind step.Kind, generator string) {
	in.do("VPAND", magnitudeMask, "Y0", "Y1")
	in.do("VPAND", exponentMask, "Y0", "Y2")
	in.do("VPMAXSD", leastNormal, "Y2", "Y2")
	in.do("VCMPPD", "$0x1e", largest, "Y1", "Y4") // greater
	if kind != step.Cast || in.rounding != step.Nearest {
		in.do("VPADDQ", allOnes, "Y1", "Y3")       // zero becomes NaN, and all else a little less
		in.do("VCMPPD", "$0x11", tiny, "Y3", "Y3") // less
		in.do("VPOR", "Y3", "Y4", "Y4")
	}
	if in.window && in.rounding != step.Nearest {
		in.do("VPSLLQ", "$51", "Y4", "Y4") // roundNormal's bias would carry out of a NaN of all ones
	}
	in.do("VPOR", "Y4", "Y0", "Y0")
	if in.rounding == step.Nearest {
		in.do("VFMADD231PD", factor, "Y2", "Y0")
		in.do("VFNMADD231PD", factor, "Y2", "Y0")
		return
	}
	in.do("VMULPD", factor, "Y2", "Y2") // the last place
	in.do("VPSUBQ", "Y2", inverter, "Y3")
	in.do("VMULPD", "Y3", "Y0", "Y0")
	if in.rounding == step.Stochastic {
		in.roundAtRandom(generator)
	} else {
		in.do("VROUNDPD", map[step.Rounding]string{step.Down: "$9", step.Up: "$10", step.Zero: "$11"}[in.rounding], "Y0", "Y0")
	}
	in.do("VMULPD", "Y2", "Y0", "Y0")
}

// roundAtRandom rounds Y0 to an integer, and keeps Y2.
func (in interpreter) roundAtRandom(generator string) {
	in.draw(generator)
	in.do("VPSRLQ", "$12", "Y3", "Y3")
	in.do("VPXOR", complementer, "Y3", "Y3")
	in.do("VSUBPD", one, "Y3", "Y3") // the least rest that rounds up

	in.do("VROUNDPD", "$11", "Y0", "Y4")
	in.do("VSUBPD", "Y4", "Y0", "Y1")
	in.do("VPAND", magnitudeMask, "Y1", "Y1")
	in.do("VCMPPD", "$0x1d", "Y3", "Y1", "Y1") // at least
	in.do("VPANDN", "Y0", magnitudeMask, "Y0")
	in.do("VPOR", one, "Y0", "Y0")
	in.do("VPAND", "Y1", "Y0", "Y0")
	in.do("VADDPD", "Y4", "Y0", "Y0")
}
