package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/settings"
)

// explain says what a run did, and then what its trials show.
func (s simulating) explain(simulation precision.Simulation, o precision.Outcome) error {
	print := func(sentences ...string) error {
		_, err := fmt.Fprintln(s.cmd.OutOrStdout(), strings.Join(sentences, "\n"))
		return err
	}
	if o.Fault == "" {
		return print("", fmt.Sprintf("The count is right, and nothing goes wrong. The run ends in frame %d.", o.Last.Number))
	}
	if err := print("", countSentence(o), faultSentence(o)); err != nil {
		return err
	}
	d, err := simulation.Diagnose(s.cmd.Context(), o.Fault, progress(s.cmd, "trying cures"))
	if err != nil {
		return err
	}
	return print(append([]string{bitsSentence(d)}, cureSentences(d, o)...)...)
}

func countSentence(o precision.Outcome) string {
	last := o.Last
	switch {
	case o.Count != nil && o.Count.Cmp(o.True) == 0:
		return fmt.Sprintf("The loop counts %v, which is the true count, but it has a fault.", o.Count)
	case o.Count != nil:
		return fmt.Sprintf("The loop counts %v, and the true count is %v.", o.Count, o.True)
	case slices.Contains([]precision.Value{last.LightX, last.HeavyX, last.LightV, last.HeavyV}, precision.Value{}):
		return fmt.Sprintf("The loop does not end: in frame %d a value stops being finite. The true count is %v.", last.Number, o.True)
	}
	return fmt.Sprintf("The loop does not end: by frame %d it has counted %d, and the true count is %v.", last.Number, last.Collisions, o.True)
}

func faultSentence(o precision.Outcome) string {
	f, what := o.Wrong, ""
	switch wall := f.Kind == collide.Wall; {
	case o.Fault == precision.Rounding:
		return "No one frame is to blame: nothing repeats, tunnels or stalls. After the last,\n" + stateText(o.Last)
	case o.Fault == precision.Repeat && wall:
		what = "it calls bounce() though the light block is not moving toward the wall"
	case o.Fault == precision.Repeat:
		what = "it calls collide() though the blocks are not approaching"
	case o.Fault == precision.Order && wall:
		what = "its first collision is with the wall, and the true motion's is not"
	case o.Fault == precision.Order:
		what = "its first collision is of the blocks, and the true motion's is not"
	case o.Fault == precision.Tunnel:
		what = "the light block has passed through the heavy one"
	default:
		what = "nothing changes, so the blocks stay where they are for ever"
	}
	return fmt.Sprintf("It first goes wrong in frame %d, where %s:\n%s", f.Number, what, stateText(f))
}

func stateText(f precision.Frame) string {
	text := func(v precision.Value) string { return cmp.Or(valueText(v, scene.Digits), "not finite") }
	return fmt.Sprintf("  x = %s, a = %s\n  X = %s, b = %s", text(f.LightX), text(f.LightV), text(f.HeavyX), text(f.HeavyV))
}

// bitsSentence says whether rounding is to blame.
func bitsSentence(d precision.Diagnosis) string {
	if d.Finer == nil {
		return "This run is in exact fractions, so more bits would not help."
	}
	in, flags := "exact fractions", settings.MethodFlags(d.Finer.Method)
	if d.Finer.Method.Mode != collide.Rational {
		in = d.Finer.Method.Name()
	}
	switch {
	case !d.Finer.Made:
		return fmt.Sprintf("A far finer run would take long, so it was not made. To learn whether more bits would help, try %s.", flags)
	case d.Finer.Right():
		return fmt.Sprintf("The same loop is right in %s (%s), so rounding is to blame.", in, flags)
	case d.Finer.Method.Mode != collide.Rational && (d.Finer.Fault == precision.Stall || d.Finer.Fault == precision.Rounding): // which still more bits might cure
		return fmt.Sprintf("The same loop fails in %s too (%s), so that many bits are no cure.", in, trialText(*d.Finer))
	case d.Casts:
		return fmt.Sprintf("The same loop fails in %s too (%s), so more bits would not help while its casts remain.", in, trialText(*d.Finer))
	}
	return fmt.Sprintf("The same loop fails in %s too (%s), so more bits would not help.", in, trialText(*d.Finer))
}

func trialText(t precision.Trial) string {
	if t.Fault == precision.Rounding {
		return "a wrong count"
	}
	return fmt.Sprintf("%s in frame %d", t.Fault, t.Frame)
}

// cureSentences name only what was run.
func cureSentences(d precision.Diagnosis, o precision.Outcome) (sentences []string) {
	var failed []string
	if t := d.Approaching; t != nil && t.Right() {
		sentences = append(sentences, fmt.Sprintf("A cure: --loop approaching counts %v. It collides only if a > b, and bounces only if a < 0.", o.True))
	} else if t != nil && t.Made {
		failed = append(failed, "--loop approaching ("+trialText(*t)+")")
	}
	for _, t := range d.Steps {
		if decimal := t.Step.Round(scene.Digits); decimal.Cmp(t.Step) == 0 {
			t.Step = decimal
		}
		if t.Right() {
			return append(sentences, fmt.Sprintf("A cure at this N: with --dt %s the same loop counts %v.", shorten(t.Step.String()), o.True))
		} else if t.Made {
			failed = append(failed, fmt.Sprintf("--dt %s (%s)", shorten(t.Step.String()), trialText(t)))
		}
	}
	if failed != nil {
		sentences = append(sentences, "Tried, and no cure: "+strings.Join(failed, ", ")+".")
	}
	return sentences
}
