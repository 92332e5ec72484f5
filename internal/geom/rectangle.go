package geom

import "math"

// Rectangle is a turned box round the origin.
type Rectangle struct {
	Half Point // of its length and its breadth
	Axis Point // the unit vector along its length
}

// Reach returns how far it extends along a unit vector.
func (r Rectangle) Reach(direction Point) float64 {
	return math.Abs(r.Axis.Dot(direction))*r.Half.X + math.Abs(r.Axis.Cross(direction))*r.Half.Y
}

// At returns a point of it, given the shares from −1 to 1 along its length and across.
func (r Rectangle) At(along, across float64) Point {
	return Along(r.Axis, Point{}).Direction(Pt(along*r.Half.X, across*r.Half.Y))
}

// Wall is a segment that is solid from one side.
type Wall struct {
	Segment
	Out Point // the unit normal on its free side
}

// separatingAxes returns the only directions along which a rectangle and a wall can lie apart.
func (r Rectangle) separatingAxes(w *Wall) [3]Point {
	return [3]Point{w.Out, r.Axis, {-r.Axis.Y, r.Axis.X}}
}

// blocked returns the stretch of an axis in which the centre would have the rectangle overlap a wall.
func (r Rectangle) blocked(centre Point, w *Wall, axis Point) (low, high float64) {
	a, b, reach := w.A.Sub(centre).Dot(axis), w.B.Sub(centre).Dot(axis), r.Reach(axis)
	return min(a, b) - reach, max(a, b) + reach
}

// Overlap returns the shortest way out of a wall, along a separating axis, that does not go behind it. The
// depth is zero if the rectangle is clear.
func (r Rectangle) Overlap(centre Point, w *Wall) (out Point, depth float64) {
	depth = math.Inf(1)
	for _, axis := range r.separatingAxes(w) {
		low, high := r.blocked(centre, w, axis)
		if low >= 0 || high <= 0 {
			return Point{}, 0
		}
		facing := axis.Dot(w.Out)
		if facing > -1e-9 && high < depth {
			out, depth = axis, high
		}
		if facing < 1e-9 && -low < depth {
			out, depth = axis.Mul(-1), -low
		}
	}
	return out, depth
}

// Sweep returns the share of a move after which the rectangle meets a wall, and the normal there. One
// that is in the wall by over slack already may only go no deeper. Its sides must be well over slack.
func (r Rectangle) Sweep(centre, move Point, w *Wall, slack float64) (share float64, normal Point, meets bool) {
	if centre.Sub(w.A).Dot(w.Out) < -slack {
		return 0, Point{}, false
	}
	enter, leave, least := math.Inf(-1), 1.0, 1e-9*move.Len()
	for _, axis := range r.separatingAxes(w) {
		low, high := r.blocked(centre, w, axis)
		speed := move.Dot(axis)
		if speed < 0 {
			low, high, speed, axis = -high, -low, -speed, axis.Mul(-1)
		}
		if speed <= least {
			if low > -slack || high < slack {
				return 0, Point{}, false
			}
			continue
		}
		if low > -slack && max(low, 0)/speed > enter {
			enter, normal = max(low, 0)/speed, axis.Mul(-1)
		}
		leave = min(leave, (high-slack)/speed)
	}
	if enter >= 0 {
		return enter, normal, enter <= leave
	}
	normal, depth := r.Overlap(centre, w)
	return 0, normal, depth > slack && move.Dot(normal) < -least
}
