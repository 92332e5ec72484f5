package editor

import (
	"encoding/json"
	"sort"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

// survey looks inside shapes and depths. They are opaque, but a scene's text spells them out.
type survey struct {
	figures map[components.Shape]*figure
	shelves map[components.Depth]*shelf
}

// keepFor forgets what a scene no longer has, such as the many shapes that a drag leaves behind.
func (s *survey) keepFor(in *scene.Scene) {
	kept := survey{map[components.Shape]*figure{}, map[components.Depth]*shelf{}}
	for _, it := range itemsOf(in) {
		if shape := it.in(in).shape; shape != nil && s.figures[*shape] != nil {
			kept.figures[*shape] = s.figures[*shape]
		}
	}
	for _, w := range in.Waters {
		if bed, known := s.shelves[w.Depth]; known {
			kept.shelves[w.Depth] = bed
		}
	}
	*s = kept
}

type shelf struct{ Deepest, Width float64 }

// waterText is the part of the file format, as docs/scenes.md gives it, that the editor reads.
type waterText struct {
	Shape struct {
		Rect    *components.Area
		Polygon *struct {
			Outline []components.Point
			Holes   [][]components.Point
		}
		Cells, Tiles, Mask, Grid *gridText
	}
	Depth struct{ Shelf *shelf }
}

type gridText struct {
	Size      float64         // of cells and tiles
	Area      components.Area // of a mask
	Rows      []string
	OpenEdges bool
}

// spell writes a water out as a scene would, which names the images that it has loaded and does not pack them again.
func spell(in *scene.Scene, w components.Water) waterText {
	lone := *in
	lone.Waters, lone.Solids, lone.Shelters = []components.Water{w}, nil, nil
	lone.Springs, lone.Waterfalls, lone.Lamps = nil, nil, nil
	lone.Lightning, lone.Storms, lone.CloudSeas = nil, nil, nil
	var file struct{ Waters [1]waterText }
	if text, err := lone.Text(); err == nil { // a grid that is too large for text is left with no outline
		_ = json.Unmarshal(text, &file)
	}
	return file.Waters[0]
}

// shelf returns nil for a bed of heights.
func (s *survey) shelf(in *scene.Scene, depth components.Depth) *shelf {
	if _, known := s.shelves[depth]; !known {
		s.shelves[depth] = spell(in, components.Water{Shape: components.Everywhere(), Depth: depth}).Depth.Shelf
	}
	return s.shelves[depth]
}

func (s *survey) figure(in *scene.Scene, shape components.Shape) *figure {
	if s.figures[shape] == nil {
		s.figures[shape] = figureOf(in, shape)
	}
	return s.figures[shape]
}

// repainted notes that a shape is a mask with some cells changed, which saves packing it into text.
func (s *survey) repainted(shape components.Shape, from *figure) {
	s.figures[shape] = sounded(shape, from.grid)
	s.figures[shape].open = from.open
}

func figureOf(in *scene.Scene, shape components.Shape) *figure {
	text := spell(in, components.Water{Shape: shape}).Shape
	if text.Polygon != nil && len(text.Polygon.Outline) == 0 { // it was loaded packed
		text = spell(&scene.Scene{}, components.Water{Shape: shape}).Shape
	}
	if text.Rect != nil {
		return outlined(rectangle, boxOf(*text.Rect).corners())
	}
	if text.Polygon != nil {
		return outlined(polygon, append([][]components.Point{text.Polygon.Outline}, text.Polygon.Holes...)...)
	}
	for _, grid := range []*gridText{text.Cells, text.Tiles, text.Mask, text.Grid} {
		if grid != nil {
			return gridFigure(shape, grid)
		}
	}
	return &figure{form: endless}
}

func gridFigure(shape components.Shape, text *gridText) *figure {
	g := grid{cols: extent(shape, 1, 0), rows: extent(shape, 0, 1), bounds: boxOf(text.Area)}
	if text.Size > 0 {
		g.bounds.high = components.Point{float64(g.cols), float64(g.rows)}.Mul(text.Size)
	}
	var f *figure
	switch {
	case len(text.Rows) > 0:
		f = rastered(cells, g, g, func(col, row int) bool { return text.Rows[row][col] == '~' })
		f.cell = text.Size
	case text.Size == 0 && text.OpenEdges && g.cols*g.rows == 1: // what WithOpenEdges makes of a Rect
		f = outlined(rectangle, g.bounds.corners())
	default:
		f = sounded(shape, g)
	}
	f.open = text.OpenEdges
	return f
}

// extent counts a grid's cells along one axis, as the first that WithCell refuses.
func extent(shape components.Shape, across, down int) int {
	return sort.Search(components.MaxGridSide, func(i int) bool {
		_, err := shape.WithCell(i*across, i*down, false)
		return err != nil
	})
}

// sounded finds the outline of tiles or a mask roughly, by sampling a water of that shape.
func sounded(shape components.Shape, g grid) *figure {
	const perCell, mostSide = 4, 256
	samples := grid{cols: min(perCell*g.cols, mostSide), rows: min(perCell*g.rows, mostSide), bounds: g.bounds}
	world, err := systems.NewWorld(&systems.Options{})
	if err == nil {
		_, err = world.AddWater(components.Water{Shape: shape, Depth: components.Shelf(1, 0)})
	}
	return rastered(mask, g, samples, func(col, row int) bool {
		if err != nil {
			return false
		}
		_, wet := world.Sample(samples.cellBox(col, row).centre().Vec3(0))
		return wet
	})
}
