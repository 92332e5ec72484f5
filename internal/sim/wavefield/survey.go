package wavefield

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/squall/squall/internal/geom"
)

const (
	// MostBands is the cap on the disturbed area: the tiles that a world steps, counting each band.
	MostBands = 1024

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

// crowding keeps the disturbed area within MostBands.
type crowding struct {
	// floor is the rank under which a band has last been evicted. It is zero if there is room.
	floor float32
	ranks []float32
}

// rankOf returns what a band's loudness counts for against others.
func rankOf(kind int, loudness float32) float32 {
	const foamsWorth = 0.1 // metres of wave
	if kind == foamKind {
		return foamsWorth * loudness
	}
	return loudness
}

// review acts on a survey: quiet bands leave, loud ones wake their neighbours, and breaking crests make foam.
func (s *Solver) review() {
	for _, f := range s.fields {
		f.loudest = [Levels]float32{}
	}
	for _, b := range s.bands { // the ones that this adds are at rest
		f := b.tile.field
		for side, other := range &b.beside {
			if side != 4 && b.stirred&facing(side) != 0 && !b.evicted && (other != nil || rankOf(b.kind, b.loudest) > 2*s.floor) {
				b.neighbour(side, 0)
			}
		}
		if b.kind != foamKind {
			f.loudest[b.tile.level] = max(f.loudest[b.tile.level], b.loudest)
			f.whiten(b)
		}
	}
	for _, b := range s.bands {
		switch {
		case b.evicted:
		case b.stirred != 0 || s.step-b.wanted < 2*surveySteps:
			b.leaving = 0
		case b.leaving == 0:
			b.leaving = fadeSurveys
		}
		if b.leaving > 0 {
			b.now.scale(fading)
			b.before.scale(fading)
		}
	}
	s.releaseIf(func(b *band) bool {
		gone := b.leaving == 1
		b.leaving = max(b.leaving-1, 0)
		return gone
	})
	s.evict()
	for _, f := range s.fields {
		sum := float32(0)
		for _, loudest := range f.loudest {
			sum += loudest
		}
		f.tallest = max(2*float64(sum), 0.97*f.tallest) // a survey can miss the very top
	}
}

// quietestOf returns how many must go, of some that are near a cap, and the rank of the loudest of those.
// They begin to go short of it, since that takes time.
func quietestOf(ranks []float32, most int) (floor float32, excess int) {
	if excess = len(ranks) - most*7/8; excess <= 0 {
		return 0, 0
	}
	slices.Sort(ranks)
	return ranks[excess-1], excess
}

// evict has the quietest bands leave, if too many are staying.
func (s *Solver) evict() {
	s.ranks = s.ranks[:0]
	for _, b := range s.bands {
		if b.leaving == 0 {
			s.ranks = append(s.ranks, rankOf(b.kind, b.loudest))
		}
	}
	floor, excess := quietestOf(s.ranks, MostBands)
	if excess == 0 {
		s.floor *= 0.9
		return
	}
	s.floor = max(s.floor, floor)
	for _, b := range s.bands {
		if excess > 0 && b.leaving == 0 && rankOf(b.kind, b.loudest) <= s.floor {
			b.leaving, b.evicted, excess = fadeSurveys, true, excess-1
		}
	}
}

// bandAt returns a tile's band for waves of a height, or nil if it has none and cannot have one.
func (f *Field) bandAt(kind, level int, at image.Point, height float32) *band {
	s, rank := f.solver, rankOf(kind, height)
	if t := f.find(level, at); t != nil && t.bands[kind] != nil {
		return t.bands[kind].want(rank)
	}
	if rank != 0 && rank < s.floor || len(s.bands) >= MostBands && !s.makeRoom(rank) {
		return nil
	}
	return s.newBand(f.tileAt(level, at), kind)
}

// neighbour is bandAt for the tile on one side.
func (b *band) neighbour(side int, height float32) *band {
	if other := b.beside[side]; other != nil {
		return other.want(rankOf(b.kind, height))
	}
	return b.tile.field.bandAt(b.kind, b.tile.level, b.tile.at.Add(neighbourOffset(side)), height)
}

// want notes that a band is being disturbed. Waves of a high rank call back even one that was evicted.
func (b *band) want(rank float32) *band {
	s := b.tile.field.solver
	if b.wanted = s.step; b.evicted && rank > 2*s.floor {
		b.evicted = false
	}
	if !b.evicted {
		b.leaving = 0
	}
	return b
}

// makeRoom frees at once the quietest band that has not just been disturbed, if waves outrank it well.
func (s *Solver) makeRoom(rank float32) bool {
	if rank <= 3*s.floor {
		return false
	}
	var quietest *band
	least := rank / 3
	for _, b := range s.bands {
		if own := rankOf(b.kind, b.loudest); own < least && b.wanted < s.step-1 {
			quietest, least = b, own
		}
	}
	if quietest == nil {
		s.floor = rank / 3 // so that the next of its like does not search
		return false
	}
	s.releaseIf(func(b *band) bool { return b == quietest })
	return true
}
