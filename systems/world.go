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
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
)

// Options configures a World. The zero value is a top-down world of 32 pixels to the metre.
type Options struct {
	// Space describes the game's coordinates. Zero is TopDown(32).
	Space components.Space
	// Stores binds components to the game's ECS.
	Stores Stores
	// RippleCapacity is the number of ripple slots that Squall makes. Zero is 4,096; the most is 65,536.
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
type Cache struct{ libraryBox }

type libraryBox = opaque.Box[ocean.Library]

// World is the simulation. It is not safe for concurrent use.
type World struct {
	outputBox
	stores  Stores
	onError func(error)
	seed    uint64
	ledger  budget.Ledger
	frame   frame.Frame

	waters    waterSystem
	solids    solidSystem
	flows     flowSystem
	falls     fallSystem
	lamps     lampSystem
	ripples   rippleSystem
	bodies    bodySystem
	lightning lightningSystem
	clouds    cloudSystem
	weather   weatherSystem

	sprayThrottle, plumeThrottle throttle

	tick tick

	badStep, badSplash, badSample check.Once
}

// outputBox is how package plugin reaches what it draws.
type outputBox = opaque.Box[frame.Output]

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
			Space: frame.Space(space), Time: o.Clock, Gravity: components.EarthGravity, Light: components.Daylight(), Sunshine: components.Daylight(),
			Library: opaque.Inside(cmp.Or(o.Cache, &Cache{})),
		},
	}
	if w.onError == nil {
		w.onError = func(err error) { log.Print("squall: ", err) }
	}
	*opaque.Inside(w) = frame.Output{Frame: &w.frame, Report: w.onError}
	w.waters.init(w)
	w.solids.init(w)
	w.flows.init(w)
	w.falls.init(w)
	w.lamps.init(w)
	w.ripples.init(w, o.RippleCapacity)
	w.bodies.init(w)
	w.lightning.init(w)
	w.clouds.init(w)
	w.weather.init(w)
	return w, nil
}

// Time returns the clock, in seconds.
func (w *World) Time() float64 { return w.frame.Time }

// Space returns the game's coordinates.
func (w *World) Space() components.Space { return components.Space(w.frame.Space) }

// SetGravity sets what bodies fall and float by, in metres a second squared. Zero is EarthGravity.
// Waves keep to the Earth's.
func (w *World) SetGravity(gravity float64) error {
	f := check.Fields{Of: "SetGravity"}
	f.ZeroOrRange("gravity", gravity, components.MinGravity, components.MaxGravity)
	if f.Err == nil {
		w.frame.Gravity = cmp.Or(gravity, components.EarthGravity)
	}
	return f.Err
}

// Gravity returns the gravity in force.
func (w *World) Gravity() float64 { return w.frame.Gravity }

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
