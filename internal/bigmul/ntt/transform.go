package ntt

import "example.com/galperin/internal/bigmul/fork"

const (
	// cacheRows is the largest block that is worked level by level. It fits
	// the first-level cache.
	cacheRows = 512
	// forkRows is the least work that is worth waking another core for.
	forkRows = 2048
)

// A transform is the part of a job that belongs to one prime.
//
// It goes depth first: a block of every operand is split, down to its leaves,
// multiplied and joined again before the next block is begun. So all but the
// first few passes find their rows in the cache.
type transform struct {
	*job
	prime int
	mod   *modulus
	rows  [maxOperands][]row
	fresh int // how many of the operands are yet to be transformed
}

func (t *transform) run() {
	size := t.n.rows()
	if size < 2*forkRows {
		t.load(0, size/4)
	} else {
		fork.Range(0, size/4, forkRows/4, t.load)
	}
	if t.n.depth()%2 == 0 {
		t.block(0, 0)
		return
	}
	t.halve(t.kernel.forward2, t.fresh)
	t.blocks(1, 0, 2)
	t.halve(t.kernel.inverse2, t.outputs)
}

// load reads the groups of four columns in [from, to).
func (t *transform) load(from, to int) {
	for o, a := range t.rows[:t.fresh] {
		t.kernel.load(t.mod, a[4*from:4*to], t.words[o], 4*from, len(a))
	}
}

// halve makes the one pass of radix 2 that an odd depth needs, on the first few operands.
func (t *transform) halve(pass func(*modulus, []row, int, int, *node), operands int) {
	half, roots := t.n.rows()/2, &t.kernel.nodes(t.prime, 0)[0]
	for _, a := range t.rows[:operands] {
		if half < 4*forkRows {
			pass(t.mod, a, half, half, roots)
			continue
		}
		fork.Range(0, half, 2*forkRows, func(from, to int) { pass(t.mod, a[from:], half, to-from, roots) })
	}
}

// quarter makes a pass of radix 4 over one block of the first few operands.
func (t *transform) quarter(pass func(*modulus, []row, int, int, []node), operands, depth, index int) {
	size, nodes := t.n.rows()>>depth, t.kernel.nodes(t.prime, depth)[index:index+1]
	for _, rows := range t.rows[:operands] {
		a := rows[index*size:][:size]
		if size < 8*forkRows {
			pass(t.mod, a, size/4, size/4, nodes)
			continue
		}
		fork.Range(0, size/4, forkRows, func(from, to int) { pass(t.mod, a[from:], size/4, to-from, nodes) })
	}
}

// blocks works the blocks [from, to) at one depth.
func (t *transform) blocks(depth, from, to int) {
	if (to-from)*t.n.rows()>>depth >= forkRows {
		fork.Range(from, to, 1, func(index, _ int) { t.block(depth, index) })
		return
	}
	for index := from; index < to; index++ {
		t.block(depth, index)
	}
}

func (t *transform) block(depth, index int) {
	if t.n.rows()>>depth <= cacheRows {
		t.smallBlock(depth, index)
		return
	}
	t.quarter(t.kernel.forward4, t.fresh, depth, index)
	t.blocks(depth+2, 4*index, 4*index+4)
	t.quarter(t.kernel.inverse4, t.outputs, depth, index)
}

// smallBlock is block for one that fits the cache, with one call for each level.
func (t *transform) smallBlock(depth, index int) {
	k, size := t.kernel, t.n.rows()>>depth
	from, to := index*size, (index+1)*size

	var below [4][]node // the nodes under this block, every second level
	passes := (t.n.depth() - depth) / 2
	for p := range passes {
		below[p] = k.nodes(t.prime, depth+2*p)[index<<(2*p) : (index+1)<<(2*p)]
	}

	for _, a := range t.rows[:t.fresh] {
		for p, nodes := range below[:passes] {
			quarter := size >> (2*p + 2)
			k.forward4(t.mod, a[from:to], quarter, quarter, nodes)
		}
	}
	multiply, scale := k.multiply[t.n.leaf()-minLeaf], k.tables.scales[t.prime][t.n.depth()]
	for _, s := range t.steps {
		multiply(t.mod, t.rows[s.z][from:to], t.rows[s.x][from:to], t.rows[s.y][from:to], below[passes-1], scale, s.add)
	}
	for _, a := range t.rows[:t.outputs] {
		for p := passes - 1; p >= 0; p-- {
			quarter := size >> (2*p + 2)
			k.inverse4(t.mod, a[from:to], quarter, quarter, below[p])
		}
	}
}
