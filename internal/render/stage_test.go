package render_test

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/kage"
	"github.com/squall/squall/systems"
)

func TestMain(m *testing.M) { gputest.Main(m) }

var (
	programs = gpu.NewLibrary(kage.Files(), render.Effects())
	cache    = render.CacheOf(programs)
	seas     systems.Cache
)

// stage is a world and a view of it.
type stage struct {
	*systems.World
	frame  *frame.Frame
	water  systems.Handle[components.Water]
	view   *render.View
	target *ebiten.Image
}

func newStage(t *testing.T, options systems.Options, water components.Water, width, height int) *stage {
	t.Helper()
	options.Cache = &seas
	options.OnError = func(err error) { t.Error(err) }
	world, err := systems.NewWorld(&options)
	expect.NoError(t, err)
	s := &stage{World: world, frame: opaque.Open(world).Frame, view: render.NewView(cache), target: ebiten.NewImage(width, height)}
	s.water, err = world.AddWater(water)
	expect.NoError(t, err)
	s.frame.Settle()
	t.Cleanup(func() { s.view.Close() })
	return s
}

func from(camera geom.Affine) render.Call {
	return render.Call{Settings: viewport.Settings{MapToTarget: camera}}
}

func (s *stage) draw(call render.Call) *image.RGBA {
	call.Target, call.Frame = s.target, s.frame
	s.view.DrawSky(call)
	s.view.DrawWater(call)
	s.view.DrawWeather(call)
	return gputest.Read(s.target)
}

// gapToAFreshView returns the most bytes by which what the view has drawn before changes a picture.
func (s *stage) gapToAFreshView(call render.Call) float64 {
	fresh := *s
	fresh.view = render.NewView(cache)
	defer fresh.view.Close()
	_, worst := gputest.Difference(s.draw(call), fresh.draw(call))
	return float64(worst)
}
