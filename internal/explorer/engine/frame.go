package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/settings"
	"example.com/galperin/rational"
)

// playFrame returns a frame within the time that play has for one.
func (p *playback) playFrame(ctx context.Context, r request) (_ *Frame, err error) {
	at, t := p.between(r.At), p.timeAt(r.At)
	if p.jump <= frameCost {
		if at, err = p.sample(ctx, r.At); err != nil {
			return nil, err
		}
	}
	at.Time, at.Angle = inUnit(rational.FromRat(t), p.timePower), p.angle(t)
	r.Moment = p.momentAt(r.At)
	frame := p.frame(at, rational.FromRat(t), r, true)
	if at.Swept {
		frame.CounterName, frame.Finished, frame.Brief = "collisions, estimated in play", false, "≈"+strings.TrimPrefix(frame.Brief, "≈")
	}
	// Past about 20 hits a second, the screen's frames cannot follow the light block.
	reach := 0.1 * cmp.Or(r.Speed, 1)
	early, late := p.between(r.At-reach).count, p.between(r.At+reach).count
	frame.Blurred = at.Swept || at.count != nil && early != nil && late != nil && new(big.Int).Sub(late, early).Cmp(big.NewInt(4)) > 0
	return frame, nil
}

// frameOf returns the exact frame at the request's moment, with its rows.
func (p *playback) frameOf(ctx context.Context, r request) (*Frame, error) {
	state, t, err := p.stateOf(ctx, r)
	if err != nil {
		return nil, err
	}
	frame := p.frame(p.place(state, t), state.Time, r, state.InFlight)
	return frame, p.addRows(ctx, frame, state)
}

// stateOf returns the state at the request's moment, and its time as finely as a picture needs.
func (p *playback) stateOf(ctx context.Context, r request) (state collide.State, t *big.Rat, err error) {
	if r.Moment.Time != "" {
		if t, err = settings.ReadTime(settings.Unnamed, r.Moment.Time); err != nil {
			return state, nil, err
		}
		digits := int(float64(t.Num().BitLen()+t.Denom().BitLen()) * math.Log10(2) / 2)
		if err = r.afford(3 * p.stateCost(p.Shown, digits)); err == nil {
			state, err = p.Motion.At(ctx, t, p.rowDigits())
		}
		return state, t, err
	}
	collision, err := settings.ReadCollision("collision", cmp.Or(r.Moment.Collision, "0"))
	if err != nil {
		return state, nil, err
	}
	n, err := collision.In(ctx, p.Motion)
	if err := cmp.Or(err, r.afford(2*p.stateCost(cmp.Or(n, p.Shown), p.Digits))); err != nil {
		return state, nil, err
	}
	if n == nil {
		state, err = p.Motion.Last(ctx, p.Digits)
	} else {
		state, err = p.Motion.After(ctx, n, p.Digits)
	}
	if errors.Is(err, collide.ErrEndless) {
		err = errors.New("there is no last collision: they go on for ever")
	}
	return state, p.timeOf(state), err
}

func (p *playback) stateCost(n *big.Int, digits int) collide.Cost {
	return integerSlowdown * p.Motion.Cost(n, n, max(digits, p.rowDigits()))
}

// frame returns what every frame has.
func (p *playback) frame(at placed, t rational.Number, r request, inFlight bool) *Frame {
	if r.Moment.Collision == "0" {
		r.Moment = Moment{}
	}
	f := &Frame{
		Mark: at.Mark, Kind: string(at.kind), LightWay: at.lightWay, HeavyWay: at.heavyWay,
		Moment: r.Moment, Link: Link{Settings: r.Settings, Moment: r.Moment}.String(), Saved: p.saved(),
		Finished: compareCounts(at.count, p.Count) == 0,
		Pace:     scene.Pace(-p.logRate(at.At) - math.Log10(cmp.Or(r.Speed, 1))),
		Zoom:     scene.Zoom(at.logZoom),
		Time:     "t = " + timeText(t, p.timePower),
	}
	if at.count == nil {
		f.Collision, f.Counter, f.CounterName = scene.Endless, "∞", "collisions, in a finite time"
		f.Previous, f.Zoom, f.Brief = bigmul.Decimal(p.Shown), "", f.Counter
		return f
	}
	f.Collision = bigmul.Decimal(at.count)
	f.Counter, f.CounterName = counterText(f.Collision), "collisions"
	if f.Brief = f.Collision; len(f.Brief) > briefDigits {
		f.Brief = "≈" + numtext.Power(rational.FromInt(at.count).Log10(), 3)
	}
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
	if inFlight {
		f.Previous = f.Collision
	} else if at.count.Sign() > 0 {
		f.Previous = bigmul.Decimal(new(big.Int).Sub(at.count, one))
	}
	return f
}
