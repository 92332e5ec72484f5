package editor

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

// In metres.
const (
	usualDrop  = 3
	usualWidth = 2
)

// fallTool drags a waterfall from its lip to its foot.
type fallTool struct{ lip, foot components.Vec }

func (t *fallTool) update(e *Editor) {
	if !e.in.Pressed {
		return
	}
	lip, hit := e.spotUnderPointer()
	if !hit {
		return
	}
	// A click alone makes one that falls down the screen, or in 3D towards +Z.
	way := components.Point{0, usualDrop * e.metre()}
	if e.camera.in3D() {
		way = way.Mul(1.0 / usualDrop)
	}
	t.span(e, lip, lip.Add(e.camera.join(way, 0)))
	pressed := e.in.cursor()
	e.say("dragging")
	e.gesture.move = func() {
		if foot, hit := e.spotUnderPointer(); hit && e.in.cursor().Sub(pressed).Len() > slack {
			t.span(e, lip, foot)
		}
	}
	e.gesture.release = func() {
		made := components.Waterfall{Lip: t.lip, Foot: t.foot, Width: usualWidth * e.metre()}
		e.create(fall, func(s *scene.Scene) { s.Waterfalls = append(s.Waterfalls, made) })
	}
}

// span lifts a lip that in 3D is not on a higher water than its foot.
func (t *fallTool) span(e *Editor, lip, foot components.Vec) {
	if e.camera.in3D() && lip.Y() <= foot.Y() {
		lip[1] = foot.Y() + usualDrop*e.metre()
	}
	t.lip, t.foot = tidyVec(lip), tidyVec(foot)
}

func (e *Editor) spotUnderPointer() (components.Vec, bool) {
	up := e.surfaceUnderPointer()
	onMap, hit := e.aim(up)
	return e.camera.join(onMap, up), hit
}

func (t *fallTool) draw(e *Editor, p *pen) {
	if e.gesture.release != nil {
		p.segment(t.lip, t.foot, hud.Gold())
	}
}

func (t *fallTool) help(*Editor) string { return "drag from its lip to its foot: add a waterfall" }

// fallFrame returns a fall's lip and foot, and the two ends of its lip.
func (e *Editor) fallFrame(it item) (lip, foot components.Vec, ends [2]components.Vec) {
	f := e.scene.Waterfalls[it.index]
	across := components.Point{1, 0}
	if way, _ := e.camera.split(f.Foot.Sub(f.Lip)); !e.camera.sideOn() {
		across = components.Point{way[1], -way[0]}.Normalize()
	}
	half := e.camera.join(across.Mul(f.Width/2), 0)
	return f.Lip, f.Foot, [2]components.Vec{f.Lip.Sub(half), f.Lip.Add(half)}
}

// dropOf returns how far a fall drops, in the game's units, and what changes that.
func (e *Editor) dropOf(f components.Waterfall) (drop float64, with func(drop float64) components.Waterfall) {
	way, rise := e.camera.split(f.Foot.Sub(f.Lip))
	switch {
	case e.camera.sideOn():
		return way[1], func(drop float64) components.Waterfall {
			f.Foot[1] = tidy(f.Lip[1] + drop)
			return f
		}
	case rise == 0: // from above, it falls as far as its ends are apart
		return way.Len(), func(drop float64) components.Waterfall {
			f.Foot = tidyVec(f.Lip.Add(way.Normalize().Mul(max(drop, 0)).Vec3(0)))
			return f
		}
	}
	return -rise, func(drop float64) components.Waterfall {
		lip, _ := e.camera.split(f.Lip)
		_, bottom := e.camera.split(f.Foot)
		f.Lip = e.camera.join(lip, tidy(bottom+drop))
		return f
	}
}
