package step

import (
	"math"
	"math/big"
	"math/bits"
)

// maxLimbBits is the highest precision that limbs takes. Above it, big.Float's
// longer products are as fast.
const maxLimbBits = 4096

// A long is the number ±0.m·2^exp, with the words of m from low to high. Its top
// bit is set, or else the number is zero and the rest of m means nothing.
//
// m has one word more than the format needs. In a rounded number that word is
// zero. A result is cut off there, and its last bit is set if anything was lost.
// Normalising may move that bit up one place, far short of the restBits that
// a rounding looks at.
type long struct {
	m     []uint64 // the top of words, if it fits
	exp   int
	sign  uint8 // 1 if negative
	words longWords
}

type longWords = [MaxColumnWords + 2]uint64

// MaxColumnWords is the longest number, in words, that shortProduct takes.
const MaxColumnWords = 32

func newLong(words int) *long {
	z := new(long)
	if words <= MaxColumnWords {
		z.m = z.words[len(z.words)-words-1:]
	} else {
		z.m = make([]uint64, words+1)
	}
	return z
}

func (x *long) isZero() bool     { return x.m[len(x.m)-1] == 0 }
func (x *long) isNegative() bool { return x.sign == 1 && !x.isZero() }

func (z *long) set(x *long) {
	copy(z.m, x.m)
	z.exp, z.sign = x.exp, x.sign
}

// A longOp is an Op that computes z from x, y and w.
type longOp struct {
	kind       Kind
	z, x, y, w *long
	to         *Format // of a Cast
}

// A longBias is [Rounding.bias], moved to lie below the last place in m[1] and m[0].
type longBias struct{ high, low uint64 }

// limbs is the engine for precisions of a few words. It allocates nothing as it
// steps, and leaves results at either end of the range to big.Float.
type limbs struct {
	*Program
	v          []*long // one for each of Ops
	code       []longOp
	evaluate   func(*limbs) bool // makes a step, unless a result is out of range
	emin, emax int

	spare    uint        // bits of m[1] below the last place
	kept     uint64      // the other bits
	odd      uint64      // the last place if ties go to even, and otherwise 0
	bias     [2]longBias // for each sign
	rounding Rounding
	random   generator
	drawn    uint64 // the latest draw

	wide       [3]*long // of twice the length, for an fma
	x, y, z, r big.Int
	scaled     big.Float
}

// newLimbs returns nil if a constant is infinite.
func newLimbs(s *software) engine {
	words := int(s.Bits+63) / 64
	l := &limbs{Program: s.Program, evaluate: (*limbs).applyAll, spare: -s.Bits % 64, rounding: s.Rounding}
	if words < len(spelledOut) {
		l.evaluate = spelledOut[words]
	}
	l.emin, l.emax = s.Exponents()
	if l.kept = math.MaxUint64 << l.spare; s.Rounding == Nearest {
		l.odd = 1 << l.spare
	}
	for sign := range l.bias {
		bias := s.Rounding.bias(sign == 1, 0, 0)
		l.bias[sign] = longBias{bias >> (64 - l.spare), bias<<l.spare | -(bias&1)&^l.kept}
	}
	for i, op := range s.Ops {
		if l.v = append(l.v, newLong(words)); op.Kind == Const && !l.load(l.v[i], s.v[i]) {
			return nil
		}
		if op.Kind >= Neg {
			l.code = append(l.code, longOp{op.Kind, l.v[i], l.v[op.X], l.v[op.Y], l.v[op.Z], nil})
		}
		if op.Kind == Cast {
			l.code[len(l.code)-1].to = &s.Casts[op.Z]
		}
	}
	for i := range l.wide {
		l.wide[i] = newLong(2 * words)
	}
	return l
}

func (l *limbs) load(z *long, x number) bool {
	if !x.finite() {
		return false
	}
	exp, length := x.MantExp(nil), 64*len(z.m)
	l.scaled.SetMantExp(x.Float, length-exp).Int(&l.z)
	z.setInt(&l.z, exp-length, false)
	z.sign = uint8(x.Sign()) >> 7
	return true
}

func (l *limbs) advance(s *software, n uint64) (count uint64) {
	for i := range l.Vars {
		if !l.load(l.v[i], s.v[i]) {
			return 0
		}
	}
	l.random = s.random
	for ; count < n; count++ {
		if a, b := l.v[0], l.v[1]; a.isNegative() {
			a.sign = 0
		} else if due := b.isNegative() || larger(a, b); !due || !l.evaluate(l) {
			break
		}
		s.random = l.random // so the draws of a step that is left to s are made again
	}
	for i := range l.Vars {
		z, exp := s.v[i].Float, l.v[i].toInt(&l.z, 0)
		if z.SetMantExp(z.SetInt(&l.z), exp); l.v[i].sign == 1 {
			z.Neg(z)
		}
	}
	return count
}

// applyAll is evaluate for any length. Stepgen spells it out for the shortest.
func (l *limbs) applyAll() bool {
	for i := range l.code {
		if l.draw(&l.code[i]); !l.apply(&l.code[i]) {
			return false
		}
	}
	for i, next := range l.Next {
		l.v[i].set(l.v[next])
	}
	return true
}

// draw readies the bias for op.
func (l *limbs) draw(op *longOp) {
	if l.rounding == Stochastic && op.kind != Neg {
		l.drawBias()
	}
}

func (l *limbs) drawBias() {
	l.drawn = l.random.draw()
	l.bias[0] = longBias{l.drawn >> (64 - l.spare), l.drawn << l.spare}
	l.bias[1] = l.bias[0]
}

// apply makes one operation, and reports whether its result is in range.
func (l *limbs) apply(op *longOp) bool {
	switch z, x, y := op.z, op.x, op.y; op.kind {
	case Neg:
		z.set(x)
		z.sign ^= 1
		return true
	case Add:
		z.add(x, y, y.sign)
	case Sub:
		z.add(x, y, y.sign^1)
	case Mul:
		if !z.shortProduct(x, y) {
			l.product(z, x, y)
		}
	case Quo:
		if y.isZero() {
			return false
		}
		l.quotient(z, x, y)
	case FMA:
		l.fma(z, x, y, op.w)
	case Cast:
		emin, emax := op.to.Exponents()
		z.set(x)
		if z.keep(int(op.to.Bits)-max(0, emin+1-z.exp), l.rounding, l.drawn); !z.isZero() && z.exp > emax+1-op.to.reclaimed() {
			return false
		}
	case Round:
		z.set(x)
		z.keep(z.exp, Nearest, 0)
	}
	return l.round(op.z)
}

// round rounds z in place, and reports whether it is zero, or else normal and
// too small to overflow. Setting the lowest bit of an odd number lifts a tie
// above the half, and moves nothing else across it.
func (l *limbs) round(z *long) bool {
	m, bias := z.m, l.bias[z.sign&1]
	if z.isZero() {
		return true
	}
	if z.exp <= l.emin || z.exp > l.emax {
		m[0] = 0
		return false
	}
	_, carry := bits.Add64(m[0]|m[1]&l.odd>>l.spare, bias.low, 0)
	m[1], carry = bits.Add64(m[1], bias.high, carry)
	m[0], m[1] = 0, m[1]&l.kept
	for i := 2; carry != 0 && i < len(m); i++ {
		m[i], carry = bits.Add64(m[i], 1, 0)
	}
	if carry != 0 {
		m[len(m)-1] = 1 << 63
		z.exp++
	}
	return true
}

// product sets z = x·y.
func (l *limbs) product(z, x, y *long) {
	exp := x.toInt(&l.x, 0) + y.toInt(&l.y, 0)
	z.setInt(l.z.Mul(&l.x, &l.y), exp, false)
	z.sign = x.sign ^ y.sign
}

// quotient sets z = x/y, for y ≠ 0.
func (l *limbs) quotient(z, x, y *long) {
	exp := -y.toInt(&l.y, 0)
	exp += x.toInt(&l.x, len(z.m)+len(l.y.Bits())) // so the quotient fills z
	l.z.QuoRem(&l.x, &l.y, &l.r)
	z.setInt(&l.z, exp, l.r.Sign() != 0)
	z.sign = x.sign ^ y.sign
}

// fma sets z = x·y + w.
func (l *limbs) fma(z, x, y, w *long) {
	product, term, sum := l.wide[0], l.wide[1], l.wide[2]
	l.product(product, x, y)
	extra := len(sum.m) - len(z.m)
	copy(term.m[extra:], w.m)
	term.exp = w.exp
	term.sign = w.sign
	sum.add(product, term, w.sign)
	copy(z.m, sum.m[extra:])
	z.m[0] |= anySet(sum.m[:extra])
	z.exp, z.sign = sum.exp, sum.sign
}

// toInt sets z so that |x| = z·2^exp. Unless x is zero, z has the given length
// in words, or for a length of 0 is as short as can be.
func (x *long) toInt(z *big.Int, length int) (exp int) {
	m, words := x.m, z.Bits()[:0]
	if !x.isZero() {
		for m[0] == 0 {
			m = m[1:]
		}
		for range length - len(m) {
			words = append(words, 0)
		}
		for _, word := range m {
			words = append(words, big.Word(word))
		}
	}
	z.SetBits(words)
	return x.exp - 64*len(words)
}

// setInt sets the magnitude of z to |x|·2^exp, and a little more if inexact.
func (z *long) setInt(x *big.Int, exp int, inexact bool) {
	words, m := x.Bits(), z.m
	if len(words) == 0 {
		m[len(m)-1] = 0
		return
	}
	shift := uint(bits.LeadingZeros64(uint64(words[len(words)-1]))) % 64
	z.exp = exp + 64*len(words) - int(shift)
	pop := func() (word uint64) {
		if last := len(words) - 1; last >= 0 {
			word, words = uint64(words[last]), words[:last]
		}
		return word
	}
	high := pop()
	for i := len(m) - 1; i >= 0; i-- {
		low := pop()
		m[i], high = high<<shift|low>>1>>(63-shift), low
	}
	if inexact || high<<shift != 0 || anySet(words) != 0 {
		m[0] |= 1
	}
}

// anySet returns 1 if any bit is set, and otherwise 0.
func anySet[T uint64 | big.Word](words []T) uint64 {
	var all T
	for _, word := range words {
		all |= word
	}
	return uint64(min(all, 1))
}
