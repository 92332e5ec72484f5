package scene

import (
	"bytes"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/sim/region"
)

const (
	// A point takes about as much of a file as so many numbers, and so many tiles as one.
	numbersPerPoint = 4
	tilesPerNumber  = 8
	// stripSamples keeps each packed image well within MaxFileSize, and gives every core one to work on.
	stripSamples = 1 << 20
)

func areaOf(g *region.Grid) components.Area {
	return components.Area{X: g.Area.Min.X, Y: g.Area.Min.Y, Width: g.Extent.X, Height: g.Extent.Y}
}

func (w *saver) writeShape(shape components.Shape) shapeForm {
	held, _ := opaque.Open(shape).Region()
	switch r := held.(type) {
	case *region.Polygon:
		if rectangle := r.Rectangle(); rectangle != nil {
			area := areaOf(rectangle)
			return shapeForm{Rect: &area}
		}
		return shapeForm{Polygon: w.writePolygon(r)}
	case *region.Cells:
		if r.Set() != nil {
			return shapeForm{Tiles: w.writeTiles(r)}
		}
		return shapeForm{Cells: w.writeCells(r)}
	case *region.Contour:
		return shapeForm{Grid: &maskGridForm{areaOf(&r.Grid), w.writeRaster(r.Flat()), r.Open()}}
	}
	return shapeForm{Everywhere: true}
}

func (w *saver) writePolygon(polygon *region.Polygon) *polygonForm {
	if !w.hasRoom(numbersPerPoint * polygon.Points()) {
		return &polygonForm{Packed: w.keep(packLoops(polygon.Loops()))}
	}
	loops := make([][]components.Point, len(polygon.Loops()))
	for i, loop := range polygon.Loops() {
		for _, p := range loop {
			loops[i] = append(loops[i], components.Point{p.X, p.Y})
		}
	}
	return &polygonForm{Outline: loops[0], Holes: loops[1:]}
}

func (w *saver) writeCells(cells *region.Cells) *cellsForm {
	form := &cellsForm{Size: cells.Size(), OpenEdges: cells.Open()}
	cols, rows := cells.Dimensions()
	if !w.hasRoom(rows * (cols/tilesPerNumber + 2)) {
		form.Image = w.keep(packTiles(cells))
		return form
	}
	tiles := bytes.Repeat([]byte{'.'}, cols*rows)
	cells.Paint(tiles, '~')
	for row := range slices.Chunk(tiles, cols) {
		form.Rows = append(form.Rows, string(row))
	}
	return form
}

func (w *saver) writeDepth(depth components.Depth) depthForm {
	depths, deepest, width := opaque.Open(depth).Form()
	if depths == nil {
		return depthForm{Shelf: &shelfForm{deepest, width}}
	}
	return depthForm{Grid: &gridForm{areaOf(&depths.Grid), w.writeRaster(depths)}}
}

func (w *saver) writeCurrent(current components.Current) currentForm {
	if field := opaque.Open(current).Field(); field != nil {
		return currentForm{Grid: &flowGridForm{areaOf(&field.X.Grid), w.writeRaster(&field.X), w.writeRaster(&field.Y)}}
	}
	steady := opaque.Open(current).Steady()
	return currentForm{Stream: &components.Point{steady.X, steady.Y}}
}

func (w *saver) writeNormalMap(m components.NormalMap) normalMapForm {
	slopes := opaque.Open(m).Slopes()
	x, y := w.writePairs(region.Grid{Cols: normalmap.Size, Rows: normalmap.Size}, func(cell int) (float32, float32) {
		return float32(slopes[cell].X), float32(slopes[cell].Y)
	})
	return normalMapForm{Slopes: &slopesForm{x, y}}
}

func (w *saver) writeLayer(layer components.Layer) layerForm {
	held, _ := opaque.Open(layer).Layer()
	bottom, top := w.writePairs(held.Grid, func(cell int) (float32, float32) {
		heights := held.At(cell%held.Cols, cell/held.Cols)
		return heights.Bottom, heights.Top
	})
	return layerForm{Grid: &layerGridForm{areaOf(&held.Grid), bottom, top}}
}

func (w *saver) writePairs(grid region.Grid, at func(cell int) (float32, float32)) (first, second numbers) {
	firsts, seconds := make([]float32, grid.Cols*grid.Rows), make([]float32, grid.Cols*grid.Rows)
	for cell := range firsts {
		firsts[cell], seconds[cell] = at(cell)
	}
	a, b := region.NewRaster(grid, firsts), region.NewRaster(grid, seconds)
	return w.writeRaster(&a), w.writeRaster(&b)
}

func (w *saver) writeRaster(raster *region.Raster) numbers {
	if w.hasRoom(raster.Rows * raster.Cols) {
		values := make([]float32, raster.Cols*raster.Rows)
		for cell := range values {
			values[cell] = float32(raster.Value(cell))
		}
		return numbers{List: slices.Collect(slices.Chunk(values, raster.Cols))}
	}
	if w.strips[raster.Samples] == nil {
		strips := slices.Collect(slices.Chunk(raster.Samples.Values, stripSamples/raster.Cols*raster.Cols))
		files := make([][]byte, len(strips))
		parallel.Split(len(strips), func(from, to int) {
			for i := from; i < to; i++ {
				files[i] = packSamples(raster.Cols, strips[i])
			}
		})
		for _, data := range files {
			w.strips[raster.Samples] = append(w.strips[raster.Samples], w.keep(data))
		}
	}
	return numbers{Object: &packedForm{Strips: w.strips[raster.Samples], Scale: raster.Scale, Zero: raster.Zero}}
}
