package editor

import (
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

// selectTool chooses an item, and drags it or its handles.
type selectTool struct {
	point *vertex // of the chosen polygon, or nil
}

// vertex is a point of one of a polygon's loops.
type vertex struct{ loop, index int }

func (e *Editor) choose(it item) {
	if it != e.chosen {
		e.panel.scroll = 0
	}
	e.chosen = it
	e.resetTools()
	if it.kind == water {
		e.panel.water = it.index
	} else if it.kind != nothing {
		e.panel.tab = itemTab
	}
}

func (t *selectTool) update(e *Editor) {
	if e.in.deletes() {
		e.deleteChosen()
	}
	if !e.in.Pressed {
		return
	}
	if h, found := e.handleUnderPointer(); found {
		t.grab(e, h)
		return
	}
	if _, onBolt := e.keyUnderPointer(); onBolt {
		e.setMode(boltMode)
		e.bolts.update(e)
		return
	}
	it := e.chosen
	if !e.in.shift {
		it = e.topmost(func(it item) bool { return e.shows(it, e.in.cursor()) })
	}
	e.choose(it)
	if it.kind == nothing {
		e.say("chose nothing")
		return
	}
	e.say("chose " + it.String())
	// An endless water is under every click, and is moved only side-on, where that shows.
	if len(e.extentOf(it)) > 0 || e.camera.sideOn() {
		t.grab(e, e.bodyHandle(it))
	}
}

// grab begins a drag, which does nothing until the pointer has left the click's slack.
func (t *selectTool) grab(e *Editor, h handle) {
	t.point = h.point
	if h.look == insertion {
		if !e.edit("added a point", func(s *scene.Scene) { h.drag(s, h.anchor) }) {
			t.point = nil
			return
		}
	} else if h.point != nil {
		e.say("chose a point")
	}
	pressed, dragging := e.in.cursor(), false
	e.gesture.move = func() {
		dragging = dragging || e.in.cursor().Sub(pressed).Len() > slack
		if to, hit := e.dragged(h, pressed); hit && dragging {
			e.edit(h.status, func(s *scene.Scene) { h.drag(s, to) })
		}
	}
}

// dragged returns where the pointer has taken a handle's anchor since it was pressed.
func (e *Editor) dragged(h handle, pressed components.Point) (to components.Vec, hit bool) {
	anchor, up := e.camera.split(h.anchor)
	if h.look == lifter {
		rise := (pressed[1] - e.in.cursor()[1]) * e.camera.pixelAt(h.at)
		return e.camera.join(anchor, e.snap(components.Point{up + rise}, up)[0]), true
	}
	from, hitFrom := e.camera.pick(pressed, up)
	now, hitNow := e.camera.pick(e.in.cursor(), up)
	if e.snaps {
		return e.camera.join(e.snap(anchor.Add(now.Sub(from)), up), up), hitFrom && hitNow
	}
	return e.camera.join(anchor.Add(e.snap(now, up).Sub(e.snap(from, up))), up), hitFrom && hitNow
}

// deleteChosen removes the chosen point of a polygon, or else the item.
func (e *Editor) deleteChosen() {
	it, point := e.chosen, e.selector.point
	switch {
	case it.kind == nothing:
		e.warn("choose something to delete")
	case point == nil:
		if e.edit("deleted "+it.String(), func(s *scene.Scene) { it.repeat(s, 0) }) {
			e.choose(item{})
		}
	case point.loop == 0 && len(e.figureOf(it).loops[0]) <= 3:
		e.warn("refused: a polygon needs three points")
	default:
		shape := e.figureOf(it).spliced(point.loop, point.index, point.index+1)
		if e.edit("deleted a point", func(s *scene.Scene) { it.reshape(s, shape) }) {
			e.selector.point = nil
		}
	}
}

func (e *Editor) duplicateChosen() {
	it := e.chosen
	if it.kind == nothing {
		e.warn("choose something to duplicate")
		return
	}
	twin := item{it.kind, it.index + 1}
	beside := tidyVec(it.in(e.scene).position.Add(e.camera.join(components.Point{2 * e.cell, 2 * e.cell}, 0)))
	if e.edit("duplicated "+it.String(), func(s *scene.Scene) {
		it.repeat(s, 2)
		twin.moveTo(s, beside)
	}) {
		e.choose(twin)
	}
}

// chooseNext reaches what is hidden or out of sight.
func (e *Editor) chooseNext() {
	if items := itemsOf(e.scene); len(items) > 0 {
		e.mode = selectMode
		e.choose(items[(slices.Index(items, e.chosen)+1)%len(items)])
		e.say("chose " + e.chosen.String())
	}
}

func (t *selectTool) draw(e *Editor, p *pen) {
	e.bolts.draw(e, p)
	for _, h := range e.handles() {
		h.draw(e, p, h.point != nil && t.point != nil && h.look == corner && *h.point == *t.point)
	}
}

func (t *selectTool) help(e *Editor) string {
	switch {
	case len(itemsOf(e.scene)) == 0:
		return "To begin, choose Water on the tool bar, and drag in the scene."
	case e.chosen.kind == nothing:
		return "click: choose   Tab: choose the next"
	case len(e.extentOf(e.chosen)) == 0:
		return "Del: delete"
	case e.chosen.kind.hasShape() && e.figureOf(e.chosen).form == polygon:
		return "drag: move it or a point   squares: resize   small dots: add a point   Del: delete the point, or it"
	case e.chosen.kind.hasShape() && e.figureOf(e.chosen).paints():
		return "drag: move   C, X: paint, erase   Del: delete"
	}
	return "drag: move it or a handle   Del: delete"
}
