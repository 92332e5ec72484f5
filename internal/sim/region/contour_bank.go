package region

import (
	"image"

	"github.com/squall/squall/internal/geom"
)

// Bank implements Region.
func (c *Contour) Bank(p geom.Point, limit float64) (geom.Point, bool) {
	s := search{from: p, squared: limit * limit}
	c.squares.hunt(&s, func(square image.Point) { c.eachEdge(square, single(square), geom.Box{Min: p, Max: p}, s.offer) })
	return s.best, s.found
}

// AppendEdges implements Region.
func (c *Contour) AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool) {
	list := edgeList{edges: edges, box: box, most: most}
	if among := c.squares.cellsIn(box); c.bounds.Touches(box) {
		c.squares.each(among, &list, func(square image.Point) { c.eachEdge(square, among, box, list.add) })
	}
	return list.edges, !list.full
}

// boxOf returns that of some squares. Those on the raster's edge do not vary outwards, so they can
// be cut off at a closed side, and drawn out as far as reach at an open one.
func (c *Contour) boxOf(squares image.Rectangle, reach geom.Box) geom.Box {
	return c.squares.cover(squares, reach).Intersect(c.clip)
}

// eachEdge visits the bank in a square. A straight one is followed through the squares among some.
func (c *Contour) eachEdge(square image.Point, among image.Rectangle, reach geom.Box, visit func(geom.Segment)) {
	values := c.corners(square)
	alike := func(at image.Point) bool { return c.corners(at) == values }
	switch {
	case allWet(values) || allDry(values):
	case values[0] == values[1] && values[2] == values[3]:
		if run, first := runFrom(square, image.Pt(1, 0), among, alike); first {
			box := c.boxOf(run, reach)
			y := geom.Lerp(box.Min.Y, box.Max.Y, zeroBetween(values[0], values[3]))
			visit(geom.Segment{A: geom.Pt(box.Min.X, y), B: geom.Pt(box.Max.X, y)})
		}
	case values[0] == values[3] && values[1] == values[2]:
		if run, first := runFrom(square, image.Pt(0, 1), among, alike); first {
			box := c.boxOf(run, reach)
			x := geom.Lerp(box.Min.X, box.Max.X, zeroBetween(values[0], values[1]))
			visit(geom.Segment{A: geom.Pt(x, box.Min.Y), B: geom.Pt(x, box.Max.Y)})
		}
	default:
		eachCrossing(values, c.squares.cover(single(square), reach), visit)
	}
	for side, on := range [4]bool{left: square.X == 0, right: square.X == c.Cols, top: square.Y == 0, bottom: square.Y == c.Rows} {
		if on && !c.cells.border.opens(side) {
			c.visitCut(side, square, among, reach, visit)
		}
	}
}

func zeroBetween(a, b float64) float64 { return a / (a - b) }

// eachCrossing visits the bank in each of a square's triangles.
func eachCrossing(values [4]float64, box geom.Box, visit func(geom.Segment)) {
	mean, round, size := meanOf(values), roundSquare(), box.Size()
	for side := range 4 {
		points := [3]geom.Point{round[side], round[(side+1)%4], {X: 0.5, Y: 0.5}}
		heights := [3]float64{values[side], values[(side+1)%4], mean}
		var ends [2]geom.Point
		found := 0
		for i := range 3 {
			if j := (i + 1) % 3; (heights[i] > 0) != (heights[j] > 0) {
				t := points[i].Towards(points[j], zeroBetween(heights[i], heights[j]))
				ends[found] = box.Min.Add(geom.Pt(t.X*size.X, t.Y*size.Y))
				found++
			}
		}
		if found == 2 {
			visit(geom.Segment{A: ends[0], B: ends[1]})
		}
	}
}

// visitCut visits the wet part of a closed side of the raster, in a square that lies on it.
func (c *Contour) visitCut(side int, square image.Point, among image.Rectangle, reach geom.Box, visit func(geom.Segment)) {
	along := image.Pt(0, 1)
	if side == top || side == bottom {
		along = image.Pt(1, 0)
	}
	wet := func(at image.Point) bool { return allWet(c.corners(at)) }
	run, first := single(square), true
	if wet(square) {
		run, first = runFrom(square, along, among, wet)
	}
	if !first {
		return
	}
	corners := c.boxOf(run, reach).Corners()
	ends := [4][2]int{left: {0, 2}, right: {1, 3}, top: {0, 1}, bottom: {2, 3}}[side]
	cut, values := geom.Segment{A: corners[ends[0]], B: corners[ends[1]]}, c.corners(square)
	switch start, end := values[0], values[2]; {
	case start > 0 && end > 0:
		visit(cut)
	case start > 0:
		visit(geom.Segment{A: cut.A, B: cut.At(zeroBetween(start, end))})
	case end > 0:
		visit(geom.Segment{A: cut.At(zeroBetween(start, end)), B: cut.B})
	}
}
