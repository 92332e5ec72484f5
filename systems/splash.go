package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
)

const (
	// maxStrength is where splashes stop growing.
	maxStrength = 10
	// splashReach is how far over a side-on surface a splash still counts as on it, in metres.
	splashReach = 0.5
)

type splash struct {
	at             components.Vec
	strength, time float64
}

// Splash makes rings and droplets at a position, as of the next Update. A strength of 1 is a
// thrown stone, 0.1 a raindrop and 3 a diving person; past 10 it grows no more. It is safe inside
// any callback or query, and does nothing on dry land. Bad values are reported to OnError.
func (w *World) Splash(at components.Vec, strength float64) {
	f := check.Fields{Of: "Splash"}
	f.Position("at", at[:]...)
	f.Range("strength", strength, 0, check.Far)
	if w.badSplash.Passes(f.Err, w.onError) {
		w.ripples.queueSplash(splash{at, strength, w.frame.Time})
	}
}

func (s *rippleSystem) queueSplash(event splash) {
	s.waitingSplashes.push(event, components.MaxRippleCapacity)
}

// splash sends out a train of rings. Longer waves run ahead, as they do on deep water, and the
// later ones come from the water falling back into the hole.
func (s *rippleSystem) splash(event splash) {
	home, wet := s.moor(event.at)
	if !wet || event.strength == 0 {
		return
	}
	strength := min(event.strength, maxStrength)
	size := max(math.Cbrt(strength), 0.45)
	height := 0.065 * math.Sqrt(strength)
	train := [3]components.Ripple{
		{Amplitude: 0.7, Frequency: 11, Speed: 1.4, Width: 0.42, Lifetime: 3},
		{Amplitude: 0.5, Frequency: 15, Speed: 1, Width: 0.34, Lifetime: 3.2, Start: 0.14},
		{Amplitude: 0.27, Frequency: 20, Speed: 0.68, Width: 0.25, Lifetime: 3, Start: 0.36},
	}
	if s.world.frame.Space.SideOn() {
		// In section only height shows, not slope, so the waves must be taller and longer to read.
		size, height = size*1.9, height*1.7
	}
	for _, ring := range train[:min(1+int(strength/0.15), len(train))] {
		s.add(s.target, components.Ripple{
			Centre: event.at, Start: event.time + ring.Start*math.Sqrt(size), Onset: 0.08,
			Amplitude: height * ring.Amplitude, Frequency: ring.Frequency / size, Width: ring.Width * size,
			Speed: ring.Speed * math.Sqrt(size), Lifetime: ring.Lifetime * math.Sqrt(size),
		})
	}
	s.spray(event, home, strength)
}
