package region

import (
	"math"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// Everywhere is the whole plane.
type Everywhere struct{}

// Bounds implements Region.
func (Everywhere) Bounds() geom.Box { return geom.Plane() }

// PoolAt implements Region.
func (Everywhere) PoolAt(geom.Point) Pool { return 1 }

// Bank implements Region.
func (Everywhere) Bank(geom.Point, float64) (geom.Point, bool) { return geom.Point{}, false }

// Lattice implements Region.
func (Everywhere) Lattice() Lattice { return Lattice{Pitch: geom.Pt(1<<40, 1<<40)} }

// Costs implements Region.
func (Everywhere) Costs() budget.Costs { return budget.Costs{} }

// Holds implements Region.
func (Everywhere) Holds(geom.Point) bool { return true }

// Extent implements Region.
func (Everywhere) Extent(Pool) (bounds geom.Box, brim float64) { return geom.Plane(), 0 }

// AppendEdges implements Region.
func (Everywhere) AppendEdges(edges []geom.Segment, _ geom.Box, _ int) ([]geom.Segment, bool) {
	return edges, true
}

// Below is the half of the plane where Y is not negative: an endless sea, seen side-on.
type Below struct{ Everywhere }

// Bounds implements Region.
func (Below) Bounds() geom.Box { return geom.Box{Min: geom.Pt(math.Inf(-1), 0), Max: geom.Plane().Max} }

// PoolAt implements Region.
func (b Below) PoolAt(p geom.Point) Pool {
	if !b.Holds(p) {
		return Dry
	}
	return 1
}

// Bank implements Region.
func (Below) Bank(p geom.Point, limit float64) (geom.Point, bool) {
	return geom.Pt(p.X, 0), math.Abs(p.Y) < limit
}

// Holds implements Region.
func (Below) Holds(p geom.Point) bool { return p.Y >= 0 }

// Extent implements Region.
func (b Below) Extent(Pool) (bounds geom.Box, brim float64) { return b.Bounds(), 0 }

// AppendEdges implements Region.
func (Below) AppendEdges(edges []geom.Segment, box geom.Box, most int) ([]geom.Segment, bool) {
	list := edgeList{edges: edges, box: box, most: most}
	list.add(geom.Segment{A: geom.Pt(box.Min.X, 0), B: geom.Pt(box.Max.X, 0)})
	return list.edges, !list.full
}
