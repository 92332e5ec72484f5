package bench

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/internal/testutil/ringload"
	"github.com/squall/squall/plugin"
)

// method returns a way to draw a plugin's water.
type method func(testing.TB, *plugin.Plugin) drawer

func squall(_ testing.TB, fx *plugin.Plugin) drawer { return fx.NewView().DrawWater }

// rippling returns a function that draws the next frame of endless water with so many live ripples.
func rippling(t testing.TB, method method, live int, screen image.Point) drawer {
	fx, err := plugin.New(&plugin.Options{
		Space: components.TopDown(float64(screen.Y) / ringload.ScreenMetres), Clock: ringload.Lifetime,
		OnError: func(err error) { t.Error(err) },
	})
	expect.NoError(t, err)
	t.Cleanup(fx.Close)
	_, err = fx.AddWater(components.Water{Shape: components.Everywhere(), Material: components.Lake()})
	expect.NoError(t, err)
	draw, next, area := method(t, fx), 0, geom.Pt(float64(screen.X), float64(screen.Y))
	return func(dst *ebiten.Image) {
		for ; live > 0 && ringload.Ripple(next, live, area).Start <= fx.Time()+1.0/60; next++ {
			if err := fx.AddRipple(ringload.Ripple(next, live, area)); err != nil {
				t.Fatal(err)
			}
		}
		fx.Update(1.0 / 60)
		draw(dst)
	}
}

func BenchmarkRipples(b *testing.B) {
	run := func(name string, method method, live int) {
		b.Run(fmt.Sprintf("method=%s/n=%d", name, live), func(b *testing.B) {
			r := newRig(b)
			draw := rippling(b, method, live, r.screen.Bounds().Size())
			r.time(b, func() {
				r.screen.DrawImage(r.ground, nil)
				draw(r.screen)
			})
		})
	}
	run("loop", rippleLoop, loopRipples)
	for _, live := range []int{0, 16, 1024, 4096} {
		run("squall", squall, live)
	}
}

func TestBaselineDrawsTheSameRipples(t *testing.T) {
	draw := func(method method, live int) *image.RGBA {
		screen := ebiten.NewImage(640, 720)
		screen.Fill(color.Gray{Y: 200})
		rippling(t, method, live, screen.Bounds().Size())(screen)
		return gputest.Read(screen)
	}
	baseline := draw(rippleLoop, loopRipples)
	gap, _ := gputest.Difference(baseline, draw(squall, loopRipples))
	effect, _ := gputest.Difference(baseline, draw(squall, 0))
	if gap > effect/10 {
		t.Errorf("the methods differ by %.3f, and the ripples themselves make %.3f", gap, effect)
	}
}
