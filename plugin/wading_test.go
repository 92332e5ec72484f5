package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func red() color.RGBA { return color.RGBA{R: 255, A: 255} }

// wade draws a red sprite of 16 by 40 pixels, which is part of a green sheet, with its foot at a pixel of a black picture.
func (s *stage) wade(x, y float64, options plugin.WadingOptions) *image.RGBA {
	sheet := ebiten.NewImage(64, 64)
	sheet.Fill(color.RGBA{G: 255, A: 255})
	sprite := sheet.SubImage(image.Rect(20, 10, 36, 50)).(*ebiten.Image)
	sprite.Fill(red())
	screen := ebiten.NewImageFromImage(plain(grey(0)))
	options.GeoM.Translate(x-8, y-40)
	s.view.DrawWading(screen, sprite, &options)
	return gputest.Read(screen)
}

// dryRows returns how many of a column are still the sprite's own colour.
func dryRows(picture *image.RGBA, column int) float64 {
	return countOf(picture, func(x, _ int, pixel color.RGBA) bool { return x == column && pixel == red() })
}

func TestAWaderSinksAsDeepAsTheWater(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(32)}, c.Water{Shape: c.Rect(50, 0, 200, 200)})
	s.Update(0)
	dry := s.wade(20, 60, plugin.WadingOptions{})
	expect.Equal(t, "on land it is as DrawImage has it", brightPart(dry, 0), image.Rect(12, 20, 28, 60))

	// The deep water comes last: the swimmer below needs it.
	for _, test := range []struct{ depth, sunk float64 }{{0.25, 8}, {3, 0.4 * 40}} {
		sunk := test.sunk
		s.water.Get().Depth = c.Shelf(test.depth, 0)
		s.Update(0)
		picture := s.wade(100, 60, plugin.WadingOptions{})
		expect.Near(t, "rows over the water", dryRows(picture, 100), 40-sunk, 1.6)
		expect.Near(t, "its legs, which show through", float64(picture.RGBAAt(100, 57).R), 150, 70)
		expect.Over(t, "its reflection", float64(picture.RGBAAt(100, 64).R), 25)
		expect.Over(t, "foam at the waterline", meanOf(picture, image.Rect(94, 57-int(sunk), 106, 63-int(sunk)))[2], 25)
		expect.Equal(t, "pixels from the rest of its sheet", countOf(picture, func(_, _ int, pixel color.RGBA) bool { return pixel.G > pixel.R && pixel.G > pixel.B+9 }), 0)
	}
	expect.Near(t, "rows of a swimmer", dryRows(s.wade(100, 60, plugin.WadingOptions{Sink: 0.75}), 100), 10, 1.6)

	s.water.Get().Shape = c.Rect(50, 0, 200, 62)
	s.Update(0)
	expect.Equal(t, "its reflection on the near bank", meanOf(s.wade(100, 60, plugin.WadingOptions{}), image.Rect(90, 65, 110, 90)), [3]float64{})

	s.wade(100, 60, plugin.WadingOptions{Sink: math.NaN()})
	s.reports.Take(t, "WadingOptions.Sink is NaN")
}

func TestEachOfACrowdKeepsItsFrameAndItsFacing(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(32)}, c.Water{Shape: c.Everywhere()})
	s.Update(0)
	sheet := ebiten.NewImageFromImage(gputest.Paint(32, 40, func(x, _ int) color.RGBA { return grey(uint8(8 * x)) }))
	waded, drawn := ebiten.NewImageFromImage(plain(grey(0))), ebiten.NewImageFromImage(plain(grey(0)))
	for i := range 4 {
		var options plugin.WadingOptions
		options.GeoM.Scale(float64(i/2*2-1), 1)
		options.GeoM.Translate(float64(30+40*i), 20)
		frame := sheet.SubImage(image.Rect(i%2*16, 0, i%2*16+16, 40)).(*ebiten.Image)
		s.view.DrawWading(waded, frame, &options)
		drawn.DrawImage(frame, &options.DrawImageOptions)
	}
	got, want := gputest.Read(waded), gputest.Read(drawn)
	differing := func(from, to int) float64 {
		return countOf(got, func(x, y int, pixel color.RGBA) bool { return y >= from && y < to && pixel != want.RGBAAt(x, y) })
	}
	expect.Equal(t, "pixels over the water that differ from DrawImage's", differing(0, 34), 0)
	expect.Over(t, "those under it", differing(48, 60), 0.8*4*16*12)
}

func TestAWaderIsCutAtTheMovingSurfaceSideOn(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: c.Rect(-400, 60, 1000, 200)})
	s.water.Get().Material.Swell = 0.4
	least, most := math.Inf(1), 0.0
	for range 8 {
		s.Update(0.4)
		surface, _ := s.Sample(c.Vec{100, 100})
		rows := dryRows(s.wade(100, 80, plugin.WadingOptions{}), 100)
		expect.Near(t, "rows over the water", rows, surface.Surface.Y()-40, 1.6)
		least, most = min(least, rows), max(most, rows)
	}
	expect.Over(t, "how far the line moves", most-least, 4)
	expect.Over(t, "a diver's own colour", float64(s.wade(100, 125, plugin.WadingOptions{}).RGBAAt(100, 110).R), 130)
}

func TestABillboardWadesIn3D(t *testing.T) {
	s := new3DStage(t, c.Camera{Eye: c.Vec{0, 3, 6}}, c.Water{Shape: c.Everywhere(), Depth: c.Shelf(0.5, 0)})
	s.Update(0)
	metre := s.sight().Focal / math.Hypot(3, 6)
	expect.Near(t, "rows over the water", dryRows(s.wade(width/2, height/2, plugin.WadingOptions{}), width/2), 40-0.5*metre, 1.6)
}
