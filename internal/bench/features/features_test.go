package features

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/ecsdouble"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

const (
	metre  = 20.0 // units
	leadIn = 240  // ticks
)

// level is a world, and what a game does to it at each tick. Its methods take metres.
type level struct {
	*systems.World
	tb     testing.TB
	random *rand.Rand
	// times multiplies the number of everything, and the area that it is spread over.
	times int
	size  c.Point
	steps []func()
}

// feature sets a level up.
type feature struct {
	name  string
	space c.Space
	setUp func(*level)
}

// BenchmarkFeature is a tick. Each load goes on changing, so give it -benchtime 300x. MiB leaves out the baked sea.
func BenchmarkFeature(b *testing.B) {
	var cache systems.Cache
	opaque.Inside(&cache).Texels()
	for _, f := range features() {
		for _, times := range []int{1, 10} {
			for _, stores := range []string{"slices", "donburi"} {
				b.Run(fmt.Sprintf("%s/times=%d/stores=%s", f.name, times, stores), func(b *testing.B) {
					options, before := systems.Options{Cache: &cache}, heapInUse()
					if stores == "donburi" {
						options.Stores = ecsdouble.Stores(ecsdouble.NewWorld())
					}
					l, worst := open(b, f, times, options), time.Duration(0)
					for range leadIn {
						l.play()
					}
					b.ReportAllocs()
					for b.Loop() {
						start := time.Now()
						l.play()
						worst = max(worst, time.Since(start))
					}
					b.ReportMetric(worst.Seconds()*1000, "worst-ms")
					b.ReportMetric((heapInUse()-before)/(1<<20), "MiB")
					runtime.KeepAlive(l)
				})
			}
		}
	}
}

// The baked sea alone is 16 MiB, and the ripples' slots 1.6.
func TestAWorldHoldsOnlyWhatItUses(t *testing.T) {
	most := map[string]float64{"still": 0.25, "lamps": 0.25, "weather": 0.5, "sample": 0.5, "caves": 1, "river": 1.5}
	for _, f := range features() {
		if most[f.name] == 0 {
			continue
		}
		before := heapInUse()
		l := open(t, f, 1, systems.Options{})
		for range leadIn {
			l.play()
		}
		expect.Under(t, f.name+": MiB", (heapInUse()-before)/(1<<20), most[f.name])
		runtime.KeepAlive(l)
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// open makes a level of 60 m square, or side-on 120 m by 30 m, times its size.
func open(tb testing.TB, f feature, times int, options systems.Options) *level {
	options.Space, options.OnError = f.space, func(err error) { tb.Error(err) }
	world, err := systems.NewWorld(&options)
	expect.NoError(tb, err)
	side := math.Round(60 * math.Sqrt(float64(times)))
	l := &level{World: world, tb: tb, random: rand.New(rand.NewPCG(7, 11)), times: times, size: c.Point{side, side}}
	if f.space.Axes == c.AxesSideOn {
		l.size = c.Point{120 * float64(times), 30}
	}
	f.setUp(l)
	return l
}

func (l *level) play() {
	for _, step := range l.steps {
		step()
	}
	l.Update(1.0 / 60)
}

// atRate does something so many times a second, times the level's size.
func (l *level) atRate(perSecond int, do func()) {
	owed := 0
	l.steps = append(l.steps, func() {
		for owed += perSecond * l.times; owed >= 60; owed -= 60 {
			do()
		}
	})
}

func (l *level) vec(x, y, up float64) c.Vec {
	if l.Space().Axes == c.AxesWorld3D {
		y, up = up, y
	}
	return c.Vec{x, y, up}.Mul(metre)
}

// anywhere returns a place at a height. Side-on it is that far over the lakes' surface.
func (l *level) anywhere(up float64) c.Vec {
	x, y := l.random.Float64()*l.size.X(), l.random.Float64()*l.size.Y()
	if l.Space().Axes == c.AxesSideOn {
		return l.vec(x, waterTable-up, 0)
	}
	return l.vec(x, y, up)
}

func (l *level) area() c.Area { return c.Area{Width: l.size.X() * metre, Height: l.size.Y() * metre} }

func add[T any](l *level, to func(T) (systems.Handle[T], error), component T) systems.Handle[T] {
	handle, err := to(component)
	expect.NoError(l.tb, err)
	return handle
}
