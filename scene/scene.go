// Package scene saves and loads waters, solids, shelters, springs, waterfalls, lamps, lightning, clouds and weather as JSON.
// docs/scenes.md gives the format. It does not import Ebitengine.
package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/systems"
)

// Scene is components apart from any world. Its zero value is empty and ready.
type Scene struct {
	// Space is the coordinates that its positions are in. Zero is TopDown(32).
	Space components.Space
	// Light is the sun and the sky. Zero is Daylight().
	Light components.Light
	// Gravity is what bodies feel, in metres a second squared. Zero leaves the world's as it is.
	Gravity float64
	// Weather is nil if there is none.
	Weather *components.Weather
	// Waters are in z-order, from the bottom to the top.
	Waters []components.Water
	Solids []components.Solid
	// Shelters are fixed to the world, since a scene has no bodies for them to ride on.
	Shelters   []components.Shelter
	Springs    []components.Spring
	Waterfalls []components.Waterfall
	Lamps      []components.Lamp
	Lightning  []components.Lightning
	Storms     []components.Storm
	CloudSeas  []components.CloudSea

	origins *origins
}

// Added is the components that a scene has put in a world, in the scene's order.
type Added struct {
	// Weather refers to nothing if the scene has none.
	Weather    systems.Handle[components.Weather]
	Waters     []systems.Handle[components.Water]
	Solids     []systems.Handle[components.Solid]
	Shelters   []systems.Handle[components.Shelter]
	Springs    []systems.Handle[components.Spring]
	Waterfalls []systems.Handle[components.Waterfall]
	Lamps      []systems.Handle[components.Lamp]
	Lightning  []systems.Handle[components.Lightning]
	Storms     []systems.Handle[components.Storm]
	CloudSeas  []systems.Handle[components.CloudSea]
}

// Remove takes them out again, and leaves the game's other components alone.
func (a *Added) Remove() {
	a.Weather.Remove()
	removeAll(a.Waters)
	removeAll(a.Solids)
	removeAll(a.Shelters)
	removeAll(a.Springs)
	removeAll(a.Waterfalls)
	removeAll(a.Lamps)
	removeAll(a.Lightning)
	removeAll(a.Storms)
	removeAll(a.CloudSeas)
}

func removeAll[T any](handles []systems.Handle[T]) {
	for _, handle := range handles {
		handle.Remove()
	}
}

// AddTo sets a world's light and gravity, and adds copies of the components to it. The scene's weather
// overrides the world's until it is removed. On an error it changes nothing.
func (s *Scene) AddTo(w *systems.World) (*Added, error) {
	if space := cmp.Or(s.Space, components.TopDown(32)); space != w.Space() {
		return nil, fmt.Errorf("Scene.Space is %+v and the world's is %+v: make the plugin with the scene's", space, w.Space())
	}
	if err := s.checkFor(w); err != nil {
		return nil, err
	}
	a, own := &Added{}, s.Clone()
	if own.Weather != nil {
		a.Weather, _ = w.OverrideWeather(*own.Weather)
	}
	a.Waters, a.Lightning = addAll(own.Waters, w.AddWater), addAll(own.Lightning, w.AddLightning)
	a.Solids, a.Shelters = addAll(own.Solids, w.AddSolid), addAll(own.Shelters, w.AddShelter)
	a.Springs, a.Waterfalls = addAll(own.Springs, w.AddSpring), addAll(own.Waterfalls, w.AddWaterfall)
	a.Lamps = addAll(own.Lamps, w.AddLamp)
	a.Storms, a.CloudSeas = addAll(own.Storms, w.AddStorm), addAll(own.CloudSeas, w.AddCloudSea)
	return a, cmp.Or(w.SetLight(s.Light), w.SetGravity(cmp.Or(s.Gravity, w.Gravity())))
}

// addAll takes components that have been checked.
func addAll[T any](values []T, add func(T) (systems.Handle[T], error)) (handles []systems.Handle[T]) {
	for _, value := range values {
		handle, _ := add(value)
		handles = append(handles, handle)
	}
	return handles
}

// Validate names the first thing that an empty world would refuse.
func (s *Scene) Validate() error {
	if err := s.Space.Validate(); err != nil {
		return err
	}
	empty, err := systems.NewWorld(&systems.Options{Space: s.Space})
	if err != nil {
		return err
	}
	return s.checkFor(empty)
}

func (s *Scene) checkFor(w *systems.World) error {
	f := check.Fields{Of: "Scene"}
	f.ZeroOrRange("Gravity", s.Gravity, components.MinGravity, components.MaxGravity)
	errs := []error{s.Light.Validate(), f.Err}
	if s.Weather != nil {
		errs = append(errs, s.Weather.Validate())
	}
	note := func(list string, index int, err error, missing string, isMissing bool) {
		if isMissing {
			err = errors.New("has no " + missing)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s[%d]: %w", list, index, err))
		}
	}
	for i, water := range s.Waters {
		note("Waters", i, water.Validate(), "Shape", water.Shape == components.Shape{})
	}
	for i, solid := range s.Solids {
		note("Solids", i, solid.Validate(), "Shape", solid.Shape == components.Shape{})
	}
	for i, shelter := range s.Shelters {
		note("Shelters", i, cmp.Or(shelter.Validate(), checkFixed(shelter)), "Shape", shelter.Shape == components.Shape{})
	}
	for i, spring := range s.Springs {
		note("Springs", i, spring.Validate(), "", false)
	}
	for i, fall := range s.Waterfalls {
		note("Waterfalls", i, fall.Validate(), "Width", fall.Width == 0)
	}
	for i, lamp := range s.Lamps {
		note("Lamps", i, lamp.Validate(), "", false)
	}
	for i, lightning := range s.Lightning {
		note("Lightning", i, lightning.Validate(), "", false)
	}
	for i, storm := range s.Storms {
		note("Storms", i, storm.Validate(), "RingSpeeds", len(storm.RingSpeeds) == 0)
	}
	for i, sea := range s.CloudSeas {
		note("CloudSeas", i, sea.Validate(), "Layer", sea.Layer == components.Layer{})
	}
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	return w.CheckRoom(systems.Snapshot{
		Waters: s.Waters, Solids: s.Solids, Shelters: s.Shelters, Waterfalls: s.Waterfalls,
		Lightning: s.Lightning, Storms: s.Storms, CloudSeas: s.CloudSeas,
	})
}

func checkFixed(shelter components.Shelter) error {
	if shelter.On == 0 {
		return nil
	}
	return check.Fault("Shelter.On", fmt.Sprintf("is %v, and a scene has no bodies", shelter.On), "leave it out, and set it once the scene is added")
}

// fillDefaults replaces the zeros that stand for defaults, as a world would.
func (s *Scene) fillDefaults() {
	s.Space, s.Light = cmp.Or(s.Space, components.TopDown(32)), cmp.Or(s.Light, components.Daylight())
	if s.Weather != nil {
		s.Weather.FillDefaults(s.Space)
	}
	fillAll(s.Waters, (*components.Water).FillDefaults)
	fillAll(s.Lamps, (*components.Lamp).FillDefaults)
	fillAll(s.Lightning, (*components.Lightning).FillDefaults)
	fillAll(s.Storms, (*components.Storm).FillDefaults)
	fillAll(s.CloudSeas, (*components.CloudSea).FillDefaults)
}

func fillAll[T any](values []T, fill func(*T)) {
	for i := range values {
		fill(&values[i])
	}
}

// Clone returns a copy that shares nothing that can be changed.
func (s *Scene) Clone() *Scene {
	c := *s
	if s.Weather != nil {
		weather := *s.Weather
		c.Weather = &weather
	}
	c.Waters, c.Lightning, c.Storms, c.CloudSeas = slices.Clone(s.Waters), slices.Clone(s.Lightning), slices.Clone(s.Storms), slices.Clone(s.CloudSeas)
	c.Solids, c.Shelters, c.Springs, c.Waterfalls = slices.Clone(s.Solids), slices.Clone(s.Shelters), slices.Clone(s.Springs), slices.Clone(s.Waterfalls)
	c.Lamps = slices.Clone(s.Lamps)
	for i := range c.Lightning {
		shapes := slices.Clone(c.Lightning[i].Shapes)
		for n := range shapes {
			shapes[n].Keys = slices.Clone(shapes[n].Keys)
		}
		c.Lightning[i].Shapes = shapes
	}
	for i := range c.Storms {
		c.Storms[i].RingSpeeds = slices.Clone(c.Storms[i].RingSpeeds)
	}
	return &c
}

// Capture replaces the scene's contents with copies of a world's, but for passing strikes, shelters that
// ride on bodies, and what is inert. Whatever the scene had loaded from an image is still saved by that path.
func (s *Scene) Capture(w *systems.World) {
	now := w.Snapshot()
	taken := Scene{
		Space: w.Space(), Light: w.ClearLight(), Gravity: w.Gravity(), Weather: now.Weather, origins: s.origins,
		Waters: now.Waters, Solids: now.Solids, Shelters: now.Shelters, Springs: now.Springs, Waterfalls: now.Waterfalls,
		Lamps: now.Lamps, Lightning: now.Lightning, Storms: now.Storms, CloudSeas: now.CloudSeas,
	}
	*s = *taken.Clone()
}
