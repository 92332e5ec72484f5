package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

const (
	// maxPlumes bounds those of one water.
	maxPlumes = 512
	// plumeReach is the metres that a plume stays within.
	plumeReach = frame.FastestRise*frame.PlumeLife + 1
	// The plume under a splash of size 1 has this radius, and is driven so far down, in metres.
	splashPlumeRadius, splashPlunge = 0.55, 1.5

	// trailRate is the most plumes that all a world's bodies shed in a second.
	trailRate = 60
	// trailSpacing is the metres of travel between a body's plumes.
	trailSpacing = 0.45
	// slowestTrail is the speed through the water under which a body sheds none, in metres a second.
	slowestTrail = 0.5
	// shallowestTrail is the least metres of water over one.
	shallowestTrail = 0.15
	// longestTrail is the most that a body sheds in one tick, however far it goes.
	longestTrail = 16
	// These bound the radius of a trail's plumes, in metres.
	thinnestTrail, widestTrail = 0.32, 0.6
)

// plumeUnder returns that of a splash.
func plumeUnder(spray *frame.Spray, room frame.Room) frame.Plume {
	return frame.Plume{
		Centre: spray.Centre, Start: spray.Start, Seed: spray.Seed, Room: room,
		Radius: splashPlumeRadius * spray.Size, Plunge: min(splashPlunge*spray.Size, 0.8*room.Max.Y),
	}
}

func addPlume(f *frame.Frame, water *frame.Water, plume frame.Plume) {
	if len(water.Plumes) < maxPlumes {
		plume.Drift = water.Current.At(plume.Centre.Mul(f.Space.UnitsPerMetre)).X
		water.Plumes = append(water.Plumes, plume)
	}
}

// shedBubbles leaves a trail behind a side-on body. Each plume is placed and timed by the distance
// travelled, so the trail is the same at any tick rate.
func (s *bodySystem) shedBubbles(m *bodyMember, j *journey) {
	w, state := s.world, &m.state
	if !w.frame.Space.SideOn() || state.water == 0 || j.through.Dot(j.through) < slowestTrail*slowestTrail {
		return
	}
	before, plumes := state.swum, min(j.through.Len()*j.duration/trailSpacing, longestTrail)
	state.swum += plumes
	for n := math.Floor(before) + 1; n <= state.swum; n++ {
		key := hash.Key(w.seed).With(int(m.serial)).With(int(n))
		if w.plumeThrottle.admits(w.frame.Time, trailRate, key.Float(0)) {
			s.shedPlume(j, (n-before)/plumes, key)
		}
	}
}

// shedPlume starts one at the body's stern, if that is under water.
func (s *bodySystem) shedPlume(j *journey, share float64, key hash.Key) {
	f := &s.world.frame
	h, heading := j.hull(f.Space, share), j.through.Mul(1/j.through.Len())
	lean := (key.Float(1) - 0.25) * h.halfHeight // mostly under its middle, so that one afloat sheds some
	stern := h.onMap.Add(geom.Pt(-heading.X*h.radius, lean-heading.Y*h.halfHeight).Mul(0.7))
	home, wet := f.HomeUnder(stern, 0)
	if home.Water == nil || f.KeepsWaterOut(stern, 0) {
		return
	}
	surface := home.SurfaceOver(wet)
	room := surface.RoomAround(wet, plumeReach)
	if room.Box = room.Move(f.Space.Metres(wet.Sub(stern))); room.Min.Y > -shallowestTrail {
		return
	}
	girth := min(h.radius, h.halfHeight) / f.Space.UnitsPerMetre
	addPlume(f, home.Water, frame.Plume{
		Centre: f.Space.Metres(stern.Sub(home.Water.Origin)), Start: j.time + share*j.duration, Seed: uint64(key), Room: room,
		Radius: geom.Clamp(girth*(0.6+0.12*j.through.Len()), thinnestTrail, widestTrail),
	})
}
