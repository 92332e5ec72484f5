package systems_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestShelfFollowsDistanceToTheBank(t *testing.T) {
	hole := []c.Point{{900, 900}, {1100, 900}, {1100, 1100}, {900, 1100}}
	w := newFixture(t, systems.Options{Space: c.TopDown(10)},
		c.Water{Shape: c.Polygon([]c.Point{{0, 0}, {2000, 0}, {2000, 2000}, {0, 2000}}, hole), Depth: c.Shelf(3, 4)})
	for metres := 0.05; metres < 7; metres += 0.3 {
		left := max(1-metres/4, 0)
		expect.Near(t, "depth off the bank", w.at(10*metres, 500).Depth, 3*(1-left*left), 1e-9)
		expect.Near(t, "depth off the island", w.at(1100+10*metres, 1000).Depth, 3*(1-left*left), 1e-9)
	}
	expect.Equal(t, "water on the island", w.at(1000, 1000).Water, 0)
}

func TestDepthFuncIsEvaluatedOnceAndMakesLand(t *testing.T) {
	calls := 0
	depth := c.DepthFunc(c.Area{X: -100, Width: 200, Height: 10}, 5, func(x, _ float64) float64 { calls++; return x / 10 })
	w := newFixture(t, systems.Options{}, c.Water{Shape: c.Everywhere(), Depth: depth})
	w.Update(1)
	expect.Near(t, "depth", w.at(33, 500).Depth, 3.3, 1e-6)
	expect.Equal(t, "water on land", w.at(-1, 5).Water, 0)
	expect.Equal(t, "calls", calls, 80)
}

func TestHeightMapKeepsSixteenBits(t *testing.T) {
	img := image.NewGray16(image.Rect(0, 0, 2, 1))
	img.SetGray16(0, 0, color.Gray16{Y: 30000})
	img.SetGray16(1, 0, color.Gray16{Y: 30001})
	w := newFixture(t, systems.Options{}, c.Water{Shape: c.Everywhere(), Depth: c.HeightMap(img, c.Area{Width: 2, Height: 1}, -65.535, 0)})
	expect.Near(t, "first", w.at(0.5, 0).Depth, 35.535, 1e-5)
	expect.Near(t, "second", w.at(1.5, 0).Depth, 35.534, 1e-5)
}

func TestEveryKindOfPNGGivesTheSameWater(t *testing.T) {
	bounds, area := image.Rect(0, 0, 16, 16), c.Area{Width: 64, Height: 64}
	plain, translucent, cutOut := image.NewRGBA(bounds), image.NewNRGBA(bounds), image.NewNRGBA(bounds)
	var greys color.Palette
	for i := range 256 {
		grey := uint8(i * 37)
		greys = append(greys, color.Gray{Y: uint8(255 - i)})
		plain.Set(i%16, i/16, color.Gray{Y: grey})
		translucent.Set(i%16, i/16, color.NRGBA{R: grey, G: grey, B: grey, A: uint8(i)})
		cutOut.Set(i%16, i/16, color.NRGBA{R: 255, G: 255, B: 255, A: grey})
	}
	saved := func(img image.Image) image.Image {
		var file bytes.Buffer
		expect.NoError(t, png.Encode(&file, img))
		decoded, err := png.Decode(&file)
		expect.NoError(t, err)
		return decoded
	}
	twin := func(blank draw.Image) image.Image {
		draw.Draw(blank, bounds, plain, image.Point{}, draw.Src)
		return saved(blank)
	}
	sheet, place := image.NewRGBA(image.Rect(0, 0, 99, 99)), bounds.Add(image.Pt(37, 19))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(sheet, place, plain, image.Point{}, draw.Src)

	world := func(mask, heights image.Image) *fixture {
		return newFixture(t, systems.Options{}, c.Water{Shape: c.Mask(mask, area), Depth: c.HeightMap(heights, area, -1, -9)})
	}
	want := world(plain, plain)
	worlds := map[string]*fixture{"alpha": world(saved(cutOut), saved(translucent))}
	for name, img := range map[string]image.Image{
		"grey": twin(image.NewGray(bounds)), "16-bit grey": twin(image.NewGray16(bounds)), "16-bit colour": twin(image.NewNRGBA64(bounds)),
		"paletted": twin(image.NewPaletted(bounds, greys)), "sub-image": sheet.SubImage(place),
	} {
		worlds[name] = world(img, img)
	}
	wet := 0.0
	for i := range 50 * 50 {
		x, y := float64(i%50)*1.37-2, float64(i/50)*1.37-2
		wet += float64(want.at(x, y).Water)
		for name, got := range worlds {
			expect.Equal(t, name, got.at(x, y), want.at(x, y))
		}
	}
	expect.Near(t, "wet share of the mask", wet*1.37*1.37/(64*64), 0.5, 0.06)
}

func TestABrushPaintsAStillWatersBed(t *testing.T) {
	level := c.DepthFunc(c.Area{Width: 200, Height: 200}, 1, func(_, _ float64) float64 { return 2 })
	w := newFixture(t, systems.Options{})
	water, centre := mustAdd(t, w.AddWater, c.Water{Shape: c.Everywhere(), Depth: level}), c.Point{128, 64}
	for _, dab := range []struct {
		stroke       c.Stroke
		amount, want float64
	}{{c.Lower, 4, 6}, {c.Erase, 0.5, 4}, {c.Smooth, 1, 4}, {c.Raise, 5, -1}, {c.Erase, 1, 2}} {
		var err error
		water.Get().Depth, err = water.Get().Depth.Painted(c.Brush{Stroke: dab.stroke, Centre: centre, Radius: 12, Amount: dab.amount})
		expect.NoError(t, err)
		w.Update(0)
		expect.Near(t, "the bed", water.Get().Depth.At(centre), dab.want, 1e-6)
		expect.Near(t, "the water's depth", w.at(128, 64).Depth, max(dab.want, 0), 1e-6)
		expect.Near(t, "its depth past the brush", w.at(142, 64).Depth, 2, 1e-6)
		expect.Equal(t, "the bed that it was painted from", level.At(centre), 2)
	}
	_, err := c.Shelf(2, 1).Painted(c.Brush{Radius: 1})
	expect.Error(t, err, "needs a grid of depths")
	same, err := level.Painted(c.Brush{Radius: -1})
	expect.Error(t, err, "Brush.Radius is -1")
	expect.Equal(t, "the bed after a bad dab", same.At(centre), 2)
}
