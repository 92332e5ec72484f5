package editor

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/plugin"
)

// camera flies through a 3D scene, or pans and zooms over a 2D one.
type camera struct {
	space  components.Space
	flight scenes.Flight
	sight  components.Projection
	corner components.Point // of the map, in 2D
	zoom   float64
	depth  *ebiten.Image
}

func newCamera(space components.Space) camera {
	metre := space.UnitsPerMetre
	return camera{space: space, zoom: 1, flight: scenes.Flight{Eye: components.Vec{0, 22, 60}.Mul(metre), Pitch: -0.15, Speed: 30 * metre}}
}

func (c *camera) in3D() bool { return c.space.Axes == components.AxesWorld3D }

func (c *camera) help() string {
	if c.in3D() {
		return scenes.FlightHelp + "   shift: faster"
	}
	return "arrows, right-drag: pan   Q, E: zoom"
}

func (c *camera) update(pointer *hud.Pointer, size image.Point, view *plugin.View) {
	in := scenes.ReadInput(pointer)
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		in.Move, in.Rise = in.Move.Mul(20), in.Rise*20
	}
	if c.in3D() {
		c.flight.Update(in)
		view.Camera = c.flight.Camera()
		c.sight = view.Camera.Projection(image.Rectangle{Max: size})
		return
	}
	c.corner, c.zoom = c.corner.Add(in.Move.Mul(8).Sub(in.Look).Mul(1/c.zoom)), min(max(c.zoom*math.Exp(0.02*in.Rise), 0.01), 100)
	view.GeoM.Reset()
	view.GeoM.Translate(-c.corner[0], -c.corner[1])
	view.GeoM.Scale(c.zoom, c.zoom)
}

// emptyDepth says that the editor draws nothing solid, so that clouds show in front of the water.
func (c *camera) emptyDepth(size image.Point) plugin.Depth {
	if c.depth == nil || c.depth.Bounds().Size() != size {
		c.depth = ebiten.NewImage(size.X, size.Y)
	}
	return plugin.Depth{Image: c.depth, Far: 1}
}

func (c *camera) lift() float64 {
	if c.space.Axes == components.AxesTopDown {
		return plugin.TopDownLift
	}
	return 0
}

// toScreen returns a position's pixel, and the depth that toWorld needs to undo that.
func (c *camera) toScreen(at components.Vec) (pixel components.Point, depth float64, visible bool) {
	if c.in3D() {
		pixel, depth = c.sight.ToScreen(at)
		return pixel, depth, depth > 0
	}
	return components.Point{at.X(), at.Y() - c.lift()*at.Z()}.Sub(c.corner).Mul(c.zoom), at.Z(), true
}

func (c *camera) toWorld(pixel components.Point, depth float64) components.Vec {
	if c.in3D() {
		return c.sight.ToWorld(pixel, max(depth, 0.1*c.space.UnitsPerMetre))
	}
	return pixel.Mul(1 / c.zoom).Add(c.corner).Add(components.Point{0, c.lift() * depth}).Vec3(depth)
}

// onGround returns the point of the ground that lies under a pixel at some height.
func (c *camera) onGround(pixel components.Point, height float64) (components.Point, bool) {
	switch c.space.Axes {
	case components.AxesWorld3D:
		depth := (height - c.sight.Eye.Y()) / c.sight.Ray(pixel).Y()
		at := c.sight.ToWorld(pixel, depth)
		return components.Point{at.X(), at.Z()}, depth > 0 && depth < 1e9
	case components.AxesSideOn:
		return components.Point{c.toWorld(pixel, 0).X(), 0}, true
	case components.AxesTopDown:
	}
	return c.toWorld(pixel, 0).Vec2(), true
}

func pointOf(p image.Point) components.Point { return components.Point{float64(p.X), float64(p.Y)} }
