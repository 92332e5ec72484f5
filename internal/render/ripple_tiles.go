package render

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
)

// tileTexels is the side of a tile in the coarse buffer.
// Smaller tiles waste less of the GPU's time and more of the CPU's.
const tileTexels = 12

// tileBins sorts the rings of one layer into the tiles that they cross.
type tileBins struct {
	stride int
	busy   int     // tiles that have rings
	counts []int32 // of rings in each tile
	ends   []int32 // of each tile's list, in 16-bit steps into the table
	spans  []tileSpan
}

// tileSpan is a ring's half-open stretch of a row of tiles.
type tileSpan struct {
	from, to int32
	ring     uint16
}

func (b *tileBins) count(x, y int) int32 { return b.counts[y*b.stride+x] }

func (b *tileBins) row(y int) []int32 { return b.counts[y*b.stride:][:b.stride-1] }

// dense reports whether so few tiles are empty that going round them would cost more than it saved.
func (b *tileBins) dense() bool { return 8*b.busy > 7*len(b.counts) }

// list returns the texel where a tile's list starts.
func (b *tileBins) list(x, y int) int {
	if b.count(x, y) == 0 {
		return emptyList
	}
	return int(b.ends[y*b.stride+x]-b.count(x, y)) / 2
}

// runs writes the headers of the tiles that have rings, or of all, and calls visit for each run of them.
func (b *tileBins) runs(t *table, all bool, visit func(run image.Rectangle, header int)) {
	for y := 0; y < len(b.counts)/b.stride && b.busy > 0; y++ {
		counts := b.row(y)
		for x := 0; x < len(counts); x++ {
			if counts[x] == 0 && !all {
				continue
			}
			first, length := t.texels(), 1
			for x+length < len(counts) && first%tableWidth+length < tableWidth && (all || counts[x+length] > 0) {
				length++
			}
			t.resize(first + length)
			for i := range length {
				writeHeader(t.bytes[(first+i)*4:], b.list(x+i, y))
			}
			visit(image.Rect(x, y, x+length, y+1), first)
			x += length - 1
		}
	}
}

func (b *tileBins) reset(size image.Point) {
	b.stride = size.X + 1
	cells := b.stride * size.Y
	if cells > cap(b.counts) {
		b.counts, b.ends = make([]int32, powerOfTwo(cells)), make([]int32, powerOfTwo(cells))
	}
	b.counts, b.ends, b.spans = b.counts[:cells], b.ends[:cells], b.spans[:0]
	clear(b.counts)
}

// write appends a list for each tile to the table, by counting sort.
func (b *tileBins) write(t *table) {
	running, texels := int32(0), int32(t.texels())
	b.busy = 0
	for i, change := range b.counts {
		running += change
		b.counts[i], b.ends[i] = running, 2*texels
		if running > 0 {
			b.busy++
			texels += running/2 + 1
		}
	}
	first := len(t.bytes)
	t.resize(int(texels))
	clear(t.bytes[first:])
	bytes := t.bytes
	for _, span := range b.spans {
		ends := b.ends[span.from:span.to]
		for i, end := range ends {
			binary.LittleEndian.PutUint16(bytes[2*int(end):2*int(end)+2], span.ring)
			ends[i] = end + 1
		}
	}
}

// tileGrid measures along and across the rows of tiles, which keeps rings round under any camera.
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
	g.first = toMetres.Direction(pointOf(tiles.Min).Add(square(0.5)).Mul(tilePixels))
	g.across = geom.Pt(-g.along.Y, g.along.X).Mul(math.Copysign(1, right.Cross(down)))
	g.skew, g.rise = down.Dot(g.along), down.Dot(g.across)
	return g
}

// tileCutoff is how many widths from its crest a ring must come to a tile to be listed in it.
// It is down to 2% there, and only the tile's nearest corner gets even that.
const tileCutoff = 2

// cross records the tiles that the ring's band touches. Its lengths are in tiles along a row.
func (b *tileBins) cross(g *tileGrid, ring *screenRing) {
	perPitch, centre := 1/g.pitch, ring.centre.Sub(g.first)
	skew, rise, radius, half := g.skew*perPitch, g.rise*perPitch, ring.radius*perPitch, tileCutoff*ring.width*perPitch
	along, across, halfTile := centre.Dot(g.along)*perPitch+1, centre.Dot(g.across)*perPitch, (1+math.Abs(skew))/2
	outer, inner, columns, rows := radius+half, geom.Clamp(radius-half, 0, radius), float64(g.size.X), float64(g.size.Y)
	// Each is the first row or column past a position.
	first, last := int(geom.Clamp((across-outer)/rise+0.5, 0, rows)), int(geom.Clamp((across+outer)/rise+1.5, 0, rows))
	column := func(x float64) int { return int(geom.Clamp(x, 0, columns)) }
	for y := first; y < last; y++ {
		off, middle := math.Abs(float64(y)*rise-across), along-float64(y)*skew
		// Half of x + |x| is x or zero, with no branch to guess wrong.
		near, far := (off-rise/2+math.Abs(off-rise/2))/2, off+rise/2
		chord := math.Sqrt(math.Abs(outer*outer-near*near)) + halfTile
		from, to := column(middle-chord), column(middle+chord)
		if hollow := inner*inner - far*far; hollow > halfTile*halfTile {
			hollow = math.Sqrt(hollow) - halfTile
			b.add(y, from, column(middle-hollow), ring.index)
			from = column(middle + hollow)
		}
		b.add(y, from, to, ring.index)
	}
}

func (b *tileBins) add(row, from, to int, ring uint16) {
	if from < to {
		from, to = row*b.stride+from, row*b.stride+to
		b.counts[from]++
		b.counts[to]--
		b.spans = append(b.spans, tileSpan{int32(from), int32(to), ring})
	}
}
