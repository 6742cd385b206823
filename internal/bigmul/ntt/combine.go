package ntt

import (
	"math/big"
	"math/bits"

	"example.com/galperin/internal/bigmul/fork"
)

// stripRows is how many rows of each prime are combined at a time, within the
// first-level cache.
const stripRows = 128

// combine turns a product's residues into its words.
//
// A run of rows holds a run of words from each quarter of z. Each of those is
// added up by itself, and what it carries out is added in at the end.
func (j *job) combine(z []big.Word, residues [3][]row) {
	size := j.n.rows()
	if size < 2*forkRows {
		j.over = [4][2]uint64{}
		j.combineRows(z, residues, 0, size, &j.over)
		j.addOver(z, size, &j.over)
		return
	}
	runs := make([][4][2]uint64, (size+forkRows-1)/forkRows)
	end := func(run int) int { return min((run+1)*forkRows, size) }
	fork.Range(0, len(runs), 1, func(run, _ int) {
		j.combineRows(z, residues, run*forkRows, end(run), &runs[run])
	})
	for run := range runs {
		j.addOver(z, end(run), &runs[run])
	}
}

func (j *job) combineRows(z []big.Word, residues [3][]row, from, to int, over *[4][2]uint64) {
	k, mods := j.kernel, &j.kernel.tables.mods
	for ; from < to; from += stripRows {
		end := min(from+stripRows, to)
		a, b, c := residues[0][from:end], residues[1][from:end], residues[2][from:end]
		k.unload(&mods[0], a)
		k.unload(&mods[1], b)
		k.unload(&mods[2], c)
		k.garner(mods, a, b, c)
		for t := range over {
			if at := t * j.n.rows(); at+from < len(z) {
				k.carry(z[at+from:min(at+end, len(z))], a[t:], b[t:], c[t:], &over[t])
			}
		}
	}
}

// addOver adds what a run that ends at that row carried out of each quarter.
// As B^n = 1, a carry off the top of n words comes in at the bottom. Fewer words
// hold the whole product, so nothing is carried off them.
func (j *job) addOver(z []big.Word, end int, over *[4][2]uint64) {
	for t, o := range over {
		lo, hi := o[0], o[1]
		for at := t*j.n.rows() + end; lo|hi != 0; at++ {
			if at == int(j.n) {
				at = 0
			}
			sum, carry := bits.Add64(uint64(z[at]), lo, 0)
			z[at], lo, hi = big.Word(sum), hi+carry, 0
		}
	}
}
