package step

import (
	"math/bits"
	"slices"
)

// An engine is a fast way to step some arithmetics. It makes at most n of the
// collisions that are due in s, and returns how many. It stops before any step
// that it cannot handle, such as one that overflows, and leaves that one to s.
type engine interface {
	advance(s *software, n uint64) uint64
}

// newEngine returns the fastest engine for the run, or nil if there is none.
func (a Arithmetic) newEngine(s *software) engine {
	switch {
	case a.fitsDoubles():
		return newDoubles(a)
	case a.fitsLimbs():
		return newLimbs(s)
	}
	return nil
}

// native reports whether the arithmetic is one that the processor has for float64.
func (a Arithmetic) native() bool { return a.Format.is(Float64) && a.Rounding != Stochastic }

func (a Arithmetic) fitsDoubles() bool {
	tooLong := func(to Format) bool { return to.Bits > maxCast && !to.is(Float64) }
	return a.Format.Bits <= maxNarrow || a.native() && !slices.ContainsFunc(a.Program.Casts, tooLong)
}

func (a Arithmetic) fitsLimbs() bool {
	return a.Format.Bits <= maxLimbBits && !a.Format.NoInfinity && bits.UintSize == 64
}

// compiled returns the kernels for a named step that hardware rounds, or nil.
func (a Arithmetic) compiled() *compiled {
	if a.Rounding == Nearest && (a.Format.is(Float32) || a.Format.is(Float64)) {
		return compiledSteps[a.Program.Text]
	}
	return nil
}
