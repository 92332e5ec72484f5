package waves

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/wavefield"
)

const (
	cellsPerTexel = 4
	// atlasWidth is narrow, so that a few patches send few bytes.
	atlasWidth = 256
	// uploadRows is the multiple of rows that are sent. The engine caches sub-images, so this makes few of them.
	uploadRows = 16
)

// atlas holds the cells that some patches need, at a byte each. Sending them costs more than summing them, so
// each has only what it draws from, and a scale of its own.
type atlas struct {
	slots  []slot
	bytes  []byte
	buffer gpu.Buffer
	// skyline is the rows that are taken, in each column of texels.
	skyline [atlasWidth]int
}

// slot is where a patch is.
type slot struct {
	// origin is the texel of its first cells, which may have been left out.
	origin image.Point
	texels image.Rectangle // from that
	// scale is what a whole byte stands for.
	scale float32
}

// Reserve lays the patches out in shelves, each as low as it will go.
func (a *atlas) Reserve(patches []wavefield.Patch) {
	a.slots, a.skyline = a.slots[:0], [atlasWidth]int{}
	x, height := 0, 0
	for i := range patches {
		cells := patches[i].Read()
		texels := image.Rect(cells.Min.X/cellsPerTexel, cells.Min.Y, (cells.Max.X+cellsPerTexel-1)/cellsPerTexel, cells.Max.Y)
		if x+texels.Dx() > atlasWidth {
			x = 0
		}
		columns := a.skyline[x : x+texels.Dx()]
		y := slices.Max(columns)
		for c := range columns {
			columns[c] = y + texels.Dy()
		}
		a.slots = append(a.slots, slot{origin: image.Pt(x, y).Sub(texels.Min), texels: texels})
		x, height = x+texels.Dx(), max(height, y+texels.Dy())
	}
	size := (height/uploadRows + 1) * uploadRows * atlasWidth * 4
	if size > cap(a.bytes) {
		a.bytes = make([]byte, gpu.PowerOfTwo(size))
	}
	a.bytes = a.bytes[:size]
}

// Take packs one.
func (a *atlas) Take(index int, patch *wavefield.Patch) {
	const signless = 1<<31 - 1
	s := &a.slots[index]
	from, to := s.texels.Min.X*cellsPerTexel, s.texels.Max.X*cellsPerTexel
	// The bits of positive floats are in their order, and quicker to compare.
	greatest := math.Float32bits(1e-6)
	for y := s.texels.Min.Y; y < s.texels.Max.Y; y++ {
		for _, value := range patch.Row(y)[from:to] {
			greatest = max(greatest, math.Float32bits(value)&signless)
		}
	}
	s.scale = math.Float32frombits(greatest)
	steps := gpu.SignedSteps / s.scale
	for y := s.texels.Min.Y; y < s.texels.Max.Y; y++ {
		values := patch.Row(y)[from:to]
		bytes := a.bytes[((s.origin.Y+y)*atlasWidth+s.origin.X)*4+from:][:len(values)]
		for x, value := range values {
			bytes[x] = byte(int32(value*steps + (gpu.ByteZero + 0.5)))
		}
	}
}

// upload sends the patches, and returns their image.
func (a *atlas) upload() *ebiten.Image {
	a.buffer.Fit(image.Pt(atlasWidth, cap(a.bytes)/4/atlasWidth))
	gpu.Part(a.buffer.Image, image.Rect(0, 0, atlasWidth, len(a.bytes)/4/atlasWidth)).WritePixels(a.bytes)
	return a.buffer.Image
}
