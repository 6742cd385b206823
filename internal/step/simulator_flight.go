package step

// Between collisions most loops take the same branches in every frame, and all that a
// frame does is add a fixed amount to each position. Such frames are made by those
// additions alone, each one rounded as the loop would round it.
//
// A repeated addition moves one way, so over some frames a value stays between its first
// and its last. Rounding keeps order, so bounds on the operands of a sum or a product give
// bounds on its result, with no allowance for error. If the bounds decide every
// comparison, then all of those frames took the same branches, and the additions were
// all that they did. If not, the additions are dropped, and fewer are tried.

// flight is what is known of a cell over some frames without a collision.
type flight[T float] struct {
	low, high T
	fixed     bool     // it is the same in every frame
	from      *cell[T] // if not nil, it is what that was as the frame began, plus by
	by        T
}

func constantly[T float](x T) flight[T] { return flight[T]{low: x, high: x, fixed: true} }

// flightSeconds is the nominal time of one addition.
const flightSeconds = 1.3e-9

// fly makes as many frames as it can.
func (h *hardware[T]) fly(r *running) {
	for _, c := range h.state {
		c.last = c.value
	}
	if r.over || !h.survey() {
		return
	}
	for _, c := range h.state {
		c.step = c.by
	}
	const fewest, most = 32, 1 << 14
	for n := 4 * fewest; n >= fewest && !r.over; {
		changes := false // in the last frame, and so in each
		for _, c := range h.state {
			if c.last = c.value; c.step != 0 {
				c.last = repeat(c.value, c.step, n-1)
				changes = changes || c.last+c.step != c.last
				r.work(float64(n) * flightSeconds)
			}
		}
		if !changes || !h.survey() {
			n /= 8
			continue
		}
		for _, c := range h.state {
			c.value, c.saved = c.last+c.step, c.last+c.step
		}
		r.frame, n = r.frame+uint64(n), min(2*n, most)
	}
}

func repeat[T float](x, step T, n int) T {
	for range n {
		x += step
	}
	return x
}

// survey reports whether every frame that begins with the state between its value and
// its last only adds to it, and lets the run go on.
func (h *hardware[T]) survey() bool {
	for i := range h.body {
		h.body[i].flight = constantly(h.body[i].value)
	}
	for _, c := range h.state {
		if c.value != c.earlier {
			c.low, c.high, c.fixed, c.from = min(c.value, c.last), max(c.value, c.last), false, c
		}
	}
	for next := 0; h.code[next].does != endFrame; {
		o := &h.code[next]
		next++
		switch {
		case o.does == compareSums:
			left, right := o.x.plus(o.y.flight), o.u.plus(o.v.flight)
			if possible := left.orders(right); possible&^o.when == 0 {
				next = int(o.next)
			} else if possible&o.when != 0 {
				return false
			}
		case o.does == addProducts:
			o.to.flight = h.product(o.x, o.y).plus(h.product(o.u, o.v))
		case o.does == subtractProducts:
			o.to.flight = h.product(o.x, o.y).plus(h.product(o.u, o.v).negated())
		case o.does == applyFunction && o.x.fixed && o.y.fixed && o.u.fixed:
			o.to.flight = constantly(o.apply(o.x.low, o.y.low, o.u.low))
		default:
			return false
		}
	}
	for i, c := range h.state {
		adds, stays := c.from == c && i > heavyV, c.fixed && c.low == c.value && c.value == c.earlier
		if !adds && !stays || !finite(c.low) || !finite(c.high) {
			return false
		}
	}
	// The velocities are those of a frame that did not end the run by parting.
	return h.body[lightV].value < 0 || h.body[lightX].high <= h.body[heavyX].low+h.body[heavyWidth].value
}

func (h *hardware[T]) product(x, y *cell[T]) flight[T] {
	if y == &h.one {
		return x.flight
	}
	p, q, r, s := T(x.low*y.low), T(x.low*y.high), T(x.high*y.low), T(x.high*y.high)
	return flight[T]{low: min(p, q, r, s), high: max(p, q, r, s), fixed: x.fixed && y.fixed}
}

func (x flight[T]) negated() flight[T] { return flight[T]{low: -x.high, high: -x.low, fixed: x.fixed} }

func (x flight[T]) plus(y flight[T]) flight[T] {
	if x.fixed {
		x, y = y, x
	}
	z := flight[T]{low: x.low + y.low, high: x.high + y.high, fixed: x.fixed && y.fixed}
	if y.fixed && (x.by == 0 || y.low == 0) { // so that there is one rounding
		z.from, z.by = x.from, x.by+y.low
	}
	if z.from == nil {
		z.by = 0
	}
	return z
}

// orders returns those that the two may have. Past an overflow, that is any.
func (x flight[T]) orders(y flight[T]) (possible order) {
	if !finite(x.low) || !finite(x.high) || !finite(y.low) || !finite(y.high) {
		return anyOrder
	}
	if x.low < y.high {
		possible |= less
	}
	if x.high > y.low {
		possible |= greater
	}
	if x.low <= y.high && y.low <= x.high {
		possible |= same
	}
	return possible
}
