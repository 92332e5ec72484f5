package shallow

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/region"
)

// sill is the metres that a solid's underside may be over the bed, and still hold water back.
const sill = 0.1

// Follow implements flow.Simulation. Only the starting state depends on the level, and the rim of an open grid.
func (g *Grid) Follow(s flow.Setting) {
	old := g.setting
	g.setting = s
	if old.Shape != s.Shape || old.Depth != s.Depth {
		g.followShelf()
	}
	moved, solidsChanged := old.Origin != s.Origin || old.Datum != s.Datum, g.seenSolids != s.Solids.Changes.Count()
	switch {
	case old.Shape == nil || !g.begun && (moved || old.Shape != s.Shape || old.Depth != s.Depth || old.Level != s.Level || solidsChanged):
		g.seenSolids, g.seenRoofs = s.Solids.Changes.Count(), s.Roofs.Changes.Count()
		g.lay()
		return
	case moved && s.Solids.Len() > 0, old.Depth != s.Depth && (old.Depth.Bed() == nil || s.Depth.Bed() == nil):
		g.remeasure(geom.Plane())
	case old.Depth != s.Depth:
		region.Changes(old.Depth.Bed(), s.Depth.Bed(), func(box geom.Box) { g.remeasure(box.Scale(1 / s.PerMetre)) })
	}
	s.Solids.Changes.Read(&g.seenSolids, func(box geom.Box) { g.remeasure(s.BoxInMetres(box)) })
	region.Changes(old.Shape, s.Shape, func(box geom.Box) { g.reshape(old.Shape, box.Scale(1/s.PerMetre)) })
	g.displace()

	if s.Rain > 0 && (old.Rain == 0 || moved) {
		g.seenRoofs = s.Roofs.Changes.Count()
		g.EachTile(geom.Plane(), g.findRoofs)
	} else if s.Rain > 0 {
		s.Roofs.Changes.Read(&g.seenRoofs, func(box geom.Box) { g.EachTile(s.BoxInMetres(box), g.findRoofs) })
	}
	if old.Level != s.Level && g.Open || old.Viscosity > s.Viscosity {
		g.wakeAll()
	}
}

// wakeAll takes in the rim too, where a sea may have risen over dry ground.
func (g *Grid) wakeAll() {
	g.eachPlace(g.cells(), func(at image.Point) {
		if onRim := min(at.X, at.Y) == 0 || at.X == g.across-1 || at.Y == g.down-1; g.tile(at) != nil || g.Open && onRim && g.startsWet(at) {
			g.wake(g.ensure(at))
		}
	})
}

func (g *Grid) followShelf() {
	s := &g.setting
	if g.shelf = nil; s.Depth.Bed() == nil {
		g.shelf = basin.New(s.PerMetre, false)
		g.shelf.Update([]basin.Member{{Serial: 1, Shape: s.Shape, Depth: s.Depth}})
	}
}

// lay puts the water in its starting state.
func (g *Grid) lay() {
	clear(g.tiles)
	g.made, g.awake, g.bounds = nil, nil, geom.Nowhere()
	if g.begun { // it is about to be given its water
		return
	}
	g.eachPlace(g.cellsOver(g.setting.Shape.Bounds().Scale(1/g.setting.PerMetre)), func(at image.Point) {
		if g.startsWet(at) {
			t := g.ensure(at)
			g.fill(t, t.cells())
		}
	})
	for _, t := range g.made {
		t.look(g)
		g.touch(t)
	}
	for _, t := range g.made[:len(g.made):len(g.made)] {
		if g.unlevel(t) {
			g.disturb(t.cells())
		}
		// The water's edge may be drawn into the next tile.
		g.eachPlace(t.cells().Inset(-1), func(at image.Point) { g.ensure(at) })
	}
}

func (g *Grid) startsWet(at image.Point) bool {
	if _, deepest := g.setting.Depth.Range(); deepest+g.setting.Level <= 0 {
		return false
	}
	cells := geom.RectAt(at.Mul(Side), image.Pt(Side, Side)).Intersect(g.cells())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if p := g.centre(image.Pt(x, y)); g.terrainAt(p) < g.setting.Level && g.setting.Holds(p) {
				return true
			}
		}
	}
	return false
}

// fill gives some of a tile's cells their starting depth.
func (g *Grid) fill(t *Tile, cells image.Rectangle) {
	eachCell(cells, func(cell image.Point) {
		i := index(cell)
		if t.depth[i] = 0; t.bed[i] < g.setting.Level && g.setting.Holds(g.centre(cell)) {
			t.depth[i] = g.setting.Level - t.bed[i]
		}
	})
}

// unlevel reports whether a tile's water stands over any dry ground beside it.
func (g *Grid) unlevel(t *Tile) (found bool) {
	eachCell(t.cells(), func(cell image.Point) {
		for side := 1; side < 9 && !found && t.depth[index(cell)] > 0; side += 2 {
			next := cell.Add(offsetOf(side))
			if other := g.tile(tileOf(next)); other != nil {
				found = other.depth[index(next)] == 0 && other.bed[index(next)] < g.setting.Level
			} else {
				found = next.In(g.cells()) && g.terrainAt(g.centre(next)) < g.setting.Level
			}
		}
	})
	return found
}

// terrainAt returns the height of the bed without the solids. A shelf is walled in by its shape.
func (g *Grid) terrainAt(p geom.Point) float64 {
	s := &g.setting
	switch {
	case g.shelf == nil:
		return -s.Depth.Bed().SavedAt(p.Mul(s.PerMetre))
	case s.Holds(p):
		return -g.shelf.Depth(p.Mul(s.PerMetre))
	}
	return wall
}

// stonesAt takes the gentler slope of the two sides along each axis, so that a cliff leaves its lip and its foot smooth.
func (g *Grid) stonesAt(p geom.Point) uint8 {
	here := g.terrainAt(p)
	slope := func(step geom.Point) float64 {
		return min(math.Abs(g.terrainAt(p.Add(step))-here), math.Abs(g.terrainAt(p.Sub(step))-here)) / step.Len()
	}
	if here == wall {
		return 0
	}
	return uint8(min(geom.Pt(slope(geom.Pt(g.Cell.X, 0)), slope(geom.Pt(0, g.Cell.Y))).Len()/stoniestSlope, 1) * math.MaxUint8)
}

// measure finds the bed of some of a tile's cells, with the solids that stand on it.
func (g *Grid) measure(t *Tile, cells image.Rectangle) {
	s := &g.setting
	eachCell(cells, func(cell image.Point) {
		t.solid[cell.Y%Side] &^= 1 << (cell.X % Side)
		if t.bed[index(cell)] = wall; cell.In(g.cells()) {
			t.bed[index(cell)], t.stones[index(cell)] = g.terrainAt(g.centre(cell)), g.stonesAt(g.centre(cell))
		}
	})
	// One may stand on another, so they are tried until none is left that does.
	for raised := true; raised; {
		raised = false
		s.Solids.All().Each(s.BoxOnMap(g.FromCells().Cover(geom.BoxOf(cells))), func(solid int) bool {
			member := s.Solids.Member(solid)
			bottom, top := (member.Bottom-s.Datum)/s.PerMetre, min((member.Top-s.Datum)/s.PerMetre, wall)
			eachCell(g.cellsOver(s.BoxInMetres(s.Solids.BoundsOf(solid))).Intersect(cells), func(cell image.Point) {
				if bed := &t.bed[index(cell)]; bottom <= *bed+sill && top > *bed && s.Blocks(&g.scratch, solid, g.centre(cell), g.Cell) {
					*bed, raised = top, raised || top < wall
					t.solid[cell.Y%Side] |= 1 << (cell.X % Side)
				}
			})
			return true
		})
	}
}

func (t *Tile) isSolid(cell image.Point) bool {
	return t.solid[cell.Y&(Side-1)]>>(cell.X&(Side-1))&1 != 0
}

// displacement is the depth that a solid has pushed out of a cell.
type displacement struct {
	cell  image.Point
	depth float64
}

// remeasure follows a change to the ground. Water keeps its depth where the bed is dug or raised.
func (g *Grid) remeasure(box geom.Box) {
	all := g.cellsOver(box.Grow(2 * max(g.Cell.X, g.Cell.Y)))
	g.eachPlace(all, func(at image.Point) {
		t := g.tile(at)
		if t == nil {
			if !g.bordersWater(at) {
				return
			}
			g.disturb(g.ensure(at).cells().Intersect(all))
			return
		}
		cells, before, changed := t.cells().Intersect(all), t.bed, image.Rectangle{}
		g.measure(t, cells)
		eachCell(cells, func(cell image.Point) {
			i := index(cell)
			if t.bed[i] == before[i] {
				return
			}
			changed = changed.Union(geom.RectAt(cell, image.Pt(1, 1)))
			if t.depth[i] > 0 && (t.isSolid(cell) || t.bed[i] == wall) && t.bed[i] > before[i]+t.depth[i] {
				g.displaced, t.depth[i] = append(g.displaced, displacement{cell, t.depth[i]}), 0
			}
		})
		if !changed.Empty() && g.bordersWater(at) {
			g.disturb(changed)
		}
	})
}

// bordersWater reports whether a tile or any beside it has some.
func (g *Grid) bordersWater(at image.Point) bool {
	for side := range 9 {
		if t := g.tile(at.Add(offsetOf(side))); t != nil && t.deepest > 0 {
			return true
		}
	}
	return false
}

// displace gives the water that solids have closed over to the nearest cells that are free, and to wet ones first.
// With none near, it waits in its cell for the solid to leave.
func (g *Grid) displace() {
	const farthest = 128 // cells
	apart := func(a, b image.Point) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }
	var last image.Point
	blocked := 0 // the rings round last that have no free cell
	for left := g.displaced; len(left) > 0; {
		centre, depth, together := left[0].cell, left[0].depth, 1
		last, blocked = centre, max(blocked-apart(last, centre), 0)
		// Deep inside a solid, neighbours go out together.
		for ; together < len(left) && 4*apart(left[together].cell, centre) < blocked; together++ {
			depth += left[together].depth
		}
		for blocked < farthest && !g.spreadOnRing(centre, blocked+1, depth) {
			blocked++
		}
		for i := 0; blocked == farthest && i < together; i++ {
			g.tile(tileOf(left[i].cell)).depth[index(left[i].cell)] += left[i].depth
		}
		left = left[together:]
	}
	g.displaced = g.displaced[:0]
}

// spreadOnRing reports whether any cell of the ring was free to take the water.
func (g *Grid) spreadOnRing(centre image.Point, reach int, water float64) bool {
	var free, wet float64
	g.eachFreeOnRing(centre, reach, func(depth *float64) { free, wet = free+1, wet+math.Ceil(min(*depth, 1)) })
	if free == 0 {
		return false
	}
	g.eachFreeOnRing(centre, reach, func(depth *float64) {
		if wet == 0 {
			*depth += water / free
		} else if *depth > 0 {
			*depth += water / wet
		}
	})
	g.disturb(geom.RectAt(centre, image.Pt(1, 1)).Inset(-reach))
	return true
}

func (g *Grid) eachFreeOnRing(centre image.Point, reach int, visit func(depth *float64)) {
	for along := -reach; along < reach; along++ {
		for _, offset := range [4]image.Point{{along, -reach}, {reach, along}, {-along, reach}, {-reach, -along}} {
			if cell := centre.Add(offset); cell.In(g.cells()) && !g.onRim(cell) {
				if t := g.ensure(tileOf(cell)); !t.isSolid(cell) && t.bed[index(cell)] < wall {
					visit(&t.depth[index(cell)])
				}
			}
		}
	}
}

// reshape floods the cells that the shape has gained, and drains those that it has lost.
func (g *Grid) reshape(old region.Region, box geom.Box) {
	if g.shelf != nil {
		g.remeasure(box.Grow(g.shelf.Influence() / g.setting.PerMetre))
	}
	eachCell(g.cellsOver(box), func(cell image.Point) {
		if p := g.centre(cell); g.setting.Holds(p) != old.Holds(p.Mul(g.setting.PerMetre)) {
			one := geom.RectAt(cell, image.Pt(1, 1))
			g.disturb(one)
			g.fill(g.tile(tileOf(cell)), one)
		}
	})
}

// findRoofs finds the cells that no rain reaches, while it rains.
func (g *Grid) findRoofs(t *Tile) {
	s := &g.setting
	if clear(t.roofed[:]); s.Rain == 0 || !s.Roofs.All().Near(s.BoxOnMap(g.BoxOf(t))) {
		return
	}
	eachCell(t.cells(), func(cell image.Point) {
		if s.Roofs.Between(s.Datum+t.bed[index(cell)]*s.PerMetre+s.PerMetre*sill, math.Inf(1)).Holds(s.OnMap(g.centre(cell))) {
			t.roofed[cell.Y%Side] |= 1 << (cell.X % Side)
		}
	})
}
