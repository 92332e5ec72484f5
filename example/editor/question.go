package editor

import (
	"image"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

// question is what the editor must be told before it goes on.
type question struct {
	text    string
	answers []command
}

func (e *Editor) ask(status, text string, answers ...command) {
	e.asking, e.gesture = &question{text, answers}, gesture{}
	e.say(status)
}

func (e *Editor) answer() {
	for _, answer := range e.asking.answers {
		if e.in.pressed(answer.key) {
			e.take(answer)
			return
		}
	}
	e.useWidgets()
}

func (e *Editor) take(answer command) {
	e.asking = nil
	answer.do()
}

func (e *Editor) askStart() {
	start := func(s *scene.Scene) func() {
		return func() {
			e.scene, e.saved, e.framed = s, -1, false
			e.restored("started")
		}
	}
	e.ask("new scene?", filepath.Base(e.path)+" is new. How is your game seen?",
		command{name: "From above", key: ebiten.KeyDigit1, do: start(emptyScene(components.TopDown(32)))},
		command{name: "Side-on", key: ebiten.KeyDigit2, do: start(emptyScene(components.SideOn(32)))},
		command{name: "In 3D, on land", key: ebiten.KeyDigit3, do: start(emptyScene(components.World3D(1)))},
		command{name: "In 3D, at sea", key: ebiten.KeyDigit4, do: start(seaScene())},
		command{name: "Close", key: ebiten.KeyEscape, do: e.close},
	)
}

func (e *Editor) askReload() {
	e.ask("reload?", "The file has changed on disk.",
		command{name: "Reload it (Undo brings yours back)", key: ebiten.KeyR, do: e.reloadFile},
		command{name: "Keep yours", key: ebiten.KeyK, do: func() {
			e.overrule()
			e.say("kept")
		}},
	)
}

func (e *Editor) close() {
	if e.closed = !e.unsaved(); e.closed {
		return
	}
	e.ask("close?", "There are unsaved changes.",
		command{name: "Save and close", key: ebiten.KeyS, do: func() {
			e.saveFile()
			e.closed = !e.unsaved()
		}},
		command{name: "Discard them", key: ebiten.KeyD, do: func() { e.closed = true }},
		command{name: "Go on editing", key: ebiten.KeyEscape, do: func() { e.say("editing") }},
	)
}

func (e *Editor) saveFile() {
	if e.changedOnDisk() {
		e.askReload()
		return
	}
	e.say("saved")
	e.report(e.save())
}

// watchFile reports whether it has taken up a change on disk, or asked about one.
func (e *Editor) watchFile() bool {
	if !e.changedOnDisk() {
		return false
	}
	if e.unsaved() {
		e.askReload()
		return true
	}
	e.reloadFile()
	return !e.warning
}

// reloadFile leaves the scene running if the file is bad, as one is in the middle of being edited.
func (e *Editor) reloadFile() {
	if err := e.reload(); err != nil {
		e.report(err)
		return
	}
	e.restored("reloaded")
}

// layOutQuestion covers all else, so that only the answers can be pressed.
func (e *Editor) layOutQuestion() {
	const width, pitch = 300, 32
	text := e.hud.Wrap(e.asking.text, width)
	head := e.hud.Measure(text, 1).Y + 2*margin
	size := image.Pt(width, head+pitch*len(e.asking.answers))
	inside := image.Rectangle{Max: size}.Add(e.size.Sub(size).Div(2))
	e.add(widget{look: veil, box: image.Rectangle{Max: e.size}})
	e.add(widget{look: plate, box: inside.Inset(-2 * margin)})
	e.add(widget{look: note, label: text, box: image.Rect(0, 0, width, head-margin).Add(inside.Min)})
	for i, answer := range e.asking.answers {
		w := answer.widget()
		w.box, w.press = image.Rect(0, gap, width, pitch).Add(inside.Min).Add(image.Pt(0, head+i*pitch)), func() { e.take(answer) }
		e.add(w)
	}
}
