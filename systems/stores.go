package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/store"
)

// Stores says where each kind of component lives. One left nil is a plain slice.
type Stores struct {
	Water     store.Store[components.Water]
	Solid     store.Store[components.Solid]
	Shelter   store.Store[components.Shelter]
	Spring    store.Store[components.Spring]
	Waterfall store.Store[components.Waterfall]
	Lamp      store.Store[components.Lamp]
	// Ripples gets a component at the first Update that finds none. If the game makes several, all of
	// them show, and new ripples go to the one that was there first.
	Ripples   store.Store[components.Ripples]
	Body      store.Store[components.Body]
	Lightning store.Store[components.Lightning]
	Storm     store.Store[components.Storm]
	CloudSea  store.Store[components.CloudSea]
	// Weather obeys one component alone: the latest from OverrideWeather, or else the first valid one.
	Weather store.Store[components.Weather]
}

// Stores returns the stores in use, for walking over components.
func (w *World) Stores() Stores { return w.stores }

func (s Stores) withDefaults(space components.Space) Stores {
	return Stores{
		Water:     withDefaults(s.Water, (*components.Water).FillDefaults),
		Solid:     withDefaults(s.Solid, func(*components.Solid) {}),
		Shelter:   withDefaults(s.Shelter, func(*components.Shelter) {}),
		Spring:    withDefaults(s.Spring, func(*components.Spring) {}),
		Waterfall: withDefaults(s.Waterfall, func(*components.Waterfall) {}),
		Lamp:      withDefaults(s.Lamp, (*components.Lamp).FillDefaults),
		Ripples:   withDefaults(s.Ripples, (*components.Ripples).FillDefaults),
		Body:      withDefaults(s.Body, (*components.Body).FillDefaults),
		Lightning: withDefaults(s.Lightning, (*components.Lightning).FillDefaults),
		Storm:     withDefaults(s.Storm, (*components.Storm).FillDefaults),
		CloudSea:  withDefaults(s.CloudSea, (*components.CloudSea).FillDefaults),
		Weather:   withDefaults(s.Weather, func(weather *components.Weather) { weather.FillDefaults(space) }),
	}
}

// defaulting fills in the defaults of every component that passes through it, so that neither the
// systems nor the game meet a zero that stands for something else.
type defaulting[T any] struct {
	store.Store[T]
	fill func(*T)
	// relay fills and calls visit. It is made once, since a closure for each walk would allocate.
	relay, visit func(store.ID, *T)
}

func withDefaults[T any](bound store.Store[T], fill func(*T)) store.Store[T] {
	if bound == nil {
		bound = &store.Slice[T]{}
	}
	d := &defaulting[T]{Store: bound, fill: fill}
	d.relay = func(id store.ID, component *T) {
		fill(component)
		d.visit(id, component)
	}
	return d
}

func (d *defaulting[T]) Add(component T) store.ID {
	d.fill(&component)
	return d.Store.Add(component)
}

func (d *defaulting[T]) Get(id store.ID) *T {
	component := d.Store.Get(id)
	if component != nil {
		d.fill(component)
	}
	return component
}

func (d *defaulting[T]) Each(visit func(store.ID, *T)) {
	outer := d.visit
	d.visit = visit
	defer func() { d.visit = outer }()
	d.Store.Each(d.relay)
}
