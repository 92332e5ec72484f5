package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/shore"
)

// steepestBeach is the slope past which the end of a side-on opening is a wall.
const steepestBeach = 0.4

// Beach is an end of a side-on opening where the bed comes up gently. The zero Beach is a wall.
type Beach struct {
	X      float64 // in metres
	ToLand float64 // 1 or −1
	Slope  float64
}

// beachesOf sounds the two ends of an opening, when it first has waves.
func (l *Layer) beachesOf(o *Opening) (beaches [2]Beach) {
	metre, out := l.Basin.PerMetre(), min((o.To-o.From)/3, 8)
	known := l.knownAs(o)
	if known != nil && known.sounded {
		return known.beaches
	}
	for i, end := range [2]float64{o.From, o.To} {
		toLand := float64(2*i - 1)
		bed := l.BedUnder(geom.Pt((end-toLand*out)*metre, o.Level*metre+l.gap())) / metre
		if slope := (bed - o.Level) / out; slope < steepestBeach {
			beaches[i] = Beach{X: end, ToLand: toLand, Slope: max(slope, 1e-3)}
		}
	}
	if known != nil {
		known.beaches, known.sounded = beaches, true
	}
	return beaches
}

// HasBeach reports whether waves run up either end of the surface.
func (s *Surface) HasBeach() bool { return s.beaches != [2]Beach{} }

// beachNear returns the nearer of the beaches, its surf, and the distance of x from it out to sea.
func (s *Surface) beachNear(w *Water, x float64) (nearest Beach, surf shore.Surf, distance float64) {
	distance = math.Inf(1)
	for _, beach := range s.beaches {
		if out := (beach.X - x) * beach.ToLand; beach.ToLand != 0 && out < distance {
			nearest, distance = beach, out
		}
	}
	if distance < shore.Reach {
		surf = w.Surf
		surf.Fit(shore.BreakingDepth(w.Sea.Height)/nearest.Slope, w.Sea.Height, w.Waves.Surf, w.Waves.RunUp)
	}
	return nearest, surf, distance
}

// sectionSeaAt returns a water's sea and surf within a radius of x metres. The section runs along the
// sea's X axis.
func (s *Surface) sectionSeaAt(w *Water, x, radius float64) Wave {
	if !w.Sea.Active() {
		return Wave{}
	}
	var wave Wave
	onMap := geom.Pt(x+w.Layer.Corner.X, 0)
	if beach, surf, distance := s.beachNear(w, x); distance < shore.Reach {
		wave = w.shoreAt(&surf, onMap, radius, distance, geom.Pt(beach.ToLand, 0))
	} else {
		wave = w.openSeaAt(onMap, radius)
	}
	wave.Slope.Y, wave.Flow.Y = 0, 0
	return wave
}

// SwashAt returns the height of the surface over the level, and the thickness of the water, where
// it has run up a beach past the end of the opening. The land is taken to go on at the beach's slope.
func (s *Surface) SwashAt(x float64) (height, thickness float64) {
	w := s.Water
	beach, surf, distance := s.beachNear(w, x)
	if distance > 0 || !w.Sea.Active() {
		return 0, 0
	}
	run := surf.Swash(geom.Pt(beach.X+w.Layer.Corner.X, 0))
	if -distance >= run {
		return 0, 0
	}
	thickness = max(s.sectionSeaAt(w, beach.X, 0).Height, 0.03*run) * math.Sqrt(1+distance/run)
	return thickness - distance*beach.Slope, thickness
}
