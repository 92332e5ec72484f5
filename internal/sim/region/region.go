// Package region answers questions about an area of the plane: what is inside, which connected
// pool a point is in, and where the nearest bank is. Regions are immutable.
package region

import (
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Pool names a connected part of a region, after its first cell. It survives edits elsewhere in the region.
type Pool int32

// Dry is the pool of every point outside the region.
const Dry Pool = 0

// Lattice is a grid whose nodes, or those of its halvings, fall on the region's straight banks.
// No feature of the region is narrower than a pitch.
type Lattice struct{ Origin, Pitch geom.Point }

// Region is an area of the plane. Its queries are safe for concurrent use, and allocate nothing.
type Region interface {
	Bounds() geom.Box
	// Holds is PoolAt(p) != Dry, and cheaper.
	Holds(p geom.Point) bool
	PoolAt(p geom.Point) Pool
	// Extent returns the box round a pool, and a Y just under its top at which it is wet.
	Extent(pool Pool) (bounds geom.Box, brim float64)
	// AppendEdges appends the boundary that touches a finite box, and maybe some that is near it.
	// Endless edges are cut to the box. It gives up, and returns false, rather than hold more than most.
	AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool)
	// Bank returns the nearest point of the boundary that is closer to p than limit.
	Bank(p geom.Point, limit float64) (geom.Point, bool)
	Lattice() Lattice
	Costs() budget.Costs
}

// search is a branch-and-bound hunt for the bank nearest to a point.
type search struct {
	from    geom.Point
	squared float64 // of the best distance so far
	best    geom.Point
	found   bool
}

func (s *search) offer(segment geom.Segment) {
	closest := segment.Closest(s.from)
	if gap := closest.Sub(s.from); gap.Dot(gap) < s.squared {
		s.squared, s.best, s.found = gap.Dot(gap), closest, true
	}
}

// edgeList gathers the edges that touch a box, up to a limit.
type edgeList struct {
	edges []geom.Segment
	box   geom.Box
	most  int
	full  bool // an edge did not fit
}

func (l *edgeList) add(edge geom.Segment) {
	switch {
	case edge.A == edge.B || !edge.Bounds().Touches(l.box):
	case len(l.edges) >= l.most:
		l.full = true
	default:
		l.edges = append(l.edges, edge)
	}
}

// ClosedAbove returns the region that r stands for side-on, where water needs a surface. Equal
// regions give equal results.
func ClosedAbove(r Region) Region {
	switch shape := r.(type) { // an assertion to an interface would now and then allocate, for the runtime's cache
	case Everywhere:
		return Below{}
	case *Cells:
		if shape.Open() {
			return shape.surfaced
		}
	case *Contour:
		if shape.Open() {
			return shape.surfaced
		}
	}
	return r
}

// Changes visits boxes that together hold every place where two outlines differ. They are small
// where the two are grids laid out alike, and are found at the cost of the edits between them.
func Changes(before, after Region, visit func(geom.Box)) {
	if before == after {
		return
	}
	switch before := before.(type) {
	case *Cells:
		if after, ok := after.(*Cells); ok && before.changes(after, visit) {
			return
		}
	case *Contour:
		if after, ok := after.(*Contour); ok && before.changes(after, visit) {
			return
		}
	}
	for _, bounds := range [...]geom.Box{before.Bounds(), after.Bounds()} {
		if !bounds.Empty() {
			visit(bounds)
		}
	}
}
