package weakmap

import (
	"runtime"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

func TestWhatIsHeldIsSharedAndTheRestIsForgotten(t *testing.T) {
	var m Map[int, [64]byte]
	builds := 0
	build := func() *[64]byte { builds++; return new([64]byte) }
	held := m.Get(0, build)
	for key := range 200 {
		if m.Get(key+1, build); key%10 == 0 {
			runtime.GC()
		}
	}
	expect.Equal(t, "the held value is shared", m.Get(0, build) == held, true)
	expect.Under(t, "entries", float64(len(m.entries)), 50)
	m.Get(1, build)
	expect.Equal(t, "builds", builds, 202)
}
