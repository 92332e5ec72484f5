package geom

import (
	"image"
	"math"
)

// PointOf converts a whole point.
func PointOf(p image.Point) Point { return Pt(float64(p.X), float64(p.Y)) }

// BoxOf converts a whole rectangle.
func BoxOf(r image.Rectangle) Box { return Box{PointOf(r.Min), PointOf(r.Max)} }

// Square returns the point (side, side).
func Square(side float64) Point { return Point{side, side} }

// Floor rounds both coordinates down.
func (p Point) Floor() Point { return Point{math.Floor(p.X), math.Floor(p.Y)} }

// Wrap returns both coordinates modulo a period.
func (p Point) Wrap(period float64) Point { return Point{Wrap(p.X, period), Wrap(p.Y, period)} }

// Cells returns the unit cells that a finite box touches.
func (b Box) Cells() image.Rectangle {
	if b.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(Floor(b.Min.X), Floor(b.Min.Y), Floor(b.Max.X)+1, Floor(b.Max.Y)+1)
}

// Whole returns the smallest box with whole corners that holds b.
func (b Box) Whole() Box { return Box{b.Min.Floor(), Pt(math.Ceil(b.Max.X), math.Ceil(b.Max.Y))} }

// Enlarge multiplies a rectangle's corners.
func Enlarge(r image.Rectangle, by int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Mul(by), Max: r.Max.Mul(by)}
}

// Shrink divides a size, rounding up.
func Shrink(size image.Point, by int) image.Point { return size.Add(image.Pt(by-1, by-1)).Div(by) }

// RectAt returns the rectangle with a corner and a size.
func RectAt(corner, size image.Point) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
