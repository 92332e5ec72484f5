// Package systems runs Squall's simulation, one tick at a time. It does not import Ebitengine, so
// a game server can run and query the same water as its clients. Games that draw use package
// plugin, whose Plugin has every method of World.
package systems

import (
	"cmp"
	"log"
	"math/rand/v2"

	"github.com/squall/squall/components"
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
// itself when a sea first has waves. Worlds that share one must run on one goroutine.
type Cache ocean.Library

// World is the simulation. It is not safe for concurrent use.
type World struct {
	stores  Stores
	onError func(error)
	random  *rand.Rand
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
		random:  rand.New(rand.NewPCG(o.Seed, 0)),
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
func (w *World) Update(dt float64) {
	f := check.Fields{Of: "Update"}
	f.Range("dt", dt, 0, components.MaxTime-w.frame.Time)
	if !w.badStep.Passes(f.Err, w.onError) {
		dt = 0
	}
	w.frame.Time += dt
	w.frame.Tick++
	w.weather.update(dt)
	w.waters.update(dt)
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

// AddWater adds a water, which can be sampled and drawn at once.
func (w *World) AddWater(water components.Water) (Handle[components.Water], error) {
	if water.Shape == (components.Shape{}) {
		return Handle[components.Water]{}, check.Fault("Water.Shape", "is not set", "use Rect, Polygon, Cells, Mask or Everywhere")
	}
	water.FillDefaults()
	handle, err := add(w.stores.Water, water, water.Validate())
	if err == nil {
		w.waters.admit(handle.id, &water)
	}
	return handle, err
}

// AddBody adds a body. Move it by setting Position on what the handle's Get returns.
func (w *World) AddBody(body components.Body) (Handle[components.Body], error) {
	handle, err := add(w.stores.Body, body, body.Validate())
	if err == nil {
		w.bodies.admit(handle.id, &body)
	}
	return handle, err
}
