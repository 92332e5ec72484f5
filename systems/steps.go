package systems

import (
	"fmt"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
)

// step is a part of a tick.
type step int

// The steps, in order.
const (
	weatherStep step = iota
	watersStep
	bodiesStep
	ripplesStep
	lightningStep
	steps
)

func (s step) String() string {
	return [steps]string{"StepWeather", "StepWaters", "StepBodies", "StepRipples", "StepLightning"}[s]
}

// tick is the one that is under way.
type tick struct {
	dt         float64
	next       step // weatherStep between ticks
	disordered bool // and that has been reported
}

// Update advances the world by dt seconds. Skip it to pause, or pass 0 to apply edits while paused.
// A dt that is negative or not finite is reported, and counts as 0.
func (w *World) Update(dt float64) { w.UpdateScaled(dt, 1) }

// UpdateScaled is Update for a game in slow or fast motion: the player's dt seconds advance the world
// by dt·scale. Lightning then keeps to its limit on flashing in the player's time.
func (w *World) UpdateScaled(dt, scale float64) {
	w.StepWeather(dt, scale)
	w.StepWaters()
	w.StepBodies()
	w.StepRipples()
	w.StepLightning()
}

// StepWeather begins a tick, for a game that runs its own code between the steps of Update. It
// advances the clock as UpdateScaled does, and moves the weather, the light and the clouds.
//
// Call StepWaters, StepBodies, StepRipples and StepLightning after it, once each and in that order.
// The first call out of order is reported. A step that is left out still runs, just before the next
// one, and a repeated one does nothing.
func (w *World) StepWeather(dt, scale float64) {
	if w.tick.next != weatherStep {
		w.reportDisorder(weatherStep)
		w.runThrough(lightningStep)
	}
	f := check.Fields{Of: "Update"}
	f.Range("scale", scale, 0, components.MaxTime)
	f.Range("dt", dt, 0, (components.MaxTime-w.frame.Time)/max(scale, 1))
	if !w.badStep.Passes(f.Err, w.onError) {
		dt, scale = 0, 1
	}
	start := w.frame.Time
	w.tick.dt, w.tick.next = dt*scale, watersStep
	w.frame.Time += w.tick.dt
	w.frame.Tick++
	w.lightning.beat.advance(w.tick.dt, dt)
	w.weather.update(start, w.tick.dt)
	w.clouds.update(w.tick.dt)
}

// StepWaters takes in the edits to waters, solids and shelters, moves the seas to the clock, and lets water flow.
func (w *World) StepWaters() { w.take(watersStep) }

// StepBodies floats the bodies, and finds their Contacts, splashes and wakes.
func (w *World) StepBodies() { w.take(bodiesStep) }

// StepRipples frees the slots of spent ripples, fills slots with the new ones, moves every ring and steps the
// wave field.
func (w *World) StepRipples() { w.take(ripplesStep) }

// StepLightning grows the bolts, finds their Thunder, takes in the lamps, and ends the tick.
func (w *World) StepLightning() { w.take(lightningStep) }

func (w *World) take(wanted step) {
	if wanted != w.tick.next {
		w.reportDisorder(wanted)
	}
	w.runThrough(wanted)
}

// runThrough runs the steps of the present tick that are left, as far as last.
func (w *World) runThrough(last step) {
	for w.tick.next != weatherStep && w.tick.next <= last {
		current := w.tick.next
		w.tick.next = (current + 1) % steps
		switch current {
		case watersStep:
			w.bodies.board()
			w.solids.update()
			w.waters.update(&w.weather.spell)
			w.flows.update(w.tick.dt)
			w.falls.update(w.tick.dt)
		case bodiesStep:
			w.solids.followBodies() // the game may have moved them since the last step
			w.bodies.update(w.tick.dt)
			w.solids.followBodies()
		case ripplesStep:
			w.ripples.update(w.tick.dt)
			w.solids.shoveWater(w.tick.dt)
			w.frame.AdvanceWaves(w.tick.dt)
		default:
			w.lightning.update(w.tick.dt)
			w.lamps.update(&w.frame)
		}
	}
}

func (w *World) reportDisorder(called step) {
	if w.tick.disordered {
		return
	}
	w.tick.disordered = true
	w.onError(check.Fault(called.String(), fmt.Sprintf("was called when %v was due", w.tick.next),
		"call Update alone, or StepWeather, StepWaters, StepBodies, StepRipples and StepLightning once each in that order"))
}
