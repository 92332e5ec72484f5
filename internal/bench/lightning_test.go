package bench

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/sim/bolt"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func new3D(t testing.TB) (*plugin.Plugin, *plugin.View) {
	fx, err := plugin.New(&plugin.Options{Space: components.World3D(1), OnError: func(err error) { t.Error(err) }})
	expect.NoError(t, err)
	t.Cleanup(fx.Close)
	return fx, fx.NewView()
}

// BenchmarkLightning circles a bolt that is two thirds of the screen's height, over a cleared screen.
func BenchmarkLightning(b *testing.B) {
	for _, test := range []struct{ segments, depth, forks int }{{0, 0, 0}, {1000, 7, 9}, {10000, 10, 11}} {
		b.Run(fmt.Sprintf("segments=%d", test.segments), func(b *testing.B) {
			fx, view := new3D(b)
			lightning := components.Lightning{Fractal: components.NaturalFractal(), Animation: components.Animation{Hold: 1e9, Flicker: 0.5}}
			lightning.Fractal.Depth, lightning.Fractal.Forks = test.depth, test.forks
			if test.segments > 0 {
				lightning.Shapes = []components.BoltShape{{Keys: []components.Vec{{0, 50, 0}, {0, -50, 0}}}}
			}
			expect.Over(b, "segments", float64(bolt.SegmentsPerSpan(test.depth, test.forks)), float64(test.segments))
			_, err := fx.AddLightning(lightning)
			expect.NoError(b, err)
			r := newRig(b)
			r.time(b, func() {
				fx.Update(1.0 / 60)
				view.Camera = components.Camera{Eye: components.Vec{math.Sin(fx.Time()), 0, math.Cos(fx.Time())}.Mul(155)}
				view.DrawWeather(r.screen)
			})
			// The figure means nothing unless the bolt still shows.
			if picture, rows := gputest.Read(r.screen), 0; test.segments > 0 {
				for row := range slices.Chunk(picture.Pix, picture.Stride) {
					if slices.Max(row) > 200 {
						rows++
					}
				}
				expect.Over(b, "share of the rows that it lights", float64(rows)/float64(picture.Rect.Dy()), 0.5)
			}
		})
	}
}
