package scenes

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
)

// steer turns a boat and drives it through the water. Squall does the floating. push is the
// engine's acceleration in the game's units; it and the result are along the map.
func steer(heading *float64, velocity, move components.Point, push float64) components.Point {
	*heading += move[0] * 0.85 * Tick
	ahead, abeam := art.Heading(*heading), art.Heading(*heading+math.Pi/2)
	keel := abeam.Mul(-velocity.Dot(abeam) * 3)
	return velocity.Add(ahead.Mul(-move[1] * push).Add(keel).Mul(Tick))
}
