package region

import (
	"image"
	"math/bits"
	"slices"
)

// Cells are kept in square blocks. A row of one is a word, with a bit for each cell from the lowest.
const (
	wordShift = 6
	wordCells = 1 << wordShift
)

func wordsIn(cols int) int { return (cols + wordCells - 1) / wordCells }

// lowBits returns a word with so many bits set, up to all.
func lowBits(count int) uint64 { return 1<<count - 1 }

func wordOf(cols, index int, wet func(col int) bool) (word uint64) {
	for bit := range min(cols-index*wordCells, wordCells) {
		if wet(index*wordCells + bit) {
			word |= 1 << bit
		}
	}
	return word
}

// firstRun returns the lowest stretch of set bits in a word that has one.
func firstRun(word uint64) (from, to int) {
	from = bits.TrailingZeros64(word)
	return from, from + bits.TrailingZeros64(^(word >> from))
}

func countRuns(word uint64) int { return bits.OnesCount64(word &^ (word << 1)) }

// line is one row of a block, as it is being drawn.
type line struct {
	wet, shore uint64
	masks      [wordCells]*tileMask // where shore is set
}

func (l *line) set(bit int, mask *tileMask) {
	l.wet, l.shore = l.wet&^(1<<bit), l.shore&^(1<<bit)
	switch {
	case mask.wet:
		l.wet |= 1 << bit
	case !mask.dry:
		l.shore |= 1 << bit
		l.masks[bit] = mask
	}
}

// block is cells that are wet, dry or part shore. Its pieces, for labelling, are its runs of wet
// cells in reading order, and then the pools of each shore cell's mask.
type block struct {
	wet, shore [wordCells]uint64
	masks      []*tileMask // of the shore cells, in reading order
	firstPiece []int32     // of each of those
	// runsBefore and masksBefore count what is in the rows above each.
	runsBefore, masksBefore [wordCells]uint16
	runs                    int
}

// appendRow takes the rows in order.
func (b *block) appendRow(y int, l *line) {
	b.wet[y], b.shore[y] = l.wet, l.shore
	b.runsBefore[y], b.masksBefore[y] = uint16(b.runs), uint16(len(b.masks))
	b.runs += countRuns(l.wet)
	for rest := l.shore; rest != 0; rest &= rest - 1 {
		b.masks = append(b.masks, l.masks[bits.TrailingZeros64(rest)])
	}
}

// readRow takes nil for a dry block.
func (b *block) readRow(y int, l *line) {
	l.wet, l.shore = b.words(y)
	for rest := l.shore; rest != 0; rest &= rest - 1 {
		x := bits.TrailingZeros64(rest)
		l.masks[x] = b.masks[b.maskIndex(x, y)]
	}
}

func (b *block) words(y int) (wet, shore uint64) {
	if b == nil {
		return 0, 0
	}
	return b.wet[y], b.shore[y]
}

func (b *block) maskIndex(x, y int) int {
	return int(b.masksBefore[y]) + bits.OnesCount64(b.shore[y]&lowBits(x))
}

func (b *block) runIndex(x, y int) int32 {
	return int32(int(b.runsBefore[y]) + countRuns(b.wet[y]&lowBits(x+1)) - 1)
}

func (b *block) pieces() int {
	pieces := b.runs
	for _, mask := range b.masks {
		pieces += len(mask.pools)
	}
	return pieces
}

func (b *block) full() bool {
	return b.runs == wordCells && !slices.ContainsFunc(b.wet[:], func(word uint64) bool { return ^word != 0 })
}

// cell returns a cell's mask and its first piece.
func (b *block) cell(x, y int, set *TileSet) (*tileMask, int32) {
	switch wet, shore := b.words(y); {
	case wet>>x&1 != 0:
		return set.wet, b.runIndex(x, y)
	case shore>>x&1 != 0:
		index := b.maskIndex(x, y)
		return b.masks[index], b.firstPiece[index]
	}
	return set.dry, 0
}

// label finds the pools in the block's first so many rows and columns.
func (b *block) label(f *forest, across int, names naming) *labelling {
	side := int32(names.set.side)
	for y, word := range b.wet {
		for word != 0 {
			from, to := firstRun(word)
			f.add(pool{0, 0, 0, int32(to-from) * side, side}.moved(names.of(from, y), int32(from)*side, int32(y)*side))
			word &^= lowBits(to)
		}
	}
	b.firstPiece = make([]int32, 0, len(b.masks))
	b.eachShore(func(x, y int) {
		b.firstPiece = append(b.firstPiece, f.next())
		for i, piece := range b.masks[b.maskIndex(x, y)].pools {
			piece.name = Pool(i)
			f.add(piece.moved(names.of(x, y), int32(x)*side, int32(y)*side))
		}
	})
	b.uniteRuns(f)
	b.uniteShores(f, names.set)
	for i := range across {
		for towards, at := range [4]image.Point{left: {0, i}, right: {across - 1, i}, top: {i, 0}, bottom: {i, across - 1}} {
			mask, first := b.cell(at.X, at.Y, names.set)
			f.extend(towards, mask.sides[towards], first, int32(i)*side)
		}
	}
	return f.finish()
}

func (b *block) eachShore(visit func(x, y int)) {
	for y, word := range b.shore {
		for ; word != 0; word &= word - 1 {
			visit(bits.TrailingZeros64(word), y)
		}
	}
}

func (b *block) uniteRuns(f *forest) {
	for y := 1; y < wordCells; y++ {
		for both := b.wet[y-1] & b.wet[y]; both != 0; {
			from, to := firstRun(both)
			f.unite(b.runIndex(from, y-1), b.runIndex(from, y))
			both &^= lowBits(to)
		}
	}
}

func (b *block) uniteShores(f *forest, set *TileSet) {
	b.eachShore(func(x, y int) {
		mask, first := b.cell(x, y, set)
		for towards, at := range [4]image.Point{left: {x - 1, y}, right: {x + 1, y}, top: {x, y - 1}, bottom: {x, y + 1}} {
			if at.In(image.Rect(0, 0, wordCells, wordCells)) {
				other, otherFirst := b.cell(at.X, at.Y, set)
				f.seam(mask.sides[towards], first, other.sides[towards^1], otherFirst)
			}
		}
	})
}

// difference returns the least rectangle that holds the cells in which two blocks differ. Either may be nil.
func (b *block) difference(other *block) (cells image.Rectangle) {
	for y := range wordCells {
		wet, shore := b.words(y)
		otherWet, otherShore := other.words(y)
		differ := (wet ^ otherWet) | (shore ^ otherShore)
		for both := shore & otherShore; both != 0; both &= both - 1 {
			x := bits.TrailingZeros64(both)
			if !b.masks[b.maskIndex(x, y)].equal(other.masks[other.maskIndex(x, y)]) {
				differ |= 1 << x
			}
		}
		if differ != 0 {
			cells = cells.Union(image.Rect(bits.TrailingZeros64(differ), y, bits.Len64(differ), y+1))
		}
	}
	return cells
}
