// Package pattern holds the tiling textures of the water's surface. They take a third of a second to generate, so
// that is done ahead of time, by the command in bake.
package pattern

//go:generate go run ./bake

import (
	_ "embed"
	"image"
	"image/png"
	"math"
	"strings"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/normalmap"
)

const (
	// Size is the number of texels along a side of every tile.
	Size = normalmap.Size
	// CausticPeak is the brightness, relative to the mean, that a full byte of caustics stands for.
	CausticPeak = 6
	// WaveletCycles is how many of the commonest wavelets cross a tile.
	WaveletCycles = 14
	// SlopeRange is the slope, in root mean squares, that the ends of a byte stand for.
	SlopeRange = 3
)

// tilesPNG is a column of grey tiles: the wavelets' slopes along X and Y, and then one for each other strip.
//
//go:embed tiles.png
var tilesPNG string

// Tile is a byte for each texel, row by row.
type Tile []byte

// Tiles is those of an atlas.
type Tiles struct {
	Wavelets [2]Tile
	values   [Strips - 1]Tile
}

// Load returns Squall's own.
func Load() (tiles Tiles) {
	column, err := png.Decode(strings.NewReader(tilesPNG))
	if err != nil {
		panic("squall: " + err.Error()) // the file is fixed and tested
	}
	for i, tile := range [...]*Tile{&tiles.Wavelets[0], &tiles.Wavelets[1], &tiles.values[0], &tiles.values[1], &tiles.values[2]} {
		*tile = column.(*image.Gray).Pix[i*Size*Size:][:Size*Size]
	}
	return tiles
}

// SlopeTiles returns those of normalised slopes, along X and Y.
func SlopeTiles(slopes []geom.Point) (tiles [2]Tile) {
	for _, slope := range slopes {
		for axis, along := range [2]float64{slope.X, slope.Y} {
			tiles[axis] = append(tiles[axis], byte(geom.Clamp(along/SlopeRange, -1, 1)*127+128.5))
		}
	}
	return tiles
}

// Normalised returns slopes with their mean removed and a root mean square of 1, or flat ones.
func Normalised(slopes []geom.Point) []geom.Point {
	var mean geom.Point
	power, share := 0.0, 1/float64(len(slopes))
	for _, slope := range slopes {
		mean, power = mean.Add(slope.Mul(share)), power+slope.Dot(slope)*share
	}
	scale := 1 / math.Sqrt(max(power-mean.Dot(mean), 1e-6))
	result := make([]geom.Point, len(slopes))
	for i, slope := range slopes {
		result[i] = slope.Sub(mean).Mul(scale)
	}
	return result
}
