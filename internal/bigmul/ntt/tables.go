package ntt

import (
	"math"
	"math/bits"
	"sync"
)

// Lane s of block j at depth d has the root w = ζ^(lanes·rev(j) + rev(s)), where
// ζ has order 4·lanes·2^d and rev reverses the bits. So the roots do not depend
// on a transform's length. And bit b of j multiplies w by the root of order
// 2^(b+3), whatever the depth, so any run of nodes is the first run, turned.

const (
	// wholeDepth is the greatest depth whose nodes are all kept. Deeper ones
	// are quicker to make again than to fetch.
	wholeDepth = 10
	// runNodes is the most nodes that are asked for at once.
	runNodes = 1 << (2*smallPasses - 2)
)

// tables are the constants of one kernel, for each prime.
type tables struct {
	mods   [3]modulus
	primes [3]primeTables
}

type primeTables struct {
	unit uint64 // 2^radix
	// roots[e] has order 2^e, and is the square of the next. inverses are theirs.
	roots, inverses [maxOrder + 1]uint64
	// scales[d] cancels the lanes·2^d/2^radix that a product of depth d is
	// multiplied by, and divides by the earlier primes for garner.
	scales [maxOrder]uint64
	// turns[b] is what bit b of a block's index multiplies each row of its node by.
	turns [maxOrder - 2][maxRoots]multiplier
	// levels[d] has the first nodes at depth d, and is made when first needed.
	levels [maxOrder]struct {
		once  sync.Once
		nodes []uint64
	}
}

// prepare makes the kernel's small tables, once.
func (k *kernel) prepare() {
	k.once.Do(func() {
		k.tables = new(tables)
		for i := range primes {
			k.preparePrime(i)
		}
	})
}

func (k *kernel) preparePrime(i int) {
	p, t, mod := primes[i], &k.tables.primes[i], &k.tables.mods[i]
	t.unit = p.pow(2, k.radix)
	root := p.pow(nonSquares[i], uint64(p-1)>>maxOrder)
	for e, inverse := maxOrder, p.inverse(root); e >= 0; e-- {
		t.roots[e], t.inverses[e] = root, inverse
		root, inverse = p.mul(root, root), p.mul(inverse, inverse)
	}
	for b := range t.turns {
		for r, m := range k.roots {
			t.turns[b][r] = p.multiplier(t.power(p, b+3, m.w))
		}
	}

	constant := func(c uint64) uint64 { return k.encode(p, p.mul(c, t.unit)) }
	earlier := uint64(1) // the reciprocal of the product of the earlier primes
	for _, q := range primes[:i] {
		earlier = p.mul(earlier, p.inverse(uint64(q)))
	}
	mod[modP], mod[modInverse] = uint64(p), p.wordInverse()
	if k.float {
		mod[modP], mod[modInverse] = math.Float64bits(float64(p)), math.Float64bits(1/float64(p))
	}
	mod[modGap] = 1<<50 - uint64(p)
	mod[modI], mod[modEighth], mod[modEighth3] = constant(t.roots[2]), constant(t.roots[3]), constant(t.power(p, 3, 3))
	mod[modGarner0], mod[modGarner1] = constant(earlier), constant(p.inverse(p1))

	scale := p.mul(p.mul(earlier, t.unit), p.inverse(uint64(k.lanes)))
	for depth := range t.scales {
		t.scales[depth] = constant(scale)
		scale = p.mul(scale, uint64(p+1)/2)
	}
}

// power returns the root of order 2^order to the power n.
func (t *primeTables) power(p prime, order, n int) uint64 {
	if n < 0 {
		return p.pow(t.inverses[order], uint64(-n))
	}
	return p.pow(t.roots[order], uint64(n))
}

// encode puts a residue in [0, p) into the kernel's form.
func (k *kernel) encode(p prime, c uint64) uint64 {
	if !k.float {
		return c
	}
	above := int64(uint64(p)/2-c) >> 63
	return math.Float64bits(float64(int64(c) - int64(p)&above))
}

// A nodeSpace is room for the nodes under one small block.
type nodeSpace struct {
	words [2048 - maxRoots]uint64 // a power of two in all, so that it is aligned
	by    [maxRoots]uint64
}

var nodeSpaces = sync.Pool{New: func() any { return new(nodeSpace) }}

// nodes returns those of count blocks from the first, at one depth, for the
// i-th prime. count is a power of two that divides first. Nodes deeper than
// wholeDepth are made in space, after the room for any shorter runs.
func (k *kernel) nodes(i, depth, first, count int, space *nodeSpace) []uint64 {
	level, size := &k.tables.primes[i].levels[depth], k.nodeWords()
	level.once.Do(func() { level.nodes = k.makeLevel(i, depth) })
	if depth <= wholeDepth {
		return level.nodes[first*size : (first+count)*size]
	}
	z := space.words[count/3*size:][:count*size]
	k.turnBy(i, z, level.nodes, first, &space.by)
	return z
}

// turnBy sets z to the nodes that are that many blocks after those of x.
func (k *kernel) turnBy(i int, z, x []uint64, blocks int, by *[maxRoots]uint64) {
	t, factors := &k.tables.primes[i], by[:len(k.roots)]
	for r := range factors {
		factors[r] = t.unit
	}
	for ; blocks != 0; blocks &= blocks - 1 {
		turns := &t.turns[bits.TrailingZeros(uint(blocks))]
		for r, c := range factors {
			factors[r] = turns[r].times(c)
		}
	}
	for r, c := range factors {
		factors[r] = k.encode(primes[i], c)
	}
	k.turn(&k.tables.mods[i], z, x[:len(z)], by)
}

func (k *kernel) makeLevel(i, depth int) []uint64 {
	p, t, size := primes[i], &k.tables.primes[i], k.nodeWords()
	count, laneBits := 1<<depth, bits.Len(uint(k.lanes))-1
	if depth > wholeDepth {
		count = runNodes
	}
	nodes := make([]uint64, count*size) // its size class aligns it to a row
	for r, m := range k.roots {
		w, step := p.mul(t.unit, t.power(p, 2, m.i)), t.power(p, depth+2+laneBits, m.w)
		for s := range uint8(k.lanes) {
			nodes[r*k.lanes+int(bits.Reverse8(s)>>(8-laneBits))] = k.encode(p, w)
			w = p.mul(w, step)
		}
	}
	for made, by := 1, new([maxRoots]uint64); made < count; made *= 2 {
		k.turnBy(i, nodes[made*size:2*made*size], nodes, made, by)
	}
	return nodes
}
