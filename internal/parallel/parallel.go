// Package parallel spreads baking over the cores.
package parallel

import (
	"runtime"
	"sync"
	"time"
)

// Split cuts 0..count into a half-open range for each core, and returns when all are done.
func Split(count int, work func(from, to int)) {
	if runtime.GOOS == "js" && count > 1<<14 {
		// A browser has one thread, and draws and answers only while Go sleeps.
		const parts = 4
		for part := range parts {
			work(part*count/parts, (part+1)*count/parts)
			time.Sleep(time.Millisecond)
		}
		return
	}
	var workers sync.WaitGroup
	parts := min(runtime.GOMAXPROCS(0), count)
	for part := range parts {
		workers.Go(func() { work(part*count/parts, (part+1)*count/parts) })
	}
	workers.Wait()
}
