package render

import (
	"image"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// newImage returns an image that stays at the origin of its own texture, as the shaders assume.
func newImage(width, height int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
}

func release(images ...**ebiten.Image) {
	for _, img := range images {
		if *img != nil {
			(*img).Deallocate()
			*img = nil
		}
	}
}

// fits reports whether the GPU can make an image of a size.
func fits(size image.Point) bool { return max(size.X, size.Y) <= ebiten.MaxImageSize() }

// withinLimit cuts a size down to what the GPU can make.
func withinLimit(size image.Point) image.Point {
	return image.Pt(min(size.X, ebiten.MaxImageSize()), min(size.Y, ebiten.MaxImageSize()))
}

func powerOfTwo(atLeast int) int { return 1 << bits.Len(uint(max(atLeast, 1)-1)) }

// buffer is an image that only grows. Its sides are powers of two, as the engine's textures are
// anyway, so resizing a window rarely replaces it.
type buffer struct{ *ebiten.Image }

func (b *buffer) fit(size image.Point) {
	if b.Image != nil {
		have := b.Bounds().Size()
		if have.X >= size.X && have.Y >= size.Y {
			return
		}
		size = image.Pt(max(size.X, have.X), max(size.Y, have.Y))
		b.Deallocate()
	}
	b.Image = newImage(powerOfTwo(size.X), powerOfTwo(size.Y))
}

// corner returns the top left of the buffer, at least size large. The engine caches sub-images,
// so sizes are rounded up to make few of them.
func (b *buffer) corner(size image.Point, multiple int) *ebiten.Image {
	rounded := size.Add(image.Pt(multiple-1, multiple-1)).Div(multiple).Mul(multiple)
	return b.SubImage(image.Rectangle{Max: rounded}).(*ebiten.Image)
}

// tableWidth is the texels in a row of a table, as the shaders have it.
const tableWidth = 1024

// table is a list of texels that the CPU writes for a shader to read.
type table struct {
	bytes []byte
	buffer
}

// resize sets the number of texels. New ones hold anything.
func (t *table) resize(texels int) {
	if texels*4 > cap(t.bytes) {
		t.bytes = append(make([]byte, 0, max(powerOfTwo(texels), 4*tableWidth)*4), t.bytes...)
	}
	t.bytes = t.bytes[:texels*4]
}

func (t *table) texels() int { return len(t.bytes) / 4 }

func (t *table) upload() *ebiten.Image {
	t.fit(image.Pt(tableWidth, cap(t.bytes)/4/tableWidth))
	used := t.corner(image.Pt(tableWidth, t.texels()/tableWidth+1), 4)
	used.WritePixels(t.bytes[:used.Bounds().Dy()*tableWidth*4])
	return t.Image
}

func pointOf(p image.Point) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)) }

func boxOf(r image.Rectangle) geom.Box { return geom.Box{Min: pointOf(r.Min), Max: pointOf(r.Max)} }

func scaled(r image.Rectangle, by int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Mul(by), Max: r.Max.Mul(by)}
}

// cellsOver returns the unit cells that a finite box touches.
func cellsOver(b geom.Box) image.Rectangle {
	if b.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(geom.Floor(b.Min.X), geom.Floor(b.Min.Y), geom.Floor(b.Max.X)+1, geom.Floor(b.Max.Y)+1)
}
