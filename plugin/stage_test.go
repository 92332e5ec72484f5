package plugin_test

import (
	"cmp"
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

func TestMain(m *testing.M) { gputest.Main(m) }

var cache plugin.Cache

const width, height = 192, 128

// stage is a plugin and a view over a picture of the ground.
type stage struct {
	*plugin.Plugin
	view    *plugin.View
	water   systems.Handle[c.Water] // the last added
	ground  *image.RGBA
	sky     bool              // is drawn over the ground
	front   func(*image.RGBA) // draws what the game has over the water
	reports expect.Errors
}

func newStage(t *testing.T, options plugin.Options, waters ...c.Water) *stage {
	t.Helper()
	s := &stage{ground: gputest.Paint(width, height, sand)}
	options.Cache, options.OnError = cmp.Or(options.Cache, &cache), s.reports.Add
	var err error
	s.Plugin, err = plugin.New(&options)
	expect.NoError(t, err)
	for _, water := range waters {
		s.water, err = s.AddWater(water)
		expect.NoError(t, err)
	}
	s.view = s.NewView()
	t.Cleanup(func() {
		s.Close()
		for _, err := range s.reports {
			t.Error("unexpected report:", err)
		}
	})
	return s
}

func sand(x, y int) color.RGBA {
	shade := uint8((x/8+y/8)%2*40 + (x*7+y*13)%11)
	return color.RGBA{R: 170 + shade, G: 150 + shade, B: 110 + shade, A: 255}
}

func grey(level uint8) color.RGBA { return color.RGBA{R: level, G: level, B: level, A: 255} }

func plain(fill color.RGBA) *image.RGBA {
	return gputest.Paint(width, height, func(_, _ int) color.RGBA { return fill })
}

func (s *stage) draw(screen *ebiten.Image) {
	if s.sky {
		s.view.DrawSky(screen)
	}
	s.view.DrawWater(screen)
	s.view.DrawWeather(screen)
}

func (s *stage) shot() *image.RGBA {
	screen := ebiten.NewImageFromImage(s.ground)
	defer screen.Deallocate()
	s.draw(screen)
	picture := gputest.Read(screen)
	if s.front != nil {
		s.front(picture)
	}
	return picture
}

// stir leaves crossing rings near a point.
func (s *stage) stir(x, y float64) *stage {
	s.Splash(c.Vec{x, y}, 1.5)
	s.Update(0.4)
	s.Splash(c.Vec{x + 35, y + 9}, 1)
	s.Update(0.35)
	return s
}

func meanGap(a, b *image.RGBA) float64 {
	mean, _ := gputest.Difference(a, b)
	return mean
}

func worstGap(a, b *image.RGBA) float64 {
	_, worst := gputest.Difference(a, b)
	return float64(worst)
}

func eachPixel(picture *image.RGBA, visit func(x, y int, pixel color.RGBA)) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			visit(x, y, picture.RGBAAt(x, y))
		}
	}
}

// inBothViews runs a test top-down and side-on.
func inBothViews(t *testing.T, test func(t *testing.T, options plugin.Options)) {
	t.Run("top-down", func(t *testing.T) { test(t, plugin.Options{Space: c.TopDown(32)}) })
	t.Run("side-on", func(t *testing.T) { test(t, plugin.Options{Space: c.SideOn(32)}) })
}

// glass does nothing to light. It is not all zero, which would mean Lake.
func glass() c.Material { return c.Material{DetailSize: 5} }

func pool() c.Shape {
	return c.Polygon([]c.Point{{10, 30}, {180, 30}, {170, 120}, {30, 110}}, []c.Point{{120, 70}, {150, 75}, {130, 100}})
}
