package frame

import (
	"slices"

	"github.com/squall/squall/internal/geom"
)

// How a plume moves, in metres and seconds.
const (
	// PlumeLife is the longest that its bubbles last.
	PlumeLife = 5.0
	// PlungeTime is the time constant in which the water stops it.
	PlungeTime = 0.2
	// PlumeSwell is the share of its radius by which it spreads in a second.
	PlumeSwell = 0.12
	// SlowestRise is the speed of its finest bubbles.
	SlowestRise = 0.45
	// FastestRise is that of its largest.
	FastestRise = 1.25
)

// Plume is a cloud of bubbles, side-on: that under a splash, or one of a swimmer's trail. Their paths
// follow from these fields and the time.
type Plume struct {
	Centre geom.Point // where the air goes in, in metres from the water's origin
	Start  float64
	Radius float64
	Plunge float64 // the metres that it is driven down; zero in a trail
	Drift  float64 // the current along X, in metres a second
	Seed   uint64
	Room   Room
}

// Room is the water round a point, side-on.
type Room struct {
	geom.Box      // metres from the point to the walls, the bed, and the roof or the still surface
	Open     bool // its top is a surface
}

// Extent returns the box that holds the bubbles at an age, if nothing is in their way. It is from the
// centre, as the current has carried that.
func (p *Plume) Extent(age float64) geom.Box {
	across, plunged := p.Radius*(1+PlumeSwell*age), p.Plunge*min(age/PlungeTime, 1)
	return geom.Box{Min: geom.Pt(-across, -across-FastestRise*age), Max: geom.Pt(across, across+plunged-SlowestRise*age)}
}

// Life returns the seconds in which its last bubble has reached the top, or dissolved.
func (p *Plume) Life() float64 {
	return min((p.Radius*(1+PlumeSwell*PlumeLife)+p.Plunge-p.Room.Min.Y)/SlowestRise, PlumeLife)
}

// HasBubbles reports whether any of a layer's waters has a plume.
func (l *Layer) HasBubbles() bool {
	return slices.ContainsFunc(l.Waters, func(w *Water) bool { return len(w.Plumes) > 0 })
}

// SurfaceAt returns the side-on surface over a point in metres from the water's origin, which may lie on
// that surface or on a wall. It also returns a point of the map that is just inside the pool's shape.
func (w *Water) SurfaceAt(local geom.Point) (surface Surface, wet geom.Point, found bool) {
	l := w.Layer
	for _, nudge := range [3]float64{0, -2, 2} {
		p := local.Mul(l.Basin.PerMetre()).Add(w.Origin).Add(geom.Pt(nudge, 2).Mul(l.gap()))
		if home, wet := l.frame.HomeUnder(p, 0); home.Water != nil && !l.frame.Solids.All().Holds(p) {
			if surface := home.SurfaceOver(wet); !surface.Opening.Roofed {
				return surface, wet, true
			}
		}
	}
	return Surface{}, geom.Point{}, false
}

// RoomAround measures the water round a point of the map that the pool's shape holds, as far as a reach in metres.
func (s *Surface) RoomAround(wet geom.Point, reach float64) Room {
	l := s.Water.Layer
	metre, local := l.Basin.PerMetre(), wet.Sub(l.Origin)
	cast := func(x, y float64) float64 {
		toBank := l.Basin.Shapes().Cast(&l.frame.scratch, local, geom.Pt(x, y), reach*metre) / metre
		return l.frame.Clearance(wet, geom.Pt(x, y), min(toBank, reach))
	}
	room := Room{Box: geom.Box{Min: geom.Pt(-cast(-1, 0), -cast(0, -1)), Max: geom.Pt(cast(1, 0), cast(0, 1))}}
	// A tide puts the surface under the edge of the shape, or over it.
	level, ledge := s.Opening.Level-local.Y/metre, l.BrimOf(&s.Opening)/metre-local.Y/metre
	if room.Min.Y <= max(level, ledge)+l.gap()/metre {
		room.Open = !s.Opening.Roofed
		if room.Open || level > room.Min.Y {
			room.Min.Y = level
		}
	}
	return room
}

// Clearance returns the metres from a point of a side-on map to the first solid along a unit vector, up to a reach.
func (f *Frame) Clearance(from, direction geom.Point, reach float64) float64 {
	if f.Solids.Len() == 0 {
		return reach
	}
	metre := f.Space.UnitsPerMetre
	return min(f.Solids.All().Cast(&f.scratch, from, direction, reach*metre)/metre, reach)
}
