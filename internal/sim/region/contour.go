package region

import (
	"image"
	"math"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Contour is the area where a raster is positive. Each square of four values is cut into four flat
// triangles about its mean, so that what is inside and where the bank is agree exactly. The values
// at the raster's edge carry on outwards, and on a closed side the area is cut off at its rectangle.
type Contour struct {
	// Raster is as it was before any stamp.
	Raster
	edits    *overlay
	outline  *outline
	cells    layout
	squares  tracer
	clip     geom.Box
	bounds   geom.Box
	surfaced *Contour // if its edges are open
}

// NewContour keeps the raster. If endless, its edges are open. It fails if the outline is too ragged.
func NewContour(raster Raster, endless bool) (*Contour, error) {
	shared, err := raster.outline()
	if err != nil {
		return nil, err
	}
	if endless {
		return placeContour(raster, nil, shared, openBorder), nil
	}
	return placeContour(raster, nil, shared, closedBorder), nil
}

func placeContour(raster Raster, edits *overlay, o *outline, b border) *Contour {
	c, cell, size := &Contour{Raster: raster, edits: edits, outline: o}, raster.Cell(), o.grid().Max
	c.cells = layout{raster.Area.Min, cell, size, b}
	c.squares = o.tracer(layout{raster.Area.Min.Sub(cell.Mul(0.5)), cell, size.Add(image.Pt(1, 1)), b})
	if c.clip = raster.Area; b != closedBorder {
		c.clip = c.cells.cover(o.grid(), geom.Plane())
	}
	// The bank can pass the last wet cell by half a cell.
	c.bounds = o.bounds(&c.cells).Grow(max(cell.X, cell.Y)).Intersect(c.clip)
	if b == openBorder {
		c.surfaced = placeContour(raster, edits, o, surfacedBorder)
	}
	return c
}

// Opened implements Editable.
func (c *Contour) Opened() Region {
	if c.Open() {
		return c
	}
	return placeContour(c.Raster, c.edits, c.outline, openBorder)
}

// Open implements Editable.
func (c *Contour) Open() bool { return c.cells.border == openBorder }

// Closed is as Cells has it.
func (c *Contour) Closed() bool { return c.cells.border == closedBorder }

// Dimensions implements Editable.
func (c *Contour) Dimensions() (cols, rows int) { return c.Cols, c.Rows }

// Costs implements Region.
func (c *Contour) Costs() budget.Costs {
	costs := budget.Costs{&c.Samples.Cost, &c.outline.cost}
	if c.edits != nil {
		costs[2] = &c.edits.cost
	}
	return costs
}

// nearestCell takes a place that may be off the grid.
func (c *Contour) nearestCell(col, row int) (int, int) {
	return min(max(col, 0), c.Cols-1), min(max(row, 0), c.Rows-1)
}

// corners returns a square's values, going round from its top left.
func (c *Contour) corners(square image.Point) [4]float64 {
	x0, y0 := c.nearestCell(square.X-1, square.Y-1)
	x1, y1 := c.nearestCell(square.X, square.Y)
	return [4]float64{c.ValueAt(x0, y0), c.ValueAt(x1, y0), c.ValueAt(x1, y1), c.ValueAt(x0, y1)}
}

func meanOf(values [4]float64) float64 { return (values[0] + values[1] + values[2] + values[3]) / 4 }

func allWet(v [4]float64) bool { return v[0] > 0 && v[1] > 0 && v[2] > 0 && v[3] > 0 }

func allDry(v [4]float64) bool { return v[0] <= 0 && v[1] <= 0 && v[2] <= 0 && v[3] <= 0 }

func roundSquare() [4]geom.Point { return [4]geom.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} }

// positiveAt reports whether a square is wet at a place in it.
func positiveAt(values [4]float64, t geom.Point) bool {
	if wet := allWet(values); wet || allDry(values) {
		return wet
	}
	// The nearest side picks the triangle: how far t is from it, and how far along it.
	side, inward, along := 0, [4]float64{t.Y, 1 - t.X, 1 - t.Y, t.X}, [4]float64{t.X, t.Y, 1 - t.X, 1 - t.Y}
	for i := range inward {
		if inward[i] < inward[side] {
			side = i
		}
	}
	first, second := values[side], values[(side+1)%4]
	return geom.Lerp(first, second, along[side])+inward[side]*(2*meanOf(values)-first-second) > 0
}

// Bounds implements Region.
func (c *Contour) Bounds() geom.Box { return c.bounds }

// Holds implements Region.
func (c *Contour) Holds(p geom.Point) bool {
	if !c.bounds.Holds(p) {
		return false
	}
	x, y, t := c.locate(p)
	return positiveAt(c.corners(image.Pt(x, y)), t)
}

// PoolAt implements Region. A point is in the pool of the nearest wet cell.
func (c *Contour) PoolAt(p geom.Point) Pool {
	if !c.bounds.Holds(p) {
		return Dry
	}
	x, y, t := c.locate(p)
	values := c.corners(image.Pt(x, y))
	if !positiveAt(values, t) {
		return Dry
	}
	var closest geom.Point
	gap := math.Inf(1)
	for i, corner := range roundSquare() {
		if to := corner.Sub(t); values[i] > 0 && to.Dot(to) < gap {
			closest, gap = corner, to.Dot(to)
		}
	}
	col, row := c.nearestCell(x-1+int(closest.X), y-1+int(closest.Y))
	return c.outline.nameOf(col, row, 0)
}

// Extent implements Region. It measures the pool's cells, which its bank can pass by half of one.
func (c *Contour) Extent(pool Pool) (bounds geom.Box, brim float64) {
	return c.outline.extent(pool, &c.cells)
}

// Lattice implements Region.
func (c *Contour) Lattice() Lattice {
	return Lattice{Origin: c.Area.Min.Add(c.Cell().Mul(0.5)), Pitch: c.Cell()}
}
