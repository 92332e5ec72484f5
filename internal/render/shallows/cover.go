package shallows

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shallow"
)

// A river is a small part of its map, so shading is kept to where it is.

// blocksToMetres takes a place among a slot's blocks.
func (a *atlas) blocksToMetres(s *slot) geom.Affine {
	return geom.ScaleAxes(a.grid.Cell.Mul(blockSide)).Then(geom.Translate(a.grid.BoxOf(s.tile).Min))
}

// boundsOf holds what a slot has to draw, in metres.
func (a *atlas) boundsOf(s *slot) geom.Box { return a.blocksToMetres(s).Cover(geom.BoxOf(s.shown)) }

// eachRun visits the runs of blocks that have anything to draw, in metres, with their levels. A run is at most so long.
func (a *atlas) eachRun(longest int, visit func(geom.Box, levels)) {
	for _, s := range a.shown {
		toMetres := a.blocksToMetres(s)
		for first, end := 0, 0; first < len(s.blocks); first = max(end, first+1) {
			all := noLevels()
			for end = first; end < min(first+longest, (first/blocksAcross+1)*blocksAcross) && s.blocks[end].lowest <= s.blocks[end].highest; end++ {
				all.add(s.blocks[end].lowest)
				all.add(s.blocks[end].highest)
			}
			run := geom.RectAt(image.Pt(first%blocksAcross, first/blocksAcross), image.Pt(end-first, 1))
			if end > first {
				visit(toMetres.Cover(geom.BoxOf(run)).Intersect(a.grid.Map()), all)
			}
		}
	}
}

func (p *Pass) findBoxes(d *water.Draw, a *atlas) []geom.Box {
	const fewestPixels = 24 // across a tile, under which it is shaded whole
	p.boxes = p.boxes[:0]
	if shallow.Side*a.grid.Cell.X < fewestPixels*d.Footprint {
		for _, s := range a.shown {
			p.boxes = append(p.boxes, a.grid.BoxOf(s.tile).Intersect(a.grid.Map()).Scale(d.Frame.Space.UnitsPerMetre))
		}
		return p.boxes
	}
	a.eachRun(blocksAcross, func(box geom.Box, _ levels) { p.boxes = append(p.boxes, box.Scale(d.Frame.Space.UnitsPerMetre)) })
	return p.boxes
}

func (p *Pass) findPixels(d *water.Draw, a *atlas) []geom.Box {
	const (
		side      = 16  // pixels along a square of the screen
		manyTiles = 64  // past which runs are long, to bound the work
		spare     = 0.1 // metres, for banks that the surface follows
	)
	size := geom.Shrink(d.Port.Bounds().Size(), side)
	p.squares = slices.Grow(p.squares[:0], size.X*size.Y)[:size.X*size.Y]
	clear(p.squares)
	datum, waves, longest := d.Water.Datum/d.Frame.Space.UnitsPerMetre-d.Port.Eye.Z(), d.Water.TallestWave()+spare, 1
	if len(a.shown) > manyTiles {
		longest = blocksAcross
	}
	a.eachRun(longest, func(box geom.Box, l levels) {
		box = box.Move(d.ToMetres.Origin.Mul(-1))
		pixels := d.Port.Cover(
			mgl64.Vec3{box.Min.X, box.Min.Y, datum + float64(l.lowest) - waves}, mgl64.Vec3{box.Max.X, box.Max.Y, datum + float64(l.highest) + waves})
		squares := pixels.Scale(1.0 / side).Cells().Intersect(image.Rectangle{Max: size})
		for y := squares.Min.Y; y < squares.Max.Y; y++ {
			for x := squares.Min.X; x < squares.Max.X; x++ {
				p.squares[y*size.X+x] = true
			}
		}
	})
	p.boxes = p.boxes[:0]
	for first, end := 0, 0; first < len(p.squares); first = max(end, first+1) {
		for end = first; end < (first/size.X+1)*size.X && p.squares[end]; {
			end++
		}
		if end > first {
			run := geom.RectAt(image.Pt(first%size.X, first/size.X), image.Pt(end-first, 1))
			p.boxes = append(p.boxes, geom.BoxOf(geom.Enlarge(run, side).Intersect(d.Port.Bounds())))
		}
	}
	return p.boxes
}
