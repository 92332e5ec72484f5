package region

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// This file lists all of a region's pools, at a cost that follows its size, for callers that have yet
// to move to Extent and Changes. It goes with them, as does the line of Region that embeds parted.

type parted interface{ Parts() []Part }

// Span is a stretch along X.
type Span struct{ From, To float64 }

// Part describes one pool.
type Part struct {
	Pool   Pool
	Bounds geom.Box
	// Top is where the pool is wet at Y = Brim, just under its least Y: side-on, its open surface.
	Top  []Span
	Brim float64
}

// Parts implements Region.
func (Everywhere) Parts() []Part { return []Part{{Pool: 1, Bounds: geom.Plane()}} }

// Parts implements Region.
func (b Below) Parts() []Part {
	return []Part{{Pool: 1, Bounds: b.Bounds(), Top: []Span{{math.Inf(-1), math.Inf(1)}}}}
}

// spansAt cuts the polygon at a height. Where a side slopes outwards, as a beach does, the span
// follows it to its top.
func (p *Polygon) spansAt(y float64) []Span {
	var sides []Span // from where an edge crosses to its upper end
	for _, edge := range p.edges {
		if x, ok := crossing(edge, y); ok && edge.A.Y < edge.B.Y {
			sides = append(sides, Span{x, edge.A.X})
		} else if ok {
			sides = append(sides, Span{x, edge.B.X})
		}
	}
	slices.SortFunc(sides, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	var spans []Span
	for pair := range slices.Chunk(sides, 2) {
		if pair[1].From > pair[0].From {
			spans = append(spans, Span{min(pair[0].From, pair[0].To), max(pair[1].From, pair[1].To)})
		}
	}
	return spans
}

// Parts implements Region.
func (p *Polygon) Parts() []Part {
	bounds, brim := p.Extent(1)
	return []Part{{Pool: 1, Bounds: bounds, Top: p.spansAt(brim), Brim: brim}}
}

// Parts implements Region.
func (c *Cells) Parts() []Part { return c.outline.parts(&c.pixels) }

// Parts implements Region.
func (c *Contour) Parts() []Part { return c.outline.parts(&c.cells) }

// Pools returns how many there are.
func (c *Contour) Pools() int { return c.outline.pools() }

func (o *outline) parts(pixels *layout) (parts []Part) {
	side := o.set.side
	var walk func(n *node, corner image.Point, level int)
	walk = func(n *node, corner image.Point, level int) {
		if n == nil {
			return
		}
		for label, p := range n.pools {
			if label < n.open && level < o.levels {
				continue
			}
			p = p.moved(o.of(corner.X, corner.Y)+1, int32(corner.X*side), int32(corner.Y*side))
			part, y := Part{Pool: p.name}, int(p.minY)
			part.Bounds, part.Brim = o.extent(p.name, pixels)
			for x := int(p.minX); x < int(p.maxX); x++ {
				mask := o.maskAt(x/side, y/side)
				if mask.rows[y%side]>>(x%side)&1 == 0 || o.nameOf(x/side, y/side, mask.poolAt(x%side, y%side)) != p.name {
					continue
				}
				box := pixels.cover(single(image.Pt(x, y)), geom.Plane())
				if last := len(part.Top) - 1; last >= 0 && part.Top[last].To == box.Min.X {
					part.Top[last].To = box.Max.X
				} else {
					part.Top = append(part.Top, Span{box.Min.X, box.Max.X})
				}
			}
			parts = append(parts, part)
		}
		for i := 0; i < 4 && level > 0; i++ {
			walk(n.quarters[i], corner.Add(quarterAt(i, level)), level-1)
		}
	}
	walk(o.root, image.Point{}, o.levels)
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Pool, b.Pool) })
	return parts
}

// FindPart returns the index of a pool in a region's parts.
func FindPart(parts []Part, pool Pool) (int, bool) {
	return slices.BinarySearchFunc(parts, pool, func(part Part, pool Pool) int { return cmp.Compare(part.Pool, pool) })
}

// SameWithin reports whether two regions are known to agree, pools included, all over a box.
func SameWithin(a, b Region, box geom.Box) bool {
	before, okA := a.(*Cells)
	after, okB := b.(*Cells)
	if a == b || !okA || !okB {
		return a == b
	}
	same := true
	Changes(a, b, func(changed geom.Box) { same = same && !changed.Touches(box) })
	tiles := before.tiles.cellsIn(box)
	for row := tiles.Min.Y; same && row < tiles.Max.Y; row++ {
		for col := tiles.Min.X; same && col < tiles.Max.X; col++ {
			same = before.outline.nameOf(col, row, 0) == after.outline.nameOf(col, row, 0)
		}
	}
	return same
}
