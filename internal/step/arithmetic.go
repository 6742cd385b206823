package step

import "slices"

// An Arithmetic is all that a rounded run depends on, apart from its system.
type Arithmetic struct {
	Format   Format // with its bits chosen
	Rounding Rounding
	Seed     uint64 // of Stochastic
	Program  *Program
}

// SeedZero stands for the seed 0 in a method, where 0 itself means [DefaultSeed].
const SeedZero = 1 << 63

// Of returns the arithmetic of a collide.Method that is valid and rounds. It takes
// that type by its shape, since this package lies below it. Bigfloat's bits may be
// 0, for the caller to fill in.
func Of[M, R, S ~string](m struct {
	Mode               M
	Bits, ExponentBits uint
	Rounding           R
	Seed               uint64
	Recurrence         S
	Formula            bool
}) (a Arithmetic) {
	if a.Format, _ = FormatNamed(string(m.Mode)); a.Format.Bits == 0 {
		a.Format.Bits, a.Format.ExponentBits = m.Bits, m.ExponentBits
	}
	a.Rounding = Rounding(max(0, slices.Index(RoundingNames(), string(m.Rounding))))
	switch {
	case a.Rounding != Stochastic || m.Seed == SeedZero:
	case m.Seed == 0:
		a.Seed = DefaultSeed
	default:
		a.Seed = m.Seed
	}
	a.Program = MustParse(string(m.Recurrence))
	return a
}
