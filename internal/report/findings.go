package report

import "example.com/galperin/collide"

// Findings are a report's results, as JSON has them. Each list is a flat table,
// in which a pointer is nil where there is nothing to say. Scripts may count
// CSV's columns, so the fields of an [Subject] that are tagged last go there.
type Findings struct {
	Verdict     []string     `json:"verdict"`
	Searches    []Search     `json:"searches"`
	Roundings   []Search     `json:"roundings"` // in the usual report, those that are not to nearest
	Recurrences []Recurrence `json:"recurrences"`
	Tallies     []Tally      `json:"tallies"`
	Powers      []Power      `json:"powers"`
	Formulas    []Formula    `json:"formulas"`
	Witness     *Witness     `json:"witness"`
	Drift       []DriftLaw   `json:"drift_laws"`
	Growth      []GrowthLaw  `json:"growth_laws"`
	Bounds      []Bound      `json:"bounds"`
	Bits        []BitsLaw    `json:"bits_laws"`
	Enough      Enough       `json:"enough"`
	Loops       []Loop       `json:"loops"`
	Run         Run          `json:"run"`
}

// A Recurrence is a step's short name and its text.
type Recurrence struct {
	Name string `json:"recurrence"`
	Text string `json:"step"`
}

// A Search is what was settled in one arithmetic, and the least N that it got wrong.
type Search struct {
	Subject
	N      *uint64  `json:"first_wrong"`
	Count  *uint64  `json:"count"` // nil too if the run does not end
	True   *uint64  `json:"true"`
	Margin *float64 `json:"margin"`
	// Exhaustive is set if every smaller N was stepped or cleared, so that N is proved the first.
	Exhaustive bool   `json:"exhaustive"`
	Every      uint64 `json:"every_up_to"`
	HardUpTo   uint64 `json:"hard_up_to"`
	Searched   string `json:"searched"`
	Miscounts  int    `json:"miscounts"` // among all that was searched
	// The model puts the first miscount between these with probability 0.9.
	PredictedFrom *float64 `json:"predicted_from"`
	PredictedTo   *float64 `json:"predicted_to"`
	// Of the N up to Every, so many were stepped, and the rest cleared by proof.
	Stepped uint64 `json:"stepped"`
	Cleared uint64 `json:"cleared"`

	HardStepped int `json:"-"` // past Every
}

// A Tally is how many N up to a bound an arithmetic miscounts.
type Tally struct {
	Subject
	UpTo      uint64   `json:"up_to"`
	Miscounts int      `json:"miscounts"`
	Predicted *float64 `json:"predicted"`
}

// A Power is one method's count of N = 10^K.
type Power struct {
	K       int            `json:"k"`
	Margin  float64        `json:"margin"`
	Method  string         `json:"method"`
	How     string         `json:"how"` // stepped, derived or skipped
	Status  collide.Status `json:"status"`
	Count   *string        `json:"count"`
	Off     *string        `json:"off_by"`
	Digits  *float64       `json:"digits"`
	Seconds *float64       `json:"seconds"`
	Cost    string         `json:"estimate"`

	method collide.Method
}

// A Formula is the least hard N up to a bound that ⌈π/θ⌉ − 1 miscounts, when
// evaluated naively.
type Formula struct {
	Mode     collide.Mode `json:"mode"`
	N        *uint64      `json:"first_wrong"`
	Count    *uint64      `json:"count"`
	True     *uint64      `json:"true"`
	HardUpTo uint64       `json:"hard_up_to"`
}

// A Witness is a miscount, followed to the comparison that went the other way.
type Witness struct {
	Subject
	N          uint64   `json:"N"`
	Count      uint64   `json:"count"`
	True       uint64   `json:"true"`
	Margin     float64  `json:"margin"`
	Disputed   uint64   `json:"disputed_collision"`
	Comparison string   `json:"comparison"`
	Drift      float64  `json:"drift"` // in collisions ahead
	Moments    []Moment `json:"moments"`
	EnoughBits *uint    `json:"enough_bits"` // from which the bound proves the count right
}

// A Moment is the velocities just after a collision, rounded and true.
type Moment struct {
	Collision uint64  `json:"collision"`
	Light     float64 `json:"light_v"`
	Heavy     float64 `json:"heavy_v"`
	TrueLight float64 `json:"true_light_v"`
	TrueHeavy float64 `json:"true_heavy_v"`
}

// A Fit is the slope of a law with one standard error, and the range fitted.
type Fit struct {
	Slope *float64 `json:"slope"`
	Error *float64 `json:"slope_error"`
	From  *float64 `json:"fitted_from"`
	To    *float64 `json:"fitted_to"`
}

// A DriftLaw is the power of the collision's number that an error grows as.
type DriftLaw struct {
	Subject
	N        uint64 `json:"N"`
	Quantity string `json:"quantity"` // angle or energy
	Part     string `json:"part"`     // total, constants or steps
	Fit
	Last *float64 `json:"last_over_u"` // the error at the last collision measured, if any was
}

// A GrowthLaw is the power of N that the final drift of the angle grows as.
type GrowthLaw struct {
	Subject
	Fit
	Constant      *float64 `json:"constant"` // c in c·u·N^(3/2)
	ConstantError *float64 `json:"constant_error"`
}

// A Bound sets the proved bound on the final drift beside the measured root mean
// square, both in collisions, at the largest N measured where the bound is under ½.
type Bound struct {
	Subject
	Fit               // of the measured drift against N
	N        *float64 `json:"N"`
	Measured *float64 `json:"measured_drift"`
	Proved   *float64 `json:"proved_drift"`
	Constant *float64 `json:"constant"` // c in c·u·N²
	WhyNot   *string  `json:"why_not"`
}

// A BitsLaw is the bits needed by one kind of N, as a line in log₂ N.
type BitsLaw struct {
	Kind       string `json:"kind"` // ordinary or hard
	Recurrence string `json:"recurrence"`
	Measured   int    `json:"measured"`
	UpTo       uint64 `json:"up_to"`
	Fit
	Intercept      *float64         `json:"intercept"`
	InterceptError *float64         `json:"intercept_error"`
	Rounding       collide.Rounding `json:"rounding"`
}

// Enough is what the bound proves of the first search's step and rounding, at any precision
// and with no limit on the exponent.
type Enough struct {
	Recurrence string           `json:"recurrence"`
	Rounding   collide.Rounding `json:"rounding"`
	Constant   *float64         `json:"constant"` // C, if the bound is C·u·N² for large N
	// Bits are enough for N, which is the witness's.
	N      *uint64 `json:"N"`
	Bits   *uint   `json:"bits"`
	WhyNot *string `json:"why_not"`
}

// A Run is where and how a report was made.
type Run struct {
	Version string  `json:"version"`
	Go      string  `json:"go"`
	System  string  `json:"system"`
	Cores   int     `json:"cores"`
	Kernel  string  `json:"kernel"`
	Command string  `json:"command"`
	Seconds float64 `json:"seconds"`
}
