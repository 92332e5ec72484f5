package flat

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/water"
)

// heldLines keeps the samples of side-on surfaces that move in steps, from one step to the next. It is a direct-mapped
// cache, so a sample that is lost only moves early.
type heldLines struct{ samples []heldSample }

type heldSample struct {
	place geom.Point
	time  float64
	wave  frame.Wave
}

// hold replaces a probe's waves with those that it had when their material's step began.
func (h *heldLines) hold(m *components.Material, now float64, probe frame.Probe, waves []frame.Wave) {
	const kept = 1 << 13
	if !water.Stepped(m) {
		return
	}
	if h.samples == nil {
		h.samples = make([]heldSample, kept)
	}
	time, row := water.Clock(m, now), int64(hash.Key(math.Float64bits(probe.First.Y)).With(0)%kept)
	for i := range waves {
		place := geom.Pt(math.Round(probe.Centre(i).X/probe.Spacing), probe.First.Y)
		sample := &h.samples[(row+int64(place.X))&(kept-1)]
		if place.X *= probe.Spacing; sample.place != place || sample.time != time {
			*sample = heldSample{place, time, waves[i]}
		}
		waves[i] = sample.wave
	}
}
