package systems

import (
	"cmp"
	"math/rand/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/store"
)

// rippleSystem recycles ripple slots and turns the live ripples into each layer's rings.
type rippleSystem struct {
	world    *World
	tracker  tracker[components.Ripples, []mooring]
	capacity int
	// Wakes have slots of their own, so that they never push out the game's ripples.
	wake         components.Ripples
	wakeMoorings []mooring
	// New ripples wait here for their step, since the game's may come from inside a query.
	waitingRipples  backlog[components.Ripple]
	waitingSplashes backlog[splash]
	target          *components.Ripples // where new ripples go, during settle; nil if none is valid
	sprayRandom     *rand.PCG
}

// mooring ties the ripple in a slot to the pool where it began.
type mooring struct {
	centre components.Vec // with start, tells whether the slot still holds the same ripple
	start  float64
	water  store.ID
	// pool, and side-on local, were looked up in this version of this basin.
	basin   *basin.Basin
	version uint64
	pool    basin.Pool
	origin  geom.Point // of the water, when centre was last brought up to date
	tick    uint64     // in which the current last carried it
	local   geom.Point // the ring's centre, in metres from the water's origin
	ledge   float64    // side-on, that of its opening
}

// backlog keeps the newest limit values, so that a paused game cannot grow it without end.
type backlog[T any] struct {
	values []T
	oldest int
}

func (b *backlog[T]) push(value T, limit int) {
	if len(b.values) < limit {
		b.values = append(b.values, value)
		return
	}
	b.values[b.oldest], b.oldest = value, (b.oldest+1)%len(b.values)
}

func (b *backlog[T]) drain(take func(T)) {
	for i := range b.values {
		take(b.values[(b.oldest+i)%len(b.values)])
	}
	b.values, b.oldest = b.values[:0], 0
}

// AddRipple starts a ripple of the game's own design at the next Update. A Start of zero means
// now. Like Splash, it is safe inside any callback or query, and does nothing on dry land.
func (w *World) AddRipple(ripple components.Ripple) error {
	if err := ripple.Validate(); err != nil {
		return err
	}
	ripple.Start = cmp.Or(ripple.Start, w.frame.Time)
	w.ripples.queueRipple(ripple)
	return nil
}

func (s *rippleSystem) queueRipple(ripple components.Ripple) {
	s.waitingRipples.push(ripple, components.MaxRippleCapacity)
}

func (s *rippleSystem) init(w *World, capacity int) {
	s.world, s.capacity, s.sprayRandom = w, capacity, rand.NewPCG(w.seed, 0)
	s.tracker.init(w, w.stores.Ripples, nil)
}

func (s *rippleSystem) update(dt float64) {
	s.settle(dt)
	f := &s.world.frame
	for _, water := range f.Waters {
		expireSprays(water, f.Time)
		driftPuffs(water, f, dt)
	}
}

// settle recycles the slots and makes every layer's rings. A second call in a tick only adds the new ones.
func (s *rippleSystem) settle(dt float64) {
	f := &s.world.frame
	f.Settle()
	s.recycle()
	for _, layer := range f.Layers {
		layer.Rings.Reset()
	}
	s.makeRings(&s.wake, &s.wakeMoorings, dt)
	for _, m := range s.tracker.members {
		if m.component != nil {
			s.makeRings(m.component, &m.state, dt)
		}
	}
	if s.target != nil {
		f.RippleSlots, s.target = s.target.Slots(), nil
	}
}

// recycle frees the slots of spent ripples and fills slots with the waiting ones.
func (s *rippleSystem) recycle() {
	leave := func(*member[components.Ripples, []mooring]) {}
	if s.tracker.gather(leave); len(s.tracker.members) == 0 {
		s.tracker.store.Add(components.Ripples{Capacity: s.capacity})
		s.tracker.gather(leave)
	}
	s.target = nil
	for _, m := range s.tracker.members {
		if !s.tracker.passes(m, m.component.Validate()) {
			m.component = nil
			continue
		}
		s.target = cmp.Or(s.target, m.component)
		s.expire(m.id, m.component)
	}
	s.waitingRipples.drain(func(ripple components.Ripple) {
		if _, wet := s.moor(ripple.Centre); wet {
			s.add(s.target, ripple)
		}
	})
	s.waitingSplashes.drain(s.splash)
}

func (s *rippleSystem) expire(id store.ID, slots *components.Ripples) {
	for slot, ripple := range slots.All {
		// A bad ripple is dropped, which also means that it is reported only once.
		err := ripple.Validate()
		if err != nil {
			s.world.onError(check.Stored(id, "loses a ripple", check.Inside("Ripples", err)))
		}
		if err != nil || s.world.frame.Time-ripple.Start >= ripple.Lifetime {
			slots.Remove(slot)
		}
	}
}

func (s *rippleSystem) add(slots *components.Ripples, ripple components.Ripple) {
	if slots == nil || s.world.frame.Time-ripple.Start >= ripple.Lifetime {
		return
	}
	if _, err := slots.Add(ripple); err != nil {
		s.world.onError(err)
	}
}

func (s *rippleSystem) makeRings(slots *components.Ripples, moorings *[]mooring, dt float64) {
	f := &s.world.frame
	if len(*moorings) != slots.Slots() {
		*moorings = make([]mooring, slots.Slots())
	}
	for slot, ripple := range slots.All {
		m := &(*moorings)[slot]
		water := s.follow(m, ripple)
		if water == nil {
			*m = mooring{}
			slots.Remove(slot)
			continue
		}
		if f.Time < ripple.Start {
			continue
		}
		carried := water.Current.At(m.local.Mul(f.Space.UnitsPerMetre)).Mul(min(dt, f.Time-ripple.Start))
		if carried != (geom.Point{}) && !f.Space.SideOn() && m.tick != f.Tick {
			ripple.Centre = ripple.Centre.Add(f.Space.Join(carried.Mul(f.Space.UnitsPerMetre), 0))
			m.centre, m.local, m.tick = ripple.Centre, m.local.Add(carried), f.Tick
			water = m.cross(f.Space, water)
		}
		ring := ringOf(ripple, m, slot, f.Time)
		ring.Centre = m.local.Add(f.Space.Metres(water.Origin.Sub(water.Layer.Origin)))
		if f.Space.SideOn() {
			ring.Centre.Y = m.ledge
		}
		ring.Wake = slots == &s.wake
		water.Layer.Rings.Add(ring)
	}
}

// follow keeps a ripple with its water, and returns that water, or nil if it is gone from under it.
func (s *rippleSystem) follow(m *mooring, ripple *components.Ripple) *frame.Water {
	space := s.world.frame.Space
	if m.water == 0 || m.centre != ripple.Centre || m.start != ripple.Start {
		*m, _ = s.moor(ripple.Centre)
		m.start = ripple.Start
	}
	water := s.world.waters.active(m.water)
	if water == nil {
		return nil
	}
	if water.Origin != m.origin {
		ripple.Centre = ripple.Centre.Add(space.Join(water.Origin.Sub(m.origin), 0))
		m.centre, m.origin = ripple.Centre, water.Origin
	}
	if b := water.Layer.Basin; b != m.basin || b.Version() != m.version {
		fresh, wet := s.moorIn(water.Layer, ripple.Centre)
		if !wet {
			return nil
		}
		fresh.start, fresh.tick = m.start, m.tick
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
	onMap, _ := space.Split(m.centre)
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
	if home.Water == nil || f.Solids.At(home.Water.Level).Holds(onMap) || f.Dry.At(home.Water.Level).Fixed().Holds(onMap) {
		return mooring{}, false
	}
	return mooringOf(f.Space, home, centre), true
}

// moorIn looks in one layer.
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
	opening, found := home.SurfaceOver(wet).Opening, true
	if opening.Roofed && wet == onMap {
		opening, found = layer.NearestOpening(home.Pool, wet.X-layer.Origin.X)
	}
	local := f.Space.Metres(onMap.Sub(layer.Origin))
	if !found || opening.Roofed || local.Y < opening.Level-splashReach {
		return mooring{}, false
	}
	m := mooringOf(f.Space, home, centre)
	m.local = geom.Pt(opening.Clamp(local.X), opening.Level).Add(f.Space.Metres(layer.Origin.Sub(home.Water.Origin)))
	m.ledge = opening.Ledge
	return m, true
}

func mooringOf(space frame.Space, home frame.Home, centre components.Vec) mooring {
	water := home.Water
	onMap, _ := space.Split(centre)
	return mooring{
		centre: centre, water: water.ID, basin: water.Layer.Basin, version: water.Layer.Basin.Version(), pool: home.Pool,
		origin: water.Origin, local: space.Metres(onMap.Sub(water.Origin)),
	}
}

func ringOf(ripple *components.Ripple, m *mooring, slot int, now float64) frame.Ring {
	age := now - ripple.Start
	fade, fading := 1-age/ripple.Lifetime, -1/ripple.Lifetime
	if age < ripple.Onset {
		t := age / ripple.Onset
		eased, easing := t*t*(3-2*t), 6*t*(1-t)/ripple.Onset
		fade, fading = fade*eased, fading*eased+fade*easing
	}
	return frame.Ring{
		Radius: ripple.Speed * age, Frequency: ripple.Frequency, Width: ripple.Width,
		Amplitude: ripple.Amplitude * fade, Speed: ripple.Speed, Growth: ripple.Amplitude * fading,
		Phase: ripple.Frequency * ripple.Slip * age, Slip: ripple.Slip,
		Pool: m.pool, Slot: slot,
	}
}
