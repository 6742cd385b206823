package step

import "math"

// A batch is some runs in the lanes of a kernel, all at the same count. A run
// leaves when a stretch of rounds is not regular, and is finished alone from the
// start of that stretch.
type batch[T float] struct {
	*counter
	live    []int // the run in each lane
	rows    []laneRow[T]
	randoms [MaxLanes]generator
	floor   T

	before        []laneRow[T] // the Vars as the stretch began
	randomsBefore [MaxLanes]generator
}

func newBatch[T float](c *counter) *batch[T] {
	p := c.Program
	if c.kernels != nil {
		return &batch[T]{counter: c, rows: make([]laneRow[T], p.ConstantRow(len(p.Exprs), 0)), before: make([]laneRow[T], 2), floor: floor}
	}
	return &batch[T]{counter: c, rows: make([]laneRow[T], p.LowRow()+1), before: make([]laneRow[T], len(p.Vars))}
}

// enter gives the next lane to run i, which the doubles hold at its start.
func (b *batch[T]) enter(i int) {
	// The first round is made alone, since a starts at 0.
	count := b.collide(1)
	if b.v[0] < 0 {
		count += b.collide(1)
	}
	b.progress(count)
	if count < 2 || !b.colliding() || b.ns[i] < minLaneN && b.kernels != nil {
		b.finish(i, count)
		return
	}
	b.place(i)
}

// place puts the doubles' state in the next lane, as run i.
func (b *batch[T]) place(i int) {
	lane := len(b.live)
	b.live = append(b.live, i)
	for j, x := range b.v {
		b.rows[j][lane] = T(x)
	}
	b.rows[b.Program.LowRow()][lane], b.randoms[lane] = T(b.v[0]), b.random
}

// bind returns a compiled kernel as the batch's step, with its constants in place.
func (b *batch[T]) bind(usual, byProduct kernel[T]) func(rounds int) {
	p := b.Program
	for lane := range b.live {
		b.rows[p.LeadRow()][lane] = Lead
	}
	for i, op := range p.Ops {
		for lane := range b.live {
			switch {
			case op.Kind == Const:
				b.rows[p.ConstantRow(op.X, Plain)][lane] = b.rows[i][lane]
				b.rows[p.ConstantRow(op.X, Negated)][lane] = -b.rows[i][lane]
			case op.Kind == Quo && byProduct != nil:
				hi, lo, ok := reciprocal(float64(b.rows[op.Y][lane]))
				for form, x := range [...]float64{hi, lo, 2 * hi, 2 * lo} {
					b.rows[p.ConstantRow(p.Ops[op.Y].X, High+Form(form))][lane] = T(x)
				}
				if !ok {
					byProduct = nil
				}
			}
		}
	}
	if byProduct != nil {
		usual = byProduct
	}
	return func(rounds int) { usual(&b.rows[0], rounds) }
}

// run finishes every run that has entered. None has an N above largest.
func (b *batch[T]) run(step func(rounds int), largest uint64) {
	// A run costs a little for each stretch, and half a stretch alone at its end.
	// The square root balances the two. Assembly cannot be preempted, so a
	// stretch is also kept to about a millisecond.
	const eachStretch = 3e-9
	rounds := int(1 + min(math.Sqrt(1.5*float64(largest)*eachStretch/b.Seconds()), 0.5e-3/MaxLanes/b.CountsSeconds()))
	for count := uint64(2); len(b.live) > 0 && b.err == nil; count += 2 * uint64(rounds) {
		if b.err = b.ctx.Err(); b.err != nil {
			return
		}
		for i := range b.before {
			copy(b.before[i][:len(b.live)], b.rows[i][:])
		}
		if b.Rounding == Stochastic {
			b.randomsBefore = b.randoms
		}
		step(rounds)
		for lane := len(b.live) - 1; lane >= 0 && b.err == nil; lane-- {
			if !b.regular(lane) || count+2*uint64(rounds) > countCap(b.ns[b.live[lane]]) {
				b.finishAlone(lane, count)
				b.leave(lane)
			} else if b.repeats(lane) { // so its count stays 0
				b.leave(lane)
			}
		}
		b.progress(2 * uint64(rounds*len(b.live)))
	}
}

// regular reports whether each round in the lane has been two collisions.
func (b *batch[T]) regular(lane int) bool {
	for i := range b.before {
		if !finite(b.rows[i][lane]) {
			return false
		}
	}
	return b.rows[b.Program.LowRow()][lane] > b.floor
}

// repeats reports whether a regular stretch has left the lane as it found it. Then so will
// every other, and the run does not end. Formats of few bits mostly stall in this way.
func (b *batch[T]) repeats(lane int) bool {
	for i := range b.before {
		if b.rows[i][lane] != b.before[i][lane] {
			return false
		}
	}
	return b.Rounding != Stochastic
}

// finishAlone finishes a lane's run from the start of the stretch.
func (b *batch[T]) finishAlone(lane int, count uint64) {
	for j := range b.v {
		b.v[j] = float64(b.rows[j][lane])
	}
	for j := range b.before {
		b.v[j] = float64(b.before[j][lane])
	}
	b.random = b.randomsBefore[lane]
	b.finish(b.live[lane], count)
}

// leave moves the last run into a lane's place.
func (b *batch[T]) leave(lane int) {
	last := len(b.live) - 1
	for j := range b.rows {
		b.rows[j][lane] = b.rows[j][last]
	}
	for j := range b.before {
		b.rows[j][last] = 0 // left to run on, they might reach the slow subnormals
	}
	b.randoms[lane], b.live[lane] = b.randoms[last], b.live[last]
	b.live = b.live[:last]
}
