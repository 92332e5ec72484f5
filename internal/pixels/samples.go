package pixels

import (
	"encoding/binary"
	"hash/maphash"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/weakmap"
)

// Channel is a way to read one number from each pixel.
type Channel int

// The channels. Each goes from 0 to Full, but for Grey, which goes to FullGrey.
const (
	Coverage Channel = iota // the brightest of red, green and blue, times alpha
	Grey                    // their sum
	Red
	Green
	channels
)

// The greatest samples. They are whole numbers, so that a float32 holds every one exactly.
const (
	Full     = 0xffff
	FullGrey = 3 * Full
)

// Shared is an image that will not change, so that its samples can be read once and kept.
type Shared struct {
	image.Image
	samples [channels]*region.Samples
}

// Samples reads a channel of an image.
func Samples(img image.Image, channel Channel) *region.Samples {
	shared, isShared := img.(*Shared)
	if !isShared {
		shared = &Shared{Image: img}
	}
	if shared.samples[channel] == nil {
		shared.samples[channel] = intern(img.Bounds().Dx(), Read(img, channel.of))
	}
	return shared.samples[channel]
}

// contents identifies samples. A game may draw on its image between two uses, so the image's address cannot.
type contents struct {
	cols, count int
	hash        uint64
}

var (
	interned weakmap.Map[contents, region.Samples]
	hashSeed = maphash.MakeSeed()
)

// intern returns the samples in use that have these values, or else new ones.
func intern(cols int, values []float32) *region.Samples {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	bytes := make([]byte, 4*cols)
	for row := range slices.Chunk(values, cols) {
		for i, value := range row {
			binary.LittleEndian.PutUint32(bytes[4*i:], math.Float32bits(value))
		}
		hash.Write(bytes)
	}
	return interned.Get(contents{cols, len(values), hash.Sum64()}, func() *region.Samples { return region.NewSamples(cols, values) })
}

func (channel Channel) of(c color.NRGBA64) float32 {
	switch channel {
	case Coverage:
		return float32(uint32(max(c.R, c.G, c.B)) * uint32(c.A) / Full)
	case Red:
		return float32(c.R)
	case Green:
		return float32(c.G)
	default:
		return float32(uint32(c.R) + uint32(c.G) + uint32(c.B))
	}
}

// Covered returns whether a pixel's Coverage is over half. Pixels count from the image's own corner.
func Covered(img image.Image) func(x, y int) bool {
	corner, at := img.Bounds().Min, reader(img)
	return func(x, y int) bool { return Coverage.of(at(corner.X+x, corner.Y+y)) > Full/2.0 }
}
