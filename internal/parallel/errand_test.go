package parallel_test

import (
	"runtime"
	"testing"

	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestAnErrandIsDoneOnceForEachStartWhoeverGetsToIt(t *testing.T) {
	done := 0
	errand := parallel.NewErrand(func() { done++ })
	errand.Wait()
	expect.Equal(t, "times done before any start", done, 0)
	for started := 1; started <= 2000; started++ {
		if errand.Start(); started%2 == 0 {
			runtime.Gosched()
		}
		errand.Wait()
		expect.Equal(t, "times done", done, started)
	}
}
