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

func TestSeaIn3DSurvivesDistanceTimeAndSubImages(t *testing.T) {
	measure := func(out, clock float64) (least, most, roughness float64) {
		s := newStage(t, plugin.Options{Space: c.World3D(1), Clock: clock}, openSea(5))
		s.view.Camera, s.ground = looking(c.Vec{out, 9, out}, -0.35), plain(grey(180))
		expect.NoError(t, s.SetLight(c.Light{SunElevation: -1, Horizon: grey(255), Ambient: grey(255)}))
		return s.motion(6, 1.0/60)
	}
	expectSameFarAndLate(t, 1, measure)
	for _, quality := range []plugin.Quality{plugin.QualityDefault, plugin.QualityLow} {
		s := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.2), shelvingSea(c.Ocean()))
		s.sky, s.view.Quality = true, quality
		s.trace(withPost(-6, floorAt(-2, grey(200))))
		expectSameOnSubImages(t, s)
	}
}

func TestWaterDrawnSmallReachesTheEdges(t *testing.T) {
	for _, size := range []image.Point{{64, 48}, {65, 47}} {
		s := new3DStage(t, looking(c.Vec{0, 9, 0}, -1.2), openSea(5))
		s.view.Quality = plugin.QualityLow
		var over [2]*image.RGBA
		for i, shade := range []uint8{0, 255} {
			s.ground = image.NewRGBA(image.Rectangle{Max: size})
			s.trace(func(_, _ c.Vec) (float64, color.RGBA) { return math.Inf(1), grey(shade) })
			over[i] = s.shot()
		}
		expect.Under(t, "what shows through endless water", worstGap(over[0], over[1]), 2)
	}
}

// The sea is baked in tiles, whose grid would show from high above.
func TestSeaIn3DDoesNotRepeat(t *testing.T) {
	s := new3DStage(t, c.Camera{Eye: c.Vec{0, 3000, 0}}, openSea(9))
	s.ground, s.view.Debug, s.view.Quality = image.NewRGBA(image.Rect(0, 0, 700, 700)), plugin.DebugHeight, plugin.QualityHigh
	picture := s.shot()
	correlation := func(dx, dy int) (sum float64) {
		for y := 100; y < 400; y += 2 {
			for x := 100; x < 400; x += 2 {
				sum += (float64(picture.RGBAAt(x, y).R) - 127.5) * (float64(picture.RGBAAt(x+dx, y+dy).R) - 127.5)
			}
		}
		return sum
	}
	variance, worst := correlation(0, 0), 0.0
	for dx := 60; dx < 260; dx += 2 { // 250 m to 1.1 km, which holds the tiles of the tallest bands
		for dy := -60; dy <= 60; dy += 2 {
			worst = max(worst, correlation(dx, dy)/variance)
		}
	}
	expect.Over(t, "deviation of the height, in bytes", math.Sqrt(variance)/150, 12)
	expect.Under(t, "autocorrelation", worst, 0.3)
}

// Waves and foam finer than a pixel must be filtered out, or they flicker as the camera moves.
func TestDistantSeaDoesNotSparkle(t *testing.T) {
	s := new3DStage(t, c.Camera{}, openSea(14))
	expect.NoError(t, s.SetLight(c.TimeOfDay(12)))
	change := func(samples int) float64 {
		var pictures [2]*image.RGBA
		for i := range pictures {
			s.view.Camera, s.ground = looking(c.Vec{0, 12, 0}, -0.1+float64(i)*0.25*0.9/216), image.NewRGBA(image.Rect(0, 0, 384*samples, 216*samples))
			pictures[i] = gputest.Shrink(s.shot(), samples)
		}
		return meanGap(pictures[0], pictures[1])
	}
	expect.Under(t, "change for a quarter pixel, over that of 4× supersampling", change(1)/change(4), 1.3)
}
