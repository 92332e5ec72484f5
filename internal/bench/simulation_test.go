package bench

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func openSea(b *testing.B, wind float64) *systems.World {
	world, err := systems.NewWorld(&systems.Options{Space: components.TopDown(1), RippleCapacity: 40960, OnError: func(err error) { b.Error(err) }})
	expect.NoError(b, err)
	_, err = world.AddWater(components.Water{Shape: components.Everywhere(), Sea: components.Sea{WindSpeed: wind}})
	expect.NoError(b, err)
	return world
}

func BenchmarkBake(b *testing.B) {
	for b.Loop() {
		new(ocean.Library).Texels()
	}
}

// BenchmarkCoast is the first Sample on a beach, which measures the coast round it.
func BenchmarkCoast(b *testing.B) {
	for _, metres := range []float64{350, 1400} {
		b.Run(fmt.Sprintf("metres=%v", metres), func(b *testing.B) {
			var cache systems.Cache
			opaque.Inside(&cache).Texels()
			for b.Loop() {
				world, err := systems.NewWorld(&systems.Options{Space: components.TopDown(1), Cache: &cache})
				expect.NoError(b, err)
				_, err = world.AddWater(components.Water{Shape: components.Rect(0, 0, metres, metres), Sea: components.Sea{WindSpeed: 5}})
				expect.NoError(b, err)
				world.Sample(components.Vec{5, 100})
			}
		})
	}
}

func BenchmarkSample(b *testing.B) {
	for _, test := range []struct{ wind, far int }{{0, 0}, {0, 400}, {0, 40000}, {10, 0}} {
		b.Run(fmt.Sprintf("wind=%d/far-ripples=%d", test.wind, test.far), func(b *testing.B) {
			world := openSea(b, float64(test.wind))
			for i := range test.far {
				world.Splash(components.Vec{100 + float64(i%200), float64(i / 200)}, 0.1)
			}
			world.Update(0.5)
			for x := 0.0; b.Loop(); x = math.Mod(x+0.37, 50) {
				world.Sample(components.Vec{x, 3})
			}
		})
	}
}

// BenchmarkSampleAmongWaves asks about 50 m by 30 m of water, in which so many splashes or rings are spreading.
// It includes the sums that the first queries of each tick make.
func BenchmarkSampleAmongWaves(b *testing.B) {
	const queriesPerTick = 10_000
	for _, kind := range []string{"splashes", "rings"} {
		for _, count := range []int{16, 256, 4096} {
			b.Run(fmt.Sprintf("%s=%d", kind, count), func(b *testing.B) {
				world, random := openSea(b, 0), rand.New(rand.NewPCG(1, 2))
				anywhere := func() components.Vec { return components.Vec{50 * random.Float64(), 30 * random.Float64()} }
				for range count {
					if kind == "splashes" {
						world.Splash(anywhere(), 1)
					} else {
						expect.NoError(b, world.AddRipple(components.Ripple{Centre: anywhere(), Amplitude: 0.02, Speed: 1, Width: 0.3, Frequency: 12, Lifetime: 3}))
					}
				}
				for range 90 {
					world.Update(1.0 / 60)
				}
				for query := 0; b.Loop(); query++ {
					if query%queriesPerTick == 0 {
						b.StopTimer()
						world.Update(0)
						b.StartTimer()
					}
					world.Sample(anywhere())
				}
			})
		}
	}
}

// BenchmarkScale is a tick with the usual number of everything, and with ten times that.
func BenchmarkScale(b *testing.B) {
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprintf("times=%d", times), func(b *testing.B) {
			heap := func() float64 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				return float64(stats.HeapAlloc)
			}
			var cache systems.Cache
			opaque.Inside(&cache).Texels()
			before := heap()
			world, err := systems.NewWorld(&systems.Options{Space: components.World3D(1), Cache: &cache, RippleCapacity: 1000 * times})
			expect.NoError(b, err)
			for i := range 10 * times {
				corner := components.Vec{float64(i % 10 * 50), 0, float64(i / 10 * 50)}
				_, noWater := world.AddWater(components.Water{Shape: components.Rect(0, 0, 40, 40), Position: corner, Sea: components.Sea{WindSpeed: 4}})
				_, noBolt := world.AddLightning(components.Lightning{
					Fractal: components.Fractal{Depth: 6, Forks: 3}, Animation: components.Animation{Loop: true},
					Shapes: []components.BoltShape{{Keys: []components.Vec{corner, corner.Add(components.Vec{0, 9, 0})}}},
				})
				expect.NoError(b, errors.Join(noWater, noBolt))
				for n := range 100 {
					at := corner.Add(components.Vec{float64(n%10*3 + 5), 0, float64(n/10*3 + 5)})
					expect.NoError(b, world.AddRipple(components.Ripple{Centre: at, Amplitude: 0.01, Width: 0.3, Frequency: 9, Lifetime: 3600}))
					if n%20 == 0 {
						_, err := world.AddBody(components.Body{Position: at, Size: components.Vec{1, 1, 1}, Floats: true})
						expect.NoError(b, err)
					}
				}
			}
			for b.Loop() {
				world.Update(1.0 / 60)
			}
			b.ReportMetric((heap()-before)/(1<<20), "MiB")
			runtime.KeepAlive(world)
		})
	}
}

func BenchmarkFloaters(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprintf("n=%d", count), func(b *testing.B) {
			world := openSea(b, 10)
			for i := range count {
				_, err := world.AddBody(components.Body{Position: components.Vec{float64(i % 32 * 4), float64(i / 32 * 4)}, Size: components.Vec{1, 1, 1}, Floats: true})
				expect.NoError(b, err)
			}
			for range 240 {
				world.Update(1.0 / 60)
			}
			for b.Loop() {
				world.Update(1.0 / 60)
			}
		})
	}
}
