package components

import (
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/store"
)

// Solid is the game's rock, or a pier or a gate. Change any field at any time; the next Update obeys.
//
// From above and in 3D it is a sheer bank within the water. Side-on it tells rock from air: once a
// world has a solid, there is a surface wherever air lies on water, and no rain falls under rock.
// Water is drawn a little way into a solid, so draw its art after the water.
type Solid struct {
	// Shape is its outline on the map, or side-on its section. The zero Shape makes the component inert.
	Shape Shape
	// Position moves the shape, in the game's units. From above or in 3D, its upward element is the
	// solid's underside.
	Position Vec
	// Heading turns the shape about Position, in radians from the map's +X towards its other axis.
	Heading float64
	// Height is from its underside to its top, in the game's units. Zero is endless, both up and down.
	// Side-on it is unused.
	Height float64
}

// Validate names the first bad field.
func (s *Solid) Validate() error {
	f := check.Fields{Of: "Solid"}
	checkPrism(&f, s.Shape, s.Position, s.Heading, s.Height)
	return f.Err
}

// Shelter keeps the rain off whatever is in it or under it. Change any field at any time.
type Shelter struct {
	// Shape, Position, Heading and Height place it as they do a Solid.
	Shape    Shape
	Position Vec
	Heading  float64
	Height   float64
	// Dry holds the water out of it too, as in a boat or a room under a lake.
	Dry bool
	// On is the ID of a body that carries it. Position and Heading are then from that body's, and it is
	// inert while the body is gone. Zero is fixed to the world.
	On store.ID
}

// Validate names the first bad field.
func (s *Shelter) Validate() error {
	f := check.Fields{Of: "Shelter"}
	checkPrism(&f, s.Shape, s.Position, s.Heading, s.Height)
	return f.Err
}

func checkPrism(f *check.Fields, shape Shape, position Vec, heading, height float64) {
	f.Made("Shape", shape.Err())
	f.Position("Position", position[:]...)
	f.Range("Heading", heading, -check.Far, check.Far)
	f.Range("Height", height, 0, check.Far)
}
