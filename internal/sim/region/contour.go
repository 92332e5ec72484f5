package region

import (
	"math"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Contour is the area where a raster is positive. Each square of four values is cut into four flat
// triangles about its mean, so that what is inside and where the bank is agree exactly.
type Contour struct {
	Raster
	endless bool
	shared  *outline
	runs    runs
	banks   pyramid
	parts   []Part
	bounds  geom.Box
	cost    budget.Cost
}

// NewContour keeps the raster. If endless, its edge values carry on outwards; else it is dry there.
// It fails if the outline is too ragged.
func NewContour(raster Raster, endless bool) (*Contour, error) {
	shared, err := raster.outline(!endless)
	if err != nil {
		return nil, err
	}
	c := &Contour{Raster: raster, endless: endless, shared: shared, runs: shared.runs, bounds: geom.Plane()}
	c.banks = shared.banks.placed(raster.Area.Min, raster.Cell())
	if !endless {
		c.parts = shared.placedParts(raster.Area.Min, raster.Cell())
		c.bounds, c.cost.Pieces = boundsOf(c.parts).Grow(max(raster.Cell().X, raster.Cell().Y)), piecesOfParts(c.parts)
	}
	return c, nil
}

// Costs implements Region.
func (c *Contour) Costs() budget.Costs { return budget.Costs{&c.Samples.Cost, &c.shared.cost, &c.cost} }

// Pools returns how many there are.
func (c *Contour) Pools() int { return c.runs.pools }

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

// Holds implements Region.
func (c *Contour) Holds(p geom.Point) bool { return c.PoolAt(p) != Dry }

// Extent implements Region.
func (c *Contour) Extent(pool Pool) (bounds geom.Box, brim float64) { return extentOf(c.parts, pool) }

// Divided implements Region.
func (c *Contour) Divided() bool { return c.runs.pools > 1 }

// AppendEdges implements Region.
func (c *Contour) AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool) {
	list := edgeList{edges: edges, most: most}
	c.banks.each(len(c.banks.levels)-1, 0, 0, c.banks.squaresIn(box, c.Cols, c.Rows), &list, func(x, y int) {
		c.eachEdge(x, y, box, func(edge geom.Segment) {
			if edge.A != edge.B && edge.Bounds().Touches(box) {
				list.add(edge)
			}
		})
	})
	return list.edges, !list.full
}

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

// Parts implements Region. An endless contour's pools are not measured.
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

func (c *Contour) offerSquare(s *search, x, y int) { c.eachEdge(x, y, geom.Nowhere(), s.offer) }

// eachEdge visits the bank in a square. Where it is endless, it is drawn out as far as a box.
func (c *Contour) eachEdge(x, y int, reach geom.Box, visit func(geom.Segment)) {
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
				switch end := &ends[found]; {
				case !c.endless:
				case x == 0 && t.X == 0:
					end.X = min(end.X, reach.Min.X)
				case x == c.Cols && t.X == 1:
					end.X = max(end.X, reach.Max.X)
				case y == 0 && t.Y == 0:
					end.Y = min(end.Y, reach.Min.Y)
				case y == c.Rows && t.Y == 1:
					end.Y = max(end.Y, reach.Max.Y)
				}
				found++
			}
		}
		if found == 2 {
			visit(geom.Segment{A: ends[0], B: ends[1]})
		}
	}
}

// Lattice implements Region.
func (c *Contour) Lattice() Lattice {
	return Lattice{Origin: c.Area.Min.Add(c.Cell().Mul(0.5)), Pitch: c.Cell()}
}
