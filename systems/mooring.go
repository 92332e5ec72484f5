package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/store"
)

// mooring ties the ripple in a slot to the pool where it began.
type mooring struct {
	ripple components.Ripple // as it was last seen; its centre and start tell it from the slot's next
	water  store.ID
	// pool, and side-on local, were looked up in this version of this basin.
	basin   *basin.Basin
	version uint64
	pool    basin.Pool
	origin  geom.Point    // of the water, when centre was last brought up to date
	tick    uint64        // in which the current last carried it
	local   geom.Point    // the ring's centre, in metres from the water's origin
	opening frame.Opening // side-on

	passage
	clearance clearance
}

// passage is how far a ripple has gone towards the wave field.
type passage struct {
	begun, inField bool
	ofSplash       bool // which is in the field from the first
}

// holds reports whether it is that of a ripple.
func (m *mooring) holds(ripple *components.Ripple) bool {
	return m.water != 0 && m.ripple.Centre == ripple.Centre && m.ripple.Start == ripple.Start
}

// inLayer returns the centre in metres from the layer's origin. Side-on that is on its ledge.
func (m *mooring) inLayer(space frame.Space, water *frame.Water) geom.Point {
	centre := m.local.Add(space.Metres(water.Origin.Sub(water.Layer.Origin)))
	if space.SideOn() {
		centre.Y = m.opening.Ledge
	}
	return centre
}

// follow keeps a ripple with its water, and returns that water, or nil if it is gone from under it.
func (s *rippleSystem) follow(m *mooring, ripple *components.Ripple) *frame.Water {
	space := s.world.frame.Space
	if !m.holds(ripple) {
		var kept passage
		if m.water != 0 && m.ripple.Start == ripple.Start { // the game has moved it
			kept = m.passage
		}
		*m, _ = s.moor(ripple.Centre)
		m.passage = kept
	}
	m.ripple = *ripple
	water := s.world.waters.active(m.water)
	if water == nil {
		return nil
	}
	if water.Origin != m.origin {
		ripple.Centre = ripple.Centre.Add(space.Join(water.Origin.Sub(m.origin), 0))
		m.ripple.Centre, m.origin = ripple.Centre, water.Origin
	}
	if b := water.Layer.Basin; b != m.basin || b.Version() != m.version {
		fresh, wet := s.moorIn(water.Layer, ripple.Centre)
		if !wet {
			return nil
		}
		fresh.ripple, fresh.tick, fresh.passage = m.ripple, m.tick, m.passage
		*m = fresh
		return s.world.waters.active(m.water)
	}
	return water
}

// cross hands a ripple to the water that a current has carried it into.
func (m *mooring) cross(space frame.Space, from *frame.Water) *frame.Water {
	if len(from.Layer.Waters) == 1 {
		return from
	}
	onMap, _ := space.Split(m.ripple.Centre)
	home := from.Layer.HomeAt(onMap)
	if home.Pool != m.pool {
		return from
	}
	m.water, m.origin, m.local = home.Water.ID, home.Water.Origin, space.Metres(onMap.Sub(home.Water.Origin))
	return home.Water
}

// moor finds the pool that a ripple at this position would be in.
func (s *rippleSystem) moor(centre components.Vec) (mooring, bool) {
	f := &s.world.frame
	onMap, up := f.Space.Split(centre)
	if f.Space.SideOn() {
		if f.Settle(); len(f.Layers) == 0 || f.Solids.All().Holds(onMap) || f.Dry.All().Fixed().Holds(onMap) {
			return mooring{}, false
		}
		return s.moorIn(f.Layers[0], centre)
	}
	home := homeOfPoint(f, onMap, up)
	if home.Water == nil {
		return mooring{}, false
	}
	if level := home.Water.LevelAt(onMap); f.Solids.At(level).Holds(onMap) || f.Dry.At(level).Fixed().Holds(onMap) {
		return mooring{}, false
	}
	return mooringOf(f.Space, home, centre), true
}

// moorIn looks in one layer, or side-on in any.
func (s *rippleSystem) moorIn(layer *frame.Layer, centre components.Vec) (mooring, bool) {
	f := &s.world.frame
	onMap, _ := f.Space.Split(centre)
	if !f.Space.SideOn() {
		home := layer.HomeAt(onMap)
		if home.Water == nil {
			return mooring{}, false
		}
		return mooringOf(f.Space, home, centre), true
	}
	home, wet := f.HomeUnder(onMap, splashReach*f.Space.UnitsPerMetre)
	if home.Water == nil {
		return mooring{}, false
	}
	layer = home.Water.Layer
	opening, found := home.SurfaceOver(wet).Opening, true
	if opening.Roofed && wet == onMap {
		const reach = 32 // metres
		opening, found = home.NearestSurface(wet, reach)
	}
	local := f.Space.Metres(onMap.Sub(layer.Origin))
	if !found || opening.Roofed || local.Y < opening.Level-splashReach {
		return mooring{}, false
	}
	m := mooringOf(f.Space, home, centre)
	m.local = geom.Pt(opening.Clamp(local.X), opening.Level).Add(f.Space.Metres(layer.Origin.Sub(home.Water.Origin)))
	m.opening = opening
	return m, true
}

func mooringOf(space frame.Space, home frame.Home, centre components.Vec) mooring {
	water := home.Water
	onMap, _ := space.Split(centre)
	return mooring{
		water: water.ID, basin: water.Layer.Basin, version: water.Layer.Basin.Version(), pool: home.Pool,
		origin: water.Origin, local: space.Metres(onMap.Sub(water.Origin)),
	}
}
