package step

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"hash/fnv"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/galperin/internal/numtext"
)

// The limits on a step's text.
const (
	maxText       = 20_000 // bytes
	maxOperations = 200
	maxCarried    = 30
	maxNesting    = 50  // of brackets
	maxDigits     = 100 // of a number
	maxPowerOfTen = 400
	maxLabel      = 24 // characters
)

// opening makes the text a function's body, which go/parser can read.
const opening = "func(){"

// A compiler builds a Program from its text.
type compiler struct {
	*Program
	source     string         // the text, as the parser saw it
	values     map[string]int // the Op that each name stands for
	places     []token.Pos    // of each Op
	operations int
	loop       *loopCompiler // nil for a step
	err        error         // the first
}

func newCompiler(text string) *compiler {
	return &compiler{Program: &Program{Text: text}, values: map[string]int{}, source: strings.TrimPrefix(text, "\uFEFF")}
}

// noun is what a message calls the text.
func (c *compiler) noun() string {
	if c.loop != nil {
		return "loop"
	}
	return "step"
}

// compile reads a step, without checking what it computes.
func compile(text string) (*compiler, error) {
	c := newCompiler(text)
	assignments := c.assignments()
	c.declare(assignments)
	for _, s := range assignments {
		c.assign(s)
	}
	if c.err != nil {
		return nil, c.err
	}
	for _, name := range c.Vars {
		next := c.values[name]
		if c.Ops[next].Kind < Neg || slices.Contains(c.Next, next) { // so it needs a copy
			next = c.emit(0, Op{Kind: Neg, X: c.emit(0, Op{Kind: Neg, X: next})})
		}
		c.Next = append(c.Next, next)
	}
	c.Name = cmp.Or(c.Name, fmt.Sprintf("step-%06x", c.digest()>>40))
	return c, nil
}

// digest depends on what the step does, and not on its spacing or its names.
func (p *Program) digest() uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, p.Ops, p.Next, p.Exprs)
	for _, f := range p.Casts {
		fmt.Fprint(h, f.layout())
	}
	return mix(h.Sum64())
}

// statements parses the text, and takes off its label.
func (c *compiler) statements() []ast.Stmt {
	if len(c.source) > maxText {
		c.failAt(maxText, "the text is longer than %d bytes", maxText)
		return nil
	}
	if c.checkBrackets(); c.err != nil {
		return nil
	}
	body, err := parser.ParseExprFrom(token.NewFileSet(), "", opening+c.source+"\n}", parser.SkipObjectResolution)
	if found := (scanner.ErrorList{}); errors.As(err, &found) {
		message := strings.Replace(found[0].Msg, "found '}'", "found the end", 1)
		c.failAt(found[0].Pos.Offset-len(opening), "%s", numtext.Cut(message, 80))
		return nil
	}
	list := body.(*ast.FuncLit).Body.List
	for i, s := range list {
		if labelled, ok := s.(*ast.LabeledStmt); ok && i == 0 {
			c.label(labelled.Label)
			list[0] = labelled.Stmt
		}
		if _, ok := list[i].(*ast.LabeledStmt); ok {
			c.fail(list[i].Pos(), "a %s has one label, at its start", c.noun())
		}
	}
	return list
}

// assignments returns the statements of a step.
func (c *compiler) assignments() (list []*ast.AssignStmt) {
	for _, s := range c.statements() {
		switch s := s.(type) {
		case *ast.AssignStmt:
			list = append(list, s)
		case *ast.EmptyStmt:
		default:
			c.fail(s.Pos(), "expected an assignment, such as a = 2*u - a")
		}
	}
	return list
}

// label names the step. A table puts the name beside the others that a method has.
func (c *compiler) label(name *ast.Ident) {
	switch c.Name = name.Name; {
	case utf8.RuneCountInString(c.Name) > maxLabel:
		c.fail(name.Pos(), "a label may have %d characters", maxLabel)
	case slices.Contains(slices.Concat(RecurrenceNames(), RoundingNames(), LoopNames(), []string{"formula"}), c.Name):
		c.fail(name.Pos(), "%s already names a way to count; choose another label", c.Name)
	}
}

// checkBrackets refuses deep nesting, and a brace that could close the
// function that the text is put in.
func (c *compiler) checkBrackets() {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(c.source))
	s.Init(file, []byte(c.source), nil, 0)
	for round, curly := 0, 0; c.err == nil; {
		pos, t, _ := s.Scan()
		switch t {
		case token.EOF:
			return
		case token.LPAREN:
			round++
		case token.RPAREN:
			round--
		case token.LBRACE:
			curly++
		case token.RBRACE:
			curly--
		}
		switch at := file.Offset(pos); {
		case t == token.LBRACK || t == token.RBRACK || curly != 0 && c.loop == nil:
			c.failAt(at, "only round brackets are allowed")
		case curly < 0:
			c.failAt(at, "this brace closes nothing")
		case round+curly > maxNesting:
			c.failAt(at, "brackets are nested more than %d deep", maxNesting)
		}
	}
}

// declare finds the Vars: a, b, and each name that is read before it is assigned.
func (c *compiler) declare(assignments []*ast.AssignStmt) {
	c.Vars = []string{"a", "b"}
	var read []*ast.Ident
	assigned := map[string]bool{}
	for _, s := range assignments {
		operands := s.Rhs
		if _, updates := kinds[s.Tok]; updates {
			operands = slices.Concat(s.Lhs, s.Rhs)
		}
		for _, e := range operands {
			var function ast.Node // of the latest call
			for n := range ast.Preorder(e) {
				if call, ok := n.(*ast.CallExpr); ok {
					function = call.Fun
				} else if name, ok := n.(*ast.Ident); ok && n != function && !assigned[name.Name] {
					read = append(read, name)
				}
			}
		}
		for _, e := range s.Lhs {
			if name, ok := e.(*ast.Ident); ok {
				assigned[name.Name] = true
			}
		}
	}
	for _, name := range read {
		if assigned[name.Name] && !slices.Contains(c.Vars, name.Name) {
			if c.Vars = append(c.Vars, name.Name); len(c.Vars) > 2+maxCarried {
				c.fail(name.Pos(), "more than %d names keep a value from one step to the next", maxCarried)
			}
		}
	}
	for i, name := range c.Vars {
		c.values[name] = c.emit(0, Op{Kind: Var, X: i})
	}
}

var kinds = map[token.Token]Kind{
	token.ADD: Add, token.SUB: Sub, token.MUL: Mul, token.QUO: Quo,
	token.ADD_ASSIGN: Add, token.SUB_ASSIGN: Sub, token.MUL_ASSIGN: Mul, token.QUO_ASSIGN: Quo,
}

func (c *compiler) assign(s *ast.AssignStmt) {
	right := s.Rhs
	if _, updates := kinds[s.Tok]; updates && len(right) == 1 {
		right = []ast.Expr{&ast.BinaryExpr{X: s.Lhs[0], OpPos: s.TokPos, Op: s.Tok, Y: right[0]}}
	} else if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		c.fail(s.TokPos, "expected =")
	}
	if len(s.Lhs) != len(right) {
		c.fail(s.TokPos, "the two sides differ in length: %d on the left, %d on the right", len(s.Lhs), len(right))
		return
	}
	var values []int
	for _, e := range right {
		values = append(values, c.value(e))
	}
	for i, e := range s.Lhs {
		if name, ok := e.(*ast.Ident); ok && !slices.Contains([]string{"R", "exact", "fma"}, name.Name) {
			c.values[name.Name] = values[i]
		} else {
			c.fail(e.Pos(), "this cannot be assigned to")
		}
	}
}

// value returns the Op that computes e.
func (c *compiler) value(e ast.Expr) int {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		given := "a, b"
		if c.loop != nil {
			given = strings.Join(loopNames, ", ")
			c.loop.read(e.Name)
		}
		if v, ok := c.values[e.Name]; ok {
			return v
		}
		if e.Name != "R" {
			c.fail(e.Pos(), "unknown name %s: it is not %s or R, and is never assigned", quote(e.Name), given)
		}
	case *ast.UnaryExpr:
		return c.emit(e.OpPos, Op{Kind: c.negation(e), X: c.value(e.X)})
	case *ast.BinaryExpr:
		return c.emit(e.OpPos, Op{Kind: c.operator(e), X: c.value(e.X), Y: c.value(e.Y)})
	case *ast.CallExpr:
		if v, ok := c.loop.choose(e); ok {
			return v
		}
		if name := c.function(e); name != "" && name != "exact" {
			c.count(e.Pos())
			return c.emit(e.Pos(), c.call(name, e.Args))
		}
	}
	return c.constant(e.Pos(), c.exact(e))
}

// call returns the Op for a good call of fma, round or a format.
func (c *compiler) call(name string, args []ast.Expr) Op {
	x := c.value(args[0])
	switch name {
	case "fma":
		return Op{FMA, x, c.value(args[1]), c.value(args[2])}
	case "round":
		return Op{Kind: Round, X: x, Y: x}
	}
	f, _ := FormatNamed(name)
	if !slices.Contains(c.Casts, f) {
		c.Casts = append(c.Casts, f)
	}
	return Op{Cast, x, x, slices.Index(c.Casts, f)}
}

// constant returns the Op for x, which equal constants share.
func (c *compiler) constant(pos token.Pos, x *Expr) int {
	if c.err != nil {
		return 0
	}
	text := x.String()
	if i := slices.IndexFunc(c.Exprs, func(y *Expr) bool { return y.String() == text }); i >= 0 {
		return slices.Index(c.Ops, Op{Kind: Const, X: i})
	}
	if c.Exprs = append(c.Exprs, x); len(c.Exprs) > maxOperations {
		c.fail(pos, "a %s may have %d constants, and this has more", c.noun(), maxOperations)
	}
	return c.emit(pos, Op{Kind: Const, X: len(c.Exprs) - 1})
}

// exact returns e as a constant.
func (c *compiler) exact(e ast.Expr) *Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if e.Name != "R" {
			c.fail(e.Pos(), "exact takes only R and numbers, not %s", quote(e.Name))
		}
		return &Expr{Kind: Ratio}
	case *ast.BasicLit:
		return &Expr{Kind: Const, Number: c.number(e)}
	case *ast.UnaryExpr:
		return &Expr{Kind: c.negation(e), X: c.exact(e.X)}
	case *ast.BinaryExpr:
		return &Expr{Kind: c.operator(e), X: c.exact(e.X), Y: c.exact(e.Y)}
	case *ast.CallExpr:
		if c.function(e) == "exact" {
			return c.exact(e.Args[0])
		}
		c.fail(e.Pos(), "exact takes only R and numbers, with + - * /")
	case *ast.StarExpr:
		c.fail(e.Pos(), "a * has nothing on its left; for a power, write the product")
	}
	c.fail(e.Pos(), "expected a name, a number, + - * / or a function")
	return nil
}

func (c *compiler) negation(e *ast.UnaryExpr) Kind {
	if e.Op != token.SUB {
		c.fail(e.OpPos, "the only sign is -")
	}
	c.count(e.OpPos)
	return Neg
}

func (c *compiler) operator(e *ast.BinaryExpr) Kind {
	kind, ok := kinds[e.Op]
	if !ok {
		c.fail(e.OpPos, "unknown operator %s; the operators are + - * /", e.Op)
	}
	c.count(e.OpPos)
	return kind
}

// function returns the name of the function that e calls, or "" if the call is bad.
func (c *compiler) function(e *ast.CallExpr) string {
	name, ok := e.Fun.(*ast.Ident)
	if !ok || e.Ellipsis.IsValid() {
		c.fail(e.Lparen, "expected an operator before the bracket")
		return ""
	}
	switch f, isFormat := FormatNamed(name.Name); {
	case f == Bigfloat:
		c.fail(e.Pos(), "bigfloat has no one precision to cast to; write eXmY, as in e8m15")
	case !isFormat && !slices.Contains([]string{"fma", "exact", "round"}, name.Name):
		known := "fma, exact, round"
		if c.loop != nil {
			known = "abs, min, max, " + known
		}
		c.fail(e.Pos(), "unknown function %s; %s", quote(name.Name),
			cmp.Or(Advice(name.Name), "the functions are "+known+", and each format's name, as in float32(x)"))
	case name.Name == "fma" && len(e.Args) != 3:
		c.fail(e.Pos(), "fma takes three arguments")
	case name.Name != "fma" && len(e.Args) != 1:
		c.fail(e.Pos(), "%s takes one argument", name.Name)
	default:
		return name.Name
	}
	return ""
}

func (c *compiler) number(e *ast.BasicLit) *big.Rat {
	text := strings.ToLower(strings.ReplaceAll(e.Value, "_", ""))
	if strings.Trim(text, "0123456789.e+-") != "" {
		c.fail(e.Pos(), "expected a decimal number")
		return nil
	}
	digits, power, _ := strings.Cut(text, "e")
	if n, _ := strconv.Atoi(power); len(digits) > maxDigits || n > maxPowerOfTen || n < -maxPowerOfTen {
		c.fail(e.Pos(), "a number may have %d digits, and an exponent up to ±%d", maxDigits, maxPowerOfTen)
		return nil
	}
	x, _ := new(big.Rat).SetString(text)
	return x
}

func (c *compiler) count(pos token.Pos) {
	if c.operations++; c.operations > maxOperations {
		c.fail(pos, "a %s may have %d operations, and this has more", c.noun(), maxOperations)
	}
}

func (c *compiler) emit(pos token.Pos, op Op) int {
	c.Ops, c.places = append(c.Ops, op), append(c.places, pos)
	return len(c.Ops) - 1
}

func (c *compiler) fail(pos token.Pos, format string, args ...any) {
	c.failAt(int(pos)-1-len(opening), format, args...)
}

// failAt notes an error at a byte of the text, unless there is one already.
func (c *compiler) failAt(offset int, format string, args ...any) {
	if c.err != nil {
		return
	}
	offset = min(max(offset, 0), len(c.source))
	before, after := c.source[:offset], c.source[offset:]
	place := fmt.Sprintf("column %d", 1+utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]))
	if strings.Contains(c.source, "\n") {
		place = fmt.Sprintf("line %d, %s", 1+strings.Count(before, "\n"), place)
	}
	near := "at its end"
	if strings.TrimSpace(after) != "" {
		near = "at " + quote(after)
	}
	c.err = fmt.Errorf("%s of the %s, %s: %s", place, c.noun(), near, fmt.Sprintf(format, args...))
}

func quote(text string) string { return strconv.Quote(numtext.Cut(text, 24)) }
