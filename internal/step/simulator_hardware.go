package step

import (
	"math"
	"math/big"
	"slices"
)

// hardware runs a loop in float32 or float64, to nearest. Choosing the next operation
// costs more than its arithmetic, so one operation does several commands: every sum,
// product and move is x·y ± u·v, and every comparison is of x + y with u + v. A factor of
// 1 and a term of 0 change nothing but the sign of a zero, which nothing heeds.
type hardware[T float] struct {
	code      []fused[T]
	body      []cell[T]  // one for each of the loop's Ops
	state     []*cell[T] // those that last from frame to frame
	assigned  []*cell[T] // those of them, but for x and X, that the loop assigns to
	one, none cell[T]
	bits      uint
}

// A cell is one value of a loop or its step.
type cell[T float] struct {
	value T
	saved T // as the frame began
	flight[T]

	// Of a cell of the state, in flight:
	earlier T // its value some frames ago
	step    T // what a frame adds
	last    T // its value as the last of the frames begins
}

// A fused is one operation, which may do the work of several commands.
type fused[T float] struct {
	does           operator
	when           order
	next           int32
	to, x, y, u, v *cell[T]
	apply          func(x, y, u T) T
}

type operator uint8

const (
	addProducts      operator = iota // to = x·y + u·v
	subtractProducts                 // to = x·y − u·v
	compareSums                      // go to next if the order of x + y and u + v is one of when
	applyFunction                    // to = apply(x, y, u)
	beginCollide                     // the step's operations follow
	makeBounce
	showCollide
	showBounce
	endFrame
)

// operationSeconds is the nominal time of an operation.
const operationSeconds = 2.5e-9

func newHardware[T float](s Simulator, start *floats) *hardware[T] {
	h := &hardware[T]{bits: s.Format.Bits}
	h.one.value, h.none.fixed = 1, true
	cells := func(values []number) (own []cell[T], pointers []*cell[T]) {
		own = make([]cell[T], len(values))
		for i, x := range values {
			value, _ := x.Float64()
			own[i].value, own[i].saved, pointers = T(value), T(value), append(pointers, &own[i])
		}
		return own, pointers
	}
	body, step := linker[T]{hardware: h, Program: s.Loop.Program, show: s.Show != nil}, linker[T]{hardware: h, Program: s.Program}
	h.body, body.cells = cells(start.body.v)
	_, step.cells = cells(start.step.v)
	copy(step.cells, body.cells[:2])
	for _, v := range s.Loop.state {
		h.state = append(h.state, body.cells[v])
		if v != lightX && v != heavyX && slices.ContainsFunc(s.Loop.code, func(c command) bool { return c.action == move && c.to == v }) {
			h.assigned = append(h.assigned, body.cells[v])
		}
	}
	body.link(s.Loop.code, func() { step.link(s.Program.commands(), nil) })
	h.code = append(h.code, fused[T]{does: endFrame})
	return h
}

// commands returns a step as a loop's code.
func (p *Program) commands() (code []command) {
	for i, op := range p.Ops {
		if op.Kind >= Neg {
			code = append(code, command{action: compute, to: i})
		}
	}
	for v := len(p.Vars) - 1; v >= 0; v-- {
		code = append(code, command{action: move, to: v, x: p.Next[v]})
	}
	return code
}

// A linker turns a program's commands into operations.
type linker[T float] struct {
	*hardware[T]
	*Program
	cells []*cell[T]
	show  bool
}

func (l linker[T]) link(code []command, linkStep func()) {
	// A value that is used only once, and in the right way, is left to its user. That is in
	// the same statement, so its operands are still the same.
	uses, inside := make([]int, len(l.Ops)), make([]bool, len(l.Ops))
	use := func(v int, fits bool) {
		uses[v]++
		inside[v] = fits && uses[v] == 1
	}
	for _, c := range code {
		switch c.action {
		case compute:
			op := l.Ops[c.to]
			for _, v := range op.operands() {
				use(v, (op.Kind == Add || op.Kind == Sub) && l.Ops[v].Kind == Mul)
			}
		case move:
			use(c.x, false)
		case jump:
			for _, v := range []int{c.x, c.y} {
				op := l.Ops[v]
				use(v, op.Kind == Add && l.Ops[op.X].Kind != Mul && l.Ops[op.Y].Kind != Mul)
			}
		}
	}
	parts := func(v int, neutral *cell[T]) (x, y *cell[T]) {
		if inside[v] {
			return l.cells[l.Ops[v].X], l.cells[l.Ops[v].Y]
		}
		return l.cells[v], neutral
	}

	starts, jumps := make([]int32, len(code)+1), map[int]int{}
	for i, c := range code {
		starts[i] = int32(len(l.code))
		o := fused[T]{x: &l.none, y: &l.none, u: &l.none, v: &l.none}
		switch c.action {
		case compute:
			if inside[c.to] {
				continue
			}
			op := l.Ops[c.to]
			switch o.to = l.cells[c.to]; op.Kind {
			case Neg:
				o.does, o.u, o.v = subtractProducts, l.cells[op.X], &l.one
			case Mul:
				o.x, o.y = l.cells[op.X], l.cells[op.Y]
			case Sub:
				o.does = subtractProducts
				fallthrough
			case Add:
				o.x, o.y = parts(op.X, &l.one)
				o.u, o.v = parts(op.Y, &l.one)
			default:
				o.does, o.apply, o.x, o.y = applyFunction, l.function(op), l.cells[op.X], l.cells[op.Y]
				if op.Kind == FMA {
					o.u = l.cells[op.Z]
				}
			}
		case move:
			if uses[c.x] == 1 && i > 0 && code[i-1] == (command{action: compute, to: c.x}) {
				l.code[len(l.code)-1].to = l.cells[c.to]
				continue
			}
			o.to, o.x, o.y = l.cells[c.to], l.cells[c.x], &l.one
		case jump:
			o.does, o.when, jumps[len(l.code)] = compareSums, c.when, c.to
			o.x, o.y = parts(c.x, &l.none)
			o.u, o.v = parts(c.y, &l.none)
		case collide, bounce:
			if o.does = showBounce; c.action == bounce {
				l.code = append(l.code, fused[T]{does: makeBounce})
			} else {
				o.does, l.code = showCollide, append(l.code, fused[T]{does: beginCollide})
				linkStep()
			}
			if !l.show {
				continue
			}
		}
		l.code = append(l.code, o)
	}
	starts[len(code)] = int32(len(l.code))
	for at, to := range jumps {
		l.code[at].next = starts[to]
	}
}

// function returns what computes an Op that is no sum or product.
func (l linker[T]) function(op Op) func(x, y, u T) T {
	switch {
	case op.Kind == Quo:
		return func(x, y, _ T) T { return x / (y + 0) } // the sum clears the sign of a zero
	case op.Kind == Round:
		return func(x, _, _ T) T { return T(math.RoundToEven(float64(x))) }
	case op.Kind == FMA && l.bits == Float32.Bits:
		return func(x, y, u T) T { return T(toOdd(twoSum(float64(float64(x)*float64(y)), float64(u)))) }
	case op.Kind == FMA:
		return func(x, y, u T) T { return T(math.FMA(float64(x), float64(y), float64(u))) }
	case l.Casts[op.Z].is(Float64):
		return func(x, _, _ T) T { return x }
	}
	to := l.Casts[op.Z]
	narrow := newCast(to, Nearest)
	return func(x, _, _ T) T {
		if z := narrow.round(float64(x), Nearest, 0); z == z || x != x {
			return T(z)
		}
		z, _ := to.Quo(big.NewFloat(float64(x)), big.NewFloat(1)).Float64() // at the top of the range, or past it
		if to.NoInfinity && !finite(z) {
			z = math.NaN()
		}
		return T(z)
	}
}

func (h *hardware[T]) value(v int) Value {
	if x := h.body[v].value; finite(x) {
		return Value{Float: new(big.Float).SetPrec(h.bits).SetFloat64(float64(x + 0))}
	}
	return Value{}
}

func (h *hardware[T]) frames(r *running) {
	const burst = 128
	for !r.over {
		for _, c := range h.state {
			c.earlier = c.value
		}
		count := r.count
		h.interpret(r, r.frame+burst)
		if r.work(burst * float64(len(h.code)) * operationSeconds); r.count == count {
			h.fly(r)
		}
	}
}

// interpret runs up to the end of a frame, or of the run.
func (h *hardware[T]) interpret(r *running, last uint64) {
	code, v := h.code, (*[zero]cell[T])(h.body)
	quiet := true
	r.frame++
	for next := 0; ; {
		o := &code[next]
		next++
		// A chain of tests, the commonest first, is quicker than a switch's table.
		if o.does == addProducts {
			o.to.value = T(o.x.value*o.y.value) + T(o.u.value*o.v.value)
			continue
		}
		if o.does == compareSums {
			is := unordered
			if left, right := o.x.value+o.y.value, o.u.value+o.v.value; left < right {
				is = less
			} else if left > right {
				is = greater
			} else if left == right {
				is = same
			}
			if is&o.when != 0 {
				next = int(o.next)
			}
			continue
		}
		if o.does == endFrame {
			a, b, x, X := v[lightV].value, v[heavyV].value, v[lightX].value, v[heavyX].value
			sum := a + b + (x + X)
			if !quiet && len(h.assigned) == 0 && r.frame != last && r.count <= r.cap && finite(sum) { // the test below, in short
				v[lightX].saved, v[heavyX].saved = x, X
				r.frame++
				next, quiet = 0, true
				continue
			}
			changed := x != v[lightX].saved || X != v[heavyX].saved
			v[lightX].saved, v[heavyX].saved = x, X
			for _, c := range h.assigned {
				changed, sum, c.saved = changed || c.value != c.saved, sum+c.value, c.value
			}
			// This passes most frames, and none that could be the last.
			if r.frame == last || !finite(sum) || r.count > r.cap || quiet && (!changed || a >= 0 && (a <= b || x > X+v[heavyWidth].value)) {
				if h.after(r, quiet, changed); r.over || r.frame == last {
					return
				}
			}
			r.frame++
			next, quiet = 0, true
			continue
		}
		switch o.does {
		case subtractProducts:
			o.to.value = T(o.x.value*o.y.value) - T(o.u.value*o.v.value)
		case beginCollide:
			quiet = false
			r.colliding(false, v[lightV].value <= v[heavyV].value)
		case makeBounce:
			quiet = false
			r.colliding(true, v[lightV].value >= 0)
			v[lightV].value = -v[lightV].value
		case applyFunction:
			o.to.value = o.apply(o.x.value, o.y.value, o.u.value)
		default:
			r.collided(o.does == showBounce)
		}
	}
}

func (h *hardware[T]) after(r *running, quiet, changed bool) {
	a, b, x, far := h.body[lightV].value, h.body[heavyV].value, h.body[lightX].value, h.body[heavyX].value+h.body[heavyWidth].value
	r.after(facts{quiet, 0 <= a && a <= b, 0 <= a && x > far, changed, !slices.ContainsFunc(h.state, func(c *cell[T]) bool { return !finite(c.value) })})
}
