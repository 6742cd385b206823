package ntt

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/galperin/internal/testenv"
)

func TestMain(m *testing.M) {
	if bits.UintSize == 64 { // which the transform needs
		m.Run()
	}
}

func forEachKernel(t *testing.T, test func(*testing.T, *kernel)) {
	for _, k := range kernels() {
		t.Run(k.name, func(t *testing.T) {
			use(t, k)
			test(t, k)
		})
	}
}

// use gives a kernel every product, until the test ends.
func use(t testing.TB, k *kernel) {
	best = k
	t.Cleanup(func() { best = kernels()[0] })
}

func randomWords(r *rand.Rand, n int) []big.Word {
	x := make([]big.Word, n)
	for i := range x {
		x[i] = big.Word(r.Uint64())
	}
	return x
}

func ones(_ *rand.Rand, n int) []big.Word { return slices.Repeat([]big.Word{^big.Word(0)}, n) }

// extremes are words that are all ones or all zeros, which make the largest
// sums and the longest carries.
func extremes(r *rand.Rand, n int) []big.Word {
	x := make([]big.Word, n)
	for i := range x {
		x[i] = -big.Word(r.IntN(2))
	}
	return x
}

func value(x []big.Word) *big.Int { return new(big.Int).SetBits(slices.Clone(x)) }

func times(x, y []big.Word) *big.Int { return new(big.Int).Mul(value(x), value(y)) }

// congruent reports whether z = want modulo B^n − 1.
func congruent(z []big.Word, want *big.Int, n Length) bool {
	d := new(big.Int).Sub(want, value(z))
	d.Abs(d)
	for len(d.Bits()) > int(n) {
		d.Add(value(d.Bits()[:n]), value(d.Bits()[n:]))
	}
	return d.Sign() == 0 || slices.Equal(d.Bits(), ones(nil, int(n)))
}

func (k *kernel) lengthsUpTo(limit Length) (lengths []Length) {
	for n := k.fit(1); n <= limit; n = k.fit(int(n) + 1) {
		lengths = append(lengths, n)
	}
	return lengths
}

func TestFit(t *testing.T) {
	want := []Length{64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	if got := plain.lengthsUpTo(320); !slices.Equal(got, want) {
		t.Errorf("lengths = %v, want %v", got, want)
	}
	for _, k := range kernels() {
		for _, n := range k.lengthsUpTo(maxLength) {
			m, d := n.leaf(), k.depth(n)
			if k.fit(int(n)) != n || k.lanes*m<<d != int(n) || int(n)%k.square() != 0 || m < minLeaf || m > maxLeaf || k.lanes<<d > 1<<maxOrder {
				t.Errorf("%s: length %d has leaves of %d at depth %d", k.name, n, m, d)
			}
		}
	}
}

func TestSchool(t *testing.T) {
	if !HasSchool() {
		t.Skip("this processor has no such loop")
	}
	r := rand.New(rand.NewPCG(7, 8))
	for words := 1; words <= SchoolWords; words++ {
		for _, fill := range []func(*rand.Rand, int) []big.Word{randomWords, ones, extremes} {
			for _, other := range []int{1, 1 + r.IntN(words), words, 1 + r.IntN(SchoolWords)} {
				// Each operand is followed by a word that must not be read or written.
				x, y, z := fill(r, words+1)[:words], fill(r, other+1)[:other], ones(r, words+other+1)
				School(z[:words+other], x, y)
				if value(z[:words+other]).Cmp(times(x, y)) != 0 || ^z[words+other] != 0 {
					t.Fatalf("wrong product of %d and %d words", words, other)
				}
			}
		}
	}
}

func TestProductsMatchMathBig(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *kernel) {
		r := rand.New(rand.NewPCG(1, 2))
		for _, n := range k.lengthsUpTo(testenv.Cases[Length](1<<10, 1<<13)) {
			size := int(n)
			for _, fill := range []func(*rand.Rand, int) []big.Word{randomWords, ones, extremes} {
				for _, sizes := range [][2]int{{size / 2, size / 2}, {size - 1, 1}, {size, size}, {0, 3}, {r.IntN(size), r.IntN(size)}} {
					x, y := fill(r, sizes[0]), fill(r, sizes[1])
					z := randomWords(r, min(size, (len(x)+len(y)+Unit-1)&^(Unit-1)))
					if Mul(z, x, y, n); !congruent(z, times(x, y), n) {
						t.Fatalf("length %d: wrong product of %v words", n, sizes)
					}
				}
			}
		}
	})
}

func TestSharedTransforms(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *kernel) {
		r := rand.New(rand.NewPCG(3, 4))
		for _, n := range append(k.lengthsUpTo(512), 2560, 1<<14) {
			var x [5][]big.Word
			for i := range x {
				x[i] = randomWords(r, int(n)-r.IntN(int(n)/2))
			}
			z, den := make([]big.Word, n), make([]big.Word, n)
			if Square(z, x[0], n); !congruent(z, times(x[0], x[0]), n) {
				t.Errorf("length %d: wrong square", n)
			}
			AddFractions(z, den, x[0], x[1], x[2], x[3], x[4], n)
			num := times(x[0], x[4])
			if !congruent(z, num.Add(num, times(x[2], x[3])), n) || !congruent(den, times(x[1], x[4]), n) {
				t.Errorf("length %d: wrong sum of fractions", n)
			}
			f := NewFactor(x[4], n)
			for _, other := range x[:2] {
				if f.Mul(z, other); !congruent(z, times(other, x[4]), n) {
					t.Errorf("length %d: wrong product by a factor", n)
				}
			}
			f.Release()
		}
	})
}

// Products too long for math/big are checked modulo a word, and against the plain
// twin. These lengths reach every pass that is shared between cores, and the
// depths whose nodes are not kept.
func TestLongProductsMatchTheTwin(t *testing.T) {
	r, modulus := rand.New(rand.NewPCG(5, 6)), big.NewInt(1<<61-1)
	residue := func(x []big.Word) *big.Int { return new(big.Int).Mod(value(x), modulus) }
	lengths := []Length{1 << 14, 5 << 13, 1 << 16, 6 << 14, 7 << 15, 1 << 18, 5 << 17, 6 << 18}
	for _, n := range testenv.Cases(lengths[:3], lengths) {
		x, y, twin := randomWords(r, int(n)/3), extremes(r, int(n)*2/3), make([]big.Word, n)
		use(t, plain)
		Mul(twin, x, y, n)
		want := new(big.Int).Mul(residue(x), residue(y))
		if residue(twin).Cmp(want.Mod(want, modulus)) != 0 {
			t.Errorf("length %d: wrong product", n)
		}
		for _, k := range vectorKernels() {
			use(t, k)
			z := make([]big.Word, n)
			if Mul(z, x, y, n); !slices.Equal(z, twin) {
				t.Errorf("length %d: %s differs from its twin", n, k.name)
			}
		}
	}
}

func vectorKernels() []*kernel {
	return slices.DeleteFunc(kernels(), func(k *kernel) bool { return k == plain })
}

// Operands of all ones have the largest coefficients. The lengths are the last with
// whole words, and the first with 60 bits for each size of leaf.
func TestAllOnesAroundTheLongestWholeWords(t *testing.T) {
	if testing.Short() {
		t.Skip("squares 2^28 bits")
	}
	lengths := []Length{maxWhole, 4 << 20, 5 << 20, 6 << 20, 7 << 20}
	for _, n := range testenv.Cases(lengths[:2], lengths) {
		w := n.Words()
		if Fit(w) != n || Fit(w+1) <= n {
			t.Errorf("%d words are given the length %d", w, Fit(w))
		}
		// (B^m − 1)² = B^2m − 2B^m + 1, which for m = w − 1 wraps round to B^(w−2) − 2B^(w−1) + B^w.
		x, z, want := ones(nil, w-1), make([]big.Word, w), make([]big.Word, w)
		want[w-2], want[w-1] = 1, x[0]-1
		for _, k := range kernels() {
			if k == plain && n > testenv.Cases[Length](0, 4<<20) && len(kernels()) > 1 {
				continue // for time
			}
			use(t, k)
			clear(z)
			if Square(z, x, n); !slices.Equal(z, want) {
				t.Errorf("%s: wrong square at length %d", k.name, n)
			}
		}
	}
	x, z := ones(nil, int(maxWhole)), make([]big.Word, maxWhole)
	if !panics(func() { AddFractions(z, z, x, x, x, x, x, maxWhole) }) {
		t.Error("AddFractions took too many terms")
	}
}

// The operands and the product end within a group.
func TestNarrowCoefficients(t *testing.T) {
	if testing.Short() {
		t.Skip("multiplies 2^27 bits")
	}
	r, modulus := rand.New(rand.NewPCG(9, 10)), big.NewInt(1<<61-1)
	residue := func(x []big.Word) *big.Int { return new(big.Int).Mod(value(x), modulus) }
	x, y := randomWords(r, 2_500_007), extremes(r, 1_200_001)
	want := new(big.Int).Mul(residue(x), residue(y))
	want.Mod(want, modulus)
	for _, k := range testenv.Cases([]*kernel{best}, kernels()) {
		use(t, k)
		z := ones(nil, len(x)+len(y))
		if Mul(z, x, y, Fit(len(z))); residue(z).Cmp(want) != 0 {
			t.Errorf("%s: wrong product", k.name)
		}
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

// BenchmarkMul reports the best time of each product, which a busy machine disturbs least.
func BenchmarkMul(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, k := range kernels() {
		for _, n := range []Length{256, 320, 384, 448, 1024, 2048, 4096, 1 << 14, 1 << 16, 5 << 16, 1 << 19, 1 << 20, 1 << 21, 6 << 20} {
			x, y, z := randomWords(r, int(n)/2), randomWords(r, int(n)/2), make([]big.Word, n)
			b.Run(fmt.Sprint(k.name, "/", n), func(b *testing.B) {
				use(b, k)
				least := time.Hour
				for b.Loop() {
					start := time.Now()
					Mul(z, x, y, n)
					least = min(least, time.Since(start))
				}
				b.ReportMetric(float64(least)/float64(n), "ns/word")
			})
		}
	}
}
