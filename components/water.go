package components

import "github.com/squall/squall/internal/check"

// Water is one body of water, or several pools that share a map and a look. Change any field at
// any time; the next Update obeys. Waters that touch or overlap at one level join, and where they
// overlap the one added last is on top.
type Water struct {
	// Shape is where the water is. The zero Shape makes the component inert.
	Shape Shape
	// Depth is the bed. Zero shelves from the bank. Side-on it is unused: the shape is the bed.
	Depth Depth
	// Material is the look. Zero is Lake().
	Material Material
	// Sea is the waves that wind raises. Zero is none.
	Sea Sea
	// Current carries things along. Zero is still.
	Current Current
	// Position moves the shape, the depth and their ripples, in the game's units. Seen from above
	// or in 3D, its upward element is the height of the surface at a Level of zero.
	Position Vec
	// Level raises the surface by so many metres, or lowers it, while the shape and the bed stay.
	Level float64
	// Sharp has the material meet those of other waters at a line, as lava does, and not blend.
	Sharp bool
	// Flows has the water find its own way. Shape and Level are then only its starting state, and Current is unused.
	// From above and in 3D it runs over all of its Depth's area. Side-on, the solids hold it.
	Flows bool
	// Rainfall is the metres a second that the heaviest rain adds to all the open ground of a water that Flows.
	Rainfall float64
	// Contents is set in a captured scene. A world has a water that Flows go on from it, and clears it.
	Contents Contents
	// History is set in a captured scene. A world has the sea carry on from it, and clears it.
	History History
}

// Validate names the first bad field.
func (w *Water) Validate() error {
	f := check.Fields{Of: "Water"}
	f.Made("Shape", w.Shape.Err())
	f.Made("Depth", w.Depth.Err())
	f.Nested(w.Material.Validate())
	f.Nested(w.Sea.Validate())
	f.Made("Current", w.Current.Err())
	f.Position("Position", w.Position[:]...)
	f.Range("Level", w.Level, -MaxDepth, MaxDepth)
	w.checkFlow(&f)
	return f.Err
}
