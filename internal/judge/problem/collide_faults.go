package problem

import "math"

func collideFaults(bool) []fault {
	formulas := family[formula]
	shortPi := formulas("uses a short π, such as 3.14", shortQuotients()...)
	shortPi.spelling, shortPi.remedy = `\b3\.1\d{0,4}\b`, "take π from the language's library"

	// A small number alone may be a time step or a tolerance. This one is taken from a quotient that is rounded.
	epsilon := formulas("subtracts too large an epsilon before rounding down", nudgedQuotients()...)
	epsilon.spelling = `(?i)(floor|int|long|trunc)\b.*(\bm?_?pi\b|atan).*-\s*(0?\.0{0,3}[1-9]|\de-0?[1-4]\b)`
	epsilon.remedy = "up to N = 500, π/θ can be as little as 0.002 above an integer, so use 1e-9"

	return []fault{
		formulas("takes ⌊π/θ⌋ with no case for N = 1", fourAtOne),
		formulas("has a stop test that misses a light block at rest", fourAtOne),
		formulas("rounds πN down", multiplesOfPi(math.Floor)...),
		formulas("rounds πN to the nearest integer", multiplesOfPi(math.Round)...),
		shortPi,
		epsilon,
		formulas("uses the mass N instead of N²", massN),
		formulas("does not count the hits on the wall", blocksOnly),
		formulas("stops once the heavy block turns", earlyStop(false, false), earlyStop(false, true), earlyStop(true, false), earlyStop(true, true)),
		formulas("keeps the velocities in integers", integerSimulations()...),
	}
}

// A formula is a program that prints a function of N, rounded down. NaN stands
// for a value that hangs on the last bit of a float, or on an overflow.
type formula func(n collideCase) float64

// predict says nothing of an N past the statement's. The families are complete
// only that far, and some take N steps.
func (f formula) predict(c Case) ([]int, bool) {
	if c.(collideCase) > maxN {
		return nil, false
	}
	x := f(c.(collideCase))
	return []int{int(x)}, !math.IsNaN(x)
}

// theta is the angle θ.
func (n collideCase) theta() float64 { return math.Atan(1 / float64(n)) }

func fourAtOne(n collideCase) float64 { return float64(either(n == 1, 4, n.count())) }

// shortPis are π as people type it.
var shortPis = []float64{3, 3.1, 3.14, 3.141, 3.142, 3.1415, 3.1416, 3.14159, 22.0 / 7}

func multiplesOfPi(round func(float64) float64) (programs []formula) {
	for _, pi := range append([]float64{math.Pi}, shortPis[2:]...) {
		programs = append(programs, func(n collideCase) float64 { return round(pi * float64(n)) })
	}
	return programs
}

// shortQuotients come without a special case for N = 1, and with one.
func shortQuotients() (programs []formula) {
	for _, pi := range shortPis {
		programs = append(programs, func(n collideCase) float64 { return pi / n.theta() },
			func(n collideCase) float64 { return either(n == 1, 3, pi/n.theta()) })
	}
	return programs
}

// nudgedQuotients are ⌊π/θ − ε⌋ for every ε up to a half. The outputs change only
// where ε passes the fraction of some π/θ, so those are all the members needed.
// A few more take ε from π before dividing.
func nudgedQuotients() (programs []formula) {
	for at := collideCase(2); at <= maxN; at++ {
		if _, fraction := math.Modf(math.Pi / at.theta()); fraction < 0.5 {
			programs = append(programs, func(n collideCase) float64 { return math.Pi/n.theta() - (fraction + 1e-9) })
		}
	}
	for _, epsilon := range []float64{1e-4, 1e-3, 1e-2, 1e-1} {
		programs = append(programs, func(n collideCase) float64 { return (math.Pi - epsilon) / n.theta() })
	}
	return programs
}

func massN(n collideCase) float64 {
	if n == 1 || n == 3 { // π/θ is an integer
		return math.NaN()
	}
	return math.Pi / math.Atan(1/math.Sqrt(float64(n)))
}

// blocksOnly counts every other collision, from the first.
func blocksOnly(n collideCase) float64 { return float64((n.count() + 1) / 2) }

// earlyStop is a simulation that ends when the heavy block has turned. It may take
// one at rest to have turned, and may still count the last wall hit.
func earlyStop(atRest, lastWall bool) formula {
	return func(n collideCase) float64 {
		ratio, light, heavy := float64(n*n), 0.0, -1.0
		for count := 1.0; ; count++ {
			light, heavy = ((1-ratio)*light+2*ratio*heavy)/(1+ratio), (2*light+(ratio-1)*heavy)/(1+ratio)
			turned := heavy > 0 || heavy == 0 && atRest
			if light < 0 && (!turned || lastWall) {
				light, count = -light, count+1
			}
			if turned {
				return count
			}
		}
	}
}

// A division rounds a/b, for b > 0, to an integer. C truncates. Python floors, which
// is a ceiling if the other direction is taken as positive.
type division func(a, b int64) int64

func truncating(a, b int64) int64 { return a / b }
func flooring(a, b int64) int64   { return either(a < 0, a-b+1, a) / b }
func ceiling(a, b int64) int64    { return -flooring(-a, b) }

// An integerStep collides a block of mass 1 at velocity a with one of mass m at b.
type integerStep func(divide division, m, a, b int64) (int64, int64)

func dividingSums(divide division, m, a, b int64) (int64, int64) {
	return divide((1-m)*a+2*m*b, 1+m), divide(2*a+(m-1)*b, 1+m)
}

func dividingTerms(divide division, m, a, b int64) (int64, int64) {
	return divide((1-m)*a, 1+m) + divide(2*m*b, 1+m), divide(2*a, 1+m) + divide((m-1)*b, 1+m)
}

func dividingMomentum(divide division, m, a, b int64) (int64, int64) {
	u := divide(2*(a+m*b), 1+m)
	return u - a, u - b
}

// integerSimulations start from every speed to 100, and from the round ones beyond.
func integerSimulations() (programs []formula) {
	add := func(speed int64) {
		for _, divide := range []division{truncating, flooring, ceiling} {
			programs = append(programs, inIntegers(speed, divide, dividingSums), inIntegers(speed, divide, dividingTerms), inIntegers(speed, divide, dividingMomentum))
		}
	}
	for speed, step := int64(1), int64(1); speed <= 1e9; speed += step {
		add(speed)
		step *= either[int64](speed == 100*step, 10, 1)
	}
	for speed := int64(128); speed <= 1<<30; speed *= 2 {
		add(speed)
	}
	return programs
}

func inIntegers(speed int64, divide division, step integerStep) formula {
	return func(n collideCase) (count float64) {
		for light, heavy := int64(0), -speed; light > heavy; count++ {
			if light, heavy = step(divide, int64(n*n), light, heavy); light < 0 {
				light, count = -light, count+1
			}
			if count >= float64(8*n+16) { // it has gained energy, and may overflow or never end
				return math.NaN()
			}
		}
		return count
	}
}
