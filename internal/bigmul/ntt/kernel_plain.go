package ntt

import (
	"math/big"
	"math/bits"
	"unsafe"
)

// plain is the kernel in portable Go, and the twin of the others.
//
// It holds a residue as an int64, and multiplies by Montgomery's method, which
// divides by 2^64 and gives a magnitude below p. Sums are not reduced on the way
// down. A load gives less than 4.1p, and each of at most 11 passes adds at most 3p,
// so a leaf stays below 2^6·p. On the way up a sum is reduced at each pass.
var plain = &kernel{
	name:     "plain",
	lanes:    4,
	roots:    radix4Roots,
	tuning:   Crossovers{Transform: 1600, Quotient: 2500, Decimal: 8500},
	radix:    64,
	load:     loadPlain,
	forward2: forward2Plain, inverse2: inverse2Plain,
	forward4: forward4Plain, inverse4: inverse4Plain,
	multiply: [...]leafProduct{multiplyPlain, multiplyPlain, multiplyPlain, multiplyPlain},
	unload:   unloadPlain,
	garner:   garnerPlain,
	carry:    carryPlain,
	turn:     turnPlain,
}

// The rows of a node, for a kernel that splits a block in four at one go.
const (
	rootW = iota
	rootW2
	rootW3
	rootIW
	rootInverseW
	rootInverseW2
	rootInverseW3
)

var radix4Roots = []monomial{{0, 1}, {0, 2}, {0, 3}, {1, 1}, {0, -1}, {0, -2}, {0, -3}}

type (
	row  = [4]uint64
	node = [7]row
)

// viewAs returns the same memory, as rows or nodes.
func viewAs[T row | node](words []uint64) []T {
	first := (*T)(unsafe.Pointer(&words[0]))
	return unsafe.Slice(first, 8*len(words)/int(unsafe.Sizeof(*first)))
}

// montgomery is arithmetic modulo p. A residue is a uint64 in two's complement.
type montgomery struct{ p, inverse uint64 }

func montgomeryOf(mod *modulus) montgomery { return montgomery{mod[modP], mod[modInverse]} }

// divide returns (hi·2^64 + lo)/2^64 mod p, which is in (hi − p, hi].
func (m montgomery) divide(hi, lo uint64) uint64 {
	excess, _ := bits.Mul64(lo*m.inverse, m.p)
	return hi - excess
}

// lift returns the same residue, not negative, for |x| ≤ 2^6·p.
func (m montgomery) lift(x uint64) uint64 { return x + m.p<<6 }

// mul returns x·w/2^64, in (−p, p/2^7), for w in [0, p).
func (m montgomery) mul(x, w uint64) uint64 { return m.divide(bits.Mul64(m.lift(x), w)) }

// reduce returns the same residue, in (−p/2^13, p + p/2^13), for |x| ≤ 2^6·p.
func (m montgomery) reduce(x uint64) uint64 { return x - uint64(int64(x)>>50)*m.p }

// least returns the same residue, in [0, p).
func (m montgomery) least(x uint64) uint64 {
	x = m.reduce(x)
	return min(x, x+m.p, x-m.p)
}

func loadPlain(mod *modulus, words []uint64, x []big.Word, from, quarter int) {
	m, i, a := montgomeryOf(mod), mod[modI], viewAs[row](words)
	word := func(at int) uint64 {
		if at >= len(x) {
			return 0
		}
		return uint64(x[at]) - uint64(x[at])>>50*m.p
	}
	for c := range a {
		x0, x1, x2, x3 := word(from+c), word(from+c+quarter), word(from+c+2*quarter), word(from+c+3*quarter)
		u := m.mul(x1-x3, i)
		a[c][0], a[c][1], a[c][2], a[c][3] = x0+x2+(x1+x3), x0+x2-(x1+x3), x0-x2+u, x0-x2-u
	}
}

func unloadPlain(mod *modulus, words []uint64, scale uint64) {
	m, i := montgomeryOf(mod), mod[modI]
	iScale := m.least(m.mul(i, scale))
	for a := viewAs[row](words); len(a) > 0; a = a[4:] {
		group := [4]row(a)
		for c := range group {
			y := &group[c]
			s01, d01 := m.mul(y[0]+y[1], scale), m.mul(y[0]-y[1], scale)
			s23, u := m.mul(y[2]+y[3], scale), m.mul(y[3]-y[2], iScale)
			a[0][c], a[1][c], a[2][c], a[3][c] = s01+s23, d01+u, s01-s23, d01-u
		}
	}
}

func forward2Plain(mod *modulus, words []uint64, half, width int, nodes []uint64) {
	m, a, roots := montgomeryOf(mod), viewAs[row](words), &viewAs[node](nodes)[0]
	for c := range width / 4 {
		x0, x1 := &a[c], &a[c+half/4]
		for s := range x0 {
			u := m.mul(x1[s], roots[rootW2][s])
			x0[s], x1[s] = x0[s]+u, x0[s]-u
		}
	}
}

func inverse2Plain(mod *modulus, words []uint64, half, width int, nodes []uint64) {
	m, a, roots := montgomeryOf(mod), viewAs[row](words), &viewAs[node](nodes)[0]
	for c := range width / 4 {
		y0, y1 := &a[c], &a[c+half/4]
		for s := range y0 {
			y0[s], y1[s] = m.reduce(y0[s]+y1[s]), m.mul(y0[s]-y1[s], roots[rootInverseW2][s])
		}
	}
}

func forward4Plain(mod *modulus, words []uint64, quarter, width int, roots []uint64) {
	m, i, a, nodes := montgomeryOf(mod), mod[modI], viewAs[row](words), viewAs[node](roots)
	quarter, width = quarter/4, width/4
	for b := range nodes {
		w, block := &nodes[b], a[4*quarter*b:]
		for c := range width {
			r0, r1, r2, r3 := &block[c], &block[c+quarter], &block[c+2*quarter], &block[c+3*quarter]
			for s := range r0 {
				x1, x3 := m.mul(r1[s], w[rootW][s]), m.mul(r3[s], w[rootW3][s])
				sum, u := x1+x3, m.mul(x1-x3, i)
				x0, x2 := r0[s], m.mul(r2[s], w[rootW2][s])
				r0[s], r1[s], r2[s], r3[s] = x0+x2+sum, x0+x2-sum, x0-x2+u, x0-x2-u
			}
		}
	}
}

func inverse4Plain(mod *modulus, words []uint64, quarter, width int, roots []uint64) {
	m, i, a, nodes := montgomeryOf(mod), mod[modI], viewAs[row](words), viewAs[node](roots)
	quarter, width = quarter/4, width/4
	for b := range nodes {
		w, block := &nodes[b], a[4*quarter*b:]
		for c := range width {
			r0, r1, r2, r3 := &block[c], &block[c+quarter], &block[c+2*quarter], &block[c+3*quarter]
			for s := range r0 {
				y0, y1, y2, y3 := r0[s], r1[s], r2[s], r3[s]
				r0[s] = m.reduce(y0 + y1 + (y2 + y3))
				r2[s] = m.mul(y0+y1-(y2+y3), w[rootInverseW2][s])
				d, u := y0-y1, m.mul(y3-y2, i)
				r1[s] = m.mul(d+u, w[rootInverseW][s])
				r3[s] = m.mul(d-u, w[rootInverseW3][s])
			}
		}
	}
}

func multiplyPlain(mod *modulus, zWords, xWords, yWords, roots []uint64, add bool) {
	z, x, y, nodes := viewAs[row](zWords), viewAs[row](xWords), viewAs[row](yWords), viewAs[node](roots)
	m, size := montgomeryOf(mod), len(z)/(4*len(nodes))
	// Modulo X^size − r, the coefficient k of x·y is Σ a[j]·e[size+k−j], with a
	// kept backwards. The sum is below 7·3p·2^7·p < 2^62·p.
	var a [maxLeaf]row
	var e [2 * maxLeaf]row
	for leaf := range 4 * len(nodes) {
		z, x, y := z[leaf*size:][:size], x[leaf*size:][:size], y[leaf*size:][:size]
		for s, r := range &nodes[leaf/4][rootW+leaf&2/2*rootIW] {
			if leaf&1 == 1 {
				r = m.p - r
			}
			for j := range z {
				a[size-1-j][s] = m.reduce(x[j][s]) + m.p
				e[j][s], e[size+j][s] = m.mul(y[j][s], r)+m.p, m.lift(y[j][s])
			}
		}
		if !add {
			clear(z)
		}
		for k := range z {
			m.addDot(&z[k], a[:size], e[k+1:])
		}
	}
}

// addDot adds Σ a[j]·e[j]/2^64 to z, two lanes at a time.
func (m montgomery) addDot(z *row, a, e []row) {
	e = e[:len(a)]
	for s := 0; s < 3; s += 2 {
		var hi0, lo0, hi1, lo1 uint64
		for j := range a {
			hi0, lo0 = mulAdd(a[j][s], e[j][s], hi0, lo0)
			hi1, lo1 = mulAdd(a[j][s+1], e[j][s+1], hi1, lo1)
		}
		z[s] += m.divide(hi0, lo0)
		z[s+1] += m.divide(hi1, lo1)
	}
}

func mulAdd(x, y, hi, lo uint64) (uint64, uint64) {
	h, l := bits.Mul64(x, y)
	lo, carry := bits.Add64(lo, l, 0)
	hi, _ = bits.Add64(hi, h, carry)
	return hi, lo
}

// garnerPlain makes a pass for each prime, so that its chains are short.
func garnerPlain(mods *[3]modulus, a, b, c []uint64) {
	m0, m1, m2 := montgomeryOf(&mods[0]), montgomeryOf(&mods[1]), montgomeryOf(&mods[2])
	for s := range a {
		a[s] = m0.least(a[s])
	}
	for s := range a {
		b[s] = m1.least(b[s] - m1.mul(a[s], mods[1][modGarner0]))
	}
	for s := range a {
		c[s] = m2.least(c[s] - m2.mul(a[s], mods[2][modGarner0]) - m2.mul(b[s], mods[2][modGarner1]))
	}
}

func turnPlain(mod *modulus, z, x []uint64, by *[maxRoots]uint64) {
	m := montgomeryOf(mod)
	for s, w := range x {
		z[s] = m.least(m.mul(w, by[s/4%maxRoots]))
	}
}

func carryPlain(z []big.Word, a, b, c []uint64, over *[2]uint64) {
	const low, high = p0 * p1 & (1<<64 - 1), p0 * p1 >> 64
	over0, over1 := over[0], over[1]
	for at := range z {
		s := at&^3*4 + at&3
		b1, b0 := bits.Mul64(b[s], p0)
		c1, c0 := bits.Mul64(c[s], low)
		d2, d1 := bits.Mul64(c[s], high)
		// b1, c1 and over1 are below 2^51, so their sum does not overflow.
		word, carry := bits.Add64(over0, a[s], 0)
		over1, _ = bits.Add64(over1, 0, carry)
		word, carry = bits.Add64(word, b0, 0)
		over1, _ = bits.Add64(over1, b1, carry)
		word, carry = bits.Add64(word, c0, 0)
		over1, _ = bits.Add64(over1, c1, carry)
		over0, carry = bits.Add64(over1, d1, 0)
		z[at], over1 = big.Word(word), d2+carry
	}
	over[0], over[1] = over0, over1
}
