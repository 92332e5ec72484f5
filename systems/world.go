// Package systems runs Squall's simulation, one tick at a time. It does not import Ebitengine, so
// a game server can run and query the same water as its clients. Games that draw use package
// plugin, whose Plugin has every method of World.
package systems

import (
	"cmp"
	"log"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/ocean"
)

// Options configures a World. The zero value is a top-down world of 32 pixels to the metre.
type Options struct {
	// Space describes the game's coordinates. Zero is TopDown(32).
	Space components.Space
	// Stores binds components to the game's ECS.
	Stores Stores
	// RippleCapacity is the size of the pool that Squall makes. Zero is 4,096; the most is 65,536.
	RippleCapacity int
	// Clock is the time to start at, in seconds.
	Clock float64
	// Seed varies what is random. Equal seeds and inputs give equal worlds.
	Seed uint64
	// Cache shares the baked sea between worlds. Nil makes a private one.
	Cache *Cache
	// OnError hears once of each thing that goes bad during play, and is skipped. Nil logs it.
	OnError func(error)
}

// Cache holds the baked loops that every sea plays. The zero Cache is empty and ready, and fills
// itself when a sea first has waves. Worlds on any goroutines may share one.
type Cache ocean.Library

// World is the simulation. It is not safe for concurrent use.
type World struct {
	stores  Stores
	onError func(error)
	seed    uint64
	ledger  budget.Ledger
	frame   frame.Frame

	waters    waterSystem
	ripples   rippleSystem
	bodies    bodySystem
	lightning lightningSystem
	clouds    cloudSystem
	weather   weatherSystem

	badStep, badSplash, badSample check.Once
}

// NewWorld returns an empty world. options may be nil.
func NewWorld(options *Options) (*World, error) {
	o := *cmp.Or(options, &Options{})
	f := check.Fields{Of: "Options"}
	f.Nested(o.Space.Validate())
	f.Range("RippleCapacity", float64(o.RippleCapacity), 0, components.MaxRippleCapacity)
	f.Range("Clock", o.Clock, 0, components.MaxTime)
	if f.Err != nil {
		return nil, f.Err
	}
	space := cmp.Or(o.Space, components.TopDown(32))
	w := &World{
		stores:  o.Stores.withDefaults(space),
		onError: o.OnError,
		seed:    o.Seed,
		frame: frame.Frame{
			Space: frame.Space(space), Time: o.Clock, Light: components.Daylight(), Sunshine: components.Daylight(),
			Library: (*ocean.Library)(cmp.Or(o.Cache, &Cache{})),
		},
	}
	if w.onError == nil {
		w.onError = func(err error) { log.Print("squall: ", err) }
	}
	w.waters.init(w)
	w.ripples.init(w, o.RippleCapacity)
	w.bodies.init(w)
	w.lightning.init(w)
	w.clouds.init(w)
	w.weather.init(w)
	return w, nil
}

// Update advances the world by dt seconds. Skip it to pause, or pass 0 to apply edits while paused.
// A dt that is negative or not finite is reported, and counts as 0.
func (w *World) Update(dt float64) { w.UpdateScaled(dt, 1) }

// UpdateScaled is Update for a game in slow or fast motion: the player's dt seconds advance the world
// by dt·scale. Lightning then keeps to its limit on flashing in the player's time.
func (w *World) UpdateScaled(dt, scale float64) {
	f := check.Fields{Of: "Update"}
	f.Range("scale", scale, 0, components.MaxTime)
	f.Range("dt", dt, 0, (components.MaxTime-w.frame.Time)/max(scale, 1))
	if !w.badStep.Passes(f.Err, w.onError) {
		dt, scale = 0, 1
	}
	w.lightning.beat.advance(dt*scale, dt)
	w.step(dt * scale)
}

func (w *World) step(dt float64) {
	start := w.frame.Time
	w.frame.Time += dt
	w.frame.Tick++
	w.weather.update(start, dt)
	w.waters.update(&w.weather.spell)
	w.ripples.begin()
	w.bodies.update(dt)
	w.clouds.update(dt)
	w.lightning.update(dt)
	w.ripples.update(dt)
	w.lightning.removeDone()
}

// Time returns the clock, in seconds.
func (w *World) Time() float64 { return w.frame.Time }

// Space returns the game's coordinates.
func (w *World) Space() components.Space { return components.Space(w.frame.Space) }

// SetLight changes the sun and the sky of a clear day. Weather dims them.
func (w *World) SetLight(light components.Light) error {
	if err := light.Validate(); err != nil {
		return err
	}
	w.frame.Sunshine = cmp.Or(light, components.Daylight())
	w.weather.dim()
	return nil
}

// Light returns the sun and the sky as the weather leaves them, for lighting the game's own things.
func (w *World) Light() components.Light { return w.frame.Light }

// ClearLight returns what was given to SetLight.
func (w *World) ClearLight() components.Light { return w.frame.Sunshine }

// Drawable gives package plugin a world's resolved state and its error reporter. Games do not
// need it.
func Drawable(w *World) (*frame.Frame, func(error)) { return &w.frame, w.onError }
