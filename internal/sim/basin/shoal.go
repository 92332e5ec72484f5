package basin

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// Shoal is what a hull needs to know of the bed under it before it takes soundings.
type Shoal struct {
	// Least is a depth that no point in the water is shallower than.
	Least float64
	// Detail is the width of the narrowest bar that there can be, in the game's units. It is +Inf if the
	// bed is flat.
	Detail float64
}

// ShoalWithin surveys a disc. It takes no trouble to show that the water is deeper than enough.
func (b *Basin) ShoalWithin(centre geom.Point, radius, enough float64) Shoal {
	shoal, box := Shoal{Least: math.Inf(1), Detail: math.Inf(1)}, geom.Around(centre).Grow(radius)
	if !b.summary.varied && len(b.members) > 0 {
		return b.shoalOf(&b.members[0], box, radius, enough)
	}
	b.Shapes().Each(box.Grow(BlendReach*b.perMetre), func(member int) bool {
		own := b.shoalOf(&b.members[member], box, radius, enough)
		if own.Least != shoal.Least && !math.IsInf(shoal.Least, 1) {
			own.Detail = min(own.Detail, BlendReach*b.perMetre)
		}
		shoal = Shoal{Least: min(shoal.Least, own.Least), Detail: min(shoal.Detail, own.Detail)}
		return true
	})
	return shoal
}

func (b *Basin) shoalOf(m *Member, box geom.Box, radius, enough float64) Shoal {
	switch {
	case m.Depth.bed != nil:
		cell := m.Depth.bed.Cell()
		return Shoal{Least: leastIn(m.Depth, box.Move(m.Origin.Mul(-1))), Detail: min(cell.X, cell.Y)}
	case m.Depth.shelf == 0:
		return Shoal{Least: m.Depth.deepest, Detail: math.Inf(1)}
	}
	// The spline's knots are on average under this many spacings away, so it strays no farther from the distance.
	const stray = 0.71
	spacing := b.knotSpacing(m.Depth.shelf)
	margin := radius + stray*spacing
	out := m.Depth.shelf * (1 - math.Sqrt(1-geom.Clamp(enough/m.Depth.deepest, 0, 1)))
	distance := b.Wet().Distance(&b.probe.scratch, box.Centre(), margin+(out+Gap)*b.perMetre)
	return Shoal{Least: m.Depth.OnShelf(max(distance-margin, 0) / b.perMetre), Detail: spacing}
}

// leastIn returns the least of the nodes that a bed's depths in a box come from, or of all if those are many.
func leastIn(depth Depth, box geom.Box) float64 {
	const mostNodes = 1024
	bed, cell := depth.bed, depth.bed.Cell()
	nodes := func(from, to, start, pitch float64, count int) (first, last int) {
		index := func(x float64) float64 { return geom.Clamp((x-start)/pitch-0.5, 0, float64(count-1)) }
		return int(index(from)), int(math.Ceil(index(to)))
	}
	left, right := nodes(box.Min.X, box.Max.X, bed.Area.Min.X, cell.X, bed.Cols)
	top, bottom := nodes(box.Min.Y, box.Max.Y, bed.Area.Min.Y, cell.Y, bed.Rows)
	if (right-left+1)*(bottom-top+1) > mostNodes {
		return depth.least
	}
	least := math.Inf(1)
	for row := top; row <= bottom; row++ {
		for col := left; col <= right; col++ {
			least = min(least, bed.ValueAt(col, row))
		}
	}
	return least
}
