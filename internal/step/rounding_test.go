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

func ieee(bits, exponentBits uint) Format {
	return formatNamed(fmt.Sprintf("e%dm%d", exponentBits, bits-1))
}

// operationsOf lists what can be computed in f, with casts to some of the formats that it holds.
func operationsOf(f Format) []string {
	texts := []string{"x + y", "x - y", "x*y", "x/y", "fma(x, y, z)", "round(x)"}
	for _, to := range []string{"e2m1", "e4m3fn", "e4m3", "bfloat16", "float32", "e11m20", "e9m50", "e11m51", "float64", "e11m63", "e11m99"} {
		if f.Holds(formatNamed(to)) {
			texts = append(texts, to+"(x)")
		}
	}
	return texts
}

// The Vars of an operation's program.
const resultVar, firstOperand = 2, 3

// An operation is a step that makes one rounding, on every engine that takes it.
type operation struct {
	Arithmetic
	text    string
	op      Op
	state   *software
	engines map[string]func() *big.Rat // nil if the engine leaves it to big.Float
	taken   map[string]int
}

func newOperation(f Format, r Rounding, text string) *operation {
	c, _ := compile("w, x, y, z = w, x, y, z; w = " + text)
	o := &operation{Arithmetic: Arithmetic{Format: f, Rounding: r, Program: c.Program}, text: text, op: c.Ops[c.Next[resultVar]], taken: map[string]int{}}
	o.state, _ = newSoftware(o.Arithmetic, whole(1))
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
	copied := random
	want := resultExactly(o.Arithmetic, o.op, ratOf(operands[0]), ratOf(operands[1]), ratOf(operands[2]), &copied)
	compare := func(engine string, got *big.Rat) {
		if !equal(got, want) {
			t.Fatalf("%s, %v, %v: %s of %x is %v, want %v", engine, o.Format, o.Rounding, o.text, operands, got, want)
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
		for _, text := range operationsOf(f) {
			o := newOperation(f, r, text)
			cases := test(o)
			for name := range o.engines {
				if o.taken[name] < cases/8 {
					t.Errorf("%s took %d of %d cases of %s in %v", name, o.taken[name], cases, text, f)
				}
			}
		}
	}
}

// valuesOf decodes every finite bit pattern of an eight-bit format, with one zero.
func valuesOf(f Format) []*big.Float {
	values, stored := []*big.Float{new(big.Float)}, int(f.Bits-1)
	for pattern := 1; pattern < 127; pattern++ {
		exponent, significand := pattern>>stored, pattern%(1<<stored)
		if exponent == 1<<f.ExponentBits-1 && !f.NoInfinity {
			break
		}
		if exponent > 0 {
			significand += 1 << stored
		}
		x := math.Ldexp(float64(significand), max(exponent, 1)-(1<<(f.ExponentBits-1)-1)-stored)
		values = append(values, big.NewFloat(x), big.NewFloat(-x))
	}
	return values
}

// Every pair of one format takes a minute, so the three that no hardware has are only sampled.
func TestEveryPairOfEachEightBitFormat(t *testing.T) {
	for name, largest := range map[string]float64{"e4m3fn": 448, "e2m5": 3.9375, "e3m4": 15.5, "e4m3": 240, "e5m2": 57344, "e6m1": 0x3p30} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, random := formatNamed(name), rand.New(rand.NewPCG(1, 1))
			values, stride := valuesOf(f), 31
			if f.ExponentBits == 4 || f.ExponentBits == 5 {
				stride = 1
			}
			if last := values[len(values)-2]; last.Cmp(big.NewFloat(largest)) != 0 {
				t.Fatalf("the largest value is %v, want %v", last, largest)
			}
			eachOperation(t, f, func(o *operation) (cases int) {
				count := len(values)
				if o.op.Kind < Cast { // so it has a second operand
					count *= len(values)
				}
				for i := 0; i < count; i += min(1+count/200, testenv.Cases(count, stride)) {
					o.check(t, newGenerator(random.Uint64(), 0), values[i%len(values)], values[i/len(values)], pick(random, values...))
					cases++
				}
				return cases
			})
		})
	}
}

// randomValue is near 2^exponent. Its bits come in long runs, or are few, which
// makes ties, carries and cancellations likely.
func randomValue(random *rand.Rand, f Format, exponent int) *big.Float {
	m, longest := big.NewInt(1), 1+random.IntN(int(f.Bits))>>(2*random.IntN(4))
	for bit := uint(random.IntN(2)); m.BitLen() < int(f.Bits); bit ^= 1 {
		run, fill := min(1+random.IntN(longest+1), int(f.Bits)-m.BitLen()), big.NewInt(int64(bit))
		m.Add(m, fill).Lsh(m, uint(run)).Sub(m, fill) // which appends that many of the bit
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
	long := testenv.Cases([]uint{64*MaxColumnWords + 1}, []uint{1024, 64 * MaxColumnWords, 64*MaxColumnWords + 1, maxLimbBits + 1})
	for _, bits := range append([]uint{2, 20, 24, 25, 30, 31, 53, 62, 63, 64, 65, 96, 126, 127, 128, 129, 192, 256, 257, 520}, long...) {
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
			cases := 5 + testenv.Cases(1500, 40_000)/(100+p)
			if o.op.Kind == Cast { // of which there are many
				cases = 4 + cases/4
			}
			for range cases {
				e := []int{0, 0, 0, 0, 0, emin, emin / 2, emax, emax / 2}[random.IntN(9)]
				switch o.op.Kind {
				case Round:
					e = pick(random, e, random.IntN(4)-2, random.IntN(min(p+1, emax)))
				case Cast:
					low, high := o.Program.Casts[0].Exponents()
					e = pick(random, e, 0, high, low-random.IntN(int(o.Program.Casts[0].Bits)+70), low-random.IntN(int(o.Program.Casts[0].Bits)+2))
				}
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
