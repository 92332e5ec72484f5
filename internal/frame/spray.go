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

// Puff is a patch of the foam that a body leaves, in metres from its water's origin.
type Puff struct {
	Centre, Along   geom.Point // Along is half of the way to the next
	Radius          float64
	Start, Strength float64
}

// PuffLife is how long a puff takes to dissolve, in seconds.
const PuffLife = 7
