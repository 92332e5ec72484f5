package liquid

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// Add implements flow.Simulation. Water that is poured into the air falls, and what is poured into rock comes out over it.
func (c *Columns) Add(p geom.Point, volume, rate float64) {
	const pouringSpeed = 8 // metres a second, which sets how many columns it needs
	c.begun = true
	units := length(math.Round(volume / c.cubicMetres(1)))
	middle := min(max(c.indexAt(p.X), c.First.X), c.End.X-1)
	reach := int(min(math.Abs(rate)/(pouringSpeed*c.Cell)/2, 8))
	y := c.lengthAt(p.Y)
	if units < 0 {
		c.take(middle, y, -units)
		return
	}
	first, last := middle, middle
	for first > middle-reach && c.openAt(first-1, y) {
		first--
	}
	for last < middle+reach && c.openAt(last+1, y) {
		last++
	}
	for index := first; index <= last && units > 0; index++ {
		share := units / length(last-index+1)
		c.pour(c.columnAt(index), y, share)
		units -= share
	}
	c.tidy()
}

func (c *Columns) openAt(index int, y length) bool {
	if index < c.First.X || index >= c.End.X {
		return false
	}
	col := c.columnAt(index)
	at := col.gapFrom(y)
	return at < len(col.gaps) && col.gaps[at].top <= y
}

func (c *Columns) pour(col *column, y, volume length) {
	at := col.gapFrom(y)
	if at == len(col.gaps) || col.gaps[at].top > y {
		c.feed(c.stackOn(col, col.gaps[at-1], col.gaps[at-1].floor), volume)
		return
	}
	if i := col.stackFrom(y); i < len(col.stacks) && col.stacks[i].top <= y && col.stacks[i].gap == col.gaps[at] {
		c.feed(col.stacks[i], volume)
		return
	}
	// A large volume is a length of stream.
	const mostDrops = 32
	s, drops := c.streamFrom(col, y), min(volume/full+1, mostDrops)
	for left := drops; left > 0; left-- {
		share := volume / left
		c.emit(s, drop{Y: y, Volume: share, Ground: col.gaps[at].floor, Speed: 1 + 3*float64(left-1)/float64(drops)})
		volume -= share
	}
}

// take drains the stack that is at a height or just under it, and then as much more of its body as it needs.
func (c *Columns) take(index int, y, volume length) {
	col := c.byIndex[index]
	if col == nil {
		return
	}
	i := col.stackFrom(y - full/2)
	if i == len(col.stacks) || col.stacks[i].top > y+full/2 {
		return
	}
	first := col.stacks[i]
	draw := func(s *Stack, most length) {
		taken := min(s.volume(), most, volume)
		s.add(-taken)
		volume -= taken
		c.change(s.column)
		c.wakeBeside(s.column, span{s.top - taken, s.floor})
	}
	// Its last unit is left for last, so that the rest of its body still runs to it.
	draw(first, first.volume()-1)
	if volume > 0 {
		c.eachOfPool(first, func(s *Stack) bool {
			if s != first {
				draw(s, max(min(y+full/2, s.floor)-s.top, 0))
			}
			return volume > 0
		})
	}
	if volume > 0 && first.beside(0, 1) == nil && first.beside(1, 1) == nil {
		draw(first, 1)
	}
	c.tidy()
}

// rain gives each column that is open to the sky its share, once that is enough to be worth waking it for.
func (c *Columns) rain() {
	const least = float64(full / 256)
	s := &c.setting
	if c.rainOwed += s.Rain * flow.TimeStep / c.thickness(1); c.rainOwed < least {
		return
	}
	volume := length(c.rainOwed)
	c.rainOwed -= float64(volume)
	for index := c.First.X; index < c.End.X; index++ {
		col := c.columnAt(index)
		ground := col.gaps[0].floor
		if ground > length(c.End.Y)*full {
			continue
		}
		top := ground
		if len(col.stacks) > 0 {
			top = min(top, col.stacks[0].top)
		}
		// A shelter may be over the first solid.
		from := s.OnMap(geom.Pt(c.centre(index, 0).X, c.metres(top)-c.Cell))
		if up := from.Y - s.Roofs.Bounds().Finite().Min.Y; s.Roofs.Len() == s.Solids.Len() || up < 0 || !s.Roofs.All().Holds(from) && math.IsInf(s.Roofs.All().Cast(&c.scratch, from, geom.Pt(0, -1), up+1), 1) {
			c.feed(c.stackOn(col, col.gaps[0], ground), volume)
		}
	}
}
