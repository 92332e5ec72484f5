package shore

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
)

// Foreshore is how a bed deepens from its shore, on average. It follows from the bed alone, so editing
// a shape leaves it as it is.
type Foreshore struct {
	depths [Reach]float64 // in the middle of each metre from land
}

// NewForeshore measures a valid depth, in a game with perMetre units to the metre.
func NewForeshore(depth basin.Depth, perMetre float64) *Foreshore {
	const startsAcross = 16
	f, bed := &Foreshore{}, depth.Bed()
	if bed == nil {
		for i := range f.depths {
			f.depths[i] = depth.OnShelf(float64(i) + 0.5)
		}
		return f
	}
	starts := region.NewGrid(startsAcross, startsAcross, bed.Area.Min, bed.Area.Size())
	for start := range startsAcross * startsAcross {
		shore, out := transect(bed, starts.Centre(start))
		deepest := 0.0
		for i := range f.depths {
			deepest = max(deepest, bed.At(shore.Add(out.Mul((float64(i)+0.5)*perMetre))))
			f.depths[i] += deepest / (startsAcross * startsAcross)
		}
	}
	return f
}

// transect returns the point of the shore that is nearest to p, and the way out to sea. A bed with no land
// has its shore at the edge of its area.
func transect(bed *region.Contour, p geom.Point) (shore, out geom.Point) {
	shore, found := bed.Bank(p, bed.Area.Size().Len())
	if !found {
		area := bed.Area
		shore = geom.Pt(area.Min.X, p.Y)
		for _, side := range [3]geom.Point{{X: area.Max.X, Y: p.Y}, {X: p.X, Y: area.Min.Y}, {X: p.X, Y: area.Max.Y}} {
			if side.Sub(p).Len() < shore.Sub(p).Len() {
				shore = side
			}
		}
	}
	out = p.Sub(shore).Mul(1 / (p.Sub(shore).Len() + 1e-30))
	if !bed.Holds(p) {
		out = out.Mul(-1)
	}
	return shore, out
}

// DistanceTo returns how far from land the water is, on average, this deep. If it is never so
// deep, that is where it stops deepening. A terrace is passed over a range of depths, so that the
// surf does not leap across it as the sea grows.
func (f *Foreshore) DistanceTo(depth float64) float64 {
	const terraceRange = 0.2 // of the depth
	deepest := 0.98 * f.depths[Reach-1]
	depth = min(depth, deepest)
	before, distance, stride := 0.0, 0.0, 0.5
	for _, next := range &f.depths {
		if before >= deepest {
			break
		}
		span := max(next-before, terraceRange*min(depth, (deepest-depth)/2), 1e-9)
		distance += stride * geom.Clamp((depth-(before+next)/2)/span+0.5, 0, 1)
		before, stride = next, 1
	}
	return distance
}
