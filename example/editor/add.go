package editor

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

// slack is the pixels that a click may wander, and not be a drag.
const slack = 4

// create makes an edit that appends an item, and hands that to the select tool.
func (e *Editor) create(k kind, add func(*scene.Scene)) bool {
	if !e.edit("added a "+k.String(), add) {
		return false
	}
	e.mode = selectMode
	e.choose(k.last(e.scene))
	return true
}

// appendShape gives a new water the look of the one that was last edited.
func (e *Editor) appendShape(s *scene.Scene, k kind, shape components.Shape, origin components.Point) {
	at := e.camera.join(origin, 0)
	switch k {
	case water:
		w := components.Water{Shape: shape, Position: at}
		if len(s.Waters) > 0 {
			w.Material = s.Waters[e.editedWater()].Material
		}
		s.Waters = append(s.Waters, w)
	case solid:
		s.Solids = append(s.Solids, components.Solid{Shape: shape, Position: at})
	case shelter:
		s.Shelters = append(s.Shelters, components.Shelter{Shape: shape, Position: at})
	}
}

// createOutlined puts the position in the middle, for Heading to turn the shape about.
func (e *Editor) createOutlined(form form, loop []components.Point) {
	f, k := outlined(form, loop), e.mode.adds()
	origin := e.snap(f.bounds.centre(), 0)
	shape := f.mapped(func(p components.Point) components.Point { return p.Sub(origin) })
	e.create(k, func(s *scene.Scene) { e.appendShape(s, k, shape, origin) })
}

// boxTool drags out a rectangle from its corner, or a circle from its centre.
type boxTool struct{ from, to components.Point }

func (t *boxTool) update(e *Editor) {
	at, hit := e.aim(0)
	if !e.in.Pressed || !hit {
		return
	}
	t.from, t.to = at, at
	e.say("dragging")
	e.gesture.move = func() {
		if at, hit := e.aim(0); hit {
			t.to = at
		}
	}
	e.gesture.release = func() {
		form, loop := t.outline(e)
		if size := boxAround(loop...).size(); min(size[0], size[1]) < slack*e.camera.pixelAt(e.camera.join(t.from, 0)) {
			e.warn("that has no area: hold the button down and drag")
			return
		}
		e.createOutlined(form, loop)
	}
}

func (t *boxTool) outline(e *Editor) (form, []components.Point) {
	if e.stroke == circleStroke {
		return polygon, boxAround(t.from).grown(t.to.Sub(t.from).Len()).oval()
	}
	return rectangle, boxAround(t.from, t.to).corners()
}

func (t *boxTool) draw(e *Editor, p *pen) {
	if e.gesture.release != nil {
		p.outline(outlined(t.outline(e)).edges, placement{}, hud.Gold())
	}
}

func (t *boxTool) help(e *Editor) string {
	if e.stroke == circleStroke {
		return fmt.Sprintf("drag from its centre: add a round %v", e.mode.adds())
	}
	return fmt.Sprintf("drag from corner to corner: add a %v", e.mode.adds())
}

// polygonTool clicks out a polygon. One that is refused stays, to be mended.
type polygonTool struct{ points []components.Point }

func (t *polygonTool) update(e *Editor) {
	at, hit := e.aim(0)
	on := func(i int) bool {
		point := e.camera.join(t.points[i], 0)
		return hit && at == t.points[i] || e.nearSegment(e.in.cursor(), point, point)
	}
	switch count := len(t.points); {
	case count > 0 && e.in.deletes():
		t.dropLast(e)
	case count > 0 && (e.in.enters() || e.in.Pressed && (on(0) || on(count-1))):
		if count < 3 {
			e.warn("a polygon needs three points")
			return
		}
		e.createOutlined(polygon, t.points)
	case e.in.Pressed && hit:
		t.points = append(t.points, at)
		e.say(fmt.Sprint("point ", count+1))
	}
}

func (t *polygonTool) dropLast(e *Editor) {
	t.points = t.points[:len(t.points)-1]
	e.say("took a point back")
}

func (t *polygonTool) draw(e *Editor, p *pen) {
	path := t.points
	if at, hit := e.aim(0); hit && e.in.At.In(e.canvas) {
		path = append(slices.Clip(path), at)
	}
	for i, point := range path {
		at := e.camera.join(point, 0)
		p.segment(at, e.camera.join(path[min(i+1, len(path)-1)], 0), hud.Gold())
		if pixel, visible := e.camera.project(at); visible {
			p.dot(pixel, 4, handleColor(i == 0))
		}
	}
}

func (t *polygonTool) help(*Editor) string {
	return "click: add a point   Enter, or the first point: finish   Backspace: take one back   Esc: give up"
}

// pointTool places a spring or a lamp.
type pointTool struct{}

func (pointTool) update(e *Editor) {
	if !e.in.Pressed {
		return
	}
	up := e.surfaceUnderPointer()
	at, hit := e.aim(up)
	switch {
	case !hit:
	case e.mode == springMode:
		e.createSpring(e.camera.join(at, up))
	default:
		if e.camera.in3D() {
			up += e.metre()
		}
		torch := components.Lamp{Position: e.camera.join(at, up), Color: color.RGBA{R: 255, G: 170, B: 70, A: 255}}
		e.create(lamp, func(s *scene.Scene) { s.Lamps = append(s.Lamps, torch) })
	}
}

func (pointTool) draw(*Editor, *pen) {}

func (pointTool) help(e *Editor) string {
	if e.mode == springMode {
		return "click in a water: add a spring, and have the water flow"
	}
	return "click in or beside a water: add a lamp"
}

// surfaceUnderPointer returns the height of the water that shows there in 3D, or else that of the ground.
func (e *Editor) surfaceUnderPointer() float64 {
	up := math.Inf(-1)
	for i := range e.scene.Waters {
		if it := (item{water, i}); e.camera.in3D() && e.shows(it, e.in.cursor()) {
			up = max(up, e.placementOf(it).up)
		}
	}
	if math.IsInf(up, -1) {
		return 0
	}
	return tidy(up)
}
