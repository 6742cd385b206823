package step

// plainLanes is as many runs as fit the scalar registers of most processors.
const plainLanes = 4

// plainKernels are the twins of the vector kernels, for any processor.
func plainKernels() kernelSet {
	set := kernelSet{name: "plain Go", lanes32: plainLanes, lanes64: plainLanes}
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
	x, y, z := &l.k[0], &l.k[1], &l.k[2]
	for range rounds {
		switch rec {
		case Coefficients:
			a0, b0 = coefficients(a0, b0, -x[0], y[0], z[0])
			a1, b1 = coefficients(a1, b1, -x[1], y[1], z[1])
			a2, b2 = coefficients(a2, b2, -x[2], y[2], z[2])
			a3, b3 = coefficients(a3, b3, -x[3], y[3], z[3])
		case Quotient:
			a0, b0 = quotient(a0, b0, -x[0], y[0], z[0])
			a1, b1 = quotient(a1, b1, -x[1], y[1], z[1])
			a2, b2 = quotient(a2, b2, -x[2], y[2], z[2])
			a3, b3 = quotient(a3, b3, -x[3], y[3], z[3])
		default:
			a0, b0 = reflection(a0, b0, x[0], y[0])
			a1, b1 = reflection(a1, b1, x[1], y[1])
			a2, b2 = reflection(a2, b2, x[2], y[2])
			a3, b3 = reflection(a3, b3, x[3], y[3])
		}
		a0, a1, a2, a3 = l.bounce(0, a0), l.bounce(1, a1), l.bounce(2, a2), l.bounce(3, a3)
	}
	l.a[0], l.a[1], l.a[2], l.a[3] = a0, a1, a2, a3
	l.b[0], l.b[1], l.b[2], l.b[3] = b0, b1, b2, b3
}

// bounce turns the light block of lane i round at the wall.
func (l *lanes[T]) bounce(i int, a T) T {
	if a > -floor {
		l.low[i] = -a
	}
	return -a
}
