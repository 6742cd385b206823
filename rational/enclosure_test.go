package rational

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func drawInt(t *rapid.T, maxBytes int) *big.Int {
	return new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), 0, maxBytes).Draw(t, "bytes"))
}

func drawEnclosure(t *rapid.T) Enclosure {
	x := Enclosure{mid: drawInt(t, 90), rad: drawInt(t, 5), exp: rapid.IntRange(-400, 100).Draw(t, "exp")}
	if rapid.Bool().Draw(t, "negative") {
		x.mid.Neg(x.mid)
	}
	return x
}

func ends(x Enclosure) [2]*big.Rat {
	low, high := x.Bounds()
	a, _ := low.Rat(nil)
	b, _ := high.Rat(nil)
	return [2]*big.Rat{a, b}
}

func holds(x Enclosure, v *big.Rat) bool {
	e := ends(x)
	return x.unbounded || e[0].Cmp(v) <= 0 && v.Cmp(e[1]) <= 0
}

// goodBits is how many leading bits the ends of x share, near enough.
func goodBits(x Enclosure) int {
	mid, rad := x.parts()
	if x.unbounded {
		return 0
	} else if rad.Sign() == 0 {
		return 1 << 30
	}
	return mid.BitLen() - rad.BitLen()
}

// Each operation is monotone in each operand, so its extremes are at the corners.
func TestOperationsHoldEveryCornerAndLeaveTheirOperands(t *testing.T) {
	operations := map[string]struct {
		enclosed func(x, y Enclosure, bits uint) Enclosure
		exact    func(z, x, y *big.Rat) *big.Rat
	}{
		"Add": {Enclosure.Add, (*big.Rat).Add}, "Sub": {Enclosure.Sub, (*big.Rat).Sub},
		"Mul": {Enclosure.Mul, (*big.Rat).Mul}, "Quo": {Enclosure.Quo, (*big.Rat).Quo},
		"Widen up": {Enclosure.Widen, (*big.Rat).Add}, "Widen down": {Enclosure.Widen, (*big.Rat).Sub},
	}
	rapid.Check(t, func(t *rapid.T) {
		x, y, bits := drawEnclosure(t), drawEnclosure(t), rapid.UintRange(1, 700).Draw(t, "bits")
		if rapid.IntRange(0, 9).Draw(t, "same") == 9 {
			y = x
		}
		xs, ys := ends(x), ends(y)
		for name, op := range operations {
			z := op.enclosed(x, y, bits)
			if name == "Quo" && ys[0].Sign()*ys[1].Sign() <= 0 {
				if !z.unbounded {
					t.Fatalf("a quotient by an interval that holds 0 is bounded")
				}
				continue
			}
			for corner := range 4 {
				if v := op.exact(new(big.Rat), xs[corner/2], ys[corner%2]); !holds(z, v) {
					t.Fatalf("%s = %v misses %v", name, ends(z), v)
				}
			}
		}
		if r := x.Round(bits); !holds(r, xs[0]) || !holds(r, xs[1]) {
			t.Fatalf("Round loses an end")
		}
		for i := range 2 {
			if ends(x)[i].Cmp(xs[i]) != 0 || ends(y)[i].Cmp(ys[i]) != 0 {
				t.Fatalf("an operand changed")
			}
		}
	})
}

func TestSqrtHoldsBothEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := drawEnclosure(t)
		root := x.Sqrt(rapid.UintRange(1, 700).Draw(t, "bits"))
		xs := ends(x)
		if root.unbounded {
			if xs[0].Sign() > 0 && goodBits(x) > 2 {
				t.Fatalf("no root of %v", xs)
			}
			return
		}
		r := ends(root)
		if r[0].Sign() > 0 && new(big.Rat).Mul(r[0], r[0]).Cmp(xs[0]) > 0 || new(big.Rat).Mul(r[1], r[1]).Cmp(xs[1]) < 0 {
			t.Fatalf("√%v = %v", xs, r)
		}
	})
}

func TestOperationsAreTight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bits := rapid.UintRange(20, 2000).Draw(t, "bits")
		draw := func() Enclosure {
			num, den := drawInt(t, 300), drawInt(t, 300)
			return Enclose(num.Add(num, one), den.Add(den, one), bits)
		}
		x, y := draw(), draw()
		for i, z := range []Enclosure{x, x.Add(y, bits), x.Mul(y, bits), x.Quo(y, bits), x.Sqrt(bits)} {
			if goodBits(z) < int(bits)-5 {
				t.Fatalf("result %d has %d good bits", i, goodBits(z))
			}
		}
	})
}

func TestDecisionsAreMadeJustWhenBothEndsAgree(t *testing.T) {
	floor := func(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }
	rapid.Check(t, func(t *rapid.T) {
		x := drawEnclosure(t)
		e := ends(x)
		if sign, ok := x.Sign(); ok != (e[0].Sign() == e[1].Sign()) || ok && sign != e[0].Sign() {
			t.Fatalf("Sign of %v: %d, %v", e, sign, ok)
		}
		if n, ok := x.Floor(); ok != (floor(e[0]).Cmp(floor(e[1])) == 0) || ok && n.Cmp(floor(e[0])) != 0 {
			t.Fatalf("Floor of %v: %v, %v", e, n, ok)
		}
		if !x.isZero() {
			limit := ends(Exactly(one).Shift(x.Exponent()))[0]
			if new(big.Rat).Abs(e[0]).Cmp(limit) >= 0 || new(big.Rat).Abs(e[1]).Cmp(limit) >= 0 {
				t.Fatalf("Exponent of %v: %d", e, x.Exponent())
			}
		}
	})
}

func TestNothingIsDecidedOfTheWholeLine(t *testing.T) {
	x := Exactly(one).Quo(Enclosure{}, 64).Mul(Enclosure{}, 64).Add(Exactly(one), 64).Round(8).Neg()
	_, sign := x.Sign()
	_, floor := x.Floor()
	_, decimal := x.Decimal(3)
	if sign || floor || decimal {
		t.Errorf("decided: sign %v, floor %v, decimal %v", sign, floor, decimal)
	}
}

func TestAnEnclosureKeepsNoneOfItsArguments(t *testing.T) {
	for _, value := range []int64{0, 6} {
		num, den := big.NewInt(value), big.NewInt(3)
		x, y := Enclose(num, den, 64), Exactly(num)
		num.SetInt64(100)
		den.SetInt64(7)
		if !holds(x, big.NewRat(value, 3)) || !holds(y, big.NewRat(value, 1)) {
			t.Errorf("%d: now %v and %v", value, ends(x), ends(y))
		}
	}
}
