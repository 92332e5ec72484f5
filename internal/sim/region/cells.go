package region

import (
	"image"
	"slices"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Cells is a union of square tiles, the first with its corner at the origin.
type Cells struct {
	size   float64
	runs   runs
	banks  pyramid
	parts  []Part
	bounds geom.Box
	cost   budget.Cost
}

// NewCells asks wet once about each tile. It fails if the outline is too ragged.
func NewCells(cols, rows int, size float64, wet func(col, row int) bool) (*Cells, error) {
	across := wordsIn(cols)
	words := make([]uint64, rows*across)
	for i := range words {
		row := i / across
		words[i] = wordOf(cols, i%across, func(col int) bool { return wet(col, row) })
	}
	traced, err := newOutline(cols, rows, func(row, index int) uint64 { return words[row*across+index] }, true)
	if err != nil {
		return nil, err
	}
	tile := geom.Pt(size, size)
	c := &Cells{size: size, runs: traced.runs, banks: traced.banks.placed(geom.Point{}, tile), parts: traced.placedParts(geom.Point{}, tile)}
	return c.measured(), nil
}

func (c *Cells) measured() *Cells {
	c.bounds = boundsOf(c.parts)
	c.cost = budget.Cost{GridBytes: c.runs.cols * c.runs.rows, Pieces: c.runs.pieces() + piecesOfParts(c.parts)}
	return c
}

// Costs implements Region.
func (c *Cells) Costs() budget.Costs { return budget.Costs{&c.cost} }

// Grid returns the number of columns and rows.
func (c *Cells) Grid() (cols, rows int) { return c.runs.cols, c.runs.rows }

// Size returns the side of a tile.
func (c *Cells) Size() float64 { return c.size }

// Wet reports whether a tile is in the region.
func (c *Cells) Wet(col, row int) bool { return c.runs.at(col, row) != Dry }

// Paint sets the wet tiles in a table that has a byte for each, row by row.
func (c *Cells) Paint(tiles []byte, wet byte) {
	for row := range c.runs.rows {
		for _, run := range c.runs.row(row) {
			for col := run.from; col < run.to; col++ {
				tiles[row*c.runs.cols+int(col)] = wet
			}
		}
	}
}

// With returns the region with one tile of its grid made wet or dry.
func (c *Cells) With(col, row int, wet bool) *Cells {
	if wet == c.Wet(col, row) {
		return c
	}
	next := &Cells{size: c.size, runs: c.runs.with(col, row, wet)}
	next.banks = c.banks.edited(&next.runs, col, row)
	next.parts = next.runs.parts(geom.Point{}, geom.Pt(c.size, c.size))
	return next.measured()
}

// Bounds implements Region.
func (c *Cells) Bounds() geom.Box { return c.bounds }

// PoolAt implements Region.
func (c *Cells) PoolAt(p geom.Point) Pool {
	if !c.bounds.Holds(p) {
		return Dry
	}
	return c.runs.at(int(p.X/c.size), int(p.Y/c.size))
}

// Parts implements Region.
func (c *Cells) Parts() []Part { return c.parts }

// Bank implements Region.
func (c *Cells) Bank(p geom.Point, limit float64) (geom.Point, bool) {
	s := search{from: p, squared: limit * limit}
	c.banks.hunt(&s, func(x, y int) {
		wet, corner, half := c.runs.square(x, y), geom.Pt(float64(x), float64(y)).Mul(c.size), c.size/2
		arm := func(differ bool, dx, dy float64) {
			if differ {
				s.offer(geom.Segment{A: corner, B: corner.Add(geom.Pt(dx, dy))})
			}
		}
		arm(wet[0] != wet[1], 0, -half)
		arm(wet[2] != wet[3], 0, half)
		arm(wet[0] != wet[2], -half, 0)
		arm(wet[1] != wet[3], half, 0)
	})
	return s.best, s.found
}

// Lattice implements Region.
func (c *Cells) Lattice() Lattice { return Lattice{Pitch: geom.Pt(c.size/2, c.size/2)} }

func (c *Cells) sameWithin(other *Cells, box geom.Box) bool {
	if c.size != other.size {
		return false
	}
	cell := func(x float64, count int) int { return int(geom.Clamp(x/c.size, 0, float64(count))) }
	cols, rows := max(c.runs.cols, other.runs.cols), max(c.runs.rows, other.runs.rows)
	for row := cell(box.Min.Y, rows); row <= cell(box.Max.Y, rows); row++ {
		for col := cell(box.Min.X, cols); col <= cell(box.Max.X, cols); col++ {
			if c.runs.at(col, row) != other.runs.at(col, row) {
				return false
			}
		}
	}
	return true
}

// Holds implements Region.
func (c *Cells) Holds(p geom.Point) bool { return c.PoolAt(p) != Dry }

// Extent implements Region.
func (c *Cells) Extent(pool Pool) (bounds geom.Box, brim float64) { return extentOf(c.parts, pool) }

// Divided implements Region.
func (c *Cells) Divided() bool { return len(c.parts) > 1 }

// AppendEdges implements Region.
func (c *Cells) AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool) {
	list, among := edgeList{edges: edges, most: most}, c.banks.squaresIn(box, c.runs.cols, c.runs.rows)
	c.banks.each(len(c.banks.levels)-1, 0, 0, among, &list, func(x, y int) {
		for _, step := range [...]image.Point{{X: 1}, {Y: 1}} {
			sides := func(at image.Point) [2]bool { return [2]bool{c.Wet(at.X, at.Y), c.Wet(at.X-step.Y, at.Y-step.X)} }
			from := image.Pt(x, y)
			wet := sides(from)
			if wet[0] == wet[1] || from.Sub(step).In(among) && sides(from.Sub(step)) == wet {
				continue
			}
			to := from.Add(step)
			for to.In(among) && sides(to) == wet {
				to = to.Add(step)
			}
			list.add(geom.Segment{A: geom.PointOf(from).Mul(c.size), B: geom.PointOf(to).Mul(c.size)})
		}
	})
	return list.edges, !list.full
}

func (c *Cells) changes(other *Cells, visit func(geom.Box)) {
	for row := range c.runs.rows {
		if slices.EqualFunc(c.runs.row(row), other.runs.row(row), func(a, b run) bool { return a.from == b.from && a.to == b.to }) {
			continue
		}
		box := geom.Nowhere()
		for col := range max(c.runs.cols, other.runs.cols) {
			if c.Wet(col, row) != other.Wet(col, row) {
				box = box.Union(geom.BoxOf(image.Rect(col, row, col+1, row+1)))
			}
		}
		visit(geom.Scale(c.size).Cover(box))
	}
}
