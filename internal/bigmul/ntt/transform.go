package ntt

import "example.com/galperin/internal/bigmul/fork"

const (
	// smallPasses is the most passes over a block that is worked level by
	// level. Such a block fits the first-level cache.
	smallPasses = 3
	// forkWords is the least work that is worth offering to another core.
	forkWords = 1 << 13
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
	data  [maxOperands][]uint64
}

func (t *transform) run() {
	if t.n >= memoryWords {
		t.runInStrips()
		return
	}
	squares := int(t.n) / t.kernel.square()
	if t.n < 2*forkWords {
		t.load(0, squares)
	} else {
		fork.Range(0, squares, t.grain()/t.kernel.square(), t.load)
	}
	if t.depth%2 == 0 {
		t.block(0, 0)
		return
	}
	root := t.kernel.nodes(t.prime, 0, 0, 1, nil)
	t.pass(t.kernel.forward2, t.fresh, 0, int(t.n)/2, root)
	t.blocks(1, 0, 2)
	t.pass(t.kernel.inverse2, t.outputs, 0, int(t.n)/2, root)
}

// grain is the least work that is offered to another core. A long transform has
// enough pieces well above forkWords.
func (t *transform) grain() int { return max(forkWords, int(t.n)/(12*t.cores)) }

// load reads the squares [from, to).
func (t *transform) load(from, to int) {
	k := t.kernel
	for o, a := range t.data[:t.fresh] {
		k.load(t.mod, a[from*k.square():to*k.square()], t.words[o], from*k.lanes, len(a)/k.lanes)
	}
}

// pass splits or joins the block that starts at the given word, in the first few operands.
func (t *transform) pass(pass pass, operands, start, part int, node []uint64) {
	for _, a := range t.data[:operands] {
		if part < 2*forkWords || 4*part < t.grain() {
			pass(t.mod, a[start:], part, part, node)
			continue
		}
		fork.Range(0, part/Unit, forkWords/Unit, func(from, to int) {
			pass(t.mod, a[start+from*Unit:], part, (to-from)*Unit, node)
		})
	}
}

// blocks works the blocks [from, to) at one depth.
func (t *transform) blocks(depth, from, to int) {
	if (to-from)*int(t.n)>>depth >= t.grain() {
		fork.Range(from, to, 1, func(index, _ int) { t.block(depth, index) })
		return
	}
	for index := from; index < to; index++ {
		t.block(depth, index)
	}
}

func (t *transform) block(depth, index int) {
	var space *nodeSpace
	if t.depth-2 > wholeDepth {
		space = nodeSpaces.Get().(*nodeSpace)
		defer nodeSpaces.Put(space)
	}
	if t.depth-depth <= 2*smallPasses {
		t.smallBlock(depth, index, space)
		return
	}
	size, node := int(t.n)>>depth, t.kernel.nodes(t.prime, depth, index, 1, space)
	t.pass(t.kernel.forward4, t.fresh, index*size, size/4, node)
	t.blocks(depth+2, 4*index, 4*index+4)
	t.pass(t.kernel.inverse4, t.outputs, index*size, size/4, node)
}

// smallBlock is block for one that fits the cache, with one call for each level.
func (t *transform) smallBlock(depth, index int, space *nodeSpace) {
	k, size := t.kernel, int(t.n)>>depth
	from, to := index*size, (index+1)*size

	var below [smallPasses][]uint64 // the nodes under this block, every second level
	passes := (t.depth - depth) / 2
	for p := range passes {
		below[p] = k.nodes(t.prime, depth+2*p, index<<(2*p), 1<<(2*p), space)
	}

	for _, a := range t.data[:t.fresh] {
		for p, nodes := range below[:passes] {
			quarter := size >> (2*p + 2)
			k.forward4(t.mod, a[from:to], quarter, quarter, nodes)
		}
	}
	multiply := k.multiply[t.n.leaf()-minLeaf]
	for _, s := range t.steps {
		multiply(t.mod, t.data[s.z][from:to], t.data[s.x][from:to], t.data[s.y][from:to], below[passes-1], s.add)
	}
	for _, a := range t.data[:t.outputs] {
		for p := passes - 1; p >= 0; p-- {
			quarter := size >> (2*p + 2)
			k.inverse4(t.mod, a[from:to], quarter, quarter, below[p])
		}
	}
}
