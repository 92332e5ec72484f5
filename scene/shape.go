package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/basin"
	"github.com/squall/squall/internal/region"
)

type shapeForm struct {
	Everywhere bool
	Rect       *components.Area
	Polygon    *polygonForm
	Cells      *cellsForm
	Mask       *maskForm
	Grid       *gridForm // positive where there is water
}

type polygonForm struct {
	Outline []components.Point
	Holes   [][]components.Point
}

type cellsForm struct {
	Size float64
	Rows []string // ~ is water and . is land
}

type maskForm struct {
	Image string
	Area  components.Area
}

func (o *origins) readShape(f shapeForm) (components.Shape, error) {
	switch {
	case f.Rect != nil:
		return components.Rect(f.Rect.X, f.Rect.Y, f.Rect.Width, f.Rect.Height), nil
	case f.Polygon != nil:
		return components.Polygon(f.Polygon.Outline, f.Polygon.Holes...), nil
	case f.Cells != nil:
		rows, cols := f.Cells.Rows, 0
		for i, row := range rows {
			if cols = len(rows[0]); len(row) != cols || strings.Trim(row, "~.") != "" {
				return components.Shape{}, fmt.Errorf("Cells.Rows[%d] must be %d of ~ for water and . for land", i, cols)
			}
		}
		return components.Cells(cols, len(rows), f.Cells.Size, func(col, row int) bool { return rows[row][col] == '~' }), nil
	case f.Mask != nil:
		img, err := o.image(f.Mask.Image)
		return components.Mask(img, f.Mask.Area), err
	case f.Grid != nil:
		grid, err := gridOf(f.Grid.Area, "Values", f.Grid.Values, components.MaxGridSide, 1)
		if err == nil && slices.Max(grid.Values) <= 0 {
			err = errors.New("Grid.Values has none over 0, so there is no water")
		}
		if err != nil {
			return components.Shape{}, err
		}
		return components.Shape(basin.NewShape(region.NewContour(grid, false))), nil
	}
	return components.Everywhere(), nil
}

func writeShape(shape components.Shape) shapeForm {
	held, _ := basin.Shape(shape).Region()
	switch r := held.(type) {
	case *region.Polygon:
		rings := make([][]components.Point, len(r.Rings()))
		for i, ring := range r.Rings() {
			for _, p := range ring {
				rings[i] = append(rings[i], components.Point{p.X, p.Y})
			}
		}
		return shapeForm{Polygon: &polygonForm{rings[0], rings[1:]}}
	case *region.Cells:
		cols, rows := r.Grid()
		form, line := &cellsForm{Size: r.Size()}, make([]byte, cols)
		for row := range rows {
			for col := range line {
				if line[col] = '.'; r.Wet(col, row) {
					line[col] = '~'
				}
			}
			form.Rows = append(form.Rows, string(line))
		}
		return shapeForm{Cells: form}
	case *region.Contour:
		return shapeForm{Grid: &gridForm{areaOf(&r.Grid), rowsOf(&r.Grid)}}
	}
	return shapeForm{Everywhere: true}
}
