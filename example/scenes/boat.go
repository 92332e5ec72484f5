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

// helmRound returns the turn that keeps a boat going round an ellipse, aiming so many radians ahead.
func helmRound(at, radii components.Point, lead, heading float64) float64 {
	round := art.Heading(math.Atan2(at[1]/radii[1], at[0]/radii[0]) + lead)
	return max(-1, min(2*math.Sin(math.Atan2(round[1]*radii[1]-at[1], round[0]*radii[0]-at[0])-heading), 1))
}
