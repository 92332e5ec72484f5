package region

import (
	"image"
	"math/bits"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// What counts as so many pieces of outline, by the memory that it takes. A run is one.
const (
	piecesPerPool  = 8
	piecesPerPoint = 12  // of a polygon
	piecesPerBlock = 128 // that has a bank, and for a tile's mask
)

// outline is where a grid is wet, in cells, and so wherever the grid is laid.
type outline struct {
	naming
	rows   int
	levels int // of the tree, over its leaves
	root   *node
	banks  [borders]*pyramid
	cost   budget.Cost
}

// dryOutline counts so many bytes for each cell.
func dryOutline(cols, rows int, set *TileSet, cellBytes int) *outline {
	return &outline{
		naming: naming{cols, set}, rows: rows, levels: bits.Len(uint(wordsIn(max(cols, rows)) - 1)),
		cost: budget.Cost{GridBytes: cellBytes * cols * rows},
	}
}

func (o *outline) grid() image.Rectangle { return image.Rect(0, 0, o.cols, o.rows) }

// blockAt returns nil where all is dry, as it is beyond the grid.
func (o *outline) blockAt(col, row int) *block {
	if uint(col) >= uint(o.cols) || uint(row) >= uint(o.rows) {
		return nil
	}
	n := o.root
	for level := o.levels; level > 0 && n != nil; level-- {
		n = n.quarters[quarterOf(col, row, level)]
	}
	return n.cells()
}

func (o *outline) maskAt(col, row int) *tileMask {
	b, x, y := o.blockAt(col, row), col&(wordCells-1), row&(wordCells-1)
	switch wet, shore := b.words(y); {
	case wet>>x&1 != 0:
		return o.set.wet
	case shore>>x&1 != 0:
		return b.masks[b.maskIndex(x, y)]
	}
	return o.set.dry
}

// poolOf returns the pool that has the nth pool of a cell's mask, if there is one.
func (o *outline) poolOf(col, row, nth int) (pool, bool) {
	mask, first := o.blockAt(col, row).cell(col&(wordCells-1), row&(wordCells-1), o.set)
	if nth >= len(mask.pools) {
		return pool{}, false
	}
	p, _, _ := o.root.poolOf(first+int32(nth), col, row, o.levels, o.naming)
	return p, true
}

func (o *outline) nameOf(col, row, nth int) Pool {
	if p, wet := o.poolOf(col, row, nth); wet {
		return p.name + 1
	}
	return Dry
}

// extent measures a pool whose pixels lie on a layout.
func (o *outline) extent(name Pool, pixels *layout) (bounds geom.Box, brim float64) {
	if name <= Dry {
		return geom.Nowhere(), 0
	}
	cell, nth := int(name-1)/o.set.mostPools, int(name-1)%o.set.mostPools
	p, wet := o.poolOf(cell%o.cols, cell/o.cols, nth)
	if !wet {
		return geom.Nowhere(), 0
	}
	return pixels.cover(p.bounds(), geom.Plane()), pixels.origin.Y + (float64(p.minY)+0.5)*pixels.cell.Y
}

// bounds holds all the wet pixels.
func (o *outline) bounds(pixels *layout) geom.Box {
	if o.root == nil {
		return geom.Nowhere()
	}
	return pixels.cover(o.root.bounds, geom.Plane())
}

func (o *outline) pools() int {
	if o.root == nil {
		return 0
	}
	return o.root.enclosed + o.root.open
}
