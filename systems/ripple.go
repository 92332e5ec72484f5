package systems

import (
	"cmp"
	"math/rand/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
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
