package ntt

import (
	"math"
	"math/bits"
	"sync"
)

// tables are the constants of one kernel.
type tables struct {
	mods [3]modulus
	// scales[i][d] cancels the 4·2^d that a transform of depth d and its
	// inverse multiply by, and divides by the earlier primes for garner.
	scales [3][maxDepth + 1]uint64
	// levels[i][d] has the nodes of the 2^d blocks at depth d. They do not depend
	// on a transform's length, and are made when first needed.
	levels [3][maxDepth - 1]struct {
		once  sync.Once
		nodes []node
	}
}

// prepare makes the kernel's small tables, once.
func (k *kernel) prepare() {
	k.once.Do(func() {
		k.tables = new(tables)
		earlier := uint64(1) // the reciprocal of the product of the earlier primes
		for i, p := range primes {
			unit := p.pow(2, k.radix)
			constant := func(c uint64) uint64 { return k.encode(p, p.mul(c, unit)) }
			for _, q := range primes[:i] {
				earlier = p.mul(earlier, p.inverse(uint64(q)))
			}
			mod := &k.tables.mods[i]
			mod[modP], mod[modInverse] = k.describe(p)
			mod[modI] = constant(root(i, 2))
			mod[modGap] = 1<<50 - uint64(p)
			mod[modGarner0] = constant(earlier)
			mod[modGarner1] = constant(p.inverse(p1))

			half := uint64(p+1) / 2
			scale := p.mul(p.mul(earlier, unit), p.mul(half, half))
			for depth := range k.tables.scales[i] {
				k.tables.scales[i][depth] = constant(scale)
				scale = p.mul(scale, half)
			}
			earlier = 1
		}
	})
}

// encode puts a residue in [0, p) into the kernel's form.
func (k *kernel) encode(p prime, c uint64) uint64 {
	if !k.float {
		return c
	}
	above := int64(uint64(p)/2-c) >> 63
	return math.Float64bits(float64(int64(c) - int64(p)&above))
}

// root returns a root of unity of order 2^order modulo the i-th prime. Each is
// the square of the next.
func root(i, order int) uint64 {
	p := primes[i]
	return p.pow(nonSquares[i], uint64(p-1)>>order)
}

// nodes returns the nodes at one depth, for the i-th prime.
func (k *kernel) nodes(i, depth int) []node {
	level := &k.tables.levels[i][depth]
	level.once.Do(func() { level.nodes = k.makeNodes(i, depth) })
	return level.nodes
}

// makeNodes gives lane s of block j the root w = ζ^(4·rev(j) + rev(s)), where ζ
// has order 2^(depth+4) and rev reverses the bits.
func (k *kernel) makeNodes(i, depth int) []node {
	p := primes[i]
	zeta := root(i, depth+4)
	inverse := p.inverse(zeta)
	unit := p.pow(2, k.radix)

	var next node           // the node with the next greater rev(j)
	var steps [7]multiplier // from one such node to the next
	for r, base := range [...]uint64{
		rootW: zeta, rootW2: p.pow(zeta, 2), rootW3: p.pow(zeta, 3), rootIW: zeta,
		rootInverseW: inverse, rootInverseW2: p.pow(inverse, 2), rootInverseW3: p.pow(inverse, 3),
	} {
		first := unit
		if r == rootIW {
			first = p.mul(unit, root(i, 2))
		}
		for s, reversed := range [...]uint64{0, 2, 1, 3} {
			next[r][s] = p.mul(first, p.pow(base, reversed))
		}
		steps[r] = p.multiplier(p.pow(base, 4))
	}

	nodes := make([]node, 1<<depth)
	for e := range nodes {
		n := &nodes[bits.Reverse64(uint64(e))>>(64-depth)]
		for r, step := range steps {
			for s, w := range &next[r] {
				n[r][s] = k.encode(p, w)
				next[r][s] = step.times(w)
			}
		}
	}
	return nodes
}
