package step

// plainLanes is as many runs as fit the scalar registers of most processors.
const plainLanes = 4

// plainKernels are the twins of the vector kernels, for any processor.
func plainKernels() kernelSet {
	set := kernelSet{name: "plain Go", slowdown: 8, lanes32: plainLanes, lanes64: plainLanes}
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
	w0, w1, w2, w3 := wall[T]{&l.low[0]}, wall[T]{&l.low[1]}, wall[T]{&l.low[2]}, wall[T]{&l.low[3]}
	x, y, z := &l.k[0], &l.k[1], &l.k[2]
	for range rounds {
		switch rec {
		case Coefficients:
			a0, b0 = w0.bounce(coefficients(a0, b0, -x[0], y[0], z[0]))
			a1, b1 = w1.bounce(coefficients(a1, b1, -x[1], y[1], z[1]))
			a2, b2 = w2.bounce(coefficients(a2, b2, -x[2], y[2], z[2]))
			a3, b3 = w3.bounce(coefficients(a3, b3, -x[3], y[3], z[3]))
		case Quotient:
			a0, b0 = w0.bounce(quotient(a0, b0, -x[0], y[0], z[0]))
			a1, b1 = w1.bounce(quotient(a1, b1, -x[1], y[1], z[1]))
			a2, b2 = w2.bounce(quotient(a2, b2, -x[2], y[2], z[2]))
			a3, b3 = w3.bounce(quotient(a3, b3, -x[3], y[3], z[3]))
		default:
			a0, b0 = w0.bounce(reflection(a0, b0, x[0], y[0]))
			a1, b1 = w1.bounce(reflection(a1, b1, x[1], y[1]))
			a2, b2 = w2.bounce(reflection(a2, b2, x[2], y[2]))
			a3, b3 = w3.bounce(reflection(a3, b3, x[3], y[3]))
		}
	}
	l.a[0], l.a[1], l.a[2], l.a[3] = a0, a1, a2, a3
	l.b[0], l.b[1], l.b[2], l.b[3] = b0, b1, b2, b3
}

// A wall turns one lane's light block round, and notes if it was not due to.
type wall[T float] struct{ low *T }

func (w wall[T]) bounce(a, b T) (T, T) {
	if a > -floor {
		*w.low = -a
	}
	return -a, b
}
