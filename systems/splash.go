package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/sim/wavefield"
)

const (
	// maxStrength is where splashes stop growing.
	maxStrength = 10
	// splashReach is how far over a side-on surface a splash still counts as on it, in metres.
	splashReach = 0.5
	// splashLife is the seconds for which its rings hold their slots.
	splashLife = 3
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

// splash disturbs the wave field. Its leading rings take slots, so that a game can follow them.
func (s *rippleSystem) splash(event splash) {
	home, wet := s.moor(event.at)
	if !wet {
		return
	}
	space, water := s.world.frame.Space, s.world.waters.active(home.water)
	strength := min(event.strength, maxStrength) * water.Fluidity()
	if strength == 0 {
		return
	}
	at, sources := home.inLayer(space, water), water.Layer.Sources()
	if space.SideOn() {
		at.X = home.opening.Inside(at.X)
	}
	sources.Splashes = append(sources.Splashes, wavefield.Splash{At: at, Current: water.Current.At(home.local.Mul(space.UnitsPerMetre)), Time: event.time, Strength: strength})

	home.passage = passage{begun: true, inField: true, ofSplash: true}
	wavelength := 2 * wavefield.StoneWave * max(math.Cbrt(strength), 0.5)
	for range min(1+int(strength/0.15), 3) {
		group := math.Sqrt(frame.Gravity*wavelength/(2*math.Pi)) / 2
		s.add(components.Ripple{
			Centre: event.at, Start: event.time, Lifetime: splashLife, Amplitude: 0.03 * wavelength * math.Sqrt(min(strength, 1)),
			Frequency: 2 * math.Pi / wavelength, Width: wavelength, Speed: group, Slip: group,
		}, home)
		wavelength /= 2
	}
	s.spray(event, home, water, strength)
}
