package editor

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

func turn() span { return span{-3.14, 3.14} }

// metres returns a span in the game's units.
func (r *rows) metres(low, high float64) span { return span{low * r.metre(), high * r.metre()} }

// itemFields is the Item tab: the tool's settings, and the fields of what is chosen or else those of the scene.
func (r *rows) itemFields() {
	r.toolFields()
	it := r.chosen
	if it.kind == nothing {
		r.sceneFields()
		return
	}
	r.heading(fmt.Sprintf("%s of %d", strings.ToUpper(it.String()[:1])+it.String()[1:], it.kind.count(r.scene)))
	r.positionField(it)
	switch it.kind {
	case water:
		r.waterFields(it)
	case solid, shelter:
		r.prismFields(it)
	case fall:
		r.fallFields(it)
	case spring:
		r.springFields(it)
	case lamp:
		r.colorField("Color", r.scene.Lamps[it.index].Color, func(s *scene.Scene, c color.RGBA) { s.Lamps[it.index].Color = c })
		r.field("Radius (m)", span{0.1, 12}, func(s *scene.Scene) *float64 { return &s.Lamps[it.index].Radius })
	}
	if it.kind.hasShape() {
		r.shapeFields(it)
	}
	r.y += margin
	e := r.Editor
	r.buttons(2, r.duplicateCommand().widget(), widget{label: "Delete", tip: "remove it (Del)", press: func() {
		e.selector.point = nil
		e.deleteChosen()
	}})
}

func (r *rows) toolFields() {
	e := r.Editor
	switch e.tool() {
	case &e.painter:
		r.heading("Brush")
		r.number("Cells across", span{1, 12}, float64(e.painter.spread+1), func(cells float64) { e.painter.spread = int(math.Round(min(max(cells, 1), 64))) - 1 })
	case &e.clouds:
		r.heading("Brush")
		var strokes []widget
		for s, name := range [...]string{"Raise", "Lower", "Smooth", "Erase"} {
			s := components.Stroke(s)
			strokes = append(strokes, widget{label: name, chosen: s == e.clouds.stroke, press: func() { e.clouds.stroke = s }})
		}
		r.buttons(len(strokes), strokes...)
		r.number("Size", span{-2, 2}, e.clouds.size, func(size float64) { e.clouds.size = min(max(size, -4), 4) })
	}
}

func (r *rows) sceneFields() {
	e := r.Editor
	r.heading("Scene")
	r.field("UnitsPerMetre", span{1, 100}, func(s *scene.Scene) *float64 { return &s.Space.UnitsPerMetre })
	r.number("Grid", r.metres(0.125, 4), e.cell, func(size float64) { e.cell = min(max(size, 0.01), 1e6) })
	r.heading("Grid is the size of new cells, and the step of Snap.")
	var list []widget
	for _, it := range itemsOf(e.scene) {
		list = append(list, widget{label: it.String(), press: func() {
			e.setMode(selectMode)
			e.choose(it)
			e.say("chose " + it.String())
		}})
	}
	r.buttons(3, list...)
}

func (r *rows) positionField(it item) {
	e, row, position := r.Editor, r.next(), *it.in(r.scene).position
	axes := 3
	if e.camera.sideOn() {
		axes = 2
	}
	for axis, name := range []string{"X", "Y", "Z"}[:axes] {
		box := column(row, axis, axes)
		label := image.Rect(box.Min.X+2*gap, box.Min.Y, box.Min.X+2*margin+gap, box.Max.Y)
		r.add(widget{look: note, label: name, box: label})
		box.Min.X = label.Max.X
		r.numberBox(name, box, position[axis], func(value float64) {
			to := position
			to[axis] = value
			e.edit("set "+name, func(s *scene.Scene) { it.moveTo(s, to) })
		})
	}
}

func (r *rows) waterFields(it item) {
	in := func(s *scene.Scene) *components.Water { return &s.Waters[it.index] }
	w := in(r.scene)
	start := func(s *scene.Scene) *components.Water {
		it.startAfresh(s)
		return in(s)
	}
	switch bed := r.survey.shelf(r.scene, w.Depth); {
	case r.camera.sideOn(): // the shape is the bed
	case bed == nil:
		r.heading("Its Depth is a grid of heights.")
	default:
		r.derived("Depth (m)", span{0.1, 20}, bed.Deepest, func(s *scene.Scene, deepest float64) { start(s).Depth = components.Shelf(deepest, bed.Width) })
		r.derived("Shelf width (m)", span{0, 20}, bed.Width, func(s *scene.Scene, width float64) { start(s).Depth = components.Shelf(bed.Deepest, width) })
	}
	r.derived("Level (m)", span{-3, 3}, w.Level, func(s *scene.Scene, level float64) { start(s).Level = level })
	r.buttons(2,
		r.toggle("Flows", "have it find its own way, and take springs", w.Flows, func(s *scene.Scene, on bool) { start(s).Flows = on }),
		r.toggle("Sharp", "have it meet other waters at a line, as lava does", w.Sharp, func(s *scene.Scene, on bool) { in(s).Sharp = on }),
	)
	if w.Flows {
		r.derived("Rainfall (mm/s)", span{0, 20}, 1000*w.Rainfall, func(s *scene.Scene, rate float64) { in(s).Rainfall = rate / 1000 })
	}
	switch {
	case r.camera.sideOn() && w.Flows:
		r.heading("Its shape is only where it starts. Add solids to hold it.")
	case r.camera.sideOn():
		r.heading("It has a surface only along a level edge.")
	}
}

func (r *rows) prismFields(it item) {
	r.field("Heading", turn(), func(s *scene.Scene) *float64 { return it.in(s).heading })
	if !r.camera.sideOn() {
		r.field("Height", r.metres(0, 10), func(s *scene.Scene) *float64 { return it.in(s).height })
		r.heading("A Height of 0 is endless.")
	}
	if it.kind == shelter {
		r.buttons(2, r.toggle("Dry", "hold the water out of it", r.scene.Shelters[it.index].Dry, func(s *scene.Scene, on bool) { s.Shelters[it.index].Dry = on }))
	}
}

func (r *rows) shapeFields(it item) {
	f := *r.figureOf(it)
	r.heading([...]string{"Its shape is endless.", "Rectangle", "Polygon", "Cells", "Its shape is a mask or tiles, which Paint and Erase edit."}[f.form])
	var toggles []widget
	switch f.form {
	case rectangle, polygon:
		for axis, name := range [...]string{"Size across", "Size down"} {
			r.derived(name, r.metres(0.25, 40), f.bounds.size()[axis], func(s *scene.Scene, size float64) {
				to := f.bounds
				to.high[axis] = to.low[axis] + max(size, 0)
				it.reshape(s, f.fitted(to))
			})
		}
	case cells:
		r.derived("Cell size", r.metres(0.125, 4), f.cell, func(s *scene.Scene, size float64) {
			resized := f
			resized.cell = size
			it.reshape(s, resized.shape())
		})
	}
	if f.form == rectangle || f.form == cells {
		toggles = append(toggles, r.toggle("Open edges", "have it carry on past its edges; flowing water leaves by them", f.open, func(s *scene.Scene, on bool) {
			opened := f
			opened.open = on
			it.reshape(s, opened.shape())
		}))
	}
	if e := r.Editor; f.form == rectangle {
		toggles = append(toggles, widget{label: "Make polygon", tip: "move its corners one by one", press: func() {
			e.edit("made it a polygon", func(s *scene.Scene) { it.reshape(s, components.Polygon(f.loops[0])) })
		}})
	}
	r.buttons(2, toggles...)
}

func (r *rows) fallFields(it item) {
	r.field("Width", r.metres(0.25, 20), func(s *scene.Scene) *float64 { return &s.Waterfalls[it.index].Width })
	drop, with := r.dropOf(r.scene.Waterfalls[it.index])
	r.derived("Drop", r.metres(0.25, 20), drop, func(s *scene.Scene, drop float64) { s.Waterfalls[it.index] = with(drop) })
	r.field("Rate (m³/s)", span{0, 10}, func(s *scene.Scene) *float64 { return &s.Waterfalls[it.index].Rate })
	r.heading("A Rate of 0 suits its width. It looks like the water at its lip, or else at its foot.")
}

func (r *rows) springFields(it item) {
	r.field("Rate (m³/s)", span{-5, 5}, func(s *scene.Scene) *float64 { return &s.Springs[it.index].Rate })
	r.heading("A negative Rate drains.")
	e, at := r.Editor, r.scene.Springs[it.index].Position
	if e.flowsAt(at) {
		return
	}
	r.note(idleSpring, warningInk())
	if still := e.stillWaterFor(at); still.kind == water {
		r.buttons(1, widget{label: fmt.Sprint("Set Flows on ", still), press: func() { e.letFlow(still, "set Flows") }})
	}
}
