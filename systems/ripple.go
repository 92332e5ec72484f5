package systems

import (
	"cmp"
	"math/rand/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// rippleSystem recycles ripple slots and turns the live ripples into each layer's rings.
type rippleSystem struct {
	world    *World
	tracker  tracker[components.Ripples, []mooring]
	capacity int
	// New ripples wait here for their step, since the game's may come from inside a query.
	waitingRipples  backlog[components.Ripple]
	waitingSplashes backlog[splash]
	target          *rippleMember // where new ripples go, during settle; nil if none is valid
	sprayRandom     *rand.PCG
	census          census
}

type rippleMember = member[components.Ripples, []mooring]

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
	for _, m := range s.tracker.members {
		if m.component != nil {
			s.makeRings(m, dt)
		}
	}
	if s.target != nil {
		f.RippleSlots, s.target = s.target.component.Slots(), nil
	}
}

// recycle frees the slots of spent ripples and fills slots with the waiting ones.
func (s *rippleSystem) recycle() {
	leave := func(*rippleMember) {}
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
		s.target = cmp.Or(s.target, m)
		if m.state != nil || m.component.Len() > 0 { // a world that has had no ripple pays for none
			s.keepMoorings(m)
		}
		s.expire(m)
	}
	s.waitingRipples.drain(func(ripple components.Ripple) {
		if home, wet := s.moor(ripple.Centre); wet {
			s.add(ripple, home)
		}
	})
	s.waitingSplashes.drain(s.splash)
}

// keepMoorings follows what the game has done to the slots itself.
func (s *rippleSystem) keepMoorings(m *rippleMember) {
	slots := m.component
	if old := m.state; len(old) != slots.Slots() { // the ripples that are left keep their order
		m.state = make([]mooring, slots.Slots())
		known := map[components.Ripple]mooring{}
		for _, was := range old {
			known[was.ripple] = was
		}
		for slot, ripple := range slots.All {
			m.state[slot] = known[*ripple]
		}
	}
	for slot := 0; slots.Len() == slots.Slots() && slot < len(m.state); slot++ {
		if was := &m.state[slot]; was.begun && !was.inField && was.ripple.Start != slots.At(slot).Start {
			s.handOver(was, s.world.waters.active(was.water), s.world.frame.Time)
		}
	}
}

func (s *rippleSystem) expire(m *rippleMember) {
	slots := m.component
	for slot, ripple := range slots.All {
		// A bad ripple is dropped, which also means that it is reported only once.
		err := ripple.Validate()
		if err != nil {
			s.world.onError(check.Stored(m.id, "loses a ripple", check.Inside("Ripples", err)))
		}
		if err != nil || s.world.frame.Time-ripple.Start >= ripple.Lifetime {
			m.state[slot] = mooring{}
			slots.Remove(slot)
		}
	}
}

// add gives a ripple a slot. The one that loses it goes on in the wave field.
func (s *rippleSystem) add(ripple components.Ripple, home mooring) {
	now := s.world.frame.Time
	if s.target == nil || now-ripple.Start >= ripple.Lifetime {
		return
	}
	if s.target.state == nil {
		s.keepMoorings(s.target)
	}
	slots, moorings := s.target.component, s.target.state
	if slots.Len() == slots.Slots() {
		for slot, oldest := range slots.All {
			if m := &moorings[slot]; !m.inField {
				s.handOver(m, s.follow(m, oldest), now)
			}
			break
		}
	}
	slot, err := slots.Add(ripple)
	if err != nil {
		s.world.onError(err)
		return
	}
	home.ripple = ripple
	moorings[slot] = home
}

func (s *rippleSystem) makeRings(member *rippleMember, dt float64) {
	f := &s.world.frame
	s.census.taken = false
	for slot, ripple := range member.component.All {
		m := &member.state[slot]
		water := s.follow(m, ripple)
		if water == nil {
			*m = mooring{}
			member.component.Remove(slot)
			continue
		}
		if f.Time < ripple.Start {
			continue
		}
		carried := water.Current.At(m.local.Mul(f.Space.UnitsPerMetre)).Mul(min(dt, f.Time-ripple.Start))
		if carried != (geom.Point{}) && !f.Space.SideOn() && m.tick != f.Tick {
			ripple.Centre = ripple.Centre.Add(f.Space.Join(carried.Mul(f.Space.UnitsPerMetre), 0))
			m.ripple.Centre, m.local, m.tick = ripple.Centre, m.local.Add(carried), f.Tick
			m.clearance.metres, m.clearance.carried = m.clearance.metres-carried.Len(), true
			water = m.cross(f.Space, water)
		}
		if !m.inField {
			s.handOverIfDue(member, m, water, dt)
		}
		ring, rings := ringOf(ripple, m, slot, f.Time), &water.Layer.Rings
		if ring.Centre = m.inLayer(f.Space, water); m.inField {
			rings.InField = append(rings.InField, ring)
		} else {
			rings.Add(ring)
		}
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
