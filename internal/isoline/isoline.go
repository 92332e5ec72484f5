// Package isoline finds where a field has whole values, by marching squares on a grid that is fixed to the map.
package isoline

import (
	"image"
	"math"
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

// Field is a function of position.
type Field interface {
	At(p geom.Point) float64
	// Wanted reports whether a disc may have any line that matters. The cost of a trace follows the discs that do.
	Wanted(centre geom.Point, radius float64) bool
	// Spacing is the most that the grid's lines should be apart, anywhere in a disc.
	Spacing(centre geom.Point, radius float64) float64
}

// Crossing is where an isoline crosses a line of the grid. As the field changes it slides along that line, so the
// line names it.
type Crossing struct {
	At    geom.Point
	Along geom.Point // the line's direction: along X or along Y
	Line  int        // in the finest cells
}

// Share returns how much a crossing counts where the spacing is this, and the finest cell that. It has come down to zero
// before a trace leaves its line out, so nothing that stands on it need vanish at once.
func (c Crossing) Share(spacing, cell float64) float64 {
	period := cell * float64(int(1)<<min(bits.TrailingZeros(uint(c.Line)), 16))
	return geom.Smoothstep(spacing/2, spacing, period)
}

// Span is a piece of an isoline. Each crossing begins one span and ends another.
type Span struct{ From, To Crossing }

// Tracer keeps its memory from one trace to the next.
type Tracer struct {
	field Field
	cell  float64
	spans []Span
	// readings is a direct-mapped cache of this trace's, since neighbouring squares share their edges.
	readings [readingsAcross * readingsAcross]reading
	trace    uint64
}

const readingsAcross = 16

type reading struct {
	node  image.Point
	trace uint64
	value float64
}

// Trace returns the spans in a finite box, and some that are near it. Cells are powers of two times the finest.
// The next call overwrites them.
func (t *Tracer) Trace(field Field, box geom.Box, cell float64) []Span {
	const rootCells = 128
	return t.traceRoots(field, box.Scale(1/(rootCells*cell)).Cells(), rootCells, cell)
}

// TraceSquare returns those in just one square of a grid, whose side is a power of two of the finest cells.
func (t *Tracer) TraceSquare(field Field, at image.Point, side int, cell float64) []Span {
	return t.traceRoots(field, geom.RectAt(at, image.Pt(1, 1)), side, cell)
}

func (t *Tracer) traceRoots(field Field, roots image.Rectangle, side int, cell float64) []Span {
	t.field, t.cell, t.spans = field, cell, t.spans[:0]
	t.trace++
	for y := roots.Min.Y; y < roots.Max.Y; y++ {
		for x := roots.Min.X; x < roots.Max.X; x++ {
			t.search(image.Pt(x, y).Mul(side), side)
		}
	}
	t.field = nil
	return t.spans
}

func (t *Tracer) place(node image.Point) geom.Point { return geom.PointOf(node).Mul(t.cell) }

// search takes a square's first node, and the cells along its side.
func (t *Tracer) search(first image.Point, side int) {
	half := side / 2
	centre, radius := t.place(first.Add(image.Pt(half, half))), float64(half)*t.cell*math.Sqrt2
	if !t.field.Wanted(centre, radius) {
		return
	}
	if half > 1 && float64(half)*t.cell > t.field.Spacing(centre, radius) {
		for i := range 4 {
			t.search(first.Add(image.Pt(i%2*half, i/2*half)), half)
		}
		return
	}
	var values [9]float64
	for i := range values {
		values[i] = t.read(first.Add(image.Pt(i%3*half, i/3*half)), half)
	}
	for i := range 4 {
		corner := values[i/2*3+i%2:]
		t.march(first.Add(image.Pt(i%2*half, i/2*half)), half, [4]float64{corner[0], corner[1], corner[4], corner[3]})
	}
}

// read returns the field at a node of the cells that have a side.
func (t *Tracer) read(node image.Point, side int) float64 {
	const mask = readingsAcross - 1
	shift := bits.TrailingZeros(uint(side))
	kept := &t.readings[node.Y>>shift&mask*readingsAcross+node.X>>shift&mask]
	if kept.node != node || kept.trace != t.trace {
		*kept = reading{node, t.trace, t.field.At(t.place(node))}
	}
	return kept.value
}

// march takes the values in order round a cell. A span runs from an edge that rises through a level to the next that falls.
func (t *Tracer) march(first image.Point, side int, values [4]float64) {
	corners := [4]image.Point{first, first.Add(image.Pt(side, 0)), first.Add(image.Pt(side, side)), first.Add(image.Pt(0, side))}
	lowest, highest := values[0], values[0]
	for _, value := range values[1:] { // the built-in min and max would be most of the cost
		if value < lowest {
			lowest = value
		} else if value > highest {
			highest = value
		}
	}
	for level := math.Floor(lowest) + 1; level <= highest; level++ {
		crossing := func(edge int) Crossing {
			from, to := edge%4, (edge+1)%4
			at := t.place(corners[from]).Towards(t.place(corners[to]), (level-values[from])/(values[to]-values[from]))
			if from%2 == 0 {
				return Crossing{at, geom.Pt(1, 0), corners[from].Y}
			}
			return Crossing{at, geom.Pt(0, 1), corners[from].X}
		}
		for rising := range 4 {
			if values[rising] < level && values[(rising+1)%4] >= level {
				falling := rising + 1
				for values[(falling+1)%4] >= level {
					falling++
				}
				t.spans = append(t.spans, Span{crossing(rising), crossing(falling)})
			}
		}
	}
}
