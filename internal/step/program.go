package step

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A row names a step or a loop.
type row struct {
	name, text string
	// compiled has stepgen write kernels for it, which kernel.go must justify.
	compiled bool
}

const pqr = "p = exact((1-R)/(1+R)); q = exact(2*R/(1+R)); r = exact(2/(1+R)); "

// recurrences is the only definition of the named steps. The default is first.
var recurrences = []row{
	{"coefficients", pqr + "a, b = p*a + q*b, r*a - p*b", true},
	{"quotient", "d = exact(1-R); t = exact(1+R); a, b = (d*a + exact(2*R)*b)/t, (2*a - d*b)/t", true},
	{"reflection", "u = (a + R*b)/exact(1+R); a, b = 2*u - a, 2*u - b", true},
	{"fused", pqr + "a, b = fma(p, a, q*b), fma(r, a, -(p*b))", true},
}

// A Program is a step: the way to compute the velocities after the blocks
// meet. It must not be changed.
type Program struct {
	Name     string   // its label, if it has one; short, and only letters, digits, _ and a hyphen
	Text     string   // as it was typed
	Vars     []string // a, b, and then the names that keep a value from one step to the next
	Exprs    []*Expr  // the constants
	Casts    []Format // the formats that it casts to
	Ops      []Op     // first one Var for each of Vars
	Next     []int    // for each of Vars, the Op that is its next value: one of its own, and no Var or Const
	Compiled bool     // stepgen writes kernels for it
}

// An Op is one value of a step. Its operands are indices of earlier Ops.
type Op struct {
	Kind    Kind
	X, Y, Z int
}

// operands returns the Ops that it is computed from.
func (op Op) operands() []int {
	switch op.Kind {
	case Var, Const:
		return nil
	case Neg, Cast, Round:
		return []int{op.X}
	case FMA:
		return []int{op.X, op.Y, op.Z}
	}
	return []int{op.X, op.Y}
}

// A Kind is what an Op or an Expr does.
type Kind int

// Add and the kinds after it round their result.
const (
	Var   Kind = iota // Vars[X] as the step begins
	Const             // Exprs[X], rounded to nearest; in an Expr, its Number
	Ratio             // R, in an Expr only
	Neg               // −X
	Add               // X + Y
	Sub               // X − Y
	Mul               // X·Y
	Quo               // X/Y
	FMA               // X·Y + Z
	Cast              // X, rounded to Casts[Z]; Y is X
	Round             // the integer nearest X, ties to even; Y is X
)

// String returns the program's name.
func (p *Program) String() string { return p.Name }

// Equal reports whether two steps make the same operations, whatever their names.
func (p *Program) Equal(q *Program) bool { return p.digest() == q.digest() }

// CheckCasts refuses a run in a format that cannot hold the result of each cast.
func (p *Program) CheckCasts(f Format) error {
	for _, to := range p.Casts {
		if !f.Holds(to) {
			return fmt.Errorf("it casts to %s (%s), which a run in %s (%s) cannot hold: run it in a format that is at least as wide",
				to.Name, to.layout(), f.Name, f.layout())
		}
	}
	return nil
}

var named = sync.OnceValue(func() (programs []*Program) {
	for _, r := range recurrences {
		p, err := compile(r.text)
		if err != nil {
			panic(err)
		}
		p.Name, p.Compiled = r.name, r.compiled
		programs = append(programs, p.Program)
	}
	return programs
})

// Recurrences lists the named steps, the default first.
func Recurrences() []*Program { return slices.Clone(named()) }

// RecurrenceNames lists their names.
func RecurrenceNames() []string { return namesOf(recurrences) }

func namesOf(rows []row) (names []string) {
	for _, r := range rows {
		names = append(names, r.name)
	}
	return names
}

// lately holds the last few steps that were typed, so that a list of systems, or a
// comparison of steps, does not check them over and over.
var lately struct {
	sync.Mutex
	programs [32]*Program
	next     int
}

// Parse returns the step that has that name or text, or the default for "".
// It refuses a step that is not the elastic collision in exact fractions.
func Parse(text string) (*Program, error) {
	for _, p := range named() {
		if text == "" || text == p.Name || text == p.Text {
			return p, nil
		}
	}
	if !strings.ContainsAny(text, "=+*/(") {
		return nil, fmt.Errorf("unknown recurrence %s; choose from %s, or type the step itself",
			quote(text), strings.Join(RecurrenceNames(), ", "))
	}
	lately.Lock()
	defer lately.Unlock()
	for _, p := range lately.programs {
		if p != nil && p.Text == text {
			return p, nil
		}
	}
	p, err := compile(text)
	if err == nil {
		err = p.check()
	}
	if err != nil {
		return nil, err
	}
	lately.programs[lately.next], lately.next = p.Program, (lately.next+1)%len(lately.programs)
	return p.Program, nil
}

// MustParse is Parse for a text that is known to be good.
func MustParse(text string) *Program {
	p, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return p
}
