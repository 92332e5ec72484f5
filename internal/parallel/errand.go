package parallel

import (
	"runtime"
	"sync/atomic"
)

// Errand is one piece of work that is done again and again beside its owner's, with no allocation.
type Errand struct {
	run  func()
	busy atomic.Bool
}

// NewErrand returns one that has not started.
func NewErrand(work func()) *Errand {
	e := new(Errand)
	e.run = func() {
		defer e.busy.Store(false)
		work()
	}
	return e
}

// Start begins the work on another goroutine.
func (e *Errand) Start() {
	e.busy.Store(true)
	go e.run()
}

// Wait returns once it is done, or at once if it has not been started. It yields and does not block, since the runtime now
// and then allocates for a goroutine that blocks, and errands are a part of a frame long.
func (e *Errand) Wait() {
	for e.busy.Load() {
		runtime.Gosched()
	}
}
