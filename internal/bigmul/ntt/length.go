package ntt

import (
	"math/big"
	"math/bits"
)

// A Length is the number of words in a transform, lanes·m·2^depth with m from 4
// to 7. After depth halvings, the polynomial in each lane has come apart into
// leaves of m coefficients, which are multiplied as at school. So lengths are
// at most a quarter apart, and only roots of order lanes·2^depth are needed.
type Length int

const (
	minLeaf, maxLeaf = 4, 7

	// MaxLength is the longest transform.
	MaxLength Length = maxLeaf << maxOrder

	// MaxWeight is the greatest [Weight] that the shorter of two factors may
	// have. A coefficient of x·y has at most one term for each word of y, so it
	// is less than 2^64 times their sum. And it is recovered from its residues
	// if it is less than p₀p₁p₂.
	MaxWeight = p0 * p1 * p2 >> 128

	// Unit divides the length of every destination. No kernel has more lanes.
	Unit = 8
)

// Weight returns a bound on the sum of x's words, over 2^64. That is their
// number, or for a long x with random words about half of it.
func Weight(x []big.Word) int {
	if len(x) <= MaxWeight/2 {
		return len(x)
	}
	var sum uint64
	for _, word := range x {
		sum += uint64(word)>>32 + 1
	}
	return int((sum + 1<<32 - 1) >> 32)
}

// ProductWeight is the weight of the shorter factor.
func ProductWeight(x, y []big.Word) int {
	if len(y) < len(x) {
		return Weight(y)
	}
	return Weight(x)
}

// Fit returns the shortest length of at least that many words.
func Fit(words int) Length { return best.fit(words) }

// fit starts from the length at which a segment is whole rows for any leaf.
func (k *kernel) fit(words int) Length {
	words = max(words, minLeaf*k.lanes*k.lanes)
	shift := bits.Len(uint(words-1)) - 3
	return Length(((words-1)>>shift + 1) << shift)
}

func (k *kernel) depth(n Length) int { return bits.Len(uint(n)) - bits.Len(uint(k.lanes)) - 2 }
func (n Length) leaf() int           { return int(n) >> (bits.Len(uint(n)) - 3) }
