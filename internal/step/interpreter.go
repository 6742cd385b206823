package step

import (
	"math"
	"slices"
	"unsafe"
)

// The vector interpreter runs any step that doubles can, with the same bits. Each
// instruction is one loop over the lanes, so its dispatch costs next to nothing.

// The instructions that end a round, beside those of a program.
const (
	Copy Kind = Round + 1 + iota // gives a carried name its next value X, and may watch it in Y
	Wall                         // a, b = −X, Y, and watches them
)

// An instruction has the byte offsets of its rows, but that a Cast's z is the offset of
// its format among the casts. Stepgen knows its layout.
type instruction struct{ kind, result, x, y, z int64 }

// An interpretation is the interpreter's input. Stepgen knows its layout.
type interpretation struct {
	narrow
	code   *instruction // up to a Wall
	rows   *laneRow[float64]
	random *[MaxLanes]generator
	lanes  int // it may step a few more
	rounds int
	// Of an interpreter within a window:
	ceiling  float64
	splitter float64 // 2^(53−p)

	casts *narrow
	_     uint64 // room for the processor's rounding mode, and the one to restore
}

// The interpreters need AVX2.
var (
	// nativeInterpreters set the processor's rounding mode while they run. Unlike a
	// compiled kernel, they move no sign across a rounding.
	nativeInterpreters [Stochastic]func(*interpretation)
	// interpreters are for a narrow format, and heed its range at each operation.
	interpreters [Stochastic + 1]func(*interpretation)
	// windowInterpreters take every result to be normal, which halves their work.
	// They watch only that the Vars stay within a window: see [Arithmetic.normalWithin].
	windowInterpreters [Stochastic + 1]func(*interpretation)
)

// normalWithin reports whether every result of a step is 0 or normal, in the
// format and in the safe range, if each Var and constant is 0 or within a factor
// of 2^window of 1. A division by 0 and a cast that overflows give NaN.
//
// It follows the same bound through the step. A sum that cancels is still a
// multiple of the last place of one of its terms.
func (a Arithmetic) normalWithin(window int) bool {
	_, emax := a.Format.Exponents()
	bound, p := make([]int, len(a.Program.Ops)), int(a.Format.Bits)
	for i, op := range a.Program.Ops {
		switch op.Kind {
		case Var, Const:
			bound[i] = window
		case Neg, Cast, Round: // no rounding passes a power of two but to reach 0
			bound[i] = bound[op.X]
		case Add, Sub:
			bound[i] = max(bound[op.X], bound[op.Y]) + p
		case Mul, Quo:
			bound[i] = bound[op.X] + bound[op.Y]
		case FMA:
			bound[i] = max(bound[op.X]+bound[op.Y]+p, bound[op.Z]) + p
		}
		if bound[i] >= min(emax, safeExponent) {
			return false
		}
	}
	return true
}

// windows are those that are tried. In a narrower one, too many runs would fall
// outside, and be finished alone.
var windows = []int{128, 48}

// instructions returns the code of one round. It leaves out what is the same in every
// round, such as the cast of a constant: a lane has that from the round made before it entered.
func (a Arithmetic) instructions() (code []instruction) {
	p := a.Program
	emit := func(kind Kind, result, x, y, z int) {
		const bytes = 8 * MaxLanes
		code = append(code, instruction{int64(kind), int64(result) * bytes, int64(x) * bytes, int64(y) * bytes, int64(z) * bytes})
	}
	fixed := make([]bool, len(p.Ops))
	for i, op := range p.Ops {
		fixed[i] = op.Kind == Const || op.Kind > Neg && a.Rounding != Stochastic && fixed[op.X] && fixed[op.Y] && (op.Kind != FMA || fixed[op.Z])
		switch {
		case op.Kind < Neg || fixed[i]:
		case op.Kind != Cast:
			emit(op.Kind, i, op.X, op.Y, op.Z)
		case p.Casts[op.Z].Bits > maxCast: // so it is float64
			emit(Copy, i, op.X, 0, 0)
		default:
			emit(Cast, i, op.X, 0, 0)
			code[len(code)-1].z = int64(op.Z) * int64(unsafe.Sizeof(narrow{}))
		}
	}
	for i, next := range p.Next[2:] {
		emit(Copy, 2+i, next, p.LowRow(), 0)
	}
	emit(Wall, p.LowRow(), p.Next[0], p.Next[1], 0)
	return code
}

// interpreted returns the interpreter as a batch's step.
func interpreted(b *batch[float64]) func(rounds int) {
	in := &interpretation{narrow: b.narrow, code: &b.instructions()[0], rows: &b.rows[0], random: &b.randoms, casts: unsafe.SliceData(b.casts)}
	var run func(*interpretation)
	if b.floor = 0; b.native() {
		run = nativeInterpreters[b.Rounding]
	} else {
		run = interpreters[b.Rounding]
		if in.ceiling = windowCeiling(b); in.ceiling > 0 {
			in.splitter = math.Ldexp(1, 53-int(b.Format.Bits))
			run, b.floor = windowInterpreters[b.Rounding], 1/in.ceiling
		}
	}
	return func(rounds int) {
		in.lanes, in.rounds = len(b.live), rounds
		run(in)
	}
}

// windowCeiling returns the top of a window that serves the step and holds every
// lane's start, or 0.
func windowCeiling(b *batch[float64]) float64 {
	i := slices.IndexFunc(windows, b.normalWithin)
	if i < 0 {
		return 0
	}
	ceiling := math.Ldexp(1, windows[i])
	outside := func(x float64) bool { return x != 0 && !(1/ceiling < math.Abs(x) && math.Abs(x) < ceiling) }
	for j, op := range b.Program.Ops {
		if op.Kind < Neg && slices.ContainsFunc(b.rows[j][:len(b.live)], outside) {
			return 0
		}
	}
	return ceiling
}
