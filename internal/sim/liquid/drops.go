package liquid

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// fastestFall is where gravity stops speeding a drop up, in metres a second.
const fastestFall = 14

// drop is water in the air. Its fields are in the order of the file.
type drop struct {
	Y, Volume length
	// Ground is the floor of its gap, and Speed is in metres a second.
	Ground length
	Speed  float64
}

// stream is the drops that have left one place, the first of them first.
type stream struct {
	streamHead
	drops []drop
}

type streamHead struct {
	From length
	// Lean is the way that its water was going along X, from −1 to 1.
	Lean float64
	// Rate is the volume that it has lately had in a step.
	Rate float64
	// LandedAt and LeftAt are the last steps at which a drop did.
	LandedAt, LeftAt uint32
}

// streamFrom returns a column's stream that begins at a height, and makes one if there is none.
func (c *Columns) streamFrom(col *column, y length) *stream {
	const pause = 6 // steps, after which it begins anew
	for i := range col.streams {
		if s := &col.streams[i]; s.From == y && c.steps-s.LeftAt <= pause {
			return s
		}
	}
	if !col.dripping {
		col.dripping, c.dripping = true, append(c.dripping, col)
	}
	next := stream{streamHead: streamHead{From: y, LeftAt: c.steps}}
	if last := len(c.spareDrops) - 1; last >= 0 {
		next.drops, c.spareDrops = c.spareDrops[last], c.spareDrops[:last]
	}
	col.streams = append(col.streams, next)
	return &col.streams[len(col.streams)-1]
}

// emit adds a drop to a stream.
func (c *Columns) emit(s *stream, d drop) {
	if len(s.drops) == 0 {
		s.Rate = float64(d.Volume)
	}
	s.drops, s.LeftAt, s.Rate = append(s.drops, d), c.steps, geom.Lerp(s.Rate, float64(d.Volume), 0.08)
}

// leak lets the water go that has run out under a node.
func (c *Columns) leak(n *node) {
	if c.pastEdge(n.column.index) {
		return
	}
	s := c.streamFrom(n.column, n.floor)
	if lean := geom.Clamp(4*n.speed, -1, 1); len(s.drops) == 0 {
		s.Lean = lean
	} else {
		s.Lean = geom.Lerp(s.Lean, lean, 0.08)
	}
	c.emit(s, drop{Y: n.floor, Volume: n.leaked, Ground: n.gap.floor, Speed: c.thickness(n.leaked) / flow.TimeStep})
}

// letFall turns a body that nothing holds up into drops.
func (c *Columns) letFall() {
	const mostDrops = 256 // of a stack
	for i := range c.body.nodes {
		n := &c.body.nodes[i]
		if n.volume() == 0 || c.pastEdge(n.column.index) {
			continue
		}
		from := n.top
		if n.depth() < full { // it is the last of a fall
			from = n.floor
		}
		s := c.streamFrom(n.column, from)
		each := max(full, n.volume()/mostDrops)
		for y, left := n.floor, n.volume(); left > 0; y = max(y-each, n.top) {
			c.emit(s, drop{Y: y, Volume: min(left, each), Ground: n.gap.floor})
			left -= min(left, each)
		}
		n.add(-n.volume())
		c.change(n.column)
	}
}

// reaim finds the ground under each drop, after a change to the gaps. One that is in rock goes onto that.
func (s *stream) reaim(col *column) {
	for i := range s.drops {
		d := &s.drops[i]
		at := col.gapFrom(d.Y - 1)
		if at == len(col.gaps) || col.gaps[at].top > d.Y {
			at--
		}
		d.Ground = col.gaps[at].floor
		d.Y = min(d.Y, d.Ground)
	}
}

func (c *Columns) moveDrops() {
	perSpeed := flow.TimeStep / c.Cell * float64(full)
	c.dripping = slices.DeleteFunc(c.dripping, func(col *column) bool {
		for i := range col.streams {
			c.moveStream(col, &col.streams[i], perSpeed)
		}
		col.streams = slices.DeleteFunc(col.streams, func(s stream) bool {
			if len(s.drops) == 0 {
				c.spareDrops = append(c.spareDrops, s.drops)
			}
			return len(s.drops) == 0
		})
		col.dripping = len(col.streams) > 0
		return !col.dripping
	})
}

func (c *Columns) moveStream(col *column, s *stream, perSpeed float64) {
	// The drops of a stream have the same water under them, unless it has come between them.
	var under *Stack
	over, kept := -sky, s.drops[:0]
	for _, d := range s.drops {
		if d.Y < over || under != nil && d.Y >= under.floor {
			at := col.stackFrom(d.Y + 1)
			if under, over = nil, sky; at < len(col.stacks) {
				under = col.stacks[at]
			}
			if at > 0 {
				over = col.stacks[at-1].floor
			}
		}
		if d.Speed += flow.Gravity * flow.TimeStep; d.Speed > fastestFall {
			d.Speed = fastestFall
		}
		d.Y += length(d.Speed * perSpeed)
		c.moving += d.Volume
		switch {
		case under != nil && under.gap.floor == d.Ground && d.Y >= under.top:
			c.feed(under, d.Volume)
			s.LandedAt = c.steps
		case d.Y < d.Ground:
			kept = append(kept, d)
		case d.Ground <= length(c.End.Y)*full:
			c.feed(c.stackOn(col, col.gaps[col.gapFrom(d.Ground-1)], d.Ground), d.Volume)
			s.LandedAt, over = c.steps, -sky
		}
	}
	s.drops = kept
}

// Falls implements flow.Simulation.
func (c *Columns) Falls() []flow.Fall { return c.falls }

func (c *Columns) findFalls() {
	c.falls = c.falls[:0]
	for _, col := range c.dripping {
		for i := range col.streams {
			if s := &col.streams[i]; len(s.drops) > 0 {
				c.addFall(col, s)
			}
		}
	}
}

func (c *Columns) addFall(col *column, s *stream) {
	const landing = 4 // the steps for which it counts as still landing
	front, tail := &s.drops[0], &s.drops[len(s.drops)-1]
	f := flow.Fall{Rate: c.cubicMetres(1) * s.Rate / flow.TimeStep, Lands: s.LandedAt != 0 && c.steps-s.LandedAt < landing}
	end := front.Y
	if f.Lands {
		end = front.Ground
		if i := col.stackFrom(front.Y + 1); i < len(col.stacks) {
			end = max(min(end, col.stacks[i].top), front.Y)
		}
	}
	if c.steps-s.LeftAt > 1 {
		f.Head = c.thickness(max(tail.Y-min(tail.Volume, full)-s.From, 0))
	}
	box := c.boxOf(col.index, span{s.From, end})
	x, half := box.Centre().X, geom.Clamp(0.7*math.Cbrt(f.Rate*f.Rate/flow.Gravity), 0.04*c.Cell, 0.54*c.Cell)
	if brink, depth := c.brinkOf(col, s); brink != 0 {
		if depth > 0 {
			half = max(brinkDepth*c.thickness(depth)/2, 0.02)
		}
		f.Brink, x = brink, x-brink*(c.Cell/2-half)
	}
	f.Lip, f.Across = geom.Pt(x, box.Min.Y), geom.Pt(half, 0)
	f.Foot = geom.Pt(x+f.Brink*min(0.4*c.Cell, 0.35*math.Sqrt(box.Size().Y*half)), box.Max.Y)
	c.falls = append(c.falls, f)
	c.cover(col.index, span{s.From, end})
}

// brinkOf returns the way along X that a stream has come over an edge, and the depth of the water there. It returns
// zero for one that runs out from under some water, or comes from a spring.
func (c *Columns) brinkOf(col *column, s *stream) (way float64, depth length) {
	ending := func(col *column) *Stack {
		if col != nil {
			if i := col.stackFrom(s.From); i < len(col.stacks) && col.stacks[i].floor == s.From && col.stacks[i].shows() {
				return col.stacks[i]
			}
		}
		return nil
	}
	if ending(col) != nil || math.Abs(s.Lean) < 0.05 {
		return 0, 0
	}
	way = math.Copysign(1, s.Lean)
	if from := ending(col.beside[int(1-way)/2]); from != nil {
		depth = min(from.depth(), 2*full)
	}
	return way, depth
}
