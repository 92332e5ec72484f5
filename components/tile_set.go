package components

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/region"
)

const (
	// MaxTileSetTiles is the most tiles in a TileSet.
	MaxTileSetTiles = 65536
	// MaxTileMaskSide is the most pixels along a side of a tile's mask. Larger tiles are sampled at so many.
	MaxTileMaskSide = 64
)

// TileSet says where the water is in each tile of a sheet, for Tiles. It is immutable and cheap to
// copy, and carries its constructor's error as a Shape does.
type TileSet struct {
	masks *region.TileSet
	err   error
}

// TileSetOptions describes a sheet of tiles.
type TileSetOptions struct {
	// Margin is the pixels round the tiles, and Spacing those between them.
	Margin, Spacing int
	// IsWater picks the pixels that are water, and is not kept. Nil picks those that are bright and
	// opaque, as Mask does.
	IsWater func(c color.NRGBA) bool
}

// Err returns what was wrong with the constructor's arguments, if anything.
func (s TileSet) Err() error { return s.err }

// NewTileSet reads a mask for each tile of a sheet whose tiles are side pixels square. The sheet may
// be the game's own art, with options that pick the water by its colour. The options may be nil.
func NewTileSet(img image.Image, side int, options *TileSetOptions) TileSet {
	o := cmp.Or(options, &TileSetOptions{})
	f := check.Fields{Of: "NewTileSet"}
	if pixels.Check(&f, img, MaxGridSide); f.Err != nil {
		return TileSet{err: f.Err}
	}
	size := img.Bounds().Size()
	shorter := min(size.X, size.Y)
	f.Range("side", float64(side), 1, float64(shorter))
	f.Range("Margin", float64(o.Margin), 0, float64(shorter-side))
	f.Range("Spacing", float64(o.Spacing), 0, MaxGridSide)
	if f.Err != nil {
		return TileSet{err: f.Err}
	}
	pitch := side + o.Spacing
	across, down := (size.X-o.Margin+o.Spacing)/pitch, (size.Y-o.Margin+o.Spacing)/pitch
	if across*down > MaxTileSetTiles {
		f.Fail("image", fmt.Sprintf("has %d tiles of side %d", across*down, side), fmt.Sprintf("use at most %d", MaxTileSetTiles))
		return TileSet{err: f.Err}
	}
	isWater, maskSide := o.waterIn(img), min(side, MaxTileMaskSide)
	inSheet := func(pixel int) int { return o.Margin + pixel/maskSide*pitch + (2*(pixel%maskSide)+1)*side/(2*maskSide) }
	masks, err := region.NewTileSet(across, down, maskSide, func(x, y int) bool { return isWater(inSheet(x), inSheet(y)) })
	return TileSet{masks, err}
}

func (o *TileSetOptions) waterIn(img image.Image) func(x, y int) bool {
	if o.IsWater == nil {
		return pixels.Covered(img)
	}
	cols := img.Bounds().Dx()
	wet := pixels.Read(img, func(c color.NRGBA64) bool {
		return o.IsWater(color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)})
	})
	return func(x, y int) bool { return wet[y*cols+x] }
}
