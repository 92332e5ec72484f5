package components

import (
	"cmp"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
)

// Stroke is what a brush does.
type Stroke int

// The strokes.
const (
	Raise  Stroke = iota // a bed, or a layer's top, by Amount metres
	Lower                // likewise; a layer's top goes as far as its bottom
	Smooth               // every height, a share Amount of the way to its neighbours'
	Erase                // a share Amount of a layer's thickness, or of what has been painted on a bed since it was made or loaded
)

// Brush is one dab on a Depth or a Layer. Its effect is whole over the middle third of its radius, and fades to its rim.
type Brush struct {
	Stroke Stroke
	// Centre and Radius are in the units of the area that it paints on.
	Centre Point
	Radius float64
	// Amount is metres or a share, as Stroke has it.
	Amount float64
}

func (b *Brush) check() error {
	f := check.Fields{Of: "Brush"}
	f.Range("Stroke", float64(b.Stroke), float64(Raise), float64(Erase))
	f.Position("Centre", b.Centre[:]...)
	f.Range("Radius", b.Radius, smallest, check.Far)
	f.Range("Amount", b.Amount, 0, MaxDepth)
	return f.Err
}

func (b *Brush) bounds() geom.Box {
	return geom.Around(geom.Pt(b.Centre[0], b.Centre[1])).Grow(b.Radius)
}

// amountAt returns its Amount at a point, as metres and as a share.
func (b *Brush) amountAt(p geom.Point) (metres, share float64) {
	weight := geom.Smoothstep(b.Radius, b.Radius/3, p.Sub(geom.Pt(b.Centre[0], b.Centre[1])).Len())
	return b.Amount * weight, min(b.Amount, 1) * weight
}

// Painted returns a HeightMap or a DepthFunc after a dab: Lower digs, and Raise builds. Its cost follows the size of
// the brush, and what falls off the edge is ignored. On an error it returns the depth unchanged.
func (d Depth) Painted(b Brush) (Depth, error) {
	if err := cmp.Or(d.Err(), b.check()); err != nil {
		return d, err
	}
	bed := opaque.Open(d).Bed()
	if bed == nil {
		return d, check.Fault("Depth.Painted", "needs a grid of depths", "make the depth with HeightMap or DepthFunc")
	}
	painted, err := opaque.Open(d).Painted(b.bounds(), func(col, row int, depth float64) float64 {
		metres, share := b.amountAt(bed.Centre(row*bed.Cols + col))
		switch b.Stroke {
		case Raise:
			return max(depth-metres, -MaxDepth)
		case Lower:
			return min(depth+metres, MaxDepth)
		case Erase:
			return geom.Lerp(depth, bed.Value(row*bed.Cols+col), share)
		}
		mean := 0.0
		for i := range 9 {
			mean += bed.ValueAt(min(max(col+i%3-1, 0), bed.Cols-1), min(max(row+i/3-1, 0), bed.Rows-1)) / 9
		}
		return geom.Lerp(depth, mean, share)
	})
	if err != nil {
		return d, err
	}
	return opaque.Seal[Depth](painted), nil
}
