package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/region"
)

// Wave is the surface's departure from rest at one point, in metres and seconds.
type Wave struct {
	Height float64
	Slope  geom.Point
	Rise   float64    // of the height, per second
	Flow   geom.Point // of the water, sideways, per second
	Foam   float64    // the share of the water that it covers
}

// Add superposes another wave.
func (w *Wave) Add(other Wave) {
	w.Height, w.Slope, w.Rise = w.Height+other.Height, w.Slope.Add(other.Slope), w.Rise+other.Rise
	w.Flow, w.Foam = w.Flow.Add(other.Flow), w.Foam+other.Foam
}

// Surface is the moving surface of one pool, or side-on of one opening. Its Sum is the only place on
// the CPU where height, slope, flow and foam are added up, so queries, bodies and the side-on picture
// agree. Positions are metres from the water's origin.
type Surface struct {
	Home
	Opening Opening // side-on
	frame   *Frame
	roofed  bool // side-on, rock lies over the water, so there is only the current
}

// SurfaceOver returns a pool's surface over x, which matters only side-on.
func (f *Frame) SurfaceOver(home Home, x float64) Surface {
	if !f.Space.SideOn() {
		return Surface{Home: home, frame: f}
	}
	s := f.SurfaceAlong(home.Water, f.Space.NearestOpening(home, x))
	s.roofed = s.Opening.Clamp(x) != x
	return s
}

// SurfaceAlong returns the surface of a side-on opening.
func (f *Frame) SurfaceAlong(water *Water, opening Opening) Surface {
	return Surface{Home: Home{water, opening.Pool}, Opening: opening, frame: f}
}

// Probe is a row of discs along X, over each of which the surface is averaged.
type Probe struct {
	First           geom.Point
	Spacing, Radius float64
	// Dimples adds those that rain makes side-on. They are a pattern for the picture, which nothing feels.
	Dimples bool
}

// Centre returns the place of the ith disc.
func (p Probe) Centre(i int) geom.Point { return geom.Pt(p.First.X+float64(i)*p.Spacing, p.First.Y) }

// Within returns the half-open range, of so many discs, whose centres are in a span.
func (p Probe) Within(span region.Span, count int) (from, to int) {
	index := func(x float64) int { return int(geom.Clamp(math.Ceil((x-p.First.X)/p.Spacing), 0, float64(count))) }
	return index(span.From), index(span.To)
}

// At returns the mean of the surface over one disc. A radius of zero is a point.
func (s *Surface) At(p geom.Point, radius float64) Wave {
	var one [1]Wave
	s.Sum(Probe{First: p, Spacing: 1, Radius: radius}, one[:])
	return one[0]
}

// Sum fills in a wave for each of a probe's discs.
func (s *Surface) Sum(probe Probe, waves []Wave) {
	f, water := s.frame, s.Water
	sideOn, hasSea := f.Space.SideOn(), water.Sea.Active()
	for i := range waves {
		p, wave := probe.Centre(i), &waves[i]
		current := water.Current.At(p.Mul(f.Space.UnitsPerMetre))
		*wave = Wave{Flow: current}
		if s.roofed {
			continue
		}
		if sideOn {
			addSwell(wave, water.Material.Swell, p.X, f.Time)
		} else if len(water.Rings.All) > 0 {
			water.Rings.addTo(wave, p, probe.Radius, s.Pool)
			wave.Rise -= wave.Slope.Dot(current) // it carries them past
		}
		if hasSea {
			wave.Add(s.Sea(p, probe.Radius))
		}
		if probe.Dimples {
			addDimples(wave, f.Rain.Strength, p.X, f.Time)
		}
	}
	if sideOn && !s.roofed {
		s.addEchoingRings(probe, waves)
	}
}

// Sea returns the largest term alone: the sea and its surf.
func (s *Surface) Sea(p geom.Point, radius float64) Wave {
	if s.frame.Space.SideOn() {
		return s.Water.sectionSeaAt(s.Opening, p.X, radius)
	}
	return s.Water.seaAt(p, radius)
}

// addEchoingRings goes ring by ring, since each lights only a short stretch of a long row.
func (s *Surface) addEchoingRings(probe Probe, waves []Wave) {
	add := func(ring *Ring) {
		if !s.Opening.owns(ring) {
			return
		}
		felt := ocean.Felt(ring.Frequency, probe.Radius)
		s.Opening.fronts(ring, func(source float64, lit region.Span) {
			from, to := probe.Within(lit, len(waves))
			for i := from; i < to; i++ {
				ring.addTo(&waves[i], geom.Pt(probe.Centre(i).X-source, 0), felt)
			}
		})
	}
	rings := &s.Water.Rings
	if len(waves) == 1 {
		// A ring that arrives by way of a wall has come farther than it would directly.
		rings.Near(geom.Pt(probe.First.X, s.Opening.Level), add)
		return
	}
	for i := range rings.All {
		add(&rings.All[i])
	}
}

// TallestWave returns the metres that the surface stays within, over and under its level.
func (w *Water) TallestWave() float64 {
	// Unrelated rings add in power; the factor covers an echo on top of each, and luck.
	power := 0.0
	for i := range w.Rings.All {
		power += w.Rings.All[i].Amplitude * w.Rings.All[i].Amplitude
	}
	return 1.3*max(w.Sea.Height, w.Surf.Height+0.5*w.Sea.Height) + 4*math.Sqrt(power) + 0.01
}
