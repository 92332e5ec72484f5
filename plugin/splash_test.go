package plugin_test

import (
	"image"
	"image/color"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

// newSection returns a still pool on a black ground, with its surface at Y = 64.
func newSection(t *testing.T, material c.Material) *stage {
	t.Helper()
	material.Swell, material.Shafts = 0, 0
	s := newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: c.Rect(32, 64, 128, 56), Material: material})
	s.ground = plain(grey(0))
	return s
}

// countLit returns how many pixels of a part of a picture are not black.
func countLit(picture *image.RGBA, part image.Rectangle) (count float64) {
	eachPixel(picture, func(x, y int, pixel color.RGBA) {
		if image.Pt(x, y).In(part) && pixel != grey(0) {
			count++
		}
	})
	return count
}

func TestTheUndersideIsABrightBandOfTheWatersHue(t *testing.T) {
	picture := newSection(t, c.Lake()).shot()
	mean := func(y int) (red, blue float64) {
		for x := 40; x < 152; x++ {
			red, blue = red+float64(picture.RGBAAt(x, y).R)/112, blue+float64(picture.RGBAAt(x, y).B)/112
		}
		return red, blue
	}
	_, deep := mean(90)
	for y := 64; y < 69; y++ {
		red, blue := mean(y)
		expect.Over(t, "light over that of the depths", blue-deep, 50)
		expect.Over(t, "blue over red", blue-red, 30)
	}
}

func TestACrownJoinsTheSurface(t *testing.T) {
	for _, level := range []float64{0, -0.4, 0.3} {
		s := newSection(t, c.Lake())
		s.water.Get().Level = level
		s.Update(0)
		surface := 64 - 32*level
		s.Splash(c.Vec{96, surface}, 3)
		for range 4 {
			s.Update(0.1)
			picture := s.shot()
			for _, x := range []int{86, 96, 106} {
				column := image.Rect(x, int(surface)-8, x+1, int(surface)+20)
				expect.Equal(t, "pixels from the sheet down into the water", countLit(picture, column), float64(column.Dy()))
			}
		}
	}
}

func TestASplashShowsInNoWallCeilingOrBed(t *testing.T) {
	s := newSection(t, c.Lake())
	s.solid(t, c.Solid{Shape: c.Rect(0, 0, 192, 32)})
	s.Splash(c.Vec{40, 64}, 10)
	for range 12 {
		s.Update(0.15)
		picture := s.shot()
		expect.Equal(t, "pixels outside the cave", countLit(picture, picture.Rect), countLit(picture, image.Rect(32, 32, 160, 120)))
	}
}

func TestBubblesShowOnlyInWater(t *testing.T) {
	s := newSection(t, c.Material{Foam: 1, FoamColor: grey(255)})
	rock := image.Rect(64, 72, 128, 92)
	s.solid(t, c.Solid{Shape: c.Rect(64, 72, 64, 20)})
	swimmer, err := s.AddBody(c.Body{Position: c.Vec{44, 108}, Size: c.Vec{16, 12}})
	expect.NoError(t, err)
	depths, most := image.Rect(40, 94, 152, 116), 0.0
	still := s.shot()
	for range 16 {
		swimmer.Get().Position[0] += 6.5
		s.Update(0.15)
		picture := s.shot()
		bubbles := 0.0
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			if image.Pt(x, y).In(depths) && int(pixel.G) > int(still.RGBAAt(x, y).G)+60 {
				bubbles++
			}
		})
		most = max(most, bubbles)
		expect.Equal(t, "pixels in the rock", countLit(picture, rock), 0)
		expect.Equal(t, "pixels in the air", countLit(picture, image.Rect(0, 0, width, 60)), 0)
		expect.Equal(t, "gap between two pictures of one tick", worstGap(picture, s.shot()), 0)
	}
	expect.Over(t, "pixels of bubbles", most, 40)
}

func TestASplashKeepsToThePaletteOfPixelArt(t *testing.T) {
	s := newSection(t, c.Lake())
	palette := color.Palette{grey(0), color.RGBA{G: 60, B: 90, A: 255}, color.RGBA{R: 90, G: 190, B: 220, A: 255}, grey(240)}
	s.view.PixelArt = plugin.PixelArt{Size: 2, Palette: palette}
	s.Splash(c.Vec{96, 64}, 3)
	s.Update(0.3)
	picture, strays := s.shot(), 0
	eachPixel(picture, func(x, y int, pixel color.RGBA) {
		if palette.Convert(pixel) != pixel || pixel != picture.RGBAAt(x&^1, y&^1) {
			strays++
		}
	})
	expect.Equal(t, "pixels off the palette or the grid", strays, 0)
	expect.Over(t, "pixels of the crown", countLit(picture, image.Rect(0, 0, width, 52)), 100)
}

func TestFromAboveDropsRiseFromTheSplashAtAnyHeightOfWater(t *testing.T) {
	drops := func(up, level float64) image.Rectangle {
		pool := c.Water{Shape: c.Rect(0, 0, width, height), Position: c.Vec{0, 0, up}, Level: level, Material: c.Material{Foam: 1, FoamColor: grey(255)}}
		s := newStage(t, plugin.Options{}, pool)
		s.ground = plain(grey(0))
		s.Splash(c.Vec{96, 100, up}, 3)
		s.Update(0)
		s.Update(0.4)
		return brightPart(s.shot(), 100)
	}
	low := drops(0, 0)
	expect.Under(t, "the top of the drops", float64(low.Min.Y), 85)
	expect.Equal(t, "their box on a terrace", drops(64, 0), low)
	expect.Equal(t, "their box under a high tide", drops(0, 1.5), low)
}

func TestFromAboveABowThrowsSprayAtAnyHeightOfWater(t *testing.T) {
	sail := func(up float64) *image.RGBA {
		s := newStage(t, plugin.Options{Space: c.TopDown(16)}, c.Water{Shape: c.Everywhere(), Position: c.Vec{0, 0, up}})
		boat, err := s.AddBody(c.Body{Position: c.Vec{-60, 90, up}, Size: c.Vec{96, 38, 16}})
		expect.NoError(t, err)
		for range 24 {
			boat.Get().Position[0] += 7
			s.Update(0.05)
		}
		return s.shot()
	}
	expect.Under(t, "worst gap between a low lake and a raised one", worstGap(sail(0), sail(64)), 3)
}
