package ocean

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// The heights of breakers swell and sink SetCycles times in a set of SetWaves, and then repeat.
const (
	SetWaves  = 8
	SetCycles = 3
)

// catchingUp is how fast a lag is made up, per second: too slowly to see.
const catchingUp = 0.02

// Rhythm counts the breakers that come ashore, as Rate times the clock. A change of rate leaves
// lags, so that no breaker jumps, and a steady wind works them off.
type Rhythm struct {
	Rate   float64 // waves a second
	Lag    float64 // in waves
	SetLag float64 // in cycles of their height
}

// Beat is the breakers' timing at one instant.
type Beat struct {
	Clock    float64 // in waves, modulo SetWaves
	Period   float64 // seconds from one to the next
	SetPhase float64 // added to the cycle of their heights, in radians
}

func surfRate(peakPeriod float64) float64 { return 1 / geom.Clamp(peakPeriod, 3.5, 11) }

// steadyRate is a whole number of waves an hour. It is multiplied by the clock, which would
// otherwise magnify the last bits of the wind into whole waves.
func steadyRate(peakPeriod float64) float64 { return math.Round(3600*surfRate(peakPeriod)) / 3600 }

// after returns the rhythm some seconds on.
func (r Rhythm) after(seconds float64, steady bool) Rhythm {
	if most := catchingUp * seconds; steady {
		r.Lag -= geom.Clamp(r.Lag, -most, most)
		r.SetLag -= geom.Clamp(r.SetLag, -most, most)
	}
	return r
}

// retune changes the rate, and keeps each breaker where it is at that time, and as high.
func (r *Rhythm) retune(rate, time float64) {
	lag := r.Lag + (r.Rate-rate)*time
	waves := math.Round(lag)
	*r = Rhythm{Rate: rate, Lag: lag - waves, SetLag: math.Remainder(r.SetLag+math.Mod(waves, SetWaves)*SetCycles/SetWaves, 1)}
}

func (h *History) beat(time, sinceVeer float64) Beat {
	now := h.Surf.after(sinceVeer, h.windHolds())
	rate := now.Rate
	if h.windHolds() && now.Lag != 0 {
		rate -= math.Copysign(catchingUp, now.Lag)
	}
	return Beat{Clock: geom.Wrap(now.Rate*time+now.Lag, SetWaves), Period: 1 / rate, SetPhase: 2 * math.Pi * now.SetLag}
}
