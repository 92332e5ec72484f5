package basin

import (
	"image"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// knotTileSide is the knots along a side of a tile of them.
const knotTileSide = 8

// knotTiles keeps the distances at one shelf's knots, which neighbouring charts share.
type knotTiles struct {
	shelf float64
	union.Cache[[knotTileSide * knotTileSide]float64]
}

// followKnots keeps them for the widest shelf alone, which is the one that costs most. seen is the number of
// changes that they are true to.
func (b *Basin) followKnots(seen uint64) {
	if b.knots.shelf != b.summary.widestShelf {
		b.knots.shelf = b.summary.widestShelf
		b.knots.Forget(geom.Plane())
	}
	if spacing := b.knotSpacing(b.knots.shelf); spacing > 0 {
		b.set.Changes.Read(&seen, func(box geom.Box) {
			box = box.Grow(farthestSounding * spacing)
			b.knots.Forget(geom.Box{Min: box.Min.Mul(1 / (knotTileSide * spacing)), Max: box.Max.Mul(1 / (knotTileSide * spacing))})
		})
	}
}

// Tidy frees for reuse what charts have left, so that a roaming camera takes no more memory. None may be measuring.
func (b *Basin) Tidy() {
	const mostTiles = 96 // a few screens
	if b.knots.Len() > mostTiles {
		b.knots.Forget(geom.Plane())
	}
}

// soundKnots finds the distance at all the knots that a chart's nodes read of a shelf's spline, which is far
// quicker than one by one. It returns the first, and how many there are in a row.
func (c *Chart) soundKnots(shelf float64) (first geom.Point, across int) {
	b, box := c.basin, c.nodes.Bounds()
	spacing := b.knotSpacing(shelf)
	measure := func(first geom.Point, size image.Point) []float64 {
		knots := union.Nodes{First: first.Mul(spacing), Step: geom.Square(spacing), Cols: size.X, Rows: size.Y}
		c.knotField.Measure(b.Wet(), knots, farthestSounding*spacing)
		return c.knotField.Distance
	}
	first = box.Min.Mul(1 / spacing).Add(geom.Square(0.5)).Floor().Sub(geom.Square(1))
	last := box.Max.Mul(1 / spacing).Add(geom.Square(0.5)).Floor().Add(geom.Square(1))
	wanted := image.Rect(int(first.X), int(first.Y), int(last.X)+1, int(last.Y)+1)
	if shelf != b.knots.shelf || max(wanted.Dx(), wanted.Dy()) >= knotTileSide {
		c.knots = append(c.knots[:0], measure(first, wanted.Size())...)
		return first, wanted.Dx()
	}

	c.knots = slices.Grow(c.knots[:0], wanted.Dx()*wanted.Dy())[:wanted.Dx()*wanted.Dy()]
	for y := geom.Floor(first.Y / knotTileSide); y <= geom.Floor(last.Y/knotTileSide); y++ {
		for x := geom.Floor(first.X / knotTileSide); x <= geom.Floor(last.X/knotTileSide); x++ {
			held := geom.Enlarge(image.Rect(x, y, x+1, y+1), knotTileSide)
			tile := b.knots.Get(image.Pt(x, y), func(tile *[knotTileSide * knotTileSide]float64) {
				copy(tile[:], measure(geom.PointOf(held.Min), held.Size()))
			})
			shared := held.Intersect(wanted)
			for row := shared.Min.Y; row < shared.Max.Y; row++ {
				from := tile[(row-held.Min.Y)*knotTileSide+shared.Min.X-held.Min.X:]
				copy(c.knots[(row-wanted.Min.Y)*wanted.Dx()+shared.Min.X-wanted.Min.X:], from[:shared.Dx()])
			}
		}
	}
	return first, wanted.Dx()
}
