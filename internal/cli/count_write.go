package cli

import (
	"context"
	"io"

	"example.com/galperin/collide"
	"example.com/galperin/internal/heap"
)

// writeCount prints one certified count as its digits are made. The newline comes
// only after the last of them.
func writeCount(ctx context.Context, stdout io.Writer, s collide.System, m *meter) error {
	heap.Widen(s.Log10N())
	w := resultWriter{stdout, m}
	if err := collide.WriteCount(ctx, w, s, m.set); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
