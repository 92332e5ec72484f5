package components

import (
	"image"
	"image/color"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
)

// editable returns the shape's grid, or its own error, or else one for a method that needs a grid.
func (s Shape) editable(method string) (region.Editable, error) {
	r, err := opaque.Open(s).Region()
	if err != nil {
		return nil, err
	}
	grid, ok := r.(region.Editable)
	if !ok {
		return nil, check.Fault("Shape."+method, "needs a tile map or a mask", "make the shape with Cells, Tiles or Mask")
	}
	return grid, nil
}

func checkCell(f *check.Fields, grid region.Editable, col, row int) {
	cols, rows := grid.Dimensions()
	f.Range("col", float64(col), 0, float64(cols-1))
	f.Range("row", float64(row), 0, float64(rows-1))
}

// edited returns the shape of an edit's result, or s if the edit failed.
func (s Shape) edited(result region.Region, err error) (Shape, error) {
	if err != nil {
		return s, err
	}
	return shapeOf(result), nil
}

// WithCell returns the shape with one tile of a Cells or Tiles map, or one pixel of a Mask, flooded
// or drained. Its cost does not follow the size of the map. On an error it returns the shape unchanged.
func (s Shape) WithCell(col, row int, isWater bool) (Shape, error) {
	grid, err := s.editable("WithCell")
	if err != nil {
		return s, err
	}
	f := check.Fields{Of: "WithCell"}
	if checkCell(&f, grid, col, row); f.Err != nil {
		return s, f.Err
	}
	return s.edited(grid.Stamped(region.CellStamp(col, row, isWater)))
}

// WithMask returns the shape with an image drawn over it, whose top left pixel falls on (col, row).
// White floods, black drains, and transparent leaves what was there. A pixel covers one pixel of a
// Mask, or one tile of a Cells or Tiles map, and what falls off the edge is ignored. Its cost follows
// the size of the image. On an error it returns the shape unchanged.
func (s Shape) WithMask(col, row int, img image.Image) (Shape, error) {
	grid, err := s.editable("WithMask")
	if err != nil {
		return s, err
	}
	f := check.Fields{Of: "WithMask"}
	pixels.Check(&f, img, MaxGridSide)
	if f.Err != nil {
		return s, f.Err
	}
	if max(col, row) >= MaxGridSide || min(col, row) <= -MaxGridSide {
		return s, nil
	}
	dabs := pixels.Read(img, func(c color.NRGBA64) region.Dab { return region.Dab{Wet: max(c.R, c.G, c.B), Alpha: c.A} })
	cells := image.Rectangle{Max: img.Bounds().Size()}.Add(image.Pt(col, row))
	return s.edited(grid.Stamped(region.Stamp{Cells: cells, Dabs: dabs}))
}

// WithOpenEdges returns a Rect, Cells, Tiles or Mask shape whose outermost rows and columns carry on outwards
// for ever, so that there is no bank along the edge of the map. Side-on, the top stays closed. Edits keep
// the edges open. Everywhere is returned as it is, and any other shape as one that carries an error.
func (s Shape) WithOpenEdges() Shape {
	if s == Everywhere() {
		return s
	}
	if r, _ := opaque.Open(s).Region(); r != nil {
		if polygon, is := r.(*region.Polygon); is && polygon.Rectangle() != nil {
			s = opaque.Seal[Shape](basin.Masked(region.NewRaster(region.NewGrid(1, 1, polygon.Rectangle().Area.Min, polygon.Rectangle().Extent), []float32{0.5})))
		}
	}
	grid, err := s.editable("WithOpenEdges")
	if err != nil {
		return badShape(err)
	}
	return shapeOf(grid.Opened())
}
