package components

import (
	"fmt"
	"image"
	"math"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/fog"
	"github.com/squall/squall/internal/sim/region"
)

// MaxLayerSide is the most cells along a side of a Layer.
const MaxLayerSide = 512

// CloudSea is cloud that lies on the land, between two heights. Edit it at any time.
type CloudSea struct {
	// Layer is where the cloud is. The zero Layer makes the component inert.
	Layer Layer
	// Position moves the layer, in the game's units.
	Position Vec
	// Cloud is the look. Zero is Cumulus().
	Cloud Cloud
}

// Validate names the first bad field.
func (s *CloudSea) Validate() error {
	f := check.Fields{Of: "CloudSea"}
	f.Made("Layer", s.Layer.Err())
	f.Position("Position", s.Position[:]...)
	f.Nested(s.Cloud.Validate())
	return f.Err
}

// Layer is the bottom and the top of a cloud sea over an area of the ground, in metres up. Side-on,
// the area's Y is the game's Z, out of the screen. A Layer is immutable and cheap to copy, and
// carries its constructor's error as a Shape does.
type Layer struct{ layerBox }

type layerBox = opaque.Box[fog.Held]

// Err returns what was wrong with the constructor's arguments, if anything.
func (l Layer) Err() error {
	_, err := opaque.Open(l).Layer()
	return err
}

func layerOf(f *check.Fields, grid region.Grid, heightsAt func(cell int) (bottom, top float64)) Layer {
	cells := make([]fog.Cell, grid.Cols*grid.Rows)
	for i := 0; i < len(cells) && f.Err == nil; i++ {
		bottom, top := heightsAt(i)
		if cells[i] = (fog.Cell{Bottom: float32(bottom), Top: float32(top)}); !(bottom >= -MaxDepth && bottom <= top && top <= MaxDepth) {
			at := grid.Centre(i)
			f.Range(fmt.Sprintf("bottom at (%v, %v)", at.X, at.Y), bottom, -MaxDepth, MaxDepth)
			f.Range(fmt.Sprintf("top at (%v, %v)", at.X, at.Y), top, bottom, MaxDepth)
		}
	}
	if f.Err != nil {
		return opaque.Seal[Layer](fog.Hold(nil, f.Err))
	}
	return opaque.Seal[Layer](fog.Hold(fog.New(grid, cells), nil))
}

// LayerFunc calls heightsAt once for every step units across an area, and does not keep it. Add the
// terrain's height to follow it. Where top equals bottom there is no cloud.
func LayerFunc(area Area, step float64, heightsAt func(x, y float64) (bottom, top float64)) Layer {
	f := check.Fields{Of: "LayerFunc"}
	grid := area.grid(&f, step, MaxLayerSide)
	if heightsAt == nil {
		f.Fail("heightsAt", "is nil", "pass a function that returns metres")
	}
	return layerOf(&f, grid, func(cell int) (float64, float64) { return heightsAt(grid.Centre(cell).X, grid.Centre(cell).Y) })
}

// LayerMaps stretches two grey images of one size over an area. black and white are the heights at
// those shades, in metres.
func LayerMaps(bottom, top image.Image, area Area, black, white float64) Layer {
	f := check.Fields{Of: "LayerMaps"}
	pixels.Check(&f, bottom, MaxLayerSide)
	pixels.Check(&f, top, MaxLayerSide)
	area.check(&f)
	if f.Err == nil && bottom.Bounds().Size() != top.Bounds().Size() {
		f.Fail("top", fmt.Sprintf("is %v and bottom is %v", top.Bounds().Size(), bottom.Bounds().Size()), "make them the same size")
	}
	if f.Err != nil {
		return opaque.Seal[Layer](fog.Hold(nil, f.Err))
	}
	bottoms, tops := pixels.Samples(bottom, pixels.Grey), pixels.Samples(top, pixels.Grey)
	height := func(grey float32) float64 { return geom.Lerp(black, white, float64(grey)/pixels.FullGrey) }
	return layerOf(&f, area.cut(tops.Cols, tops.Rows), func(cell int) (float64, float64) {
		return height(bottoms.Values[cell]), height(tops.Values[cell])
	})
}

// At returns the heights in the cell nearest to a point of the area.
func (l Layer) At(p Point) (bottom, top float64) {
	layer, _ := opaque.Open(l).Layer()
	if layer == nil || math.IsNaN(p[0]+p[1]) {
		return 0, 0
	}
	under := layer.CellsUnder(geom.Around(layer.Area.Clamp(geom.Pt(p[0], p[1]))))
	cell := layer.At(under.Max.X-1, under.Max.Y-1)
	return float64(cell.Bottom), float64(cell.Top)
}

// Painted returns the layer after a dab, sharing all that the brush did not touch. A dab off the
// map changes nothing. On an error it returns the layer unchanged.
func (l Layer) Painted(b Brush) (Layer, error) {
	layer, _ := opaque.Open(l).Layer()
	if layer == nil {
		return l, check.Fault("Layer.Painted", "needs a layer", "make one with LayerFunc or LayerMaps")
	}
	if err := b.check(); err != nil {
		return l, err
	}
	area := layer.CellsUnder(b.bounds())
	if area.Empty() {
		return l, nil
	}
	return opaque.Seal[Layer](fog.Hold(layer.With(area, func(col, row int) fog.Cell {
		amount, part := b.amountAt(layer.Centre(row*layer.Cols + col))
		cell, metres, share := layer.At(col, row), float32(amount), float32(part)
		switch b.Stroke {
		case Raise:
			cell.Top = min(cell.Top+metres, MaxDepth)
		case Lower:
			cell.Top -= metres
		case Erase:
			cell.Top -= (cell.Top - cell.Bottom) * share
		case Smooth:
			for i := range 9 {
				beside := layer.At(col+i%3-1, row+i/3-1)
				cell.Bottom += (beside.Bottom - layer.At(col, row).Bottom) * share / 9
				cell.Top += (beside.Top - layer.At(col, row).Top) * share / 9
			}
		}
		cell.Top = max(cell.Top, cell.Bottom)
		return cell
	}), nil)), nil
}
