package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/fog"
	"github.com/squall/squall/internal/sim/region"
)

// The bytes that a world counts for a sample, and for a tile.
const (
	sampleBytes = region.SampleBytes
	tileBytes   = region.CellBytes
)

func (l *loader) readShape(f shapeForm) (components.Shape, error) {
	switch {
	case f.Rect != nil:
		return components.Rect(f.Rect.X, f.Rect.Y, f.Rect.Width, f.Rect.Height), nil
	case f.Polygon != nil:
		return l.readPolygon(f.Polygon)
	case f.Cells != nil:
		shape, err := l.readCells(f.Cells)
		return opened(shape, f.Cells.OpenEdges), err
	case f.Tiles != nil:
		shape, err := l.readTiles(f.Tiles)
		return opened(shape, f.Tiles.OpenEdges), err
	case f.Mask != nil:
		img, err := l.images.image(f.Mask.Image, sampleBytes, 0)
		return opened(components.Mask(img, f.Mask.Area), f.Mask.OpenEdges), err
	case f.Grid != nil:
		raster, err := l.raster(f.Grid.Area, "Values", f.Grid.Values, components.MaxGridSide, 1)
		if err != nil {
			return components.Shape{}, err
		}
		return opened(opaque.Seal[components.Shape](basin.Masked(raster)), f.Grid.OpenEdges), nil
	}
	return components.Everywhere(), nil
}

func opened(shape components.Shape, openEdges bool) components.Shape {
	if openEdges {
		return shape.WithOpenEdges()
	}
	return shape
}

func (l *loader) readPolygon(f *polygonForm) (components.Shape, error) {
	if f.Packed == "" {
		return components.Polygon(f.Outline, f.Holes...), nil
	}
	if len(f.Outline)+len(f.Holes) > 0 {
		return components.Shape{}, errors.New("has a Polygon with points and Packed too: remove one")
	}
	img, err := l.images.image(f.Packed, sampleBytes, 0)
	if err != nil {
		return components.Shape{}, err
	}
	loops, err := unpackLoops(img.(*pixels.Shared).Image)
	return components.Polygon(loops[0], loops[1:]...), err
}

func (l *loader) readCells(f *cellsForm) (components.Shape, error) {
	if f.Image == "" {
		cols := 0
		for i, row := range f.Rows {
			if cols = len(f.Rows[0]); len(row) != cols || strings.Trim(row, "~.") != "" {
				return components.Shape{}, fmt.Errorf("Cells.Rows[%d] must be %d of ~ for water and . for land", i, cols)
			}
		}
		return components.Cells(cols, len(f.Rows), f.Size, func(col, row int) bool { return f.Rows[row][col] == '~' }), nil
	}
	if len(f.Rows) > 0 {
		return components.Shape{}, errors.New("has Cells with Rows and an Image too: remove one")
	}
	img, err := l.images.image(f.Image, tileBytes, 0)
	if err != nil {
		return components.Shape{}, err
	}
	return components.Cells(img.Bounds().Dx(), img.Bounds().Dy(), f.Size, pixels.Covered(img)), nil
}

func (l *loader) readDepth(f depthForm) (components.Depth, error) {
	switch {
	case f.Shelf != nil:
		return components.Shelf(f.Shelf.Deepest, f.Shelf.Width), nil
	case f.HeightMap != nil:
		img, err := l.images.image(f.HeightMap.Image, sampleBytes, 0)
		return components.HeightMap(img, f.HeightMap.Area, f.HeightMap.Black, f.HeightMap.White), err
	}
	raster, err := l.raster(f.Grid.Area, "Values", f.Grid.Values, components.MaxGridSide, components.MaxDepth)
	if err != nil {
		return components.Depth{}, err
	}
	return opaque.Seal[components.Depth](basin.Surveyed(raster)), nil
}

func (l *loader) readCurrent(f currentForm) (components.Current, error) {
	switch {
	case f.Stream != nil:
		return components.Stream(*f.Stream), nil
	case f.FlowMap != nil:
		img, err := l.images.image(f.FlowMap.Image, 2*sampleBytes, 0)
		return components.FlowMap(img, f.FlowMap.Area, f.FlowMap.Speed), err
	}
	// An image's 0 is a 127th faster than its speed.
	x, y, err := l.pair(f.Grid.Area, [2]string{"X", "Y"}, f.Grid.X, f.Grid.Y, components.MaxFlowSide, components.MaxFlow+1)
	if err != nil {
		return components.Current{}, err
	}
	return opaque.Seal[components.Current](flow.Mapped(x, y)), nil
}

func (l *loader) readNormalMap(f normalMapForm) (components.NormalMap, error) {
	if f.Slopes == nil {
		img, err := l.images.image(f.Image, sampleBytes, normalmap.Bytes)
		return components.NewNormalMap(img), err
	}
	x, y, err := l.pair(components.Area{Width: 1, Height: 1}, [2]string{"X", "Y"}, f.Slopes.X, f.Slopes.Y, normalmap.Size, 100)
	if x.Cols*x.Rows != len(normalmap.Slopes{}) || err != nil {
		return components.NormalMap{}, cmp.Or(err, fmt.Errorf("has %d Slopes: give %d rows of %[2]d", x.Cols*x.Rows, normalmap.Size))
	}
	slopes := new(normalmap.Slopes)
	for i := range slopes {
		slopes[i] = geom.Pt(x.Value(i), y.Value(i))
	}
	return opaque.Seal[components.NormalMap](normalmap.Of(slopes)), nil
}

func (l *loader) readLayer(f layerForm) (components.Layer, error) {
	if f.Maps != nil {
		return l.readLayerMaps(*f.Maps)
	}
	bottom, top, err := l.pair(f.Grid.Area, [2]string{"Bottom", "Top"}, f.Grid.Bottom, f.Grid.Top, components.MaxLayerSide, components.MaxDepth)
	if err != nil {
		return components.Layer{}, err
	}
	cells := make([]fog.Cell, top.Cols*top.Rows)
	for i := range cells {
		cells[i] = fog.Cell{Bottom: float32(bottom.Value(i)), Top: float32(top.Value(i))}
		if cells[i].Top < cells[i].Bottom {
			return components.Layer{}, fmt.Errorf("Grid.Top[%d][%d] is %v, under its Bottom of %v", i/top.Cols, i%top.Cols, cells[i].Top, cells[i].Bottom)
		}
	}
	return opaque.Seal[components.Layer](fog.Hold(fog.New(top.Grid, cells), nil)), nil
}

func (l *loader) readLayerMaps(f layerMapsForm) (components.Layer, error) {
	area := f.Area
	f.Area = components.Area{}
	if first := l.layerMaps[f]; first != nil {
		grid, err := gridOver(area, first.Cols, first.Rows)
		return opaque.Seal[components.Layer](fog.Hold(first.Over(grid), nil)), err
	}
	bottom, badBottom := l.images.image(f.Bottom, sampleBytes, 0)
	top, badTop := l.images.image(f.Top, sampleBytes, 0)
	layer := components.LayerMaps(bottom, top, area, f.Black, f.White)
	l.layerMaps[f], _ = opaque.Open(layer).Layer()
	return layer, cmp.Or(badBottom, badTop)
}

func gridOver(area components.Area, cols, rows int) (region.Grid, error) {
	if err := components.Rect(area.X, area.Y, area.Width, area.Height).Err(); err != nil {
		return region.Grid{}, fmt.Errorf("in Area: %w", err)
	}
	return region.NewGrid(cols, rows, geom.Pt(area.X, area.Y), geom.Pt(area.Width, area.Height)), nil
}

// raster checks numbers, of which there may be side each way, from −most to most.
func (l *loader) raster(area components.Area, name string, values numbers, side int, most float64) (raster region.Raster, err error) {
	if packed := values.Object; packed != nil {
		raster.Scale, raster.Zero = packed.Scale, packed.Zero
		raster.Samples, err = l.images.unpack(packed.Strips, side)
	} else {
		raster.Scale = 1
		raster.Samples, err = samplesOfRows(name, values.List, side)
	}
	if err != nil {
		return raster, err
	}
	raster.Grid, err = gridOver(area, raster.Samples.Cols, raster.Samples.Rows)
	f := check.Fields{Of: "Grid", Err: err}
	least, greatest := raster.Range()
	// Rounding to float32 takes off what scaling may have added to a value at the very limit.
	f.Range(name+"'s least", float64(float32(least)), -most, most)
	f.Range(name+"'s greatest", float64(float32(greatest)), -most, most)
	return raster, f.Err
}

func samplesOfRows(name string, rows [][]float32, side int) (*region.Samples, error) {
	f := check.Fields{Of: "Grid"}
	f.Range(name+"'s rows", float64(len(rows)), 1, float64(side))
	for i := 0; i < len(rows) && f.Err == nil; i++ {
		f.Range(fmt.Sprintf("%s[%d]'s length", name, i), float64(len(rows[i])), float64(max(len(rows[0]), 1)), float64(min(len(rows[0]), side)))
	}
	if f.Err != nil {
		return nil, f.Err
	}
	return region.NewSamples(len(rows[0]), slices.Concat(rows...)), nil
}

// pair checks two rasters of one size.
func (l *loader) pair(area components.Area, names [2]string, first, second numbers, side int, most float64) (a, b region.Raster, err error) {
	a, badFirst := l.raster(area, names[0], first, side, most)
	b, badSecond := l.raster(area, names[1], second, side, most)
	err = cmp.Or(badFirst, badSecond)
	if err == nil && (a.Cols != b.Cols || a.Rows != b.Rows) {
		err = fmt.Errorf("%s is %d×%d and %s is %d×%d: make them the same size", names[0], a.Cols, a.Rows, names[1], b.Cols, b.Rows)
	}
	return a, b, err
}
