package collide

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

func plus(x, y string) string { return add(rat(x), rat(y)).RatString() }

// Played backwards from collision n, an elastic run ends in a tie: after n collisions the
// light block is at rest. A nudge to its speed decides whether it reaches the wall again.
func TestLeapDecidesANearTieAfterALongRun(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 5))
	for range testenv.Cases(4, 40) {
		k := 20 + r.IntN(200)
		ratio := fmt.Sprintf("%de%d", 1+r.IntN(9), 2*k)
		n := new(big.Int).Lsh(randomInt(r, k*3), 1)
		from := must(usualMotion(withRatio(rat(ratio))).After(t.Context(), n, 3*k+20))
		for nudge, more := range map[string]int64{"-1": 0, "1": 1} {
			light := mul(from.LightV.Neg().Rat(), rat(plus("1", fmt.Sprintf("%se-%d", nudge, 3*k))))
			s := must(with(ratio, light.RatString()+" "+from.HeavyV.Neg().String()+" 1e-999"))
			wantInCertifiedModes(t, s, new(big.Int).Add(n, big.NewInt(more)).String())
		}
	}
}

func TestLeapEqualsClosedOnLongRunsWithLosses(t *testing.T) {
	// At R = (2 + e)/e the eigenvalues are 1/2 ± d. A light velocity of (1 + 2d)/e − 1 is an eigenvector.
	d, e := rat("1e-40"), rat(plus("1/4", "-1e-80"))
	for _, c := range [][2]string{
		{"1e1000", "- - - - " + plus("1", "-1e-500") + " " + plus("1", "-2e-500")},
		{"1e1000", "1e520 - - - " + plus("1", "-1e-500")},
		{"1e1000", "-1e-500 -1e-600"},
		{"1e1000", "1e900"},
		{"1e1000", "3e501 - - - " + plus("1", "-9e-500")}, // real eigenvalues
		{"100", "- - - - " + plus("81/121", "1e-999")},
		{"9", plus("3", "1e-300") + " - - - 1/4"}, // equal eigenvalues
		{"9", plus("3", "1e-90") + " - - - " + plus("1/4", "-1e-400")},
		{"5", plus("3", "1e-999") + " - - - 1/8"}, // beside an eigenvector
		{quo(add(rat("2"), e), e).RatString(), add(quo(add(rat("1"), add(d, d)), e), rat(plus("-1", "1e-400"))).RatString() + " - - - " + e.RatString()},
	} {
		s := must(with(c[0], c[1]))
		closed, closedErr := Count(t.Context(), s, Method{}, nil)
		leap, err := Count(t.Context(), s, Method{Mode: Leap}, nil)
		if err != nil || closedErr != nil || leap.Cmp(closed) != 0 {
			t.Errorf("%v: leap %v, %v; closed %v, %v", c, leap, err, closed, closedErr)
		}
	}
}

// cancelledAfter is a context that is cancelled once it has been asked so many times.
type cancelledAfter struct {
	context.Context
	left *int
}

func (c cancelledAfter) Err() error {
	if *c.left--; *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestALeapCancelledAtAnyPointGivesNoCount(t *testing.T) {
	for asked := 0; ; asked += 1 + asked/8 {
		left := asked
		n, err := Count(cancelledAfter{t.Context(), &left}, withN("1e200"), Method{Mode: Leap}, nil)
		if left >= 0 {
			return
		} else if n != nil || !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d: got %v, %v", asked, n, err)
		}
	}
}

func TestLeapReachesNeitherPiNorAnArctangent(t *testing.T) {
	reach := reachOfRational()
	for _, c := range []struct{ from, want []string }{
		{[]string{"leapCount", "survey"}, nil}, // survey is called through a field
		{[]string{"closedCount"}, []string{"Arctan", "Pi"}},
		{[]string{"crossingCount"}, []string{"Arctan2", "Log1p"}},
	} {
		got := slices.DeleteFunc(reach(c.from), func(name string) bool {
			return !slices.Contains([]string{"Pi", "Arctan", "Arctan2", "Log1p"}, name)
		})
		if !slices.Equal(got, c.want) {
			t.Errorf("%v reaches %v, want %v", c.from, got, c.want)
		}
	}
}

// reachOfRational reads this package's source. What it returns lists the names in package
// rational that some declarations use, themselves or through any others.
func reachOfRational() func(from []string) []string {
	var files []*ast.File
	set, info := token.NewFileSet(), &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	for _, name := range must(build.ImportDir(".", 0)).GoFiles {
		files = append(files, must(parser.ParseFile(set, name, nil, 0)))
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(must(exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}").Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	config := types.Config{Importer: importer.ForCompiler(set, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})}
	must(config.Check("collide", set, files, info))
	bodies := map[types.Object]ast.Node{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				bodies[info.Defs[node.Name]] = node
			case *ast.ValueSpec:
				for _, name := range node.Names {
					bodies[info.Defs[name]] = node
				}
			}
		}
	}
	return func(from []string) (names []string) {
		seen := map[types.Object]bool{}
		var visit func(types.Object)
		visit = func(object types.Object) {
			if object == nil || object.Pkg() == nil || seen[object] {
				return
			}
			if seen[object] = true; object.Pkg().Name() == "rational" {
				names = append(names, object.Name())
			} else if body := bodies[object]; body != nil {
				for node := range ast.Preorder(body) {
					if name, ok := node.(*ast.Ident); ok {
						visit(info.Uses[name])
					}
				}
			}
		}
		for object := range bodies {
			if slices.Contains(from, object.Name()) {
				visit(object)
			}
		}
		slices.Sort(names)
		return names
	}
}
