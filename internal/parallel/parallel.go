// Package parallel spreads baking over the cores.
package parallel

import (
	"runtime"
	"sync"
)

// Split cuts 0..count into a half-open range for each core, and returns when all are done.
func Split(count int, work func(from, to int)) {
	var workers sync.WaitGroup
	parts := min(runtime.GOMAXPROCS(0), count)
	for part := range parts {
		workers.Go(func() { work(part*count/parts, (part+1)*count/parts) })
	}
	workers.Wait()
}
