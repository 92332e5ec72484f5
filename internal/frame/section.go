package frame

import (
	"math"

	"github.com/squall/squall/internal/basin"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/region"
)

// Opening is a stretch of side-on surface between two walls, in metres from its water's origin.
type Opening struct {
	region.Span
	Level float64 // Y of the still surface
	Pool  basin.Pool
}

// OpeningOf converts one of a part's top spans to metres.
func (s Space) OpeningOf(part *region.Part, span region.Span) Opening {
	scale := 1 / s.UnitsPerMetre
	return Opening{region.Span{From: span.From * scale, To: span.To * scale}, part.Bounds.Min.Y * scale, basin.Pool(part.Pool)}
}

// NearestOpening returns the opening of a pool that is closest to x metres.
func (s Space) NearestOpening(home Home, x float64) Opening {
	part := home.Water.Basin.Part(home.Pool)
	var nearest Opening
	gap := math.Inf(1)
	for _, span := range part.Top {
		opening := s.OpeningOf(part, span)
		if to := math.Abs(opening.Clamp(x) - x); to < gap {
			nearest, gap = opening, to
		}
	}
	return nearest
}

// Clamp returns the point of the opening nearest to x.
func (o Opening) Clamp(x float64) float64 { return geom.Clamp(x, o.From, o.To) }

// Owns reports whether a ring began on this opening.
func (o Opening) Owns(ring *Ring) bool {
	return ring.Pool == o.Pool && ring.Centre.X >= o.From && ring.Centre.X <= o.To
}

// maxEchoes bounds the mirror images in a slot much narrower than a ripple is wide.
const maxEchoes = 16

// Fronts calls visit for each stretch of the opening where a ring or an echo of it is not flat,
// with the X from which that front seems to spread. Walls reflect as mirrors do, so the echoes are
// the ring's images in the two walls, and the images' images.
func (o Opening) Fronts(ring *Ring, visit func(source float64, lit region.Span)) {
	half, period := 2*RingCutoff*ring.Width, 2*(o.To-o.From)
	for _, side := range [2]float64{-1, 1} {
		near, far := side*max(ring.Radius-half, 0), side*(ring.Radius+half)
		low, high := min(near, far), max(near, far)
		if math.IsInf(period, 1) {
			visit(ring.Centre.X, region.Span{From: ring.Centre.X + low, To: ring.Centre.X + high})
			continue
		}
		for _, image := range [2]float64{ring.Centre.X, 2*o.From - ring.Centre.X} {
			first, last := math.Ceil((o.From-high-image)/period), math.Floor((o.To-low-image)/period)
			for echo := range int(min(last-first+1, maxEchoes)) {
				source := image + (first+float64(echo))*period
				visit(source, region.Span{From: source + low, To: source + high})
			}
		}
	}
}

// Swell returns the gentle waves that keep a side-on surface alive. They are three deep-water
// waves of unrelated lengths, going both ways, at most height metres together.
func Swell(height, x, time float64) Wave {
	var sum Wave
	if height == 0 {
		return sum
	}
	const pace = 0.45 // of real water, which looks hurried in a game
	for _, train := range [3]struct{ share, number float64 }{{0.5, 1.31}, {0.32, -2.39}, {0.18, 4.27}} {
		rate := pace * math.Sqrt(Gravity*math.Abs(train.number))
		sin, cos := math.Sincos(geom.Wrap(train.number*x-rate*time, 2*math.Pi))
		a := height * train.share
		sum.Add(Wave{Height: a * sin, Slope: geom.Pt(a*train.number*cos, 0), Rise: -a * rate * cos})
	}
	return sum
}

// SectionAt returns the mean wave within a radius of x metres on an opening.
func (w *Water) SectionAt(opening Opening, x, radius, time float64) Wave {
	sum := w.SectionSeaAt(opening, x, radius)
	sum.Add(Swell(w.Material.Swell, x, time))
	// A ring that reaches x by way of a wall has come farther than it would directly.
	w.Rings.Near(geom.Pt(x, opening.Level), func(ring *Ring) {
		if !opening.Owns(ring) {
			return
		}
		opening.Fronts(ring, func(source float64, lit region.Span) {
			if x >= lit.From && x < lit.To {
				sum.Add(ring.Over(geom.Pt(x-source, 0), radius))
			}
		})
	})
	return sum
}
