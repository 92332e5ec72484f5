// Package editor edits a scene file in a window, on Squall's public API alone. docs/editor.md says how to use it.
//
// A tick reads the input, offers it to the question, the widgets and then the tool, and lays the widgets out
// afresh. Every change goes through Editor.edit, which validates it and makes it a step of the history.
package editor

import (
	"fmt"
	"image"
	"io"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

// Editor is an ebiten.Game.
type Editor struct {
	*document
	preview
	toolbox
	survey survey
	camera camera
	pen    pen

	in      input
	gesture gesture
	widgets []widget
	typing  *typing // nil unless a box is being typed in
	panel   panel
	asking  *question
	canvas  image.Rectangle // the part of the window that the bars and the panel leave
	size    image.Point

	hud, mono *hud.HUD
	out       io.Writer
	status    string
	warning   bool // the status is of something that went wrong
	title     string
	ticks     int
	framed    bool // the camera has found the scene
	closed    bool
}

// gesture is what a press has begun. Either function may be nil.
type gesture struct{ move, release func() }

func (g gesture) active() bool { return g.move != nil || g.release != nil }

// New opens a scene file, or offers to start one if there is none. It prints the Go for a material to out.
func New(path string, h *hud.HUD, out io.Writer) (*Editor, error) {
	d, err := open(path)
	if err != nil {
		return nil, err
	}
	e := &Editor{document: d, hud: h, out: out, status: "opened"}
	if e.mono, err = hud.NewMono(); err != nil {
		return nil, err
	}
	if d.seen == nil {
		e.askStart()
	}
	ebiten.SetWindowClosingHandled(true)
	return e, e.show()
}

func (e *Editor) say(status string) { e.status, e.warning = status, false }

func (e *Editor) warn(status string) { e.status, e.warning = status, true }

func (e *Editor) report(err error) {
	if err != nil {
		e.warn(err.Error())
	}
}

func (e *Editor) metre() float64 { return e.scene.Space.UnitsPerMetre }

// edit makes a change and reports true, or leaves the scene as it was and says why. The edits of one drag are one step.
func (e *Editor) edit(status string, change func(*scene.Scene)) bool {
	changed, err := e.document.edit(change)
	if err != nil {
		e.warn("refused: " + err.Error())
	} else if changed {
		e.say(status)
		e.report(e.show())
	}
	return err == nil
}

// restored drops whatever referred to the scene that an undo or a reload has replaced.
func (e *Editor) restored(status string) {
	e.gesture, e.typing = gesture{}, nil
	e.resetTools()
	e.say(status)
	e.report(e.show())
}

// Update implements ebiten.Game.
func (e *Editor) Update() error {
	e.step(e.in.next())
	if e.closed {
		return ebiten.Termination
	}
	mark := ""
	if e.unsaved() {
		mark = "*"
	}
	if title := fmt.Sprintf("Squall: %s%s (%s)", filepath.Base(e.path), mark, e.status); title != e.title {
		e.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

// step is a tick.
func (e *Editor) step(in input) {
	moved := in.At != e.in.At
	e.in = in
	e.ticks++
	if in.Pressed || len(in.keys) > 0 && !e.gesture.active() {
		e.dragging = false
	}
	if e.ticks > 1 {
		e.act(moved)
	}
	e.play()
	e.layOut()
	if !e.framed {
		e.camera.aim(e.view, e.size)
		e.frameScene()
	}
	e.camera.aim(e.view, e.size)
}

func (e *Editor) act(moved bool) {
	switch {
	case e.in.closing:
		e.finishTyping()
		e.close()
	case e.asking != nil:
		e.answer()
	case e.typing != nil && e.keepTyping():
	case e.ticks%10 == 0 && !e.in.Held && e.watchFile():
	case e.obeyKeys():
	case e.gesture.active():
		e.follow(moved)
	case !e.useWidgets():
		e.steer()
		e.tool().update(e)
	}
}

// follow carries a gesture on, and ends it with the press.
func (e *Editor) follow(moved bool) {
	// In a slow frame the pointer can be far away by the time its release is seen. Only a new shape follows it there, or
	// a quick drag would make none.
	if moved && e.gesture.move != nil && (e.in.Held || e.gesture.release != nil) {
		e.gesture.move()
	}
	if release := e.gesture.release; !e.in.Held {
		e.gesture = gesture{}
		if release != nil {
			release()
		}
	}
}

func (e *Editor) steer() {
	steering, wheel := e.in.steering, e.in.wheel
	if e.in.control {
		return
	}
	if e.in.shift {
		steering.Move, steering.Rise = steering.Move.Mul(20), steering.Rise*20
	}
	if e.bolts.hasChosen {
		wheel = 0
	}
	steering.Cursor = e.in.cursor()
	e.camera.steer(steering, wheel)
}

// Draw implements ebiten.Game.
func (e *Editor) Draw(screen *ebiten.Image) {
	p := &e.pen
	p.begin(screen, &e.camera)
	e.drawGround(p)
	e.view.DrawWater(screen)
	e.drawSolids(p)
	e.drawWeather(screen)
	e.drawMarks(p)
	e.tool().draw(e, p)
	for i := range e.widgets {
		e.drawWidget(screen, &e.widgets[i])
	}
}

// Layout implements ebiten.Game.
func (e *Editor) Layout(width, height int) (int, int) {
	e.size = image.Pt(max(width, 1), max(height, 1))
	return e.size.X, e.size.Y
}
