package liquid

import (
	"math"

	"github.com/squall/squall/internal/sim/flow"
)

const (
	// leastSpread is the depth that water needs to run onto dry ground, so it ends as a puddle and not as a film.
	leastSpread = full / 8
	// starvedSteps is how long a body goes unfed before its last water is hurried off its ledges. Its open passages
	// then count as deeper by leastHurry metres and a share of its length, up to mostHurry.
	starvedSteps                      = 30
	leastHurry, hurryShare, mostHurry = 0.15, 0.025, 0.8
	// friction is the slope that a flow needs, over the square of its Froude number.
	friction = 0.02
	// weir is the speed of water that runs off an edge, over that of its waves.
	weir = 1
	// slowest is the least speed that drag is reckoned at, in metres a second.
	slowest = 0.05
	// rigid is the storage of a stack that has no surface.
	rigid = 1e-9
)

// node is a stack in its body's tree.
type node struct {
	*Stack
	parent int32 // −1 at the root
	// passage is the open height between it and its parent.
	passage length
	free    bool // it has a surface, which can move

	// These are in cells and steps. Heads are heights up from the root's top.
	level, conductance, leak float64
	diagonal, load, head     float64
	change, leaked           length
}

// link is a passage that has yet to be followed.
type link struct {
	parent  int32
	to      *Stack
	passage length
}

// body is stacks that touch, joined as a tree. Where they form a ring it leaves out a passage, and one that is
// under a roof if it can.
type body struct {
	nodes        []node
	open, roofed []link
	datum        length
	fed, stands  bool
}

// solve moves the water of a stack's body through a step.
func (c *Columns) solve(first *Stack) {
	b := &c.body
	c.gather(first)
	for i := range b.nodes {
		c.moving += b.nodes[i].depth()
	}
	if c.setting.Viscosity == 1 {
		return
	}
	if !b.stands {
		c.letFall()
		return
	}
	speed := b.speed(c.Cell)
	c.findHeads(speed)
	if b.release() {
		c.findHeads(speed)
	}
	moved := b.round()
	c.apply(moved)
}

func (c *Columns) gather(first *Stack) {
	b := &c.body
	b.nodes, b.open, b.roofed = b.nodes[:0], append(b.open[:0], link{parent: -1, to: first}), b.roofed[:0]
	b.datum, b.fed, b.stands = first.top, false, false
	for next := 0; len(b.open) > 0 || next < len(b.roofed); {
		var l link
		if last := len(b.open) - 1; last >= 0 {
			l, b.open = b.open[last], b.open[:last]
		} else {
			l, next = b.roofed[next], next+1
		}
		s := l.to
		if s.solvedAt == c.steps {
			continue
		}
		s.solvedAt = c.steps
		b.fed, b.stands = b.fed || c.steps-s.fedAt < starvedSteps && s.fedAt != 0, b.stands || !s.hangs() && s.depth() > 0
		b.nodes = append(b.nodes, node{Stack: s, parent: l.parent, passage: l.passage, free: !s.fills(), level: float64(b.datum-s.top) / float64(full)})
		for side := range 2 {
			if col := c.neighbour(s.column, side); col != nil {
				c.linkTo(col, s, &s.faced[side], int32(len(b.nodes)-1))
			}
		}
	}
}

// linkTo finds the stacks of a column that one beside it touches, and makes an empty one wherever it could run out.
func (c *Columns) linkTo(col *column, s *Stack, faced *place, parent int32) {
	for i := col.gapNear(s.top, faced); i < len(col.gaps) && col.gaps[i].top < s.floor; i++ {
		gap, least := col.gaps[i], leastSpread
		sill := min(s.floor, gap.floor)
		if sill < gap.floor {
			if least = 1; s.hangs() {
				least = full
			}
		}
		if sill-max(s.top, gap.top) >= least {
			c.stackAt(col, col.stackNear(sill, faced), gap, sill)
		}
	}
	b := &c.body
	for _, other := range col.stacks[col.stackNear(s.top, faced):] {
		if other.top > s.floor {
			break
		}
		passage := min(s.floor, other.floor) - max(min(s.top, other.top), s.gap.top, other.gap.top)
		if s.hangs() && other.hangs() && min(s.depth(), other.depth()) < full { // only what is over a cell deep is thrown on
			passage -= full
		}
		switch l := (link{parent, other, passage}); {
		case passage <= 0 || other.solvedAt == c.steps:
		case s.fills() || other.fills():
			b.roofed = append(b.roofed, l)
		default:
			b.open = append(b.open, l)
		}
	}
}

// speed returns that of a fall from the body's highest surface to its lowest, in metres a second. Drag goes as the
// square of a speed. Reckoned at this one it is linear, and fades as the body levels, which it so does in a finite time.
func (b *body) speed(cell float64) float64 {
	highest, lowest := math.Inf(-1), math.Inf(1)
	for i := range b.nodes {
		n := &b.nodes[i]
		if n.level > highest {
			highest = n.level
		}
		if level := n.outlet(); level < lowest {
			lowest = level
		}
	}
	return max(math.Sqrt(2*flow.Gravity*cell*max(highest-lowest, 0)), slowest)
}

// outlet returns the height at which air meets a node, if it does.
func (n *node) outlet() float64 {
	switch {
	case n.hangs():
		return n.level - float64(n.depth())/float64(full)
	case n.free:
		return n.level
	}
	return math.Inf(1)
}

// findHeads solves for the heads at the end of the step, by elimination from the leaves to the root.
func (c *Columns) findHeads(speed float64) {
	b, cell, fluid := &c.body, c.Cell, 1-c.setting.Viscosity
	perStep, extra := flow.TimeStep/cell*fluid*fluid*fluid, min(leastHurry+hurryShare*cell*float64(len(b.nodes)), mostHurry)
	if b.fed {
		extra = 0
	}
	// A resistance is the metres of head for each metre a second.
	rubbing, squeezing := friction*cell*speed/flow.Gravity, speed/(2*flow.Gravity)
	for i := range b.nodes {
		n := &b.nodes[i]
		n.diagonal, n.leak = rigid, 0
		if n.free {
			n.diagonal = 1
		}
		n.load = n.diagonal*n.level + float64(n.excess)/float64(full)
		if n.hangs() {
			depth, resistance := c.thickness(n.depth())+1e-4, squeezing
			if n.free {
				resistance = depth / math.Sqrt(2*flow.Gravity*(depth+4*extra))
			}
			n.leak = perStep * cell / resistance
			n.diagonal, n.load = n.diagonal+n.leak, n.load+n.leak*n.outlet()
		}
		if n.parent < 0 {
			continue
		}
		parent, passage := &b.nodes[n.parent], c.thickness(n.passage)
		if n.free && parent.free && (!n.hangs() || !parent.hangs()) {
			passage += extra
		}
		resistance := rubbing / max(passage, 1)
		switch {
		case n.free && parent.free:
			resistance += math.Abs(n.level-parent.level) * cell / (weir * math.Sqrt(flow.Gravity*passage))
		case n.free || parent.free:
			resistance += squeezing / 2
		}
		n.conductance = perStep * passage / resistance
	}
	for i := len(b.nodes) - 1; i > 0; i-- {
		n := &b.nodes[i]
		parent, share := &b.nodes[n.parent], n.conductance/(n.diagonal+n.conductance)
		parent.diagonal, parent.load = parent.diagonal+share*n.diagonal, parent.load+share*n.load
	}
	b.nodes[0].head = b.nodes[0].load / b.nodes[0].diagonal
	for i := 1; i < len(b.nodes); i++ {
		n := &b.nodes[i]
		n.head = (n.load + n.conductance*b.nodes[n.parent].head) / (n.diagonal + n.conductance)
	}
}

// release gives a surface to each full stack that its pressure no longer holds against the roof. It reports whether
// there is any.
func (b *body) release() (released bool) {
	const slack = 4 / float64(full)
	for i := range b.nodes {
		if n := &b.nodes[i]; !n.free && n.head < n.level-slack {
			n.free, released = true, true
		}
	}
	return released
}

// round turns the heads into whole changes that sum to nothing, and returns the volume that they move.
func (b *body) round() (moved length) {
	const farthest = 1 << 20 // cells
	whole := func(cells float64) length { return length(max(min(cells, farthest), -farthest) * float64(full)) }
	var gained, lost length
	for i := range b.nodes {
		n := &b.nodes[i]
		if n.change, n.leaked = -n.excess, 0; n.free {
			n.change = min(max(whole(n.head-n.level), -n.depth()), n.top-n.gap.top) - n.excess
		}
		if n.leak > 0 {
			n.leaked = max(whole(n.leak*(n.head-n.outlet())), 0)
		}
		gained, lost = gained+max(n.change, 0)+n.leaked, lost+max(-n.change, 0)
	}
	moved = min(gained, lost)
	if gained == lost {
		return moved
	}
	gains, losses := sharing{total: gained, left: moved}, sharing{total: lost, left: moved}
	for i := range b.nodes {
		n := &b.nodes[i]
		if n.leaked = gains.take(n.leaked); n.change > 0 {
			n.change = gains.take(n.change)
		} else {
			n.change = -losses.take(-n.change)
		}
	}
	return moved
}

// sharing deals what is left among parts that sum to a total, in proportion and to the last unit.
type sharing struct{ total, left length }

func (s *sharing) take(part length) length {
	if part == 0 {
		return 0
	}
	share := length(float64(part)*float64(s.left)/float64(s.total) + 0.5)
	share = min(max(share, s.left-(s.total-part)), part, s.left)
	s.total, s.left = s.total-part, s.left-share
	return share
}

// apply makes the changes, and keeps the body awake if there are any.
func (c *Columns) apply(moved length) {
	b := &c.body
	for i := range b.nodes {
		n := &b.nodes[i]
		n.Stack.head, n.speed, n.load = float64(b.datum)/float64(full)-n.head, 0, float64(n.change+n.leaked)
	}
	// What a branch gains has come through its passage.
	perStep := c.Cell / flow.TimeStep
	for i := len(b.nodes) - 1; i > 0 && moved > 0; i-- {
		n := &b.nodes[i]
		parent := &b.nodes[n.parent]
		speed := n.load / float64(max(n.passage, leastSpread)) * perStep * float64(n.column.index-parent.column.index) / 2
		parent.load, parent.speed, n.speed = parent.load+n.load, parent.speed+speed, n.speed+speed
	}
	for i := range b.nodes {
		n := &b.nodes[i]
		if n.leaked > 0 {
			c.leak(n)
		}
		if n.change != 0 {
			top := n.top
			n.add(n.change)
			if c.change(n.column); n.change < 0 {
				c.uncover(n.Stack, top)
			}
		}
		if moved > 0 {
			c.wake(n.Stack)
		}
	}
}

// uncover wakes the stacks beside one that has just fallen from a top. They may have a ledge to run off now.
func (c *Columns) uncover(s *Stack, top length) {
	if top/full != s.top/full || top%full == 0 {
		c.wakeBeside(s.column, span{top, s.top})
	}
}
