package scene

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
)

// What is too large to write out is packed into PNGs, which compress it and lose nothing. A float32
// is the four bytes of a pixel, and a point's two float64s are four pixels, all from the highest byte.

const (
	pointBytes = 16
	// pointsInRow keeps the largest polygon within an image's limit on its height.
	pointsInRow = 64
)

func encodePNG(img image.Image) []byte {
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img) // a buffer takes any image that has pixels
	return file.Bytes()
}

func encodeBytes(cols int, pixels []byte) []byte {
	return encodePNG(&image.NRGBA{Pix: pixels, Stride: 4 * cols, Rect: image.Rect(0, 0, cols, len(pixels)/(4*cols))})
}

func bytesOf(img image.Image) ([]byte, error) {
	switch img := img.(type) {
	case *image.NRGBA:
		return img.Pix, nil
	case *image.RGBA: // as an opaque one decodes
		return img.Pix, nil
	}
	return nil, errors.New("names an image that is not packed numbers: use an RGBA PNG of 8 bits, as Save writes")
}

func packSamples(cols int, values []float32) []byte {
	pixels := make([]byte, 0, 4*len(values))
	for _, value := range values {
		pixels = binary.BigEndian.AppendUint32(pixels, math.Float32bits(value))
	}
	return encodeBytes(cols, pixels)
}

// unpackSamples fills values, which has one for each pixel.
func unpackSamples(values []float32, img image.Image) error {
	pixels, err := bytesOf(img)
	for i := range len(pixels) / 4 {
		values[i] = math.Float32frombits(binary.BigEndian.Uint32(pixels[4*i:]))
	}
	return err
}

// packLoops ends each loop, and fills the last row, with points that are NaN.
func packLoops(loops [][]geom.Point) []byte {
	var pixels []byte
	add := func(p geom.Point) {
		pixels = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(pixels, math.Float64bits(p.X)), math.Float64bits(p.Y))
	}
	end := geom.Pt(math.NaN(), math.NaN())
	for _, loop := range loops {
		for _, p := range loop {
			add(p)
		}
		add(end)
	}
	for len(pixels)%(pointsInRow*pointBytes) != 0 {
		add(end)
	}
	return encodeBytes(pointsInRow*pointBytes/4, pixels)
}

// unpackLoops returns at least one loop. It stops once there are more points than a polygon can have.
func unpackLoops(img image.Image) ([][]components.Point, error) {
	pixels, err := bytesOf(img)
	loops, points, ended := make([][]components.Point, 1), 0, false
	for ; len(pixels) >= pointBytes && points <= components.MaxPolygonPoints; pixels = pixels[pointBytes:] {
		p := components.Point{math.Float64frombits(binary.BigEndian.Uint64(pixels)), math.Float64frombits(binary.BigEndian.Uint64(pixels[8:]))}
		if math.IsNaN(p[0]) {
			ended = true
			continue
		}
		if ended {
			loops, ended = append(loops, nil), false
		}
		loops[len(loops)-1] = append(loops[len(loops)-1], p)
		points++
	}
	return loops, err
}

// packTiles gives each tile one bit: white for water.
func packTiles(cells *region.Cells) []byte {
	cols, rows := cells.Dimensions()
	img := image.NewPaletted(image.Rect(0, 0, cols, rows), color.Palette{color.Black, color.White})
	cells.Paint(img.Pix, 1)
	return encodePNG(img)
}

// packTileSet draws the masks as a sheet with no gaps, white for water.
func packTileSet(set *region.TileSet) []byte {
	across, down, side := set.Sheet()
	img := image.NewPaletted(image.Rect(0, 0, across*side, down*side), color.Palette{color.Black, color.White})
	for i := range img.Pix {
		if set.Wet(i%img.Stride, i/img.Stride) {
			img.Pix[i] = 1
		}
	}
	return encodePNG(img)
}
