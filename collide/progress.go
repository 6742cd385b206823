package collide

// A Progress is told what fraction of some work is done, from 0 to 1. Calls
// never overlap, but may come from any goroutine. Nil is allowed everywhere.
type Progress func(done float64)

func (p Progress) report(done float64) {
	if p != nil {
		p(min(done, 1))
	}
}

// part returns the Progress of a stage that covers from..to of the whole.
func (p Progress) part(from, to float64) Progress {
	if p == nil {
		return nil
	}
	return func(done float64) { p.report(from + done*(to-from)) }
}
