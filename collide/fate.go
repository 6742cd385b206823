package collide

import (
	"context"
	"math/big"

	"example.com/galperin/rational"
)

// Whether a run ends, from the eigenvalues (T ± √Δ)/2 of the pair map.
//
// The closing speeds of the meetings obey y_{j+1} = T·y_j − D·y_{j−1}, and so do
// those of the bounces, z_j. The laws link the two by y_{j+1} + e·y_j = (1 + w)z_j,
// so while the y are positive, so are the z between them.
//
//   - If T ≤ 0, then y₂ ≤ 0: the blocks meet twice at most.
//   - If Δ < 0, the map turns the velocities by a fixed angle, and the run ends.
//   - Otherwise y_j = c·(y − (σ/c)·m), where σ/c rises to 1/√Δ. So y_j stays positive
//     just if y√Δ ≥ m. If the two are equal, the start is an eigenvector of the
//     smaller eigenvalue. If D = 0, σ/c is 1/√Δ from j = 1 on, and equality ends the run.
//
// Only signs of integers are asked, so refining ends. No π comes into it.

// A fate is how a run ends, if it does.
type fate struct {
	short       *big.Int // the count, if a few steps of the laws found it
	endless     bool
	eigenvector bool // endless, and in infinite time
	curve       int  // the sign of Δ

	bits   precision // enough to tell all this, and a few bits of the count
	levels int       // a bound on log₂ of the count, nearly
}

func (f fate) equalEigenvalues() bool { return f.short == nil && f.curve == 0 }

// fate decides how the run ends.
func (s System) fate(ctx context.Context) (f fate, err error) {
	// The textbook's outlook is its fate if R > 1.
	if f = s.outlook(); f.bits <= surveyBits && (!s.IsTextbook() || s.Log10N() > 0.5) {
		return f, nil
	}
	err = refine(ctx, 2*guard, 30, func(bits precision) (ok bool, _ error) {
		f, ok = s.fateAt(bits)
		return ok, nil
	})
	return f, err
}

// surveyBits is the most precision that an estimate of cost uses.
const surveyBits = 1 << 15

// survey returns the fate if a short precision decides it, and otherwise the dearest
// that the length of the experiment allows.
func (s System) survey() fate {
	for bits := precision(2 * guard); bits <= surveyBits; bits *= 2 {
		if f, ok := s.fateAt(bits); ok {
			return f
		}
	}
	length := s.lawBits() + s.startBits()
	return fate{curve: -1, bits: surveyBits + precision(length), levels: int(s.lawBits() / 2)}
}

// outlook is the fate for an estimate of cost.
func (s System) outlook() fate {
	if s.IsTextbook() {
		return fate{curve: -1, bits: 8, levels: int(s.log2N()) + 2}
	}
	return s.experiment.outlook()
}

func (s System) fateAt(bits precision) (f fate, ok bool) {
	if f.bits = bits; s.First() == "" {
		f.short = new(big.Int)
		return f, true
	}
	l := s.laws(bits, false)
	v := l.velocities(s)
	meetings := l.meeting(v)
	meets, meetsOK := meetings.y.Sign()
	trace, traceOK := l.trace.Sign()
	if meetsOK && meets <= 0 || traceOK && trace <= 0 {
		return s.stepFate(f, l, v)
	}
	if f.curve, ok = l.disc.Sign(); !ok || !meetsOK || !traceOK {
		return f, false
	}
	switch lasts, ok := l.lasts(meetings); {
	case !ok:
		return f, false
	case l.singular() && lasts <= 0:
		return s.stepFate(f, l, v)
	case lasts >= 0:
		f.endless, f.eigenvector = true, lasts == 0
		return f, true
	}
	// The count is about the lesser of T/√|Δ| and, if m > 0, yT/m.
	f.levels = l.trace.Exponent() - l.disc.Exponent()/2
	if sign, _ := meetings.m.Sign(); sign > 0 {
		f.levels = min(f.levels, l.trace.Exponent()+meetings.y.Exponent()-meetings.m.Exponent())
	}
	f.levels = max(f.levels, 0) + 2
	return f, true
}

// stepFate counts a run that is known to be short.
func (s System) stepFate(f fate, l *laws, v vector) (fate, bool) {
	for n := s.lead(); ; n++ {
		var closing rational.Enclosure
		v, closing = l.collide(s.kind(uint(n+1)%2), v)
		if sign, ok := closing.Sign(); sign <= 0 {
			f.short = big.NewInt(n)
			return f, ok
		}
	}
}

// lasts returns the sign of y√Δ − m, or −1 if Δ < 0, for y ≥ 0 and T > 0. It is
// negative just if the sequence ever is.
func (l *laws) lasts(s sequence) (sign int, ok bool) {
	if curve, ok := l.disc.Sign(); curve < 0 || !ok {
		return -1, ok
	}
	if sign, ok := s.m.Sign(); sign < 0 || !ok {
		return 1, ok
	}
	return l.norm(s).Neg().Sign()
}

// norm returns m² − y²Δ.
func (l *laws) norm(s sequence) rational.Enclosure {
	return l.sub(l.mul(s.m, s.m), l.mul(s.y, s.y, l.disc))
}

// closesExactly reports whether the closing speed is positive after j pairs of
// collisions from v, and one more meeting if kind is Wall. It is for ties, and says
// false for ok unless the integers are short enough for the laws' precision. That
// they will be at some precision is why refining ends.
func (l *laws) closesExactly(ctx context.Context, v vector, j *big.Int, kind Kind) (closes, ok bool) {
	// If Δ = 0, M^j is a positive multiple of T − jB, which is short for any j.
	x := surd{c: l.trace, sigma: rational.Exactly(j)}
	if !isZero(l.disc) {
		if !j.IsInt64() || j.Int64() > int64(l.precision)/int64(l.den.Exponent()) {
			return false, false
		}
		exact := *l
		exact.precision = exactly
		x = exact.bySquaring(ctx, l.pair(), j)
	}
	if v = l.apply(x, v); kind == Wall {
		v, _ = l.collide(Block, v)
	}
	sign, ok := l.closing(kind, v).Sign()
	return sign > 0, ok && ctx.Err() == nil
}
