package ripple

import (
	"encoding/binary"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// tileCutoff is how many widths from its crest a ring must come to a tile to be listed in it.
// It is down to 2% there, and only the tile's nearest corner gets even that.
const tileCutoff = 2

// bins sorts rings into the tiles that they cross.
type bins struct {
	stride int     // one more than the tiles in a row
	busy   int     // tiles that have rings
	counts []int32 // of rings in each tile; until write, its change from the tile before
	ends   []int32 // of each tile's list, in 16-bit steps into the table
	spans  []span
}

// span is a ring's half-open stretch of a row of tiles.
type span struct {
	from, to int32
	ring     uint16
}

func (b *bins) reset(size image.Point) {
	b.stride = size.X + 1
	cells := b.stride * size.Y
	if cells > cap(b.counts) {
		b.counts, b.ends = make([]int32, gpu.PowerOfTwo(cells)), make([]int32, gpu.PowerOfTwo(cells))
	}
	b.counts, b.ends, b.spans = b.counts[:cells], b.ends[:cells], b.spans[:0]
	clear(b.counts)
}

func (b *bins) add(row, from, to int, ring uint16) {
	if from < to {
		from, to = row*b.stride+from, row*b.stride+to
		b.counts[from]++
		b.counts[to]--
		b.spans = append(b.spans, span{int32(from), int32(to), ring})
	}
}

// write appends a list for each tile to the table, by counting sort.
func (b *bins) write(t *gpu.Table) {
	running, texels := int32(0), int32(t.Len())
	b.busy = 0
	for i, change := range b.counts {
		running += change
		b.counts[i], b.ends[i] = running, 2*texels
		if running > 0 {
			b.busy++
			texels += running/2 + 1
		}
	}
	first := len(t.Bytes)
	t.Resize(int(texels))
	clear(t.Bytes[first:])
	bytes := t.Bytes
	for _, span := range b.spans {
		ends := b.ends[span.from:span.to]
		for i, end := range ends {
			binary.LittleEndian.PutUint16(bytes[2*int(end):2*int(end)+2], span.ring)
			ends[i] = end + 1
		}
	}
}

func (b *bins) count(x, y int) int32 { return b.counts[y*b.stride+x] }

// dense reports whether so few tiles are empty that going round them would cost more than it saved.
func (b *bins) dense() bool { return 8*b.busy > 7*len(b.counts) }

// list returns the texel where a tile's list starts.
func (b *bins) list(x, y int) int {
	if b.count(x, y) == 0 {
		return emptyList
	}
	return int(b.ends[y*b.stride+x]-b.count(x, y)) / 2
}

// run is tiles in a row whose headers lie side by side in the table.
type run struct {
	tiles  image.Rectangle
	header int
}

// writeHeaders appends those of the tiles that have rings, or of all, and calls visit for each run.
func (b *bins) writeHeaders(t *gpu.Table, all bool, visit func(run)) {
	for y := 0; y < len(b.counts)/b.stride && b.busy > 0; y++ {
		counts := b.counts[y*b.stride:][:b.stride-1]
		for x := 0; x < len(counts); x++ {
			if counts[x] == 0 && !all {
				continue
			}
			first, length := t.Len(), 1
			for x+length < len(counts) && first%gpu.TableWidth+length < gpu.TableWidth && (all || counts[x+length] > 0) {
				length++
			}
			t.Resize(first + length)
			for i := range length {
				writeHeader(t.Bytes[(first+i)*4:], b.list(x+i, y))
			}
			visit(run{image.Rect(x, y, x+length, y+1), first})
			x += length - 1
		}
	}
}

// addTo covers the run with one quad, along which interpolation picks each tile's own header.
func (r run) addTo(mesh *gpu.Mesh, tileSide int) {
	corners := mesh.Quad(geom.BoxOf(r.tiles), geom.Scale(float64(tileSide)), ebiten.Vertex{
		SrcX: float32(r.header % gpu.TableWidth), SrcY: float32(r.header/gpu.TableWidth) + 0.5,
	})
	corners[1].SrcX += float32(r.tiles.Dx())
	corners[3].SrcX += float32(r.tiles.Dx())
}
