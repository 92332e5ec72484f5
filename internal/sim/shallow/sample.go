package shallow

import (
	"image"

	"github.com/squall/squall/internal/geom"
)

// Column is the water over a point.
type Column struct {
	// Level is the height of its surface over the datum. Depth is WetDepth or less on dry ground.
	Level, Depth    float64
	Slope, Velocity geom.Point
	Foam            float64
}

// Wet reports whether there is any to see and to feel.
func (c *Column) Wet() bool { return c.Depth > WetDepth }

// At interpolates the four cells round a point. Dry ones take the level of the wet, so that is flat up to a bank.
func (g *Grid) At(p geom.Point) (c Column) {
	at := g.toCells(p)
	if !g.inner().Holds(at) {
		return c
	}
	at = at.Sub(geom.Square(0.5))
	first := at.Floor()
	along := at.Sub(first)
	weights := [4]float64{(1 - along.X) * (1 - along.Y), along.X * (1 - along.Y), (1 - along.X) * along.Y, along.X * along.Y}
	var beds, depths [4]float64
	wet := 0.0
	for corner, weight := range weights {
		cell := image.Pt(int(first.X)+corner%2, int(first.Y)+corner/2)
		t, i := g.tile(tileOf(cell)), index(cell)
		if beds[corner] = wall; t == nil || t.bed[i] == wall {
			continue
		}
		if beds[corner] = t.bed[i]; t.depth[i] > film {
			weight += 1e-9
			depths[corner], wet = t.depth[i], wet+weight
			c.Level, c.Foam = c.Level+weight*(t.bed[i]+t.depth[i]), c.Foam+weight*t.foam[i]
			c.Velocity = c.Velocity.Add(g.velocityOf(t, cell).Mul(weight))
		}
	}
	if wet == 0 {
		return c
	}
	c.Level, c.Foam, c.Velocity = c.Level/wet, c.Foam/wet, c.Velocity.Mul(1/wet)
	var levels [4]float64
	open := 0.0
	for corner, weight := range weights {
		if levels[corner] = beds[corner] + depths[corner]; depths[corner] == 0 {
			levels[corner], depths[corner] = c.Level, geom.Clamp(c.Level-beds[corner], -steepestBank*g.Cell.X, 0)
		}
		if beds[corner] < wall {
			c.Depth, open = c.Depth+(weight+1e-9)*depths[corner], open+weight+1e-9
		}
	}
	c.Depth /= open
	c.Slope = geom.Pt(
		geom.Lerp(levels[1]-levels[0], levels[3]-levels[2], along.Y)/g.Cell.X,
		geom.Lerp(levels[2]-levels[0], levels[3]-levels[1], along.X)/g.Cell.Y,
	)
	return c
}

// steepestBank is the slope that a steeper one counts as, in placing the water's edge.
const steepestBank = 2

// velocityOf returns that at the centre of one of a tile's cells.
func (g *Grid) velocityOf(t *Tile, cell image.Point) geom.Point {
	if !t.awake {
		return geom.Point{}
	}
	i, right, under := index(cell), cell.Add(image.Pt(1, 0)), cell.Add(image.Pt(0, 1))
	u, v := t.u[i], t.v[i]
	if next := g.tile(tileOf(right)); next != nil {
		u += next.u[index(right)]
	}
	if next := g.tile(tileOf(under)); next != nil {
		v += next.v[index(under)]
	}
	return geom.Pt(u/2, v/2)
}

// VelocityAt implements flow.Simulation.
func (g *Grid) VelocityAt(p geom.Point) geom.Point { return g.At(p).Velocity }

// VolumeIn implements flow.Simulation. A cell that is partly in the box counts in part.
func (g *Grid) VolumeIn(box geom.Box) (volume float64) {
	within := geom.Box{Min: g.toCells(box.Min), Max: g.toCells(box.Max)}.Intersect(g.inner())
	share := func(cell int, from, to float64) float64 {
		return max(min(float64(cell+1), to)-max(float64(cell), from), 0)
	}
	g.EachTile(box, func(t *Tile) {
		eachCell(t.cells().Intersect(g.cellsOver(box)), func(cell image.Point) {
			if depth := t.depth[index(cell)]; depth > 0 {
				volume += depth * share(cell.X, within.Min.X, within.Max.X) * share(cell.Y, within.Min.Y, within.Max.Y)
			}
		})
	})
	return volume * g.cellArea()
}

// PoolVolume implements flow.Simulation.
func (g *Grid) PoolVolume(p geom.Point) (volume float64) {
	seen := map[*Tile]*[Side]uint32{}
	var open []image.Point
	visit := func(cell image.Point) {
		t := g.tile(tileOf(cell))
		if t == nil || t.depth[index(cell)] <= film || g.onRim(cell) {
			return
		}
		if seen[t] == nil {
			seen[t] = new([Side]uint32)
		}
		if row := &seen[t][cell.Y%Side]; *row>>(cell.X%Side)&1 == 0 {
			*row |= 1 << (cell.X % Side)
			open, volume = append(open, cell), volume+t.depth[index(cell)]
		}
	}
	if c := g.At(p); !c.Wet() {
		return 0
	}
	visit(g.cellsOver(geom.Around(p)).Min)
	eachCell(g.cellsOver(geom.Around(p).Grow(g.Cell.X/2)), func(cell image.Point) {
		if len(open) == 0 { // the point is at the very edge
			visit(cell)
		}
	})
	for len(open) > 0 {
		cell := open[len(open)-1]
		open = open[:len(open)-1]
		for side := 1; side < 9; side += 2 {
			visit(cell.Add(offsetOf(side)))
		}
	}
	return volume * g.cellArea()
}
