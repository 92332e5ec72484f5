package bench

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

// game is a world, a view of it, and what the game does to them at each tick. Its maps are 1920 by 1080
// units on the screen, whatever size that is.
type game struct {
	*plugin.Plugin
	tb      testing.TB
	view    *plugin.View
	screen  image.Point
	step    func(tick int)
	sprites func(screen *ebiten.Image)
}

// load sets a game up.
type load struct {
	name  string
	space c.Space
	setUp func(*game)
}

// leadIn is the ticks that a game plays before it is drawn.
const leadIn = 180

// BenchmarkGame is what games really do. Each load goes on changing, so give it -benchtime 240x.
func BenchmarkGame(b *testing.B) {
	for _, l := range allLoads() {
		b.Run("load="+l.name, func(b *testing.B) {
			r := newRig(b)
			g, tick := openGame(b, l, r.screen.Bounds().Size()), 0
			play := func() {
				g.step(tick)
				g.Update(1.0 / 60)
				tick++
			}
			for range leadIn {
				play()
			}
			r.time(b, func() {
				play()
				g.draw(r)
			})
		})
	}
}

// BenchmarkFirstFrame is a new plugin's first picture, with nothing warmed but the driver's own cache of shaders.
func BenchmarkFirstFrame(b *testing.B) {
	for _, l := range allLoads() {
		if !slices.Contains([]string{"calm", "calm-side", "calm-3d", "calm-pixel", "crowd20", "tiles-wind", "storm-top"}, l.name) {
			continue
		}
		b.Run("load="+l.name, func(b *testing.B) {
			r := newRig(b)
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				g := openGame(b, l, r.screen.Bounds().Size())
				for tick := range 2 {
					g.step(tick)
					g.Update(1.0 / 60)
				}
				g.draw(r)
				r.wait()
				times = append(times, time.Since(start))
				g.Close()
				gputest.NextFrame()
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
		})
	}
}

func allLoads() []load {
	return slices.Concat(commonLoads(), levelLoads(), waveLoads(), flowLoads(), styleLoads())
}

func (g *game) draw(r *rig) {
	r.screen.DrawImage(r.ground, nil)
	g.view.DrawWater(r.screen)
	g.sprites(r.screen)
	g.view.DrawWeather(r.screen)
}

func openGame(tb testing.TB, l load, screen image.Point) *game {
	fx, err := plugin.New(&plugin.Options{Space: l.space, OnError: func(err error) { tb.Error(err) }})
	expect.NoError(tb, err)
	tb.Cleanup(fx.Close)
	g := &game{Plugin: fx, tb: tb, view: fx.NewView(), screen: screen, step: func(int) {}, sprites: func(*ebiten.Image) {}}
	g.look(0, 0, 1, 0)
	l.setUp(g)
	return g
}

// look puts a place at the corner of the screen, and zooms and turns the picture about that.
func (g *game) look(x, y, zoom, turn float64) {
	g.view.GeoM.Reset()
	g.view.GeoM.Translate(-x, -y)
	g.view.GeoM.Rotate(turn)
	g.view.GeoM.Scale(zoom*float64(g.screen.X)/1920, zoom*float64(g.screen.Y)/1080)
}

// also adds to what the game does at each tick.
func (g *game) also(step func(tick int)) {
	before := g.step
	g.step = func(tick int) {
		before(tick)
		step(tick)
	}
}

func (g *game) water(water c.Water) systems.Handle[c.Water] {
	handle, err := g.AddWater(water)
	expect.NoError(g.tb, err)
	return handle
}

func (g *game) solid(solid c.Solid) systems.Handle[c.Solid] {
	handle, err := g.AddSolid(solid)
	expect.NoError(g.tb, err)
	return handle
}

func (g *game) body(body c.Body) systems.Handle[c.Body] {
	handle, err := g.AddBody(body)
	expect.NoError(g.tb, err)
	return handle
}

func (g *game) edit(shape *c.Shape, col, row int, wet bool) {
	var err error
	*shape, err = shape.WithCell(col, row, wet)
	expect.NoError(g.tb, err)
}
