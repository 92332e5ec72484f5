package region

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
)

// border says what lies beyond a grid. Past an open side, the outermost row or column carries on.
type border uint8

const (
	closedBorder border = iota
	openBorder
	surfacedBorder // open, but for the top
	borders
)

func (b border) opens(side int) bool { return b == openBorder || b == surfacedBorder && side != top }

// layout places a grid of cells on the plane.
type layout struct {
	origin, cell geom.Point
	size         image.Point
	border       border
}

func (l *layout) corner(at image.Point) geom.Point {
	return geom.Pt(l.origin.X+float64(at.X)*l.cell.X, l.origin.Y+float64(at.Y)*l.cell.Y)
}

// cover returns the box of some cells. Those on an open side are drawn out as far as reach.
func (l *layout) cover(cells image.Rectangle, reach geom.Box) geom.Box {
	box := geom.Box{Min: l.corner(cells.Min), Max: l.corner(cells.Max)}
	if l.border == closedBorder {
		return box
	}
	if cells.Min.X <= 0 {
		box.Min.X = min(box.Min.X, reach.Min.X)
	}
	if cells.Min.Y <= 0 && l.border.opens(top) {
		box.Min.Y = min(box.Min.Y, reach.Min.Y)
	}
	if cells.Max.X >= l.size.X {
		box.Max.X = max(box.Max.X, reach.Max.X)
	}
	if cells.Max.Y >= l.size.Y {
		box.Max.Y = max(box.Max.Y, reach.Max.Y)
	}
	return box
}

// cellAt returns the cell that holds a point, if one does.
func (l *layout) cellAt(p geom.Point) (image.Point, bool) {
	x, y := (p.X-l.origin.X)/l.cell.X, (p.Y-l.origin.Y)/l.cell.Y
	cols, rows := float64(l.size.X), float64(l.size.Y)
	if l.border != closedBorder {
		x, y = geom.Clamp(x, 0, cols-1), min(y, rows-1)
		if l.border.opens(top) {
			y = max(y, 0)
		}
	}
	return image.Pt(int(x), int(y)), x >= 0 && y >= 0 && x < cols && y < rows
}

// cellsIn returns the cells that touch a box, or else the nearest. It counts one past each far side.
func (l *layout) cellsIn(box geom.Box) image.Rectangle {
	const slack = 1e-3 // of a cell, for rounding
	cell := func(p geom.Point, nudge float64, last image.Point) image.Point {
		x, y := (p.X-l.origin.X)/l.cell.X+nudge, (p.Y-l.origin.Y)/l.cell.Y+nudge
		return image.Pt(int(math.Floor(geom.Clamp(x, 0, float64(last.X)))), int(math.Floor(geom.Clamp(y, 0, float64(last.Y)))))
	}
	one := image.Pt(1, 1)
	return image.Rectangle{Min: cell(box.Min, -slack, l.size.Sub(one)), Max: cell(box.Max, slack, l.size).Add(one)}
}

// single returns the rectangle of one cell.
func single(at image.Point) image.Rectangle { return geom.RectAt(at, image.Pt(1, 1)) }

// runFrom returns the cells among some that are alike, in a line from the first. It returns false
// if the line begins earlier, so that each is found once.
func runFrom(first, step image.Point, among image.Rectangle, alike func(image.Point) bool) (image.Rectangle, bool) {
	if before := first.Sub(step); before.In(among) && alike(before) {
		return image.Rectangle{}, false
	}
	last := first
	for last.Add(step).In(among) && alike(last.Add(step)) {
		last = last.Add(step)
	}
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}, true
}
