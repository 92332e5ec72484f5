package ripple

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
)

// tileGrid measures along and across the rows of tiles, which keeps rings round under any 2D camera.
type tileGrid struct {
	size          image.Point
	first         geom.Point // the centre of tile (0, 0), in metres
	along, across geom.Point // unit vectors
	// From tile to tile in a row is pitch metres. From row to row is skew along and rise across.
	pitch, skew, rise float64
}

func newTileGrid(tiles image.Rectangle, tilePixels float64, toMetres geom.Affine) tileGrid {
	right, down := toMetres.X.Mul(tilePixels), toMetres.Y.Mul(tilePixels)
	g := tileGrid{size: tiles.Size(), pitch: right.Len(), along: right.Mul(1 / right.Len())}
	g.first = toMetres.Direction(geom.PointOf(tiles.Min).Add(geom.Square(0.5)).Mul(tilePixels))
	g.across = geom.Pt(-g.along.Y, g.along.X).Mul(math.Copysign(1, right.Cross(down)))
	g.skew, g.rise = down.Dot(g.along), down.Dot(g.across)
	return g
}

// cross records the tiles that a ring's band touches. Its lengths are in tiles along a row.
func (g *tileGrid) cross(b *bins, r *ring) {
	perPitch, centre := 1/g.pitch, r.centre.Sub(g.first)
	skew, rise := g.skew*perPitch, g.rise*perPitch
	along, across := centre.Dot(g.along)*perPitch+1, centre.Dot(g.across)*perPitch
	radius, halfBand := r.radius*perPitch, tileCutoff*r.width*perPitch
	outer, inner := radius+halfBand, geom.Clamp(radius-halfBand, 0, radius)
	halfTile := (1 + math.Abs(skew)) / 2
	columns, rows := float64(g.size.X), float64(g.size.Y)

	// Each is the first row or column past a position.
	first := int(geom.Clamp((across-outer)/rise+0.5, 0, rows))
	last := int(geom.Clamp((across+outer)/rise+1.5, 0, rows))
	column := func(x float64) int { return int(geom.Clamp(x, 0, columns)) }
	for y := first; y < last; y++ {
		off, middle := math.Abs(float64(y)*rise-across), along-float64(y)*skew
		// Half of x + |x| is x or zero, with no branch to guess wrong.
		near, far := (off-rise/2+math.Abs(off-rise/2))/2, off+rise/2
		chord := math.Sqrt(math.Abs(outer*outer-near*near)) + halfTile
		from, to := column(middle-chord), column(middle+chord)
		if squared := inner*inner - far*far; squared > halfTile*halfTile {
			hollow := math.Sqrt(squared) - halfTile
			b.add(y, from, column(middle-hollow), r.index)
			from = column(middle + hollow)
		}
		b.add(y, from, to, r.index)
	}
}
