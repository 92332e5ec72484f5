package region

import (
	"image"

	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/geom"
)

// The bytes that a world counts for a tile that is wet or dry, and for one from a set.
const (
	CellBytes = 1
	TileBytes = 4
)

// Cells is a map of square tiles, the first with its corner at the origin. Each is wet, or dry, or
// wet at the pixels of a mask.
type Cells struct {
	size     float64
	outline  *outline
	pixels   layout
	tiles    tracer
	bounds   geom.Box
	surfaced *Cells // if its edges are open
}

// NewCells asks wet once about each tile. It fails if the outline is too ragged.
func NewCells(cols, rows int, size float64, wet func(col, row int) bool) (*Cells, error) {
	dry := placeCells(dryOutline(cols, rows, plainSet(1), CellBytes), size, closedBorder)
	return dry.painted(dry.outline.grid(), func(row, index int, l *line) {
		l.wet = wordOf(cols, index, func(col int) bool { return wet(col, row) })
	})
}

// NewTiles asks tileAt once for each tile, which the set must have. The tiles times the set's
// MostPools must fit a Pool. It fails if the outline is too ragged.
func NewTiles(cols, rows int, size float64, set *TileSet, tileAt func(col, row int) Tile) (*Cells, error) {
	dry := placeCells(dryOutline(cols, rows, set, TileBytes), size, closedBorder)
	return dry.painted(dry.outline.grid(), func(row, index int, l *line) {
		for bit := range min(cols-index*wordCells, wordCells) {
			l.set(bit, set.maskOf(tileAt(index*wordCells+bit, row)))
		}
	})
}

func placeCells(o *outline, size float64, b border) *Cells {
	c := &Cells{size: size, outline: o}
	c.pixels = layout{cell: geom.Square(size / float64(o.set.side)), size: o.grid().Max.Mul(o.set.side), border: b}
	c.tiles = o.tracer(layout{cell: geom.Square(size), size: o.grid().Max, border: b})
	c.bounds = o.bounds(&c.pixels)
	if b == openBorder {
		c.surfaced = placeCells(o, size, surfacedBorder)
	}
	return c
}

func (c *Cells) painted(tiles image.Rectangle, draw func(row, index int, l *line)) (*Cells, error) {
	next, err := c.outline.painted(tiles, draw)
	if err != nil {
		return nil, err
	}
	if next.root == c.outline.root {
		return c, nil
	}
	return placeCells(next, c.size, c.pixels.border), nil
}

// Stamped implements Editable. A dab that is over half opaque floods or drains its whole tile.
func (c *Cells) Stamped(s Stamp) (Region, error) {
	set, tiles := c.outline.set, s.Cells.Intersect(c.outline.grid())
	if tiles.Empty() {
		return c, nil
	}
	return c.painted(tiles, func(row, index int, l *line) {
		s.each(row, index, tiles, func(col int, dab Dab) {
			switch {
			case dab.Alpha <= Opaque/2:
			case dab.Wet > Opaque/2:
				l.set(col%wordCells, set.wet)
			default:
				l.set(col%wordCells, set.dry)
			}
		})
	})
}

// WithTile returns the map with one tile replaced by one that its set has.
func (c *Cells) WithTile(col, row int, t Tile) (*Cells, error) {
	return c.painted(single(image.Pt(col, row)), func(_, _ int, l *line) { l.set(col%wordCells, c.outline.set.maskOf(t)) })
}

// Opened implements Editable.
func (c *Cells) Opened() Region {
	if c.Open() {
		return c
	}
	return placeCells(c.outline, c.size, openBorder)
}

// Open implements Editable.
func (c *Cells) Open() bool { return c.pixels.border == openBorder }

// Closed reports whether its sides are. Side-on, those of an open map are not, though its top is.
func (c *Cells) Closed() bool { return c.pixels.border == closedBorder }

// Dimensions implements Editable.
func (c *Cells) Dimensions() (cols, rows int) { return c.outline.cols, c.outline.rows }

// Size returns the side of a tile.
func (c *Cells) Size() float64 { return c.size }

// Set returns nil unless NewTiles made the map.
func (c *Cells) Set() *TileSet {
	if c.outline.set.Len() == 0 {
		return nil
	}
	return c.outline.set
}

// TileAt returns a tile that has the same mask as the one at a place.
func (c *Cells) TileAt(col, row int) Tile { return c.outline.maskAt(col, row).tile }

// Paint sets the tiles that are wet throughout in a table that has a byte for each, row by row.
func (c *Cells) Paint(tiles []byte, wet byte) {
	for row := range c.outline.rows {
		for first := 0; first < c.outline.cols; first += wordCells {
			word, _ := c.outline.blockAt(first, row).words(row % wordCells)
			for col := first; word != 0; col, word = col+1, word>>1 {
				if word&1 != 0 {
					tiles[row*c.outline.cols+col] = wet
				}
			}
		}
	}
}

// Costs implements Region.
func (c *Cells) Costs() budget.Costs { return budget.Costs{&c.outline.cost, &c.outline.set.cost} }

// Bounds implements Region.
func (c *Cells) Bounds() geom.Box { return c.bounds }

// locate returns the tile and the pixel of it that a point is in, and its mask if that pixel is wet.
func (c *Cells) locate(p geom.Point) (tile, pixel image.Point, wet *tileMask) {
	tile, inside := c.pixels.cellAt(p)
	if !inside {
		return tile, pixel, nil
	}
	if side := c.outline.set.side; side > 1 {
		tile, pixel = tile.Div(side), image.Pt(tile.X%side, tile.Y%side)
	}
	if mask := c.outline.maskAt(tile.X, tile.Y); mask.rows[pixel.Y]>>pixel.X&1 != 0 {
		return tile, pixel, mask
	}
	return tile, pixel, nil
}

// Holds implements Region.
func (c *Cells) Holds(p geom.Point) bool {
	_, _, wet := c.locate(p)
	return wet != nil
}

// PoolAt implements Region.
func (c *Cells) PoolAt(p geom.Point) Pool {
	tile, pixel, wet := c.locate(p)
	if wet == nil {
		return Dry
	}
	return c.outline.nameOf(tile.X, tile.Y, wet.poolAt(pixel.X, pixel.Y))
}

// Extent implements Region.
func (c *Cells) Extent(pool Pool) (bounds geom.Box, brim float64) {
	return c.outline.extent(pool, &c.pixels)
}

// Lattice implements Region.
func (c *Cells) Lattice() Lattice { return Lattice{Pitch: geom.Square(min(c.size/2, c.pixels.cell.X))} }

// changes reports false if the two maps are not laid out alike.
func (c *Cells) changes(after *Cells, visit func(geom.Box)) bool {
	if c.pixels != after.pixels || c.tiles.layout != after.tiles.layout {
		return false
	}
	c.outline.root.eachDifference(after.outline.root, image.Point{}, c.outline.levels, func(tiles image.Rectangle) {
		visit(c.tiles.cover(tiles, geom.Plane()))
	})
	return true
}
