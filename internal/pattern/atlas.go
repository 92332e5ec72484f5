package pattern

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

// LevelX returns where a halving starts in its strip.
func LevelX(level int) int { return StripWidth - StripWidth>>level }

// Atlas returns the RGBA bytes of the atlas.
func (t *Tiles) Atlas() []byte {
	atlas := make([]byte, AtlasWidth*AtlasHeight*4)
	for axis, tile := range t.Wavelets {
		packLevels(tile, func(texel int, square [4]byte) {
			for corner, slope := range square {
				atlas[(texel+corner/2*StripWidth)*4+corner%2*2+axis] = slope
			}
		})
	}
	for i, tile := range t.values {
		strip := atlas[(i+1)*AtlasWidth*Size*4:]
		packLevels(tile, func(texel int, square [4]byte) { *(*[4]byte)(strip[texel*4:]) = square })
	}
	return atlas
}

// packLevels calls put for every texel of every level, with the square of values that it begins.
func packLevels(tile Tile, put func(texel int, square [4]byte)) {
	sums := make([]uint32, len(tile)) // of the tile's texels under each of the level's, so that no rounding adds up
	for i, value := range tile {
		sums[i] = uint32(value)
	}
	for level := range Levels {
		size, halved := Size>>level, make([]uint32, 0, len(sums)/4)
		mean := func(sum uint32) byte { return byte((sum + 1<<(2*level)>>1) >> (2 * level)) }
		for y := range size {
			row, below := sums[y*size:], sums[(y+1)&(size-1)*size:]
			for x := range size {
				right := (x + 1) & (size - 1)
				put(y*AtlasWidth+LevelX(level)+x, [4]byte{mean(row[x]), mean(row[right]), mean(below[x]), mean(below[right])})
				if (x|y)&1 == 0 {
					halved = append(halved, row[x]+row[right]+below[x]+below[right])
				}
			}
		}
		sums = halved
	}
}
