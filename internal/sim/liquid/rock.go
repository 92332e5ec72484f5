package liquid

import (
	"image"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/region"
)

// chute is the rows under an open grid, at the end of which drops are gone.
const chute = 8

// Follow implements flow.Simulation. Only the starting state depends on the level, and the edges of an open grid.
func (c *Columns) Follow(s flow.Setting) {
	old := c.setting
	c.setting = s
	solidsChanged := c.seenSolids != s.Solids.Changes.Count()
	if old.Shape == nil || !c.begun && (solidsChanged || old.Shape != s.Shape || old.Level != s.Level || old.Origin != s.Origin) {
		c.lay()
		return
	}
	if before := c.layout; solidsChanged || old.Shape != s.Shape || old.Origin != s.Origin {
		_, c.Open = flow.Footprint(s.Shape)
		if c.takeIn(&s); c.layout != before || old.Origin != s.Origin && s.Solids.Len() > 0 {
			c.remeasure(geom.Plane())
		}
	}
	s.Solids.Changes.Read(&c.seenSolids, func(box geom.Box) { c.remeasure(s.BoxInMetres(box)) })
	c.displace()
	region.Changes(old.Shape, s.Shape, func(box geom.Box) { c.reshape(old.Shape, box.Scale(1/s.PerMetre)) })
	if c.Open && (solidsChanged || old.Level != s.Level || old.Shape != s.Shape) {
		c.holdEdges()
	}
	for i := 0; old.Viscosity > s.Viscosity && i < len(c.made); i++ {
		c.wakeBeside(c.made[i], span{sky, -sky})
	}
	c.tidy()
}

// lay puts the water in its starting state.
func (c *Columns) lay() {
	*c = Columns{setting: c.setting, layout: layoutOf(&c.setting), steps: c.steps, version: c.version + 1}
	c.empty()
	cells := c.cellsOver(c.setting.Shape.Bounds().Scale(1 / c.setting.PerMetre))
	for index := max(cells.Min.X, c.First.X); index < min(cells.Max.X, c.End.X); index++ {
		c.eachStart(index, func(wet span) { c.flood(c.columnAt(index), wet) })
	}
	c.holdEdges()
	c.tidy()
}

// empty readies columns that have a layout and a setting.
func (c *Columns) empty() {
	c.byIndex, c.bounds, c.seenSolids = map[int]*column{}, geom.Nowhere(), c.setting.Solids.Changes.Count()
}

// eachStart visits the stretches of a column that the shape holds, with the top of each pool moved by the level.
func (c *Columns) eachStart(index int, visit func(span)) {
	s := &c.setting
	rows := c.cellsOver(s.Shape.Bounds().Scale(1 / s.PerMetre))
	for row, end := max(rows.Min.Y, c.First.Y), min(rows.Max.Y, c.End.Y); row < end; row++ {
		first := row
		for row < end && s.Holds(c.centre(index, row)) {
			row++
		}
		if row == first {
			continue
		}
		wet := span{length(first) * full, length(row) * full}
		pool, _ := s.Shape.Extent(s.Shape.PoolAt(c.centre(index, first).Mul(s.PerMetre)))
		brim := c.lengthAt(max(pool.Min.Y/s.PerMetre, c.metres(length(c.First.Y)*full)))
		level := c.lengthAt(c.metres(brim) - s.Level)
		if wet.top <= brim+full/2 || level > wet.top {
			wet.top = level
		}
		if wet.depth() > 0 {
			visit(wet)
		}
	}
}

// flood fills what is open of a stretch.
func (c *Columns) flood(col *column, wet span) {
	c.drain(col, wet)
	c.fill(col, wet, func(s *Stack) {
		s.head = float64(wet.top) / float64(full)
		c.change(col)
		c.wake(s)
	})
}

// fill adds the water of the parts of a stretch that are open, visits the stack of each, and returns their volume.
func (c *Columns) fill(col *column, wet span, visit func(*Stack)) (volume length) {
	for _, gap := range col.gaps[col.gapFrom(wet.top):] {
		if part := (span{max(gap.top, wet.top), min(gap.floor, wet.floor)}); part.depth() > 0 {
			s := c.stackOn(col, gap, part.floor)
			s.add(part.depth())
			volume += part.depth()
			visit(s)
		}
	}
	return volume
}

// drain takes away the water that is in a stretch. What was over it stays where it is.
func (c *Columns) drain(col *column, dry span) {
	for i := 0; i < len(col.stacks); i++ {
		if s := col.stacks[i]; s.top < dry.floor && s.floor > dry.top {
			over := dry.top - s.top
			s.top, s.excess = min(dry.floor, s.floor), 0
			if c.change(col); over > 0 {
				c.stackOn(col, s.gap, dry.top).add(over)
				i++
			}
		}
	}
	c.wakeBeside(col, dry)
}

// reshape floods the cells that the shape has gained, and drains those that it has lost.
func (c *Columns) reshape(old region.Region, box geom.Box) {
	cells := c.cellsOver(box).Intersect(image.Rectangle{Min: c.First, Max: c.End})
	for index := cells.Min.X; index < cells.Max.X; index++ {
		for row := cells.Min.Y; row < cells.Max.Y; row++ {
			p, cell := c.centre(index, row), span{length(row) * full, length(row+1) * full}
			if was, is := old.Holds(p.Mul(c.setting.PerMetre)), c.setting.Holds(p); is && !was {
				c.flood(c.columnAt(index), cell)
			} else if was && !is {
				c.drain(c.columnAt(index), cell)
			}
			c.tidy()
		}
	}
}

// holdEdges finds what the columns past open edges keep.
func (c *Columns) holdEdges() {
	for _, index := range [2]int{c.First.X - 1, c.End.X} {
		if col := c.columnAt(index); col != nil {
			col.start = col.start[:0]
			c.eachStart(index, func(wet span) { col.start = append(col.start, wet) })
			c.restart(col)
			c.change(col)
			c.wakeBeside(col, span{sky, -sky})
		}
	}
}

// restart puts a column past an open edge back as it began. So water leaves by its dry parts, and the rest is a sea.
func (c *Columns) restart(col *column) {
	untidy := col.untidy
	col.untidy = true // it is being tidied, or is about to be listed
	for _, s := range col.stacks {
		s.top, s.excess = s.floor, 0
	}
	for _, wet := range col.start {
		c.fill(col, wet, func(*Stack) {})
	}
	col.untidy = untidy
}

// measure finds a column's gaps again, between two rows.
func (c *Columns) measure(col *column, from, to int) {
	s, rows := &c.setting, c.End.Y-c.First.Y
	c.rock = slices.Grow(c.rock[:0], rows)[:rows]
	for row := range c.rock {
		c.rock[row] = true
	}
	for _, gap := range col.gaps {
		clear(c.rock[min(max(int(gap.top/full)-c.First.Y, 0), rows):min(max(int(gap.floor/full)-c.First.Y, 0), rows)])
	}
	clear(c.rock[from-c.First.Y : to-c.First.Y])
	line := geom.Around(c.centre(col.index, from), c.centre(col.index, to-1)).Grow(c.Cell / 2)
	s.Solids.All().Each(s.BoxOnMap(line), func(solid int) bool {
		within := c.cellsOver(s.BoxInMetres(s.Solids.BoundsOf(solid)).Grow(c.Cell / 2))
		c.markRock(solid, col.index, max(from, within.Min.Y), min(to, within.Max.Y))
		return true
	})

	col.gaps = append(col.gaps[:0], span{sky, length(c.First.Y) * full})
	for row, isRock := range c.rock {
		if y, last := length(c.First.Y+row)*full, &col.gaps[len(col.gaps)-1]; !isRock && last.floor == y {
			last.floor += full
		} else if !isRock {
			col.gaps = append(col.gaps, span{y, y + full})
		}
	}
	if last := &col.gaps[len(col.gaps)-1]; c.Open && last.floor == length(c.End.Y)*full && !s.Holds(c.centre(col.index, c.End.Y-1)) {
		last.floor += chute * full
	}
}

// markRock notes which of a column's cells a solid fills, between two rows. A run that no edge is near is asked about once.
func (c *Columns) markRock(solid, index, from, to int) {
	const runRows = 24
	s := &c.setting
	blocks := func(row int) bool { return s.Blocks(&c.scratch, solid, c.centre(index, row), geom.Square(c.Cell)) }
	for first := from; first < to; first += runRows {
		run := c.rock[first-c.First.Y : min(first+runRows, to)-c.First.Y]
		half := len(run) / 2
		alike := s.BlocksAlike(&c.scratch, solid, c.centre(index, first+half), float64(half)*c.Cell, c.Cell)
		if alike && !blocks(first+half) {
			continue
		}
		for i := range run {
			run[i] = run[i] || alike || blocks(first+i)
		}
	}
}

// displacement is water that a solid has closed over.
type displacement struct {
	column *column
	span
	volume length
}

// remeasure follows a change to the solids.
func (c *Columns) remeasure(box geom.Box) {
	cells := c.cellsOver(box.Grow(c.Cell))
	from, to := max(cells.Min.Y, c.First.Y), min(cells.Max.Y, c.End.Y)
	for _, col := range c.made[c.madeFrom(cells.Min.X):] {
		if col.index >= cells.Max.X || from >= to {
			return
		}
		c.measure(col, from, to)
		c.fitToGaps(col)
		c.wakeBeside(col, span{length(from) * full, length(to) * full})
	}
}

// fitToGaps cuts a column's stacks where rock has come into them, and tells all its water of the new gaps.
func (c *Columns) fitToGaps(col *column) {
	c.change(col)
	for i := 0; i < len(col.stacks); i++ {
		s := col.stacks[i]
		if at := col.gapFrom(s.floor - 1); at < len(col.gaps) && col.gaps[at].top <= s.top && s.floor <= col.gaps[at].floor {
			s.gap = col.gaps[at]
			s.add(0)
			continue
		}
		was, left := s.span, s.volume()
		col.stacks = slices.Delete(col.stacks, i, i+1)
		c.free(s)
		left -= c.fill(col, was, func(piece *Stack) {
			c.wake(piece)
			i++
		})
		i--
		c.displaced = append(c.displaced, displacement{col, was, left})
	}
	for i := range col.streams {
		col.streams[i].reaim(col)
	}
}

// displace forces the water that solids have closed over into the nearest stack beside it, or else the gap over it.
func (c *Columns) displace() {
	const farthest = 64 // columns
	for _, d := range c.displaced {
		var into *Stack
		for step := 0; step <= 2*farthest && into == nil; step++ {
			if col := c.byIndex[d.column.index+(step+1)/2*(step%2*2-1)]; col != nil && !c.pastEdge(col.index) {
				if i := col.stackFrom(d.top); i < len(col.stacks) && col.stacks[i].top <= d.floor {
					into = col.stacks[i]
				}
			}
		}
		if into == nil {
			over := d.column.gaps[max(d.column.gapFrom(d.top)-1, 0)]
			into = c.stackOn(d.column, over, over.floor)
		}
		c.feed(into, d.volume)
	}
	c.displaced = c.displaced[:0]
}

// feed gives a stack water from outside its body.
func (c *Columns) feed(s *Stack, volume length) {
	s.add(volume)
	s.fedAt = c.steps
	c.change(s.column)
	c.wake(s)
}
