package editor

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

// place is one key of one shape of one lightning.
type place struct{ bolt, shape, key int }

// boltTool edits the keys and the shapes of lightning.
type boltTool struct {
	chosen    place
	hasChosen bool
}

func (e *Editor) shapeAt(p place) *components.BoltShape {
	return &e.scene.Lightning[p.bolt].Shapes[p.shape]
}

func (e *Editor) eachKey(visit func(p place, pixel components.Point)) {
	for b, bolt := range e.scene.Lightning {
		for s, shape := range bolt.Shapes {
			for k, key := range shape.Keys {
				if pixel, _, visible := e.camera.toScreen(key); visible {
					visit(place{b, s, k}, pixel)
				}
			}
		}
	}
}

func (e *Editor) keyUnderPointer() (found place, near bool) {
	nearest := 12.0
	e.eachKey(func(p place, pixel components.Point) {
		if gap := pixel.Sub(e.in.cursor()).Len(); gap < nearest {
			nearest, found, near = gap, p, true
		}
	})
	return found, near
}

// editBolt is edit, for one lightning.
func (e *Editor) editBolt(bolt int, status string, change func(*components.Lightning)) bool {
	return e.edit(status, func(s *scene.Scene) { change(&s.Lightning[bolt]) })
}

func (t *boltTool) update(e *Editor) {
	under, isUnder := e.keyUnderPointer()
	cursor, depth := e.in.cursor(), 0.0
	if e.camera.in3D() {
		depth = 60 * e.metre()
	}
	if e.in.Pressed {
		t.chosen, t.hasChosen = under, isUnder
	}
	var pixel components.Point
	if t.hasChosen {
		pixel, depth, _ = e.camera.toScreen(e.shapeAt(t.chosen).Keys[t.chosen.key])
	}
	at, chosen := e.camera.toWorld(cursor, depth), t.chosen
	switch {
	case e.in.pressed(ebiten.KeyN):
		t.addShape(e, at, e.camera.toWorld(cursor.Add(components.Point{40, 60}), depth))
	case !t.hasChosen:
	case e.in.Pressed:
		e.say("chosen")
		e.gesture.move = func() { t.move(e, e.camera.toWorld(e.in.cursor().Add(pixel.Sub(cursor)), depth)) }
	case e.in.wheel != 0:
		t.move(e, e.camera.toWorld(pixel, depth+e.in.wheel*e.metre()))
	case e.in.pressed(ebiten.KeyK):
		if e.editBolt(chosen.bolt, "added a key", func(l *components.Lightning) { shift(l, chosen, 1, at) }) {
			t.chosen.key++
		}
	case e.in.pressed(ebiten.KeyT):
		t.attach(e, under, isUnder)
	case e.in.deletes():
		t.hasChosen = !e.editBolt(chosen.bolt, "deleted", func(l *components.Lightning) { remove(l, chosen) })
	}
}

func (t *boltTool) move(e *Editor, to components.Vec) {
	e.editBolt(t.chosen.bolt, "moved", func(l *components.Lightning) { l.Shapes[t.chosen.shape].Keys[t.chosen.key] = to })
}

// shift inserts keys after a place, or removes that one if by is −1, and keeps its children on their keys.
func shift(l *components.Lightning, p place, by int, keys ...components.Vec) {
	shape := &l.Shapes[p.shape]
	shape.Keys = slices.Replace(shape.Keys, p.key+min(by+1, 1), p.key+1, keys...)
	for i := range l.Shapes {
		if child := &l.Shapes[i]; child.Parent != "" && child.Parent == shape.Name && (child.ParentKey > p.key || child.ParentKey == len(shape.Keys)) {
			child.ParentKey += by
		}
	}
}

// remove takes out a key, or a whole shape that has only two. Its children then stand alone.
func remove(l *components.Lightning, p place) {
	if len(l.Shapes[p.shape].Keys) > 2 {
		shift(l, p, -1)
		return
	}
	for i := range l.Shapes {
		if child := &l.Shapes[i]; child.Parent == l.Shapes[p.shape].Name {
			child.Parent, child.ParentKey = "", 0
		}
	}
	l.Shapes = slices.Delete(l.Shapes, p.shape, p.shape+1)
}

func freeName(l *components.Lightning) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint("shape ", n); !slices.ContainsFunc(l.Shapes, func(s components.BoltShape) bool { return s.Name == name }) {
			return name
		}
	}
}

func (t *boltTool) addShape(e *Editor, keys ...components.Vec) {
	bolt := t.chosen.bolt
	if e.edit("added a shape", func(s *scene.Scene) {
		if len(s.Lightning) == 0 {
			s.Lightning = append(s.Lightning, newLightning())
		}
		l := &s.Lightning[bolt]
		l.Shapes = append(l.Shapes, components.BoltShape{Name: freeName(l), Keys: keys})
	}) {
		t.chosen, t.hasChosen = place{bolt, len(e.scene.Lightning[bolt].Shapes) - 1, 1}, true
	}
}

func (t *boltTool) attach(e *Editor, to place, isUnder bool) {
	switch {
	case !isUnder:
		e.editBolt(t.chosen.bolt, "detached", func(l *components.Lightning) {
			l.Shapes[t.chosen.shape].Parent, l.Shapes[t.chosen.shape].ParentKey = "", 0
		})
	case to.bolt != t.chosen.bolt:
		e.warn("those shapes belong to different Lightning components")
	default:
		e.editBolt(to.bolt, "attached", func(l *components.Lightning) {
			if l.Shapes[to.shape].Name == "" {
				l.Shapes[to.shape].Name = freeName(l)
			}
			l.Shapes[t.chosen.shape].Parent, l.Shapes[t.chosen.shape].ParentKey = l.Shapes[to.shape].Name, to.key
		})
	}
}

func (t *boltTool) draw(e *Editor, p *pen) {
	e.eachKey(func(key place, pixel components.Point) {
		p.dot(pixel, 5, handleColor(t.hasChosen && key == t.chosen))
	})
}

func (t *boltTool) help(*Editor) string {
	return "drag: move a key   wheel: nearer, farther   K: add a key   N: new shape   T: attach to the key under the pointer, or detach   Del: delete"
}
