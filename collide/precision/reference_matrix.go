package precision

import (
	"math/big"

	"example.com/galperin/internal/step"
)

// A vector is the velocities (a, b), or a row of a matrix that acts on them.
type vector [2]*big.Float

// A matrix is its two rows.
type matrix [2]vector

// pairMatrix returns the effect of a step and then the wall, with the step's
// constants rounded to f, and all else at the reference's precision.
func (r *reference) pairMatrix(p *step.Program, constants []step.Fraction, f step.Format) (m matrix) {
	for column := range 2 {
		v := make([]*big.Float, len(p.Ops))
		for i, op := range p.Ops {
			v[i] = r.zero()
			switch z := v[i]; op.Kind {
			case step.Var:
				if op.X == column {
					z.SetInt64(1)
				}
			case step.Const:
				z.Set(f.Round(constants[op.X]))
			case step.Neg:
				z.Neg(v[op.X])
			case step.Cast, step.Round:
				z.Set(v[op.X])
			case step.Add:
				z.Add(v[op.X], v[op.Y])
			case step.Sub:
				z.Sub(v[op.X], v[op.Y])
			case step.Mul:
				z.Mul(v[op.X], v[op.Y])
			case step.Quo:
				z.Quo(v[op.X], v[op.Y])
			case step.FMA:
				z.Add(z.Mul(v[op.X], v[op.Y]), v[op.Z])
			}
		}
		m[0][column], m[1][column] = r.zero().Neg(v[p.Next[0]]), v[p.Next[1]]
	}
	return m
}

func (m matrix) apply(v vector) (w vector) {
	for i, row := range m {
		w[i] = new(big.Float).Mul(row[0], v[0])
		w[i].Add(w[i], new(big.Float).Mul(row[1], v[1]))
	}
	return w
}

func (m matrix) squared() matrix {
	transpose := matrix{{m[0][0], m[1][0]}, {m[0][1], m[1][1]}}
	return matrix{transpose.apply(m[0]), transpose.apply(m[1])}
}

// A motion is a start, and the matrix that each pair of collisions applies to it.
type motion struct {
	start  vector
	powers []matrix // 1, 2, 4, …, as far as they have been needed
	// The last answer, from which a later one is quicker to reach.
	pairs uint64
	last  vector
}

func newMotion(start vector, m matrix) *motion {
	return &motion{start: start, powers: []matrix{m}, last: start}
}

// after returns the velocities after that many pairs of collisions.
func (m *motion) after(pairs uint64) vector {
	if pairs < m.pairs {
		m.pairs, m.last = 0, m.start
	}
	for i, more := 0, pairs-m.pairs; more>>i > 0; i++ {
		if i == len(m.powers) {
			m.powers = append(m.powers, m.powers[i-1].squared())
		}
		if more>>i%2 == 1 {
			m.last, m.pairs = m.powers[i].apply(m.last), m.pairs+1<<i
		}
	}
	return m.last
}
