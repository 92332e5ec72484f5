package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/region"
)

// A file has a tile's flips in a decimal digit over its number, so that a float32 holds both and a
// tile map is packed as any other grid is.
const (
	allWaterNumber = -1
	flipsDigit     = 100_000
	flipsEnd       = 8 * flipsDigit
)

func numberOf(tile region.Tile) float32 {
	if tile == region.AllWater {
		return allWaterNumber
	}
	return float32(tile/region.FlipDiagonal*flipsDigit + tile.Number())
}

func tileOf(number float64) (components.Tile, bool) {
	if number == allWaterNumber {
		return components.AllWater, true
	}
	if number < 0 || number >= flipsEnd || number != math.Trunc(number) {
		return components.NoWater, false
	}
	whole := components.Tile(number)
	return whole/flipsDigit*components.FlipDiagonal | whole%flipsDigit, true
}

func (l *loader) readTiles(f *tilesForm) (components.Shape, error) {
	set, badSet := l.readTileSet(f.Set)
	grid, err := l.raster(components.Area{Width: 1, Height: 1}, "Numbers", f.Numbers, components.MaxGridSide, flipsEnd)
	if err != nil && errors.Is(badSet, errOnlySized) {
		badSet = nil
	}
	if err = cmp.Or(badSet, err); err != nil {
		return components.Shape{}, err
	}
	shape := components.Tiles(grid.Cols, grid.Rows, f.Size, set, func(col, row int) components.Tile {
		number := grid.Value(row*grid.Cols + col)
		tile, ok := tileOf(number)
		if !ok && err == nil {
			err = fmt.Errorf("Tiles.Numbers[%d][%d] is %v: use a whole number from %d to %d", row, col, number, allWaterNumber, flipsEnd-1)
		}
		return tile
	})
	return shape, err
}

func (l *loader) readTileSet(f tileSetForm) (components.TileSet, error) {
	if set, known := l.tileSets[f]; known {
		return set, nil
	}
	img, err := l.images.image(f.Image, tileBytes, 0)
	if err != nil {
		return components.TileSet{}, err
	}
	l.tileSets[f] = components.NewTileSet(img, f.Side, &components.TileSetOptions{Margin: f.Margin, Spacing: f.Spacing})
	return l.tileSets[f], nil
}

// noteTileSets remembers each set apart from its maps, so that an edited map still names its image.
func (o *origins) noteTileSets() {
	o.tileSets = map[*region.TileSet]tileSetForm{}
	for shape, form := range o.shapes {
		if form.Tiles == nil {
			continue
		}
		tiles, _ := opaque.Open(shape).Region()
		o.tileSets[tiles.(*region.Cells).Set()] = form.Tiles.Set
		if form.Tiles.Numbers.Object == nil { // rows take room in a file, so they are counted afresh
			delete(o.shapes, shape)
		}
	}
}

func (w *saver) writeTiles(tiles *region.Cells) *tilesForm {
	set := tiles.Set()
	if _, known := w.tileSets[set]; !known {
		_, _, side := set.Sheet()
		w.tileSets[set] = tileSetForm{Image: w.keep(packTileSet(set)), Side: side}
	}
	cols, rows := tiles.Dimensions()
	values := make([]float32, cols*rows)
	for i := range values {
		values[i] = numberOf(tiles.TileAt(i%cols, i/cols))
	}
	grid := region.NewRaster(region.Grid{Cols: cols, Rows: rows}, values)
	return &tilesForm{Size: tiles.Size(), Set: w.tileSets[set], Numbers: w.writeRaster(&grid), OpenEdges: tiles.Open()}
}
