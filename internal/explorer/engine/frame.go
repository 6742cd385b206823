package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/table"
	"example.com/galperin/rational"
)

// The table has the rows of so many collisions each way, to trace's usual digits.
const rowsAround, rowDigits = 3, scene.Digits

// playFrame returns a frame within the time that play has for one.
func (p *playback) playFrame(ctx context.Context, r request) (_ *Frame, err error) {
	at, t := p.between(r.At), p.timeAt(r.At)
	if p.jump <= frameCost {
		if at, err = p.sample(ctx, r.At); err != nil {
			return nil, err
		}
	}
	at.Time, at.Angle = inUnit(rational.FromRat(t), p.timePower), p.angle(t)
	frame := p.frame(at, rational.FromRat(t), r.Speed)
	if at.Swept {
		frame.CounterName, frame.Finished = "collisions, estimated in play", false
	}
	// Past about 20 hits a second, the screen's frames cannot follow the light block.
	reach := 0.1 * cmp.Or(r.Speed, 1)
	early, late := p.between(r.At-reach).count, p.between(r.At+reach).count
	frame.Blurred = at.Swept || at.count != nil && early != nil && late != nil && new(big.Int).Sub(late, early).Cmp(big.NewInt(4)) > 0
	return frame, nil
}

// frameOf returns the exact frame at the request's moment, with its rows and its link.
func (p *playback) frameOf(ctx context.Context, r request) (frame *Frame, err error) {
	if r.Moment.Time != "" {
		frame, err = p.atTime(ctx, r)
		err = settings.Blame("t", err)
	} else {
		frame, err = p.atCollision(ctx, r)
		err = settings.Blame("collision", err)
	}
	if err != nil {
		return nil, err
	}
	if r.Moment.Collision == "0" {
		r.Moment = Moment{}
	}
	frame.Moment, frame.Link = &r.Moment, Link{r.Settings, r.Moment}.String()
	var csv strings.Builder
	err = table.WriteCSV(&csv, slices.Values(append([][]string{scene.Columns(false)}, frame.Rows...)))
	frame.CSV = csv.String()
	return frame, err
}

func (p *playback) atTime(ctx context.Context, r request) (*Frame, error) {
	t, err := settings.ReadTime("--at-time", r.Moment.Time)
	if err != nil {
		return nil, err
	}
	digits := int(float64(t.Num().BitLen()+t.Denom().BitLen()) * math.Log10(2) / 2)
	if err := r.afford(3 * p.stateCost(p.Shown, digits)); err != nil {
		return nil, err
	}
	state, err := p.Motion.At(ctx, t, rowDigits)
	if err != nil {
		return nil, err
	}
	frame := p.frame(p.place(state, t), rational.FromRat(t), r.Speed)
	if err := p.addRows(ctx, frame, state); err != nil || state.Collision == nil {
		return frame, err
	}
	// The moment gets a row of its own, unless it is that of the collision.
	if state.InFlight {
		frame.Row++
		frame.Rows = slices.Insert(frame.Rows, frame.Row, scene.Cells(state, false))
	}
	return frame, nil
}

func (p *playback) atCollision(ctx context.Context, r request) (*Frame, error) {
	collision, err := settings.ReadCollision("--from", cmp.Or(r.Moment.Collision, "0"))
	if err != nil {
		return nil, err
	}
	n, err := collision.In(ctx, p.Motion)
	if err != nil {
		return nil, err
	}
	if err := r.afford(2 * p.stateCost(cmp.Or(n, p.Shown), p.Digits)); err != nil {
		return nil, err
	}
	var state collide.State
	if n == nil {
		state, err = p.Motion.Last(ctx, p.Digits)
	} else {
		state, err = p.Motion.After(ctx, n, p.Digits)
	}
	if errors.Is(err, collide.ErrEndless) {
		err = errors.New("there is no last collision: they go on for ever")
	}
	if err != nil {
		return nil, err
	}
	frame := p.frame(p.place(state, p.timeOf(state)), state.Time, r.Speed)
	return frame, p.addRows(ctx, frame, state)
}

func (p *playback) stateCost(n *big.Int, digits int) collide.Cost {
	return integerSlowdown * p.Motion.Cost(n, n, max(digits, rowDigits))
}

// addRows adds the collisions around a state, or the last that can be seen before a collapse.
func (p *playback) addRows(ctx context.Context, frame *Frame, now collide.State) error {
	n, zero := cmp.Or(now.Collision, p.Shown), new(big.Int)
	last := p.Count
	if now.Collision == nil {
		last = p.Shown
	}
	// At either end of the run the table keeps its length.
	to := clamp(new(big.Int).Add(n, big.NewInt(rowsAround)), big.NewInt(2*rowsAround), nil)
	to = clamp(to, zero, last)
	from := clamp(new(big.Int).Sub(to, big.NewInt(2*rowsAround)), zero, nil)
	for state, err := range p.Motion.States(ctx, from, to, rowDigits) {
		if err != nil {
			return err
		}
		frame.Rows = append(frame.Rows, scene.Cells(state, false))
	}
	frame.Row = int(new(big.Int).Sub(n, from).Int64())
	if now.Collision != nil {
		return nil
	}
	collapse, err := p.Motion.Last(ctx, rowDigits)
	frame.Rows, frame.Row = append(frame.Rows, scene.Cells(collapse, false)), len(frame.Rows)
	return err
}

// frame returns what every frame has.
func (p *playback) frame(at placed, t rational.Number, speed float64) *Frame {
	f := &Frame{
		Mark: at.Mark, Kind: string(at.kind), LightWay: at.lightWay, HeavyWay: at.heavyWay,
		Finished: compareCounts(at.count, p.Count) == 0,
		Pace:     theme.Pace(-p.logRate(at.At)-math.Log10(cmp.Or(speed, 1)), fromLog),
		Zoom:     theme.Zoom(at.logZoom, fromLog),
		Time:     "t = " + timeText(t, p.timePower),
	}
	if at.count == nil {
		f.Collision, f.Counter, f.CounterName = scene.Endless, "∞", "collisions, in a finite time"
		f.Previous, f.Zoom = bigmul.Decimal(p.Shown), ""
		return f
	}
	f.Collision = bigmul.Decimal(at.count)
	f.Counter, f.CounterName = counterText(f.Collision), "collisions"
	if f.Collision == "1" {
		f.CounterName = "collision"
	}
	if f.Finished {
		f.CounterName += " in all"
	} else {
		f.CounterName += " so far"
		f.Next = bigmul.Decimal(new(big.Int).Add(at.count, one))
	}
	if len(f.Collision) > 12 {
		f.CounterName += fmt.Sprintf(" (%d digits)", len(f.Collision))
	}
	if t.Sign() > 0 {
		f.Previous = bigmul.Decimal(clamp(new(big.Int).Sub(at.count, one), new(big.Int), nil))
	}
	return f
}
