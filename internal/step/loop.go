package step

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
	"sync"
)

const moving = "x += a*dt; X += b*dt; "

// loops is the only definition of the named loops. The default is first.
var loops = []row{
	{name: "crossing", text: moving + "if x + w >= X { collide() }; if x <= 0 { bounce() }"},
	{name: "overlap", text: moving + "if x + w >= X && x <= X + W { collide() }; if x <= 0 { bounce() }"},
	{name: "clamped", text: moving + "if x + w >= X { collide() }; if x <= 0 { bounce(); x = 0 }"},
	{name: "approaching", text: moving + "if x + w >= X && a > b { collide() }; if x <= 0 && a < 0 { bounce() }"},
}

// A Loop is one frame of a [Simulator]. Its Ops are its values, and its code says
// which of them are computed. It must not be changed.
type Loop struct {
	*Program
	code  []command
	state []int // the Vars that keep a value from frame to frame
	saved []int // for each of them, a Var for what it was when the frame began
}

// Every loop begins with these Ops.
const (
	lightV = iota
	heavyV
	lightX
	heavyX
	lightWidth // from here on, they cannot be assigned to
	heavyWidth
	timeStep
	zero    // a Var that stays 0
	farFace // X + W, which is computed after the code
)

var loopNames = []string{"a", "b", "x", "X", "w", "W", "dt"}

// A command is one line of a loop's code.
type command struct {
	action   action
	to, x, y int
	when     order
}

type action uint8

const (
	compute action = iota // the Op numbered to
	move                  // to = x
	jump                  // go to the command numbered to, if the order of x and y is one of when
	collide
	bounce
)

// An order is how two numbers compare, or a set of such.
type order uint8

const (
	less order = 1 << iota
	same
	greater
	unordered // one is not a number
	anyOrder  = less | same | greater | unordered
)

var comparisons = map[token.Token]order{
	token.LSS: less, token.LEQ: less | same, token.EQL: same,
	token.GTR: greater, token.GEQ: greater | same, token.NEQ: anyOrder &^ same,
}

// LoopNames lists the named loops, the default first.
func LoopNames() []string { return namesOf(loops) }

var namedLoops = sync.OnceValue(func() (named []*Loop) {
	for _, row := range loops {
		l, err := compileLoop(row.text)
		if err != nil {
			panic(err)
		}
		l.Name, named = row.name, append(named, l)
	}
	return named
})

// ParseLoop returns the loop that has that name or text, or the default for "".
func ParseLoop(text string) (*Loop, error) {
	for _, l := range namedLoops() {
		if text == "" || text == l.Name || text == l.Text {
			return l, nil
		}
	}
	if !strings.ContainsAny(text, "=({") {
		return nil, fmt.Errorf("unknown loop %s; choose from %s, or type its body", quote(text), strings.Join(LoopNames(), ", "))
	}
	return compileLoop(text)
}

// A loopCompiler adds statements and conditions to a step's assignments and values.
type loopCompiler struct {
	*compiler
	made     *Loop
	coded    int             // the Ops before this one are in the code
	assigned map[string]bool // the names that are sure to have been assigned in this frame
}

func compileLoop(text string) (*Loop, error) {
	c := &loopCompiler{compiler: newCompiler(text), assigned: map[string]bool{}, coded: farFace + 1}
	c.loop, c.made = c, &Loop{Program: c.Program, state: []int{lightV, heavyV, lightX, heavyX}}
	for _, name := range loopNames {
		c.values[name] = c.variable()
	}
	c.variable()
	c.emit(0, Op{Kind: Add, X: heavyX, Y: heavyWidth})
	body := &ast.BlockStmt{List: c.statements()}
	for n := range ast.Preorder(body) {
		if s, ok := asAssignment(n); ok {
			c.declareAssigned(s)
		}
	}
	c.statement(body)
	if !slices.ContainsFunc(c.made.code, func(m command) bool { return m.action == collide }) {
		c.failAt(len(c.source), "it never calls collide(), so the blocks cannot meet")
	}
	for range c.made.state {
		c.made.saved = append(c.made.saved, c.variable())
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.made, nil
}

func (c *loopCompiler) variable() int { return c.emit(0, Op{Kind: Var}) }

// asAssignment also takes n++ and n−−.
func asAssignment(n ast.Node) (*ast.AssignStmt, bool) {
	if s, ok := n.(*ast.IncDecStmt); ok {
		update := map[token.Token]token.Token{token.INC: token.ADD_ASSIGN, token.DEC: token.SUB_ASSIGN}[s.Tok]
		return &ast.AssignStmt{Lhs: []ast.Expr{s.X}, TokPos: s.TokPos, Tok: update, Rhs: []ast.Expr{&ast.BasicLit{Value: "1"}}}, true
	}
	s, ok := n.(*ast.AssignStmt)
	return s, ok
}

func (c *loopCompiler) declareAssigned(s *ast.AssignStmt) {
	for _, e := range s.Lhs {
		name, ok := e.(*ast.Ident)
		if !ok || name.Name == "R" {
			continue // assign refuses it
		}
		if v, known := c.values[name.Name]; !known {
			c.values[name.Name] = c.variable()
		} else if lightWidth <= v && v <= timeStep {
			c.fail(e.Pos(), "%s is a setting, and cannot be assigned to: use a name of your own", name.Name)
		}
	}
}

// read notes that a name is used. If it may not have been assigned yet, it is carried
// over from the last frame.
func (c *loopCompiler) read(name string) {
	if v := c.values[name]; v > farFace && !c.assigned[name] && !slices.Contains(c.made.state, v) {
		c.made.state = append(c.made.state, v)
	}
}

// add puts a command in the code, after the values that are due, and returns its number.
func (c *loopCompiler) add(m command) int {
	for ; c.coded < len(c.Ops); c.coded++ {
		if c.Ops[c.coded].Kind >= Neg {
			c.made.code = append(c.made.code, command{action: compute, to: c.coded})
		}
	}
	c.made.code = append(c.made.code, m)
	return len(c.made.code) - 1
}

// land makes some jumps go to the next command.
func (c *loopCompiler) land(jumps ...int) {
	for _, j := range jumps {
		c.made.code[j].to = len(c.made.code)
	}
}

// copyOf returns a new Var that holds v.
func (c *loopCompiler) copyOf(v int) int {
	to := c.variable()
	c.add(command{action: move, to: to, x: v})
	return to
}

func (c *loopCompiler) statement(s ast.Stmt) {
	if c.err != nil {
		return
	}
	if s, ok := asAssignment(s); ok {
		c.assignment(s)
		return
	}
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		for _, s := range s.List {
			c.statement(s)
		}
	case *ast.IfStmt:
		c.branch(s)
	case *ast.ExprStmt:
		c.collision(s.X)
	case *ast.ForStmt, *ast.RangeStmt:
		c.fail(s.Pos(), "the body is one frame, and may have no loop inside it")
	default:
		c.fail(s.Pos(), expectedStatement)
	}
}

const expectedStatement = "expected an assignment, an if, collide() or bounce()"

// assignment lets a step's assign bind the names to their new values, and then moves
// those into the names' own Vars.
func (c *loopCompiler) assignment(s *ast.AssignStmt) {
	own := maps.Clone(c.values)
	c.count(s.Pos())
	if c.assign(s); c.err != nil {
		return
	}
	var moves []command
	for _, e := range s.Lhs {
		name := e.(*ast.Ident).Name
		from := c.values[name]
		if len(s.Lhs) > 1 && c.Ops[from].Kind == Var { // which another of the moves may change
			from = c.copyOf(from)
		}
		moves, c.assigned[name] = append(moves, command{action: move, to: own[name], x: from}), true
	}
	for _, m := range slices.Backward(moves) { // so that one follows its value, and can be joined to it
		c.add(m)
	}
	c.values = own
}

func (c *loopCompiler) branch(s *ast.IfStmt) {
	c.statement(s.Init)
	toElse, before := c.jumpsIf(false, s.Cond), maps.Clone(c.assigned)
	c.statement(s.Body)
	var toEnd []int
	if s.Else != nil {
		toEnd = append(toEnd, c.add(command{action: jump, when: anyOrder}))
	}
	c.land(toElse...)
	inBody := c.assigned
	c.assigned = before
	c.statement(s.Else)
	c.land(toEnd...)
	maps.DeleteFunc(c.assigned, func(name string, _ bool) bool { return !inBody[name] })
}

// jumpsIf returns jumps of which one is taken just if the condition has that truth.
func (c *loopCompiler) jumpsIf(truth bool, condition ast.Expr) []int {
	if c.count(condition.Pos()); c.err != nil {
		return nil
	}
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return c.jumpsIf(!truth, e.X)
		}
	case *ast.BinaryExpr:
		if when, ok := comparisons[e.Op]; ok {
			if !truth {
				when ^= anyOrder
			}
			return []int{c.add(command{action: jump, x: c.value(e.X), y: c.value(e.Y), when: when})}
		}
		if e.Op != token.LAND && e.Op != token.LOR {
			break
		}
		decisive := e.Op == token.LOR // the truth of the left side that makes the right side needless
		left, right := c.jumpsIf(decisive, e.X), c.jumpsIf(truth, e.Y)
		if decisive == truth {
			return append(left, right...)
		}
		c.land(left...)
		return right
	}
	c.fail(condition.Pos(), "a condition is a comparison, such as x <= 0, or several joined by && and ||")
	return nil
}

func (c *loopCompiler) collision(e ast.Expr) {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		c.fail(e.Pos(), expectedStatement)
		return
	}
	name, _ := call.Fun.(*ast.Ident)
	action, ok := map[string]action{"collide": collide, "bounce": bounce}[name.String()]
	if !ok {
		c.fail(e.Pos(), expectedStatement)
	} else if len(call.Args) > 0 {
		c.fail(call.Args[0].Pos(), "%s takes no arguments", name)
	}
	c.count(e.Pos())
	c.add(command{action: action})
}

// choose returns the value of abs, min or max, which do not round. A step has none of them.
func (c *loopCompiler) choose(e *ast.CallExpr) (v int, ok bool) {
	name, _ := e.Fun.(*ast.Ident)
	replaced, ok := map[string]order{"abs": less, "min": greater, "max": less}[name.String()]
	switch {
	case !ok || c == nil || e.Ellipsis.IsValid():
		return 0, false
	case name.Name == "abs" && len(e.Args) != 1:
		c.fail(e.Pos(), "abs takes one argument")
		return 0, true
	case name.Name != "abs" && len(e.Args) < 2:
		c.fail(e.Pos(), "%s takes two arguments or more", name)
		return 0, true
	}
	v = c.copyOf(c.value(e.Args[0]))
	offer := func(other int) {
		c.count(e.Pos())
		kept := c.add(command{action: jump, x: v, y: other, when: anyOrder &^ replaced})
		c.add(command{action: move, to: v, x: other})
		c.land(kept)
	}
	if name.Name == "abs" {
		offer(c.emit(e.Pos(), Op{Kind: Neg, X: v}))
	}
	for _, other := range e.Args[1:] {
		offer(c.value(other))
	}
	return v, true
}
