package basin

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// The distance to the bank has creases wherever two banks are equally near, which would show as
// the mitres of a picture frame. So a shelf follows a spline through soundings of that distance,
// which is exact along a straight bank and rounds the creases off.
const soundingsPerShelf = 3

// soundings is a direct-mapped cache of distances to the bank at the spline's knots.
type soundings [16][16]struct {
	col, row, distance float64
	taken              bool
}

func (b *Basin) knotSpacing() float64 { return b.depth.shelf * b.perMetre / soundingsPerShelf }

// Influence returns how far from a bank the depth can depend on it.
func (b *Basin) Influence() float64 { return (soundingsPerShelf + 5) * b.knotSpacing() }

// FlatBeyond reports whether the bed is at its deepest wherever the bank is this far off.
func (b *Basin) FlatBeyond(distance float64) bool {
	return b.depth.bed == nil && distance >= (soundingsPerShelf+2.2)*b.knotSpacing()
}

// Contact returns the least limit to which DepthAt needs the distance to the bank.
func (b *Basin) Contact() float64 { return b.knotSpacing() }

// Depth returns the depth at a wet point.
func (b *Basin) Depth(p geom.Point) float64 {
	if b.depth.shelf == 0 {
		return b.DepthAt(p, 0)
	}
	return b.DepthAt(p, b.Distance(p, b.Contact()))
}

// DepthAt is Depth for a caller that knows the distance to the bank.
func (b *Basin) DepthAt(p geom.Point, distance float64) float64 {
	switch {
	case b.depth.bed != nil:
		return max(b.depth.bed.At(p), 0)
	case b.depth.shelf == 0:
		return b.depth.deepest
	}
	spacing := b.knotSpacing()
	near := geom.Clamp(distance, 0, spacing)
	// The true distance takes over at the bank, and in channels too narrow for the knots.
	smooth := max(b.smoothDistance(p.Mul(1/spacing)), near/2)
	rounded := geom.Lerp(smooth, near, (1-near/spacing)*(1-near/spacing))
	left := max(1-rounded/(spacing*soundingsPerShelf), 0)
	return b.depth.deepest * (1 - left*left)
}

// GroundAt returns the height of the bed or the land over the level, given the distance to the bank.
func (b *Basin) GroundAt(p geom.Point, distance float64) float64 {
	switch {
	case b.depth.bed != nil:
		return -b.depth.bed.At(p)
	case distance < 0 && b.depth.shelf > 0:
		return 0
	}
	return -b.DepthAt(p, distance)
}

// smoothDistance evaluates the quadratic B-spline at a position given in knots.
func (b *Basin) smoothDistance(p geom.Point) float64 {
	col, row := math.Floor(p.X+0.5), math.Floor(p.Y+0.5)
	across, down := splineWeights(p.X-col), splineWeights(p.Y-row)
	sum := 0.0
	for j, weightY := range down {
		for i, weightX := range across {
			sum += weightX * weightY * b.sounding(col+float64(i-1), row+float64(j-1))
		}
	}
	return sum
}

func splineWeights(t float64) [3]float64 {
	return [3]float64{(0.5 - t) * (0.5 - t) / 2, 0.75 - t*t, (0.5 + t) * (0.5 + t) / 2}
}

func (b *Basin) sounding(col, row float64) float64 {
	if b.soundings == nil {
		b.soundings = new(soundings)
	}
	s := &b.soundings[int64(row)&15][int64(col)&15]
	if !s.taken || s.col != col || s.row != row {
		spacing := b.knotSpacing()
		s.col, s.row, s.taken = col, row, true
		s.distance = region.Distance(b.shape, geom.Pt(col, row).Mul(spacing), (soundingsPerShelf+2)*spacing)
	}
	return s.distance
}
