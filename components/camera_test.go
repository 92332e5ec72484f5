package components_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestProjectionIsOpenGLs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vec := func(name string) c.Vec {
			return c.Vec(rapid.SliceOfN(rapid.Float64Range(-9, 9), 3, 3).Draw(t, name))
		}
		camera := c.Camera{Eye: vec("eye").Add(c.Vec{0, 0, 40}), Target: vec("target"), Up: c.Vec{vec("up")[0], 9, 0}, FieldOfView: 1.1}
		bounds, at := image.Rect(30, 20, 830, 620), vec("at")
		sight, mirrored := camera.Projection(bounds), camera.Mirrored(2).Projection(bounds)
		pixel, depth := sight.ToScreen(at)
		want := mgl64.Project(at, mgl64.LookAtV(camera.Eye, camera.Target, camera.Up), mgl64.Perspective(1.1, 4.0/3, 1, 99), 0, 0, 800, 600)
		expect.Near(t, "miss in pixels", pixel.Sub(c.Point{30 + want[0], 620 - want[1]}).Len(), 0, 1e-6)
		expect.Near(t, "round trip", sight.ToWorld(pixel, depth).Sub(at).Len(), 0, 1e-9)
		flipped, _ := mirrored.ToScreen(c.Vec{at[0], 4 - at[1], at[2]})
		expect.Near(t, "mirror image, upside down", flipped.Sub(c.Point{pixel[0], 640 - pixel[1]}).Len(), 0, 1e-6)
	})
	down := c.Camera{Eye: c.Vec{0, 5, 0}}.Projection(image.Rect(0, 0, 9, 9))
	expect.Equal(t, "axes looking straight down", [2]c.Vec{down.Right, down.Up}, [2]c.Vec{{1, 0, 0}, {0, 0, -1}})
}

func TestSunCrossesTheSky(t *testing.T) {
	for hour, want := range map[float64][2]float64{6: {0, math.Pi / 2}, 12: {math.Pi/2 - 0.6, 0}, 18: {0, -math.Pi / 2}} {
		light := c.TimeOfDay(hour)
		expect.NoError(t, light.Validate())
		expect.Near(t, "elevation", light.SunElevation, want[0], 1e-9)
		expect.Near(t, "azimuth", light.SunAzimuth, want[1], 1e-9)
	}
}
