package shallow

import (
	"image"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

const (
	// ReliefMargin is the nodes that a relief has round its tile, which a spline reads.
	ReliefMargin = 2
	// ReliefSide is the nodes along it.
	ReliefSide = Side + 2*ReliefMargin
	// DryingTime is the seconds for which ground stays dark after the water has left it.
	DryingTime  = 25
	dryingSteps = DryingTime * flow.StepRate

	// spreads is how many cells inland the surface is carried on for.
	spreads      = 2
	scratchSide  = ReliefSide + 2*spreads
	scratchNodes = scratchSide * scratchSide
	// inland is the depth of a node that no water is near.
	inland = -0.05
)

// Node is a cell as it is drawn. The surface carries on under the banks, where its depth is negative. So the water's
// edge lies where the level meets the bed, between the cells.
type Node struct {
	Level, Depth, U, V, Foam float32
	// Wetness falls from 1 to 0 as the ground dries.
	Wetness float32
}

// Drawer makes reliefs. Each goroutine needs its own.
type Drawer struct {
	nodes [scratchNodes]Node
	// ring counts from one in the water, and is zero where the surface has not been carried to.
	ring  [scratchNodes]uint8
	solid [scratchNodes]bool
	// deepest is that of the water that a node's level comes from.
	deepest [scratchNodes]float32
}

// Relief visits the rows of nodes over a tile and its margin. It reports whether any is drying.
func (d *Drawer) Relief(g *Grid, t *Tile, visit func(row int, nodes *[ReliefSide]Node)) (drying bool) {
	wet, drying := d.gather(g, t)
	for ring := uint8(1); ring <= spreads && wet; ring++ {
		d.spread(ring)
	}
	highest := g.highest()
	for row := range ReliefSide {
		first := (row+spreads)*scratchSide + spreads
		nodes := (*[ReliefSide]Node)(d.nodes[first:])
		for x := range nodes {
			if d.ring[first+x] == 0 {
				nodes[x].Level, nodes[x].Depth = min(nodes[x].Level, highest)+inland, inland
			}
		}
		visit(row, nodes)
	}
	return drying
}

// highest returns a height that no land exceeds.
func (g *Grid) highest() float32 {
	highest, _ := g.setting.Depth.Range()
	return float32(highest)
}

// gather leaves a dry node with its bed for a level.
func (d *Drawer) gather(g *Grid, t *Tile) (wet, drying bool) {
	cells, highest := t.cells().Inset(-ReliefMargin-spreads), g.highest()
	clear(d.ring[:])
	clear(d.solid[:])
	for side := range 9 {
		at := t.at.Add(offsetOf(side))
		part, from := geom.RectAt(at.Mul(Side), image.Pt(Side, Side)).Intersect(cells), g.tile(at)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			first := (y-cells.Min.Y)*scratchSide + part.Min.X - cells.Min.X
			if from != nil {
				rowWet, rowDrying := d.gatherRow(g, from, image.Pt(part.Min.X, y), first, part.Dx(), highest)
				wet, drying = wet || rowWet, drying || rowDrying
				continue
			}
			for x := part.Min.X; x < part.Max.X; x++ {
				if d.nodes[first+x-part.Min.X] = (Node{Level: wall}); g.hasPlace(at) { // its bed carries on from the tile's
					own := t.cells()
					d.nodes[first+x-part.Min.X].Level = float32(t.bed[index(image.Pt(min(max(x, own.Min.X), own.Max.X-1), min(max(y, own.Min.Y), own.Max.Y-1)))])
				}
			}
		}
	}
	return wet, drying
}

// gatherRow fills so many nodes from a first, with a tile's cells from a first.
func (d *Drawer) gatherRow(g *Grid, t *Tile, cell image.Point, first, count int, highest float32) (wet, drying bool) {
	for n, i := first, index(cell); n < first+count; n, i, cell.X = n+1, i+1, cell.X+1 {
		node, depth := &d.nodes[n], t.depth[i]
		if depth <= WetDepth || t.bed[i] == wall {
			*node = Node{Level: float32(t.bed[i]), Wetness: t.wetness(g, cell)}
			if drying = drying || node.Wetness > 0; t.isSolid(cell) {
				d.solid[n], node.Level = true, min(node.Level, highest)
			}
			continue
		}
		velocity := geom.Pt(t.u[i]+t.u[i+1], t.v[i]+t.v[i+stride]).Mul(0.5)
		if cell.X&(Side-1) == Side-1 || cell.Y&(Side-1) == Side-1 {
			velocity = g.velocityOf(t, cell)
		}
		*node = Node{float32(t.bed[i] + depth), float32(depth - WetDepth), float32(velocity.X), float32(velocity.Y), float32(t.foam[i]), 1}
		if depth < 0.6*g.Cell.X {
			soaked := float32(soaking(g, depth, t.stones[i]))
			node.Wetness = max(soaked, t.wetness(g, cell))
			drying = drying || node.Wetness > soaked
		}
		d.ring[n], d.deepest[n], wet = 1, node.Depth, true
	}
	return wet, drying
}

func (t *Tile) wetness(g *Grid, cell image.Point) float32 {
	return float32(max(t.dryAt[cell.Y&(Side-1)*Side+cell.X&(Side-1)], g.steps)-g.steps) / dryingSteps
}

// spread carries the surface from the nodes of a ring to the dry ones beside them.
func (d *Drawer) spread(ring uint8) {
	for y := int(ring); y < scratchSide-int(ring); y++ {
		for n := y*scratchSide + int(ring); n < (y+1)*scratchSide-int(ring); n++ {
			if d.ring[n] != 0 || d.threeFrom(n-scratchSide-1)|d.threeFrom(n-1)|d.threeFrom(n+scratchSide-1) == 0 {
				continue
			}
			var sum Node
			var count, deepest float32
			for _, near := range [8]int{n - 1, n + 1, n - scratchSide, n + scratchSide, n - scratchSide - 1, n - scratchSide + 1, n + scratchSide - 1, n + scratchSide + 1} {
				if d.ring[near] == ring {
					from := &d.nodes[near]
					sum.Level, sum.Depth, sum.U, sum.V, sum.Foam = sum.Level+from.Level, sum.Depth+from.Depth, sum.U+from.U, sum.V+from.V, sum.Foam+from.Foam
					count, deepest = count+1, max(deepest, d.deepest[near])
				}
			}
			if count > 0 {
				d.ring[n], d.deepest[n] = ring+1, deepest
				d.nodes[n].carryOn(&sum, 1/count, deepest*float32(ring), d.solid[n])
			}
		}
	}
}

func (d *Drawer) threeFrom(n int) uint8 { return d.ring[n] | d.ring[n+1] | d.ring[n+2] }

// carryOn gives a dry node the mean of some beside it, from their sum. reach is how high over that level its bed
// may be taken to be, so that a cliff does not hide a thin stream at its foot.
func (n *Node) carryOn(sum *Node, share, reach float32, solid bool) {
	const least = 0.03 // metres
	bed, level := n.Level, sum.Level*share
	n.U, n.V, n.Foam = sum.U*share, sum.V*share, sum.Foam*share
	switch {
	case solid: // it runs a little way in, and the solid's own outline or its art cuts it
		n.Level, n.Depth = level, sum.Depth*share-0.6*reach
	case bed == wall:
		n.Level, n.Depth = level, sum.Depth*share
	case bed > level:
		n.Level, n.Depth = level, -min(bed-level, least+1.5*reach)
	default: // water is about to run here
		n.Depth = -min(0.3*(level-bed), least+0.3*reach)
		n.Level = bed + n.Depth
	}
}

// Steps returns how many the grid has taken.
func (g *Grid) Steps() uint32 { return g.steps }
