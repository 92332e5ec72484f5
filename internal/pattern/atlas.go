package pattern

import "github.com/squall/squall/internal/geom"

// Strip is one pattern's band of the atlas. It holds the tile and its halvings side by side.
//
// Shaders read the nearest texel only, so each texel also carries its neighbours: a value's texel
// holds its whole 2×2 square. A slope's holds the slope to its right, and the two below are a
// strip's width further on. That makes bilinear filtering one read, or two, in place of four.
type Strip int

// The strips from the top down.
const (
	WaveletStrip Strip = iota
	CausticStrip
	LaceStrip
	BillowStrip
	Strips
)

// The atlas in texels.
const (
	StripWidth  = 2 * Size
	AtlasWidth  = 2 * StripWidth
	AtlasHeight = int(Strips) * Size
	Levels      = 9
)

// SlopeRange is the slope, in root mean squares, that the ends of a byte stand for.
const SlopeRange = 3

// LevelX returns where a halving starts in its strip.
func LevelX(level int) int { return StripWidth - StripWidth>>level }

// Bake returns the RGBA bytes of a generated strip.
func Bake(strip Strip) []byte {
	switch strip {
	case CausticStrip:
		return packValues(Caustics())
	case LaceStrip:
		return packValues(Lace())
	case BillowStrip:
		return packValues(Billows())
	default:
		return PackSlopes(Wavelets())
	}
}

func packValues(tile *Tile) []byte {
	strip := make([]byte, AtlasWidth*Size*4)
	packLevels(tile[:], func(texel int, square [4]float64) {
		for channel, value := range square {
			strip[texel*4+channel] = byte(geom.Clamp(value, 0, 1)*255 + 0.5)
		}
	})
	return strip
}

// PackSlopes returns the RGBA bytes of a strip of normalised slopes.
func PackSlopes(slopes []geom.Point) []byte {
	strip := make([]byte, AtlasWidth*Size*4)
	var axes [2]Tile
	for i, slope := range slopes {
		axes[0][i], axes[1][i] = slope.X, slope.Y
	}
	for axis := range axes {
		packLevels(axes[axis][:], func(texel int, square [4]float64) {
			for corner, slope := range square {
				strip[(texel+corner/2*StripWidth)*4+corner%2*2+axis] = byte(geom.Clamp(slope/SlopeRange, -1, 1)*127 + 128.5)
			}
		})
	}
	return strip
}

// packLevels calls put for every texel of every level, with the square of values that it begins.
func packLevels(values []float64, put func(texel int, square [4]float64)) {
	for level := range Levels {
		size := Size >> level
		halved := make([]float64, 0, size*size/4)
		for i := range values {
			x, y := i%size, i/size
			right, below := (x+1)%size, (y+1)%size*size
			square := [4]float64{values[i], values[y*size+right], values[below+x], values[below+right]}
			put(y*AtlasWidth+LevelX(level)+x, square)
			if x%2 == 0 && y%2 == 0 {
				halved = append(halved, (square[0]+square[1]+square[2]+square[3])/4)
			}
		}
		values = halved
	}
}
