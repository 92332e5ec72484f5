package basin

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// Chart is a basin measured at a small grid of nodes. It keeps its memory from one use to the next.
// Several can measure one basin at once.
type Chart struct {
	// Shore is the distance to the bank at the datum, and Wall that to the edge of the shapes.
	Shore *union.Field
	Wall  []float64
	// Depth is in metres. Under a tide the bank is (Depth + tide)·Run away, if the wall is no nearer.
	Depth, Run []float64
	// Blends is empty if every node has the one Look.
	Blends []Blend
	Look   int

	basin                   *Basin
	nodes                   union.Nodes
	limit                   float64
	alongRow                []float64
	shore, walls, knotField union.Field
	knots                   []float64
	shelves                 []float64 // the widths of those near that have splines
	probe                   probe
}

// Blend is the two looks that have most of a node.
type Blend struct {
	Looks [2]int
	Share float64 // of the second
	Sharp bool
}

// neighbourhood is what the members near some nodes have in common.
type neighbourhood struct {
	first                    int // or union.None
	oneBed, oneLook, anyGrid bool
	coarseShelf              float64 // the widest of those too narrow for a spline, in metres
}

// Measure fills the chart. Distances go up to limit at least.
func (c *Chart) Measure(b *Basin, nodes union.Nodes, limit float64) {
	c.basin, c.nodes, c.Shore, c.Blends = b, nodes, &c.shore, c.Blends[:0]
	c.Depth = slices.Grow(c.Depth[:0], nodes.Len())[:nodes.Len()]

	near := c.survey(nodes.Bounds().Grow(limit))
	limit = max(limit, b.knotSpacing(b.summary.widestShelf), near.coarseShelf*b.perMetre)
	c.shore.Measure(b.Wet(), nodes, limit)
	if c.Wall = c.shore.Distance; near.anyGrid {
		c.walls.Measure(b.Shapes(), nodes, limit)
		c.Wall = c.walls.Distance
	}

	switch {
	case near.first == union.None:
		c.Look = 0
		clear(c.Depth)
	case near.oneBed && near.oneLook:
		c.Look = b.members[near.first].Look
		c.soundOne(near.first)
	default:
		c.soundMany(near)
	}
	c.limit = limit
}

// coarseness is the spacing of knots under which a spline would show no more than the nodes do.
func (c *Chart) coarseness() float64 { return 2 * max(c.nodes.Step.X, c.nodes.Step.Y) }

func (c *Chart) survey(box geom.Box) neighbourhood {
	b, near := c.basin, neighbourhood{first: union.None, oneBed: true, oneLook: true}
	c.shelves = c.shelves[:0]
	b.Shapes().Each(box, func(i int) bool {
		m := &b.members[i]
		if near.first != union.None {
			near.oneBed = near.oneBed && m.sharesBed(&b.members[near.first])
			near.oneLook = near.oneLook && m.Look == b.members[near.first].Look
		}
		near.first, near.anyGrid = max(near.first, i), near.anyGrid || m.Depth.bed != nil
		if b.knotSpacing(m.Depth.shelf) < c.coarseness() {
			near.coarseShelf = max(near.coarseShelf, m.Depth.shelf)
		} else if len(c.shelves) < 2 && !slices.Contains(c.shelves, m.Depth.shelf) {
			c.shelves = append(c.shelves, m.Depth.shelf)
		}
		return true
	})
	return near
}

func (c *Chart) soundOne(member int) {
	b, m := c.basin, &c.basin.members[member]
	if m.Depth.bed == nil && (m.Depth.shelf == 0 || c.shore.Uniform && c.shore.Distance[0] < 0) {
		fill(c.Depth, b.depthOf(&c.probe, member, c.nodes.First, c.shore.Distance[0], 0))
		return
	}
	if len(c.shelves) > 0 {
		c.soundShelf(m.Depth)
		return
	}
	for row := range c.nodes.Rows {
		for col := range c.nodes.Cols {
			node := row*c.nodes.Cols + col
			c.Depth[node] = b.depthOf(&c.probe, member, c.nodes.At(col, row), c.shore.Distance[node], math.Inf(1))
		}
	}
}

func fill(values []float64, with float64) {
	for i := range values {
		values[i] = with
	}
}

// soundShelf evaluates a shelf's spline down the columns of knots, and then along each row.
func (c *Chart) soundShelf(depth Depth) {
	first, across := c.soundKnots(depth.shelf)
	spacing := c.basin.knotSpacing(depth.shelf)
	if c.shore.Uniform && slices.Min(c.knots) >= depth.shelf*c.basin.perMetre {
		fill(c.Depth, depth.deepest)
		return
	}
	c.alongRow = slices.Grow(c.alongRow[:0], across)[:across]
	start, step := c.nodes.First.Mul(1/spacing).Sub(first), c.nodes.Step.Mul(1/spacing)
	for row := range c.nodes.Rows {
		y := start.Y + float64(row)*step.Y
		middle := min(max(int(y+0.5), 1), len(c.knots)/across-2)
		knots := c.knots[(middle-1)*across:]
		for col := range c.alongRow {
			c.alongRow[col] = spline(y-float64(middle), knots[col], knots[across+col], knots[2*across+col])
		}
		for col := range c.nodes.Cols {
			node, x := row*c.nodes.Cols+col, start.X+float64(col)*step.X
			middle := min(max(int(x+0.5), 1), across-2)
			smooth := spline(x-float64(middle), c.alongRow[middle-1], c.alongRow[middle], c.alongRow[middle+1])
			c.Depth[node] = depth.OnShelf(shelfDistance(c.shore.Distance[node], smooth, spacing) / c.basin.perMetre)
		}
	}
}

func (c *Chart) soundMany(near neighbourhood) {
	b, sharpReach := c.basin, 0.75*c.coarseness()
	if !b.Wet().Trace(&c.probe.edges, c.nodes.Bounds().Grow(max(BlendReach*b.perMetre, sharpReach)), mostSeams) {
		c.probe.edges.Seams = c.probe.edges.Seams[:0]
	}
	if near.oneBed {
		c.soundOne(near.first)
	}
	for _, shelf := range c.shelves {
		if !near.oneBed {
			first, across := c.soundKnots(shelf)
			c.probe.remember(b, b.knotSpacing(shelf), first, c.knots, across)
		}
	}
	mixed := false
	for node := range c.Depth {
		p := c.nodes.Node(node)
		bed, look := c.holders(node, p, near.first)
		shares := b.sharesAmong(&c.probe, c.probe.edges.Seams, p, bed, sharpReach)
		if !near.oneBed {
			c.Depth[node] = b.blendedDepth(&c.probe, shares, p, c.shore.Distance[node], c.coarseness())
		}
		if look != bed {
			shares = b.sharesAmong(&c.probe, c.probe.edges.Seams, p, look, sharpReach)
		}
		c.Blends = append(c.Blends, b.blendOf(shares))
		mixed = mixed || c.Blends[node] != c.Blends[0] || c.Blends[node].Share > 0
	}
	if c.Look = c.Blends[0].Looks[0]; !mixed {
		c.Blends = c.Blends[:0]
	}
}

// holders returns the member whose bed is at a node, and the one whose look is. Just inland, that is the
// water's beside it, whichever tide could reach the node.
func (c *Chart) holders(node int, p geom.Point, anyNear int) (bed, look int) {
	bed, wet := c.basin.MemberAt(p)
	look = bed
	if edge := c.shore.Nearest[node]; !wet && edge != union.None {
		if bed == union.None || -c.shore.Distance[node] < c.coarseness() {
			look = c.shore.Edges.Outline[edge].Owner
		}
	} else if bed == union.None {
		look = anyNear
	}
	if bed == union.None {
		bed = look
	}
	return bed, look
}

func (b *Basin) blendOf(shares []Share) Blend {
	var blend Blend
	var weights [2]float64
	for i, share := range shares {
		look, weight := b.members[share.Member].Look, 0.0
		for _, same := range shares[i:] {
			if b.members[same.Member].Look == look {
				weight += same.Weight
			}
		}
		blend.Sharp = blend.Sharp || share.sharp
		switch {
		case weight > weights[0]:
			blend.Looks, weights = [2]int{look, blend.Looks[0]}, [2]float64{weight, weights[0]}
		case weight > weights[1] && look != blend.Looks[0]:
			blend.Looks[1], weights[1] = look, weight
		}
	}
	if blend.Share = weights[1] / (weights[0] + weights[1]); blend.Share == 0 {
		blend.Looks[1] = blend.Looks[0]
	}
	return blend
}

// FindRuns fills Run, after Measure.
func (c *Chart) FindRuns() {
	n := c.nodes
	c.Run = slices.Grow(c.Run[:0], n.Len())[:n.Len()]
	for row := range n.Rows {
		for col := range n.Cols {
			node := row*n.Cols + col
			across, down := row*n.Cols+max(col, 1), max(row, 1)*n.Cols+col
			slope := geom.Pt((c.Depth[across]-c.Depth[across-1])/n.Step.X, (c.Depth[down]-c.Depth[down-n.Cols])/n.Step.Y)
			c.Run[node] = c.basin.run(c.Depth[node], slope.Len(), c.shore.Distance[node], c.Wall[node], c.limit)
		}
	}
}

// Patches splits the nodes by the pool that they belong to, without asking which that is. It returns a
// point of each patch, and sets each node's index among them, or −1 for one that is further inland than fringe.
func (c *Chart) Patches(patchOf []int16, points []geom.Point, fringe float64) []geom.Point {
	wet, shore, gap := c.basin.Wet(), &c.shore, c.basin.set.Gap
	points = points[:0]
	add := func(p geom.Point) int16 {
		points = append(points, p)
		return int16(len(points) - 1)
	}
	for node, distance := range shore.Distance {
		col, row := node%c.nodes.Cols, node/c.nodes.Cols
		edge := shore.Nearest[node]
		switch {
		case distance > gap:
			if beside := shore.Beside(col, row); beside != union.None && shore.Distance[beside] > gap {
				patchOf[node] = patchOf[beside]
			} else {
				patchOf[node] = add(c.nodes.At(col, row))
			}
		case distance < -fringe || edge == union.None:
			patchOf[node] = -1
		case col > 0 && c.sameFringe(node, node-1, patchOf):
			patchOf[node] = patchOf[node-1]
		case row > 0 && c.sameFringe(node, node-c.nodes.Cols, patchOf):
			patchOf[node] = patchOf[node-c.nodes.Cols]
		default:
			bank := shore.Edges.Outline[edge]
			patchOf[node] = add(bank.At(0.5).Add(wet.Inward(bank).Mul(min(gap/8, bank.B.Sub(bank.A).Len()/4))))
		}
	}
	return points
}

func (c *Chart) sameFringe(node, earlier int, patchOf []int16) bool {
	return patchOf[earlier] >= 0 && c.shore.Nearest[earlier] == c.shore.Nearest[node]
}
