package region

import "github.com/squall/squall/internal/geom"

// Cells is a union of square tiles, the first with its corner at the origin.
type Cells struct {
	size   float64
	runs   runs
	banks  pyramid
	parts  []Part
	bounds geom.Box
}

// NewCells asks wet once about each tile.
func NewCells(cols, rows int, size float64, wet func(col, row int) bool) *Cells {
	c := &Cells{size: size, runs: newRuns(cols, rows, wet)}
	c.banks = newPyramid(&c.runs, geom.Point{}, geom.Pt(size, size))
	return c.measured()
}

func (c *Cells) measured() *Cells {
	c.parts = c.runs.parts(geom.Point{}, geom.Pt(c.size, c.size))
	c.bounds = boundsOf(c.parts)
	return c
}

// Grid returns the number of columns and rows.
func (c *Cells) Grid() (cols, rows int) { return c.runs.cols, c.runs.rows }

// Size returns the side of a tile.
func (c *Cells) Size() float64 { return c.size }

// Wet reports whether a tile is in the region.
func (c *Cells) Wet(col, row int) bool { return c.runs.at(col, row) != Dry }

// With returns the region with one tile of its grid made wet or dry.
func (c *Cells) With(col, row int, wet bool) *Cells {
	if wet == c.Wet(col, row) {
		return c
	}
	next := &Cells{size: c.size, runs: c.runs.with(col, row, wet)}
	next.banks = c.banks.edited(&next.runs, col, row)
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
