package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// ownWaves is what a body leaves out of the wave field as its own doing. Otherwise a boat would sink into its
// own hollow, and a cork would bounce on its own splashes for ever.
type ownWaves struct {
	// steady is the mean of the field under it while it makes a wake. What another's wake adds comes and goes.
	steady frame.Wave
	// splashing is the seconds for which its own splash still drowns the rest.
	splashing float64
}

const (
	// steadyingTime is the seconds over which that mean is taken.
	steadyingTime = 0.4
	// splashingTime is the seconds in which a splash of strength 1 has run out from under what made it.
	splashingTime = 3.0
)

// leaveOut takes them from a wave, given the field's part of that.
func (o *ownWaves) leaveOut(wave, field *frame.Wave) {
	drowned := geom.Smoothstep(0, 1, o.splashing)
	wave.Add(*field, -drowned)
	wave.Add(o.steady, drowned-1)
}

// follow takes the field under the body, and the share of a wake that it has made for some seconds.
func (o *ownWaves) follow(field *frame.Wave, stirring, dt float64) {
	o.splashing = max(o.splashing-dt, 0)
	if stirring == 0 && math.Abs(o.steady.Height)+math.Abs(o.steady.Rise) < 1e-6 {
		o.steady = frame.Wave{}
		return
	}
	share := dt / (dt + steadyingTime)
	o.steady.Add(o.steady, -share)
	o.steady.Add(*field, share*stirring)
}

func (o *ownWaves) splash(strength float64) {
	o.splashing = max(o.splashing, splashingTime*math.Sqrt(geom.Clamp(math.Cbrt(strength), 0.5, 2)))
}
