// Package union treats many regions as one area. Where two of them touch or overlap there is a seam,
// and no outline. Waters, solids and shelters are each such a set.
package union

import (
	"cmp"
	"math"
	"sort"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// Member is a region placed on the map, as a prism between two heights.
type Member struct {
	// Serial names it from one Update to the next. A greater one is on top.
	Serial uint64
	Shape  region.Region
	// Bed, unless it is nil, keeps the member to where that holds too.
	Bed         region.Region
	Origin      geom.Point
	Heading     float64
	Bottom, Top float64
	// Riding says that a body carries it.
	Riding bool
}

// Carry returns where a point of the map that is fixed to the member goes, if that moves to another's place.
func (m *Member) Carry(p geom.Point, to *Member) geom.Point {
	return geom.Rotate(to.Heading - m.Heading).Apply(p.Sub(m.Origin)).Add(to.Origin)
}

// placed is a member with what follows from its place.
type placed struct {
	Member
	axis   geom.Point
	bounds geom.Box
}

func place(m Member) placed {
	p := placed{Member: m, axis: geom.Heading(m.Heading)}
	p.bounds = p.cover(m.Shape.Bounds())
	return p
}

func (m *placed) toLocal(p geom.Point) geom.Point {
	p = p.Sub(m.Origin)
	return geom.Pt(m.axis.Dot(p), m.axis.Cross(p))
}

func (m *placed) toMap(p geom.Point) geom.Point {
	return geom.Pt(m.axis.X*p.X-m.axis.Y*p.Y, m.axis.Y*p.X+m.axis.X*p.Y).Add(m.Origin)
}

// cover takes a box from the member's coordinates to the map.
func (m *placed) cover(box geom.Box) geom.Box {
	switch {
	case box.Empty():
		return geom.Nowhere()
	case m.Heading == 0:
		return box.Move(m.Origin)
	case box.Endless():
		return geom.Plane()
	}
	return geom.Along(m.axis, m.Origin).Cover(box)
}

// Set is members in z-order. Between updates it is safe for concurrent use.
type Set struct {
	// Gap is the widest crack between members that still counts as closed.
	Gap float64
	// Changes is where updates have changed it.
	Changes Log

	members, spare       []placed
	tree                 geom.Tree
	refits               int
	shapeTiles, bedTiles Cache[tile] // of the members alone, and with their beds
	varied               bool        // some member rides, or has a top or a bottom
}

// refitsPerBuild is how long the tree may loosen for.
const refitsPerBuild = 120

// Update replaces the members, which are in order of Serial. It logs where they differ.
func (s *Set) Update(members []Member) {
	if s.holdsJust(members) {
		return
	}
	seen, renumbered := s.Changes.Count(), false
	s.varied = false
	old, next, sameList := s.members, s.spare[:0], len(members) == len(s.members)
	for _, m := range members {
		for ; len(old) > 0 && old[0].Serial < m.Serial; old = old[1:] {
			s.Changes.Add(old[0].bounds)
			renumbered = true
		}
		s.varied = s.varied || m.Riding || !math.IsInf(m.Bottom, -1) || !math.IsInf(m.Top, 1)
		next = append(next, place(m))
		if now := &next[len(next)-1]; len(old) > 0 && old[0].Serial == m.Serial {
			s.compare(&old[0], now)
			old = old[1:]
		} else {
			s.Changes.Add(now.bounds)
			sameList, renumbered = false, renumbered || len(old) > 0
		}
	}
	for i := range old {
		s.Changes.Add(old[i].bounds)
	}
	if s.Changes.Read(&seen, s.forget); renumbered {
		s.forget(geom.Plane())
	}
	clear(s.members)
	s.members, s.spare = next, s.members
	if s.refits++; sameList && s.refits < refitsPerBuild {
		s.tree.Refit(s.BoundsOf)
		return
	}
	s.tree.Build(len(next), s.BoundsOf)
	s.refits = 0
}

func (s *Set) holdsJust(members []Member) bool {
	same := len(members) == len(s.members)
	for i := 0; same && i < len(members); i++ {
		same = members[i] == s.members[i].Member
	}
	return same
}

func (s *Set) compare(before, after *placed) {
	switch {
	case before.Origin != after.Origin || before.Heading != after.Heading || (before.Bed == nil) != (after.Bed == nil),
		before.Bottom != after.Bottom || before.Top != after.Top:
		s.Changes.Add(before.bounds)
		s.Changes.Add(after.bounds)
	default:
		region.Changes(before.Shape, after.Shape, func(box geom.Box) { s.Changes.Add(after.cover(box)) })
		region.Changes(before.Bed, after.Bed, func(box geom.Box) { s.Changes.Add(after.cover(box).Intersect(after.bounds)) })
	}
}

// Len returns the number of members.
func (s *Set) Len() int { return len(s.members) }

// Member returns one by its index.
func (s *Set) Member(i int) *Member { return &s.members[i].Member }

// Find returns the index of the member that has a serial, if one does.
func (s *Set) Find(serial uint64) (int, bool) {
	return sort.Find(len(s.members), func(i int) int { return cmp.Compare(serial, s.members[i].Serial) })
}

// BoundsOf holds one member.
func (s *Set) BoundsOf(i int) geom.Box { return s.members[i].bounds }

// Bounds holds them all.
func (s *Set) Bounds() geom.Box { return s.tree.Bounds() }

// All returns the area of every member.
func (s *Set) All() Area { return s.Between(math.Inf(-1), math.Inf(1)) }

// Between returns that of the members that reach into a range of heights.
func (s *Set) Between(low, high float64) Area { return Area{set: s, low: low, high: high} }
