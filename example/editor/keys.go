package editor

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
)

// place is one key of one shape of one lightning.
type place struct{ bolt, shape, key int }

// keyTool edits the keys and the shapes of lightning.
type keyTool struct {
	chosen    place
	hasChosen bool
	dragging  bool
	grip      components.Point // from the pointer to the key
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
		if gap := pixel.Sub(pointOf(e.pointer.At)).Len(); gap < nearest {
			nearest, found, near = gap, p, true
		}
	})
	return found, near
}

// change makes one undoable edit of a lightning, unless the result would be bad.
func (e *Editor) change(bolt int, status string, edit func(*components.Lightning)) bool {
	edited := e.scene.Clone()
	edit(&edited.Lightning[bolt])
	if err := edited.Validate(); err != nil {
		e.report(err)
		return false
	}
	e.begin()
	e.scene, e.status = edited, status
	e.showEdits()
	return true
}

func (t *keyTool) update(e *Editor) error {
	under, isUnder := e.keyUnderPointer()
	cursor, depth := pointOf(e.pointer.At), 0.0
	if e.camera.in3D() {
		depth = 60 * e.fx.Space().UnitsPerMetre
	}
	if e.pointer.Pressed {
		t.chosen, t.hasChosen, t.dragging = under, isUnder, isUnder
	}
	var pixel components.Point
	if t.hasChosen {
		if pixel, depth, _ = e.camera.toScreen(e.shapeAt(t.chosen).Keys[t.chosen.key]); e.pointer.Pressed {
			t.grip, e.status = pixel.Sub(cursor), "chosen"
		}
	}
	at, chosen := e.camera.toWorld(cursor, depth), t.chosen
	_, wheel := ebiten.Wheel()
	switch t.dragging = t.dragging && e.pointer.Held; {
	case pressed(ebiten.KeyN):
		return t.addShape(e, at, e.camera.toWorld(cursor.Add(components.Point{40, 60}), depth))
	case !t.hasChosen:
	case t.dragging && cursor.Add(t.grip).Sub(pixel).Len() > 0.5:
		t.move(e, e.camera.toWorld(cursor.Add(t.grip), depth))
	case wheel != 0:
		t.move(e, e.camera.toWorld(pixel, depth+wheel*e.fx.Space().UnitsPerMetre))
	case pressed(ebiten.KeyK):
		if e.change(chosen.bolt, "added a key", func(l *components.Lightning) { shift(l, chosen, 1, at) }) {
			t.chosen.key++
		}
	case pressed(ebiten.KeyT):
		t.attach(e, under, isUnder)
	case pressed(ebiten.KeyDelete) || pressed(ebiten.KeyBackspace):
		t.hasChosen = !e.change(chosen.bolt, "deleted", func(l *components.Lightning) { remove(l, chosen) })
	}
	return nil
}

// move is one undo step for all that one grab does.
func (t *keyTool) move(e *Editor, to components.Vec) {
	e.drag()
	e.shapeAt(t.chosen).Keys[t.chosen.key], e.status = to, "moved"
	e.showEdits()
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

func (t *keyTool) addShape(e *Editor, keys ...components.Vec) error {
	add := func(l *components.Lightning) {
		l.Shapes = append(l.Shapes, components.BoltShape{Name: freeName(l), Keys: keys})
	}
	bolt := t.chosen.bolt
	if len(e.scene.Lightning) == 0 {
		first := starter().Lightning[0]
		first.Shapes = nil
		add(&first)
		e.begin()
		e.scene.Lightning, e.status = append(e.scene.Lightning, first), "added a shape"
		if err := e.showAll(); err != nil {
			return err
		}
	} else if !e.change(bolt, "added a shape", add) {
		return nil
	}
	t.chosen, t.hasChosen = place{bolt, len(e.scene.Lightning[bolt].Shapes) - 1, 1}, true
	return nil
}

func (t *keyTool) attach(e *Editor, to place, isUnder bool) {
	switch {
	case !isUnder:
		e.change(t.chosen.bolt, "detached", func(l *components.Lightning) {
			l.Shapes[t.chosen.shape].Parent, l.Shapes[t.chosen.shape].ParentKey = "", 0
		})
	case to.bolt != t.chosen.bolt:
		e.status = "those shapes belong to different Lightning components"
	default:
		e.change(to.bolt, "attached", func(l *components.Lightning) {
			if l.Shapes[to.shape].Name == "" {
				l.Shapes[to.shape].Name = freeName(l)
			}
			l.Shapes[t.chosen.shape].Parent, l.Shapes[t.chosen.shape].ParentKey = l.Shapes[to.shape].Name, to.key
		})
	}
}

func (t *keyTool) draw(e *Editor, screen *ebiten.Image) (help string) {
	e.eachKey(func(p place, pixel components.Point) {
		fill := color.RGBA{R: 255, G: 255, B: 255, A: 255}
		if t.hasChosen && p == t.chosen {
			fill = hud.Gold()
		}
		vector.FillCircle(screen, float32(pixel[0]), float32(pixel[1]), 7, color.Black, true)
		vector.FillCircle(screen, float32(pixel[0]), float32(pixel[1]), 5, fill, true)
	})
	return "drag: move a key   wheel: nearer, farther   K: add a key   N: new shape\nT: attach the shape to the key under the pointer, or detach   Del: delete"
}
