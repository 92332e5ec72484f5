package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Crew is a worker's memory W for each core. Its zero value is ready.
type Crew[W any] struct{ workers []*W }

// First returns the worker for what is done on the caller's goroutine.
func (c *Crew[W]) First() *W { return c.hire(1)[0] }

func (c *Crew[W]) hire(count int) []*W {
	for len(c.workers) < count {
		c.workers = append(c.workers, new(W))
	}
	return c.workers[:count]
}

// Each does so many items, and returns when all are done. It takes another core for each batch of them.
func (c *Crew[W]) Each(items, batch int, work func(worker *W, item int)) {
	var next atomic.Int64
	var others sync.WaitGroup
	drain := func(worker *W) {
		for item := int(next.Add(1)) - 1; item < items; item = int(next.Add(1)) - 1 {
			work(worker, item)
		}
	}
	workers := c.hire(max(min(runtime.GOMAXPROCS(0), items/batch), 1))
	for _, worker := range workers[1:] {
		others.Go(func() { drain(worker) })
	}
	drain(workers[0])
	others.Wait()
}
