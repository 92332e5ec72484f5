package union

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// None is the index of the member that holds a point outside the area.
const None = -1

// Area is the union of some of a set's members. It is four words in four fields, which is the most that the
// compiler keeps in registers.
type Area struct {
	set       *Set
	low, high float64
	filter
}

type filter struct {
	// singled is one more than the index of a member, or zero. That one is left out, unless it is the only one.
	singled           int32
	only, beds, fixed bool
}

// WithBeds returns the part of the area that the members' beds hold too.
func (a Area) WithBeds() Area {
	a.beds = true
	return a
}

// Fixed returns the area of the members that do not ride.
func (a Area) Fixed() Area {
	a.fixed = true
	return a
}

// Under returns that of the members that reach down to a height.
func (a Area) Under(height float64) Area {
	a.high = min(a.high, height)
	return a
}

// Only returns that of one member. It undoes Except.
func (a Area) Only(member int) Area {
	a.singled, a.only = int32(member+1), true
	return a
}

// Except returns that of all but one. It undoes Only.
func (a Area) Except(member int) Area {
	a.singled, a.only = int32(member+1), false
	return a
}

// Each visits the members whose bounds touch a box, in no fixed order, while visit returns true.
func (a Area) Each(box geom.Box, visit func(int) bool) {
	a.set.tree.Each(box, func(i int) bool { return !a.Has(i) || visit(i) })
}

// Has reports whether a member is part of the area.
func (a Area) Has(member int) bool {
	m := &a.set.members[member]
	leftOut := a.fixed && m.Riding || a.only != (int(a.singled) == member+1)
	return m.Top >= a.low && m.Bottom <= a.high && !leftOut
}

// Near reports whether any member's bounds touch a box.
func (a Area) Near(box geom.Box) (near bool) {
	a.Each(box, func(int) bool {
		near = true
		return false
	})
	return near
}

// regions returns those whose intersection a member is. Either may be nil.
func (a Area) regions(m *placed) (regions [2]region.Region) {
	if m.Shape != (region.Everywhere{}) {
		regions[0] = m.Shape
	}
	if a.beds {
		regions[1] = m.Bed
	}
	return regions
}

// MemberHolds reports whether a point is in one member.
func (a Area) MemberHolds(i int, p geom.Point) bool {
	m := &a.set.members[i]
	local := m.toLocal(p)
	return m.Shape.Holds(local) && (!a.beds || m.Bed == nil || m.Bed.Holds(local))
}

// Holds reports whether a point is in the area.
func (a Area) Holds(p geom.Point) bool { return len(a.set.members) > 0 && a.At(p) != None }

// At returns the topmost member at a point, or None. A point in a crack belongs to one of its sides.
func (a Area) At(p geom.Point) int {
	top, near := a.topmost(p)
	if top != None || near < 2 {
		return top
	}
	for _, across := range [2]geom.Point{{X: 1, Y: 0.3}, {X: -0.3, Y: 1}} {
		step := across.Mul(a.set.Gap)
		first, _ := a.topmost(p.Add(step))
		if first == None {
			continue
		}
		if second, _ := a.topmost(p.Sub(step)); second != None && second != first {
			return first
		}
	}
	return None
}

// topmost also counts the members that come within a gap of the point.
func (a Area) topmost(p geom.Point) (top, near int) {
	top = None
	a.Each(geom.Box{Min: p, Max: p}.Grow(a.set.Gap), func(i int) bool {
		if near++; i > top && a.MemberHolds(i, p) {
			top = i
		}
		return true
	})
	return top, near
}

// Distance returns how far p is from the outline, positive inside and clamped to ±limit.
func (a Area) Distance(s *Scratch, p geom.Point, limit float64) float64 {
	distance := limit
	if nearest, found := a.Nearest(s, p, limit); found {
		distance = nearest.Sub(p).Len()
	}
	if !a.Holds(p) {
		return -distance
	}
	return distance
}

// Nearest returns the nearest point of the outline that is closer to p than limit.
func (a Area) Nearest(s *Scratch, p geom.Point, limit float64) (nearest geom.Point, found bool) {
	if a.crowded(geom.Box{Min: p, Max: p}.Grow(min(limit, tileGaps*a.set.Gap))) && limit <= 4*tileGaps*a.set.Gap {
		return a.nearestPastSeams(s, p, limit/8, limit, math.MaxInt)
	}
	gap, sources := limit, 0
	a.Each(geom.Box{Min: p, Max: p}.Grow(limit), func(i int) bool {
		m := &a.set.members[i]
		local, regions := m.toLocal(p), a.regions(m)
		for _, r := range regions {
			if r == nil {
				continue
			}
			if bank, ok := r.Bank(local, gap); ok {
				nearest, gap, found = m.toMap(bank), bank.Sub(local).Len(), true
			}
		}
		if sources++; regions[0] != nil && regions[1] != nil {
			sources++
		}
		return true
	})
	if !found || sources == 1 {
		return nearest, found
	}
	if gap > 2*a.set.Gap {
		step := nearest.Sub(p).Mul(a.set.Gap / gap)
		if a.Holds(nearest.Add(step)) != a.Holds(nearest.Sub(step)) {
			return nearest, true
		}
	}
	return a.nearestPastSeams(s, p, gap, limit, 2048)
}

// nearestPastSeams searches ever wider squares. If one has too many edges, the outline is taken to be at its side.
func (a Area) nearestPastSeams(s *Scratch, p geom.Point, least, limit float64, mostEdges int) (nearest geom.Point, found bool) {
	for reach := max(2*least, limit/16); ; reach *= 4 {
		reach = min(reach, limit)
		if !a.TraceOutline(&s.traced, geom.Box{Min: p, Max: p}.Grow(reach), mostEdges) {
			return p.Add(geom.Pt(reach, 0)), reach < limit
		}
		gap := reach
		for _, edge := range s.traced.Outline {
			if closest := edge.Closest(p); closest.Sub(p).Len() < gap {
				nearest, gap, found = closest, closest.Sub(p).Len(), true
			}
		}
		if found || reach == limit {
			return nearest, found
		}
	}
}

// Cast returns how far a ray along a unit vector goes before it enters or leaves the area, or +Inf if
// that is past limit.
func (a Area) Cast(s *Scratch, from, direction geom.Point, limit float64) float64 {
	limit = min(limit, geom.Horizon)
	holder := a.At(from)
	if holder != None && a.convex(holder) && a.MemberHolds(holder, from) && a.MemberHolds(holder, from.Add(direction.Mul(limit))) {
		return math.Inf(1)
	}
	inside, bounds := holder != None, a.set.Bounds().Grow(a.set.Gap)
	for start, stride := 0.0, 1024*a.set.Gap; start < limit; start, stride = start+stride, 4*stride {
		rest := geom.Segment{A: from.Add(direction.Mul(start)), B: from.Add(direction.Mul(limit))}
		if !inside && !bounds.Touches(rest.Bounds()) {
			break
		}
		length := min(stride, limit-start)
		line := geom.Segment{A: rest.A, B: rest.A.Add(direction.Mul(length))}
		s.Cuts.Reset()
		a.cutOutline(s, line)
		for near, far := range s.Cuts.Pieces {
			if a.Holds(line.At((near+far)/2)) != inside {
				return start + near*length
			}
		}
	}
	return math.Inf(1)
}

// convex reports whether a member is known to hold the line between any two of its points.
func (a Area) convex(member int) bool {
	m := &a.set.members[member]
	if a.beds && m.Bed != nil {
		return false
	}
	switch shape := m.Shape.(type) {
	case region.Everywhere, region.Below:
		return true
	case *region.Polygon:
		return shape.Rectangle() != nil
	}
	return false
}

// cutOutline adds the places at which the outline meets a line, and maybe others.
func (a Area) cutOutline(s *Scratch, line geom.Segment) {
	box := line.Bounds().Grow(a.set.Gap)
	over, few := a.set.tilesOver(box)
	if !few || !a.crowded(box) || !a.traceTiles(&s.traced, over, box, math.MaxInt, false) {
		a.Cut(&s.Cuts, line)
		return
	}
	s.Cuts.edges = s.Cuts.edges[:0]
	for _, edge := range s.traced.Outline {
		s.Cuts.edges = append(s.Cuts.edges, edge.Segment)
	}
	s.Cuts.cross(line)
}

// Scratch is the memory that queries work in. Its zero value is ready, and it serves one goroutine.
type Scratch struct {
	Cuts   Cuts
	traced Edges
}
