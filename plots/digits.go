package plots

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// Digits draws a table from [collide.Digits]. The first panel has count/N
// closing in on π, with the digit gained at each k. The second has the error
// on a logarithmic scale beside Base^−k, marked by each
// mode that counted that far.
func Digits(ctx context.Context, t collide.Table) (*Figure, error) {
	if err := checkTable(t); err != nil {
		return nil, err
	}
	bits := uint(t.Rows[len(t.Rows)-1].Count.BitLen() + 128)
	base, err := newRadix(ctx, t.Base, bits)
	if err != nil {
		return nil, err
	}
	rows, err := approach(ctx, t, base.value, bits)
	if err != nil {
		return nil, err
	}
	subtitle := fmt.Sprintf("A block of mass 𝑁² strikes one of mass 1 beside a wall, with %s (%s).",
		unbroken("𝑁 = "+base.name+"ᵏ"), unbroken("mass ratio "+base.name+"²ᵏ"))
	title := "The number of collisions spells out π"
	if !base.isTen() {
		title = "The collisions spell out π " + unbroken("in base "+base.name)
	}
	if k := slices.IndexFunc(rows, estimate.exception); base.whole == nil {
		subtitle += " The digits are those of the last count/𝑁, in that base."
	} else if k >= 0 {
		subtitle += fmt.Sprintf(" At %s the last digit is one too high.", unbroken(fmt.Sprint("𝑘 = ", k)))
	}
	f := newFigure(title, subtitle, closingIn(base, rows), errorPanel(base, rows))
	f.tall = true

	header := []string{"k", "count", "count_over_N", "error", "log10_error"}
	for _, c := range t.Rows[0].Cells {
		header = append(header, string(c.Method.Mode))
	}
	f.record(header...)
	for _, r := range rows {
		f.recordLater(r.record)
	}
	return f, nil
}

// checkTable refuses a table that lacks something which [collide.Digits] fills in.
func checkTable(t collide.Table) error {
	if len(t.Rows) == 0 {
		return errors.New("the table of digits is empty")
	}
	if t.Base.Sign() <= 0 || t.Base.Log10() < -1e-9 {
		return errors.New("the table of digits needs a base above 1")
	}
	lacksCount := func(c collide.Cell) bool { return c.Status == collide.Differs && c.Count == nil }
	for k, r := range t.Rows {
		if r.K != k || r.Count == nil || r.Pi == nil || len(r.Cells) != len(t.Rows[0].Cells) || slices.ContainsFunc(r.Cells, lacksCount) {
			return fmt.Errorf("row %d of the table of digits is incomplete or out of place", k)
		}
	}
	return nil
}

// An estimate is a row of the table, seen as an estimate of π.
type estimate struct {
	collide.Row
	quotient float64   // count/N
	logError float64   // log₁₀|π − count/N|
	wrong    []float64 // the same logarithm for each cell that differs
}

// exception reports whether the count is not ⌊πN⌋, so that its last digit is not π's.
func (e estimate) exception() bool { return e.Count.Cmp(e.Pi) != 0 }

func (e estimate) record() []string {
	row := []string{strconv.Itoa(e.K), bigmul.Decimal(e.Count), cell(e.quotient), fromLogCell(e.logError), cell(e.logError)}
	for _, c := range e.Cells {
		row = append(row, string(c.Status))
	}
	return row
}

// approach measures each row against π. The difference πN − count is taken in
// big arithmetic, with 128 bits to spare, before anything is rounded.
func approach(ctx context.Context, t collide.Table, base *big.Float, bits uint) ([]estimate, error) {
	pi, err := rational.Pi(ctx, bits, nil)
	if err != nil {
		return nil, err
	}
	n, piN := big.NewFloat(1).SetPrec(128), pi.Mid().SetPrec(bits)
	logError := func(count *big.Int) float64 {
		miss := new(big.Float).SetPrec(128).Sub(piN, new(big.Float).SetInt(count))
		return numtext.Log10(miss.Quo(miss, n))
	}
	rows := make([]estimate, len(t.Rows))
	for k, row := range t.Rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		count := new(big.Float).SetPrec(128).SetInt(row.Count)
		rows[k] = estimate{Row: row, logError: logError(row.Count), wrong: make([]float64, len(row.Cells))}
		rows[k].quotient, _ = count.Quo(count, n).Float64()
		for i, c := range row.Cells {
			if c.Status == collide.Differs {
				rows[k].wrong[i] = logError(c.Count)
			}
		}
		n.Mul(n, base)
		piN.Mul(piN, base)
	}
	return rows, nil
}
