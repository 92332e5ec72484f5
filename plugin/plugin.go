// Package plugin adds Squall's water and weather to an Ebitengine game.
//
// Make a Plugin with New, add waters to it, call its Update every tick, and draw through a View.
package plugin

import (
	"cmp"
	"slices"
	"weak"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/systems"
)

// Options configures a Plugin. The zero value is a top-down game of 32 pixels to the metre.
type Options struct {
	// Space describes the game's coordinates. Zero is TopDown(32).
	Space components.Space
	// Stores binds components to the game's Donburi world. One left nil is a plain slice.
	Stores systems.Stores
	// RippleCapacity is the number of ripple slots. Zero is 4,096; the most is 65,536.
	RippleCapacity int
	// Clock is the time to start at, in seconds.
	Clock float64
	// Seed varies what is random. Equal seeds and inputs give equal pictures.
	Seed uint64
	// OnError hears once of each component, call or view that goes bad during play, and is
	// skipped. Nil logs it.
	OnError func(error)
	// Cache shares shaders and textures between scenes. Nil makes a private one.
	Cache *Cache
}

// Plugin is a simulation that can be drawn. AddWater, Splash, Update, Sample and the rest come
// from its World. It is not safe for concurrent use.
type Plugin struct {
	*systems.World

	cache    *Cache
	ownCache Cache
	// views does not keep them alive, so that the engine frees the images of one that the game drops.
	views []weak.Pointer[render.View]
}

// New returns a plugin with no water yet. It needs no window, and options may be nil.
func New(options *Options) (*Plugin, error) {
	o := cmp.Or(options, &Options{})
	p := &Plugin{}
	p.cache = cmp.Or(o.Cache, &p.ownCache)
	var err error
	p.World, err = systems.NewWorld(&systems.Options{
		Space: o.Space, Stores: o.Stores, RippleCapacity: o.RippleCapacity, Clock: o.Clock, Seed: o.Seed, OnError: o.OnError,
		Cache: &p.cache.sea,
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Close frees the GPU memory of the plugin and its views at once, without waiting for the garbage
// collector. It leaves alone a Cache from Options, and the components in the game's world.
func (p *Plugin) Close() {
	for _, held := range p.views {
		if view := held.Value(); view != nil {
			view.Close()
		}
	}
	p.ownCache.Close()
}

// track notes a view for Close. It forgets those that are gone before its list has to grow.
func (p *Plugin) track(view *render.View) {
	if len(p.views) == cap(p.views) {
		p.views = slices.DeleteFunc(p.views, func(held weak.Pointer[render.View]) bool { return held.Value() == nil })
		p.views = slices.Grow(p.views, len(p.views))
	}
	p.views = append(p.views, weak.Make(view))
}
