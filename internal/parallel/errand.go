package parallel

import (
	"runtime"
	"sync/atomic"
)

// Errand is one piece of work that is done again and again beside its owner's, with no allocation.
type Errand struct {
	run             func() // made once, since a goroutine with arguments would allocate
	unclaimed, busy atomic.Bool
}

// NewErrand returns one that has not started.
func NewErrand(work func()) *Errand {
	e := new(Errand)
	e.run = func() {
		if e.unclaimed.CompareAndSwap(true, false) {
			defer e.busy.Store(false)
			work()
		}
	}
	return e
}

// Start offers the work to another goroutine.
func (e *Errand) Start() {
	e.busy.Store(true)
	e.unclaimed.Store(true)
	go e.run()
}

// Wait returns once it is done, and does it itself if no other core has begun. It spins and does not block, since the runtime now
// and then allocates for a goroutine that blocks, and an errand is only a part of a frame long.
func (e *Errand) Wait() {
	const spinsPerYield = 1 << 18
	e.run()
	for spins := 1; e.busy.Load(); spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
}
