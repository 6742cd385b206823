package ntt

import (
	"math/big"
	"math/bits"
	"runtime"
	"sync"

	"example.com/galperin/internal/bigmul/fork"
)

const maxOperands, maxResults = 5, 2

// integers are the operands of a job, or its results.
type integers = [][]big.Word

// A recipe says what is done with the transformed operands. The first few end
// up holding the results.
type recipe []step

// A step sets operand z to the product of operands x and y, or adds that to it.
type step struct {
	z, x, y int
	add     bool
}

var (
	product   = recipe{{0, 0, 1, false}}
	square    = recipe{{0, 0, 0, false}}
	fractions = recipe{{0, 0, 4, false}, {0, 2, 3, true}, {1, 1, 4, false}}
)

// A job is one recipe on its operands.
type job struct {
	steps   recipe
	kernel  *kernel
	n       Length
	depth   int
	cores   int
	words   [maxOperands][]big.Word
	results [maxResults][]big.Word
	// How many of those are in use. A job with no outputs only transforms a factor.
	fresh, outputs int

	transforms [3]transform
	over       overflow // here so that it is not allocated for each product
	// own is memory that stays with a pooled job, and so in one core's cache.
	own []uint64
}

// ownWords is the most memory that a job keeps.
const ownWords = 1 << 16

var jobs = sync.Pool{New: func() any { return new(job) }}

// run follows the recipe. A factor, if there is one, holds the transform of the
// operand after those that become results.
func (r recipe) run(n Length, zs, xs integers, f *Factor) {
	k := best
	require(n == k.fit(int(n)) && n <= maxLength)
	for _, x := range xs {
		require(len(x) <= n.Words())
	}
	for _, z := range zs {
		require(len(z)%Unit == 0 && len(z) <= n.Words())
	}
	k.prepare()
	j := jobs.Get().(*job)
	j.steps, j.kernel, j.n, j.depth, j.cores = r, k, n, k.depth(n), 1
	j.fresh, j.outputs = copy(j.words[:], xs), copy(j.results[:], zs)
	for i := range j.transforms {
		t := &j.transforms[i]
		t.job, t.prime, t.mod = j, i, &k.tables.mods[i]
		if f != nil {
			t.data[j.outputs] = f.spectrum[i]
		}
	}
	if words := (2*j.outputs + j.fresh) * int(j.n); j.outputs > 0 && words <= ownWords {
		j.runShort(words)
	} else {
		j.runLong()
	}
	*j = job{own: j.own}
	jobs.Put(j)
}

// runShort takes one prime after another, and they share the memory of the
// operands that do not become results.
func (j *job) runShort(words int) {
	if len(j.own) < words {
		j.own = make([]uint64, 1<<bits.Len(uint(words-1))) // a power of two is aligned
	}
	n := int(j.n)
	for i := range j.transforms {
		t := &j.transforms[i]
		for o := range j.fresh {
			place := 2*j.outputs + o
			if o < j.outputs {
				place = 3*o + i
			}
			t.data[o] = j.own[place*n:][:n]
		}
		t.run()
	}
	for r := range j.outputs {
		j.combine(r)
	}
}

// coreWords is how much of one prime's transform keeps a core busy. If there is
// that much for each, the primes take turns, which needs less memory and cache.
const coreWords = 1 << 16

func (j *job) runLong() {
	grain := 1
	if j.cores = runtime.GOMAXPROCS(0); int(j.n) >= coreWords*j.cores {
		grain = len(primes)
	}
	fork.Range(0, len(primes), grain, func(from, to int) {
		for i := from; i < to; i++ {
			j.transforms[i].runBorrowing()
		}
	})
	for r := range j.outputs {
		j.combine(r)
		release(j.transforms[0].data[r], j.transforms[1].data[r], j.transforms[2].data[r])
	}
}

func (t *transform) runBorrowing() {
	if t.outputs == 0 {
		t.run() // in the factor's memory
		return
	}
	for o := range t.fresh {
		t.data[o] = borrow(int(t.n))
	}
	t.run()
	release(t.data[t.outputs:t.fresh]...)
}
