package editor

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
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

func (c *camera) sideOn() bool { return c.space.Axes == components.AxesSideOn }

func (c *camera) help() string {
	if c.in3D() {
		return "arrows, wheel: fly   Q, E: down, up   right-drag: look"
	}
	return "right-drag: pan   wheel: zoom"
}

// steer obeys the keys, the right button and the wheel.
func (c *camera) steer(in scenes.Input, wheel float64) {
	if c.in3D() {
		c.flight.Update(in)
		c.flight.Eye = c.flight.Eye.Add(c.sight.Ray(in.Cursor).Mul(wheel * 2 * c.space.UnitsPerMetre))
		return
	}
	under := c.toWorld(in.Cursor, 0).Vec2().Add(in.Move.Mul(8).Sub(in.Look).Mul(1 / c.zoom))
	if in.Move != (components.Point{}) || in.Look != (components.Point{}) || in.Rise != 0 || wheel != 0 {
		c.zoom = limitedZoom(c.zoom * math.Exp(0.02*in.Rise+0.15*wheel))
		c.corner = under.Sub(in.Cursor.Mul(1 / c.zoom))
	}
}

func limitedZoom(zoom float64) float64 { return min(max(zoom, 0.01), 100) }

// aim has a view of some size show what the camera sees.
func (c *camera) aim(view *plugin.View, size image.Point) {
	if c.in3D() {
		view.Camera = c.flight.Camera()
		c.sight = view.Camera.Projection(image.Rectangle{Max: size})
		return
	}
	view.GeoM.Reset()
	view.GeoM.Translate(-c.corner[0], -c.corner[1])
	view.GeoM.Scale(c.zoom, c.zoom)
}

// frame brings a box of the map, at some height, into a part of the window.
func (c *camera) frame(b box, up float64, canvas image.Rectangle) {
	if c.in3D() {
		const pitch = 0.6
		away := max(1.2*b.size().Len(), 24*c.space.UnitsPerMetre)
		c.flight.Heading, c.flight.Pitch = 0, -pitch
		c.flight.Eye = c.join(b.centre(), up).Add(components.Vec{0, math.Sin(pitch), math.Cos(pitch)}.Mul(away))
		// The picture's centre is the window's, which the panel puts right of the canvas's.
		c.flight.Eye[0] += away * panelWidth / 2 / c.sight.Focal
		return
	}
	room := pointOf(canvas.Size()).Mul(0.9)
	c.zoom = limitedZoom(min(room[0]/b.size()[0], room[1]/b.size()[1], max(1, 16/c.space.UnitsPerMetre)))
	corner := b.centre().Mul(c.zoom).Sub(pointOf(canvas.Min.Add(canvas.Max).Div(2)))
	c.corner = roundedPoint(corner, 1).Mul(1 / c.zoom) // whole pixels keep pixel art sharp
}

// split returns a position's point of the map, and its height over that. Side-on the section is the map.
func (c *camera) split(at components.Vec) (onMap components.Point, up float64) {
	if c.in3D() {
		return components.Point{at.X(), at.Z()}, at.Y()
	}
	return at.Vec2(), at.Z()
}

// join undoes split.
func (c *camera) join(onMap components.Point, up float64) components.Vec {
	if c.in3D() {
		return components.Vec{onMap[0], up, onMap[1]}
	}
	return onMap.Vec3(up)
}

// project returns the pixel of something that lies on the map. Only in 3D does its height move it.
func (c *camera) project(at components.Vec) (pixel components.Point, visible bool) {
	if !c.in3D() {
		at[2] = 0
	}
	pixel, _, visible = c.toScreen(at)
	return pixel, visible
}

// pick undoes project, for a known height.
func (c *camera) pick(pixel components.Point, up float64) (onMap components.Point, hit bool) {
	const farthest = 5000 // metres; nearer the horizon, a pixel is too coarse to place anything by
	if !c.in3D() {
		return c.toWorld(pixel, 0).Vec2(), true
	}
	onMap, hit = c.onGround(pixel, up)
	return onMap, hit && c.join(onMap, up).Sub(c.sight.Eye).Len() < farthest*c.space.UnitsPerMetre
}

// pixelAt returns the game's units across a pixel.
func (c *camera) pixelAt(at components.Vec) float64 {
	if !c.in3D() {
		return 1 / c.zoom
	}
	_, depth := c.sight.ToScreen(at)
	return max(depth, 0.1*c.space.UnitsPerMetre) / c.sight.Focal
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
