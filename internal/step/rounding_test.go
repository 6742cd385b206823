package step

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/galperin/internal/testenv"
)

var roundings = []Rounding{Nearest, Zero, Up, Down, Stochastic}

func ieee(bits, exponentBits uint) Format { return Format{Bigfloat.Name, bits, exponentBits} }

var operations = map[Kind]string{Add: "x + y", Sub: "x - y", Mul: "x*y", Quo: "x/y", FMA: "fma(x, y, z)"}

// The Vars of an operation's program.
const resultVar, firstOperand = 2, 3

// An operation is a step that makes one rounding, on every engine that takes it.
type operation struct {
	Arithmetic
	kind    Kind
	state   *software
	engines map[string]func() *big.Rat // nil if the engine leaves it to big.Float
	taken   map[string]int
}

func newOperation(f Format, r Rounding, kind Kind) *operation {
	c, _ := compile("w, x, y, z = w, x, y, z; w = " + operations[kind])
	o := &operation{Arithmetic: Arithmetic{Format: f, Rounding: r, Program: c.Program}, kind: kind, taken: map[string]int{}}
	o.state, _ = newSoftware(o.Arithmetic, Textbook(one, one))
	o.engines = map[string]func() *big.Rat{}
	add := func(e engine) {
		o.engines[fmt.Sprintf("%T", e)] = func() *big.Rat {
			if e.advance(o.state, 1) == 0 {
				return nil
			}
			return ratOf(o.state.v[resultVar].Float)
		}
	}
	if e := o.newEngine(o.state); e != nil {
		add(e)
	}
	if o.fitsLimbs() {
		add(newLimbs(o.state))
	}
	if o.Lanes() > 1 {
		b := newBatch[float64](&counter{doubles: newDoubles(o.Arithmetic)})
		b.live = make([]int, 7)
		o.engines["the vector interpreter"] = func() *big.Rat {
			b.load(o.state)
			for j := range o.Program.Vars {
				b.rows[j][6] = b.v[j]
			}
			b.rows[0][6], b.rows[o.Program.LowRow()][6], b.randoms[6] = -1, 1, b.random
			interpreted(b)(1)
			return new(big.Rat).SetFloat64(b.rows[resultVar][6])
		}
	}
	return o
}

func (o *operation) check(t *testing.T, random generator, operands ...*big.Float) {
	t.Helper()
	reset := func() {
		for i, x := range append([]*big.Float{big.NewFloat(0), big.NewFloat(-1), big.NewFloat(0)}, operands...) {
			o.state.v[i] = number{Float: o.state.v[i].Set(x)}
		}
		o.state.random = random
	}
	want := operateExactly(o.kind, ratOf(operands[0]), ratOf(operands[1]), ratOf(operands[2]))
	if copied := random; want != nil {
		want = roundExactly(want, o.Format, o.Rounding, copied.draw())
	}
	compare := func(engine string, got *big.Rat) {
		if !equal(got, want) {
			t.Fatalf("%s, %v, %v: %s of %x is %v, want %v", engine, o.Format, o.Rounding, operations[o.kind], operands, got, want)
		}
	}
	reset()
	if o.state.collide(false); o.state.v[resultVar].finite() {
		compare("big.Float", ratOf(o.state.v[resultVar].Float))
	} else {
		compare("big.Float", nil)
	}
	for name, engine := range o.engines {
		reset()
		if got := engine(); got != nil {
			o.taken[name]++
			compare(name, got)
		}
	}
}

// eachOperation also checks that no engine has passed by declining its work.
func eachOperation(t *testing.T, f Format, test func(*operation) (cases int)) {
	for _, r := range roundings {
		for kind := range operations {
			o := newOperation(f, r, kind)
			cases := test(o)
			for name := range o.engines {
				if o.taken[name] < cases/4 {
					t.Errorf("%s took %d of %d cases of %s in %v", name, o.taken[name], cases, operations[kind], f)
				}
			}
		}
	}
}

func TestEveryPairOfASmallFormat(t *testing.T) {
	f := testenv.Cases(ieee(3, 3), ieee(4, 4))
	values := []*big.Float{new(big.Float)}
	emin, emax := f.Exponents()
	for x, place := 0.0, math.Ldexp(1, emin+1-int(f.Bits)); x+place < math.Ldexp(2, emax); {
		if x += place; x == math.Ldexp(place, int(f.Bits)) {
			place *= 2
		}
		values = append(values, big.NewFloat(x), big.NewFloat(-x))
	}
	if want := (1<<f.ExponentBits-1)<<f.Bits - 1; len(values) != want {
		t.Fatalf("%d finite values, want %d", len(values), want)
	}
	random := rand.New(rand.NewPCG(1, 1))
	eachOperation(t, f, func(o *operation) int {
		for _, x := range values {
			for _, y := range values {
				o.check(t, newGenerator(random.Uint64(), 0), x, y, values[random.IntN(len(values))])
			}
		}
		return len(values) * len(values)
	})
}

// randomValue is near 2^exponent. Its bits come in long runs, or are few, which
// makes ties, carries and cancellations likely.
func randomValue(random *rand.Rand, f Format, exponent int) *big.Float {
	m, longest := big.NewInt(1), 1+random.IntN(int(f.Bits))>>(2*random.IntN(4))
	for bit := uint(random.IntN(2)); m.BitLen() < int(f.Bits); bit ^= 1 {
		for range min(1+random.IntN(longest+1), int(f.Bits)-m.BitLen()) {
			m.SetBit(m.Lsh(m, 1), 0, bit)
		}
	}
	if random.IntN(3) == 0 {
		m.Rsh(m, random.UintN(f.Bits))
	}
	if random.IntN(4) == 0 {
		m.SetBit(m, 0, 1)
	}
	x := new(big.Rat).Mul(new(big.Rat).SetInt(m), powerOfTwo(exponent+1-m.BitLen()))
	x.Mul(x, big.NewRat([]int64{0, 1, -1}[(random.IntN(41)+19)/20], 1))
	return new(big.Float).SetPrec(f.Bits).SetRat(roundExactly(x, f, Zero, 0))
}

func TestRandomOperations(t *testing.T) {
	all := append(Formats()[1:], ieee(2, 2), ieee(24, 12), ieee(25, 6), ieee(200, 10))
	for _, bits := range []uint{2, 20, 24, 25, 30, 31, 53, 62, 63, 64, 65, 96, 126, 127, 128, 129, 192, 256, 257, 520, 1024, 64 * MaxColumnWords, 64*MaxColumnWords + 1, maxLimbBits + 1} {
		all = append(all, Big(bits))
	}
	for _, f := range all {
		random := rand.New(rand.NewPCG(2, uint64(f.Bits)))
		emin, emax := f.Exponents()
		emin, emax, p := max(emin, -1100), min(emax, 1100), int(f.Bits)
		near := func(e int) int {
			return e + (1-2*random.IntN(2))*([]int{0, 0, p, 2 * p, 64, random.IntN(p + 70)}[random.IntN(6)]+random.IntN(5)-2)
		}
		eachOperation(t, f, func(o *operation) int {
			cases := 5 + testenv.Cases(4000, 40_000)/(100+p)
			for range cases {
				e := []int{0, 0, 0, 0, 0, emin, emin / 2, emax, emax / 2}[random.IntN(9)]
				x, y := randomValue(random, f, e), randomValue(random, f, min(emax-1, near(e*random.IntN(2))))
				product := operateExactly(Mul, ratOf(x), ratOf(y), new(big.Rat))
				z := randomValue(random, f, near(x.MantExp(nil)+y.MantExp(nil)))
				switch random.IntN(8) {
				case 0:
					z.SetRat(roundExactly(product.Neg(product), f, Zero, 0))
				case 1: // which divides by y exactly, or all but so
					x.SetRat(roundExactly(product, f, Zero, 0))
				case 2:
					y.SetRat(roundExactly(operateExactly(Add, ratOf(x), ratOf(randomValue(random, f, e-random.IntN(p+2))), product), f, Zero, 0))
				}
				o.check(t, newGenerator(random.Uint64(), 0), x, y, z)
			}
			return cases / 2
		})
	}
}

func TestColumnsEqualTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for i := range 20 * (MaxColumnWords + 1) {
		var x, y, got, want longWords
		for j := range x {
			x[j], y[j] = pick(random, random.Uint64(), math.MaxUint64), pick(random, random.Uint64(), math.MaxUint64)
		}
		n := 1 + i%(MaxColumnWords+1)
		sumColumns(&got, &x, &y, n)
		if plainSumColumns(&want, &x, &y, n); got != want {
			t.Fatalf("%d columns of %x and %x: %x, want %x", n, x, y, got, want)
		}
	}
}

func TestConstantsAreRoundedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		// x is at or beside a number of few bits, and often subnormal in one of the formats.
		m := big.NewInt(1 + random.Int64N(1<<random.IntN(56)))
		x := new(big.Rat).SetInt(m.Lsh(m, 200).Add(m, big.NewInt(random.Int64N(3)-1)))
		x.Mul(x, powerOfTwo(-200-[]int{-100, 0, 130, 1050}[random.IntN(4)]-random.IntN(60)))
		want32, _ := x.Float32()
		want64, _ := x.Float64()
		for f, want := range map[Format]float64{Float32: float64(want32), Float64: want64} {
			if got := f.Round(fraction(x)); got.Cmp(big.NewFloat(want)) != 0 {
				t.Fatalf("%v rounds to %x in %s, want %x", x, got, f.Name, want)
			}
		}
	}
}

// Adding a small number over and over stalls to nearest, and has the right mean
// with stochastic rounding.
func TestStochasticRoundingHasTheRightMean(t *testing.T) {
	const terms, seeds = 1000, 100
	for _, f := range []Format{Big(16), Float64, Big(200)} {
		for _, share := range []float64{1. / 64, -0.3125, 0.875} { // of a last place
			c, _ := compile(fmt.Sprintf("a = a + exact(%v*R)", share))
			place, mean := powerOfTwo(1-int(f.Bits)), 0.0
			for seed := range uint64(seeds) {
				s, _ := Arithmetic{f, Stochastic, seed, c.Program}.New(System{Ratio: fraction(place), Light: fraction(big.NewRat(3, 2)), Heavy: whole(0)})
				s.cap = terms
				s.Advance(terms)
				sum := ratOf(s.State().Light)
				places, _ := sum.Quo(sum.Sub(sum, big.NewRat(3, 2)), place).Float64()
				mean += places / terms / seeds
			}
			if deviation := math.Sqrt(math.Abs(share) * (1 - math.Abs(share)) / terms / seeds); math.Abs(mean-share) > 4*deviation {
				t.Errorf("%v: adding %v of a last place adds %v on average", f, share, mean)
			}
		}
	}
}
