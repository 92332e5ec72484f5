package shallow

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// Add implements flow.Simulation. It spreads the volume over a disc, as far as that is in sight of its centre.
func (g *Grid) Add(p geom.Point, volume, rate float64) {
	const widest = 24 // cells
	cell := max(g.Cell.X, g.Cell.Y)
	radius := geom.Clamp(0.7*math.Sqrt(math.Abs(rate)), 1.5*cell, widest*cell)
	cells := g.cellsOver(geom.Around(p).Grow(radius))
	if volume == 0 || cells.Empty() || volume < 0 && g.VolumeIn(geom.Around(p).Grow(radius)) == 0 {
		return
	}
	g.begun = true
	g.disturb(cells)

	origin, total := g.cellsOver(geom.Around(g.Map().Grow(-1e-6*cell).Clamp(p))).Min, 0.0
	each := func(visit func(t *Tile, i int, weight float64)) {
		eachCell(cells, func(at image.Point) {
			out := g.centre(at).Sub(p)
			weight := 1 - out.Dot(out)/(radius*radius)
			if t := g.tile(tileOf(at)); weight > 0 && !g.onRim(at) && g.inSight(origin, at) {
				if volume < 0 {
					weight = t.depth[index(at)]
				}
				visit(t, index(at), weight)
			}
		})
	}
	each(func(_ *Tile, _ int, weight float64) { total += weight })
	depth := volume / g.cellArea()
	if total == 0 {
		if volume > 0 { // it is in a solid
			g.displaced = append(g.displaced, displacement{origin, depth})
			g.displace()
		}
		return
	}
	each(func(t *Tile, i int, weight float64) {
		t.depth[i] = max(t.depth[i]+depth*weight/total, 0)
		t.deepest = max(t.deepest, t.depth[i])
	})
}

// inSight reports whether no solid stands on the line between two cells of tiles that exist.
func (g *Grid) inSight(from, to image.Point) bool {
	way := to.Sub(from)
	steps := 2 * max(way.X, -way.X, way.Y, -way.Y, 1)
	for step := range steps + 1 {
		at := geom.PointOf(from).Towards(geom.PointOf(to), float64(step)/float64(steps))
		cell := image.Pt(int(at.X+0.5), int(at.Y+0.5))
		if t := g.tile(tileOf(cell)); t.bed[index(cell)] == wall || t.isSolid(cell) && t.depth[index(cell)] == 0 {
			return false
		}
	}
	return true
}

// rain falls on each tile in its turn, on the cells that are open to the sky.
func (g *Grid) rain() {
	const turns = 2 * surveySteps
	depth := g.setting.Rain * turns * flow.TimeStep
	g.eachPlace(g.cells(), func(at image.Point) {
		if (int(g.steps)+at.X+3*at.Y)%turns != 0 {
			return
		}
		t := g.ensure(at)
		g.wake(t)
		eachCell(t.cells(), func(cell image.Point) {
			if i := index(cell); t.bed[i] < wall && t.roofed[cell.Y%Side]>>(cell.X%Side)&1 == 0 {
				t.depth[i] += depth
			}
		})
	})
}
