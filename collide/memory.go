package collide

import "example.com/galperin/internal/bigmul"

// The tests of cmd/galperin hold each of these estimates to the measured peak.

// Memory estimates the most bytes that [Count] takes, with the writing of its
// result in decimal, beyond what the program itself does.
func (m Method) Memory(s System) float64 {
	c, err := m.counterFor(s)
	if err != nil {
		return 0
	}
	return m.memory(s, c.cost(s, m))
}

func (m Method) memory(s System, cost Cost) float64 {
	if cost < 1e-3 {
		return 0 // there is no time to fill any
	}
	if s.irrational != nil {
		return 2 * m.memory(s.irrational.near, cost) // N itself is as long as the count
	}
	bits := max(s.log2N(), s.valueBits())
	switch f := s.outlook(); {
	case m.Formula:
		return bigmul.PeakBytes(bits + 2*float64(m.arithmeticFor(s).Format.Bits))
	case !m.Mode.Certified():
		return m.arithmeticFor(s).Memory(s.ratioBits(), s.startBits())
	case m.isClosed() && s.countsAsTextbook():
	case f.endless || f.short != nil && m.Mode != Rational:
		bits = float64(f.bits)
	case m.Mode == Rational: // each pair of collisions lengthens the velocities
		return bigmul.PeakBytes(s.lawBits()+s.startBits()) + s.expected()*s.lawBits()
	case s.IsTextbook():
		bits = max(5*s.log2N(), s.ratioBits())
	default:
		bits = 4 * float64(f.levels+int(f.bits)) // a sum is twice as long as its result, on each core
	}
	return bigmul.PeakBytes(bits)
}

// Memory estimates the most bytes that it takes to write out the system's numbers, and
// to find a state of its [Motion] to that many digits.
func (s System) Memory(digits int) float64 {
	return 8*float64(digits)*log2Of10 + 5*s.lawBits() + 20*s.placeBits()
}

// exactMemory is what more an exact state takes, whose velocities have so many bits.
func exactMemory(bits float64) float64 { return 4 * bits }
