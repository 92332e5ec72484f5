// Package region answers questions about an area of the plane: what is inside, which connected
// pool a point is in, and where the nearest bank is. Regions are immutable.
package region

import (
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Pool names a connected part of a region. It survives edits elsewhere in the region.
type Pool int32

// Dry is the pool of every point outside the region.
const Dry Pool = 0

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

// Lattice is a grid whose nodes, or those of its halvings, fall on the region's straight banks.
// No feature of the region is narrower than a pitch.
type Lattice struct{ Origin, Pitch geom.Point }

// Region is an area of the plane.
type Region interface {
	Bounds() geom.Box
	// Holds is PoolAt(p) != Dry, and cheaper.
	Holds(p geom.Point) bool
	PoolAt(p geom.Point) Pool
	// Extent returns the box round a pool, and a Y just under its top at which it is wet.
	Extent(pool Pool) (bounds geom.Box, brim float64)
	// Divided reports whether there may be more than one pool.
	Divided() bool
	// AppendEdges appends the boundary that touches a finite box, and maybe some that is near it.
	// Endless edges are cut to the box. It gives up, and returns false, rather than hold more than most.
	AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool)
	// Parts lists the pools in ascending order.
	Parts() []Part
	// Bank returns the nearest point of the boundary that is closer to p than limit.
	Bank(p geom.Point, limit float64) (geom.Point, bool)
	Lattice() Lattice
	Costs() budget.Costs
}

// Distance returns the distance from p to the bank, positive inside and clamped to ±limit.
func Distance(r Region, p geom.Point, limit float64) float64 {
	distance := limit
	if bank, ok := r.Bank(p, limit); ok {
		distance = bank.Sub(p).Len()
	}
	if !r.Holds(p) {
		return -distance
	}
	return distance
}

// SameWithin reports whether two regions are known to agree, pools included, all over a box.
func SameWithin(a, b Region, box geom.Box) bool {
	cellsA, okA := a.(*Cells)
	cellsB, okB := b.(*Cells)
	return a == b || okA && okB && cellsA.sameWithin(cellsB, box)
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

// edgeList gathers edges up to a limit.
type edgeList struct {
	edges []geom.Segment
	most  int
	full  bool // an edge did not fit
}

func (l *edgeList) add(edge geom.Segment) {
	if len(l.edges) >= l.most {
		l.full = true
		return
	}
	l.edges = append(l.edges, edge)
}

// ClosedAbove returns the region that r stands for side-on, where water needs a surface. Equal
// regions give equal results.
func ClosedAbove(r Region) Region {
	if r == (Everywhere{}) {
		return Below{}
	}
	return r
}

// Changes visits boxes that together hold every place where two outlines differ.
func Changes(before, after Region, visit func(geom.Box)) {
	if before == after {
		return
	}
	a, isCells := before.(*Cells)
	if b, ok := after.(*Cells); ok && isCells && a.size == b.size && a.runs.rows == b.runs.rows {
		a.changes(b, visit)
		return
	}
	for _, bounds := range [...]geom.Box{before.Bounds(), after.Bounds()} {
		if !bounds.Empty() {
			visit(bounds)
		}
	}
}

func extentOf(parts []Part, pool Pool) (bounds geom.Box, brim float64) {
	if index, ok := FindPart(parts, pool); ok {
		return parts[index].Bounds, parts[index].Brim
	}
	return geom.Nowhere(), 0
}
