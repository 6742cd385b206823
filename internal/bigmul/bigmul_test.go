package bigmul

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

// A source makes operands that are random, all ones, sparse or in long runs.
type source struct{ *rand.Rand }

func newSource() source { return source{rand.New(rand.NewPCG(1, 2))} }

func (s source) random(words int) *big.Int {
	x := make([]big.Word, words)
	for i := range x {
		x[i] = big.Word(s.Uint64())
	}
	return new(big.Int).SetBits(x)
}

// awkward returns a positive number of exactly that many words.
func (s source) awkward(words int) *big.Int {
	x, kind := make([]big.Word, words), s.IntN(5)
	var run big.Word
	for i := range x {
		if s.IntN(words/3+1) == 0 {
			run = ^run
		}
		x[i] = [...]big.Word{big.Word(s.Uint64()), big.Word(s.Uint64()), ^big.Word(0), 0, run}[kind]
	}
	if s.IntN(2) == 0 {
		x[words-1] >>= s.IntN(wordBits + 1)
	}
	x[words-1] = max(x[words-1], 1)
	return new(big.Int).SetBits(x)
}

// words returns a length up to the limit, short ones as often as long ones.
func (s source) words(limit int) int { return 1 + s.IntN(max(limit>>s.IntN(6), 1)) }

// eachTuning runs a test as the package is tuned; with crossovers so low that
// short operands recurse deeply; and with limits so low that they must be cut up.
func eachTuning(t *testing.T, rounds int, test func(*testing.T, source)) {
	rounds = testenv.Cases(rounds/8, rounds)
	run := func(t *testing.T) {
		s := newSource()
		for range rounds {
			if test(t, s); t.Failed() {
				return
			}
		}
	}
	tuning, words, kept, digits := crossover, longest, longestKept, pieceDigits
	defer func() { crossover, longest, longestKept, pieceDigits = tuning, words, kept, digits }()
	t.Run("tuned", run)
	crossover.Transform, crossover.Quotient, crossover.Decimal = 20, 8, 8
	t.Run("low crossovers", run)
	longest, longestKept, pieceDigits = 400, 256, 3*leafDigits
	t.Run("low limits", run)
}

// untouched returns a check that the operands are as they were.
func untouched(t *testing.T, operands ...*big.Int) func() {
	var copies []*big.Int
	for _, x := range operands {
		copies = append(copies, new(big.Int).Set(x))
	}
	return func() {
		for i, x := range operands {
			if x.Cmp(copies[i]) != 0 {
				t.Errorf("operand %d was changed", i)
			}
		}
	}
}

func TestMul(t *testing.T) {
	z := new(big.Int)
	eachTuning(t, 600, func(t *testing.T, s source) {
		x, y := trim(s.awkward(s.words(3000)), s.IntN(2)-1), trim(s.awkward(s.words(600)), s.IntN(2)-1)
		defer untouched(t, x, y)()
		if SetMul(z, x, y).Cmp(new(big.Int).Mul(x, y)) != 0 {
			t.Errorf("wrong product of %d and %d words", size(x), size(y))
		}
		if Mul(y, y).Cmp(new(big.Int).Mul(y, y)) != 0 || Mul(x, new(big.Int)).Sign() != 0 {
			t.Errorf("wrong square of %d words, or product by zero", size(y))
		}
	})
}

func TestMulAtEveryShortLength(t *testing.T) {
	s := newSource()
	for words := 1; words < 2*crossover.Transform; words += 1 + words/512*97 {
		for _, other := range []int{words, words + 1, lopsided * words, lopsided*words + 1} {
			x, y := s.awkward(words), s.awkward(other)
			if Mul(x, y).Cmp(new(big.Int).Mul(x, y)) != 0 {
				t.Fatalf("wrong product of %d and %d words", words, other)
			}
		}
	}
}

// Few processors have the school method, whose last piece is cut short.
func TestPiecesThatJustFillTheProduct(t *testing.T) {
	s := newSource()
	for range 200 {
		x, y := s.awkward(s.words(100)), s.awkward(s.words(20))
		z := make([]big.Word, size(x)+size(y))
		inPieces(z, x.Bits(), 20, size(y), func(piece, part []big.Word) {
			if len(piece) != len(part)+size(y) {
				t.Fatalf("%d words of room for %d times %d", len(piece), len(part), size(y))
			}
			copy(piece, padded(Mul(view(part, 1), y), len(piece)))
		})
		if view(z, 1).Cmp(Mul(x, y)) != 0 {
			t.Fatalf("wrong product of %d and %d words", size(x), size(y))
		}
	}
}

func TestAddFractions(t *testing.T) {
	num, den := new(big.Int), new(big.Int)
	eachTuning(t, 600, func(t *testing.T, s source) {
		words, spread := s.words(500), 1+s.IntN(2)*s.IntN(200)
		var x [5]*big.Int
		for i := range x {
			x[i] = s.awkward(words + s.IntN(spread))
		}
		AddFractions(num, den, x[0], x[1], x[2], x[3], x[4])
		want := new(big.Int).Mul(x[0], x[4])
		want.Add(want, new(big.Int).Mul(x[2], x[3]))
		if num.Cmp(want) != 0 || den.Cmp(want.Mul(x[1], x[4])) != 0 {
			t.Errorf("wrong at %d words", words)
		}
		longNum, longDen := new(big.Int), new(big.Int)
		if AddLongFractions(longNum, longDen, x[0], x[1], x[2], x[3], x[4], func() {}); longNum.Cmp(num) != 0 || longDen.Cmp(den) != 0 {
			t.Errorf("the long way differs at %d words", words)
		}
	})
}

func TestPow(t *testing.T) {
	for _, base := range []int64{0, 1, -1, 2, 10, -12, 1<<62 + 1} {
		for _, n := range []int64{0, 1, 2, 3, 64, 1001, 20000} {
			x := big.NewInt(base)
			if Pow(x, uint64(n)).Cmp(new(big.Int).Exp(x, big.NewInt(n), nil)) != 0 {
				t.Errorf("wrong %d^%d", base, n)
			}
		}
	}
}

func TestQuotients(t *testing.T) {
	eachTuning(t, 400, func(t *testing.T, s source) {
		q, y := s.awkward(s.words(2000)), s.awkward(s.words(2000))
		x := new(big.Int).Mul(q, y)
		switch s.IntN(4) {
		case 0:
			x.Sub(x, one)
		case 1:
			x.Add(x, new(big.Int).Rsh(y, 1))
		case 2:
			x = s.awkward(s.words(4000))
		}
		defer untouched(t, x, y)()
		if Quo(x, y).Cmp(q.Quo(x, y)) != 0 {
			t.Errorf("wrong floor of %d over %d words", size(x), size(y))
		}
		near := QuoNear(x, y)
		miss := new(big.Int).Mul(near, y)
		if near.Sign() < 0 || miss.Sub(miss, x).CmpAbs(q.Lsh(y, 1)) >= 0 {
			t.Errorf("quotient of %d over %d words is not near", size(x), size(y))
		}
	})
}

func TestReciprocalKeepsItsBound(t *testing.T) {
	eachTuning(t, 400, func(t *testing.T, s source) {
		y, n := s.awkward(s.words(800)), s.words(800)
		miss := new(big.Int).Mul(reciprocal(y, n), y)
		if miss.Sub(miss, shifted(one, size(y)+n)).CmpAbs(shifted(big.NewInt(4), size(y))) >= 0 {
			t.Errorf("%d words of the reciprocal of %d are out of bounds", n, size(y))
		}
	})
}

func TestSqrt(t *testing.T) {
	eachTuning(t, 300, func(t *testing.T, s source) {
		root := s.awkward(s.words(1500)>>(4*s.IntN(2)) | 1)
		square := new(big.Int).Mul(root, root)
		for _, x := range []*big.Int{square, new(big.Int).Sub(square, one), s.awkward(s.words(60))} {
			got := Sqrt(x)
			rest := new(big.Int).Mul(got, got)
			if rest.Sub(x, rest); rest.Sign() < 0 || rest.Cmp(new(big.Int).Lsh(got, 1)) > 0 {
				t.Errorf("wrong root of %d words", size(x))
			}
			if miss := sqrtNear(x); miss.Sub(miss, got).CmpAbs(big.NewInt(3)) > 0 {
				t.Errorf("the estimate for %d words is out by %v", size(x), miss)
			}
		}
	})
}

func TestInverseSqrt(t *testing.T) {
	eachTuning(t, 100, func(t *testing.T, s source) {
		c, x := []uint16{1, 2, 4, 10005, 65535}[s.IntN(5)], s.awkward(s.words(1000))
		defer untouched(t, x)()
		want := new(big.Int).Mul(x, x)
		want = Sqrt(want.Quo(want, big.NewInt(int64(c))))
		if miss := want.Sub(want, NewInverseSqrt(c, x.BitLen()).Mul(x)); miss.CmpAbs(big.NewInt(2)) > 0 {
			t.Errorf("%d words over √%d are out by %v", size(x), c, miss)
		}
	})
}

func TestDecimalReportsItsProgress(t *testing.T) {
	if wordBits != 64 {
		t.Skip("math/big does the work")
	}
	var reports []float64
	DecimalWithProgress(newSource().random(10_000), func(done float64) { reports = append(reports, done) })
	if len(reports) < 5 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
		t.Errorf("progress does not rise to 1: %.2f", reports)
	}
}

func TestProductsOfNumbersThatEndInZeros(t *testing.T) {
	z := new(big.Int)
	eachTuning(t, 200, func(t *testing.T, s source) {
		x, y := shifted(s.awkward(s.words(2000)), s.words(500)), shifted(s.awkward(s.words(600)), s.IntN(2)*s.words(500))
		if SetMul(z, x, y).Cmp(new(big.Int).Mul(x, y)) != 0 || SetMul(z, x, x).Cmp(new(big.Int).Mul(x, x)) != 0 {
			t.Errorf("wrong product of %d and %d words", size(x), size(y))
		}
	})
}

// Long runs of 0 and 9 are where cutting a fraction short would change a digit.
func TestDecimalAndBack(t *testing.T) {
	eachTuning(t, 200, func(t *testing.T, s source) {
		length := []int{s.words(60000), leafDigits<<s.IntN(6) + s.IntN(7) - 3}[s.IntN(2)]
		text := string(rune('1' + s.IntN(9)))
		for len(text) < length {
			run := s.words(2 * length)
			text += []string{strings.Repeat("0", run), strings.Repeat("9", run), s.random(run/100 + 1).String()}[s.IntN(3)]
		}
		text = text[:length]
		x, _ := new(big.Int).SetString(text, 10)
		defer untouched(t, x)()
		if Decimal(x) != text || Decimal(new(big.Int).Neg(x)) != "-"+text {
			t.Errorf("wrong text of %d digits", length)
		}
		if ParseDecimal(text).Cmp(x) != 0 || ParseDecimal(strings.Repeat("0", s.words(5000))+text).Cmp(x) != 0 {
			t.Errorf("wrong value of %d digits", length)
		}
	})
	if Decimal(new(big.Int)) != "0" || ParseDecimal("").Sign() != 0 {
		t.Error("zero is mishandled")
	}
}

// The fractions lie at, just below and just above decimals with long runs of 0 and 9.
func TestDigitsAndTheirRestMakeUpTheFraction(t *testing.T) {
	eachTuning(t, 200, func(t *testing.T, s source) {
		count := s.words(20000)
		length, scale := uint(FractionBits(count)), Pow(big.NewInt(10), uint64(count))
		short := Pow(big.NewInt(10), uint64([]int{count, s.IntN(count), min(leafDigits<<s.IntN(4), count)}[s.IntN(3)]))
		f := s.random(size(short) + 1)
		f = Quo(f.Lsh(f.Mod(f, short), length), short)
		f.Add(f, big.NewInt(s.Int64N(5)-2)).Mod(f, new(big.Int).Lsh(one, length))

		d, text := NewDigits(new(big.Int).Set(f), count, func(float64) {}), ""
		defer d.Release()
		if s.IntN(2) == 0 {
			for piece := range d.Forward {
				text += string(piece)
			}
		} else {
			for piece := range d.Backward {
				text = string(piece) + text
			}
		}
		// In units of 2^−30 of the last digit, and 2^−24 to the good.
		miss := new(big.Int).Rsh(Mul(f, scale), length-30)
		miss.Sub(miss, new(big.Int).Lsh(ParseDecimal(text), 30)).Sub(miss, big.NewInt(int64(d.Rest*(1<<30))-64))
		if miss.Mod(miss, scale.Lsh(scale, 30)); len(text) != count || miss.Cmp(big.NewInt(128)) > 0 {
			t.Errorf("%d digits of %d, with the rest %g, are wrong", len(text), count, d.Rest)
		}
	})
}
