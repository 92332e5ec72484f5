package bench

import (
	"fmt"
	"image"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/testutil/expect"
)

// archipelago is positive in a sea that winds among islands some 30 tiles across.
func archipelago(col, row int) float64 {
	x, y := float64(col), float64(row)
	return math.Sin(x/9+math.Sin(y/31))*math.Cos(y/11) + 0.3*math.Sin(x/47+y/29) + 0.2
}

func archipelagoOf(kind string, side int) c.Shape {
	switch kind {
	case "cells":
		return c.Cells(side, side, 1, func(col, row int) bool { return archipelago(col, row) > 0 })
	case "tiles":
		slope := image.NewGray(image.Rect(0, 0, 16, 16))
		for i := range slope.Pix {
			slope.Pix[i] = uint8(8 * (i%16 + i/16))
		}
		return c.Tiles(side, side, 1, c.NewTileSet(slope, 16, nil), func(col, row int) c.Tile {
			return [...]c.Tile{c.NoWater, 1 | c.Tile(col%4)*c.FlipY, c.AllWater}[int(geom.Clamp(1.5+8*archipelago(col, row), 0, 2))]
		})
	}
	img := image.NewGray(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		img.Pix[i] = uint8(geom.Clamp(128+999*archipelago(i%side, i/side), 0, 255))
	}
	return c.Mask(img, c.Area{Width: float64(side), Height: float64(side)})
}

// BenchmarkEdit floods or drains a cell, and asks what the next tick would. The worst place is the
// line down the middle of the map, where pools are joined afresh at every level of its tree.
func BenchmarkEdit(b *testing.B) {
	for _, kind := range []string{"cells", "tiles", "mask"} {
		for _, side := range []int{128, 4096} {
			b.Run(fmt.Sprintf("shape=%s/side=%d", kind, side), func(b *testing.B) {
				shape := archipelagoOf(kind, side)
				b.Run("at=anywhere", func(b *testing.B) {
					editCells(b, shape, func(i int) (col, row int) { return i * 1237 % side, (i*2741 + i/side) % side })
				})
				b.Run("at=worst", func(b *testing.B) {
					editCells(b, shape, func(i int) (col, row int) { return side / 2, i * 2741 % side })
				})
			})
		}
	}
}

func editCells(b *testing.B, shape c.Shape, cell func(i int) (col, row int)) {
	before, err := opaque.Open(shape).Region()
	expect.NoError(b, err)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		col, row := cell(i)
		at := geom.Pt(float64(col)+0.5, float64(row)+0.5)
		edited, err := shape.WithCell(col, row, !before.Holds(at))
		expect.NoError(b, err)
		after, _ := opaque.Open(edited).Region()
		after.Extent(after.PoolAt(at))
		region.Changes(before, after, func(geom.Box) {})
	}
}
