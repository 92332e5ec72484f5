package plugin_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// motion returns the least and the greatest change between frames, and the mean roughness of one.
func (s *stage) motion(frames int, dt float64) (least, most, roughness float64) {
	least = math.Inf(1)
	last := s.shot()
	for range frames {
		s.Update(dt)
		next := s.shot()
		least, most, last = min(least, meanGap(last, next)), max(most, meanGap(last, next)), next
	}
	for i := 8; i < len(last.Pix); i++ {
		roughness += math.Abs(float64(last.Pix[i]) - 2*float64(last.Pix[i-4]) + float64(last.Pix[i-8]))
	}
	return least, most, roughness / float64(len(last.Pix))
}

// expectSameFarAndLate compares the motion at the start with that 1,000 km out, and 30 days on.
func expectSameFarAndLate(t *testing.T, perMetre float64, measure func(out, clock float64) (least, most, roughness float64)) {
	t.Helper()
	wantLeast, wantMost, wantRoughness := measure(0, 0)
	for _, far := range [][2]float64{{1e6 * perMetre, 0}, {0, 30 * 86400}} {
		least, most, roughness := measure(far[0], far[1])
		expect.Near(t, "least change", least/wantLeast, 1, 0.3)
		expect.Near(t, "most change", most/wantMost, 1, 0.3)
		expect.Near(t, "roughness", roughness/wantRoughness, 1, 0.3)
	}
}

// Large positions and times lose precision in a shader's float32, and water would step or smear.
func TestFarOutAndLateIsAsSmoothAsTheStart(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		measure := func(out, clock float64) (least, most, roughness float64) {
			options.Clock = clock
			s := newStage(t, options, c.Water{Shape: c.Rect(out-400, out+20, 900, 900)})
			s.view.GeoM.Translate(-out, -out)
			s.ground = plain(grey(180))
			return s.stir(out+70, out+30).motion(8, 1.0/60)
		}
		expectSameFarAndLate(t, 32, measure)
	})
}

// Every layer's time wraps at least once in this run.
func TestPatternsWrapWithoutAJump(t *testing.T) {
	material := c.Lake()
	material.DetailSize, material.DetailSpeed = 3, 1
	s := newStage(t, plugin.Options{Clock: 30 * 86400}, flatBed(1, material))
	s.ground = plain(grey(180))
	least, most, _ := s.motion(400, 0.03)
	expect.Under(t, "most change over least", most/least, 1.6)
}

func rough() c.Material {
	return c.Material{Refraction: 100, MaxRefraction: 1, Detail: 1, DetailSize: 5}
}

// The land is magenta and the bed is green, so any red in the water came from the land.
func TestRefractionNeverFetchesLand(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		for _, zoom := range []float64{1, 3} {
			s := newStage(t, options, c.Water{Shape: pool(), Depth: c.Shelf(9, 0), Material: rough()}).stir(100, 60)
			s.view.GeoM.Translate(-96, -64)
			s.view.GeoM.Scale(zoom, zoom)
			s.view.GeoM.Rotate(0.3 * (zoom - 1))
			s.view.GeoM.Translate(96, 64)
			toMap := s.view.GeoM
			toMap.Invert()
			s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
				mapX, mapY := toMap.Apply(float64(x)+0.5, float64(y)+0.5)
				if _, wet := s.Sample(c.Vec{mapX, mapY}); wet {
					return color.RGBA{G: uint8(100 + x%9*16), A: 255}
				}
				return color.RGBA{R: 255, B: 255, A: 255}
			})
			picture, leaks := s.shot(), 0
			eachPixel(picture, func(x, y int, pixel color.RGBA) {
				if s.ground.RGBAAt(x, y).R == 0 && pixel.R > 1 {
					leaks++
				}
			})
			expect.Over(t, "refraction's effect", meanGap(picture, s.ground), 2)
			expect.Equal(t, "pixels of water with magenta", leaks, 0)
		}
	})
}

// A fetch past the edge would streak the red border inwards if clamped, or leave a hole if not.
func TestRefractionIsCleanAtTheScreensEdge(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(-500, -500, 2000, 2000), Material: rough()})
		inside := image.Rect(0, 0, width, height).Inset(1)
		s.ground = gputest.Paint(width, height, func(x, y int) color.RGBA {
			if !image.Pt(x, y).In(inside) {
				return color.RGBA{R: 255, B: 200, A: 255}
			}
			return color.RGBA{G: uint8((x + y) / 4 % 2 * 255), B: 200, A: 255}
		})
		picture, streaks, holes := s.shot(), 0, 0
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			if image.Pt(x, y).In(inside.Inset(1)) && pixel.R > 1 {
				streaks++
			}
			if pixel.B < 199 || pixel.A != 255 {
				holes++
			}
		})
		expect.Over(t, "refraction's effect", meanGap(picture, s.ground), 10)
		expect.Equal(t, "streaks and holes", [2]int{streaks, holes}, [2]int{})
	})
}

// A sub-image starts away from (0, 0), and has neighbours that must be neither read nor drawn on.
func TestSubImagesGiveTheSamePicture(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(-50, 30, 400, 400)}).stir(60, 40)
		expectSameOnSubImages(t, s)
	})
}

func expectSameOnSubImages(t *testing.T, s *stage) {
	t.Helper()
	sprites := gputest.Paint(width, height, func(x, _ int) color.RGBA { return color.RGBA{R: uint8(x / 96 * 200), A: uint8(x / 96 * 200)} })
	s.view.Reflections = ebiten.NewImageFromImage(sprites)
	want, place := s.shot(), image.Rect(37, 19, 37+width, 19+height)
	framed := func(picture *image.RGBA) *image.RGBA {
		loud := gputest.Paint(300, 200, func(x, y int) color.RGBA { return color.RGBA{R: 255, G: uint8(x * y), B: 255, A: 255} })
		draw.Draw(loud, place, picture, image.Point{}, draw.Src)
		return loud
	}
	s.view.GeoM.Translate(37, 19)
	s.view.Reflections = ebiten.NewImageFromImage(framed(sprites)).SubImage(place).(*ebiten.Image)
	if depth := s.view.Depth.Image; depth != nil {
		s.view.Depth.Image = ebiten.NewImageFromImage(framed(gputest.Read(depth))).SubImage(place).(*ebiten.Image)
	}
	sheet, ground := ebiten.NewImage(300, 200), ebiten.NewImageFromImage(framed(s.ground))
	for range 30 {
		sheet.DrawImage(ground, nil)
		s.draw(sheet.SubImage(place).(*ebiten.Image))
		expect.Under(t, "worst gap", worstGap(gputest.Read(sheet), framed(want)), 3)
		gputest.NextFrame()
	}
}
