package components_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
)

// sketch returns an image of rows in which ~ is white, . is black, b is blue and a space is transparent.
func sketch(rows ...string) *image.NRGBA {
	inks := map[rune]color.NRGBA{'~': {R: 255, G: 255, B: 255, A: 255}, '.': {A: 255}, 'b': {B: 99, A: 255}}
	img := image.NewNRGBA(image.Rect(3, 5, 3+len(rows[0]), 5+len(rows)))
	for y, row := range rows {
		for x, ink := range row {
			img.SetNRGBA(3+x, 5+y, inks[ink])
		}
	}
	return img
}

// expectWater compares a shape with rows of unit squares, from the origin.
func expectWater(t *testing.T, shape c.Shape, rows ...string) {
	t.Helper()
	r, err := opaque.Open(shape).Region()
	expect.NoError(t, err)
	got := make([]string, len(rows))
	for y, row := range rows {
		for x := range row {
			got[y] += map[bool]string{true: "~", false: "."}[r.Holds(geom.Pt(float64(x)+0.5, float64(y)+0.5))]
		}
	}
	expect.Equal(t, "water", strings.Join(got, "/"), strings.Join(rows, "/"))
}

func TestTilesTakeTheirOutlineFromTheSheet(t *testing.T) {
	sheet := sketch(
		"~~~~~~~~",
		"~bbb~bb~",
		"~bbb~~~~",
		"~bbb~~~~",
	)
	set := c.NewTileSet(sheet, 3, &c.TileSetOptions{Margin: 1, Spacing: 1, IsWater: func(c color.NRGBA) bool { return c.B > c.R }})
	row := []c.Tile{1, 2, 2 | c.FlipX, 2 | c.FlipY, 2 | c.FlipDiagonal | c.FlipX, c.NoWater, c.AllWater}
	shape := c.Tiles(len(row), 1, 3, set, func(col, _ int) c.Tile { return row[col] })
	edited, err := shape.WithTile(5, 0, 2|c.FlipDiagonal)
	expect.NoError(t, err)
	edited, err = edited.WithCell(1, 0, false)
	expect.NoError(t, err)
	expectWater(t, shape,
		"~~~~~..~~.....~...~~~",
		"~~~...........~...~~~",
		"~~~......~~.......~~~",
	)
	expectWater(t, edited,
		"~~~....~~.....~~..~~~",
		"~~~...........~~..~~~",
		"~~~......~~.......~~~",
	)
}

func TestLargeTilesAreSampled(t *testing.T) {
	sheet := image.NewGray(image.Rect(0, 0, 200, 100))
	for i := range sheet.Pix {
		if i%200 >= 175 {
			sheet.Pix[i] = 255
		}
	}
	expectWater(t, c.Tiles(1, 1, 4, c.NewTileSet(sheet, 100, nil), func(_, _ int) c.Tile { return 2 }), "...~", "...~")
}

func TestEveryGridTakesEditsAndOpenEdges(t *testing.T) {
	rows := []string{"~~..", "~~..", "...~"}
	wet := func(col, row int) bool { return rows[row][col] == '~' }
	for _, shape := range []c.Shape{
		c.Cells(4, 3, 1, wet),
		c.Mask(sketch(rows...), c.Area{Width: 4, Height: 3}),
		c.Tiles(4, 3, 1, c.NewTileSet(sketch("~~", "~~"), 2, nil), func(col, row int) c.Tile { return map[bool]c.Tile{true: 1}[wet(col, row)] }),
	} {
		edited, err := shape.WithOpenEdges().WithCell(3, 0, true)
		expect.NoError(t, err)
		edited, err = edited.WithMask(-1, 1, sketch("~. ", "~ ~", "~~~"))
		expect.NoError(t, err)
		expectWater(t, edited, "~~.~~~", ".~....", ".~.~~~", ".~.~~~")
		expectWater(t, shape, "~~....", "~~....", "...~..", "......")
		for _, far := range []int{-3, 4, math.MinInt, math.MaxInt} {
			same, err := shape.WithMask(far, 0, sketch("..."))
			expect.NoError(t, err)
			expect.Equal(t, "after a stamp off the map", same, shape)
		}
	}
	expect.Equal(t, "endless water", c.Everywhere().WithOpenEdges(), c.Everywhere())
}

func TestTilesAndEditsNameTheFault(t *testing.T) {
	sheet, first := sketch("~.~.", "...."), func(_, _ int) c.Tile { return 1 }
	set := c.NewTileSet(sheet, 2, nil)
	tiles, mask := c.Tiles(2, 2, 1, set, first), c.Mask(sheet, c.Area{Width: 1, Height: 1})
	errOf := func(_ c.Shape, err error) error { return err }
	specks := image.NewGray(image.Rect(0, 0, 2049, 2049))
	for i := 0; i < len(specks.Pix); i += 2 {
		specks.Pix[i] = 255
	}
	specked := c.NewTileSet(specks.SubImage(image.Rect(0, 0, 16, 16)), 16, nil)
	for text, err := range map[string]error{
		"NewTileSet.image is nil":              c.NewTileSet(nil, 2, nil).Err(),
		"NewTileSet.side is 0":                 c.NewTileSet(sheet, 0, nil).Err(),
		"NewTileSet.side is 3":                 c.NewTileSet(sheet, 3, nil).Err(),
		"NewTileSet.Margin is 1":               c.NewTileSet(sheet, 2, &c.TileSetOptions{Margin: 1}).Err(),
		"NewTileSet.Spacing is -2":             c.NewTileSet(sheet, 2, &c.TileSetOptions{Spacing: -2}).Err(),
		"has 1048576 tiles of side 2":          c.NewTileSet(specks, 2, nil).Err(),
		"Tiles.set is not set":                 c.Tiles(1, 1, 1, c.TileSet{}, first).Err(),
		"Tiles.set: NewTileSet.image is nil":   c.Tiles(1, 1, 1, c.NewTileSet(nil, 2, nil), first).Err(),
		"Tiles.rows is 0":                      c.Tiles(1, 0, 1, set, first).Err(),
		"Tiles.tileAt is nil":                  c.Tiles(1, 1, 1, set, nil).Err(),
		"tileAt(3, 0) is tile 3":               c.Tiles(9, 1, 1, set, func(col, _ int) c.Tile { return c.Tile(col) | c.FlipX }).Err(),
		"128 separate specks":                  c.Tiles(8192, 8192, 1, specked, first).Err(),
		"outline pieces, and the most":         c.Tiles(2048, 2048, 1, specked, first).Err(),
		"WithTile.tile is tile 3":              errOf(tiles.WithTile(0, 0, 3)),
		"WithTile.row is -1":                   errOf(tiles.WithTile(0, -1, 1)),
		"WithTile needs a map with a tile set": errOf(mask.WithTile(0, 0, 1)),
		"WithCell.col is 4":                    errOf(mask.WithCell(4, 0, true)),
		"WithMask.image is nil":                errOf(mask.WithMask(0, 0, nil)),
		"WithMask needs a tile map or a mask":  errOf(c.Shape{}.WithMask(0, 0, sheet)),
		"WithOpenEdges needs a tile map":       c.Polygon([]c.Point{{0, 0}, {1, 0}, {0, 1}}).WithOpenEdges().Err(),
		"Cells.cols is 0":                      c.Cells(0, 1, 1, nil).WithOpenEdges().Err(),
	} {
		expect.Error(t, err, text)
	}
}
