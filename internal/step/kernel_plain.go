package step

// plainLanes is as many runs as fit the scalar registers of most processors.
const plainLanes = 4

// plainKernels are the twins of the vector kernels, for any processor.
func plainKernels() kernelSet {
	set := kernelSet{name: "plain Go", slowdown: 9, lanes32: plainLanes, lanes64: plainLanes}
	for rec := range Reflection + 1 {
		set.float32[rec] = func(l *lanes[float32], rounds int) { plainKernel(rec, l, rounds) }
		set.float64[rec] = func(l *lanes[float64], rounds int) { plainKernel(rec, l, rounds) }
	}
	set.byProduct = set.float64
	return set
}

// plainKernel spells out its lanes because Go keeps no array in registers.
func plainKernel[T float](rec Recurrence, l *lanes[T], rounds int) {
	a0, a1, a2, a3 := l.a[0], l.a[1], l.a[2], l.a[3]
	b0, b1, b2, b3 := l.b[0], l.b[1], l.b[2], l.b[3]
	w0, w1, w2, w3 := watcher[T]{&l.low[0]}, watcher[T]{&l.low[1]}, watcher[T]{&l.low[2]}, watcher[T]{&l.low[3]}
	x, y, z := &l.k[0], &l.k[1], &l.k[2]
	for range rounds {
		switch rec {
		case Coefficients:
			a0, b0 = w0.watch(coefficientsRound(a0, b0, x[0], y[0], z[0]))
			a1, b1 = w1.watch(coefficientsRound(a1, b1, x[1], y[1], z[1]))
			a2, b2 = w2.watch(coefficientsRound(a2, b2, x[2], y[2], z[2]))
			a3, b3 = w3.watch(coefficientsRound(a3, b3, x[3], y[3], z[3]))
		case Quotient:
			a0, b0 = w0.watch(quotientRound(a0, b0, x[0], y[0], z[0]))
			a1, b1 = w1.watch(quotientRound(a1, b1, x[1], y[1], z[1]))
			a2, b2 = w2.watch(quotientRound(a2, b2, x[2], y[2], z[2]))
			a3, b3 = w3.watch(quotientRound(a3, b3, x[3], y[3], z[3]))
		default:
			a0, b0 = w0.watch(reflectionRound(a0, b0, x[0], y[0]))
			a1, b1 = w1.watch(reflectionRound(a1, b1, x[1], y[1]))
			a2, b2 = w2.watch(reflectionRound(a2, b2, x[2], y[2]))
			a3, b3 = w3.watch(reflectionRound(a3, b3, x[3], y[3]))
		}
	}
	l.a[0], l.a[1], l.a[2], l.a[3] = a0, a1, a2, a3
	l.b[0], l.b[1], l.b[2], l.b[3] = b0, b1, b2, b3
}

// A watcher notes if one lane's a falls below floor.
type watcher[T float] struct{ low *T }

func (w watcher[T]) watch(a, b T) (T, T) {
	if a < floor {
		*w.low = a
	}
	return a, b
}

// Rounding is symmetric about zero, so a round gets the wall's change of sign
// for nothing, by computing −a′ where the recurrence has a′.

func coefficientsRound[T float](a, b, minusP, q, r T) (T, T) {
	return T(minusP*a) - T(q*b), T(r*a) + T(minusP*b)
}

func quotientRound[T float](a, b, minusD, e, t T) (T, T) {
	return (T(minusD*a) - T(e*b)) / t, (T(2*a) + T(minusD*b)) / t
}

func reflectionRound[T float](a, b, R, t T) (T, T) {
	u := (a + T(R*b)) / t
	return a - T(2*u), T(2*u) - b
}
