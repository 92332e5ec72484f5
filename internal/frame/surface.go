package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/liquid"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/union"
)

// Wave is the surface's departure from rest at one point, in metres and seconds.
type Wave struct {
	Height float64
	Slope  geom.Point
	Rise   float64    // of the height, per second
	Flow   geom.Point // of the water, sideways, per second
	Foam   float64    // the share of the water that it covers
}

// Add superposes a share of another wave.
func (w *Wave) Add(other Wave, share float64) {
	w.Height, w.Slope, w.Rise = w.Height+share*other.Height, w.Slope.Add(other.Slope.Mul(share)), w.Rise+share*other.Rise
	w.Flow, w.Foam = w.Flow.Add(other.Flow.Mul(share)), w.Foam+share*other.Foam
}

// Surface is the moving surface of one pool, or side-on of one opening. Its Sum is the only place on
// the CPU where height, slope, flow and foam are added up, so queries, bodies and the side-on picture
// agree. Positions are metres from the layer's origin.
type Surface struct {
	Home
	Opening Opening // side-on
	beaches [2]Beach
	column  *liquid.Column // during SumAlong
}

// SurfaceOver returns the surface of a pool. Side-on it is that over a point of the map, which the pool's
// shape holds.
func (h Home) SurfaceOver(p geom.Point) Surface {
	if l := h.Water.Layer; l.frame.Space.SideOn() {
		return h.Water.SurfaceAlong(l.OpeningOver(h.Pool, p.Sub(l.Origin)))
	}
	return Surface{Home: h}
}

// NearestSurface returns the side-on opening over a point of the map that the pool's shape holds, or under a
// roof the nearest along its top, within a reach in metres.
func (h Home) NearestSurface(wet geom.Point, reach float64) (Opening, bool) {
	l := h.Water.Layer
	if opening := l.OpeningOver(h.Pool, wet.Sub(l.Origin)); !opening.Roofed || l.Flows() {
		return opening, !opening.Roofed
	}
	return l.NearestOpening(h.Pool, wet.X-l.Origin.X, reach)
}

// SurfaceAlong returns the surface of a side-on opening.
func (w *Water) SurfaceAlong(opening Opening) Surface {
	s := Surface{Home: Home{w, opening.Pool}, Opening: opening}
	if w.Layer.tallestSea > 0 && !opening.Roofed && w.Flowing == nil {
		s.beaches = w.Layer.beachesOf(&opening)
	}
	return s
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
func (p Probe) Within(span Span, count int) (from, to int) {
	index := func(x float64) int { return int(geom.Clamp(math.Ceil((x-p.First.X)/p.Spacing), 0, float64(count))) }
	return index(span.From), index(span.To)
}

// At returns the mean of the surface over one disc, and the wave field's part of that. A radius of zero is a point.
func (s *Surface) At(p geom.Point, radius float64) (whole, field Wave) {
	var parts [2]Wave
	probe := Probe{First: p, Spacing: 1, Radius: radius}
	s.sumFormulas(probe, parts[:1])
	s.addField(probe, parts[1:])
	parts[0].Add(parts[1], 1)
	return parts[0], parts[1]
}

// Sum fills in a wave for each of a probe's discs.
func (s *Surface) Sum(probe Probe, waves []Wave) {
	s.sumFormulas(probe, waves)
	s.addField(probe, waves)
}

// sumFormulas leaves out the wave field.
func (s *Surface) sumFormulas(probe Probe, waves []Wave) {
	l := s.Water.Layer
	f := l.frame
	current, height := s.Water.Current.Steady(), s.Water.Material.Swell
	varies := l.regimes > 1 || s.Water.Sea.Active() || s.Water.Current.Field() != nil
	var row swell
	swells := f.Space.SideOn() && !s.Opening.Roofed && l.swell > 0
	if swells {
		row.start(probe.First.X+l.Corner.X, probe.Spacing*float64(min(len(waves)-1, 1)), f.Time)
	}
	for i := range waves {
		p, wave := probe.Centre(i), &waves[i]
		switch *wave = (Wave{}); {
		case l.Flows() && f.Space.SideOn():
			current, height = s.addColumns(wave, p, probe.Radius)
		case l.Flows():
			current = s.addShallows(wave, p, probe.Radius)
		case varies:
			current, height = s.addRegimes(wave, p, probe.Radius)
		default:
			wave.Flow = current
		}
		if swells {
			row.addNext(wave, height)
		}
		switch {
		case s.Opening.Roofed || s.Water.Frozen():
		case !f.Space.SideOn() && len(l.Rings.All) > 0:
			var rings Wave
			l.Rings.addTo(&rings, p, probe.Radius, s.Pool)
			rings.Rise -= rings.Slope.Dot(current) // it carries them past
			wave.Add(rings, 1)
		case probe.Dimples && f.Air.Rain > 0:
			if !f.Sheltered(geom.Pt(p.X, s.Opening.Level).Mul(f.Space.UnitsPerMetre).Add(l.Origin), 0) {
				addDimples(wave, f.Air.Rain*s.Water.Fluidity(), p.X+l.Corner.X, f.Time)
			}
		}
	}
	if f.Space.SideOn() && !s.Opening.Roofed && len(l.Rings.All) > 0 {
		s.addEchoingRings(probe, waves)
	}
}

// addRegimes superposes the currents and seas of the waters that have a share in a point. It returns the
// current, and the height of their swell.
func (s *Surface) addRegimes(wave *Wave, p geom.Point, radius float64) (current geom.Point, swell float64) {
	l := s.Water.Layer
	add := func(w *Water, share float64) {
		own := Wave{Flow: w.currentAt(p)}
		current, swell = current.Add(own.Flow.Mul(share)), swell+w.Material.Swell*share
		if w.Sea.Active() && !s.Opening.Roofed {
			own.Add(s.seaOf(w, p, radius), 1)
		}
		wave.Add(own, share)
	}
	holder, local := union.None, p.Mul(l.Basin.PerMetre())
	if l.regimes > 1 {
		if l.frame.Space.SideOn() {
			local.Y = max(local.Y, s.Opening.Ledge*l.Basin.PerMetre()+l.gap())
		}
		holder, _ = l.Basin.MemberAt(local)
	}
	if holder == union.None {
		add(s.Water, 1)
		return current, swell
	}
	for _, share := range l.Basin.SharesAt(local, holder) {
		add(l.Waters[share.Member], share.Weight)
	}
	return current, swell
}

// Sea returns the largest term alone: the water's own sea and its surf.
func (s *Surface) Sea(p geom.Point) Wave { return s.seaOf(s.Water, p, 0) }

func (s *Surface) seaOf(w *Water, p geom.Point, radius float64) Wave {
	if w.Layer.frame.Space.SideOn() {
		return s.sectionSeaAt(w, p.X, radius)
	}
	return w.seaAt(p, radius)
}

// addEchoingRings goes ring by ring, since each lights only a short stretch of a long row.
func (s *Surface) addEchoingRings(probe Probe, waves []Wave) {
	add := func(ring *Ring) {
		if !s.Opening.owns(ring) {
			return
		}
		felt := ocean.Felt(ring.Frequency, probe.Radius)
		s.Opening.fronts(ring, func(source float64, lit Span) {
			if from, to := probe.Within(lit, len(waves)); from < to {
				ring.addAlong(waves[from:to], probe.Centre(from).X-source, probe.Spacing, felt)
			}
		})
	}
	if rings := &s.Water.Layer.Rings; len(waves) == 1 {
		// A ring that arrives by way of a wall has come farther than it would directly.
		rings.Near(geom.Pt(probe.First.X, s.Opening.Ledge), add)
	} else {
		rings.on(&s.Opening, add)
	}
}
