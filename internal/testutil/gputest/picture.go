package gputest

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/testutil/expect"
)

var update = flag.Bool("update", false, "rewrite the golden images")

// Read returns an image's pixels, with its corner at the origin.
func Read(img *ebiten.Image) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	img.ReadPixels(picture.Pix)
	return picture
}

// Paint returns a picture made pixel by pixel.
func Paint(width, height int, at func(x, y int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetRGBA(i%width, i/width, at(i%width, i/width))
	}
	return picture
}

// Difference returns the mean and the greatest gap between the colour bytes of two pictures.
func Difference(a, b *image.RGBA) (mean float64, worst int) {
	for i := range a.Pix {
		gap := max(int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
		mean, worst = mean+float64(gap), max(worst, gap)
	}
	return mean / (0.75 * float64(len(a.Pix))), worst
}

// Linear returns the light that an sRGB byte stands for.
func Linear(encoded uint8) float64 {
	v := float64(encoded) / 255
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// Encoded returns the unrounded sRGB byte for an amount of light.
func Encoded(light float64) float64 {
	if light <= 0.0031308 {
		return 255 * 12.92 * light
	}
	return 255 * (1.055*math.Pow(light, 1/2.4) - 0.055)
}

// Golden compares an opaque picture with testdata/NAME.png, allowing for drivers' rounding.
func Golden(t *testing.T, name string, got *image.RGBA) {
	t.Helper()
	path := filepath.Join("testdata", name+".png")
	if *update {
		var file bytes.Buffer
		expect.NoError(t, png.Encode(&file, got))
		expect.NoError(t, os.WriteFile(path, file.Bytes(), 0o644))
	}
	file, err := os.ReadFile(path)
	expect.NoError(t, err)
	want, err := png.Decode(bytes.NewReader(file))
	expect.NoError(t, err)
	if want.Bounds() != got.Bounds() {
		t.Fatalf("%s is %v, and the picture is %v", path, want.Bounds(), got.Bounds())
	}
	if mean, worst := Difference(got, want.(*image.RGBA)); mean > 0.5 {
		t.Errorf("differs from %s by %.2f on average and %d at worst; if that is meant, run make golden", path, mean, worst)
	}
}

// Shrink averages squares of so many pixels a side.
func Shrink(picture *image.RGBA, by int) *image.RGBA {
	return Paint(picture.Rect.Dx()/by, picture.Rect.Dy()/by, func(x, y int) color.RGBA {
		var sum [4]int
		for i := range 4 * by * by {
			sum[i%4] += int(picture.Pix[picture.PixOffset(x*by+i/4%by, y*by+i/4/by)+i%4])
		}
		mean := func(channel int) uint8 { return uint8((sum[channel] + by*by/2) / (by * by)) }
		return color.RGBA{R: mean(0), G: mean(1), B: mean(2), A: mean(3)}
	})
}
