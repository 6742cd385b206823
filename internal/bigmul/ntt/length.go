package ntt

import "math/bits"

// A Length is the number of words in a transform, 4·m·2^depth with m from 4 to 7.
// After depth halvings, each of a row's four polynomials has come apart into
// leaves of m coefficients, which are multiplied as at school. So lengths are
// at most a quarter apart, and only roots of order 2^(depth+2) are needed.
type Length int

const (
	minLeaf, maxLeaf   = 4, 7
	minDepth, maxDepth = 2, maxOrder - 2

	// MinLength and MaxLength are the shortest and longest transforms.
	MinLength Length = 4 * minLeaf << minDepth
	MaxLength Length = 4 * maxLeaf << maxDepth

	// MaxTerms is how many products of two words a coefficient can hold. It
	// is recovered from its residues if it is less than p₀p₁p₂, and each product
	// is less than 2^128. A coefficient of x·y has no more terms than the
	// shorter of x and y has words.
	MaxTerms = p0 * p1 * p2 >> 128
)

// Fit returns the shortest length of at least that many words.
func Fit(words int) Length {
	if words <= int(MinLength) {
		return MinLength
	}
	shift := bits.Len(uint(words-1)) - 3
	return Length(((words-1)>>shift + 1) << shift)
}

func (n Length) rows() int  { return int(n) / 4 }
func (n Length) depth() int { return bits.Len(uint(n.rows())) - 3 }
func (n Length) leaf() int  { return n.rows() >> n.depth() }
