package components_test

import (
	"image"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
)

func hummocks() c.Layer {
	return c.LayerFunc(c.Area{Width: 100, Height: 77}, 1, func(x, y float64) (float64, float64) { return x / 9, 50 + x/3 + 4*math.Sin(x*y) })
}

func TestBrushesDoTheirWorkAndTouchNothingElse(t *testing.T) {
	layer, at := hummocks(), c.Point{20.5, 20.5}
	bottom, top := layer.At(at)
	around := 0.0
	for i := range 9 {
		_, beside := layer.At(at.Add(c.Point{float64(i%3 - 1), float64(i/3 - 1)}))
		around += beside / 9
	}
	for brush, want := range map[c.Brush]float64{
		{Stroke: c.Raise, Amount: 7}: top + 7, {Stroke: c.Lower, Amount: 7}: top - 7, {Stroke: c.Lower, Amount: 700}: bottom,
		{Stroke: c.Smooth, Amount: 1}: around, {Stroke: c.Erase, Amount: 0.5}: (top + bottom) / 2,
	} {
		brush.Centre, brush.Radius = at, 3
		painted, err := layer.Painted(brush)
		expect.NoError(t, err)
		_, got := painted.At(at)
		expect.Near(t, "top", got, want, 1e-4)
		before, _ := opaque.Open(layer).Layer()
		after, _ := opaque.Open(painted).Layer()
		for i := range after.Chunks {
			expect.Equal(t, "the chunk is new", after.Chunks[i] != before.Chunks[i], i == 2*before.Across+2)
		}
	}
	off, err := layer.Painted(c.Brush{Centre: c.Point{-50, 9}, Radius: 9, Amount: 1})
	expect.NoError(t, err)
	expect.Equal(t, "the layer after a dab off the map", off, layer)
}

func TestHullHoldsEveryCell(t *testing.T) {
	layer, _ := opaque.Open(hummocks()).Layer()
	for i := range layer.Cols * layer.Rows {
		col, row := i%layer.Cols, i/layer.Cols
		if cell, chunk := layer.At(col, row), layer.Chunks[row/8*layer.Across+col/8]; cell.Top > cell.Bottom {
			expect.Under(t, "the hull's floor over the bottom", chunk.Floor-float64(cell.Bottom), 1e-4)
			expect.Under(t, "the top over its roof", float64(cell.Top)-chunk.Roof, 1e-4)
		}
	}
}

func TestBadCloudsAreRefused(t *testing.T) {
	area, pixel := c.Area{Width: 8, Height: 8}, image.NewGray(image.Rect(0, 0, 1, 1))
	_, badBrush := hummocks().Painted(c.Brush{})
	_, noLayer := c.Layer{}.Painted(c.Brush{Radius: 1})
	for text, err := range map[string]error{
		"top at (4, 4) is 1: use a number from 2": c.LayerFunc(area, 8, func(_, _ float64) (float64, float64) { return 2, 1 }).Err(),
		"LayerFunc.step is 0.001":                 c.LayerFunc(area, 0.001, nil).Err(),
		"LayerMaps.top is (2,1)":                  c.LayerMaps(pixel, image.NewGray(image.Rect(0, 0, 2, 1)), area, 0, 1).Err(),
		"Storm.RingWidth is 0":                    (&c.Storm{RingSpeeds: []float64{1, 2}}).Validate(),
		"RingSpeeds's length is 17":               (&c.Storm{RingSpeeds: make([]float64, 17)}).Validate(),
		"Brush.Radius is 0":                       badBrush,
		"needs a layer":                           noLayer,
	} {
		expect.Error(t, err, text)
	}
}

func TestNoiseTilesAndFitsItsBudget(t *testing.T) {
	var volumes [noise.Kinds]*noise.Volume
	for kind := range noise.Kinds {
		volumes[kind] = noise.Bake(kind)
		for _, stride := range []int{1, noise.Period, noise.Period * noise.Period} {
			var inside, across float64
			for i, value := range volumes[kind] {
				if i/stride%noise.Period == 0 {
					across += math.Abs(float64(value) - float64(volumes[kind][i+(noise.Period-1)*stride]))
				} else {
					inside += math.Abs(float64(value)-float64(volumes[kind][i-stride])) / (noise.Period - 1)
				}
			}
			expect.Near(t, "step across the tile's edge, over those inside", across/inside, 1, 0.35)
		}
	}
	expect.Under(t, "MiB", float64(len(noise.Atlas(volumes)))/(1<<20), 16)
}
