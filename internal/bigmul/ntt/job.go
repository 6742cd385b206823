package ntt

import (
	"math/big"
	"sync"

	"example.com/galperin/internal/bigmul/fork"
)

const maxOperands, maxResults = 5, 2

// A recipe says what is done with the transformed operands. The first few end
// up holding the results.
type recipe struct {
	operands, outputs int
	steps             []step
}

// A step sets operand z to the product of operands x and y, or adds that to it.
type step struct {
	z, x, y int
	add     bool
}

var (
	product       = &recipe{2, 1, []step{{0, 0, 1, false}}}
	square        = &recipe{1, 1, []step{{0, 0, 0, false}}}
	fractions     = &recipe{5, 2, []step{{0, 0, 4, false}, {0, 2, 3, true}, {1, 1, 4, false}}}
	transformOnly = &recipe{1, 0, nil}
)

// A job is one recipe on its operands.
type job struct {
	*recipe
	kernel  *kernel
	n       Length
	words   [maxOperands][]big.Word
	results [maxResults][]big.Word
	// factor, if set, is the last operand: transformed already, unless that
	// is the whole of the job.
	factor *Factor

	transforms [3]transform
	over       [4][2]uint64 // here so that it is not allocated for each product
}

var jobs = sync.Pool{New: func() any { return new(job) }}

func newJob(k *kernel, n Length, r *recipe) *job {
	require(n == Fit(int(n)) && n <= MaxLength)
	k.prepare()
	j := jobs.Get().(*job)
	j.recipe, j.kernel, j.n = r, k, n
	return j
}

// run does the job and ends its life.
func (j *job) run() {
	for _, x := range j.words[:j.operands] {
		require(len(x) <= int(j.n))
	}
	if j.n.rows() < forkRows {
		for i := range primes {
			j.convolve(i)
		}
	} else {
		fork.Range(0, len(primes), 1, func(i, _ int) { j.convolve(i) })
	}
	for r, z := range j.results[:j.outputs] {
		require(len(z)%4 == 0 && len(z) <= int(j.n))
		residues := [3][]row{j.transforms[0].rows[r], j.transforms[1].rows[r], j.transforms[2].rows[r]}
		j.combine(z, residues)
		for _, rows := range residues {
			release(rows)
		}
	}
	*j = job{}
	jobs.Put(j)
}

// convolve works the recipe modulo the i-th prime.
func (j *job) convolve(i int) {
	t := &j.transforms[i]
	*t = transform{job: j, prime: i, mod: &j.kernel.tables.mods[i], fresh: j.operands}
	if j.factor != nil && j.recipe != transformOnly {
		t.fresh--
		t.rows[t.fresh] = j.factor.spectrum[i]
	}
	for o := range t.fresh {
		t.rows[o] = borrow(j.n)
	}
	t.run()
	if j.recipe == transformOnly {
		j.factor.spectrum[i] = t.rows[0]
		return
	}
	for _, rows := range t.rows[j.outputs:t.fresh] {
		release(rows)
	}
}
