package gpu

import (
	"image"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// NewImage returns an image that stays at the origin of its own texture, as //#image assumes.
func NewImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Upload returns such an image of some bytes, which it does not premultiply.
func Upload(size image.Point, bytes []byte) *ebiten.Image {
	img := NewImage(size)
	img.WritePixels(bytes)
	return img
}

// Release frees an image, if there is one, and forgets it.
func Release(img **ebiten.Image) {
	if *img != nil {
		(*img).Deallocate()
		*img = nil
	}
}

// Part returns the part of an image that a draw must not pass.
func Part(img *ebiten.Image, area image.Rectangle) *ebiten.Image {
	return img.SubImage(area).(*ebiten.Image)
}

// Fits reports whether the GPU can make an image of a size.
func Fits(size image.Point) bool { return max(size.X, size.Y) <= ebiten.MaxImageSize() }

// PowerOfTwo returns the least one that is at least n.
func PowerOfTwo(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

// Buffer is an image that only grows. Its sides are powers of two, as the engine's textures are
// anyway, so resizing a window rarely replaces it. The zero Buffer has no image.
type Buffer struct{ *ebiten.Image }

// Fit makes room for a size. If the buffer has to grow, it is cleared.
func (b *Buffer) Fit(size image.Point) {
	if b.Image != nil {
		have := b.Bounds().Size()
		if have.X >= size.X && have.Y >= size.Y {
			return
		}
		size = image.Pt(max(size.X, have.X), max(size.Y, have.Y))
		b.Deallocate()
	}
	b.Image = NewImage(image.Pt(PowerOfTwo(size.X), PowerOfTwo(size.Y)))
}

// Close frees the image.
func (b *Buffer) Close() { Release(&b.Image) }

// Scratch is the buffers that a view's passes take turns with. Each finds anything there, and may grow them.
type Scratch struct {
	Whole Buffer // for something as large as the picture, such as a copy of it
	Half  Buffer // for something smaller, at the same time
}

// Close frees the images.
func (s *Scratch) Close() {
	s.Whole.Close()
	s.Half.Close()
}

// Layer is a part of a buffer that one pass lends another to draw on.
type Layer struct {
	Image  *ebiten.Image
	Texels image.Rectangle
	Stride int // the pixels, or the points of a grid, along a texel
}

// Pixels returns those that the layer stands for, from its first.
func (l Layer) Pixels() geom.Box { return geom.Box{Max: geom.PointOf(l.Texels.Size().Mul(l.Stride))} }

// FromPixels takes those to the buffer's texels.
func (l Layer) FromPixels() geom.Affine {
	return geom.Scale(1 / float64(l.Stride)).Then(geom.Translate(geom.PointOf(l.Texels.Min)))
}

// TexelsPerPixel returns zero for a layer with no image.
func (l Layer) TexelsPerPixel() float64 { return If(l.Image != nil, 1/float64(l.Stride)) }

// Clipped returns the layer as an image that draws cannot leave. It keeps the buffer's coordinates.
func (l Layer) Clipped() *ebiten.Image { return Part(l.Image, l.Texels) }

// TableWidth is the texels in a row of a Table.
const TableWidth = 1024

// Table is a list of texels that the CPU writes for a shader to read.
type Table struct {
	Bytes  []byte
	buffer Buffer
}

// uploadRows is the multiple of rows that a table sends. The engine caches sub-images, so this makes few of them.
const uploadRows = 4

// Resize sets the number of texels. New ones hold anything.
func (t *Table) Resize(texels int) {
	if texels*4 > cap(t.Bytes) {
		t.Bytes = append(make([]byte, 0, max(PowerOfTwo(texels), uploadRows*TableWidth)*4), t.Bytes...)
	}
	t.Bytes = t.Bytes[:texels*4]
}

// Len returns the number of texels.
func (t *Table) Len() int { return len(t.Bytes) / 4 }

// Upload sends the texels, and returns their image.
func (t *Table) Upload() *ebiten.Image {
	t.buffer.Fit(image.Pt(TableWidth, cap(t.Bytes)/4/TableWidth))
	rows := (t.Len()/TableWidth/uploadRows + 1) * uploadRows
	used := Part(t.buffer.Image, image.Rect(0, 0, TableWidth, rows))
	used.WritePixels(t.Bytes[:used.Bounds().Dy()*TableWidth*4])
	return t.buffer.Image
}

// Close frees the image.
func (t *Table) Close() { t.buffer.Close() }
