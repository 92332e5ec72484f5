package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// sprayLife is how long a spray of size 1 can stay in the air, in seconds.
const sprayLife = 1.35

// Spray is what one splash throws into the air: droplets, and side-on a crown. Their flight follows from
// these fields and the time.
type Spray struct {
	Centre geom.Point // metres from the water's origin
	Height float64    // of the sea there at the start; zero side-on
	Start  float64
	Size   float64 // the cube root of the splash's strength, which its lengths go as
	Seed   uint64
	// Room is, side-on, the metres from the centre to the walls, the ceiling and the bed.
	Room geom.Box
}

// Pace is what its speeds and times go as, by Froude's scaling.
func (s *Spray) Pace() float64 { return math.Sqrt(s.Size) }

// Life returns the seconds in which it has all come down.
func (s *Spray) Life() float64 { return sprayLife * s.Pace() }

// Bow is the front of a hull that is pushing water aside, in metres and seconds.
type Bow struct {
	Water          *Water
	Serial         uint64
	At             geom.Point // of its stem, on the map
	Ahead, Through geom.Point // the way that it points, and its velocity through the water
	Length, Beam   float64
	Surface        float64 // the height of the waves at the stem
	// Slam is how hard it has lately been driven into them, from 0 to 1.
	Slam float64
}
