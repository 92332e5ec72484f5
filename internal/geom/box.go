package geom

import "math"

// Box is an axis-aligned rectangle. Its sides may be infinite.
type Box struct{ Min, Max Point }

// Plane returns the box that holds every point.
func Plane() Box { return Box{Pt(math.Inf(-1), math.Inf(-1)), Pt(math.Inf(1), math.Inf(1))} }

// Nowhere returns the empty box that leaves any other unchanged in a Union.
func Nowhere() Box { return Box{Plane().Max, Plane().Min} }

// Around returns the smallest box that holds the points.
func Around(points ...Point) Box {
	box := Nowhere()
	for _, p := range points {
		box = box.Union(Box{p, p})
	}
	return box
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y }

// Size returns the width and the height.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Corners returns them in reading order.
func (b Box) Corners() [4]Point {
	return [4]Point{b.Min, {b.Max.X, b.Min.Y}, {b.Min.X, b.Max.Y}, b.Max}
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Pt(min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)), Pt(max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y))}
}

// Intersect returns the part that the boxes share.
func (b Box) Intersect(c Box) Box {
	return Box{Pt(max(b.Min.X, c.Min.X), max(b.Min.Y, c.Min.Y)), Pt(min(b.Max.X, c.Max.X), min(b.Max.Y, c.Max.Y))}
}

// Grow moves every side outwards by margin.
func (b Box) Grow(margin float64) Box {
	return Box{b.Min.Sub(Pt(margin, margin)), b.Max.Add(Pt(margin, margin))}
}

// Clamp returns the point of the box nearest to p.
func (b Box) Clamp(p Point) Point {
	return Pt(Clamp(p.X, b.Min.X, b.Max.X), Clamp(p.Y, b.Min.Y, b.Max.Y))
}

// Holds reports whether p is inside the box or on its edge.
func (b Box) Holds(p Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// DistanceSquared returns the square of the distance from p to the box.
func (b Box) DistanceSquared(p Point) float64 {
	gap := b.Clamp(p).Sub(p)
	return gap.Dot(gap)
}

// Centre returns the middle of a finite box.
func (b Box) Centre() Point { return b.Min.Towards(b.Max, 0.5) }

// Touches reports whether two boxes that are not empty share a point.
func (b Box) Touches(c Box) bool {
	return b.Min.X <= c.Max.X && b.Max.X >= c.Min.X && b.Min.Y <= c.Max.Y && b.Max.Y >= c.Min.Y
}

// Move adds an offset to both corners.
func (b Box) Move(by Point) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Horizon is farther out than any position can be.
const Horizon = 4e12

// Finite cuts a box off at the horizon.
func (b Box) Finite() Box {
	within := Box{}.Grow(Horizon)
	return Box{within.Clamp(b.Min), within.Clamp(b.Max)}
}

// Endless reports whether any side is infinite.
func (b Box) Endless() bool { return math.IsInf(b.Size().X+b.Size().Y, 1) }

// Clip returns the part of a segment that is in the box, if any is.
func (b Box) Clip(s Segment) (Segment, bool) {
	if b.Holds(s.A) && b.Holds(s.B) {
		return s, true
	}
	if !b.Touches(s.Bounds()) {
		return s, false
	}
	along := s.B.Sub(s.A)
	if along.X == 0 || along.Y == 0 { // exact, however long it is
		return Segment{b.Clamp(s.A), b.Clamp(s.B)}, true
	}
	left, right := (b.Min.X-s.A.X)/along.X, (b.Max.X-s.A.X)/along.X
	top, bottom := (b.Min.Y-s.A.Y)/along.Y, (b.Max.Y-s.A.Y)/along.Y
	from := max(0, min(left, right), min(top, bottom))
	to := min(1, max(left, right), max(top, bottom))
	return Segment{s.At(from), s.At(to)}, from <= to
}

// Scale multiplies both corners by a positive number.
func (b Box) Scale(by float64) Box { return Box{b.Min.Mul(by), b.Max.Mul(by)} }
