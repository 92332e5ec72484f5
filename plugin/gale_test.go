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

func TestAGaleWithASwellIsDrawnAsItIsSampled(t *testing.T) {
	water := openSea(21)
	water.Sea.Swell = c.Swell{Height: 3, Direction: 1.5}
	significantHeight := math.Hypot(9.41, 3) // Pierson–Moskowitz at 21 m/s
	s := new3DStage(t, looking(c.Vec{0, 14, 0}, -0.5), water)
	s.ground = image.NewRGBA(image.Rect(0, 0, 960, 540))
	s.Update(3)
	surface, worst, count := s.surface(), 0.0, 0.0
	for i := range 2000 {
		if at, wet := surface(i*7919%960, i*i%539); wet && at.Len() < 60 {
			sample, _ := s.Sample(at)
			worst, count = max(worst, math.Abs(at.Y()-sample.Height)/significantHeight), count+1
		}
	}
	t.Logf("worst %.2f%% of Hs", 100*worst)
	expect.Over(t, "points", count, 1000)
	expect.Under(t, "worst error over Hs", worst, 0.02)
}

func TestASeaTurnsGreyGreenUnderCloud(t *testing.T) {
	water := openSea(8)
	water.Material.Foam = 0
	s := new3DStage(t, looking(c.Vec{0, 20, 0}, -0.9), water)
	sunny := meanOf(s.shot(), s.ground.Rect)
	expect.NoError(t, s.SetWeather(c.Conditions{WindSpeed: 8, Cover: 1}, 0))
	s.Update(0.1)
	dull := meanOf(s.shot(), s.ground.Rect)
	expect.Over(t, "blue over green in the sun", sunny[2]/sunny[1], 1.3)
	expect.Near(t, "the same under cloud", dull[2]/dull[1], 1.03, 0.12)
	expect.Over(t, "green over red there", dull[1]/dull[0], 1.15)
}

func TestGlintsOnASeaAreFine(t *testing.T) {
	water := openSea(9)
	water.Material.Foam = 0
	for _, space := range []c.Space{c.World3D(1), c.TopDown(16)} {
		s := newStage(t, plugin.Options{Space: space}, water)
		if s.ground = image.NewRGBA(image.Rect(0, 0, 640, 360)); space.Axes == c.AxesWorld3D {
			s.view.Camera = looking(c.Vec{0, 6, 0}, -0.7)
		}
		light := c.Daylight()
		light.SunElevation, light.SunAzimuth = 0.75, 0
		expect.NoError(t, s.SetLight(light))
		picture, glints, blobs := s.shot(), 0.0, 0.0
		bright := func(x, y int) bool { return picture.RGBAAt(x, y).R > 170 }
		eachPixel(picture, func(x, y int, _ color.RGBA) {
			if bright(x, y) {
				glints++
			}
			if bright(x, y) && bright(x+3, y) && bright(x, y+3) && bright(x+3, y+3) && bright(x+1, y+2) && bright(x+2, y+1) {
				blobs++
			}
		})
		expect.Over(t, "pixels of glint", glints, 50)
		expect.Under(t, "share of them in a patch four pixels wide", blobs/glints, 0.03)
	}
}

func TestCrestsFromAboveLieAcrossTheWind(t *testing.T) {
	for along, direction := range []float64{0, math.Pi / 2} {
		water := openSea(10)
		water.Sea.WindDirection, water.Sea.Fetch, water.Material.Glint = direction, 15000, 0
		s := newStage(t, plugin.Options{Space: c.TopDown(5)}, water)
		s.ground = image.NewRGBA(image.Rect(0, 0, 512, 512))
		picture := gputest.Shrink(s.shot(), 4)
		var changes [2]float64
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			for axis, next := range [2]color.RGBA{picture.RGBAAt((x+2)%128, y), picture.RGBAAt(x, (y+2)%128)} {
				changes[axis] += math.Pow(float64(next.B)-float64(pixel.B), 2)
			}
		})
		expect.Over(t, "variation along the wind over that across it", changes[along]/changes[1-along], 1.5)
	}
}

func TestRainHangsUnderAStorm(t *testing.T) {
	shot := func(rain float64) *image.RGBA {
		s := new3DStage(t, looking(c.Vec{0, 9, 0}, 0))
		storm := c.Supercell()
		storm.Position, storm.Rain = c.Vec{0, 1500, -14000}, rain
		_, err := s.AddStorm(storm)
		expect.NoError(t, err)
		s.Update(0.1)
		s.sky = true
		return s.shot()
	}
	dry, wet := shot(0), shot(1)
	under, beside, below := image.Rect(80, 58, 112, 63), image.Rect(0, 58, 30, 63), image.Rect(80, 72, 112, 90)
	expect.Over(t, "darkening under it", meanOf(dry, under)[1]-meanOf(wet, under)[1], 40)
	expect.Equal(t, "the sky beside it", meanOf(wet, beside), meanOf(dry, beside))
	expect.Equal(t, "what is under the ground", meanOf(wet, below), meanOf(dry, below))
}
