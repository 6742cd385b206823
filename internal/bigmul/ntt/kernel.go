package ntt

import (
	"math/big"
	"sync"
)

//go:generate go run -C ../../tools ./nttgen -out ../bigmul/ntt/kernel_amd64.s

// A row is one coefficient of each of four polynomials, the remainders modulo
// x^(n/4) − 1, + 1, − i and + i. All four go through the same steps, so a row
// is a vector. How a residue is held in its 64 bits is the kernel's affair.
type row = [4]uint64

// A node holds the roots that split a block, a remainder modulo X⁴ − w⁴, into
// its remainders modulo X − w, X + w, X − iw and X + iw, and that join them again.
type node = [7]row

// The rows of a node.
const (
	rootW = iota
	rootW2
	rootW3
	rootIW
	rootInverseW
	rootInverseW2
	rootInverseW3
)

// A modulus is what a kernel needs to know of a prime, in the kernel's form.
type modulus = [6]uint64

// The entries of a modulus. The generator has the same list.
const (
	modP       = iota
	modInverse // 1/p, as a float64 or modulo 2^64
	modI       // a square root of −1
	modGap     // 2^50 − p, as an integer
	modGarner0 // 1/p₀ for p₁, and 1/(p₀p₁) for p₂
	modGarner1 // 1/p₁ for p₂
)

// A kernel is the inner loops, for one kind of processor.
type kernel struct {
	name string
	// crossover is the length of two factors, in words, from which it beats math/big.
	crossover int

	// describe gives the entries modP and modInverse.
	describe func(p prime) (modP, modInverse uint64)
	// A constant c is given to the loops as c·2^radix mod p: an integer, or if
	// float is set the float64 of least magnitude.
	radix uint64
	float bool

	// load sets a[c] from the words from+c, from+c+quarter, … of x, which is
	// taken to go on in zeros. from, quarter and len(a) are multiples of 4.
	load func(mod *modulus, a []row, x []big.Word, from, quarter int)
	// forward2 splits a block of 2·half rows into its remainders modulo
	// X ∓ w², in the first width columns. inverse2 undoes that, times 2.
	forward2, inverse2 func(mod *modulus, a []row, half, width int, roots *node)
	// forward4 splits a block of 4·quarter rows for each node, in the first
	// width columns. inverse4 undoes that, times 4.
	forward4, inverse4 func(mod *modulus, a []row, quarter, width int, nodes []node)
	// multiply[m−minLeaf] sets z to scale·x·y/2^radix, or adds that to z, in
	// the four leaves of m rows under each node. z may be x.
	multiply [maxLeaf - minLeaf + 1]func(mod *modulus, z, x, y []row, nodes []node, scale uint64, add bool)
	// unload undoes load, times 4, but leaves the coefficient of column 4g+c
	// and quarter t in a[4g+t][c].
	unload func(mod *modulus, a []row)
	// garner replaces residues of v, v/p₀ and v/(p₀p₁) by the integers with
	// v = a + p₀(b + p₁c) that are least and not negative. len(a) is a multiple of 4.
	garner func(mods *[3]modulus, a, b, c []row)
	// carry adds up those v, a word apart, from every fourth row, into z, whose
	// length is a multiple of 4. What does not fit comes in and goes out in over.
	carry func(z []big.Word, a, b, c []row, over *[2]uint64)

	once   sync.Once
	tables *tables
}

// best returns the fastest kernel that this processor can run.
var best = sync.OnceValue(func() *kernel { return kernels()[0] })

// Kernel names the loops that this processor runs.
func Kernel() string { return best().name }

// Crossover returns the length of two factors, in words, from which [Mul] is
// quicker than math/big on this processor.
func Crossover() int { return best().crossover }
