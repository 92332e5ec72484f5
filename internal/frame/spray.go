package frame

import "github.com/squall/squall/internal/geom"

// SprayLife is how long a spray's droplets can stay in the air, in seconds.
const SprayLife = 1.4

// Spray is the droplets of one splash. Their flight follows from these fields and the time.
type Spray struct {
	Centre   geom.Point // metres from the water's origin
	Height   float64    // of the sea there at the start
	Start    float64
	Strength float64
	Seed     uint64
}
