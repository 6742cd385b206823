package step

import "math/bits"

// larger reports whether |x| > |y|.
func larger(x, y *long) bool {
	switch {
	case x.isZero() || y.isZero():
		return !x.isZero()
	case x.exp != y.exp:
		return x.exp > y.exp
	}
	i := len(x.m) - 1
	for i > 0 && x.m[i] == y.m[i] {
		i--
	}
	return x.m[i] > y.m[i]
}

// add sets z = x + y, with y given that sign. The lowest word of each is zero.
//
// The smaller term loses bits only if it is shifted by more than a word. The
// sum then needs at most one shift to be normal again.
func (z *long) add(x, y *long, ySign uint8) {
	subtract := x.sign != ySign
	z.sign = x.sign
	if larger(y, x) {
		x, y, z.sign = y, x, ySign
	}
	m, xm := z.m, x.m[:len(z.m)]
	if z.exp = x.exp; y.isZero() {
		copy(m, xm)
		return
	}
	gap := uint(x.exp - y.exp)
	skip, shift := min(gap/64, uint(len(m))), gap%64
	lost, ym := anySet(y.m[:skip]), y.m[skip:]
	var low uint64
	if len(ym) > 0 {
		low, ym = ym[0], ym[1:]
		lost |= min(low&(1<<shift-1), 1)
	}
	// A difference adds the complement of y, and 1 unless something was lost.
	var flip, carry uint64
	if subtract {
		flip, carry = ^flip, 1-lost
	}
	for i, high := range ym {
		m[i], carry = bits.Add64(xm[i], (low>>shift|high<<1<<(63-shift))^flip, carry)
		low = high
	}
	for i := len(ym); i < len(m); i++ {
		m[i], carry = bits.Add64(xm[i], low>>shift^flip, carry)
		low = 0
	}
	m[0] |= lost
	switch top := len(m) - 1; {
	case !subtract && carry != 0:
		lost = m[0] & 1
		for i := range top {
			m[i] = m[i]>>1 | m[i+1]<<63
		}
		m[top] = m[top]>>1 | 1<<63
		m[0] |= lost
		z.exp++
	case m[top]>>63 == 0:
		z.normalise()
	}
}

// normalise shifts z up until its top bit is set, unless it is zero.
func (z *long) normalise() {
	m, top := z.m, len(z.m)-1
	if m[top] == 0 && anySet(m) == 0 {
		return
	}
	for m[top] == 0 {
		copy(m[1:], m)
		m[0] = 0
		z.exp -= 64
	}
	shift := uint(bits.LeadingZeros64(m[top])) % 64
	var low uint64
	for i, word := range m {
		m[i], low = word<<shift|low>>1>>(63-shift), word
	}
	z.exp -= int(shift)
}

// keep rounds z, whose lowest word is zero, to so many bits. If those are none or
// fewer, its last place lies above it.
func (z *long) keep(count int, r Rounding, random uint64) {
	m, top := z.m, len(z.m)-1
	if z.isZero() || count >= 64*top {
		return
	}
	var carry uint64
	if count < 1 {
		shift := uint(-count)
		rest := m[top]>>shift | min(m[top]&(1<<shift-1), 1) | anySet(m[:top])
		_, carry = bits.Add64(rest, r.bias(z.sign == 1, 0, random), 0)
		clear(m)
		z.exp -= count
	} else {
		cut := uint(64*len(m) - count)
		i, shift := int(cut/64), cut%64
		rest := m[i]<<(64-shift) | m[i-1]>>shift | min(m[i-1]<<(64-shift), 1) | anySet(m[:i-1])
		_, carry = bits.Add64(rest, r.bias(z.sign == 1, m[i]>>shift&1, random), 0)
		clear(m[:i])
		for m[i], carry = m[i]>>shift<<shift, carry<<shift; i <= top; i++ {
			m[i], carry = bits.Add64(m[i], carry, 0)
		}
	}
	if carry != 0 {
		m[top] = 1 << 63
		z.exp++
	}
}

// shortProduct sets z to a number that rounds as x·y does, or returns false. It
// sums only the columns that reach z's words, and the one below: half the work.
//
// With n words, the columns left out and the word that is dropped come to less
// than n + 1 units of z's lowest word, or twice that after normalising. So unless
// the bits that no rounding looks at are all zero, or that near to carrying,
// the true product has the same upper bits and something below them.
func (z *long) shortProduct(x, y *long) bool {
	n := len(z.m) - 1
	if n > MaxColumnWords || x.isZero() || y.isZero() || x.m[1] == 0 || y.m[1] == 0 { // then product has less to do
		return false
	}
	sumColumns(&z.words, &x.words, &y.words, n+1)
	z.exp, z.sign = x.exp+y.exp, x.sign^y.sign
	if z.m[n]>>63 == 0 {
		z.normalise()
	}
	unseen := uint32(z.m[0])
	return unseen != 0 && ^unseen > uint32(2*n+2)
}

// sumColumns adds up the n highest columns of x·y, in the n + 1 highest words of z.
// On amd64 it is replaced by assembly.
var sumColumns = plainSumColumns

func plainSumColumns(z, x, y *longWords, n int) {
	const top = len(z) - 1
	var low, middle, high uint64
	for ; n > 0; n-- {
		for i, word := range x[top+1-n:] {
			low, middle, high = addProduct(word, y[top-i], low, middle, high)
		}
		z[top-n], low, middle, high = low, middle, high, 0
	}
	z[top] = low
}

// addProduct adds x·y to a number of three words.
func addProduct(x, y, low, middle, high uint64) (_, _, _ uint64) {
	hi, lo := bits.Mul64(x, y)
	low, carry := bits.Add64(low, lo, 0)
	middle, carry = bits.Add64(middle, hi, carry)
	high, _ = bits.Add64(high, 0, carry)
	return low, middle, high
}
