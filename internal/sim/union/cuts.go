package union

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// Cuts is the places along a line at which edges meet it, as shares of its length.
type Cuts struct {
	shares []float64
	edges  []geom.Segment
}

// Reset forgets them.
func (c *Cuts) Reset() { c.shares = c.shares[:0] }

// Pieces yields the stretches between the cuts in order, for use with range.
func (c *Cuts) Pieces(yield func(near, far float64) bool) {
	slices.Sort(c.shares)
	near := 0.0
	for _, share := range c.shares {
		if share > near && !yield(near, share) {
			return
		}
		near = share
	}
	yield(near, 1)
}

func (c *Cuts) add(share float64) {
	if share > 0 && share < 1 {
		c.shares = append(c.shares, share)
	}
}

// Cut adds the places at which any member's edges meet some lines, which lie close together.
func (a Area) Cut(c *Cuts, lines ...geom.Segment) {
	box := geom.Nowhere()
	for _, line := range lines {
		box = box.Union(line.Bounds())
	}
	a.gather(c, box.Grow(a.set.Gap), source{member: None})
	for _, line := range lines {
		c.cross(line)
	}
}

// gather lists the edges near a box but for those of one source, and reports whether any other is near.
func (a Area) gather(c *Cuts, box geom.Box, own source) (others bool) {
	c.edges = c.edges[:0]
	a.Each(box, func(i int) bool {
		m := &a.set.members[i]
		others = others || i != own.member
		for n, r := range a.regions(m) {
			if r != nil && (i != own.member || n != own.region) {
				c.edges, _ = m.appendEdges(c.edges, r, box.Grow(a.set.Gap), math.MaxInt)
				others = true
			}
		}
		return true
	})
	return others
}

// cross adds the places at which the listed edges meet a line.
func (c *Cuts) cross(line geom.Segment) {
	for _, edge := range c.edges {
		if share, meets := line.Meets(edge); meets {
			c.add(share)
		}
	}
}

// touch adds the ends of those that run beside a line, or stop just short of it.
func (c *Cuts) touch(line geom.Segment, gap float64) {
	along := line.B.Sub(line.A)
	for _, edge := range c.edges {
		for _, end := range [2]geom.Point{edge.A, edge.B} {
			if aside := line.Closest(end).Sub(end); aside.Dot(aside) < gap*gap {
				c.add(end.Sub(line.A).Dot(along) / along.Dot(along))
			}
		}
	}
}
