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

// These check that a material means the same from above and in 3D.

func TestFresnelFloorRaisesTheWholeCurveInEveryView(t *testing.T) {
	// At 80°, Schlick's curve has risen 0.385 of the way, and Fresnel's own (0.348 − 0.02) / 0.98.
	rises := map[float64]struct{ schlick, fresnel float64 }{0: {0, 0}, 80: {0.385, 0.335}}
	for _, floor := range []float64{0, 0.02, 0.3, 0.7} {
		for degrees, rise := range rises {
			tilt := degrees * math.Pi / 180
			water := c.Water{Shape: c.Everywhere(), Material: c.Material{Reflection: 1, FresnelFloor: floor, ViewTilt: tilt}}
			reflectance := func(s *stage) float64 {
				s.view.Debug = plugin.DebugReflectance
				return meanOf(s.shot(), image.Rect(95, 63, 97, 65))[1] / 255
			}
			headOn := max(floor, 0.02)
			expect.Near(t, "from above", reflectance(newStage(t, plugin.Options{}, water)), headOn+(1-headOn)*rise.schlick, 0.008)
			expect.Near(t, "in 3D", reflectance(new3DStage(t, looking(c.Vec{0, 5, 0}, tilt-math.Pi/2), water)), headOn+(1-headOn)*rise.fresnel, 0.008)
		}
	}
}

func TestWetSandIsAsDarkInEveryView(t *testing.T) {
	// Clear water leaves the sand's own darkening as the only change.
	beach := c.Water{
		Shape: c.Everywhere(), Material: glass(), Sea: c.Sea{WindSpeed: 8},
		Depth: c.DepthFunc(c.Area{X: -60, Y: -60, Width: 120, Height: 120}, 1, func(x, _ float64) float64 { return x / 12 }),
	}
	darkest := func(s *stage) float64 {
		s.ground = plain(grey(200))
		expect.NoError(t, s.SetLight(c.Light{SunElevation: 1}))
		least := uint8(255)
		eachPixel(s.shot(), func(_, _ int, pixel color.RGBA) { least = min(least, pixel.G) })
		return gputest.Linear(least) / gputest.Linear(200)
	}
	above := newStage(t, plugin.Options{Space: c.TopDown(1)}, beach)
	above.view.GeoM.Scale(8, 8)
	above.view.GeoM.Translate(width/2, height/2)
	expect.Near(t, "from above", darkest(above), 0.58, 0.01)
	expect.Near(t, "in 3D", darkest(new3DStage(t, c.Camera{Eye: c.Vec{0, 16, 0}}, beach)), 0.58, 0.01)
}
