package editor

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
)

// box is a rectangle on the map.
type box struct{ low, high components.Point }

func boxAround(points ...components.Point) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		b = box{components.Point{min(b.low[0], p[0]), min(b.low[1], p[1])}, components.Point{max(b.high[0], p[0]), max(b.high[1], p[1])}}
	}
	return b
}

func boxOf(a components.Area) box {
	return box{components.Point{a.X, a.Y}, components.Point{a.X + a.Width, a.Y + a.Height}}
}

func (b box) size() components.Point { return b.high.Sub(b.low) }

func (b box) centre() components.Point { return b.at(components.Point{0.5, 0.5}) }

// at returns the point that is some share of the way along each side.
func (b box) at(share components.Point) components.Point {
	return b.low.Add(components.Point{share[0] * b.size()[0], share[1] * b.size()[1]})
}

// share undoes at.
func (b box) share(p components.Point) components.Point {
	return components.Point{(p[0] - b.low[0]) / b.size()[0], (p[1] - b.low[1]) / b.size()[1]}
}

func (b box) grown(by float64) box {
	return box{b.low.Sub(components.Point{by, by}), b.high.Add(components.Point{by, by})}
}

func (b box) corners() []components.Point {
	return []components.Point{b.low, {b.high[0], b.low[1]}, b.high, {b.low[0], b.high[1]}}
}

// oval returns the polygon that stands for an ellipse, since a Shape has no curves.
func (b box) oval() []components.Point {
	points := make([]components.Point, 32)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = b.at(components.Point{0.5 + cos/2, 0.5 + sin/2})
	}
	return points
}

// placement takes a shape's own coordinates to the map.
type placement struct {
	origin      components.Point
	up, heading float64
}

func (p placement) toMap(local components.Point) components.Point {
	return mgl64.Rotate2D(p.heading).Mul2x1(local).Add(p.origin)
}

func (p placement) toLocal(onMap components.Point) components.Point {
	return mgl64.Rotate2D(-p.heading).Mul2x1(onMap.Sub(p.origin))
}

func distanceToSegment(p, a, b components.Point) float64 {
	way := b.Sub(a)
	share := mgl64.Clamp(p.Sub(a).Dot(way)/max(way.Dot(way), 1e-12), 0, 1)
	return p.Sub(a.Add(way.Mul(share))).Len()
}

// tidy drops the last digits that sums leave, which would show in the file.
func tidy(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 } // the sum makes −0 plain 0

func tidyPoint(p components.Point) components.Point { return components.Point{tidy(p[0]), tidy(p[1])} }

func tidyVec(v components.Vec) components.Vec { return tidyPoint(v.Vec2()).Vec3(tidy(v[2])) }

func rounded(value, step float64) float64 { return tidy(math.Round(value/step) * step) }

func roundedPoint(p components.Point, step float64) components.Point {
	return components.Point{rounded(p[0], step), rounded(p[1], step)}
}

// decade returns the power of ten at or under a value.
func decade(value float64) float64 { return math.Pow10(int(math.Floor(math.Log10(value) + 1e-9))) }

func pointOf(p image.Point) components.Point { return components.Point{float64(p.X), float64(p.Y)} }
