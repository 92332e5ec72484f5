package liquid

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/region"
)

const (
	// MaxSide is the most cells along a side of a water's shape.
	MaxSide = 16384
	// Cells are from finestCell to coarsestCell metres wide, and plainCell where no tile map gives them a size.
	finestCell, coarsestCell, plainCell = 1.0 / 16, 1.0, 0.25
)

// layout is where the cells lie.
type layout struct {
	// Corner is that of cell (0, 0), and Cell its side, in metres.
	Corner geom.Point
	Cell   float64
	// First and End bound the cells, which have sky over them. They grow to take in the solids.
	First, End image.Point
	// Open says that water leaves by the sides and the bottom, unless the shape has water there.
	Open bool
}

// Fits reports whether a shape is within MaxSide.
func Fits(shape region.Region, perMetre float64) bool {
	box, _ := flow.Footprint(shape)
	cell := plainCell
	if tiles, is := shape.(*region.Cells); is {
		cell = cellOver(tiles.Size() / perMetre)
	}
	return max(box.Size().X, box.Size().Y) <= MaxSide*cell*perMetre
}

func cellOver(tile float64) float64 {
	return tile * math.Ceil(finestCell/tile-1e-9) / math.Ceil(tile/coarsestCell-1e-9)
}

// layoutOf takes the cells of the finest tile map among the shape and the solids that keeps within MaxSide.
func layoutOf(s *flow.Setting) layout {
	box, open := flow.Footprint(s.Shape)
	box = box.Scale(1 / s.PerMetre)
	l, finest := layout{Corner: geom.Pt(box.Min.X, box.Max.Y), Cell: plainCell, Open: open}, math.Inf(1)
	try := func(shape region.Region, origin geom.Point) {
		if tiles, is := shape.(*region.Cells); is {
			if cell := cellOver(tiles.Size() / s.PerMetre); cell < finest && max(box.Size().X, box.Size().Y) <= MaxSide*cell {
				// The corner is kept by the water, so that the numbers of its cells are small.
				origin = origin.Mul(1 / s.PerMetre)
				l.Corner, l.Cell, finest = origin.Add(box.Min.Sub(origin).Mul(1/cell).Floor().Mul(cell)), cell, cell
			}
		}
	}
	try(s.Shape, geom.Point{})
	for i := range s.Solids.Len() {
		if solid := s.Solids.Member(i); solid.Heading == 0 {
			try(solid.Shape, solid.Origin.Sub(s.Origin))
		}
	}
	cells := l.cellsOver(box)
	l.First, l.End = cells.Min, cells.Max
	l.takeIn(s)
	return l
}

// FitsSolids reports whether every solid is a tile map on the cells.
func (c *Columns) FitsSolids() bool {
	s := &c.setting
	whole := func(metres float64) bool { return math.Abs(math.Remainder(metres/c.Cell, 1)) < 1e-3 }
	for i := range s.Solids.Len() {
		solid := s.Solids.Member(i)
		corner := solid.Origin.Sub(s.Origin).Mul(1 / s.PerMetre).Sub(c.Corner)
		if tiles, is := solid.Shape.(*region.Cells); !is || tiles.Set() != nil || solid.Heading != 0 || !whole(tiles.Size()/s.PerMetre) || !whole(corner.X) || !whole(corner.Y) {
			return false
		}
	}
	return true
}

// cellsOver returns those that a box has more than a sliver of, as far as MaxSide each way.
func (l *layout) cellsOver(box geom.Box) image.Rectangle {
	cells := box.Move(l.Corner.Mul(-1)).Scale(1 / l.Cell).Grow(-1e-6)
	if cells = cells.Intersect(geom.Box{}.Grow(MaxSide + 1)); cells.Empty() {
		return image.Rectangle{}
	}
	return cells.Cells()
}

// takeIn grows a closed grid round the shape and the solids. Endless ground adds a row, and columns to each side.
func (l *layout) takeIn(s *flow.Setting) {
	shape, _ := flow.Footprint(s.Shape)
	all := image.Rectangle{Min: l.First, Max: l.End}.Union(l.cellsOver(shape.Scale(1 / s.PerMetre)))
	for i := 0; i < s.Solids.Len() && !l.Open; i++ {
		box := s.BoxInMetres(s.Solids.BoundsOf(i))
		if footprint, _ := flow.Footprint(s.Solids.Member(i).Shape); s.Solids.Member(i).Heading == 0 {
			box = s.BoxInMetres(footprint.Move(s.Solids.Member(i).Origin))
		}
		if math.IsInf(box.Max.Y, 1) {
			box.Max.Y = box.Min.Y + l.Cell
		}
		if !math.IsInf(box.Min.Y, -1) {
			all = all.Union(l.cellsOver(box))
		}
	}
	l.First, l.End = all.Min, all.Max
}

// has reports whether there is a column. An open grid has one past each edge.
func (l *layout) has(index int) bool {
	return index >= l.First.X && index < l.End.X || l.pastEdge(index)
}

func (l *layout) pastEdge(index int) bool {
	return l.Open && (index == l.First.X-1 || index == l.End.X)
}

func (l *layout) indexAt(x float64) int { return geom.Floor((x - l.Corner.X) / l.Cell) }

func (l *layout) lengthAt(y float64) length {
	return length(math.Round(geom.Clamp((y-l.Corner.Y)/l.Cell, -1<<31, 1<<31) * float64(full)))
}

// metres returns the Y of a height.
func (l *layout) metres(y length) float64 { return l.Corner.Y + l.thickness(y) }

func (l *layout) thickness(depth length) float64 { return float64(depth) * (l.Cell / float64(full)) }

// cubicMetres returns those of a volume.
func (l *layout) cubicMetres(volume length) float64 { return l.thickness(volume) * l.Cell }

// centre returns that of a cell. One past an edge is a copy of that on it.
func (l *layout) centre(index, row int) geom.Point {
	index = min(max(index, l.First.X), l.End.X-1)
	return l.Corner.Add(geom.Pt(float64(index)+0.5, float64(row)+0.5).Mul(l.Cell))
}

func (l *layout) boxOf(index int, over span) geom.Box {
	left := l.Corner.X + float64(index)*l.Cell
	return geom.Box{Min: geom.Pt(left, l.metres(over.top)), Max: geom.Pt(left+l.Cell, l.metres(over.floor))}
}

// Map returns the box that the water stays in, which has no top.
func (l *layout) Map() geom.Box {
	box := geom.BoxOf(image.Rectangle{Min: l.First, Max: l.End}).Scale(l.Cell).Move(l.Corner)
	box.Min.Y = math.Inf(-1)
	return box
}

// Reaches implements flow.Simulation.
func (l *layout) Reaches(p geom.Point) bool { return l.Map().Holds(p) }
