package step

import (
	"math"
	"math/big"
	"slices"

	"example.com/galperin/internal/bigmul"
)

// general runs a loop's code as it stands, in any arithmetic. It defines what
// [hardware] must do.
type general struct{ numbers }

// numbers are the values of a loop's Ops.
type numbers interface {
	seconds(c command) float64 // that it will take
	compute(v int)
	move(to, from int)
	compare(x, y int) order
	collide()
	bounce()
	finite(v int) bool
	value(v int) Value
}

func (g general) frames(r *running) {
	l := r.Loop
	holds := func(x int, o order, y int) bool { return g.compare(x, y)&o != 0 }
	for !r.over {
		r.frame++
		for i, v := range l.state {
			g.move(l.saved[i], v)
		}
		count := r.count
		for next := 0; next < len(l.code); {
			c := l.code[next]
			if r.work(g.seconds(c)); r.over {
				return
			}
			switch next++; c.action {
			case compute:
				g.compute(c.to)
			case move:
				g.move(c.to, c.x)
			case jump:
				if holds(c.x, c.when, c.y) {
					next = c.to
				}
			case collide:
				r.colliding(false, holds(lightV, less|same, heavyV))
				g.collide()
				r.collided(false)
			case bounce:
				r.colliding(true, holds(lightV, greater|same, zero))
				g.bounce()
				r.collided(true)
			}
		}
		r.work(g.seconds(command{action: compute, to: farFace}) + float64(2*len(l.state))*g.seconds(command{action: move}))
		f := facts{quiet: count == r.count, finite: true}
		if f.quiet && holds(lightV, greater|same, zero) {
			g.compute(farFace)
			f.parted, f.passed = holds(lightV, less|same, heavyV), holds(lightX, greater, farFace)
		}
		for i, v := range l.state {
			f.changed, f.finite = f.changed || !holds(v, same, l.saved[i]), f.finite && g.finite(v)
		}
		r.after(f)
	}
}

func orderOf(sign int) order { return less << (sign + 1) }

// floats are a loop's numbers in a format. The step has a state of its own, and so
// its own random bits, which are those of a run without frames.
type floats struct {
	body, step *software
	each       float64 // seconds of a command
}

func newFloats(s Simulator) (*floats, error) {
	step, err := newSoftware(s.Arithmetic, s.Ratio)
	if err != nil {
		return nil, err
	}
	body, err := newSoftware(s.body(), s.Ratio, s.start()...)
	if err != nil {
		return nil, err
	}
	return &floats{body, step, floatSeconds(s.Format)}, nil
}

// floatSeconds is the nominal time of an operation in big.Float.
func floatSeconds(f Format) float64 { return bigProduct(math.Ceil(float64(f.Bits)/64)) * 1e-9 }

func (f *floats) seconds(c command) float64 {
	switch c.action {
	case compute:
		return f.each
	case collide:
		return f.each * float64(len(f.step.Ops)) / 2
	}
	return f.each / 8
}

func (x *number) set(y number) {
	x.Set(y.Float)
	x.nan = y.nan
}

func (f *floats) compute(v int)     { f.body.apply(&f.body.v[v], f.body.Ops[v]) }
func (f *floats) move(to, from int) { f.body.v[to].set(f.body.v[from]) }
func (f *floats) bounce()           { f.body.collide(true) }
func (f *floats) finite(v int) bool { return f.body.v[v].finite() }
func (f *floats) value(v int) Value { return Value{Float: f.body.value(v)} }

func (f *floats) compare(x, y int) order {
	if f.body.v[x].nan || f.body.v[y].nan {
		return unordered
	}
	return orderOf(f.body.v[x].Cmp(f.body.v[y].Float))
}

func (f *floats) collide() {
	for v := range 2 {
		f.step.v[v].set(f.body.v[v])
	}
	f.step.collide(false)
	for v := range 2 {
		f.body.v[v].set(f.step.v[v])
	}
}

// fractions are a loop's numbers, exactly. None is ever changed in place, and nil is
// what comes of a division by zero.
type fractions struct {
	*Program
	ratio *big.Rat
	v     []*big.Rat
}

func newFractions(s Simulator) (*fractions, error) {
	f := &fractions{s.Loop.Program, s.Ratio.rat(), s.Loop.exactValues(s.Ratio)}
	if slices.Contains(f.v, nil) {
		return nil, ErrZeroDivisor
	}
	for v, x := range s.start() {
		f.v[v] = x.rat()
	}
	return f, nil
}

func (x Fraction) rat() *big.Rat { return new(big.Rat).SetFrac(x.Num, x.Den) }

func (f *fractions) seconds(c command) float64 {
	bits := func(operands ...int) (total float64) {
		for _, v := range operands {
			if x := f.v[v]; x != nil {
				total += float64(max(x.Num().BitLen(), x.Denom().BitLen()))
			}
		}
		return total
	}
	switch c.action {
	case compute:
		op := f.Ops[c.to]
		if op.Kind == Cast {
			return bigmul.GCDSeconds(bits(op.X) + float64(f.Casts[op.Z].Bits))
		}
		return bigmul.GCDSeconds(bits(op.operands()...))
	case collide:
		return 4 * bigmul.GCDSeconds(bits(lightV))
	}
	return bigmul.GCDSeconds(bits(c.x, c.y)/2) / 4
}

func (f *fractions) compute(v int) {
	op := f.Ops[v]
	if f.v[v] = nil; !slices.ContainsFunc(op.operands(), func(x int) bool { return f.v[x] == nil }) {
		f.v[v] = f.exactly(op, f.v)
	}
}

func (f *fractions) move(to, from int) { f.v[to] = f.v[from] }
func (f *fractions) finite(v int) bool { return f.v[v] != nil }
func (f *fractions) value(v int) Value { return Value{Rat: f.v[v]} }

func (f *fractions) compare(x, y int) order {
	switch x, y := f.v[x], f.v[y]; {
	case x == nil || y == nil:
		return unordered
	case x == y:
		return same
	default:
		return orderOf(x.Cmp(y))
	}
}

func (f *fractions) collide() {
	if f.finite(lightV) && f.finite(heavyV) {
		f.v[lightV], f.v[heavyV] = elastic(f.ratio, f.v[lightV], f.v[heavyV])
	}
}

func (f *fractions) bounce() {
	if f.finite(lightV) {
		f.v[lightV] = new(big.Rat).Neg(f.v[lightV])
	}
}
