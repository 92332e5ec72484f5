package liquid

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
)

// brinkDepth is the share of its depth that water has left as it goes over an edge (Rouse 1936).
const brinkDepth = 0.715

// Column is the water of one stack, in metres.
type Column struct {
	// Box holds it, were its surface level.
	Box geom.Box
	// Ceiling is the Y of the rock over it. Open says that there is air under that.
	Ceiling float64
	Open    bool
	// Hangs says that it has air under it, and is running out.
	Hangs bool
	// From and To are the ends of the surface that it is a part of.
	From, To float64
	// Banked says that there may be rock on its left, and on its right.
	Banked [2]bool
	// Roofed says that the water on its left, and on its right, has no surface.
	Roofed [2]bool
	// Speed is along X.
	Speed float64
	// Heads is the Y that its pressure would raise it to, at its left and at its right.
	Heads [2]float64

	// levels is that of its surface and of those on each side.
	levels [3]float64
	// depths and speeds are at its left and at its right.
	depths, speeds [2]float64
}

// LevelAt returns the Y of its surface, and the slope of that upwards. It is a quadratic B-spline, so it has no steps.
func (c *Column) LevelAt(x float64) (level, slope float64) {
	width, t := c.Box.Size().X, c.shareOf(x)
	left, right := c.levels[0]-c.levels[1], c.levels[2]-c.levels[1]
	return c.levels[1] + ((1-t)*(1-t)*left+t*t*right)/2, ((1-t)*left - t*right) / width
}

// DepthAt returns a depth that has no steps along X. At each side it is the less of the two there.
func (c *Column) DepthAt(x float64) float64 { return geom.Lerp(c.depths[0], c.depths[1], c.shareOf(x)) }

// SpeedAt returns a speed that has none either.
func (c *Column) SpeedAt(x float64) float64 { return geom.Lerp(c.speeds[0], c.speeds[1], c.shareOf(x)) }

func (c *Column) shareOf(x float64) float64 { return geom.Clamp((x-c.Box.Min.X)/c.Box.Size().X, 0, 1) }

// opening is the ends of a run of surface, as columns.
type opening struct {
	first, last int
	version     uint64
}

func (s *Stack) current() float64 { return geom.Clamp(s.speed, -fastestFall/2, fastestFall/2) }

// beside returns the highest stack at least so deep that it touches on a side, or nil.
func (s *Stack) beside(side int, least length) *Stack {
	if col := s.column.beside[side]; col != nil {
		for _, other := range col.stacks[col.stackFrom(s.top):] {
			if other.top > s.floor {
				break
			}
			if other.depth() >= least && s.touches(other) {
				return other
			}
		}
	}
	return nil
}

// shows reports whether it is drawn as water. What hangs out over a ledge is a part of its fall, unless it is deep.
func (s *Stack) shows() bool {
	if !s.hangs() || s.depth() >= full || s.depth() < wetDepth {
		return s.depth() >= wetDepth
	}
	for side := range 2 {
		if next := s.beside(side, wetDepth); !s.walled(side) && (next == nil || next.hangs()) {
			return false
		}
	}
	return true
}

func (s *Stack) touches(other *Stack) bool {
	return min(s.floor, other.floor) > max(min(s.top, other.top), s.gap.top, other.gap.top)
}

// along returns the stack that carries its surface on to a side, or nil.
func (s *Stack) along(side int) *Stack {
	if next := s.beside(side, wetDepth); next != nil && !next.fills() && next.shows() && next.beside(1-side, wetDepth) == s {
		return next
	}
	return nil
}

func (c *Columns) openingOf(s *Stack) opening {
	if s.opening.version == c.version {
		return s.opening
	}
	ends := [2]*Stack{s, s}
	for side := range ends {
		for next := s.along(side); next != nil; next = next.along(side) {
			ends[side] = next
		}
	}
	found := opening{ends[0].column.index, ends[1].column.index, c.version}
	for next := ends[0]; next != nil; next = next.along(1) {
		next.opening = found
	}
	return found
}

func (c *Columns) columnOf(s *Stack) Column {
	col := Column{Box: c.boxOf(s.column.index, s.span), Ceiling: c.metres(s.gap.top), Open: !s.fills(), Hangs: s.hangs(), Speed: s.current()}
	col.From, col.To = col.Box.Min.X, col.Box.Max.X
	if col.Open {
		o := c.openingOf(s)
		col.From, col.To = c.boxOf(o.first, span{}).Min.X, c.boxOf(o.last, span{}).Max.X
	}
	top := col.Box.Min.Y
	col.levels = [3]float64{top, top, top}
	for side := range 2 {
		head, next := s.pressureLevel(), s.beside(side, wetDepth)
		if next != nil && !next.shows() {
			next = nil
		}
		col.Roofed[side] = next != nil && next.fills()
		col.depths[side], col.speeds[side] = c.thickness(s.depth()), col.Speed
		switch {
		case next != nil:
			col.depths[side], col.speeds[side] = c.thickness(min(s.depth(), next.depth())), (col.Speed+next.current())/2
			head = (head + next.pressureLevel()) / 2
			if col.Open && (!next.fills() || next.top < s.top) {
				col.levels[2*side] = c.metres(next.top)
			}
		case !col.Open || s.walled(side):
		case s.groundBeside(side) > s.floor:
			col.levels[2*side] = top + 2*(1-brinkDepth)*c.thickness(s.depth())
		default: // it comes down to its floor, or to the step that it has yet to climb
			col.levels[2*side] = top + 2*c.thickness(s.groundBeside(side)-s.top)
		}
		col.Banked[side] = next == nil || next.floor < s.floor || next.gap.top > s.top-full
		col.Heads[side] = c.Corner.Y + head*c.Cell
	}
	return col
}

// pressureLevel returns the height of its surface in cells, or of that which its pressure stands for.
func (s *Stack) pressureLevel() float64 {
	if top := float64(s.top) / float64(full); !s.fills() || s.head > top {
		return top
	}
	return max(s.head, float64(s.top)/float64(full)-MaxSide)
}

// walled reports whether a stack's surface meets rock on a side.
func (s *Stack) walled(side int) bool {
	col := s.column.beside[side]
	if col == nil {
		return true
	}
	at := col.gapFrom(s.top)
	return at == len(col.gaps) || col.gaps[at].top > s.top
}

// groundBeside takes a side that is not walled.
func (s *Stack) groundBeside(side int) length {
	col := s.column.beside[side]
	return col.gaps[col.gapFrom(s.top)].floor
}

// Under returns the water that holds a point, or else the first within a reach under it that no rock hides.
func (c *Columns) Under(p geom.Point, reach float64) (Column, bool) {
	if s := c.stackUnder(p, reach); s != nil {
		return c.columnOf(s), true
	}
	return Column{}, false
}

func (c *Columns) stackUnder(p geom.Point, reach float64) *Stack {
	if !c.Reaches(p) {
		return nil
	}
	col, y := c.byIndex[c.indexAt(p.X)], c.lengthAt(p.Y)
	if col == nil {
		return nil
	}
	for _, s := range col.stacks[col.stackFrom(y):] {
		// Its surface may slope up past its top.
		if s.gap.top > y+full/2 || c.metres(s.top) > p.Y+reach+c.Cell {
			break
		}
		if s.shows() {
			return s
		}
	}
	return nil
}

// Each visits the water that touches a box, column by column.
func (c *Columns) Each(box geom.Box, visit func(Column)) {
	c.eachStack(box, func(s *Stack) {
		if s.shows() {
			visit(c.columnOf(s))
		}
	})
}

func (c *Columns) eachStack(box geom.Box, visit func(*Stack)) {
	if box = box.Intersect(c.bounds).Intersect(c.Map()); box.Empty() {
		return
	}
	top, floor := c.lengthAt(box.Min.Y), c.lengthAt(box.Max.Y)
	for index := max(c.indexAt(box.Min.X), c.First.X); index <= min(c.indexAt(box.Max.X), c.End.X-1); index++ {
		if col := c.byIndex[index]; col != nil {
			for _, s := range col.stacks[col.stackFrom(top):] {
				if s.top <= floor {
					visit(s)
				}
			}
		}
	}
}

// VelocityAt implements flow.Simulation.
func (c *Columns) VelocityAt(p geom.Point) geom.Point {
	if s := c.stackUnder(p, 0); s != nil {
		return geom.Pt(s.current(), 0)
	}
	return geom.Point{}
}

// VolumeIn implements flow.Simulation. It is exact for a box that cuts no column.
func (c *Columns) VolumeIn(box geom.Box) float64 {
	top, floor := c.lengthAt(box.Min.Y), c.lengthAt(box.Max.Y)
	var whole length
	var cut float64
	add := func(index int, volume length) {
		across := c.boxOf(index, span{})
		if share := (min(across.Max.X, box.Max.X) - max(across.Min.X, box.Min.X)) / c.Cell; share > 1-1e-9 {
			whole += volume
		} else {
			cut += float64(volume) * math.Max(share, 0)
		}
	}
	c.eachStack(box, func(s *Stack) { add(s.column.index, min(s.floor, floor)-max(s.top, top)+s.excess) })
	for _, col := range c.dripping {
		for i := range col.streams {
			for _, d := range col.streams[i].drops {
				if d.Y >= top && d.Y <= floor {
					add(col.index, d.Volume)
				}
			}
		}
	}
	return c.cubicMetres(whole) + cut*c.cubicMetres(1)
}

// PoolVolume implements flow.Simulation.
func (c *Columns) PoolVolume(p geom.Point) float64 {
	var volume length
	if first := c.stackUnder(p, 0); first != nil {
		c.eachOfPool(first, func(s *Stack) bool {
			volume += s.volume()
			return true
		})
	}
	return c.cubicMetres(volume)
}

// eachOfPool visits the stacks that are joined to one, the nearest first, while visit returns true. It may change them.
func (c *Columns) eachOfPool(first *Stack, visit func(*Stack) bool) {
	if c.seen == nil {
		c.seen = map[*Stack]bool{}
	}
	clear(c.seen)
	c.pool, c.seen[first] = append(c.pool[:0], first), true
	for i := 0; i < len(c.pool); i++ {
		s := c.pool[i]
		for side := range 2 {
			col := c.byIndex[s.column.index+2*side-1]
			if col == nil || c.pastEdge(col.index) {
				continue
			}
			for _, other := range col.stacks[col.stackFrom(s.top):] {
				if other.top <= s.floor && s.touches(other) && !c.seen[other] {
					c.pool, c.seen[other] = append(c.pool, other), true
				}
			}
		}
		if !visit(s) {
			break
		}
	}
	c.pool = slices.Delete(c.pool, 0, len(c.pool))
}
