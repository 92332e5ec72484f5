package basin

import (
	"cmp"
	"image"
	"math"
	"math/bits"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// The distance to the bank has creases wherever two banks are equally near, which would show as
// the mitres of a picture frame. So a shelf follows a spline through soundings of that distance,
// which is exact along a straight bank and rounds the creases off.
const soundingsPerShelf = 3

// farthestSounding is the knots from the bank past which the spline is all beyond the shelf.
const farthestSounding = soundingsPerShelf + 2

// probe is the memory that one goroutine measures depths with.
type probe struct {
	scratch union.Scratch
	edges   union.Edges
	shares  []Share
	// soundings is a direct-mapped cache of distances to the bank at the spline's knots.
	soundings []sounding
	size      image.Point // of that, in powers of two
	// patch is the nine round the last knot that was used.
	patch  [3][3]float64
	middle geom.Point
	grid   knotGrid
}

// knotGrid is the knots at one spacing, until a basin changes. A knot is a column and a row of it.
type knotGrid struct {
	spacing float64
	basin   *Basin
	changes uint64
}

type sounding struct {
	grid     knotGrid
	knot     geom.Point
	distance float64
}

func (b *Basin) knotSpacing(shelf float64) float64 { return shelf * b.perMetre / soundingsPerShelf }

// Influence returns how far from a change the depth and the blend of looks can differ.
func (b *Basin) Influence() float64 {
	return max((farthestSounding+3)*b.knotSpacing(b.summary.widestShelf), BlendReach*b.perMetre)
}

// Depth returns the depth at a point. Land's is negative, or zero beside a shelf.
func (b *Basin) Depth(p geom.Point) float64 {
	holder, _ := b.MemberAt(p)
	if holder == union.None {
		return 0
	}
	distance := 0.0
	if shelf := b.summary.widestShelf; shelf > 0 {
		distance = b.Wet().Distance(&b.probe.scratch, p, b.knotSpacing(shelf))
	}
	if !b.summary.varied {
		return b.depthOf(&b.probe, holder, p, distance, 0)
	}
	return b.blendedDepth(&b.probe, b.SharesAt(p, holder), p, distance, 0)
}

// blendedDepth weighs the members' beds. A surveyed one does not fill in what lies under it, so that a
// sea's own beach is no bar across the mouth of a river.
func (b *Basin) blendedDepth(with *probe, shares []Share, p geom.Point, distance, coarseness float64) (depth float64) {
	under, surveyed := math.Inf(-1), false
	for _, share := range shares {
		own := b.depthOf(with, share.Member, p, distance, coarseness)
		if depth += share.Weight * own; surveyed && share.cover > 0 {
			under = max(under, share.cover*own)
		}
		surveyed = surveyed || b.members[share.Member].Depth.bed != nil
	}
	return max(depth, under)
}

// depthOf takes the distance to the bank, up to a knot's spacing at least. If the knots are finer than
// coarseness there is no spline, and it needs that distance up to the width of the shelf.
func (b *Basin) depthOf(with *probe, member int, p geom.Point, distance, coarseness float64) float64 {
	m := &b.members[member]
	switch {
	case m.Depth.bed != nil:
		return m.Depth.bed.At(p.Sub(m.Origin))
	case m.Depth.shelf == 0:
		return m.Depth.deepest
	case distance <= 0:
		return 0
	}
	spacing := b.knotSpacing(m.Depth.shelf)
	if spacing >= coarseness {
		distance = shelfDistance(distance, with.smoothDistance(b, p, spacing), spacing)
	}
	return m.Depth.OnShelf(distance / b.perMetre)
}

// shelfDistance lets the true distance take over from the spline's at the bank, and in channels too narrow
// for the knots.
func shelfDistance(distance, smooth, spacing float64) float64 {
	near := geom.Clamp(distance, 0, spacing)
	if smooth < near/2 {
		smooth = near / 2
	}
	return geom.Lerp(smooth, near, (1-near/spacing)*(1-near/spacing))
}

// OnShelf returns a shelf's depth so many metres from the bank.
func (d Depth) OnShelf(metres float64) float64 {
	if metres >= d.shelf {
		return d.deepest
	}
	left := 1 - metres/d.shelf
	return d.deepest * (1 - left*left)
}

// smoothDistance evaluates the quadratic B-spline.
func (w *probe) smoothDistance(b *Basin, p geom.Point, spacing float64) float64 {
	p = p.Mul(1 / spacing)
	grid, middle := knotGrid{spacing, b, b.set.Changes.Count()}, p.Add(geom.Square(0.5)).Floor()
	if middle != w.middle || grid != w.grid {
		for row := range 3 {
			for col := range 3 {
				w.patch[row][col] = w.sound(grid, middle.Add(geom.Pt(float64(col-1), float64(row-1))))
			}
		}
		w.grid, w.middle = grid, middle
	}
	return spline(p.Y-middle.Y,
		spline(p.X-middle.X, w.patch[0][0], w.patch[0][1], w.patch[0][2]),
		spline(p.X-middle.X, w.patch[1][0], w.patch[1][1], w.patch[1][2]),
		spline(p.X-middle.X, w.patch[2][0], w.patch[2][1], w.patch[2][2]))
}

func spline(t, before, middle, after float64) float64 {
	return middle + ((0.5-t)*(0.5-t)*(before-middle)+(0.5+t)*(0.5+t)*(after-middle))/2
}

// chartKnots is those along a side of a chart's cache.
const chartKnots = 32

// fit makes room for the knots of a whole basin, up to a point, since queries may come from all over it.
func (w *probe) fit(b *Basin) {
	const least, most = 8, 128
	var span geom.Point // of the members, end to end
	for i := range b.members {
		if bounds := b.BoundsOf(i); !bounds.Empty() {
			span = span.Add(bounds.Size())
		}
	}
	banks, spacing := b.Banks().Size(), b.knotSpacing(b.summary.widestShelf)
	side := func(span, banks float64) int {
		return 1 << bits.Len(uint(geom.Clamp(min(span, banks)/spacing+2, least-1, most-1)))
	}
	if size := image.Pt(max(side(span.X, banks.X), w.size.X), max(side(span.Y, banks.Y), w.size.Y)); size != w.size {
		w.size, w.soundings = size, nil
	}
}

func (w *probe) slotOf(knot geom.Point) *sounding {
	if w.soundings == nil {
		w.size = cmp.Or(w.size, image.Pt(chartKnots, chartKnots))
		w.soundings = make([]sounding, w.size.X*w.size.Y)
	}
	return &w.soundings[int(int64(knot.Y))&(w.size.Y-1)*w.size.X+int(int64(knot.X))&(w.size.X-1)]
}

func (w *probe) sound(grid knotGrid, knot geom.Point) float64 {
	s := w.slotOf(knot)
	if s.knot != knot || s.grid != grid {
		*s = sounding{grid, knot, grid.basin.Wet().Distance(&w.scratch, knot.Mul(grid.spacing), farthestSounding*grid.spacing)}
	}
	return s.distance
}

// remember keeps the distances at rows of knots.
func (w *probe) remember(b *Basin, spacing float64, first geom.Point, distances []float64, across int) {
	grid := knotGrid{spacing, b, b.set.Changes.Count()}
	for i, distance := range distances {
		knot := first.Add(geom.Pt(float64(i%across), float64(i/across)))
		*w.slotOf(knot) = sounding{grid, knot, distance}
	}
}
