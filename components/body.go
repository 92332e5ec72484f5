package components

import "github.com/squall/squall/internal/check"

// Body is something that disturbs water. It splashes where it enters and leaves, and trails a wake
// while it moves at the surface. Either the game sets Position every tick, or the body Floats.
type Body struct {
	// Position is the centre, in the game's units. Seen from above, Z is the height over the
	// ground: leave it zero to walk or swim, raise it to fly, lower it to dive.
	Position Vec
	// Size is the full extent along each axis, in the game's units. Zero is a point.
	Size Vec
	// Heading turns the box, in radians from the map's +X towards its other axis. The game sets it.
	Heading float64
	// Teleported says that the body did not travel to Position, so that it splashes nothing on
	// the way. The next Update clears it.
	Teleported bool

	// Floats has Squall move the body: it bobs, tilts and drifts, and never enters a bank, a roof, a
	// solid or the bed. It falls onto water and solids. The game may still set Position and Velocity.
	Floats bool
	// Density is relative to water's, so over 1 sinks. Zero is 0.5, like wood.
	Density float64
	// Velocity is in the game's units a second. If the body does not float, Update sets it from its moves.
	Velocity Vec

	// Up is the unit vector that the body's top points along. Update sets it for a body that floats.
	Up Vec
	// Submerged is the share of the body under the surface, 0 to 1. Update sets it.
	Submerged float64
	// Force is the water's buoyancy and drag, in newtons along the game's axes, for a game with its
	// own physics. Update sets it. The body is a box of Size, whose zero sides are the others' mean.
	Force Vec
	// Acceleration is what that force does to a body of this Density, in the game's units a second
	// squared. It leaves out the body's own weight. Update sets it.
	Acceleration Vec
}

// Validate names the first bad field.
func (b *Body) Validate() error {
	f := check.Fields{Of: "Body"}
	f.Position("Position", b.Position[:]...)
	f.Each("Size", b.Size[:], 0, check.Far)
	f.Range("Heading", b.Heading, -check.Far, check.Far)
	f.Range("Density", b.Density, 0, 100)
	f.Position("Velocity", b.Velocity[:]...)
	return f.Err
}
