package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/table"
)

// The page's table has the rows of so many collisions each way.
const shownAround = 3

// rowDigits tells one collision from the next, although their times can differ by 1/N².
func (p *playback) rowDigits() int {
	return max(scene.Digits, 2*int(math.Ceil(p.System.Log10N()))+6)
}

// savedAround is how many collisions each way a saved file has.
func (p *playback) savedAround() int64 {
	if p.rowDigits() > 250 {
		return 50
	}
	return 500
}

// saved says which rows a file would have.
func (p *playback) saved() string {
	if p.Count != nil && p.Count.Cmp(big.NewInt(2*p.savedAround())) <= 0 {
		return "every collision"
	}
	return fmt.Sprintf("up to %d collisions around this moment", 2*p.savedAround())
}

// rows returns the collisions around a state, or the last that can be seen before a
// collapse, and the index of the state's own row.
func (p *playback) rows(ctx context.Context, now collide.State, around int64) (rows [][]string, index int, _ error) {
	n, zero, last := now.Collision, new(big.Int), p.Count
	if n == nil {
		n, last = p.Shown, p.Shown
	}
	// At either end of the run the table keeps its length.
	to := clamp(clamp(new(big.Int).Add(n, big.NewInt(around)), big.NewInt(2*around), nil), zero, last)
	from := clamp(new(big.Int).Sub(to, big.NewInt(2*around)), zero, nil)
	for state, err := range p.Motion.States(ctx, from, to, p.rowDigits()) {
		if err != nil {
			return nil, 0, err
		}
		rows = append(rows, scene.Cells(state, false))
	}
	if index = int(new(big.Int).Sub(n, from).Int64()); now.Collision == nil {
		collapse, err := p.Motion.Last(ctx, p.rowDigits())
		return append(rows, scene.Cells(collapse, false)), index + 1, err
	} else if now.InFlight {
		return slices.Insert(rows, index+1, scene.Cells(now, false)), index + 1, nil
	}
	return rows, index, nil
}

// addRows gives a frame its table.
func (p *playback) addRows(ctx context.Context, f *Frame, now collide.State) (err error) {
	f.Rows, f.Row, err = p.rows(ctx, now, shownAround)
	f.RowsNote = fmt.Sprintf("Each value is the true one, rounded to %d digits.", p.rowDigits())
	if err != nil || p.rowDigits() == scene.Digits {
		return err
	}
	f.RowsNote += " The dots skip to the digits in which the rows differ, and the saved file has them all."
	for _, row := range f.Rows {
		row[0] = numtext.Cut(row[0], scene.Digits)
	}
	for column := 2; column < len(f.Rows[0]); column++ {
		skipShared(f.Rows, column)
	}
	return nil
}

// skipShared shortens each long number of a column to its first digits, and those at
// which the most alike of its neighbouring rows differ.
func skipShared(rows [][]string, column int) {
	const head, window = 4, 6
	type number struct{ lead, digits, exponent string } // lead ends with the first significant digit, and any point after it
	numbers, shared := make([]number, len(rows)), 0
	for i, row := range rows {
		mantissa, exponent, scientific := strings.Cut(row[column], "e")
		cut := min(len(mantissa), max(strings.IndexAny(mantissa, "123456789"), strings.Index(mantissa, "."))+1)
		if numbers[i] = (number{mantissa[:cut], mantissa[cut:], ""}); scientific {
			numbers[i].exponent = "e" + exponent
		}
		if i == 0 {
			continue
		}
		a, b := numbers[i-1], numbers[i]
		if strings.TrimPrefix(a.lead, "-") == strings.TrimPrefix(b.lead, "-") && a.exponent == b.exponent && a.digits != b.digits {
			n := 0
			for n < min(len(a.digits), len(b.digits)) && a.digits[n] == b.digits[n] {
				n++
			}
			shared = max(shared, n)
		}
	}
	for i, n := range numbers {
		switch from := shared - 2; {
		case len(n.digits) < scene.Digits:
		case from+window < scene.Digits || from >= len(n.digits):
			rows[i][column] = n.lead + n.digits[:scene.Digits-1] + "…" + n.exponent
		default:
			rows[i][column] = n.lead + n.digits[:head] + "…" + n.digits[from:min(from+window, len(n.digits))] + "…" + n.exponent
		}
	}
}

func (e *Engine) saveRows(ctx context.Context, r request) (Reply, error) {
	p, err := e.playback(ctx, r.Settings)
	if err != nil {
		return Reply{}, err
	}
	r.Allowed = true // the page is showing this moment
	state, _, err := p.stateOf(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	rows, _, err := p.rows(ctx, state, p.savedAround())
	var csv strings.Builder
	err = cmp.Or(err, table.WriteCSV(&csv, slices.Values(append([][]string{scene.Columns(false)}, rows...))))
	return Reply{CSV: csv.String()}, err
}
