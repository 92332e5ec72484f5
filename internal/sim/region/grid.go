package region

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/weakmap"
)

// Grid is a table of cells that covers Area.
type Grid struct {
	Cols, Rows int
	Area       geom.Box
	// Extent is the size of the area as it was given, which subtracting its corners would round.
	Extent geom.Point
}

// NewGrid lays cells over the area with a least corner and a size.
func NewGrid(cols, rows int, corner, extent geom.Point) Grid {
	return Grid{Cols: cols, Rows: rows, Area: geom.Box{Min: corner, Max: corner.Add(extent)}, Extent: extent}
}

// Cell returns the size of one cell.
func (g *Grid) Cell() geom.Point {
	return geom.Pt(g.Area.Size().X/float64(g.Cols), g.Area.Size().Y/float64(g.Rows))
}

// Centre returns the middle of a cell.
func (g *Grid) Centre(index int) geom.Point {
	cell := g.Cell()
	return g.Area.Min.Add(geom.Pt((float64(index%g.Cols)+0.5)*cell.X, (float64(index/g.Cols)+0.5)*cell.Y))
}

// locate returns the square of four centres that p is in, and p's place in it from 0 to 1.
func (g *Grid) locate(p geom.Point) (x, y int, within geom.Point) {
	cell := g.Cell()
	u := geom.Clamp((p.X-g.Area.Min.X)/cell.X+0.5, 0, float64(g.Cols+1))
	v := geom.Clamp((p.Y-g.Area.Min.Y)/cell.Y+0.5, 0, float64(g.Rows+1))
	return int(u), int(v), geom.Pt(u-math.Floor(u), v-math.Floor(v))
}

// Samples is an immutable table of numbers, with no place and no unit. So all that is made from one
// image can share it, whatever its area and its heights.
type Samples struct {
	Cols, Rows int
	Values     []float32
	Cost       budget.Cost

	whole extremes
	// words holds the extremes of each word's worth of a row, so that tracing skips what is far from the bank.
	words []extremes

	outlines weakmap.Map[threshold, outline]
}

// SampleBytes is what a world counts for each.
const SampleBytes = 4

type extremes struct{ least, most float32 }

// NewSamples keeps values, which are row by row.
func NewSamples(cols int, values []float32) *Samples {
	s := &Samples{Cols: cols, Rows: len(values) / cols, Values: values, Cost: budget.Cost{GridBytes: SampleBytes * len(values)}}
	s.whole, s.words = extremes{values[0], values[0]}, make([]extremes, 0, s.Rows*wordsIn(cols))
	for row := range slices.Chunk(values, cols) {
		for word := range slices.Chunk(row, wordCells) {
			span := extremes{slices.Min(word), slices.Max(word)}
			s.words = append(s.words, span)
			s.whole = extremes{min(s.whole.least, span.least), max(s.whole.most, span.most)}
		}
	}
	return s
}

// Raster is samples laid over an area, each at the centre of its cell. A sample s stands for the
// value Scale·(s − Zero).
type Raster struct {
	Grid
	Samples     *Samples
	Scale, Zero float64
}

// NewRaster keeps a value for each cell of a grid, row by row.
func NewRaster(grid Grid, values []float32) Raster {
	return Raster{Grid: grid, Samples: NewSamples(grid.Cols, values), Scale: 1}
}

func (r *Raster) valueOf(sample float32) float64 { return r.Scale * (float64(sample) - r.Zero) }

// Value returns that of a cell.
func (r *Raster) Value(index int) float64 { return r.valueOf(r.Samples.Values[index]) }

// Range returns the least value and the greatest. Both are NaN if any is.
func (r *Raster) Range() (least, most float64) {
	a, b := r.valueOf(r.Samples.whole.least), r.valueOf(r.Samples.whole.most)
	return min(a, b), max(a, b)
}

func (r *Raster) node(col, row int) float64 {
	return r.Value(min(max(row, 0), r.Rows-1)*r.Cols + min(max(col, 0), r.Cols-1))
}

// At interpolates bilinearly. Beyond the area, the values at its edge carry on.
func (r *Raster) At(p geom.Point) float64 {
	x, y, t := r.locate(p)
	return geom.Lerp(geom.Lerp(r.node(x-1, y-1), r.node(x, y-1), t.X), geom.Lerp(r.node(x-1, y), r.node(x, y), t.X), t.Y)
}
