// Package pixels reads the images that games pass in as data: masks, height maps and normal maps.
package pixels

import (
	"fmt"
	"image"
	"image/color"
	"reflect"

	"github.com/squall/squall/internal/check"
)

// Check requires a decoded image with 1 to limit pixels on each side.
func Check(fields *check.Fields, img image.Image, limit int) {
	if value := reflect.ValueOf(img); !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
		fields.Fail("image", "is nil", "pass the result of image.Decode")
		return
	}
	if _, onGPU := img.(interface{ ReadPixels([]byte) }); onGPU {
		fields.Fail("image", "is an *ebiten.Image, which lives on the GPU", "pass the result of image.Decode")
		return
	}
	if size := img.Bounds().Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > limit {
		fields.Fail("image", fmt.Sprintf("is %d×%d", size.X, size.Y), fmt.Sprintf("use 1 to %d pixels a side", limit))
	}
}

// Read converts every pixel, row by row from the image's own top left corner.
func Read[T any](img image.Image, convert func(stored color.NRGBA64) T) []T {
	bounds, at := img.Bounds(), reader(img)
	values := make([]T, 0, bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			values = append(values, convert(at(x, y)))
		}
	}
	return values
}

// reader returns the channels as the file holds them. It goes round At where it can, since that
// allocates for each pixel.
func reader(img image.Image) func(x, y int) color.NRGBA64 {
	switch img := img.(type) {
	case *Shared:
		return reader(img.Image)
	case *image.NRGBA:
		return func(x, y int) color.NRGBA64 { return widened(img.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return img.NRGBA64At
	case *image.Paletted:
		var palette [256]color.NRGBA64
		for i, c := range img.Palette[:min(len(img.Palette), len(palette))] {
			palette[i] = stored(c)
		}
		return func(x, y int) color.NRGBA64 { return palette[img.ColorIndexAt(x, y)] }
	case *image.Gray, *image.Gray16, *image.RGBA, *image.RGBA64, *image.YCbCr:
		direct := img.(image.RGBA64Image)
		return func(x, y int) color.NRGBA64 {
			if c := direct.RGBA64At(x, y); c.A == 0xffff {
				return color.NRGBA64(c)
			}
			return stored(img.At(x, y))
		}
	}
	return func(x, y int) color.NRGBA64 { return stored(img.At(x, y)) }
}

// stored does not use the library's conversion for every colour, since that multiplies by alpha and
// divides again, which would cost a translucent height map its low bits.
func stored(c color.Color) color.NRGBA64 {
	if c, ok := c.(color.NRGBA); ok {
		return widened(c)
	}
	return color.NRGBA64Model.Convert(c).(color.NRGBA64)
}

func widened(c color.NRGBA) color.NRGBA64 {
	return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: uint16(c.A) * 0x101}
}

// Mix returns the opaque colour a share of the way from a to b.
func Mix(a, b color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
}
