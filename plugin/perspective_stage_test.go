package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func in3D() plugin.Options { return plugin.Options{Space: c.World3D(1)} }

// looking returns a camera that faces −Z, pitched up by some radians.
func looking(eye c.Vec, pitch float64) c.Camera {
	return c.Camera{Eye: eye, Target: eye.Add(c.Vec{0, math.Sin(pitch), -math.Cos(pitch)})}
}

func new3DStage(t *testing.T, camera c.Camera, waters ...c.Water) *stage {
	t.Helper()
	s := newStage(t, in3D(), waters...)
	s.view.Camera, s.view.Depth = camera, plugin.Depth{Near: 0.05, Far: 2000}
	return s
}

func openSea(wind float64) c.Water {
	return c.Water{Shape: c.Everywhere(), Depth: c.Shelf(60, 0), Material: c.Ocean(), Sea: c.Sea{WindSpeed: wind}}
}

func (s *stage) sight() *c.Projection {
	sight := s.view.Camera.Projection(s.ground.Rect)
	return &sight
}

func centreOf(x, y int) c.Point { return c.Point{float64(x) + 0.5, float64(y) + 0.5} }

// trace draws a game's scene and its depth. hit returns +Inf where a ray meets nothing.
func (s *stage) trace(hit func(eye, ray c.Vec) (float64, color.RGBA)) {
	sight, depths := s.sight(), image.NewRGBA(s.ground.Rect)
	s.ground = gputest.Paint(s.ground.Rect.Dx(), s.ground.Rect.Dy(), func(x, y int) color.RGBA {
		depth, shade := hit(sight.Eye, sight.Ray(centreOf(x, y)))
		if !math.IsInf(depth, 1) {
			depths.SetRGBA(x, y, s.view.Depth.Encode(depth))
		}
		return shade
	})
	s.view.Depth.Image = ebiten.NewImageFromImage(depths)
}

// floorAt is a level floor of one colour under a black sky.
func floorAt(level float64, shade color.RGBA) func(eye, ray c.Vec) (float64, color.RGBA) {
	return func(eye, ray c.Vec) (float64, color.RGBA) {
		if depth := (level - eye.Y()) / ray.Y(); depth > 0 {
			return depth, shade
		}
		return math.Inf(1), grey(0)
	}
}

// withPost stands a magenta board, 1 m wide and 2 m out of the water, on the Z axis before a scene.
func withPost(z float64, behind func(eye, ray c.Vec) (float64, color.RGBA)) func(eye, ray c.Vec) (float64, color.RGBA) {
	return func(eye, ray c.Vec) (float64, color.RGBA) {
		depth := (z - eye.Z()) / ray.Z()
		if at := eye.Add(ray.Mul(depth)); depth > 0 && math.Abs(at.X()) < 0.5 && at.Y() > 0.3 && at.Y() < 2 {
			return depth, color.RGBA{R: 255, B: 255, A: 255}
		}
		return behind(eye, ray)
	}
}

// surface draws, and returns where each pixel shows water.
func (s *stage) surface() func(x, y int) (c.Vec, bool) {
	s.view.WaterDepth = ebiten.NewImage(s.ground.Rect.Dx(), s.ground.Rect.Dy())
	s.shot()
	depths, sight := gputest.Read(s.view.WaterDepth), s.sight()
	return func(x, y int) (c.Vec, bool) {
		depth := s.view.Depth.Decode(depths.RGBAAt(x, y))
		return sight.ToWorld(centreOf(x, y), depth), !math.IsInf(depth, 1)
	}
}

func meanOf(picture *image.RGBA, area image.Rectangle) (mean [3]float64) {
	eachPixel(picture, func(x, y int, pixel color.RGBA) {
		if image.Pt(x, y).In(area) {
			for i, channel := range [3]uint8{pixel.R, pixel.G, pixel.B} {
				mean[i] += float64(channel) / float64(area.Dx()*area.Dy())
			}
		}
	})
	return mean
}
