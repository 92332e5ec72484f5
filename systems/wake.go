package systems

import (
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// A wake is rings, left close together along the body's path, whose crests run at twice their speed
// as on deep water. They cancel everywhere but where Kelvin's stationary waves lie. Those at the
// wake's edge, which are the tallest, head 35.3° off the path: their crests keep up with the body
// if they run at cos 35.3° of its speed, and they gather 19.5° off the path at any speed.
const (
	cuspCosine = 0.8165 // √⅔
	// ringsPerWave is how many rings a body leaves in a wavelength of travel. Fewer would not cancel.
	ringsPerWave = 3.2
	// wakeLength is how many wavelengths of travel a ring lasts for.
	wakeLength = 16
	// slowestWake is the speed, in metres a second, under which a body leaves plain rings instead.
	slowestWake = 0.9
	// fastestWake is the speed at which wakes stop growing.
	fastestWake = 100

	// maxTrailRate is the most plain rings that one body leaves in a second.
	maxTrailRate = 9
	// trailLife is how long each of them lasts, in seconds.
	trailLife = 2.2
	// maxPuffs bounds the patches of foam in one water.
	maxPuffs = 2048
)

// trail leaves rings between two shares of a journey. Each is timed to the instant the body
// passed its centre, so the trail is the same at any tick rate.
func (s *bodySystem) trail(m *bodyMember, j *journey, from, to float64) {
	space, speed := s.world.frame.Space, min(j.through.Len(), fastestWake)
	if m.state.water == 0 || speed < 0.05 {
		return
	}
	radius := j.start.radius / space.UnitsPerMetre
	ring, rate := plainRing(space, radius, speed)
	if speed >= slowestWake && !space.SideOn() {
		ring, rate = wakeRing(radius, speed)
	}
	rings := rate * j.duration // over the whole journey
	total := m.state.trail + (to-from)*rings
	// After a long hitch, only the rings that are still alive are worth making.
	for n := max(1, math.Floor(total-rate*ring.Lifetime)); n <= total; n++ {
		share := from + (n-m.state.trail)/rings
		at, _, felt := s.disturbance(j, share)
		if felt == 0 {
			continue
		}
		next := ring
		next.Centre, next.Start, next.Amplitude = at, j.time+share*j.duration, ring.Amplitude*felt
		s.world.ripples.add(&s.world.ripples.wake, next)
		if churn := geom.Smoothstep(1.3, 5, speed) * felt * felt; churn > 0 && !space.SideOn() {
			s.puff(m, at, frame.Puff{Along: j.through.Mul(speed / j.through.Len() / rate / 2), Radius: max(0.5*radius, 0.1), Start: next.Start, Strength: churn})
		}
	}
	m.state.trail = total - math.Floor(total)
}

// plainRing returns the ring that a slow or side-on body leaves, and how many a second.
func plainRing(space frame.Space, radius, speed float64) (components.Ripple, float64) {
	size := geom.Clamp(math.Sqrt(radius/0.3), 0.7, 4)
	height := 0.046 * size * math.Sqrt(min(speed, 6)/2)
	if space.SideOn() {
		size *= 1.5
	}
	ring := components.Ripple{Onset: 0.2, Lifetime: trailLife, Amplitude: height, Frequency: 15 / size, Width: 0.17 * size, Speed: 0.62 * math.Sqrt(size)}
	return ring, min(speed/geom.Clamp(1.7*radius, 0.45, 3), maxTrailRate)
}

// wakeRing returns one of a wake's rings, and how many a second.
func wakeRing(radius, speed float64) (components.Ripple, float64) {
	// A hull cannot raise waves much longer than itself, so those of a fast one are scaled down.
	// The angles do not depend on the scale.
	crests := cuspCosine * speed
	wavelength := min(2*math.Pi*crests*crests/frame.Gravity, geom.Clamp(1.7*radius, 0.45, 100))
	crossing := wavelength / speed
	return components.Ripple{
		Amplitude: min(0.021*wavelength, 0.038*max(radius, 0.05)), Frequency: 2 * math.Pi / wavelength, Width: 0.62 * wavelength,
		Speed: crests / 2, Slip: crests / 2, Onset: 1.1 * crossing, Lifetime: wakeLength * crossing,
	}, ringsPerWave / crossing
}

func (s *bodySystem) puff(m *bodyMember, at components.Vec, puff frame.Puff) {
	space, water := s.world.frame.Space, s.world.waters.active(m.state.water)
	onMap, _ := space.Split(at)
	puff.Centre = space.Metres(onMap.Sub(water.Origin))
	if len(water.Puffs) == maxPuffs {
		water.Puffs = slices.Delete(water.Puffs, 0, maxPuffs/8)
	}
	water.Puffs = append(water.Puffs, puff)
}

func driftPuffs(water *frame.Water, f *frame.Frame, dt float64) {
	water.Puffs = slices.DeleteFunc(water.Puffs, func(puff frame.Puff) bool { return f.Time-puff.Start > frame.PuffLife })
	for i := range water.Puffs {
		puff := &water.Puffs[i]
		puff.Centre = puff.Centre.Add(water.Current.At(puff.Centre.Mul(f.Space.UnitsPerMetre)).Mul(min(dt, f.Time-puff.Start)))
	}
}
