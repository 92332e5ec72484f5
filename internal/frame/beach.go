package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/shore"
)

// Beach is an end of a side-on opening where the bed comes up gently, in metres.
type Beach struct {
	X, Level float64
	ToLand   float64 // 1 or −1
	Slope    float64
}

// DistanceTo implements shore.Beach.
func (b Beach) DistanceTo(depth float64) float64 { return depth / b.Slope }

// beachNear returns the nearer of an opening's beaches, and the distance of x from it out to sea.
func (w *Water) beachNear(opening Opening, x float64) (nearest *Beach, distance float64) {
	distance = math.Inf(1)
	for i := range w.Beaches {
		beach := &w.Beaches[i]
		if out := (beach.X - x) * beach.ToLand; beach.Level == opening.Level && (beach.X == opening.From || beach.X == opening.To) && out < distance {
			nearest, distance = beach, out
		}
	}
	return nearest, distance
}

// sectionSeaAt returns the sea and the surf within a radius of x metres on an opening. The section
// runs along the sea's X axis.
func (w *Water) sectionSeaAt(opening Opening, x, radius float64) Wave {
	if !w.Sea.Active() {
		return Wave{}
	}
	var wave Wave
	if beach, distance := w.beachNear(opening, x); distance < shore.Reach {
		wave = w.shoreAt(geom.Pt(x, 0), radius, distance, geom.Pt(beach.ToLand, 0))
	} else {
		wave = w.openSeaAt(geom.Pt(x, 0), radius)
	}
	wave.Slope.Y, wave.Flow.Y = 0, 0
	return wave
}

// SwashAt returns the height of the surface over the level, and the thickness of the water, where
// it has run up a beach past the end of an opening. The land is taken to go on at the beach's slope.
func (w *Water) SwashAt(opening Opening, x float64) (height, thickness float64) {
	beach, distance := w.beachNear(opening, x)
	if distance > 0 || !w.Sea.Active() {
		return 0, 0
	}
	run := w.Surf.Swash(geom.Pt(beach.X, 0))
	if -distance >= run {
		return 0, 0
	}
	thickness = max(w.sectionSeaAt(opening, beach.X, 0).Height, 0.03*run) * math.Sqrt(1+distance/run)
	return thickness - distance*beach.Slope, thickness
}
