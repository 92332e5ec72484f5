package parallel

import "sync"

// Errand is one piece of work that is done again and again beside its owner's, with no allocation.
type Errand struct {
	run  func()
	done sync.WaitGroup
}

// NewErrand returns one that has not started.
func NewErrand(work func()) *Errand {
	e := new(Errand)
	e.run = func() {
		defer e.done.Done()
		work()
	}
	return e
}

// Start begins the work on another goroutine.
func (e *Errand) Start() {
	e.done.Add(1)
	go e.run()
}

// Wait returns once it is done, or at once if it has not been started.
func (e *Errand) Wait() { e.done.Wait() }
