package components

import (
	"fmt"
	"math"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/region"
)

// Tile is a tile of a TileSet, numbered from 1 in reading order, and maybe combined with flips.
// The numbers and the flips are Tiled's, for a map with one tile set.
type Tile uint32

// The tiles that every set has.
const (
	NoWater  Tile = 0
	AllWater Tile = 1<<28 - 1
)

// The flips, to combine with a tile's number by |. FlipDiagonal swaps X and Y, before the others.
const (
	FlipX        Tile = 1 << 31
	FlipY        Tile = 1 << 30
	FlipDiagonal Tile = 1 << 29
)

func failTile(f *check.Fields, name string, tile Tile, set *region.TileSet) {
	f.Fail(name, fmt.Sprintf("is tile %d", region.Tile(tile).Number()), fmt.Sprintf("use NoWater, AllWater, or a number from 1 to %d", set.Len()))
}

// Tiles is a map whose tiles take their outline from a tile set, pixel for pixel. Tiles are size units
// square, and the first has its corner at the origin. tileAt is called once for each, and not kept.
func Tiles(cols, rows int, size float64, set TileSet, tileAt func(col, row int) Tile) Shape {
	f := check.Fields{Of: "Tiles"}
	checkTileMap(&f, cols, rows, size)
	f.Made("set", set.err)
	if set.masks == nil {
		f.Fail("set", "is not set", "make one with NewTileSet")
	} else if most := math.MaxInt32 / max(cols*rows, 1); set.masks.MostPools() > most {
		f.Fail("set", fmt.Sprintf("has a tile with %d separate specks of water, and on a map of %d×%d the most is %d", set.masks.MostPools(), cols, rows, most),
			"clean up its mask, or use a smaller map")
	}
	if tileAt == nil {
		f.Fail("tileAt", "is nil", "pass a function that returns each tile's number")
	}
	if f.Err != nil {
		return badShape(f.Err)
	}
	tiles, err := region.NewTiles(cols, rows, size, set.masks, func(col, row int) region.Tile {
		if f.Err != nil {
			return 0
		}
		tile := tileAt(col, row)
		if !set.masks.Has(region.Tile(tile)) {
			failTile(&f, fmt.Sprintf("tileAt(%d, %d)", col, row), tile, set.masks)
			return 0
		}
		return region.Tile(tile)
	})
	if f.Err != nil {
		err = f.Err
	}
	if err != nil {
		return badShape(err)
	}
	return shapeOf(tiles)
}

// WithTile returns a Tiles shape with one tile replaced. Its cost does not follow the size of the map.
// On an error it returns the shape unchanged.
func (s Shape) WithTile(col, row int, tile Tile) (Shape, error) {
	r, err := opaque.Open(s).Region()
	if err != nil {
		return s, err
	}
	tiles, ok := r.(*region.Cells)
	if !ok || tiles.Set() == nil {
		return s, check.Fault("Shape.WithTile", "needs a map with a tile set", "make the shape with Tiles, or use WithCell")
	}
	f := check.Fields{Of: "WithTile"}
	checkCell(&f, tiles, col, row)
	if !tiles.Set().Has(region.Tile(tile)) {
		failTile(&f, "tile", tile, tiles.Set())
	}
	if f.Err != nil {
		return s, f.Err
	}
	return s.edited(tiles.WithTile(col, row, region.Tile(tile)))
}
