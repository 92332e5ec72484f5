package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/systems"
)

// setting is a way to lay a level out: a space, and the metres from its origin to the level's.
type setting struct {
	space c.Space
	away  float64
}

func fromAbove() []setting {
	return []setting{{c.TopDown(32), 0}, {c.TopDown(7), -300_000}, {c.World3D(1), 0}, {c.World3D(100), 50_000}}
}

func sideOn() []setting {
	return []setting{{c.SideOn(32), 0}, {c.SideOn(1), 0}, {c.SideOn(100), -70_000}}
}

func everySetting() []setting { return append(fromAbove(), sideOn()...) }

func (s setting) String() string {
	name := map[c.Axes]string{c.AxesTopDown: "TopDown", c.AxesSideOn: "SideOn", c.AxesWorld3D: "World3D"}[s.space.Axes]
	return fmt.Sprintf("%s(%v)%+.0f", name, s.space.UnitsPerMetre, s.away)
}

// stage is a world whose methods take and give metres on the level's map, and over it.
type stage struct {
	*fixture
	setting
	open opener
}

// inSettings runs a test in each setting, on both stores.
func inSettings(t *testing.T, settings []setting, test func(t *testing.T, s stage)) {
	for _, setting := range settings {
		t.Run(setting.String(), func(t *testing.T) {
			onBothStores(t, func(t *testing.T, open opener) { test(t, stage{setting: setting, open: open}.fresh()) })
		})
	}
}

// fresh returns an empty world in the same setting.
func (s stage) fresh() stage {
	s.fixture = s.open(systems.Options{Space: s.space, RippleCapacity: 64})
	return s
}

func (s stage) sideOn() bool { return s.space.Axes == c.AxesSideOn }

func (s stage) frame() *frame.Frame { return opaque.Inside(s.World).Frame }

// vec returns a size or a velocity. Side-on, y is downwards and up is unused.
func (s stage) vec(x, y, up float64) c.Vec {
	if s.sideOn() {
		up = 0
	}
	if s.space.Axes == c.AxesWorld3D {
		y, up = up, y
	}
	return c.Vec{x, y, up}.Mul(s.space.UnitsPerMetre)
}

func (s stage) place(x, y, up float64) c.Vec { return s.vec(x+s.away, y+s.away, up) }

// spot is a vector in metres.
type spot struct{ x, y, up float64 }

func (s stage) metres(v c.Vec) spot {
	v = v.Mul(1 / s.space.UnitsPerMetre)
	if s.space.Axes == c.AxesWorld3D {
		return spot{v[0], v[2], v[1]}
	}
	return spot{v[0], v[1], v[2]}
}

func (s stage) where(body systems.Handle[c.Body]) spot {
	return s.metres(body.Get().Position.Sub(s.place(0, 0, 0)))
}

func (s stage) sample(x, y, up float64) systems.Sample {
	sample, _ := s.Sample(s.place(x, y, up))
	return sample
}

func (s stage) wet(x, y, up float64) bool { return s.sample(x, y, up).Water != 0 }

// afloat returns a place on the surface of a water that spans y from 0 to 4.
func (s stage) afloat(x float64) c.Vec {
	if s.sideOn() {
		return s.place(x, 0, 0)
	}
	return s.place(x, 2, 0)
}

// elevation returns the metres from the datum of such a water up to a position.
func (s stage) elevation(position c.Vec) float64 {
	at := s.metres(position.Sub(s.place(0, 0, 0)))
	if s.sideOn() {
		return -at.y
	}
	return at.up
}

// shapeKind is a constructor of shapes.
type shapeKind string

const (
	rect    shapeKind = "Rect"
	polygon shapeKind = "Polygon"
	cells   shapeKind = "Cells"
	mask    shapeKind = "Mask"
)

func shapeKinds() []shapeKind { return []shapeKind{rect, polygon, cells, mask} }

// block returns a rectangle of any kind and its position. The sides of a grid are whole half metres.
func (s stage) block(kind shapeKind, x, y, width, height float64) (c.Shape, c.Vec) {
	metre := s.space.UnitsPerMetre
	area := c.Area{X: (x + s.away) * metre, Y: (y + s.away) * metre, Width: width * metre, Height: height * metre}
	switch kind {
	case polygon:
		right, bottom := area.X+area.Width, area.Y+area.Height
		return c.Polygon([]c.Point{{area.X, area.Y}, {area.X, bottom}, {right, bottom}, {right, area.Y}}), c.Vec{}
	case cells:
		return c.Cells(int(2*width), int(2*height), metre/2, func(_, _ int) bool { return true }), s.place(x, y, 0)
	case mask:
		return c.Mask(painted(int(4*width), int(4*height), func(_, _ int) bool { return true }), area), c.Vec{}
	}
	return c.Rect(area.X, area.Y, area.Width, area.Height), c.Vec{}
}

func painted(cols, rows int, white func(col, row int) bool) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, cols, rows))
	for i := range cols * rows {
		if white(i%cols, i/cols) {
			img.SetGray(i%cols, i/cols, color.Gray{Y: 255})
		}
	}
	return img
}

// calm returns a water with no swell, and from above a flat bed 4 m down.
func calm(shape c.Shape, position c.Vec) c.Water {
	water := stillSideOn(shape)
	water.Position, water.Depth = position, c.Shelf(4, 0)
	return water
}

func (s stage) pool(kind shapeKind, x, y, width, height float64) c.Water {
	return calm(s.block(kind, x, y, width, height))
}

func (s stage) rock(kind shapeKind, x, y, width, height float64) systems.Handle[c.Solid] {
	shape, position := s.block(kind, x, y, width, height)
	return s.solid(c.Solid{Shape: shape, Position: position})
}

// slab adds a solid from y = 0 to 4, between two heights.
func (s stage) slab(x, width, bottom, top float64) systems.Handle[c.Solid] {
	shape, _ := s.block(rect, x, 0, width, 4)
	return s.solid(c.Solid{Shape: shape, Position: s.vec(0, 0, bottom), Height: (top - bottom) * s.space.UnitsPerMetre})
}

// tiles returns the tiles of a sketch that have one of some letters. Each is a metre square.
func (s stage) tiles(letters string, sketch []string) (c.Shape, c.Vec) {
	return c.Cells(len(sketch[0]), len(sketch), s.space.UnitsPerMetre, func(col, row int) bool {
		for _, letter := range []byte(letters) {
			if sketch[row][col] == letter {
				return true
			}
		}
		return false
	}), s.place(0, 0, 0)
}

// build adds a sketch's ~ as a water and its # as a solid.
func (s stage) build(sketch ...string) (systems.Handle[c.Water], systems.Handle[c.Solid]) {
	rock, position := s.tiles("#", sketch)
	return s.water(calm(s.tiles("~", sketch))), s.solid(c.Solid{Shape: rock, Position: position})
}

// terrain returns a bed for a water whose Position is the level's origin. It varies along x from 0 to length.
func (s stage) terrain(length float64, depthAt func(x float64) float64) c.Depth {
	metre := s.space.UnitsPerMetre
	return c.DepthFunc(c.Area{Width: length * metre, Height: 4 * metre}, metre/4, func(x, _ float64) float64 { return depthAt(x / metre) })
}

// crate adds a cube that floats half under.
func (s stage) crate(at c.Vec, side float64) systems.Handle[c.Body] {
	return s.body(c.Body{Position: at, Size: s.vec(side, side, side), Floats: true})
}

// play runs at 30 ticks a second, and calls each after every one.
func (s stage) play(seconds float64, each func()) {
	for range int(math.Round(30 * seconds)) {
		s.Update(1.0 / 30)
		each()
	}
}

// roughest returns the tallest wave that passes a place in some seconds.
func (s stage) roughest(x, y, seconds float64) (tallest float64) {
	s.play(seconds, func() { tallest = max(tallest, math.Abs(s.sample(x, y, 0).Height)) })
	return tallest
}

func (f *fixture) solid(solid c.Solid) systems.Handle[c.Solid] {
	f.t.Helper()
	return mustAdd(f.t, f.AddSolid, solid)
}

func (f *fixture) shelter(shelter c.Shelter) systems.Handle[c.Shelter] {
	f.t.Helper()
	return mustAdd(f.t, f.AddShelter, shelter)
}
