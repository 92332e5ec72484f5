package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

func TestTheEmbeddedTilesAreThoseOfTheRecipes(t *testing.T) {
	file, err := os.ReadFile("../tiles.png")
	expect.NoError(t, err)
	embedded, err := png.Decode(bytes.NewReader(file))
	expect.NoError(t, err)
	want, worst := bake(), 0
	expect.Equal(t, "bounds", embedded.Bounds(), want.Rect)
	for i, got := range embedded.(*image.Gray).Pix {
		worst = max(worst, int(got)-int(want.Pix[i]), int(want.Pix[i])-int(got))
	}
	expect.Under(t, "gap, which go generate mends", float64(worst), 2) // some processors fuse multiplication and addition
}
