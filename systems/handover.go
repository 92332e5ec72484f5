package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/sim/wavefield"
)

// A ring keeps its formula for as long as that is right and cheap. It is handed over to the wave field when
// it meets a bank, when it loses its slot, or if it begins in a crowd or in a thick or a flowing liquid.
const (
	// crowdSquare is the metres along the squares in which rings are counted.
	crowdSquare = 16
	// A square is crowded with more than these, from above or in 3D, and side-on.
	crowdedRings, crowdedSideOn = 96, 24
)

// census counts the game's rings by the square that they are in. Far squares share a count.
type census struct {
	counts *[1 << 12]uint16
	taken  bool // for this settle
}

func (c *census) countOf(space frame.Space, centre components.Vec) *uint16 {
	onMap, _ := space.Split(centre)
	square := space.Metres(onMap).Mul(1.0 / crowdSquare)
	return &c.counts[int(hash.Key(0).With(geom.Floor(square.X)).With(geom.Floor(square.Y))%hash.Key(len(c.counts)))]
}

// crowded reports whether a ring begins among too many.
func (s *rippleSystem) crowded(m *rippleMember, ripple *components.Ripple) bool {
	f, most := &s.world.frame, crowdedRings
	if f.Space.SideOn() {
		most = crowdedSideOn
	}
	if m.component.Len() <= most {
		return false
	}
	if c := &s.census; !c.taken {
		if c.taken = true; c.counts == nil {
			c.counts = new([1 << 12]uint16)
		}
		clear(c.counts[:])
		for slot, other := range m.component.All {
			if count := c.countOf(f.Space, other.Centre); !m.state[slot].ofSplash && other.Start <= f.Time && *count < math.MaxUint16 {
				*count++
			}
		}
	}
	return int(*s.census.countOf(f.Space, ripple.Centre)) > most
}

// clearance is the open water round a ring's centre.
type clearance struct {
	metres float64
	// carried says that a current has moved the ring since, so that there may be more.
	carried bool
	of      surroundings
}

// surroundings differs after any change that could move a bank.
type surroundings struct {
	basin, solids, dry uint64
	level              float64
	origin             geom.Point
}

// meetsBank returns the time at which a ring first reaches a bank or an obstacle. Side-on, its formula has echoes.
func (s *rippleSystem) meetsBank(m *mooring, water *frame.Water) float64 {
	f, ripple, room := &s.world.frame, &m.ripple, &m.clearance
	if f.Space.SideOn() {
		return math.Inf(1)
	}
	rim := frame.RingCutoff * ripple.Width
	reach := rim + ripple.Speed*(f.Time-ripple.Start)
	now := surroundings{m.version + 1, f.Solids.Changes.Count(), f.Dry.Changes.Count(), water.Level, water.Origin}
	if room.of != now || room.carried && reach > room.metres {
		onMap, _ := f.Space.Split(ripple.Centre)
		*room = clearance{metres: water.OpenWaterRound(onMap, rim+ripple.Speed*ripple.Lifetime+1), of: now}
	}
	if reach <= room.metres {
		return math.Inf(1)
	}
	return ripple.Start + max(room.metres-rim, 0)/max(ripple.Speed, 1e-9)
}

// handOverIfDue takes a ring that has begun, at the end of a tick of some seconds.
func (s *rippleSystem) handOverIfDue(member *rippleMember, m *mooring, water *frame.Water, dt float64) {
	due, born := m.ripple.Start, !m.begun
	if m.begun = true; water.Material.Viscosity == 0 && water.Flowing == nil && (!born || !s.crowded(member, &m.ripple)) {
		due = s.meetsBank(m, water)
	}
	if now := s.world.frame.Time; due <= now {
		s.handOver(m, water, max(due, now-dt))
	}
}

// handOver has the field carry on from a ring as it is at a time. water may be nil.
func (s *rippleSystem) handOver(m *mooring, water *frame.Water, time float64) {
	ripple := m.ripple
	time = max(time, ripple.Start)
	if m.inField || water == nil || time-ripple.Start >= ripple.Lifetime || time > s.world.frame.Time {
		return
	}
	m.inField, ripple.Onset = true, 0
	ring, sources := ringOf(&ripple, m, 0, time), water.Layer.Sources()
	sources.Rings = append(sources.Rings, wavefield.Ring{
		Centre: m.inLayer(s.world.frame.Space, water), Time: time,
		Radius: ring.Radius, Frequency: ring.Frequency, Width: ring.Width, Amplitude: ring.Amplitude * water.Fluidity(), Phase: ring.Phase,
	})
}
