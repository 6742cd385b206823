// Package engine answers the explorer page's questions, and is compiled to
// WebAssembly for it. It reads every number that the user types, finds every
// state through package collide, and says where to draw it.
package engine

import (
	"context"
	"errors"
	"fmt"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

// An Engine keeps the last experiment asked about. The zero value will do.
type Engine struct{ last *playback }

// A request is a question being answered, without the settings that have no effect.
type request struct {
	Question
	typed    Settings // with them
	progress collide.Progress
}

var operations = map[string]func(*Engine, context.Context, request) (Reply, error){
	"read":    (*Engine).read,     // a link, with the settings as the page's default
	"check":   (*Engine).check,    // what the boxes hold
	"open":    (*Engine).open,     // the experiment
	"play":    (*Engine).play,     // a frame at a second of play, quickly
	"seek":    (*Engine).seek,     // an exact frame at a second of play
	"go":      (*Engine).goTo,     // an exact frame at a moment
	"rows":    (*Engine).saveRows, // the collisions around a moment, as CSV
	"compare": (*Engine).compare,  // the count in a rounded arithmetic
}

// Answer replies to a question. Progress must not be nil.
func (e *Engine) Answer(ctx context.Context, q Question, progress collide.Progress) Reply {
	operation, ok := operations[q.Op]
	if !ok {
		return Reply{Error: fmt.Sprintf("unknown operation %q", q.Op)}
	}
	r := request{q, q.Settings, progress}
	r.Settings, _ = q.Settings.Heeded()
	reply, err := operation(e, ctx, r)
	if work, ok := errors.AsType[offer](err); ok {
		return Reply{Offer: "about " + collide.Cost(work).String()}
	} else if err != nil {
		return Reply{Error: inOwnWords(err)}
	}
	return reply
}

func (e *Engine) read(_ context.Context, r request) (Reply, error) {
	link := readLink(r.Link, r.Settings)
	return Reply{Link: &link}, nil
}

func (e *Engine) open(ctx context.Context, r request) (Reply, error) {
	s, err := Read(r.Settings)
	if err != nil {
		return Reply{}, err
	}
	if e.last == nil || e.last.id != motionID(r.Settings) || e.last.track == nil {
		if err := r.afford(openingCost(s)); err != nil {
			return Reply{}, err
		}
	}
	p, err := e.playback(ctx, r.Settings)
	if err != nil {
		return Reply{}, err
	}
	if err := p.layTrack(ctx, r.progress); err != nil {
		return Reply{}, err
	}
	described, err := p.describe(ctx, r.Settings)
	return Reply{Experiment: described}, err
}

func (e *Engine) play(ctx context.Context, r request) (Reply, error) {
	p, err := e.playback(ctx, r.Settings)
	if err != nil {
		return Reply{}, err
	}
	if err := p.layTrack(ctx, r.progress); err != nil {
		return Reply{}, err
	}
	frame, err := p.playFrame(ctx, r)
	return Reply{Frame: frame}, err
}

func (e *Engine) seek(ctx context.Context, r request) (Reply, error) {
	p, err := e.playback(ctx, r.Settings)
	if err != nil {
		return Reply{}, err
	}
	r.Moment = p.momentAt(r.At)
	frame, err := p.frameOf(ctx, r)
	// Play ends when nothing more can be seen, which with losses may be before the last collision.
	if err == nil && r.At >= p.Seconds() && !frame.Finished && (p.Count != nil || p.Collapses) {
		r.Moment = Moment{Collision: settings.Last}
		frame, err = p.frameOf(ctx, r)
	}
	if err == nil {
		frame.Mark.At = r.At // not that of the time as rounded, which may fall short of the end
	}
	return Reply{Frame: frame}, err
}

func (e *Engine) goTo(ctx context.Context, r request) (Reply, error) {
	p, err := e.playback(ctx, r.Settings)
	if err != nil {
		return Reply{}, err
	}
	frame, err := p.frameOf(ctx, r)
	return Reply{Frame: frame}, err
}

// playback sets the experiment going, unless it is the last one again.
func (e *Engine) playback(ctx context.Context, settings Settings) (_ *playback, err error) {
	if id := motionID(settings); e.last == nil || e.last.id != id {
		e.last, err = newPlayback(ctx, settings)
	}
	return e.last, err
}
