package editor

import (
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
	if e.shown != nil && canEditInPlace(e.shown, e.scene) {
		return e.showEdits()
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

func canEditInPlace(from, to *scene.Scene) bool {
	counts := func(s *scene.Scene) [8]int {
		return [...]int{len(s.Solids), len(s.Shelters), len(s.Springs), len(s.Waterfalls), len(s.Lamps), len(s.Lightning), len(s.Storms), len(s.CloudSeas)}
	}
	return counts(from) == counts(to) && (from.Weather == nil) == (to.Weather == nil) && from.Gravity == to.Gravity &&
		slices.EqualFunc(from.Waters, to.Waters, startsAlike)
}

// startsAlike reports whether a water can go on flowing after an edit, or has to start afresh to show it.
func startsAlike(a, b components.Water) bool {
	if !a.Flows && !b.Flows {
		return true
	}
	return a.Flows == b.Flows && a.Shape == b.Shape && a.Depth == b.Depth && a.Level == b.Level && a.Position == b.Position && a.Contents == b.Contents
}

func (e *Editor) showEdits() error {
	own := e.scene.Clone()
	for i := range own.Waters {
		own.Waters[i].History, own.Waters[i].Contents = components.History{}, components.Contents{}
	}
	for i, handle := range e.added.Lightning {
		if live := handle.Get(); live != nil {
			own.Lightning[i].Age = live.Age
		}
	}
	overwrite(e.added.Waters, own.Waters)
	overwrite(e.added.Solids, own.Solids)
	overwrite(e.added.Shelters, own.Shelters)
	overwrite(e.added.Springs, own.Springs)
	overwrite(e.added.Waterfalls, own.Waterfalls)
	overwrite(e.added.Lamps, own.Lamps)
	overwrite(e.added.Lightning, own.Lightning)
	overwrite(e.added.Storms, own.Storms)
	overwrite(e.added.CloudSeas, own.CloudSeas)
	if live := e.added.Weather.Get(); live != nil {
		*live = *own.Weather
	}
	e.shown = e.scene
	return e.fx.SetLight(own.Light)
}

func overwrite[T any](handles []systems.Handle[T], values []T) {
	for i, handle := range handles {
		if live := handle.Get(); live != nil {
			*live = values[i]
		}
	}
}

// restart has flowing water go back to what the file will hold.
func (e *Editor) restart() {
	e.shown = nil
	e.say("restarted")
	e.report(e.show())
}

func (e *Editor) play() {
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
