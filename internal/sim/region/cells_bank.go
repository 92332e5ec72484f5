package region

import (
	"image"

	"github.com/squall/squall/internal/geom"
)

// Bank implements Region.
func (c *Cells) Bank(p geom.Point, limit float64) (geom.Point, bool) {
	s := search{from: p, squared: limit * limit}
	c.tiles.hunt(&s, func(tile image.Point) { c.eachEdge(tile, single(tile), geom.Box{Min: p, Max: p}, s.offer) })
	return s.best, s.found
}

// AppendEdges implements Region.
func (c *Cells) AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool) {
	list := edgeList{edges: edges, box: box, most: most}
	if among := c.tiles.cellsIn(box); c.bounds.Touches(box) {
		c.tiles.each(among, &list, func(tile image.Point) { c.eachEdge(tile, among, box, list.add) })
	}
	return list.edges, !list.full
}

// eachEdge visits the bank within a tile and along its top and left. A straight one is followed
// through the tiles among some, and one that meets an open side is drawn out as far as reach.
func (c *Cells) eachEdge(tile image.Point, among image.Rectangle, reach geom.Box, visit func(geom.Segment)) {
	side, own := c.outline.set.side, c.outline.maskAt(tile.X, tile.Y)
	for _, along := range [2]image.Point{{X: 1}, {Y: 1}} {
		across := image.Pt(along.Y, along.X)
		edge := func(line, from, to int) {
			start := tile.Mul(side).Add(across.Mul(line))
			box := c.pixels.cover(image.Rectangle{Min: start.Add(along.Mul(from)), Max: start.Add(along.Mul(to))}, reach)
			visit(geom.Segment{A: box.Min, B: box.Max})
		}
		before := c.outline.maskAt(tile.X-across.X, tile.Y-across.Y)
		lines, linesBefore, open := own.rows, before.rows, c.onOpenSide(tile.Y, top, c.outline.rows)
		if along.Y == 1 {
			lines, linesBefore, open = own.cols, before.cols, c.onOpenSide(tile.X, left, c.outline.cols)
		}
		switch {
		case open || own == before && own.pixels == nil:
		case own.pixels == nil && before.pixels == nil:
			run, first := runFrom(tile, along, among, func(at image.Point) bool {
				return c.outline.maskAt(at.X, at.Y) == own && c.outline.maskAt(at.X-across.X, at.Y-across.Y) == before
			})
			if first {
				edge(0, 0, max(run.Dx(), run.Dy())*side)
			}
		default:
			eachStep(0, linesBefore[side-1], lines[0], edge)
		}
		for line := 1; line < side && own.pixels != nil; line++ {
			eachStep(line, lines[line-1], lines[line], edge)
		}
	}
}

// onOpenSide reports whether a line between tiles is the first or the last of so many, and open.
func (c *Cells) onOpenSide(line, firstSide, count int) bool {
	return line == 0 && c.tiles.border.opens(firstSide) || line == count && c.tiles.border.opens(firstSide^1)
}

// eachStep visits the stretches along which one of two lines of pixels is wet and the other dry.
func eachStep(line int, before, after uint64, visit func(line, from, to int)) {
	for _, word := range [2]uint64{before &^ after, after &^ before} {
		for word != 0 {
			from, to := firstRun(word)
			visit(line, from, to)
			word &^= lowBits(to)
		}
	}
}
