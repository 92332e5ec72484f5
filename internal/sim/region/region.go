// Package region answers questions about an area of the plane: what is inside, which connected
// pool a point is in, and where the nearest bank is. Regions are immutable.
package region

import (
	"math"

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
	PoolAt(p geom.Point) Pool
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
	if r.PoolAt(p) == Dry {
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

// Everywhere is the whole plane.
type Everywhere struct{}

// Bounds implements Region.
func (Everywhere) Bounds() geom.Box { return geom.Plane() }

// PoolAt implements Region.
func (Everywhere) PoolAt(geom.Point) Pool { return 1 }

// Parts implements Region.
func (Everywhere) Parts() []Part { return []Part{{Pool: 1, Bounds: geom.Plane()}} }

// Bank implements Region.
func (Everywhere) Bank(geom.Point, float64) (geom.Point, bool) { return geom.Point{}, false }

// Lattice implements Region.
func (Everywhere) Lattice() Lattice { return Lattice{Pitch: geom.Pt(1<<40, 1<<40)} }

// Costs implements Region.
func (Everywhere) Costs() budget.Costs { return budget.Costs{} }

// Below is the half of the plane where Y is not negative: an endless sea, seen side-on.
type Below struct{ Everywhere }

// Bounds implements Region.
func (Below) Bounds() geom.Box { return geom.Box{Min: geom.Pt(math.Inf(-1), 0), Max: geom.Plane().Max} }

// PoolAt implements Region.
func (Below) PoolAt(p geom.Point) Pool {
	if p.Y < 0 {
		return Dry
	}
	return 1
}

// Parts implements Region.
func (b Below) Parts() []Part {
	return []Part{{Pool: 1, Bounds: b.Bounds(), Top: []Span{{math.Inf(-1), math.Inf(1)}}}}
}

// Bank implements Region.
func (Below) Bank(p geom.Point, limit float64) (geom.Point, bool) {
	return geom.Pt(p.X, 0), math.Abs(p.Y) < limit
}
