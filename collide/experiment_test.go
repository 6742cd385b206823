package collide

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func add(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }
func sub(x, y *big.Rat) *big.Rat { return new(big.Rat).Sub(x, y) }
func mul(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }
func quo(x, y *big.Rat) *big.Rat { return new(big.Rat).Quo(x, y) }
func neg(x *big.Rat) *big.Rat    { return new(big.Rat).Neg(x) }

// A plainExperiment is what the twin simulates, by positions. It asks which event comes
// next, and knows nothing of linear maps.
type plainExperiment struct {
	ratio, e, w *big.Rat
	start       plainState
}

type plainState struct {
	n             int64
	kind          Kind
	t, x, y, a, b *big.Rat // light at x with velocity a, heavy at y with b
}

func (s plainState) drift(dt *big.Rat) plainState {
	s.t, s.x, s.y = add(s.t, dt), add(s.x, mul(s.a, dt)), add(s.y, mul(s.b, dt))
	return s
}

// hit keeps the momentum, and leaves the blocks parting at e times the speed at which they met.
func (p plainExperiment) hit(e, a, b *big.Rat) (_, _ *big.Rat) {
	parting := mul(e, sub(a, b))
	b = quo(add(add(a, mul(p.ratio, b)), parting), add(p.ratio, rat("1")))
	return sub(b, parting), b
}

// simulate returns the start and the state after each collision, up to the most given.
// It returns nil for the start that hits the corner.
func (p plainExperiment) simulate(most int) []plainState {
	states := []plainState{p.start}
	for len(states) <= most {
		s := states[len(states)-1]
		var dt *big.Rat
		if s.a.Sign() < 0 {
			dt, s.kind = quo(s.x, neg(s.a)), Wall
		}
		if s.a.Cmp(s.b) > 0 {
			if toBlock := quo(sub(s.y, s.x), sub(s.a, s.b)); dt == nil || toBlock.Cmp(dt) < 0 {
				dt, s.kind = toBlock, Block
			} else if toBlock.Cmp(dt) == 0 {
				return nil
			}
		}
		if dt == nil {
			break
		}
		s = s.drift(dt)
		if s.n++; s.kind == Wall {
			s.a = neg(mul(p.w, s.a))
		} else {
			s.a, s.b = p.hit(p.e, s.a, s.b)
		}
		states = append(states, s)
	}
	return states
}

func (p plainExperiment) system() (System, error) {
	n := rational.FromRat
	return withRatio(p.ratio).With(Setup{n(p.start.a), n(p.start.b), n(p.start.x), n(p.start.y), n(p.e), n(p.w)})
}

func (p plainExperiment) text(s plainState, digits int) string {
	text, heavy := fmt.Sprint(s.n, " ", s.kind), mul(p.ratio, s.b)
	for _, value := range []*big.Rat{s.t, s.x, s.y, s.a, s.b, mul(add(mul(s.a, s.a), mul(heavy, s.b)), rat("1/2")), add(s.a, heavy)} {
		if digits == 0 {
			text += " " + value.RatString()
		} else {
			text += " " + rational.FromRat(value).Round(digits).String()
		}
	}
	return text
}

func fullText(s State, err error) string {
	return fmt.Sprint(stateText(s, err), " ", s.Energy, " ", s.Momentum)
}

// drawExperiment aims at the edges.
func drawExperiment(r *rand.Rand) plainExperiment {
	pick := func(texts ...string) *big.Rat { return rat(texts[r.IntN(len(texts))]) }
	fraction := func(most int64) *big.Rat { return big.NewRat(1+r.Int64N(most), 1+r.Int64N(4)) }
	velocity := func() *big.Rat { return mul(fraction(8), pick("-1", "-1", "0", "1")) }
	restitution := func() *big.Rat { return pick("0", "1", "1", "1", "1/2", "1/4", "0.9", "0.7", "0.99", "1e-30") }
	p := plainExperiment{ratio: fraction(150), e: restitution(), w: restitution()}
	p.start = plainState{t: rat("0"), x: fraction(4), a: velocity(), b: velocity()}
	p.start.y = add(p.start.x, fraction(4))
	nudge := pick("0", "0", "0", "1e-60", "-1e-60")

	switch r.IntN(8) {
	case 0: // exact zeros, and decimals that end in a tie
		p.ratio, p.start.a, p.start.b = pick("1", "3", "1/3", "4", "9", "49", "7", "1e-40"), pick("0", "0", "1", "-1"), rat("-1")
		if r.IntN(2) == 0 {
			p.e, p.w = rat("1"), rat("1")
		}
	case 1, 2: // rational eigenvalues, which are equal if k is 1, and a start on or beside an eigenvector
		x, y, k := pick("1/2", "1/3", "3/5", "1"), pick("1", "1", "1/2", "2/3"), pick("1", "1", "5/4", "2")
		p.e, p.w = mul(x, x), mul(y, y)
		larger, smaller := mul(mul(x, y), k), quo(mul(x, y), k)
		if trace := add(larger, smaller); larger.Cmp(rat("1")) < 0 {
			p.ratio = quo(add(trace, add(p.e, p.w)), sub(add(rat("1"), mul(p.e, p.w)), trace))
			if eigenvalue := []*big.Rat{larger, smaller, nil}[r.IntN(3)]; eigenvalue != nil {
				share := quo(add(rat("1"), p.e), add(rat("1"), p.ratio))
				p.start.b = rat("-1")
				p.start.a = add(add(p.start.b, quo(sub(rat("1"), eigenvalue), share)), mul(nudge, rat("1e57")))
			}
		}
	case 3, 4: // run backwards from a tie
		if p.e.Sign() == 0 || p.w.Sign() == 0 {
			break
		}
		a, b, kind := rat("1"), rat("1"), Wall
		if r.IntN(2) == 0 {
			a, kind = rat("0"), Block
		}
		for range 1 + r.IntN(30) {
			if kind == Wall && a.Sign() > 0 {
				a, kind = neg(quo(a, p.w)), Block
			} else if kind == Block && a.Cmp(b) < 0 {
				a, b = p.hit(quo(rat("1"), p.e), a, b)
				kind = Wall
			}
		}
		p.start.a, p.start.b = add(a, nudge), b
	}
	return p
}

// A run that is longer than this is compared only that far.
const mostSimulated = 70

func TestExperimentsEqualAPlainSimulation(t *testing.T) {
	experiments, seen := testenv.Cases(120, 3000), map[string]int{}
	for seed := range uint64(experiments) {
		r := rand.New(rand.NewPCG(seed, 13))
		p := drawExperiment(r)
		s, err := p.system()
		states := p.simulate(mostSimulated)
		if (states == nil) != (err != nil) {
			t.Fatalf("seed %d: %v", seed, err)
		} else if err != nil {
			seen["corner"]++
			continue
		}
		name := fmt.Sprintf("seed %d, %v, %v", seed, s, s.Setup())
		m := must(Start(t.Context(), s, nil)).WithEnergy()
		compareCounts(t, name, m, states)
		compareStates(t, name, r, p, m, states)

		last := states[len(states)-1]
		for edge, is := range map[string]bool{
			"none": last.n == 0, "one": last.n == 1, "collapse": m.fate.endless, "eigenvector": m.fate.eigenvector,
			"late tie":          last.n > 8 && m.count != nil && (last.a.Sign() == 0 || last.a.Cmp(last.b) == 0),
			"equal eigenvalues": m.fate.equalEigenvalues() && m.count != nil, "real and ending": m.fate.curve > 0 && m.count != nil && last.n > 4,
		} {
			if is {
				seen[edge]++
			}
		}
	}
	if len(seen) != 8 {
		t.Errorf("an edge was never met: %v", seen)
	}
}

func compareCounts(t *testing.T, name string, m *Motion, states []plainState) {
	simulated := big.NewInt(int64(len(states) - 1))
	if m.count != nil && m.count.Cmp(simulated) < 0 || len(states) <= mostSimulated && (m.count == nil || m.count.Cmp(simulated) != 0) {
		t.Fatalf("%s: %v collisions, and the twin has %v", name, m.count, simulated)
	}
	for _, mode := range []Mode{Closed, Rational} {
		got, err := Count(t.Context(), m.system, Method{Mode: mode}, nil)
		if got.String() != m.count.String() || errors.Is(err, ErrEndless) != (m.count == nil) {
			t.Fatalf("%s: %s gives %v, %v, and leap %v", name, mode, got, err, m.count)
		}
	}
	turn, want := must(m.Turn(t.Context())), slices.IndexFunc(states[1:], func(s plainState) bool { return s.b.Sign() > 0 })+1
	if want > 0 && turn.String() != fmt.Sprint(want) || want == 0 && turn != nil && turn.Cmp(simulated) <= 0 {
		t.Fatalf("%s: turns at %v, want %d", name, turn, want)
	}
}

func compareStates(t *testing.T, name string, r *rand.Rand, p plainExperiment, m *Motion, states []plainState) {
	ctx, digits, last := t.Context(), []int{0, 1, 2, 3, 17, 60}[r.IntN(6)], len(states)-1
	check := func(how, got string, want plainState) {
		if got != p.text(want, digits) {
			t.Fatalf("%s: %s:\n got %s\nwant %s", name, how, got, p.text(want, digits))
		}
	}
	from := r.IntN(last + 1)
	for state, err := range m.States(ctx, big.NewInt(int64(from)), big.NewInt(int64(min(from+12, last))), digits) {
		check("stepping", fullText(state, err), states[from])
		from++
	}
	for _, i := range []int{0, r.IntN(last + 1), last} {
		want := states[i]
		check("a jump", fullText(m.After(ctx, big.NewInt(want.n), digits)), want)
		for ; i < last && states[i+1].t.Cmp(want.t) == 0; i++ {
			want = states[i+1]
		}
		if i == mostSimulated {
			continue
		}
		check("at its very time", fullText(m.At(ctx, want.t, digits)), want)
		dt := rat("1e30")
		if i < last {
			dt = mul(sub(states[i+1].t, want.t), rat([]string{"1e-70", "1/3", "0." + strings.Repeat("9", 70)}[r.IntN(3)]))
		}
		check("before the next", fullText(m.At(ctx, want.drift(dt).t, digits)), want.drift(dt))
	}
	if m.count == nil {
		compareCollapse(t, name, m, states[last])
	}
}

// compareCollapse brackets the collapse: the twin has not passed it, and collisions
// that are late enough round to it.
func compareCollapse(t *testing.T, name string, m *Motion, simulated plainState) {
	ctx := t.Context()
	late := must(m.After(ctx, rat("1e60").Num(), 25))
	end, err := m.Last(ctx, 25)
	if m.fate.eigenvector {
		if !errors.Is(err, ErrEndless) || late.Time.Log10() < 50 {
			t.Fatalf("%s: a late collision at %v, and %v", name, late.Time, err)
		}
		return
	}
	time := must(m.Last(ctx, 40)).Time.Rat()
	before, after := mul(time, rat("0.99999999999999999999999999999999999")), mul(time, rat("1.00000000000000000000000000000000001"))
	if end.Kind != Collapse || late.Time.Cmp(end.Time) != 0 || simulated.t.Cmp(after) > 0 ||
		must(m.At(ctx, before, 5)).Collision == nil || stateText(m.At(ctx, after, 25)) != stateText(end, err) {
		t.Fatalf("%s: collapses at %v, and a late collision is at %v", name, end.Time, late.Time)
	}
}

// with reads a setup's fields in their order, where "-" keeps the textbook's.
func with(ratio, fields string) (System, error) {
	u := Textbook()
	for i, text := range strings.Fields(fields) {
		if text != "-" {
			*[]*rational.Number{&u.LightV, &u.HeavyV, &u.LightAt, &u.HeavyAt, &u.Restitution, &u.WallRestitution}[i] = rational.MustParse(text)
		}
	}
	return must(FromRatio(rational.MustParse(ratio))).With(u)
}

func lossy(ratio, restitutions string) System { return must(with(ratio, "- - - - "+restitutions)) }

var besideThreshold = add(rat("81/121"), rat("1e-40")).RatString()

func TestKnownExperiments(t *testing.T) {
	for _, c := range [][3]string{
		{"100", "1", "30"}, {"100", "5", "26"}, {"100", "-1 0", "16"}, {"100", "1 2", "0"}, {"100", "-1 1", "1"},
		{"100", "-1 -2 - 3", "32"}, {"100", "-1 -2 - 1.5", "32"}, {"1", "1", "2"},
		{"1e60", "1e30", "2356194490192344928846982537459"},
		{"100", "- - - - 0.9", "32"}, {"100", "- - - - 0.7", "68"}, {"100", "- - - - 0.67", "480"},
		{"100", "- - - - " + besideThreshold, "1155248415955261634527"},
		{"100", "- - - - 0.9 0.9", "37"}, {"1", "- - - - 0.1716 0.1716", "297"},
		{"1e12", "- - - - 0.999999", "3244623"},
		{"1e60", "- - - - 0." + strings.Repeat("9", 30), "3244622940778889517562368616238"},
		{"100", "50 - - - 0.5", "11"}, {"4", "- - - - 0.5", "7"},
	} {
		wantInCertifiedModes(t, must(with(c[0], c[1])), c[2])
	}
	for _, c := range []struct {
		s      System
		digits int
		time   string
	}{
		{lossy("100", "0.5"), 16, "2.032922436020336"}, {lossy("100", "0"), 0, "201/100"}, {lossy("9", "1/4"), 0, "7/3"},
		{lossy("1e2000000000", "0.5"), 17, "2"}, {must(with("9", "3 - - - 1/4")), 17, ""},
	} {
		if time, ok, err := CollapseTime(t.Context(), c.s, c.digits); err != nil || ok != (c.time != "") || ok && time.String() != c.time {
			t.Errorf("%v: collapses at %v, %v, %v", c.s.Setup(), time, ok, err)
		}
	}
	last := stateText(must(Start(t.Context(), lossy("4", "0.5"), nil)).Last(t.Context(), 0))
	if last != "7 block 759/139 125/139 125/139 513/2500 2747/10000" {
		t.Errorf("got %s", last)
	}
	if _, _, err := CollapseTime(t.Context(), lossy("100", "0.5"), 0); !errors.Is(err, ErrInvalid) {
		t.Errorf("an exact irrational time: %v", err)
	}
}

func TestCriticalRestitution(t *testing.T) {
	for _, c := range []struct {
		s       System
		kinds   []Kind
		e, loss string
	}{
		{withN("10"), []Kind{Block}, "0.669421", "0.330579"},
		{withN("10"), []Kind{Wall}, "0.669421", "0.330579"},
		{withN("1"), []Kind{Block, Wall}, "0.171573", "0.828427"},
		{withN("1"), []Kind{Block}, "0", "1"},
		{lossy("9", "1 1/4"), []Kind{Block}, "1", "0"},
		{lossy("1/4", "1 0"), []Kind{Block}, "0.25", "0.75"},
		{lossy("1", "1 0"), []Kind{Block}, "1", "0"},
		{withN("1e1000000000"), []Kind{Block}, "1", "4e-1000000000"},
	} {
		if e, loss, err := CriticalRestitution(t.Context(), c.s, 6, c.kinds...); e.String() != c.e || loss.String() != c.loss || err != nil {
			t.Errorf("%v, %v: got %v, %v, %v", c.s, c.kinds, e, loss, err)
		}
	}
	for _, masses := range [][2]string{{"100", "1"}, {"7", "0.9"}, {"1", "0.1"}, {"1e12", "0.999999"}} {
		e, _, _ := CriticalRestitution(t.Context(), lossy(masses[0], "1 "+masses[1]), 30, Block)
		for step, want := range map[string]error{"-1e-28": ErrEndless, "1e-28": nil} {
			s := lossy(masses[0], add(e.Rat(), rat(step)).RatString()+" "+masses[1])
			if _, err := Count(t.Context(), s, Method{}, nil); err != want {
				t.Errorf("%v at %v + %s: %v", masses, e, step, err)
			}
		}
	}
}

// With equal eigenvalues, meeting j is at 1 + 4j/(1 + 3j), and the speeds halve with each.
func TestLateCollisionsWithEqualEigenvalues(t *testing.T) {
	m := must(Start(t.Context(), lossy("9", "1/4"), nil))
	if got := must(m.CountAt(t.Context(), rat("2."+strings.Repeat("3", 40)))).String(); got != "2"+strings.Repeat("6", 39)+"7" {
		t.Errorf("%s collisions", got)
	}
	if late := must(m.After(t.Context(), rat("2e30").Num(), 5)); !strings.Contains(late.HeavyV.String(), "e-3010299956639811952137388946") {
		t.Errorf("got %v", late)
	}
	// Beside the eigenvector by 3/j, the blocks just fail to meet for the j + 1-th time.
	for extra, want := range map[string]string{"0": "2e40", "-1e-200": "2e40+1"} {
		a := add(add(rat("3"), quo(rat("4"), sub(rat("1e40"), rat("1")))), rat(extra))
		total, more := strings.CutSuffix(want, "+1")
		n := rat(total).Num()
		if more {
			n.Add(n, one)
		}
		wantInCertifiedModes(t, must(with("9", a.RatString()+" - - - 1/4")), n.String())
	}
}

func TestLeapEqualsClosedOnLongExperiments(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 13))
	for range 150 {
		k := 3 + r.IntN(80)
		restitution := func() string {
			return sub(rat("1"), rat(fmt.Sprintf("%de-%d", r.IntN(2)*r.IntN(40), k+1))).RatString()
		}
		s := must(with(fmt.Sprintf("%de%d", 1+r.IntN(9), 2*k), fmt.Sprintf("%de%d %d - 2.1 %s %s", r.IntN(400)-100, k-1, r.IntN(4)-2, restitution(), restitution())))
		closed, closedErr := Count(t.Context(), s, Method{}, nil)
		if leap, err := Count(t.Context(), s, Method{Mode: Leap}, nil); leap.String() != closed.String() || err != closedErr {
			t.Fatalf("%v, %v: leap %v, closed %v", s, s.Setup(), leap, closed)
		}
	}
}

func TestRoundedModesTakeAnyStartAndNoLoss(t *testing.T) {
	for fields, want := range map[string]string{"5": "26", "-1 0": "16", "1 2": "0", "-1 1": "1", "-1 -2 - 3": "32"} {
		if got := count(must(with("100", fields)), Method{Mode: Float32}); got != want {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
	c := must(Check(t.Context(), lossy("100", "0.5"), []Method{{Mode: Rational}, {Mode: Float64}}, 60, nil))
	if c.Count != nil || c.Cells[0].Status != Agrees || c.Cells[1].Status != Skipped {
		t.Errorf("got %v", c)
	}
}

func TestBadSetupsAreErrors(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"same instant":                  second(with("100", "-1 -2")),
		"restitution must be from 0":    second(with("100", "- - - - 1.0000000000000000000000000000000000000000000001")),
		"wall restitution must be from": second(with("100", "- - - - - -1e-9")),
		"too long":                      second(with("100", "- - - - 1e-2000000")),
		"out of order":                  second(with("100", "- - 3")),
		"System is empty":               second(System{}.With(Textbook())),
		"elastic collisions only":       second(Count(t.Context(), lossy("100", "0.9"), Method{Mode: Float64}, nil)),
		"light block at rest":           second(Count(t.Context(), must(with("100", "1")), Method{Mode: Float64, Formula: true}, nil)),
	} {
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
