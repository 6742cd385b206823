package schedule

import "sync"

// A Meter adds up the work of jobs, which may run at once, and tells a callback what
// fraction of the whole is done. Its calls never overlap.
type Meter[C ~float64] struct {
	lock        sync.Mutex
	done, total C
	progress    func(done float64)
}

// NewMeter returns a meter for jobs that cost total in all. Progress may be nil.
func NewMeter[C ~float64](total C, progress func(done float64)) *Meter[C] {
	return &Meter[C]{total: total, progress: progress}
}

// Add records some work as done.
func (m *Meter[C]) Add(work C) {
	if m.progress == nil || m.total == 0 {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.done += work
	m.progress(min(1, float64(m.done/m.total)))
}

// Part returns the progress callback of one job that costs so much.
func (m *Meter[C]) Part(cost C) func(done float64) {
	var told float64
	return func(done float64) {
		m.Add(cost * C(done-told))
		told = done
	}
}
