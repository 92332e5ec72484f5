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
func Read[T any](img image.Image, convert func(color.Color) T) []T {
	bounds := img.Bounds()
	values := make([]T, 0, bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			values = append(values, convert(img.At(x, y)))
		}
	}
	return values
}

// Stored returns the channels as the file holds them. The library's conversion multiplies by
// alpha and divides again, which would cost a translucent height map its low bits.
func Stored(c color.Color) color.NRGBA64 {
	if c, ok := c.(color.NRGBA); ok {
		return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: uint16(c.A) * 0x101}
	}
	return color.NRGBA64Model.Convert(c).(color.NRGBA64)
}

// Mix returns the opaque colour a share of the way from a to b.
func Mix(a, b color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
}

// Grey returns the mean of the stored channels, from 0 to 1.
func Grey(c color.Color) float64 {
	stored := Stored(c)
	return (float64(stored.R) + float64(stored.G) + float64(stored.B)) / (3 * 0xffff)
}
