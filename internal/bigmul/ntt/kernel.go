package ntt

import (
	"math/big"
	"sync"
)

//go:generate go run -C ../../tools ./nttgen -out ../bigmul/ntt/kernel_amd64.s

// A kernel is the inner loops, for one kind of processor.
//
// Loading cuts an operand of n words into as many segments as the kernel has
// lanes, and takes its remainders modulo x^(n/lanes) − r for each root of unity
// r of that order: 1, −1, i, −i and so on. A row holds one coefficient of each
// remainder. All go through the same steps, so a row is a vector, and no later
// step moves anything between lanes. How a residue is held in its 64 bits is
// the kernel's affair. Every length and distance below is in words. A loop may
// count on four rows in a pass, and four squares in unload and garner.
type kernel struct {
	name  string
	lanes int
	// roots lists the rows of a node: the roots of unity that split a block,
	// a remainder modulo X⁴ − w⁴, into its remainders modulo X − w, X + w,
	// X − iw and X + iw, and that join them again.
	roots  []monomial
	tuning Crossovers

	// A constant c is given to the loops as c·2^radix mod p: an integer, or if
	// float is set the float64 of least magnitude.
	radix uint64
	float bool

	// load sets row c of a from the words from+c, from+c+segment, … of x, which
	// is taken to go on in zeros. It works on squares of lanes × lanes words.
	load func(mod *modulus, a []uint64, x []big.Word, from, segment int)
	// forward2 splits a block of two halves into its remainders modulo X ∓ w²,
	// in the first width words of each. inverse2 undoes that, times 2.
	forward2, inverse2 pass
	// forward4 splits a block of four quarters for each node, in the first
	// width words of each. inverse4 undoes that, times 4.
	forward4, inverse4 pass
	// multiply[m−minLeaf] sets z to x·y/2^radix, or adds that to z, in the four
	// leaves of m rows under each node. z may be x.
	multiply [maxLeaf - minLeaf + 1]leafProduct
	// unload undoes load, times lanes·scale, but leaves each square transposed:
	// its row t holds consecutive coefficients of segment t.
	unload func(mod *modulus, a []uint64, scale uint64)
	// garner replaces residues of v, v/p₀ and v/(p₀p₁) by the integers with
	// v = a + p₀(b + p₁c) that are least and not negative.
	garner func(mods *[3]modulus, a, b, c []uint64)
	// carry adds up those v, a word apart, from the first row of each square,
	// into z, which is whole rows. What does not fit comes in and goes out in over.
	carry func(z []big.Word, a, b, c []uint64, over *[2]uint64)
	// turn sets the nodes z to the nodes x, with each row times its own constant.
	turn func(mod *modulus, z, x []uint64, by *[maxRoots]uint64)

	// school, if there is one, is [School].
	school func(z, x, y []big.Word)

	once   sync.Once
	tables *tables
}

type (
	pass        = func(mod *modulus, a []uint64, part, width int, nodes []uint64)
	leafProduct = func(mod *modulus, z, x, y, nodes []uint64, add bool)
)

// A monomial stands for the root i^i·w^w.
type monomial struct{ i, w int }

const maxRoots = 7

// square and nodeWords return the length of a square and of a node.
func (k *kernel) square() int    { return k.lanes * k.lanes }
func (k *kernel) nodeWords() int { return len(k.roots) * k.lanes }

// A modulus is what a kernel needs to know of a prime, in the kernel's form.
type modulus = [8]uint64

// The entries of a modulus. The generator has the same list.
const (
	modP       = iota
	modInverse // 1/p, as a float64 or modulo 2^64
	modGap     // 2^50 − p, as an integer
	modI       // a square root of −1
	modEighth  // a square root of that
	modEighth3 // and its cube
	modGarner0 // 1/p₀ for p₁, and 1/(p₀p₁) for p₂
	modGarner1 // 1/p₁ for p₂
)

// best is the fastest kernel that this processor can run. Tests change it.
var best = kernels()[0]

// Crossovers are the lengths, in words, from which each method is quicker than
// the one before it. TestCalibrate, in package bigmul, measures them.
type Crossovers struct {
	School    int // [School], against math/big
	Transform int // [Mul], against either
	Quotient  int // Newton's method, against math/big
	Decimal   int // the tree of digits, against math/big
}

// Tuning returns the crossovers of this processor's kernel.
func Tuning() Crossovers { return best.tuning }
