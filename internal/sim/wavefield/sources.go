package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// Side-on, the Y of a source's position is that of its ledge.

// Splash is something that falls in. A Strength of 1 is a thrown stone.
type Splash struct {
	At, Current    geom.Point
	Time, Strength float64
	// Churn is the metres round it that it whitens, past what a splash does.
	Churn float64
}

// size returns that of the splash beside a stone's.
func (s *Splash) size() float64 { return math.Cbrt(s.Strength) }

// Path is a straight move through part of a tick.
type Path struct {
	From, To   geom.Point
	Start, End float64
}

// has reports whether a step is one of its own.
func (p *Path) has(step int64) bool {
	return p.Start*stepRate-rounding <= float64(step) && float64(step) < p.End*stepRate-rounding
}

// at returns where it is at such a step.
func (p *Path) at(step int64) (geom.Point, bool) {
	if !p.has(step) {
		return geom.Point{}, false
	}
	return p.From.Towards(p.To, geom.Clamp((timeOf(step)-p.Start)/(p.End-p.Start), 0, 1)), true
}

// Stroke is a hull's move along the surface.
type Stroke struct {
	Path
	Through, Current geom.Point // its velocity through the water, and the water's
	// Radius sizes its waves. Ahead and Abeam are from its centre to its ends and its sides, as it goes.
	Radius, Ahead, Abeam float64
	Felt                 float64 // by the surface, from 0 to 1
	Serial               uint64  // tells one hull from another
}

// Shove is the move of a piece of a solid's face.
type Shove struct {
	Path
	Speed  float64 // into the water
	Length float64 // of the piece
	Size   float64 // of the solid
}

// Ring is a ripple as it is at a time: a sine under a Gaussian, which moves outwards.
type Ring struct {
	Centre                                     geom.Point
	Time                                       float64
	Radius, Frequency, Width, Amplitude, Phase float64
}

// ringWidths is how far from its crest a ring is taken to end.
const ringWidths = 2.4

func (r *Ring) reach() float64 { return r.Radius + ringWidths*r.Width }

// number returns the radians a metre of the waves that it is mostly made of.
func (r *Ring) number() float64 { return math.Hypot(r.Frequency, 0.7/r.Width) }

// resolved returns the ring drawn out, if need be, to a number that a grid can carry. It keeps its slope.
func (r Ring) resolved(number float64) Ring {
	longer := max(r.number()/number, 1)
	r.Frequency, r.Width, r.Amplitude = r.Frequency/longer, r.Width*longer, r.Amplitude*min(longer, 2)
	return r
}

// heightAt takes the distance from the centre, and some seconds for which it has run on as deep water's waves do.
func (r *Ring) heightAt(distance, seconds float64) float64 {
	number := r.number()
	// Water at the very centre has no way outwards.
	crests := math.Sqrt(Gravity/number) * seconds * geom.Smoothstep(0, 1, distance*number)
	group := (distance - r.Radius - crests/2) / r.Width
	return r.Amplitude * math.Exp(-group*group) * math.Sin(r.Frequency*(distance-r.Radius-crests)-r.Phase)
}

// churn returns the share of the water in a hull's track that it whitens.
func (s *Stroke) churn() float64 {
	return geom.Smoothstep(1.5, 5.5, s.Through.Len()) * min(0.35+s.Radius, 1) * s.Felt * s.Felt
}

// Sources holds what is to disturb the water at the steps to come.
type Sources struct {
	Splashes []Splash
	Strokes  []Stroke
	Shoves   []Shove
	Rings    []Ring
}

func (s *Sources) empty() bool {
	return len(s.Splashes)+len(s.Strokes)+len(s.Shoves)+len(s.Rings) == 0
}

// endTick drops the moves, which last for one.
func (s *Sources) endTick() { s.Strokes, s.Shoves = s.Strokes[:0], s.Shoves[:0] }

// sift visits each of a list, and keeps those for which visit returns true.
func sift[T any](list *[]T, visit func(*T) bool) {
	all, kept := *list, 0
	for i := range all {
		if visit(&all[i]) {
			if kept != i {
				all[kept] = all[i]
			}
			kept++
		}
	}
	*list = all[:kept]
}

// takeRings visits and drops those that are due by a step.
func (s *Sources) takeRings(step int64, take func(*Ring)) {
	sift(&s.Rings, func(r *Ring) bool {
		due := stepAt(r.Time) <= step
		if due && timeOf(step)-r.Time < 1 {
			take(r)
		}
		return !due
	})
}
