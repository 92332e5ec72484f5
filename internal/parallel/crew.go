package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Job is items of work that need a worker's memory W.
type Job[W any] interface {
	Do(with *W, item int)
}

// Crew is a worker for each core. It allocates nothing once it has them. Its zero value is ready, and
// must not be copied after use.
type Crew[W any] struct {
	workers []*worker[W]

	job    Job[W]
	items  int
	next   atomic.Int64
	others sync.WaitGroup
}

type worker[W any] struct {
	memory W
	help   func() // made once, since a goroutine with arguments would allocate
}

// First returns the memory for what is done on the caller's goroutine.
func (c *Crew[W]) First() *W { return &c.hire(1)[0].memory }

func (c *Crew[W]) hire(count int) []*worker[W] {
	for len(c.workers) < count {
		w := new(worker[W])
		w.help = func() {
			defer c.others.Done()
			c.drain(w)
		}
		c.workers = append(c.workers, w)
	}
	return c.workers[:count]
}

// Do does so many items of a job, and returns when all are done. It takes another core for each batch of them.
func (c *Crew[W]) Do(job Job[W], items, batch int) {
	workers := c.hire(max(min(runtime.GOMAXPROCS(0), items/batch), 1))
	c.job, c.items = job, items
	c.next.Store(0)
	c.others.Add(len(workers) - 1)
	for _, w := range workers[1:] {
		go w.help()
	}
	c.drain(workers[0])
	c.others.Wait()
	c.job = nil
}

func (c *Crew[W]) drain(w *worker[W]) {
	for item := int(c.next.Add(1)) - 1; item < c.items; item = int(c.next.Add(1)) - 1 {
		c.job.Do(&w.memory, item)
	}
}
