package editor

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/squall/squall/example/hud"
)

// In pixels.
const (
	margin     = 6
	gap        = 2
	rowHeight  = 22
	lineHeight = 16
)

type look int

const (
	button look = iota
	plate       // that others stand on
	veil        // over all else
	note
	code
	slider
	thumb // of a scroll bar
	textBox
)

// widget is a part of the window. They are laid out afresh at each tick, and the last is on top.
type widget struct {
	look        look
	box         image.Rectangle
	label       string     // of a text box, what it is for
	text        string     // in a text box; on a button, its key
	tip         string     // shown while the pointer is on it
	color       color.RGBA // of a note's text, or a button's swatch
	chosen, off bool
	share       float64 // of a slider

	press func()
	slide func() // at the press, and as the pointer moves
	enter func(text string)
}

// typing is a text box that has the keyboard.
type typing struct {
	in    widget
	text  string
	fresh bool // the first key replaces the text
}

func (e *Editor) add(w widget) { e.widgets = append(e.widgets, w) }

func (e *Editor) widgetUnderPointer() *widget {
	for i, w := range slices.Backward(e.widgets) {
		if e.in.At.In(w.box) {
			return &e.widgets[i]
		}
	}
	return nil
}

// useWidgets reports whether they have taken a press or the wheel.
func (e *Editor) useWidgets() bool {
	w := e.widgetUnderPointer()
	switch {
	case w == nil:
		return false
	case !e.in.Pressed:
		e.panel.scrollBy(e.in)
		return e.in.wheel != 0
	case w.off:
	case w.press != nil:
		w.press()
	case w.slide != nil:
		e.gesture.move = w.slide
		w.slide()
	case w.enter != nil:
		e.typing = &typing{in: *w, text: w.text, fresh: true}
		e.say("type " + w.label + ", and press Enter")
	}
	return true
}

// keepTyping reports whether the text box has taken the tick's input. A click, the wheel or a chord ends it, and goes on to act.
func (e *Editor) keepTyping() bool {
	t := e.typing
	switch {
	case e.in.Pressed || e.in.wheel != 0 || e.in.chord(ebiten.KeyS) || e.in.chord(ebiten.KeyZ):
		// What is refused must be seen, and not saved over.
		e.finishTyping()
		e.layOut()
		return e.warning
	case e.in.pressed(ebiten.KeyEscape):
		e.typing = nil
		e.say("left " + t.in.label + " as it was")
		return true
	}
	if t.fresh && (len(e.in.typed) > 0 || e.in.deletes()) {
		t.text, t.fresh = "", false
	}
	if letters := []rune(t.text); e.in.deletes() && len(letters) > 0 {
		t.text = string(letters[:len(letters)-1])
	}
	if t.text += string(e.in.typed); e.in.enters() || e.in.pressed(ebiten.KeyTab) {
		e.finishTyping()
	}
	return true
}

func (e *Editor) finishTyping() {
	t := e.typing
	if t == nil {
		return
	}
	e.typing = nil
	if t.fresh {
		e.say("left " + t.in.label + " as it was")
		return
	}
	e.say("set " + t.in.label)
	t.in.enter(strings.TrimSpace(t.text))
	e.dragging = false
}

func dimInk() color.RGBA { return rgb(150, 164, 182) }

func warningInk() color.RGBA { return rgb(255, 150, 130) }

func (e *Editor) drawWidget(screen *ebiten.Image, w *widget) {
	inside := image.Rect(w.box.Min.X+margin, w.box.Min.Y, w.box.Max.X-margin, w.box.Max.Y)
	switch w.look {
	case plate:
		hud.Fill(screen, w.box, faded(rgb(16, 24, 36), 0.96))
	case veil:
		hud.Fill(screen, w.box, faded(gray(0), 0.45))
	case note:
		ink := e.hud
		if w.color.A > 0 {
			ink = ink.Inked(w.color)
		}
		ink.Text(screen, w.label, w.box, text.AlignStart, 1)
	case code:
		e.mono.Inked(rgb(200, 232, 255)).Text(screen.SubImage(w.box).(*ebiten.Image), w.label, w.box, text.AlignStart, 1)
	case thumb:
		hud.Fill(screen, w.box, dimInk())
	case slider:
		hud.Fill(screen, w.box, rgb(34, 46, 64))
		filled := w.box
		filled.Max.X = w.box.Min.X + int(float64(w.box.Dx())*min(max(w.share, 0), 1))
		hud.Fill(screen, filled, rgb(34, 96, 150))
		e.hud.Text(screen, w.label, inside, text.AlignStart, 1)
	case textBox:
		e.drawTextBox(screen, w)
	case button:
		e.drawButton(screen, w, inside)
	}
}

func (e *Editor) drawTextBox(screen *ebiten.Image, w *widget) {
	shown, ink := w.text, e.hud
	if t := e.typing; t != nil && t.in.box == w.box {
		hud.Fill(screen, w.box.Inset(-1), hud.Gold())
		if shown = t.text + "|"; t.fresh {
			shown, ink = t.text, ink.Inked(hud.Gold())
		}
	}
	hud.Fill(screen, w.box, rgb(6, 10, 18))
	ink.Text(screen.SubImage(w.box).(*ebiten.Image), shown, w.box.Inset(4), text.AlignEnd, 1)
}

func (e *Editor) drawButton(screen *ebiten.Image, w *widget, inside image.Rectangle) {
	fill, ink, keyInk := rgb(44, 58, 80), gray(255), dimInk()
	switch {
	case w.off:
		fill, ink, keyInk = rgb(28, 38, 54), rgb(100, 112, 130), rgb(100, 112, 130)
	case w.chosen:
		fill, ink, keyInk = hud.Gold(), gray(16), rgb(110, 84, 20)
	case w == e.widgetUnderPointer():
		fill = rgb(64, 84, 114)
	}
	hud.Fill(screen, w.box, fill)
	switch {
	case w.color.A > 0:
		hud.Fill(screen, w.box.Inset(2), w.color)
	case w.text == "":
		e.hud.Inked(ink).Text(screen, w.label, w.box, text.AlignCenter, 1)
	default:
		e.hud.Inked(ink).Text(screen, w.label, inside, text.AlignStart, 1)
		e.hud.Inked(keyInk).Text(screen, w.text, inside, text.AlignEnd, 1)
	}
}
