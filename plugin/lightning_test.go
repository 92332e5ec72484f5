package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// burning adds a bolt that is fully grown and holds still.
func (s *stage) burning(t *testing.T, lightning c.Lightning, keys ...c.Vec) *stage {
	t.Helper()
	lightning.Shapes, lightning.Animation = []c.BoltShape{{Keys: keys}}, c.Animation{Hold: 1e6}
	_, err := s.AddLightning(lightning)
	expect.NoError(t, err)
	s.Update(0.01)
	s.Update(2)
	return s
}

func total(picture *image.RGBA) (sum float64) {
	eachPixel(picture, func(_, _ int, pixel color.RGBA) { sum += gputest.Linear(pixel.G) })
	return sum
}

func TestJointsAreNoBrighterThanTheRun(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 0, 10}, 0))
	s.ground = plain(grey(20))
	picture := s.burning(t, c.Lightning{Width: 0.25, Fractal: c.Fractal{Depth: 5}}, c.Vec{-20, 0, 0}, c.Vec{20, 0, 0}).shot()
	expect.Over(t, "core", float64(picture.RGBAAt(96, 64).G), 220)
	for y := 55; y < 73; y++ {
		for x := 62; x < 130; x++ { // joints are 16.6 pixels apart
			expect.Near(t, "brightness along the run", float64(picture.RGBAAt(x, y).G), float64(picture.RGBAAt(x+8, y).G), 2)
		}
	}
}

func TestYellowTipsStayYellowAgainstBlueAndCoresGoWhite(t *testing.T) {
	sky := color.RGBA{R: 40, G: 110, B: 230, A: 255}
	s := new3DStage(t, looking(c.Vec{0, 0, 10}, 0))
	s.ground = plain(sky)
	form := c.NaturalFractal()
	_, err := s.AddLightning(c.Lightning{Color: color.RGBA{R: 255, G: 255, B: 30}, Width: 0.2, Fractal: form, Shapes: []c.BoltShape{{Keys: []c.Vec{{0, 4, 0}, {0, -4, 0}}}}})
	expect.NoError(t, err)
	s.Update(0.2)
	whitest := 0.0
	eachPixel(s.shot(), func(_, _ int, pixel color.RGBA) {
		red, green := float64(pixel.R-sky.R)/float64(255-sky.R), float64(pixel.G-sky.G)/float64(255-sky.G)
		expect.Near(t, "red's share of the way to white, against green's", red, green, 0.04)
		whitest = max(whitest, float64(min(pixel.R, pixel.G, pixel.B)))
	})
	expect.Over(t, "the core's dimmest channel", whitest, 245)
}

func TestFarBoltsDoNotFlicker(t *testing.T) {
	for _, form := range []c.Fractal{{Depth: 1}, c.NaturalFractal()} {
		s := new3DStage(t, c.Camera{}).burning(t, c.Lightning{Width: 1.5, Fractal: form}, c.Vec{0, 300, -1200}, c.Vec{0, -300, -1200})
		s.ground = plain(grey(0))
		least, most := math.Inf(1), 0.0
		for i := range 12 {
			s.view.Camera = looking(c.Vec{1.1 * float64(i), 0.7 * float64(i), 0}, 0) // a pixel is 9 m there
			light := total(s.shot())
			least, most = min(least, light), max(most, light)
		}
		t.Logf("total brightness changes by %.1f%%", 100*(most/least-1))
		expect.Over(t, "light", least, 1)
		expect.Under(t, "most over least", most/least, 1.1)
	}
}

func TestBoltsAreHiddenByDepthAndClippedAtTheEye(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 1, 0}, 0)).burning(t, c.Lightning{Width: 0.1, Fractal: c.Fractal{Depth: 3}}, c.Vec{-9, 1, -8}, c.Vec{9, 1, -8})
	s.SetFlashes(false)
	s.trace(withPost(-4, floorAt(-9, grey(0))))
	picture := s.shot()
	expect.Equal(t, "the post", picture.RGBAAt(96, 64), s.ground.RGBAAt(96, 64))
	expect.Over(t, "beside it", float64(picture.RGBAAt(140, 64).G), 150)

	passing := new3DStage(t, looking(c.Vec{}, 0)).burning(t, c.Lightning{Width: 0.05, Fractal: c.Fractal{Seed: 1}}, c.Vec{1, 0, -30}, c.Vec{1, 0, 30})
	passing.ground = plain(grey(0))
	picture = passing.shot()
	expect.Over(t, "the right edge, where it passes the eye", float64(picture.RGBAAt(190, 64).G), 200)
	expect.Under(t, "the left, where its far end would wrap to", float64(picture.RGBAAt(40, 64).G), 5)
}

func TestBoltsShowAndAreMirroredInEveryView(t *testing.T) {
	mirror := c.Material{Reflection: 1, FresnelFloor: 0.6}
	for name, test := range map[string]struct {
		space       c.Space
		camera      c.Camera
		from, to    c.Vec
		bolt, image image.Point
	}{
		"top-down": {c.TopDown(32), c.Camera{}, c.Vec{96, 64, 100}, c.Vec{96, 64, 30}, image.Pt(96, 30), image.Pt(96, 98)},
		"side-on":  {c.SideOn(32), c.Camera{}, c.Vec{96, 0}, c.Vec{96, 45}, image.Pt(96, 30), image.Pt(96, 86)},
		"3D":       {c.World3D(32), looking(c.Vec{0, 20, 300}, 0), c.Vec{0, 150, 0}, c.Vec{0, 30, 0}, image.Pt(96, 30), image.Pt(96, 110)},
	} {
		water := c.Water{Shape: c.Everywhere(), Material: mirror}
		if name == "side-on" {
			water.Position[1] = 64
		}
		s := newStage(t, plugin.Options{Space: test.space}, water).burning(t, c.Lightning{Width: 0.25, Fractal: c.Fractal{Depth: 2}}, test.from, test.to)
		expect.NoError(t, s.SetLight(c.Light{Sun: grey(90), SunElevation: 0.5}))
		s.ground, s.view.Camera = plain(grey(0)), test.camera
		picture := s.shot()
		at := func(p image.Point, aside int) float64 { return float64(picture.RGBAAt(p.X+aside, p.Y).B) }
		expect.Over(t, name+": the bolt", at(test.bolt, 0), 230)
		expect.Over(t, name+": its image, over the water beside it", at(test.image, 0)-at(test.image, 60), 15)
		expectSameOnSubImages(t, s)
	}
}

// Photosensitive players rely on the limit, and on SetFlashes(false) holding sky, cloud and water steady.
func TestPictureFlashesAtMostThriceASecondOrNotAtAll(t *testing.T) {
	for _, flashes := range []bool{true, false} {
		s := new3DStage(t, looking(c.Vec{0, 4, 0}, 0), c.Water{Shape: c.Everywhere(), Material: c.Material{Reflection: 1, Glint: 1, DeepOpacity: 1, DeepColor: grey(60)}})
		s.sky, s.view.Quality = true, plugin.QualityLow
		s.addStorm(t, c.Storm{Position: c.Vec{0, 50, -100}, Width: 400, Height: 60, RingSpeeds: []float64{0}, Cloud: c.Cloud{Coverage: 1, Erosion: 0.5}})
		s.SetFlashes(flashes)
		expect.NoError(t, s.SetLight(c.TimeOfDay(20)))
		var means []float64
		var rises []int
		for tick := range 150 {
			if tick%4 == 0 {
				_, err := s.Strike(c.Vec{float64(tick%50 - 25), 60, -90}, c.Vec{float64(tick%70 - 35), 8, -90})
				expect.NoError(t, err)
			}
			s.Update(1.0 / 60)
			// Away from the bolts' own lines.
			picture := s.shot()
			means = append(means, (meanOf(picture, image.Rect(0, 0, 20, 70))[1]+meanOf(picture, image.Rect(0, 75, width, height))[1])/2)
			if tick > 1 && means[tick] > means[tick-1]+1.5 && means[tick-1] <= means[tick-2]+1.5 {
				rises = append(rises, tick)
			}
			if !flashes {
				expect.Near(t, "mean brightness with flashes off", means[tick], means[0], 0.5)
			}
		}
		expect.Equal(t, "it flashes", len(rises) > 4, flashes)
		for i := 3; i < len(rises); i++ {
			expect.Over(t, "ticks that four flashes span", float64(rises[i]-rises[i-3]), 60)
		}
	}
}

func TestLightningAllocatesNothing(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 3, 0}, 0), openSea(3))
	bolt, err := s.AddLightning(c.Lightning{Shapes: []c.BoltShape{{Keys: []c.Vec{{0, 30, -50}, {0, 9, -50}}}}})
	expect.NoError(t, err)
	s.expectNoAllocations(t, func(tick int) { bolt.Get().Age = float64(tick%12) / 10 })
}

func TestBoltsLookTheSameFarOutAndLate(t *testing.T) {
	shot := func(out, clock float64) *image.RGBA {
		s := newStage(t, plugin.Options{Space: c.World3D(1), Clock: clock})
		s.view.Camera = looking(c.Vec{out, 0, out + 12}, 0)
		return s.burning(t, c.Lightning{}, c.Vec{out, 5, out}, c.Vec{out, -5, out}).shot()
	}
	want := shot(0, 0)
	expect.Over(t, "the bolt's effect", worstGap(want, gputest.Paint(width, height, sand)), 40)
	expect.Under(t, "worst gap", worstGap(shot(1e6, 30*86400), want), 2)
}
