package bench

import (
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/internal/testutil/ringload"
	"github.com/squall/squall/kage"
	"github.com/squall/squall/plugin"
)

//go:embed loop.kage
var loopSource []byte

// loopCache returns a cache that draws up to 16 ripples by the article's method.
func loopCache(t testing.TB) *plugin.Cache {
	program, err := render.NewProgram(append(kage.Join("common", "wave_buffer"), loopSource...))
	expect.NoError(t, err)
	var mesh render.Mesh
	cache := &plugin.Cache{}
	(*render.Cache)(cache).ReplaceRipples(func(dst *ebiten.Image, job *render.Job) {
		program.Set("ToMetres", job.ToMetres.X.X, job.ToMetres.X.Y, job.ToMetres.Y.X, job.ToMetres.Y.Y)
		places, forms := program.Uniform("Places", 64), program.Uniform("Forms", 64)
		clear(forms)
		for i, ring := range job.Water.Rings.All {
			centre := ring.Centre.Sub(job.ToMetres.Origin)
			copy(places[4*i:], []float32{float32(centre.X), float32(centre.Y), float32(ring.Radius)})
			copy(forms[4*i:], []float32{float32(ring.Frequency), float32(1 / ring.Width), float32(ring.Amplitude)})
		}
		mesh.Reset()
		mesh.Quad(geom.Box{Max: geom.Pt(float64(job.Area.Dx()), float64(job.Area.Dy()))}, geom.Scale(1), ebiten.Vertex{})
		program.Draw(dst, &mesh, ebiten.BlendCopy, [4]*ebiten.Image{})
	})
	return cache
}

// rippling returns a function that draws the next frame of endless water with so many live ripples.
func rippling(t testing.TB, cache *plugin.Cache, live int, screen image.Point) func(dst *ebiten.Image) {
	fx, err := plugin.New(&plugin.Options{
		Space: components.TopDown(float64(screen.Y) / ringload.ScreenMetres), Clock: ringload.Lifetime,
		Cache: cache, OnError: func(err error) { t.Error(err) },
	})
	expect.NoError(t, err)
	t.Cleanup(fx.Close)
	t.Cleanup(cache.Close)
	_, err = fx.AddWater(components.Water{Shape: components.Everywhere(), Material: components.Lake()})
	expect.NoError(t, err)
	view, next, area := fx.NewView(), 0, geom.Pt(float64(screen.X), float64(screen.Y))
	return func(dst *ebiten.Image) {
		for ; live > 0 && ringload.Ripple(next, live, area).Start <= fx.Time()+1.0/60; next++ {
			if err := fx.AddRipple(ringload.Ripple(next, live, area)); err != nil {
				t.Fatal(err)
			}
		}
		fx.Update(1.0 / 60)
		view.DrawWater(dst)
	}
}

func BenchmarkRipples(b *testing.B) {
	run := func(method string, live int, cache func() *plugin.Cache) {
		b.Run(fmt.Sprintf("method=%s/n=%d", method, live), func(b *testing.B) {
			r := newRig(b)
			draw := rippling(b, cache(), live, r.screen.Bounds().Size())
			r.time(b, func() {
				r.screen.DrawImage(r.ground, nil)
				draw(r.screen)
			})
		})
	}
	run("loop", 16, func() *plugin.Cache { return loopCache(b) })
	for _, live := range []int{0, 16, 1024, 4096} {
		run("squall", live, func() *plugin.Cache { return &plugin.Cache{} })
	}
}

func TestBaselineDrawsTheSameRipples(t *testing.T) {
	draw := func(cache *plugin.Cache, live int) *image.RGBA {
		screen := ebiten.NewImage(640, 720)
		screen.Fill(color.Gray{Y: 200})
		rippling(t, cache, live, screen.Bounds().Size())(screen)
		return gputest.Read(screen)
	}
	baseline := draw(loopCache(t), 16)
	gap, _ := gputest.Difference(baseline, draw(&plugin.Cache{}, 16))
	effect, _ := gputest.Difference(baseline, draw(&plugin.Cache{}, 0))
	if gap > effect/10 {
		t.Errorf("the methods differ by %.3f, and the ripples themselves make %.3f", gap, effect)
	}
}
