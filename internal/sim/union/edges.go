package union

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// Edge is a straight piece of one member's boundary.
type Edge struct {
	geom.Segment
	Owner int
	Other int // across a seam; the topmost there, or in a pile one that buries it
}

// Edges is an area's boundaries within a box. It keeps its memory from one Trace to the next.
type Edges struct {
	Outline []Edge // with the area on just one side
	Seams   []Edge // with it on both

	raw     []geom.Segment
	sources []source
	cuts    Cuts
	tiles   []*tile
}

// source is one region of a member, and the end of its edges among the raw ones.
type source struct {
	member, region, end int
}

// appendEdges appends those of one of a member's regions, on the map and clipped to a box.
func (m *placed) appendEdges(edges []geom.Segment, r region.Region, box geom.Box, most int) ([]geom.Segment, bool) {
	local := box.Move(m.Origin.Mul(-1))
	if m.Heading != 0 {
		local = geom.Along(m.axis, m.Origin).Inverse().Cover(box)
	}
	kept := len(edges)
	edges, whole := r.AppendEdges(edges, local, most)
	for _, edge := range edges[kept:] {
		if clipped, ok := box.Clip(geom.Segment{A: m.toMap(edge.A), B: m.toMap(edge.B)}); ok && clipped.A != clipped.B {
			edges[kept] = clipped
			kept++
		}
	}
	return edges[:kept], whole
}

// Trace finds the edges in a finite box. It reports false if there are more than most. Pieces may overlap a little.
func (a Area) Trace(e *Edges, box geom.Box, most int) bool { return a.trace(e, box, most, true) }

// TraceOutline may leave out the seams, which is quicker.
func (a Area) TraceOutline(e *Edges, box geom.Box, most int) bool {
	return a.trace(e, box, most, false)
}

func (a Area) trace(e *Edges, box geom.Box, most int, seams bool) bool {
	if a.crowded(box) {
		if over, few := a.set.tilesOver(box); few {
			return a.traceTiles(e, over, box, most, seams)
		}
	}
	return a.traceAfresh(e, box, most)
}

func (a Area) traceAfresh(e *Edges, box geom.Box, most int) (whole bool) {
	e.Outline, e.Seams, e.raw, e.sources = e.Outline[:0], e.Seams[:0], e.raw[:0], e.sources[:0]
	whole = true
	a.Each(box.Grow(a.set.Gap), func(i int) bool {
		m := &a.set.members[i]
		first := len(e.sources)
		for n, r := range a.regions(m) {
			if r != nil && whole {
				e.raw, whole = m.appendEdges(e.raw, r, box.Grow(2*a.set.Gap), most)
				e.sources = append(e.sources, source{i, n, len(e.raw)})
			}
		}
		if len(e.sources) == first { // it has no edges, and hides all others
			e.sources = append(e.sources, source{i, 0, len(e.raw)})
		}
		whole = whole && len(e.sources) <= most
		return whole
	})
	if !whole {
		return false
	}
	first := 0
	for _, from := range e.sources {
		for _, edge := range e.raw[first:from.end] {
			switch edge, inside := box.Clip(edge); {
			case !inside || edge.A == edge.B:
			case len(e.sources) == 1:
				e.Outline = append(e.Outline, Edge{Segment: edge, Owner: from.member})
			default:
				a.sort(e, edge, from)
			}
		}
		first = from.end
	}
	return true
}

// gatherRound lists the edges of other sources that are near one, and reports whether any such source is.
func (a Area) gatherRound(e *Edges, edge geom.Segment, own source) (others bool) {
	const fewEdges = 64 // which are quicker to go through than to find again
	box := edge.Bounds().Grow(a.set.Gap)
	if len(e.raw)+len(e.sources) > fewEdges {
		return a.gather(&e.cuts, box, own)
	}
	first := 0
	e.cuts.edges = e.cuts.edges[:0]
	for _, other := range e.sources {
		if other != own && a.set.members[other.member].bounds.Touches(box) {
			e.cuts.edges, others = append(e.cuts.edges, e.raw[first:other.end]...), true
		}
		first = other.end
	}
	return others
}

// sort cuts an edge wherever another meets it, and files each piece by what is on its two sides.
func (a Area) sort(e *Edges, edge geom.Segment, from source) {
	const pile = 16 // sources
	if len(e.sources) > pile {
		if over := a.burier(edge, from.member); over != None {
			e.Seams = append(e.Seams, Edge{edge, from.member, over})
			return
		}
	}
	e.cuts.Reset()
	if !a.gatherRound(e, edge, from) {
		e.Outline = append(e.Outline, Edge{Segment: edge, Owner: from.member})
		return
	}
	e.cuts.cross(edge)
	e.cuts.touch(edge, a.set.Gap)
	aside, length := edge.Normal().Mul(a.set.Gap), edge.B.Sub(edge.A).Len()
	for near, far := range e.cuts.Pieces {
		if (far-near)*length <= a.set.Gap {
			continue
		}
		piece := Edge{Segment: geom.Segment{A: edge.At(near), B: edge.At(far)}, Owner: from.member}
		left, right := piece.At(0.5).Add(aside), piece.At(0.5).Sub(aside)
		if !a.MemberHolds(from.member, left) {
			left, right = right, left
			if !a.MemberHolds(from.member, left) {
				continue
			}
		}
		if piece.Other = a.At(right); piece.Other != None {
			e.Seams = append(e.Seams, piece)
		} else {
			e.Outline = append(e.Outline, piece)
		}
	}
}

// burier returns the topmost member that has the whole of another's edge well inside it, or None. Such an edge needs no cutting.
func (a Area) burier(edge geom.Segment, owner int) int {
	middle, reach, found := edge.At(0.5), edge.B.Sub(edge.A).Len()/2+2*a.set.Gap, None
	a.Each(geom.Around(middle), func(i int) bool {
		if m := &a.set.members[i]; i != owner && i > found && m.Bed == nil && a.set.members[owner].Bed == nil && a.MemberHolds(i, middle) {
			if _, crossed := m.Shape.Bank(m.toLocal(middle), reach); !crossed {
				found = i
			}
		}
		return true
	})
	return found
}

// Inward returns the unit normal of an edge of the outline, on the side of the area.
func (a Area) Inward(edge Edge) geom.Point {
	normal := edge.Normal()
	step := min(a.set.Gap/8, edge.B.Sub(edge.A).Len()/4)
	if a.MemberHolds(edge.Owner, edge.At(0.5).Add(normal.Mul(step))) {
		return normal
	}
	return normal.Mul(-1)
}
