package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
)

// A systemList is one system, a range of them, or the lines of stdin. All of it
// is known to be legal, so that a bad line stops the work before it starts.
type systemList struct {
	all    iter.Seq2[string, collide.System] // each value as typed, and its system
	total  func(price func(collide.System) collide.Cost) collide.Cost
	single bool
}

func readList(cmd *cobra.Command, text string, read systemReader) (systemList, error) {
	switch {
	case text == "-":
		return readLines(cmd, read)
	case isRange(text):
		return readRange(text, read)
	}
	s, err := read(text)
	return systemList{
		all:    func(yield func(string, collide.System) bool) { yield(text, s) },
		total:  func(price func(collide.System) collide.Cost) collide.Cost { return price(s) },
		single: true,
	}, err
}

func readRange(text string, read systemReader) (systemList, error) {
	from, to, err := parseRange(text)
	if err != nil {
		return systemList{}, err
	}
	if _, err := read(decimal(from)); err != nil {
		return systemList{}, err
	}
	// The first value is legal, so each later one is.
	at := func(n *big.Int) (string, collide.System) {
		value := decimal(n)
		s, _ := read(value)
		return value, s
	}
	all := func(yield func(string, collide.System) bool) {
		for n := new(big.Int).Set(from); n.Cmp(to) <= 0 && yield(at(n)); {
			n.Add(n, big.NewInt(1))
		}
	}
	// Cost rises with the value, so a few bands, each priced at its last value,
	// bound a range of any length.
	total := func(price func(collide.System) collide.Cost) (sum collide.Cost) {
		end := new(big.Int).Set(to)
		for bands := int64(32); bands > 0; bands-- {
			width := new(big.Int).Sub(end, from)
			width.Add(width, big.NewInt(1)).Quo(width, big.NewInt(bands))
			if size, _ := width.Float64(); size > 0 {
				_, s := at(end)
				sum += collide.Cost(size) * price(s)
				end.Sub(end, width)
			}
		}
		return sum
	}
	return systemList{all: all, total: total}, nil
}

// listLimit is the most that stdin may hold: room for the longest legal integer.
const listLimit = 200 << 20

func readLines(cmd *cobra.Command, read systemReader) (systemList, error) {
	var input strings.Builder
	if _, err := io.Copy(&input, decodeText(io.LimitReader(cmd.InOrStdin(), listLimit+1))); err != nil {
		return systemList{}, fmt.Errorf("cannot read stdin: %w", err)
	}
	if input.Len() > listLimit {
		return systemList{}, errors.New("stdin is too long: the limit is 200 MiB")
	}

	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input.String())
	if strings.TrimSpace(text) == "" {
		say(cmd, "warning: stdin holds no values")
	}

	// A system takes far more room than a short line, so only those that were
	// slow to read are kept, and the others are read again.
	long := map[string]collide.System{}
	system := func(value string) (s collide.System, err error) {
		s, ok := long[value]
		if !ok {
			if s, err = read(value); len(value) > 1000 {
				long[value] = s
			}
		}
		return s, err
	}
	for number, value := range values(text) {
		if err := cmd.Context().Err(); err != nil {
			return systemList{}, err
		}
		if _, err := system(value); err != nil {
			return systemList{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	all := func(yield func(string, collide.System) bool) {
		for _, value := range values(text) {
			if s, _ := system(value); !yield(value, s) {
				return
			}
		}
	}
	total := func(price func(collide.System) collide.Cost) (sum collide.Cost) {
		for _, s := range all {
			sum += price(s)
		}
		return sum
	}
	return systemList{all: all, total: total}, nil
}

// values yields each line that is not blank, trimmed, with its number from 1.
func values(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if value := strings.TrimSpace(line); value != "" && !yield(number, value) {
				return
			}
		}
	}
}
