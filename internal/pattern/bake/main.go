// Command bake generates the tiles that package pattern embeds. go generate runs it.
package main

import (
	"errors"
	"image"
	"image/png"
	"log"
	"os"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pattern"
)

func main() {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	file, err := os.Create("tiles.png")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(encoder.Encode(file, bake()), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func bake() *image.Gray {
	slopes := pattern.SlopeTiles(wavelets())
	bytes := slices.Concat(slopes[0], slopes[1])
	for _, tile := range [...]*grid{caustics(), lace(), billows()} {
		for _, value := range tile {
			bytes = append(bytes, byte(geom.Clamp(value, 0, 1)*255+0.5))
		}
	}
	return &image.Gray{Pix: bytes, Stride: side, Rect: image.Rect(0, 0, side, len(bytes)/side)}
}
