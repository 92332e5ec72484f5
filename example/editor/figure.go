package editor

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/components"
)

// form says how a shape can be edited.
type form int

const (
	endless   form = iota
	rectangle      // is resized
	polygon        // is resized, and its points are moved
	cells          // is painted, and grows
	mask           // or tiles: is painted within its grid
)

// figure is what the editor knows of a Shape, in the shape's own coordinates. It is never changed.
type figure struct {
	form   form
	bounds box
	open   bool // it has open edges
	edges  [][2]components.Point

	loops [][]components.Point // of a rectangle or a polygon: the outline, and then the holes

	grid    grid    // that WithCell edits
	cell    float64 // the size of Cells
	samples grid    // of wet; for Cells, the same
	wet     []bool
	runs    []box // that cover it
}

// grid is a box that is cut into cells.
type grid struct {
	cols, rows int
	bounds     box
}

func (g grid) corner(col, row int) components.Point {
	return g.bounds.at(components.Point{float64(col) / float64(g.cols), float64(row) / float64(g.rows)})
}

func (g grid) cellBox(col, row int) box { return box{g.corner(col, row), g.corner(col+1, row+1)} }

// cellAt may return a cell that is outside.
func (g grid) cellAt(p components.Point) image.Point {
	share := g.bounds.share(p)
	return image.Pt(int(math.Floor(share[0]*float64(g.cols))), int(math.Floor(share[1]*float64(g.rows))))
}

func (g grid) cells() image.Rectangle { return image.Rect(0, 0, g.cols, g.rows) }

func outlined(form form, loops ...[]components.Point) *figure {
	f := &figure{form: form, loops: loops, bounds: boxAround(loops[0]...)}
	for _, loop := range loops {
		for i, p := range loop {
			f.edges = append(f.edges, [2]components.Point{p, loop[(i+1)%len(loop)]})
		}
	}
	return f
}

func rastered(form form, g, samples grid, isWet func(col, row int) bool) *figure {
	f := &figure{form: form, bounds: g.bounds, grid: g, samples: samples, wet: make([]bool, samples.cols*samples.rows)}
	for i := range f.wet {
		f.wet[i] = isWet(i%samples.cols, i/samples.cols)
	}
	for row := range samples.rows + 1 {
		eachRun(samples.cols, func(col int) bool { return f.isWet(col, row) }, func(from, to int) {
			f.runs = append(f.runs, box{samples.corner(from, row), samples.corner(to, row+1)})
		})
		eachRun(samples.cols, func(col int) bool { return f.isWet(col, row) != f.isWet(col, row-1) }, func(from, to int) {
			f.edges = append(f.edges, [2]components.Point{samples.corner(from, row), samples.corner(to, row)})
		})
	}
	for col := range samples.cols + 1 {
		eachRun(samples.rows, func(row int) bool { return f.isWet(col, row) != f.isWet(col-1, row) }, func(from, to int) {
			f.edges = append(f.edges, [2]components.Point{samples.corner(col, from), samples.corner(col, to)})
		})
	}
	return f
}

// eachRun visits the stretches of 0 to count in which a test passes.
func eachRun(count int, passes func(int) bool, visit func(from, to int)) {
	for i := 0; i < count; i++ {
		from := i
		for i < count && passes(i) {
			i++
		}
		if i > from {
			visit(from, i)
		}
	}
}

func (f *figure) paints() bool { return f.form == cells || f.form == mask }

func (f *figure) isWet(col, row int) bool {
	return image.Pt(col, row).In(f.samples.cells()) && f.wet[row*f.samples.cols+col]
}

func (f *figure) holds(p components.Point) (inside bool) {
	if f.paints() {
		cell := f.samples.cellAt(p)
		return f.isWet(cell.X, cell.Y)
	}
	for _, edge := range f.edges {
		a, b := edge[0], edge[1]
		if (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0]+(b[0]-a[0])*(p[1]-a[1])/(b[1]-a[1]) {
			inside = !inside
		}
	}
	return inside
}

// shape makes a rectangle, a polygon or cells from the fields, which is how a copy with some changed becomes an edit.
func (f figure) shape() (shape components.Shape) {
	switch f.form {
	case rectangle:
		b := boxAround(f.loops[0]...)
		shape = components.Rect(b.low[0], b.low[1], tidy(b.size()[0]), tidy(b.size()[1]))
	case polygon:
		return components.Polygon(f.loops[0], f.loops[1:]...)
	default:
		shape = components.Cells(f.grid.cols, f.grid.rows, f.cell, f.isWet)
	}
	if f.open {
		return shape.WithOpenEdges()
	}
	return shape
}

// mapped returns the shape with each point of its loops moved.
func (f figure) mapped(move func(components.Point) components.Point) components.Shape {
	loops := make([][]components.Point, len(f.loops))
	for i, loop := range f.loops {
		for _, p := range loop {
			loops[i] = append(loops[i], tidyPoint(move(p)))
		}
	}
	f.loops = loops
	return f.shape()
}

// fitted returns the shape stretched to other bounds.
func (f figure) fitted(to box) components.Shape {
	return f.mapped(func(p components.Point) components.Point { return to.at(f.bounds.share(p)) })
}

// spliced returns the polygon with some points in place of those from one index up to another. A hole that is left
// with under three is closed.
func (f figure) spliced(loop, from, to int, points ...components.Point) components.Shape {
	f.loops = slices.Clone(f.loops)
	f.loops[loop] = slices.Concat(f.loops[loop][:from], points, f.loops[loop][to:])
	if loop > 0 && len(f.loops[loop]) < 3 {
		f.loops = slices.Delete(f.loops, loop, loop+1)
	}
	return f.shape()
}
