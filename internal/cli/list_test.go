package cli

import (
	"io"
	"math/big"
	"strings"
	"testing"
)

func runWith(t *testing.T, line string, stdin io.Reader) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Run(t.Context(), strings.Fields(line), stdin, &out, &errs)
	return code, out.String(), errs.String()
}

func TestAListReadsAsPeopleSaveIt(t *testing.T) {
	for _, c := range []struct{ flags, text, says string }{
		{"", "\ufeff6\r\n\r\n 7 \r\n", ""},
		{"", "6\r7\r", ""},
		{"", "\t6\n7", ""},
		{"", "\xff\xfe6\x00\r\x00\n\x007\x00\r\x00\n\x00", ""},
		{"", "\"6\"\n\"\"\n \"7\"\n", ""},
		{"", "6,,\n,,\n7,,\n", ""},
		{"", "\"6\";\n;\n\"7\";\n", ""},
		{"", "N\n6\n7\n", `line 1, "N", is not a number, so it was taken as a header`},
		{"", "\n\"N\"\n\"6\"\n\"7\"\n", `line 2, "N"`},
		{"", "\"mass, in kg\"\n6\n7\n", `"mass, in kg"`},
		{"", "질량\n6\n7\n", "header"},
		{"--column 1", "6,1\n7,113\n", ""},
		{"--column 2", "2,6\n1,7\n", ""},
		{"--column 2", "1;N\n2,5;6\n1;7\n", "header"},
		{"--column N", "n\n6\n7", ""},
		{"--column N", "n,N\n1,6\n2,7", ""},
		{"--column N", "id,N,note\n1,6,\"two\r\nlines\"\n2, 7\n", ""},
		{"--column N", "mass, in kg;N\r\n1,5;6\r\n;\r\n2,5;7\r\n", ""},
		{"--column N", "\"a\"\t\"b\"\t\"N\"\n\t\t6\nx\t\t7\n", ""},
		{"--column N", "Masses\n\nid,N\n1,6\n2,7\n", `line 3 was taken as the header`},
		{"--column N", "id,N\n1,6\n2,\n3\n4,7\n", `line 3 has nothing in the column "N"`},
	} {
		code, stdout, stderr := runWith(t, "count - "+c.flags, strings.NewReader(c.text))
		if code != 0 || stdout != "6 19\n7 22\n" || !strings.Contains(stderr, c.says) || strings.Count(stderr, "\n") != min(1, len(c.says)) {
			t.Errorf("%q: exit %d, %q, %q", c.text, code, stdout, stderr)
		}
	}
}

func TestADecimalMarkIsReadWhereItIsKnown(t *testing.T) {
	for _, c := range []struct{ flags, text, want string }{
		{"", `"1,234,567"`, "3878506"},
		{"", "1,000,000", "3141592"},
		{"", "10²", "314"}, // a number, and no header
		{"", "2.500", "8"},
		{"", `"2,5"`, "8"},
		{"", `"0,250e1"`, "8"},
		{"--column 2", "a;2,5", "8"},
		{"--column 2", "a;2.5", "8"},
		{"--column 2", "a;1.000,5", "3143"},
		{"--decimal point", `"2,500"`, "7853"},
		{"--decimal comma", `"2,500"`, "8"},
		{"--decimal comma", "2,500", "8"},
		{"--decimal point --column 1", "2.500;a", "8"},
		{"--decimal comma --column 1", "2.500;a", "7853"},
	} {
		if code, stdout, stderr := runWith(t, "count - "+c.flags, strings.NewReader(c.text)); code != 0 || !strings.HasSuffix(stdout, " "+c.want+"\n") || stderr != "" {
			t.Errorf("%s %q: exit %d, %q, %q", c.flags, c.text, code, stdout, stderr)
		}
	}
}

func TestABadListIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ args, text, says string }{
		{"-", "N\n", `line 1: "N" is not a number`},
		{"10,100", "", "one value or several"},
		{"-", "6\n7,113\n", "one value or several"},
		{"- --decimal point", "100,200,300\n", "one value or several"},
		{"-", `"2,500"`, "2500 with --decimal point, and 2.500 with --decimal comma"},
		{"-", "1.000\n\"2,5\"\n", `"1.000" is 1.000 with --decimal point`},
		{"-", "Masses\n\nN\n6\n", "below a title"},
		{"-", "2,050", "--decimal comma"},
		{"- --column N", "id;N\n1;2,500\n", "--decimal point"},
		{"- --column N", "id;N\n1;1.000\n", "1.000 with --decimal point, and 1000 with"},
		{"- --decimal comma", "2.5", "not a number with a decimal comma"},
		{"-", "1O0\n7\n", `line 1: "1O0"`},
		{"-", "10½\n7\n", `line 1: "10½"`},
		{"-", "1\u00a0000\n7\n", "space inside"},
		{"-", "sqrt(x)\n7\n", "line 1"},
		{"- --column 2", "a,1O0\nb,7\n", `line 1: "1O0"`},
		{"- --column 3", "1,7\n", "no column 3"},
		{"- --column 0", "1,7\n", "no column 0"},
		{"5 --decimal comma", "", "give -"},
		{"-", "0\n7\n", "line 1: N is zero"},
		{"-", "1,5\n7\n", "comma"},
		{"-", "N\r\n6\r\n\r\n1O0\r\n", `line 4: "1O0"`},
		{"-", "id,N\n7,113\n", "--column NAME"},
		{"-", "6;1\n7;2\n", "--column NAME"},
		{"-", "6\n\"7\n8\n", "line 2"},
		{"-", "PK\x03\x04", "not text"},
		{"- --column M", "id,N\n1,6\n", `no column named "M": it starts "id,N"`},
		{"- --column N", "N,N\n1,6\n", "two columns"},
		{"- --column N", "N,id\n7,113,1\n", "line 2: it has 3 cells"},
		{"- --column N", "N,note\n6,\"open\n7,x\n", "line 2"},
		{"- --column N", "N\nsix\n7\n", `line 2: "six"`},
		{"5 --column N", "", "give -"},
		{"list.txt", "", "galperin count - < list.txt"},
		{"../it's.csv", "", `galperin count - < '../it'\''s.csv'`},
	} {
		code, stdout, stderr := runWith(t, "count "+c.args, strings.NewReader(c.text))
		if code != 2 || stdout != "" || !strings.Contains(stderr, c.says) {
			t.Errorf("%s %q: exit %d, %q, %q", c.args, c.text, code, stdout, stderr)
		}
	}
}

// An endless reader repeats its text, and counts what was read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessListIsRefusedEarly(t *testing.T) {
	for text, want := range map[string]int{"\x00": 2, "y": 2, "y\n": 2, "1e1000000\n": 3} {
		input := &endless{text: text}
		if code, stdout, stderr := runWith(t, "count -", input); code != want || stdout != "" || input.read > 2<<20 {
			t.Errorf("%q: exit %d after %d bytes, %s", text, code, input.read, stderr)
		}
	}
}

// The ratio is 3 + 2√2 to 20,000 digits, at which π/θ is all but 8.
func TestAddedPrecisionIsChargedToTheBudget(t *testing.T) {
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(20000), nil)
	r := new(big.Int).Mul(scale, scale)
	r.Sqrt(r.Lsh(r, 3)).Add(r, new(big.Int).Mul(scale, big.NewInt(3)))
	system := " --ratio " + r.String() + "e-20000"
	for line, want := range map[string]int{"count --budget 5ms": 3, "check --modes closed --budget 5ms": 3, "count": 0} {
		code, stdout, stderr := runWith(t, line+system, nil)
		if code != want || want == 3 && !strings.Contains(stderr, "more precision") || want == 0 && stdout != "7\n" {
			t.Errorf("%s: exit %d, %q, %s", line, code, stdout, stderr)
		}
	}
}
