// Package geom holds the plane geometry that the simulation and the renderer share.
package geom

import "math"

// Point is a position or a direction in a plane. It is a struct, not mathgl's array, because Go
// keeps structs in registers and the inner loops are several times faster for it.
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Heading returns the unit vector at an angle in radians from +X towards +Y.
func Heading(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{cos, sin}
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by s.
func (p Point) Mul(s float64) Point { return Point{p.X * s, p.Y * s} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the signed area of the parallelogram on p and q.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Len returns the distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Towards returns the point a share t of the way from p to q.
func (p Point) Towards(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Segment is a straight piece of a bank.
type Segment struct{ A, B Point }

// Closest returns the point of the segment nearest to p.
func (s Segment) Closest(p Point) Point {
	along := s.B.Sub(s.A)
	reach, length := p.Sub(s.A).Dot(along), along.Dot(along)
	switch {
	case reach <= 0:
		return s.A
	case reach >= length:
		return s.B
	}
	return s.A.Add(along.Mul(reach / length))
}

// At returns the point a share of the way along.
func (s Segment) At(share float64) Point { return s.A.Towards(s.B, share) }

// Bounds returns the smallest box that holds the segment.
func (s Segment) Bounds() Box { return Box{s.A, s.A}.Union(Box{s.B, s.B}) }

// Normal returns a unit vector square to a segment that has a length.
func (s Segment) Normal() Point {
	along := s.B.Sub(s.A)
	return Pt(-along.Y, along.X).Mul(1 / along.Len())
}

// Meets returns the share of the way along s's line at which t crosses or touches that line, if it does.
func (s Segment) Meets(t Segment) (float64, bool) {
	along := s.B.Sub(s.A)
	first, second := along.Cross(t.A.Sub(s.A)), along.Cross(t.B.Sub(s.A))
	if first*second > 0 || first == second {
		return 0, false
	}
	return t.At(first/(first-second)).Sub(s.A).Dot(along) / along.Dot(along), true
}

// Crosses reports whether each segment has one end strictly on either side of the other.
func (s Segment) Crosses(t Segment) bool { return s.separates(t) && t.separates(s) }

func (s Segment) separates(t Segment) bool {
	along := s.B.Sub(s.A)
	return along.Cross(t.A.Sub(s.A))*along.Cross(t.B.Sub(s.A)) < 0
}

// Clamp limits x to [low, high].
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Lerp returns the value a share t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Turn returns the angle a share t of the shorter way round from a to b.
func Turn(a, b, t float64) float64 { return a + t*math.Remainder(b-a, 2*math.Pi) }

// Smoothstep rises from 0 at low to 1 at high, level at both ends.
func Smoothstep(low, high, x float64) float64 {
	t := Clamp((x-low)/(high-low), 0, 1)
	return t * t * (3 - 2*t)
}

// Wrap returns x modulo period, from 0 up to period whatever the sign of x.
func Wrap(x, period float64) float64 { return x - math.Floor(x/period)*period }

// Floor returns the greatest integer not above x.
func Floor(x float64) int { return int(math.Floor(x)) }
