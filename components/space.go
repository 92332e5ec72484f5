// Package components is Squall's data: waters, ripples, bodies, lightning, clouds and weather.
//
// Positions and sizes are in the game's own units and axes, as its Space describes them.
// Materials and waves are in metres and seconds. Nothing here imports Ebitengine.
package components

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/check"
)

// Vec is a position, size or direction in the game. 2D games leave the third element zero.
type Vec = mgl64.Vec3

// Point is a position on the game's map: (x, y) in a 2D space, (x, z) in World3D.
type Point = mgl64.Vec2

// VecOf converts a slice of two or three elements, such as kvartborg/vector's Vector.
// Missing elements are zero and further ones are ignored.
func VecOf(elements []float64) Vec {
	var v Vec
	copy(v[:], elements)
	return v
}

// Axes says which way is up.
type Axes int

// The ways in which a game's coordinates can lie.
const (
	AxesTopDown Axes = iota + 1 // X right and Y down the map; Z up, out of the screen
	AxesSideOn                  // X right; Y down, with gravity; Z unused
	AxesWorld3D                 // X and Z along the map; Y up
)

// Space describes the game's coordinates. The zero Space is TopDown(32).
type Space struct {
	Axes          Axes
	UnitsPerMetre float64
}

// TopDown is a map seen from above, in y-down pixels.
func TopDown(pixelsPerMetre float64) Space { return Space{AxesTopDown, pixelsPerMetre} }

// SideOn is a platformer's section through the world, in y-down pixels.
func SideOn(pixelsPerMetre float64) Space { return Space{AxesSideOn, pixelsPerMetre} }

// World3D is a Y-up world.
func World3D(unitsPerMetre float64) Space { return Space{AxesWorld3D, unitsPerMetre} }

// Validate names the first bad field.
func (s Space) Validate() error {
	if s == (Space{}) {
		return nil
	}
	f := check.Fields{Of: "Space"}
	f.Range("Axes", float64(s.Axes), float64(AxesTopDown), float64(AxesWorld3D))
	f.Range("UnitsPerMetre", s.UnitsPerMetre, 1e-3, 1e6)
	return f.Err
}
