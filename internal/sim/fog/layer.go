// Package fog holds the top and bottom heights of a cloud sea. Layers are immutable, and an edit
// shares every chunk that it does not touch.
package fog

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// ChunkSide is the cells along a side of a chunk.
const ChunkSide = 8

// Cell is the heights of the cloud in one place, in metres. Where they are equal there is none.
type Cell struct{ Bottom, Top float32 }

// Chunk is a square of cells. Those past the layer's edge repeat the last.
type Chunk struct {
	Cells     [ChunkSide * ChunkSide]Cell
	Low, High float64
	// Cloud holds the layer's cells that have any, and Floor and Roof bound their heights.
	Cloud       image.Rectangle
	Floor, Roof float64
}

// Cloudy reports whether any cell has cloud.
func (c *Chunk) Cloudy() bool { return !c.Cloud.Empty() }

// Layer is a grid of cells, in the game's units.
type Layer struct {
	region.Grid
	Across    int
	Chunks    []*Chunk
	Low, High float64
	// CloudyShare is that of the chunks, and MeanHull the mean thickness from their floors to their roofs, with none for the rest.
	CloudyShare, MeanHull float64
	cost                  *budget.Cost // of the chunks
}

// Held is what a components.Layer holds: a layer, or the reason why there is none.
type Held struct {
	layer *Layer
	err   error
}

// Hold wraps a layer or an error.
func Hold(layer *Layer, err error) Held { return Held{layer, err} }

// Layer returns nil for the zero value and for a bad one.
func (h Held) Layer() (*Layer, error) { return h.layer, h.err }

// Costs returns those of the layer's parts.
func (h Held) Costs() budget.Costs {
	if h.layer == nil {
		return budget.Costs{}
	}
	return budget.Costs{h.layer.cost}
}

// New takes a cell for each of a grid's, row by row.
func New(grid region.Grid, cells []Cell) *Layer {
	l := &Layer{Grid: grid, Across: (grid.Cols + ChunkSide - 1) / ChunkSide}
	l.Chunks = make([]*Chunk, l.Across*((grid.Rows+ChunkSide-1)/ChunkSide))
	return l.With(image.Rect(0, 0, grid.Cols, grid.Rows), func(col, row int) Cell { return cells[row*grid.Cols+col] })
}

// Over returns the same cells on a grid of another area.
func (l *Layer) Over(grid region.Grid) *Layer {
	moved := *l
	moved.Grid = grid
	return &moved
}

// At returns a cell. Beyond the grid, its edge carries on.
func (l *Layer) At(col, row int) Cell {
	col, row = min(max(col, 0), l.Cols-1), min(max(row, 0), l.Rows-1)
	return l.Chunks[row/ChunkSide*l.Across+col/ChunkSide].Cells[row%ChunkSide*ChunkSide+col%ChunkSide]
}

// With returns the layer with new cells in an area.
func (l *Layer) With(area image.Rectangle, cell func(col, row int) Cell) *Layer {
	next := *l
	next.cost = &budget.Cost{GridBytes: 8 * l.Cols * l.Rows}
	next.Chunks, next.Low, next.High = slices.Clone(l.Chunks), math.Inf(1), math.Inf(-1)
	next.CloudyShare, next.MeanHull = 0, 0
	for i := range next.Chunks {
		if corner := image.Pt(i%l.Across, i/l.Across).Mul(ChunkSide); area.Overlaps(image.Rect(0, 0, ChunkSide, ChunkSide).Add(corner)) {
			chunk := &Chunk{Low: math.Inf(1), High: math.Inf(-1), Floor: math.Inf(1), Roof: math.Inf(-1)}
			for n := range chunk.Cells {
				c, at := &chunk.Cells[n], image.Pt(min(corner.X+n%ChunkSide, l.Cols-1), min(corner.Y+n/ChunkSide, l.Rows-1))
				if at.In(area) {
					*c = cell(at.X, at.Y)
				} else {
					*c = l.At(at.X, at.Y)
				}
				bottom, top := float64(c.Bottom), float64(c.Top)
				if chunk.Low, chunk.High = min(chunk.Low, bottom), max(chunk.High, top); top > bottom {
					chunk.Floor, chunk.Roof = min(chunk.Floor, bottom), max(chunk.Roof, top)
					chunk.Cloud = chunk.Cloud.Union(geom.RectAt(at, image.Pt(1, 1)))
				}
			}
			next.Chunks[i] = chunk
		}
		next.Low, next.High = min(next.Low, next.Chunks[i].Low), max(next.High, next.Chunks[i].High)
		if chunk, share := next.Chunks[i], 1/float64(len(next.Chunks)); chunk.Cloudy() {
			next.CloudyShare += share
			next.MeanHull += share * (chunk.Roof - chunk.Floor)
		}
	}
	return &next
}

// CellsUnder returns the cells that a box touches.
func (l *Layer) CellsUnder(box geom.Box) image.Rectangle {
	if box = box.Intersect(l.Area); box.Empty() {
		return image.Rectangle{}
	}
	least, most, cell := box.Min.Sub(l.Area.Min), box.Max.Sub(l.Area.Min), l.Cell()
	return image.Rect(int(least.X/cell.X), int(least.Y/cell.Y), min(int(most.X/cell.X)+1, l.Cols), min(int(most.Y/cell.Y)+1, l.Rows))
}

// CloudIn returns the cells round the cloud in some chunks, and its lowest and highest.
func (l *Layer) CloudIn(chunks image.Rectangle) (cells image.Rectangle, floor, roof float64) {
	floor, roof = math.Inf(1), math.Inf(-1)
	chunks = chunks.Intersect(image.Rect(0, 0, l.Across, len(l.Chunks)/l.Across))
	for row := chunks.Min.Y; row < chunks.Max.Y; row++ {
		for _, chunk := range l.Chunks[row*l.Across:][chunks.Min.X:chunks.Max.X] {
			if chunk.Cloudy() {
				cells, floor, roof = cells.Union(chunk.Cloud), min(floor, chunk.Floor), max(roof, chunk.Roof)
			}
		}
	}
	return cells, floor, roof
}
