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
