package plugin_test

import (
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func TestWeatherChangesWithoutAPopInEveryView(t *testing.T) {
	for name, space := range map[string]c.Space{"top-down": c.TopDown(32), "side-on": c.SideOn(8), "3D": c.World3D(1)} {
		water := openSea(3)
		water.Sea.Fetch = 2000
		if name == "side-on" {
			water.Position[1] = 100
		}
		s := newStage(t, plugin.Options{Space: space}, water)
		s.view.Quality = plugin.QualityLow
		if s.sky = true; name == "3D" {
			s.view.Camera = looking(c.Vec{0, 6, 0}, 0.1)
		}
		tempest := c.Tempest()
		tempest.Lightning = 0
		expect.NoError(t, s.SetWeather(c.Calm(), 0))
		s.Weather().Get().Focus = water.Position
		s.Update(0)
		expect.NoError(t, s.SetWeather(tempest, 1.2))
		brightness := func() float64 {
			mean := meanOf(s.shot(), s.ground.Rect)
			return (mean[0] + mean[1] + mean[2]) / 3
		}
		first := brightness()
		last := first
		for range 80 {
			s.Update(1.0 / 60)
			next := brightness()
			expect.Near(t, name+": brightness from frame to frame", next, last, 4)
			last = next
		}
		expect.Under(t, name+": the tempest's brightness over the calm's", last/first, 0.8)

		wet := s.shot()
		s.Weather().Get().Now.Rain = 0
		s.Update(0)
		expect.Over(t, name+": what rain changes", meanGap(wet, s.shot()), 0.3)
	}
}

// From above the ground shows through even the thickest cloud, and must still be in its shadow.
func TestStormShadesTheGroundWithoutHardEdges(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.TopDown(8)})
	s.ground = gputest.Paint(width, height, func(_, _ int) color.RGBA { return grey(200) })
	expect.NoError(t, s.SetWeather(c.Conditions{Cover: 1, WindSpeed: 20}, 0))
	for range 4 {
		s.Update(5)
		picture, steepest := s.shot(), 0.0
		eachPixel(picture, func(x, y int, pixel color.RGBA) {
			steepest = max(steepest, math.Abs(float64(pixel.G)-float64(picture.RGBAAt(max(x-1, 0), y).G)))
		})
		expect.Under(t, "step between pixels", steepest, 15)
		expect.Under(t, "the ground", meanOf(picture, picture.Rect)[1], 170)
	}
}

func TestCloudsAndRainAllocateNothing(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 60, 0}, 0), openSea(3))
	s.view.Quality = plugin.QualityLow
	s.addSoot(t, 0.01, func(_, _ float64) (float64, float64) { return 5, 20 }).trace(nothing)
	expect.NoError(t, s.SetWeather(c.Conditions{Cover: 1, Rain: 1}, 0))
	s.expectNoAllocations(t, func(int) {})
}
