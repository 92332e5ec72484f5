package region

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// Grid is a table of values that covers Area, each at the centre of its cell.
type Grid struct {
	Cols, Rows int
	Area       geom.Box
	Values     []float32
}

// Cell returns the size of one cell.
func (g *Grid) Cell() geom.Point {
	return geom.Pt(g.Area.Size().X/float64(g.Cols), g.Area.Size().Y/float64(g.Rows))
}

// Centre returns where a value lies.
func (g *Grid) Centre(index int) geom.Point {
	cell := g.Cell()
	return g.Area.Min.Add(geom.Pt((float64(index%g.Cols)+0.5)*cell.X, (float64(index/g.Cols)+0.5)*cell.Y))
}

func (g *Grid) node(col, row int) float64 {
	return float64(g.Values[min(max(row, 0), g.Rows-1)*g.Cols+min(max(col, 0), g.Cols-1)])
}

// locate returns the square of four values that p is in, and p's place in it from 0 to 1.
func (g *Grid) locate(p geom.Point) (x, y int, within geom.Point) {
	cell := g.Cell()
	u := geom.Clamp((p.X-g.Area.Min.X)/cell.X+0.5, 0, float64(g.Cols+1))
	v := geom.Clamp((p.Y-g.Area.Min.Y)/cell.Y+0.5, 0, float64(g.Rows+1))
	return int(u), int(v), geom.Pt(u-math.Floor(u), v-math.Floor(v))
}

// At interpolates bilinearly. Beyond the area, the values at its edge carry on.
func (g *Grid) At(p geom.Point) float64 {
	x, y, t := g.locate(p)
	return geom.Lerp(geom.Lerp(g.node(x-1, y-1), g.node(x, y-1), t.X), geom.Lerp(g.node(x-1, y), g.node(x, y), t.X), t.Y)
}

// Contour is the area where a grid is positive. Each square of four values is cut into four flat
// triangles about its mean, so that what is inside and where the bank is agree exactly.
type Contour struct {
	Grid
	endless bool
	runs    runs
	banks   pyramid
	parts   []Part
	bounds  geom.Box
}

// NewContour keeps the grid. If endless, its edge values carry on outwards; else it is dry there.
func NewContour(grid Grid, endless bool) *Contour {
	c := &Contour{Grid: grid, endless: endless}
	c.runs = newRuns(grid.Cols, grid.Rows, func(col, row int) bool { return grid.Values[row*grid.Cols+col] > 0 })
	c.banks = newPyramid(&c.runs, grid.Area.Min, grid.Cell())
	c.parts = c.runs.parts(grid.Area.Min, grid.Cell())
	c.bounds = boundsOf(c.parts).Grow(max(grid.Cell().X, grid.Cell().Y))
	if endless {
		c.bounds = geom.Plane()
	}
	return c
}

// corners returns a square's values going round from its top left, and their mean.
func (c *Contour) corners(x, y int) (values [4]float64, mean float64) {
	for i, offset := range roundSquare() {
		col, row := x-1+int(offset.X), y-1+int(offset.Y)
		values[i] = c.node(col, row)
		if !c.endless && (col < 0 || row < 0 || col >= c.Cols || row >= c.Rows) {
			values[i] = -math.Abs(values[i]) // the mirror image puts the bank on the area's edge
		}
		mean += values[i] / 4
	}
	return values, mean
}

func roundSquare() [4]geom.Point { return [4]geom.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} }

// Bounds implements Region.
func (c *Contour) Bounds() geom.Box { return c.bounds }

// PoolAt implements Region.
func (c *Contour) PoolAt(p geom.Point) Pool {
	x, y, t := c.locate(p)
	values, mean := c.corners(x, y)
	// The nearest side picks the triangle: how far p is from it, and how far along it.
	side, inward, along := 0, [4]float64{t.Y, 1 - t.X, 1 - t.Y, t.X}, [4]float64{t.X, t.Y, 1 - t.X, 1 - t.Y}
	for i := range inward {
		if inward[i] < inward[side] {
			side = i
		}
	}
	first, second := values[side], values[(side+1)%4]
	if geom.Lerp(first, second, along[side])+inward[side]*(2*mean-first-second) <= 0 {
		return Dry
	}
	var closest geom.Point
	gap := math.Inf(1)
	for i, corner := range roundSquare() {
		if to := corner.Sub(t); values[i] > 0 && to.Dot(to) < gap {
			closest, gap = corner, to.Dot(to)
		}
	}
	return c.runs.at(min(max(x-1+int(closest.X), 0), c.Cols-1), min(max(y-1+int(closest.Y), 0), c.Rows-1))
}

// Parts implements Region. An endless contour's pools are measured within its area.
func (c *Contour) Parts() []Part { return c.parts }

// Bank implements Region.
func (c *Contour) Bank(p geom.Point, limit float64) (geom.Point, bool) {
	s := search{from: p, squared: limit * limit}
	c.banks.hunt(&s, func(x, y int) { c.offerSquare(&s, x, y) })
	if inside := c.Area.Clamp(p); c.endless && inside != p {
		// Banks that meet the edge run straight on outwards. The hunt along it finds those.
		along := search{from: inside, squared: s.squared}
		c.banks.hunt(&along, func(x, y int) {
			if p.X < inside.X && x == 0 || p.X > inside.X && x == c.Cols || p.Y < inside.Y && y == 0 || p.Y > inside.Y && y == c.Rows {
				c.offerSquare(&along, x, y)
			}
		})
		if along.found {
			return along.best.Add(p.Sub(inside)), true
		}
	}
	return s.best, s.found
}

func (c *Contour) offerSquare(s *search, x, y int) {
	values, mean := c.corners(x, y)
	origin, cell, round := c.banks.corner(x, y), c.banks.cell, roundSquare()
	for side := range 4 {
		points := [3]geom.Point{round[side], round[(side+1)%4], {X: 0.5, Y: 0.5}}
		heights := [3]float64{values[side], values[(side+1)%4], mean}
		var ends [2]geom.Point
		found := 0
		for i := range 3 {
			if j := (i + 1) % 3; (heights[i] > 0) != (heights[j] > 0) {
				t := points[i].Towards(points[j], heights[i]/(heights[i]-heights[j]))
				ends[found] = origin.Add(geom.Pt(t.X*cell.X, t.Y*cell.Y))
				found++
			}
		}
		if found == 2 {
			s.offer(geom.Segment{A: ends[0], B: ends[1]})
		}
	}
}

// Lattice implements Region.
func (c *Contour) Lattice() Lattice {
	return Lattice{Origin: c.Area.Min.Add(c.Cell().Mul(0.5)), Pitch: c.Cell()}
}
