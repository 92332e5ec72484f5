package wavefield

import (
	"image"
	"math"
	"math/bits"

	"github.com/squall/squall/internal/geom"
)

const (
	// blockSide is the cells along one of the 8×8 blocks in which a band is surveyed.
	blockSide = 4
	// faintestFoam is the share of the water under which foam does not show.
	faintestFoam = 0.025
	// roughest is the mean height over a tile, in cells, past which its waves spend themselves
	// on each other. A crowd would otherwise whip the water into white noise.
	roughest = 0.14
)

// blockSet is a bit for each block, in reading order.
type blockSet uint64

// facing returns the blocks along a side or at a corner.
func facing(side int) blockSet {
	columns := [3]blockSet{0x0101010101010101, math.MaxUint64, 0x8080808080808080}
	rows := [3]blockSet{0xff, math.MaxUint64, 0xff << 56}
	return columns[side%3] & rows[side/3]
}

// blocksOver returns those that some of a tile's own cells are in.
func blocksOver(cells image.Rectangle) blockSet {
	first, end := cells.Min.Div(blockSide), geom.Shrink(cells.Max, blockSide)
	row := blockSet(1<<end.X - 1<<first.X)
	return row * 0x0101010101010101 & (1<<(8*end.Y) - 1<<(8*first.Y))
}

// cells holds the blocks.
func (s blockSet) cells() image.Rectangle {
	if s == 0 {
		return image.Rectangle{}
	}
	columns := s | s>>32
	columns |= columns >> 16
	row := uint8(columns | columns>>8)
	return geom.Enlarge(image.Rect(bits.TrailingZeros8(row), bits.TrailingZeros64(uint64(s))/8, bits.Len8(row), (bits.Len64(uint64(s))+7)/8), blockSide)
}

// survey is what was found of a band's waves. Heights are amplitudes, whatever the phase.
type survey struct {
	loudest           float32
	stirred, breaking blockSet
	// roughness is their mean height over roughest. Past 1 they take no more from sources, and are spending a share of
	// their velocity at each move.
	roughness, spending float32
}

// disturb notes waves of a height on some cells of the grids, until the next survey.
func (s *survey) disturb(cells image.Rectangle, height float32) {
	s.stirred, s.loudest = s.stirred|blocksOver(cells.Sub(image.Pt(halo, halo))), max(s.loudest, height)
}

// quiet returns the height under which a band's waves cannot be seen or felt.
func (b *band) quiet() float32 {
	if b.kind == foamKind {
		return faintestFoam
	}
	return float32(min(0.011*b.tile.cell(), 0.002))
}

func (b *band) turn() float64 { return turnOf(b.kind, b.tile.level) }

// look surveys the move that advance has just written, at every other cell.
func (b *band) look() {
	var perTurn, total, loudest float32
	if b.kind != foamKind {
		perTurn = float32(1 / b.turn())
	}
	quiet, bed := b.quiet()*b.quiet(), b.tile.ground.bed
	b.stirred, b.breaking = 0, 0
	for block := range 64 {
		x, y := block%8*blockSide+1, block/8*blockSide+1
		square := float32(0)
		for _, offset := range [4]int{0, 2, 2*stride - 1, 2*stride + 1} {
			i := (y+halo)*stride + x + halo + offset
			height, swing := b.before[i], (b.before[i]-b.now[i])*perTurn
			square += (height*height + swing*swing) / 4
		}
		if total += float32(math.Sqrt(float64(square))); square > quiet {
			b.stirred |= 1 << block
			loudest = max(loudest, square)
		}
		if square*bed[y][x].perBreaking > 1 {
			b.breaking |= 1 << block
		}
	}
	b.loudest = float32(math.Sqrt(float64(loudest)))
	if b.kind != foamKind {
		// A puddle may be a little rougher than open water.
		const fewestBlocks = 20
		mean := float64(total) / max(float64(b.tile.ground.wetCells)/(blockSide*blockSide), fewestBlocks)
		rough := max(mean/min(roughest*b.tile.cell(), tallestOf(b.tile.level)/4), float64(b.loudest)/tallestOf(b.tile.level))
		b.roughness, b.spending = float32(rough), float32(geom.Clamp(0.25*b.turn()*(rough-1), 0, 0.3))
	}
}
