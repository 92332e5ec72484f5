package components

import "github.com/squall/squall/internal/check"

// Water is one body of water, or several pools that share a map and a look. Change any field at
// any time; the next Update obeys. Where waters overlap, the one added last is on top.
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
	// or in 3D, its upward element is the level of the surface.
	Position Vec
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
	return f.Err
}
