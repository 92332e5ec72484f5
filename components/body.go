package components

import "github.com/squall/squall/internal/check"

// Body is something that disturbs water. The game sets Position every tick; Squall works out its
// speed, splashes where it enters and leaves, and trails ripples while it moves at the surface.
type Body struct {
	// Position is the centre, in the game's units. Seen from above, Z is the height over the
	// ground: leave it zero to walk or swim, raise it to fly, lower it to dive.
	Position Vec
	// Size is the full extent along each axis, in the game's units. Zero is a point.
	Size Vec
	// Teleported says that the body did not travel to Position, so that it splashes nothing on
	// the way. The next Update clears it.
	Teleported bool
}

// Validate names the first bad field.
func (b *Body) Validate() error {
	f := check.Fields{Of: "Body"}
	f.Position("Position", b.Position[:]...)
	f.Each("Size", b.Size[:], 0, check.Far)
	return f.Err
}
