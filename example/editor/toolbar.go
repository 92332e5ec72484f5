package editor

import (
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// command is something that both a key and a button do.
type command struct {
	name, tip   string
	key         ebiten.Key
	chord       bool // with Ctrl
	chosen, off bool
	do          func()
}

func (c command) widget() widget {
	w := widget{label: c.name, tip: c.tip, chosen: c.chosen, off: c.off, press: c.do}
	key := strings.NewReplacer("Digit", "", "Escape", "Esc").Replace(c.key.String())
	if c.chord {
		w.tip += " (Ctrl+" + key + ")"
	} else {
		w.text = key
	}
	return w
}

func (e *Editor) modeCommands() (all []command) {
	for m, tip := range [...]string{
		"choose, move and shape things", "add a water", "add rock, a pier or a dam", "add a roof, which keeps the rain off", "add a waterfall",
		"add a spring or a drain", "add a lamp", "edit lightning", "paint a cloud sea",
	} {
		m := mode(m)
		all = append(all, command{name: m.String(), tip: tip, key: ebiten.KeyDigit1 + ebiten.Key(m), chosen: m == e.mode, do: func() { e.setMode(m) }})
	}
	return all
}

func (e *Editor) strokeCommands() (all []command) {
	keys := [...]ebiten.Key{ebiten.KeyR, ebiten.KeyO, ebiten.KeyP, ebiten.KeyC, ebiten.KeyX}
	for s, tip := range [...]string{"drag out rectangles", "drag out circles", "click out polygons", "paint cells", "erase cells"} {
		s := stroke(s)
		all = append(all, command{name: s.String(), tip: tip, key: keys[s], chosen: s == e.stroke && e.mode.adds().hasShape(), do: func() { e.setStroke(s) }})
	}
	return all
}

func (e *Editor) viewCommands() []command {
	return []command{
		{name: "Snap", tip: "place things on the grid", key: ebiten.KeyG, chosen: e.snaps, do: func() { e.snaps = !e.snaps }},
		{name: "Find", tip: "look at what is chosen, or at everything", key: ebiten.KeyF, do: e.frameScene},
		{name: "Restart", tip: "have flowing water start again", key: ebiten.KeySpace, do: e.restart},
	}
}

func (e *Editor) fileCommands() []command {
	travel := func(status string, from, to *[]step) func() {
		return func() {
			if e.travel(from, to) {
				e.restored(status)
			}
		}
	}
	return []command{
		{name: "Undo", tip: "take the last edit back", key: ebiten.KeyZ, chord: true, off: len(e.undo) == 0, do: travel("undone", &e.undo, &e.redo)},
		{name: "Redo", tip: "make it again", key: ebiten.KeyY, chord: true, off: len(e.redo) == 0, do: travel("redone", &e.redo, &e.undo)},
		{name: "Save", tip: "write " + e.path, key: ebiten.KeyS, chord: true, chosen: e.unsaved(), do: e.saveFile},
	}
}

func (e *Editor) duplicateCommand() command {
	return command{name: "Duplicate", tip: "add another like it", key: ebiten.KeyD, chord: true, do: e.duplicateChosen}
}

// obeyKeys reports whether a key was a command's. In the middle of a gesture, only the file's count, and Esc.
func (e *Editor) obeyKeys() bool {
	if i := slices.Index(e.in.keys, ebiten.KeyZ); i >= 0 && e.in.shift {
		e.in.keys[i] = ebiten.KeyY
	}
	commands := append(e.fileCommands(), command{key: ebiten.KeyEscape, do: e.backOut})
	if !e.gesture.active() {
		commands = slices.Concat(commands, e.modeCommands(), e.strokeCommands(), e.viewCommands(),
			[]command{e.duplicateCommand(), e.printCommand(), {key: ebiten.KeyTab, do: e.chooseNext}})
	}
	for _, c := range commands {
		if c.chord && e.in.chord(c.key) || !c.chord && e.in.pressed(c.key) {
			c.do()
			return true
		}
	}
	return false
}

// backOut leaves the innermost thing that is in hand, and at last the editor.
func (e *Editor) backOut() {
	switch {
	case e.gesture.active() || len(e.polygons.points) > 0:
		if e.dragging && e.travel(&e.undo, &e.redo) {
			e.redo = nil
		}
		e.restored("gave up")
	case e.chosen.kind != nothing:
		e.choose(item{})
		e.say("chose nothing")
	case e.mode != selectMode:
		e.setMode(selectMode)
	default:
		e.close()
	}
}

// layOut places every widget.
func (e *Editor) layOut() {
	e.widgets = e.widgets[:0]
	top := e.layOutBar(0, e.modeCommands(), e.fileCommands())
	e.canvas = image.Rect(0, top, max(e.size.X-panelWidth, 1), e.size.Y)
	e.canvas.Min.Y = e.layOutBar(top, e.strokeCommands(), e.viewCommands())
	e.layOutPanel(image.Rect(e.canvas.Max.X, top, e.size.X, e.size.Y))
	e.layOutStatus()
	e.layOutGo()
	if e.asking != nil {
		e.layOutQuestion()
	}
}

// layOutBar has one group of buttons at the left and one at the right, on as many rows as they need, and returns its bottom.
// A bar at the very top spans the window, and one under that the canvas.
func (e *Editor) layOutBar(top int, left, right []command) (bottom int) {
	width := e.size.X
	if top > 0 {
		width = e.canvas.Dx()
	}
	widthOf := func(w widget) int { return e.hud.Measure(strings.TrimSpace(w.label+"  "+w.text), 1).X + 2*margin + gap }
	behind := len(e.widgets)
	e.add(widget{look: plate})
	at := image.Pt(margin, top+2*gap)
	for i, c := range slices.Concat(left, right) {
		if i == len(left) {
			start := width - margin + gap
			for _, c := range right {
				start -= widthOf(c.widget()) + gap
			}
			at.X = max(at.X, start)
		}
		w := c.widget()
		if at.X > margin && at.X+widthOf(w) > width-margin {
			at = image.Pt(margin, at.Y+rowHeight+2*gap)
		}
		w.box = image.Rect(0, 0, widthOf(w), rowHeight+gap).Add(at)
		at.X = w.box.Max.X + gap
		e.add(w)
	}
	bottom = at.Y + rowHeight + 2*gap
	e.widgets[behind].box = image.Rect(0, top, width, bottom)
	return bottom
}

// layOutStatus says what last happened, over what the pointer can do now.
func (e *Editor) layOutStatus() {
	// A line breaks between hints, which are three spaces apart, and not within one.
	help := strings.NewReplacer("   ", "   ", " ", "\u00a0").Replace(e.tool().help(e) + "   " + e.camera.help())
	if w := e.widgetUnderPointer(); w != nil && w.tip != "" {
		help = w.tip
	}
	status := widget{look: note, label: e.status}
	if e.warning {
		status.color = warningInk()
	}
	behind, bottom := len(e.widgets), e.size.Y-2*gap
	e.add(widget{look: plate})
	for _, w := range []widget{{look: note, label: help, color: dimInk()}, status} {
		w.label = e.hud.Wrap(w.label, e.canvas.Dx()-2*margin)
		w.box = image.Rect(margin, bottom-lineHeight*(1+strings.Count(w.label, "\n")), e.canvas.Dx()-margin, bottom)
		bottom = w.box.Min.Y
		e.add(w)
	}
	e.canvas.Max.Y = bottom - 2*gap
	e.widgets[behind].box = image.Rect(0, e.canvas.Max.Y, e.canvas.Dx(), e.size.Y)
}
