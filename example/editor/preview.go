package editor

import (
	"errors"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

// preview is the world that shows the scene.
type preview struct {
	cache plugin.Cache
	fx    *plugin.Plugin
	view  *plugin.View
	added *scene.Added
	shown *scene.Scene // nil has it all added afresh
}

// show brings the world up to date. Where it can it edits the live components, which keeps their waves and their age.
func (e *Editor) show() error {
	e.survey.keepFor(e.scene)
	if err := e.fitSpace(); err != nil {
		return err
	}
	wanted := e.scene
	if e.shown != nil && e.gesture.active() {
		wanted = stilled(e.shown, wanted)
	}
	if e.shown != nil && canEditInPlace(e.shown, wanted) {
		return e.showEdits(wanted)
	}
	e.added.Remove()
	e.fx.Update(0) // frees their room
	e.added, e.shown = &scene.Added{}, nil
	added, err := e.scene.AddTo(e.fx.World)
	if err == nil {
		e.added, e.shown = added, e.scene
	}
	return err
}

func (e *Editor) fitSpace() error {
	space := e.scene.Space
	if e.fx != nil && space == e.fx.Space() {
		return nil
	}
	fx, err := plugin.New(&plugin.Options{Space: space, Cache: &e.cache, OnError: e.report})
	if err != nil {
		return err
	}
	if e.fx != nil {
		e.fx.Close()
	}
	e.fx, e.view, e.added, e.shown = fx, fx.NewView(), &scene.Added{}, nil
	if space.Axes != e.camera.space.Axes {
		e.camera, e.framed, e.cell = newCamera(space), false, usualCell(space)
	}
	e.camera.space, e.camera.flight.Speed = space, newCamera(space).flight.Speed
	return nil
}

// stilled has the waters that would start afresh lie still, since starting at every tick of a drag is slow.
func stilled(from, to *scene.Scene) *scene.Scene {
	still := to
	for i := range min(len(from.Waters), len(to.Waters)) {
		if !startsAlike(from.Waters[i], to.Waters[i]) {
			still = still.Clone()
			still.Waters[i].Flows = false
		}
	}
	return still
}

// lags reports whether some water is stilled.
func (e *Editor) lags() bool { return e.shown != nil && e.shown != e.scene }

// canEditInPlace is false for a new solid too, which should hold the water as it starts.
func canEditInPlace(from, to *scene.Scene) bool {
	return slices.EqualFunc(from.Waters, to.Waters, startsAlike) && len(from.Solids) == len(to.Solids) &&
		(from.Weather == nil) == (to.Weather == nil) && from.Gravity == to.Gravity
}

// startsAlike reports whether a water can go on flowing after an edit, or has to start afresh to show it.
func startsAlike(a, b components.Water) bool {
	if !b.Flows {
		return true
	}
	return a.Flows && a.Shape == b.Shape && a.Depth == b.Depth && a.Level == b.Level && a.Position == b.Position && a.Contents == b.Contents
}

func (e *Editor) showEdits(wanted *scene.Scene) error {
	own := wanted.Clone()
	for i := range own.Waters {
		own.Waters[i].History, own.Waters[i].Contents = components.History{}, components.Contents{}
	}
	for i, handle := range e.added.Lightning {
		if live := handle.Get(); live != nil && i < len(own.Lightning) {
			own.Lightning[i].Age = live.Age
		}
	}
	if live := e.added.Weather.Get(); live != nil {
		*live = *own.Weather
	}
	e.shown = wanted
	added, fx := e.added, e.fx
	return errors.Join(
		match(&added.Waters, own.Waters, fx.AddWater), match(&added.Solids, own.Solids, fx.AddSolid),
		match(&added.Shelters, own.Shelters, fx.AddShelter), match(&added.Springs, own.Springs, fx.AddSpring),
		match(&added.Waterfalls, own.Waterfalls, fx.AddWaterfall), match(&added.Lamps, own.Lamps, fx.AddLamp),
		match(&added.Lightning, own.Lightning, fx.AddLightning), match(&added.Storms, own.Storms, fx.AddStorm),
		match(&added.CloudSeas, own.CloudSeas, fx.AddCloudSea), fx.SetLight(own.Light),
	)
}

// match overwrites, adds and removes live components, until they are a list's values.
func match[T any](handles *[]systems.Handle[T], values []T, add func(T) (systems.Handle[T], error)) error {
	kept := min(len(*handles), len(values))
	for i, handle := range *handles {
		if i >= kept {
			handle.Remove()
		} else if live := handle.Get(); live != nil {
			*live = values[i]
		}
	}
	*handles = (*handles)[:kept]
	for _, value := range values[kept:] {
		handle, err := add(value)
		if err != nil {
			return err
		}
		*handles = append(*handles, handle)
	}
	return nil
}

// restart has flowing water go back to what the file will hold.
func (e *Editor) restart() {
	e.shown = nil
	e.say("restarted")
	e.report(e.show())
}

func (e *Editor) play() {
	if e.lags() && !e.gesture.active() {
		e.report(e.show())
	}
	// Bolts that do not loop are played again and again, so that they can be seen.
	for _, handle := range e.added.Lightning {
		if bolt := handle.Get(); bolt != nil {
			if bolt.RemoveWhenDone = false; !bolt.Animation.Loop && bolt.Age > 2 {
				bolt.Age = 0
			}
		}
	}
	e.fx.Update(1.0 / 60)
}
