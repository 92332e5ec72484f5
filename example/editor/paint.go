package editor

import (
	"fmt"
	"image"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

// mostCells bounds the side that painting grows a grid to. Much past it, a scene packs the cells into an image.
const mostCells = 1024

// paintTool fills and clears cells.
type paintTool struct {
	spread int // the brush is one more cell across than this
}

// target returns the grid that is chosen, or else that under the pointer, if it is of the tool's kind.
func (t *paintTool) target(e *Editor) item {
	paints := func(it item) bool { return it.kind == e.mode.adds() && e.figureOf(it).paints() }
	if paints(e.chosen) {
		return e.chosen
	}
	return e.topmost(func(it item) bool { return paints(it) && e.shows(it, e.in.cursor()) })
}

func (t *paintTool) update(e *Editor) {
	if e.in.deletes() {
		e.deleteChosen()
	}
	if !e.in.Pressed {
		return
	}
	it := t.target(e)
	if it.kind == nothing && e.stroke == eraseStroke {
		e.warn(fmt.Sprintf("there is no painted %v here to erase", e.mode.adds()))
		return
	}
	if it.kind == nothing {
		if it = t.create(e); it.kind == nothing {
			return
		}
	}
	e.choose(it)
	last := e.in.cursor()
	e.gesture.move = func() {
		from, hitFrom := e.camera.pick(last, e.placementOf(it).up)
		to, hitTo := e.camera.pick(e.in.cursor(), e.placementOf(it).up)
		if last = e.in.cursor(); hitFrom && hitTo {
			t.paint(e, it, from, to)
		}
	}
	e.gesture.release = func() {
		// With no cells it could not be seen or picked.
		if f := e.figureOf(it); f.form == cells && len(f.runs) == 0 && e.dragging {
			e.deleteChosen()
		}
	}
	e.gesture.move()
}

// create adds a grid of one cell. All new grids line up with each other.
func (t *paintTool) create(e *Editor) item {
	if _, hit := e.aim(0); !hit {
		return item{}
	}
	at, _ := e.camera.pick(e.in.cursor(), 0)
	cell := t.newGrid(e).cellAt(at)
	k, shape := e.mode.adds(), components.Cells(1, 1, e.cell, func(_, _ int) bool { return true })
	if !e.edit("painted", func(s *scene.Scene) { e.appendShape(s, k, shape, tidyPoint(pointOf(cell).Mul(e.cell))) }) {
		return item{}
	}
	return k.last(e.scene)
}

func (t *paintTool) newGrid(e *Editor) grid {
	return grid{cols: 1, rows: 1, bounds: box{high: components.Point{e.cell, e.cell}}}
}

// dab returns the cells under the brush.
func (t *paintTool) dab(g grid, local components.Point) image.Rectangle {
	return image.Rect(0, 0, t.spread+1, t.spread+1).Add(g.cellAt(local)).Sub(image.Pt(t.spread/2, t.spread/2))
}

// paint dabs all along a line, so that a quick stroke leaves no gaps.
func (t *paintTool) paint(e *Editor, it item, from, to components.Point) {
	f, place, fills := e.figureOf(it), e.placementOf(it), e.stroke == paintStroke
	from, to = place.toLocal(from), place.toLocal(to)
	shape, position, extent := *it.in(e.scene).shape, *it.in(e.scene).position, f.grid.cells()
	if wanted := extent.Union(t.dab(f.grid, from)).Union(t.dab(f.grid, to)); fills && wanted != extent {
		if reason := e.whyFixed(it, wanted); reason != "" {
			defer e.warn("the grid cannot grow that way: " + reason)
		} else {
			extent = wanted
			shape = components.Cells(extent.Dx(), extent.Dy(), f.cell, func(col, row int) bool { return f.isWet(col+extent.Min.X, row+extent.Min.Y) })
			_, up := e.camera.split(position)
			position = e.camera.join(tidyPoint(place.toMap(f.grid.corner(extent.Min.X, extent.Min.Y))), up)
		}
	}
	steps := min(math.Ceil(2*pointOf(f.grid.cellAt(to).Sub(f.grid.cellAt(from))).Len())+1, 4*components.MaxGridSide)
	dabbed := map[image.Point]bool{}
	for i := 0.0; i <= steps; i++ {
		dab := t.dab(f.grid, from.Add(to.Sub(from).Mul(i/steps))).Intersect(extent).Sub(extent.Min)
		for n := range dab.Dx() * dab.Dy() {
			dabbed[dab.Min.Add(image.Pt(n%dab.Dx(), n/dab.Dx()))] = true
		}
	}
	changed := extent != f.grid.cells()
	for cell := range dabbed {
		if was := cell.Add(extent.Min); f.form == cells && f.isWet(was.X, was.Y) == fills {
			continue
		}
		var err error
		if shape, err = shape.WithCell(cell.X, cell.Y, fills); err != nil {
			e.warn("refused: " + err.Error())
			return
		}
		changed = true
	}
	if changed && f.form == mask {
		e.survey.repainted(shape, f)
	}
	if changed {
		e.edit("painted", func(s *scene.Scene) {
			it.reshape(s, shape)
			it.moveTo(s, position)
		})
	}
}

// whyFixed returns why a grid cannot grow to have some cells, or nothing if it can.
func (e *Editor) whyFixed(it item, wanted image.Rectangle) string {
	switch f := e.figureOf(it); {
	case f.form == mask:
		return "it is a mask or a tile map"
	case f.open:
		return "its edges are open"
	case wanted.Dx() > max(mostCells, f.grid.cols) || wanted.Dy() > max(mostCells, f.grid.rows):
		return fmt.Sprintf("it would be over %d cells long", mostCells)
	case it.kind == water && wanted.Min != image.Point{}: // which moves its position
		if w := e.scene.Waters[it.index]; e.survey.shelf(e.scene, w.Depth) == nil || w.Current != (components.Current{}) {
			return "its bed or its current would move"
		}
	}
	return ""
}

func (t *paintTool) draw(e *Editor, p *pen) {
	g, place := t.newGrid(e), placement{}
	if it := t.target(e); it.kind != nothing {
		g, place = e.figureOf(it).grid, e.placementOf(it)
	}
	if at, hit := e.camera.pick(e.in.cursor(), place.up); hit && e.in.At.In(e.canvas) {
		dab := t.dab(g, place.toLocal(at))
		under := box{g.corner(dab.Min.X, dab.Min.Y), g.corner(dab.Max.X, dab.Max.Y)}
		p.outline(outlined(rectangle, under.corners()).edges, place, hud.Gold())
	}
}

func (t *paintTool) help(e *Editor) string {
	switch it := t.target(e); {
	case e.stroke == eraseStroke:
		return fmt.Sprintf("drag: clear cells of a painted %v", e.mode.adds())
	case it.kind != nothing:
		return fmt.Sprintf("drag: paint cells of %v   Esc: leave it, to start another", it)
	}
	return fmt.Sprintf("drag: paint a new %v, cell by cell", e.mode.adds())
}
