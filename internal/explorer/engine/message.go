package engine

import (
	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

// Settings are the texts of flags, by the flags' names.
type Settings = settings.Texts

// A Moment is a collision or a time, as text. With neither it is the start.
type Moment struct {
	Collision string `json:"collision,omitempty"`
	Time      string `json:"t,omitempty"`
}

// A Question is all that is needed for its answer, whatever was asked before.
type Question struct {
	Op       string   `json:"op"` // a key of operations
	Settings Settings `json:"settings"`
	Fallback Settings `json:"fallback"` // stands in for what is refused
	Link     string   `json:"link"`
	Moment   Moment   `json:"moment"`
	At       float64  `json:"at"`      // a second of play, at its usual speed
	Speed    float64  `json:"speed"`   // as a multiple of the usual, or 0 for that
	Allowed  bool     `json:"allowed"` // the user has accepted the offer
}

// A Reply holds an error, an offer, or what was asked for.
type Reply struct {
	Progress float64 `json:"progress,omitempty"` // the share done, in a reply that is not the last
	Error    string  `json:"error,omitempty"`
	Offer    string  `json:"offer,omitempty"` // how long the work would take

	Link       *Link       `json:"link,omitempty"`
	Form       *Form       `json:"form,omitempty"`
	Experiment *Experiment `json:"experiment,omitempty"`
	Frame      *Frame      `json:"frame,omitempty"`
	CSV        string      `json:"csv,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
}

// A Form is what comes of the text in the boxes.
type Form struct {
	Settings   Settings                   `json:"settings"`   // to be used
	Faults     map[collide.Setting]string `json:"faults"`     // why any others are refused
	Heeded     []collide.Setting          `json:"heeded"`     // the boxes to show
	MassesName collide.Setting            `json:"massesName"` // the way in which the masses are typed
	Spellings  Settings                   `json:"spellings"`  // the masses in each way
	Lower      string                     `json:"lower"`      // the next power of 100 below the ratio, if there is one
	Higher     string                     `json:"higher"`
}

// An Experiment is what stays the same from frame to frame.
type Experiment struct {
	ID      string      `json:"id"` // the same for the same motion, whatever the arithmetic
	Summary string      `json:"summary"`
	Masses  string      `json:"masses"`       // as in "M = 100 m"
	Widest  string      `json:"widest"`       // the longest text that the counter shows in play
	Outcome string      `json:"outcome"`      // a sentence on how it ends
	Pi      []string    `json:"pi,omitempty"` // the digits of π that the count spells, and the next few
	Total   string      `json:"total"`        // a sentence that gives the count
	Why     [][2]string `json:"why"`
	Endless bool        `json:"endless"`
	Seconds float64     `json:"seconds"` // of play

	LightSize float64           `json:"lightSize"` // the blocks' sides, as shares of the larger
	HeavySize float64           `json:"heavySize"`
	Theta     float64           `json:"theta"`
	Track     []Mark            `json:"track"` // exact states along the whole of play
	Dense     bool              `json:"dense"` // the burst cannot be seen unmagnified
	Axes      Axes              `json:"axes"`
	Sides     []Side            `json:"sides,omitempty"` // none if the wedge has no meaning
	Captions  map[string]string `json:"captions"`

	Ladder   []Rung    `json:"ladder"`
	Commands []Command `json:"commands"`
}

// Axes are those of the positions, in the units of a [Mark].
type Axes struct {
	TimeLabel     string  `json:"timeLabel"`
	TimeEnd       float64 `json:"timeEnd"`
	DistanceLabel string  `json:"distanceLabel"`
}

// A Side is a ray of the unfolded wedge. Its kind is empty if it stands for many.
type Side struct {
	Angle     float64 `json:"angle"`
	Kind      string  `json:"kind"`
	Label     string  `json:"label"`
	Collision string  `json:"collision"`
}

// A Rung is a power of 100 and its count, or with no ratio, the digits of π.
type Rung struct {
	Ratio  string `json:"ratio"`
	Label  string `json:"label"`
	Digits string `json:"digits"`
	Now    bool   `json:"now"`
}

// A Command is a command line, and what it makes.
type Command struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Mark is where a state is drawn in each picture.
type Mark struct {
	At       float64 `json:"at"` // the second of play
	Time     float64 `json:"time"`
	Light    float64 `json:"light"`
	Heavy    float64 `json:"heavy"`
	LightGap float64 `json:"lightGap"` // the distances from the wall, magnified
	HeavyGap float64 `json:"heavyGap"`
	PhaseX   float64 `json:"phaseX"`
	PhaseY   float64 `json:"phaseY"`
	Angle    float64 `json:"angle"` // in the unfolded wedge

	Hit       string `json:"hit,omitempty"`       // the kind of collision, if the mark is at one
	Collision string `json:"collision,omitempty"` // and its number
	Swept     bool   `json:"swept,omitempty"`     // the track leaves out collisions between here and the next mark
}

// A Frame is one moment.
type Frame struct {
	Mark        Mark   `json:"mark"`
	Collision   string `json:"collision"` // in full, or inf
	Kind        string `json:"kind"`      // of the latest collision
	Counter     string `json:"counter"`
	CounterName string `json:"counterName"`
	Finished    bool   `json:"finished"`
	Blurred     bool   `json:"blurred"`  // the light block is too quick for play
	LightWay    int    `json:"lightWay"` // the signs of the velocities
	HeavyWay    int    `json:"heavyWay"`
	Pace        string `json:"pace"`
	Zoom        string `json:"zoom"`
	Time        string `json:"time"`
	Previous    string `json:"previous"` // the collisions that a step leads to, if any
	Next        string `json:"next"`
	Brief       string `json:"brief"` // the counter, in a few letters
	Moment      Moment `json:"moment"`
	Link        string `json:"link"`
	Saved       string `json:"saved"` // the rows that a file would have

	// A frame of play has none of the rest.
	Rows     [][]string `json:"rows,omitempty"`
	Row      int        `json:"row"` // the index of this moment's
	RowsNote string     `json:"rowsNote,omitempty"`
}

// A Comparison sets a rounded count beside the certified one.
type Comparison struct {
	Arithmetic string `json:"arithmetic"`
	Rounded    string `json:"rounded"`
	Certified  string `json:"certified"`
	Verdict    string `json:"verdict"`
	Wrong      bool   `json:"wrong"`
}
