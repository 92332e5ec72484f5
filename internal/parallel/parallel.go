// Package parallel spreads baking over the cores.
package parallel

import (
	"runtime"
	"sync"
	"time"
)

// Yield lets a browser's page answer, which it does only while Go sleeps.
func Yield() {
	if runtime.GOOS == "js" {
		time.Sleep(time.Millisecond)
	}
}

// Split cuts 0..count into a half-open range for each core, and returns when all are done.
func Split(count int, work func(from, to int)) {
	if runtime.GOOS == "js" && count > 1<<14 {
		const parts = 4
		for part := range parts {
			work(part*count/parts, (part+1)*count/parts)
			Yield()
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
