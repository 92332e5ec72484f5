package editor

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/squall/squall/scene"
)

// numberWidth is that of a text box, in pixels.
const numberWidth = 58

// rows lays fields out down the panel.
type rows struct {
	*Editor
	left, right, y int
}

func (r *rows) next() image.Rectangle {
	r.y += rowHeight
	return image.Rect(r.left, r.y-rowHeight, r.right, r.y-gap)
}

// column returns one of so many equal parts of a row.
func column(row image.Rectangle, index, of int) image.Rectangle {
	width := row.Dx() + gap
	return image.Rect(row.Min.X+index*width/of, row.Min.Y, row.Min.X+(index+1)*width/of-gap, row.Max.Y)
}

func (r *rows) buttons(across int, all ...widget) {
	var row image.Rectangle
	for i, w := range all {
		if i%across == 0 {
			row = r.next()
		}
		w.box = column(row, i%across, across)
		r.add(w)
	}
}

func (r *rows) note(text string, ink color.RGBA) {
	text = r.hud.Wrap(text, r.right-r.left)
	box := image.Rect(r.left, r.y, r.right, r.y+lineHeight*(1+strings.Count(text, "\n"))+margin)
	r.y = box.Max.Y
	r.add(widget{look: note, label: text, color: ink, box: box})
}

func (r *rows) heading(text string) { r.note(text, dimInk()) }

// span is the range of a slider. A number that is typed may go past it, as far as the scene takes.
type span struct{ low, high float64 }

func (r *rows) numberBox(name string, box image.Rectangle, value float64, set func(float64)) {
	e, shown := r.Editor, strconv.FormatFloat(tidy(value), 'f', -1, 64)
	if len(shown) > 7 {
		shown = strconv.FormatFloat(value, 'g', 5, 64)
	}
	r.add(widget{look: textBox, label: name, text: shown, box: box, tip: "click, and type " + name, enter: func(text string) {
		typed, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(typed) || math.IsInf(typed, 0) {
			e.warn(fmt.Sprintf("refused: %s is %q: type a number", name, text))
			return
		}
		set(typed)
	}})
}

// number is a slider, and a box to type in.
func (r *rows) number(name string, s span, value float64, set func(float64)) {
	e, row := r.Editor, r.next()
	track := image.Rect(row.Min.X, row.Min.Y, row.Max.X-numberWidth-gap, row.Max.Y)
	r.add(widget{look: slider, label: name, box: track, share: (value - s.low) / (s.high - s.low), slide: func() {
		share := float64(e.in.At.X-track.Min.X) / float64(track.Dx())
		set(min(max(rounded(s.low+share*(s.high-s.low), decade((s.high-s.low)/50)), s.low), s.high))
	}})
	r.numberBox(name, image.Rect(track.Max.X+gap, row.Min.Y, row.Max.X, row.Max.Y), value, set)
}

// derived is a number that takes an edit of the scene to set.
func (r *rows) derived(name string, s span, value float64, set func(*scene.Scene, float64)) {
	e := r.Editor
	r.number(name, s, value, func(value float64) {
		e.edit("set "+name, func(s *scene.Scene) { set(s, value) })
	})
}

// field is a number that a scene holds.
func (r *rows) field(name string, s span, in func(*scene.Scene) *float64) {
	r.derived(name, s, *in(r.scene), func(s *scene.Scene, value float64) { *in(s) = value })
}

// toggle returns a button that sets or clears something.
func (r *rows) toggle(name, tip string, on bool, set func(*scene.Scene, bool)) widget {
	e, status := r.Editor, "set "+name
	if on {
		status = "cleared " + name
	}
	return widget{label: name, tip: tip, chosen: on, press: func() { e.edit(status, func(s *scene.Scene) { set(s, !on) }) }}
}

// colorField is a swatch, which opens to show its channels, and a box to type it in.
func (r *rows) colorField(name string, value color.RGBA, set func(*scene.Scene, color.RGBA)) {
	e, row, isOpen := r.Editor, r.next(), r.panel.color == name
	take := func(c color.RGBA) { e.edit("set "+name, func(s *scene.Scene) { set(s, rgb(c.R, c.G, c.B)) }) }
	open := func() {
		if e.panel.color = name; isOpen {
			e.panel.color = ""
		}
	}
	box := image.Rect(row.Max.X-numberWidth, row.Min.Y, row.Max.X, row.Max.Y)
	swatch := image.Rect(box.Min.X-gap-44, row.Min.Y, box.Min.X-gap, row.Max.Y)
	const tip = "show or hide its red, green and blue"
	r.add(widget{label: name, text: " ", tip: tip, chosen: isOpen, press: open, box: image.Rect(row.Min.X, row.Min.Y, swatch.Min.X, row.Max.Y)})
	r.add(widget{color: rgb(value.R, value.G, value.B), tip: tip, chosen: isOpen, press: open, box: swatch})
	r.add(widget{look: textBox, label: name, text: fmt.Sprintf("%02x%02x%02x", value.R, value.G, value.B), tip: "click, and type rrggbb", box: box, enter: func(text string) {
		channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
		if err != nil || len(channels) != 3 {
			e.warn(fmt.Sprintf("refused: %s is %q: type a colour as rrggbb", name, text))
			return
		}
		take(rgb(channels[0], channels[1], channels[2]))
	}})
	if !isOpen {
		return
	}
	r.left += 2 * margin
	for i, channel := range [...]string{"Red", "Green", "Blue"} {
		channels := [...]uint8{value.R, value.G, value.B}
		r.number(channel, span{0, 255}, float64(channels[i]), func(level float64) {
			channels[i] = uint8(min(max(level, 0), 255))
			take(rgb(channels[0], channels[1], channels[2]))
		})
	}
	r.left -= 2 * margin
}

// waterPicker heads the tabs that are of a water, and returns its index if there is one.
func (r *rows) waterPicker() (index int, found bool) {
	e, count := r.Editor, len(r.scene.Waters)
	if count == 0 {
		r.heading("There is no water yet. Choose Water on the tool bar, and drag in the scene.")
		return 0, false
	}
	index = e.editedWater()
	r.buttons(1, widget{label: fmt.Sprintf("Water %d of %d", index+1, count), tip: "choose the next water", press: func() {
		e.choose(item{water, (index + 1) % count})
		e.say("chose " + e.chosen.String())
	}})
	return index, true
}

// numberOf is a number that a T holds.
type numberOf[T any] struct {
	name string
	span span
	in   func(*T) *float64
}

// fieldsOf lays out the numbers of a part of the scene. shown is that part, and part finds it for an edit.
func fieldsOf[T any](r *rows, shown T, part func(*scene.Scene) *T, numbers ...numberOf[T]) {
	for _, n := range numbers {
		r.derived(n.name, n.span, *n.in(&shown), func(s *scene.Scene, value float64) { *n.in(part(s)) = value })
	}
}
