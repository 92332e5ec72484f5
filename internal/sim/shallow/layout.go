package shallow

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/region"
)

const (
	// MaxSide is the most cells along a side of a grid.
	MaxSide = 4096
	// CellBytes is what a world counts for each.
	CellBytes = 60

	// finestCell is in metres. Finer ones would need many steps to a tick.
	finestCell = 0.2
	// A bed that is coarser than coarseCell is cut finer, while that leaves it at most fewCells along a side.
	coarseCell, fewCells = 1.0, 256
	// A shelf's cells are shelfCell wide, or wider to keep to mostShelfCells along a side.
	shelfCell, mostShelfCells = 0.25, 512
)

// Layout is where a grid's cells lie, in metres.
type Layout struct {
	Corner, Cell geom.Point
	// Cols and Rows are not whole numbers by type, so that an absurd size can be told.
	Cols, Rows float64
	// Open says that the outermost cells lie past the map, and keep their starting depth.
	Open bool
}

// LayoutOf returns the grid that covers a shape and its bed. That of an endless shape has endless sides.
func LayoutOf(shape region.Region, depth basin.Depth, perMetre float64) Layout {
	const rounding = 1e-6 // of a cell
	box, open := flow.Footprint(shape)
	box = box.Scale(1 / perMetre)
	if box.Endless() {
		return Layout{Cols: math.Inf(1), Rows: math.Inf(1)}
	}
	l, anchor := Layout{Open: open}, box.Min
	if bed := depth.Bed(); bed != nil {
		area, cell := bed.Area.Scale(1/perMetre), bed.Cell().Mul(1/perMetre)
		box, anchor = box.Union(area), area.Min
		l.Cell = geom.Pt(cellOverBed(cell.X, box.Size().X), cellOverBed(cell.Y, box.Size().Y))
	} else {
		pitch := box.Size()
		if tiles, is := shape.(*region.Cells); is {
			pitch = geom.Square(tiles.Size() / perMetre)
		}
		wanted := max(shelfCell, max(box.Size().X, box.Size().Y)/mostShelfCells)
		l.Cell = geom.Pt(pitch.X/max(math.Floor(pitch.X/wanted+rounding), 1), pitch.Y/max(math.Floor(pitch.Y/wanted+rounding), 1))
		l.Cell = geom.Pt(cellOverBed(l.Cell.X, math.Inf(1)), cellOverBed(l.Cell.Y, math.Inf(1)))
	}
	cells := geom.Translate(anchor.Mul(-1)).Then(geom.ScaleAxes(geom.Pt(1/l.Cell.X, 1/l.Cell.Y))).Cover(box).Grow(-rounding).Whole()
	if open {
		cells = cells.Grow(1)
	}
	l.Corner, l.Cols, l.Rows = anchor.Add(geom.ScaleAxes(l.Cell).Apply(cells.Min)), cells.Size().X, cells.Size().Y
	return l
}

func cellOverBed(cell, extent float64) float64 {
	for cell > coarseCell && 2*extent/cell <= fewCells {
		cell /= 2
	}
	return cell * math.Ceil(finestCell/cell-1e-9)
}

// Fits reports whether it is within MaxSide.
func (l *Layout) Fits() bool { return l.inner().Size().X <= MaxSide && l.inner().Size().Y <= MaxSide }

// inner returns the cells that are on the map.
func (l *Layout) inner() geom.Box {
	cells := geom.Box{Max: geom.Pt(l.Cols, l.Rows)}
	if l.Open {
		return cells.Grow(-1)
	}
	return cells
}

// Map returns the box that the water stays in.
func (l *Layout) Map() geom.Box { return l.FromCells().Cover(l.inner()) }

// FromCells takes a place in cells, from the grid's corner, to metres.
func (l *Layout) FromCells() geom.Affine {
	return geom.ScaleAxes(l.Cell).Then(geom.Translate(l.Corner))
}

func (l *Layout) toCells(p geom.Point) geom.Point {
	return geom.Pt((p.X-l.Corner.X)/l.Cell.X, (p.Y-l.Corner.Y)/l.Cell.Y)
}

func (l *Layout) cells() image.Rectangle { return image.Rect(0, 0, int(l.Cols), int(l.Rows)) }

// cellsOver returns those that a box touches, which may be endless.
func (l *Layout) cellsOver(box geom.Box) image.Rectangle {
	return geom.Box{Min: l.toCells(box.Min), Max: l.toCells(box.Max)}.Intersect(geom.BoxOf(l.cells())).Cells().Intersect(l.cells())
}

func (l *Layout) centre(cell image.Point) geom.Point {
	return geom.Pt(l.Corner.X+(float64(cell.X)+0.5)*l.Cell.X, l.Corner.Y+(float64(cell.Y)+0.5)*l.Cell.Y)
}

// onRim reports whether a cell lies past an open edge.
func (l *Layout) onRim(cell image.Point) bool { return l.Open && !cell.In(l.cells().Inset(1)) }

func (l *Layout) cellArea() float64 { return l.Cell.X * l.Cell.Y }
