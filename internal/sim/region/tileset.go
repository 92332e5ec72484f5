package region

import (
	"math/bits"
	"slices"

	"github.com/squall/squall/internal/budget"
)

// MaxMaskSide is the most pixels along a side of a tile's mask.
const MaxMaskSide = wordCells

// Tile is a tile of a set, counted from 1, with its flips in the top three bits. Zero is dry.
type Tile uint32

// The diagonal flip, which swaps X and Y, comes first.
const (
	FlipX        Tile = 1 << 31
	FlipY        Tile = 1 << 30
	FlipDiagonal Tile = 1 << 29
	// AllWater is wet throughout, in any set.
	AllWater Tile = 1<<28 - 1

	flipShift = 29
	flips     = 8
)

// Number returns the tile without its flips.
func (t Tile) Number() Tile { return t & (1<<flipShift - 1) }

// tileMask is the wet pixels of a tile, as it is flipped.
type tileMask struct {
	tile       Tile // the first that has it
	wet, dry   bool // throughout
	rows, cols []uint64
	pixels     *block // of a mask that is neither
	*labelling
}

func (m *tileMask) equal(other *tileMask) bool { return m == other || slices.Equal(m.rows, other.rows) }

// poolAt returns which of the mask's pools has a wet pixel.
func (m *tileMask) poolAt(x, y int) int {
	if m.wet {
		return 0
	}
	return int(m.labels[m.pixels.runIndex(x, y)])
}

// TileSet is a square mask for each tile of a sheet.
type TileSet struct {
	side         int
	across, down int
	masks        [][flips]*tileMask
	wet, dry     *tileMask
	mostPools    int // in one mask
	cost         budget.Cost
}

// plainSet has only the wet tile and the dry one.
func plainSet(side int) *TileSet {
	full, none := slices.Repeat([]uint64{lowBits(side)}, side), make([]uint64, side)
	edge := []stretch{{to: int32(side)}}
	one := &labelling{pools: []pool{{maxX: int32(side), maxY: int32(side)}}, open: 1, sides: [4][]stretch{edge, edge, edge, edge}}
	return &TileSet{
		side: side, mostPools: 1,
		wet: &tileMask{tile: AllWater, wet: true, rows: full, cols: full, labelling: one},
		dry: &tileMask{dry: true, rows: none, cols: none, labelling: &labelling{}},
	}
}

// NewTileSet asks about each pixel of a sheet of tiles that has no gaps. It fails if they are too ragged.
func NewTileSet(across, down, side int, wet func(x, y int) bool) (*TileSet, error) {
	s := plainSet(side)
	s.across, s.down, s.masks = across, down, make([][flips]*tileMask, across*down)
	s.cost.GridBytes = across * down * side * side
	maker := maskMaker{set: s, pixels: naming{side, plainSet(1)}, known: map[maskRows]*tileMask{}}
	maker.known[maskRows{}], maker.known[rowsOf(s.wet.rows)] = s.dry, s.wet
	for i := range s.masks {
		var rows maskRows
		for y := range side {
			rows[y] = wordOf(side, 0, func(x int) bool { return wet(i%across*side+x, i/across*side+y) })
		}
		upright := maker.maskOf(rows, Tile(i+1))
		for flip := range Tile(flips) {
			s.masks[i][flip] = upright
			if !upright.wet && !upright.dry {
				s.masks[i][flip] = maker.maskOf(upright.flipped(flip<<flipShift), Tile(i+1)|flip<<flipShift)
			}
		}
		if err := s.cost.Check("TileSet"); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Sheet returns how many tiles there are each way, and the pixels along a side of one.
func (s *TileSet) Sheet() (across, down, side int) { return s.across, s.down, s.side }

// Len returns the number of tiles.
func (s *TileSet) Len() int { return len(s.masks) }

// MostPools returns the greatest number of separate pools in one tile, and at least 1.
func (s *TileSet) MostPools() int { return s.mostPools }

// Wet reports whether a pixel of the sheet is.
func (s *TileSet) Wet(x, y int) bool {
	return s.masks[y/s.side*s.across+x/s.side][0].rows[y%s.side]>>(x%s.side)&1 != 0
}

// Has reports whether a tile is of the set, or is dry or all water.
func (s *TileSet) Has(t Tile) bool { return t.Number() == AllWater || int(t.Number()) <= len(s.masks) }

func (s *TileSet) maskOf(t Tile) *tileMask {
	switch t.Number() {
	case 0:
		return s.dry
	case AllWater:
		return s.wet
	}
	return s.masks[t.Number()-1][t>>flipShift]
}

type maskRows [MaxMaskSide]uint64

func rowsOf(words []uint64) (rows maskRows) {
	copy(rows[:], words)
	return rows
}

func (m *tileMask) flipped(t Tile) maskRows {
	side, rows := len(m.rows), rowsOf(m.rows)
	if t&FlipDiagonal != 0 {
		rows = rowsOf(m.cols)
	}
	for y := 0; y < side && t&FlipX != 0; y++ {
		rows[y] = bits.Reverse64(rows[y]) >> (wordCells - side)
	}
	if t&FlipY != 0 {
		slices.Reverse(rows[:side])
	}
	return rows
}

// maskMaker makes each distinct mask of a set once.
type maskMaker struct {
	set    *TileSet
	pixels naming
	known  map[maskRows]*tileMask
	forest forest
}

func (m *maskMaker) maskOf(rows maskRows, t Tile) *tileMask {
	if known := m.known[rows]; known != nil {
		return known
	}
	side := m.set.side
	mask := &tileMask{tile: t, pixels: &block{}, cols: make([]uint64, side)}
	var l line
	for y := range side {
		l.wet = rows[y]
		mask.pixels.appendRow(y, &l)
		for x := range side {
			mask.cols[x] |= rows[y] >> x & 1 << y
		}
	}
	mask.rows, mask.labelling = mask.pixels.wet[:side], mask.pixels.label(&m.forest, side, m.pixels)
	m.known[rows], m.set.mostPools = mask, max(m.set.mostPools, len(mask.pools))
	m.set.cost.Pieces += piecesPerBlock + mask.pixels.runs + piecesPerPool*len(mask.pools)
	return mask
}
