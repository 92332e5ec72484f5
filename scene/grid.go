package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/basin"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/flow"
	"github.com/squall/squall/internal/fog"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/region"
)

// The forms of what is a grid of numbers, be it from an image or written out in rows.
type (
	gridForm struct {
		Area   components.Area
		Values [][]float32
	}
	depthForm struct {
		Shelf     *shelfForm
		HeightMap *heightMapForm
		Grid      *gridForm
	}
	shelfForm     struct{ Deepest, Width float64 }
	heightMapForm struct {
		Image        string
		Area         components.Area
		Black, White float64
	}
	currentForm struct {
		Stream  *components.Point
		FlowMap *flowMapForm
		Grid    *flowGridForm
	}
	flowMapForm struct {
		Image string
		Area  components.Area
		Speed float64
	}
	flowGridForm struct {
		Area components.Area
		X, Y [][]float32
	}
	normalMapForm struct {
		Image  string
		Slopes *slopesForm
	}
	slopesForm struct{ X, Y [][]float32 }
	layerForm  struct {
		Maps *layerMapsForm
		Grid *layerGridForm
	}
	layerMapsForm struct {
		Bottom, Top  string
		Area         components.Area
		Black, White float64
	}
	layerGridForm struct {
		Area        components.Area
		Bottom, Top [][]float32
	}
)

func areaOf(g *region.Grid) components.Area {
	return components.Area{X: g.Area.Min.X, Y: g.Area.Min.Y, Width: g.Area.Size().X, Height: g.Area.Size().Y}
}

func rowsOf(g *region.Grid) [][]float32 { return slices.Collect(slices.Chunk(g.Values, g.Cols)) }

// gridOf checks rows of numbers, of which there may be side each way, from −most to most.
func gridOf(area components.Area, name string, rows [][]float32, side int, most float64) (region.Grid, error) {
	if err := components.Rect(area.X, area.Y, area.Width, area.Height).Err(); err != nil {
		return region.Grid{}, fmt.Errorf("in Area: %w", err)
	}
	f := check.Fields{Of: "Grid"}
	f.Range(name+"'s rows", float64(len(rows)), 1, float64(side))
	for i := 0; i < len(rows) && f.Err == nil; i++ {
		label := fmt.Sprintf("%s[%d]", name, i)
		if f.Range(label+"'s length", float64(len(rows[i])), float64(max(len(rows[0]), 1)), float64(min(len(rows[0]), side))); f.Err == nil {
			f.Range(label+"'s least", float64(slices.Min(rows[i])), -most, most)
			f.Range(label+"'s greatest", float64(slices.Max(rows[i])), -most, most)
		}
	}
	if f.Err != nil {
		return region.Grid{}, f.Err
	}
	box := geom.Box{Min: geom.Pt(area.X, area.Y), Max: geom.Pt(area.X+area.Width, area.Y+area.Height)}
	return region.Grid{Cols: len(rows[0]), Rows: len(rows), Area: box, Values: slices.Concat(rows...)}, nil
}

// pairsOf checks two grids of one size, and returns the first without its values, and both's values.
func pairsOf(area components.Area, names [2]string, first, second [][]float32, side int, most float64) (region.Grid, []geom.Point, error) {
	a, badFirst := gridOf(area, names[0], first, side, most)
	b, badSecond := gridOf(area, names[1], second, side, most)
	if err := cmp.Or(badFirst, badSecond); err != nil {
		return a, nil, err
	}
	if a.Cols != b.Cols || a.Rows != b.Rows {
		return a, nil, fmt.Errorf("%s is %d×%d and %s is %d×%d: make them the same size", names[0], a.Cols, a.Rows, names[1], b.Cols, b.Rows)
	}
	pairs := make([]geom.Point, len(a.Values))
	for i := range pairs {
		pairs[i] = geom.Pt(float64(a.Values[i]), float64(b.Values[i]))
	}
	a.Values = nil
	return a, pairs, nil
}

func splitPairs(cols, rows int, at func(col, row int) (float32, float32)) (first, second [][]float32) {
	for row := range rows {
		first, second = append(first, make([]float32, cols)), append(second, make([]float32, cols))
		for col := range cols {
			first[row][col], second[row][col] = at(col, row)
		}
	}
	return first, second
}

func (o *origins) readDepth(f depthForm) (components.Depth, error) {
	switch {
	case f.Shelf != nil:
		return components.Shelf(f.Shelf.Deepest, f.Shelf.Width), nil
	case f.HeightMap != nil:
		img, err := o.image(f.HeightMap.Image)
		return components.HeightMap(img, f.HeightMap.Area, f.HeightMap.Black, f.HeightMap.White), err
	}
	grid, err := gridOf(f.Grid.Area, "Values", f.Grid.Values, components.MaxGridSide, components.MaxDepth)
	if err != nil {
		return components.Depth{}, err
	}
	return components.Depth(basin.Surveyed(grid)), nil
}

func writeDepth(depth components.Depth) depthForm {
	grid, deepest, width := basin.Depth(depth).Form()
	if grid == nil {
		return depthForm{Shelf: &shelfForm{deepest, width}}
	}
	return depthForm{Grid: &gridForm{areaOf(grid), rowsOf(grid)}}
}

func (o *origins) readCurrent(f currentForm) (components.Current, error) {
	switch {
	case f.Stream != nil:
		return components.Stream(*f.Stream), nil
	case f.FlowMap != nil:
		img, err := o.image(f.FlowMap.Image)
		return components.FlowMap(img, f.FlowMap.Area, f.FlowMap.Speed), err
	}
	// An image's 0 is a 127th faster than its speed.
	grid, velocities, err := pairsOf(f.Grid.Area, [2]string{"X", "Y"}, f.Grid.X, f.Grid.Y, components.MaxFlowSide, components.MaxFlow+1)
	return components.Current(flow.Mapped(grid, velocities)), err
}

func writeCurrent(current components.Current) currentForm {
	if field := flow.Current(current).Field(); field != nil {
		return currentForm{Grid: &flowGridForm{areaOf(&field.X), rowsOf(&field.X), rowsOf(&field.Y)}}
	}
	steady := flow.Current(current).Steady()
	return currentForm{Stream: &components.Point{steady.X, steady.Y}}
}

func (o *origins) readNormalMap(f normalMapForm) (components.NormalMap, error) {
	if f.Slopes == nil {
		img, err := o.image(f.Image)
		return components.NewNormalMap(img), err
	}
	_, slopes, err := pairsOf(components.Area{Width: 1, Height: 1}, [2]string{"X", "Y"}, f.Slopes.X, f.Slopes.Y, normalmap.Size, 100)
	if len(slopes) != len(normalmap.Slopes{}) {
		return components.NormalMap{}, cmp.Or(err, fmt.Errorf("has %d Slopes: give %d rows of %[2]d", len(slopes), normalmap.Size))
	}
	return components.NormalMap(normalmap.Of((*normalmap.Slopes)(slopes))), nil
}

func writeNormalMap(m components.NormalMap) normalMapForm {
	slopes := normalmap.Map(m).Slopes()
	x, y := splitPairs(normalmap.Size, normalmap.Size, func(col, row int) (float32, float32) {
		return float32(slopes[row*normalmap.Size+col].X), float32(slopes[row*normalmap.Size+col].Y)
	})
	return normalMapForm{Slopes: &slopesForm{x, y}}
}

func (o *origins) readLayer(f layerForm) (components.Layer, error) {
	if f.Maps != nil {
		bottom, badBottom := o.image(f.Maps.Bottom)
		top, badTop := o.image(f.Maps.Top)
		return components.LayerMaps(bottom, top, f.Maps.Area, f.Maps.Black, f.Maps.White), cmp.Or(badBottom, badTop)
	}
	grid, heights, err := pairsOf(f.Grid.Area, [2]string{"Bottom", "Top"}, f.Grid.Bottom, f.Grid.Top, components.MaxLayerSide, components.MaxDepth)
	if err != nil {
		return components.Layer{}, err
	}
	cells := make([]fog.Cell, len(heights))
	for i, pair := range heights {
		if cells[i] = (fog.Cell{Bottom: float32(pair.X), Top: float32(pair.Y)}); pair.Y < pair.X {
			return components.Layer{}, fmt.Errorf("Grid.Top[%d][%d] is %v, under its Bottom of %v", i/grid.Cols, i%grid.Cols, cells[i].Top, cells[i].Bottom)
		}
	}
	return components.Layer(fog.Hold(fog.New(grid, cells), nil)), nil
}

func writeLayer(layer components.Layer) layerForm {
	held, _ := fog.Held(layer).Layer()
	bottom, top := splitPairs(held.Cols, held.Rows, func(col, row int) (float32, float32) { return held.At(col, row).Bottom, held.At(col, row).Top })
	return layerForm{Grid: &layerGridForm{areaOf(&held.Grid), bottom, top}}
}
