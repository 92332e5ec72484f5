// Package liquid is flowing water seen side-on, in the cells between solids.
//
// Each column of cells keeps its water as stacks, so a deep lake costs no more than a shallow one. Stacks that touch
// are a body, whose pressure is solved at once: water rises through a U-bend, and levels without overshooting. Water
// with air under it becomes drops, which fall freely. Volumes are whole numbers, so none is ever lost.
package liquid

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/union"
)

// length is a height down from the grid's corner, or the volume that fills so much of a column.
type length = int64

const (
	// full is a cell.
	full length = 1 << 16
	// sky is over every cell.
	sky = -full << 32
	// wetDepth is that from which there is water to see and to feel.
	wetDepth = full / 64
)

// span is a stretch of a column. Y is down, so its top is the less.
type span struct{ top, floor length }

func (s span) depth() length { return s.floor - s.top }

// Stack is water that fills a stretch of a column.
type Stack struct {
	span
	column *column
	// gap is the open stretch that it lies in.
	gap span
	// excess is what has been forced into it, and has yet to find room.
	excess length
	// head is the height that the pressure would raise it to, in cells, and speed is along X in metres a second.
	head, speed float64
	fedAt       uint32 // the last step at which water came to it from outside its body
	awake       bool

	solvedAt uint32 // the last step at which it was in a body
	opening  opening
	faced    [2]place // in the columns on its left and on its right
}

// place is where a search of a column's lists last ended. In a deep world, trying there first saves most cache misses.
type place struct{ gap, stack int32 }

func (s *Stack) hangs() bool { return s.floor < s.gap.floor }

func (s *Stack) fills() bool { return s.top <= s.gap.top }

func (s *Stack) volume() length { return s.depth() + s.excess }

// add takes a volume, or no more of a negative one than it has.
func (s *Stack) add(volume length) {
	volume += s.volume()
	s.top = max(s.floor-volume, s.gap.top)
	s.excess = volume - s.depth()
}

// column is one of cells. Its lists are from the top down.
type column struct {
	index   int
	beside  [2]*column // on the left and on the right, if they have been made
	gaps    []span
	stacks  []*Stack
	streams []stream
	// start is the stacks that one past an open edge keeps.
	start            []span
	untidy, dripping bool // it is in that list
}

// Columns is one flowing water. It is not safe for concurrent use.
type Columns struct {
	layout
	setting flow.Setting
	scratch union.Scratch
	rock    []bool // the memory of measure

	byIndex                map[int]*column
	made, untidy, dripping []*column
	awake, stepping, spare []*Stack
	spareDrops             [][]drop
	displaced              []displacement
	body                   body
	pool                   []*Stack // the memory of eachOfPool
	seen                   map[*Stack]bool
	falls                  []flow.Fall
	bounds                 geom.Box

	steps      uint32
	begun      bool // it has left its starting state
	moving     length
	seenSolids uint64
	version    uint64
	// rainOwed is what has yet to fall in each column.
	rainOwed float64
}

// New returns columns that have no water until they Follow a setting.
func New() *Columns { return &Columns{steps: 1} }

// columnAt measures it if it is new. It returns nil off the grid.
func (c *Columns) columnAt(index int) *column {
	col := c.byIndex[index]
	if col == nil && c.has(index) {
		col = &column{index: index}
		c.byIndex[index], c.made = col, slices.Insert(c.made, c.madeFrom(index), col)
		c.measure(col, c.First.Y, c.End.Y)
		for side := range col.beside {
			if near := c.byIndex[index+2*side-1]; near != nil {
				col.beside[side], near.beside[1-side] = near, col
			}
		}
	}
	return col
}

// madeFrom returns how many of the columns that have been made are left of an index. They are kept from left to right,
// so that a resumed game wakes them in the same order.
func (c *Columns) madeFrom(index int) int {
	at, _ := slices.BinarySearchFunc(c.made, index, func(made *column, index int) int { return made.index - index })
	return at
}

// neighbour takes 0 for the left and 1 for the right.
func (c *Columns) neighbour(col *column, side int) *column {
	if col.beside[side] == nil {
		return c.columnAt(col.index + 2*side - 1)
	}
	return col.beside[side]
}

// gapFrom returns the index of the first gap that ends under a height.
func (col *column) gapFrom(y length) int {
	low, high := 0, len(col.gaps)
	for low < high {
		if middle := (low + high) / 2; col.gaps[middle].floor > y {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// stackFrom returns the index of the first stack that does not end over a height.
func (col *column) stackFrom(y length) int {
	low, high := 0, len(col.stacks)
	for low < high {
		if middle := (low + high) / 2; col.stacks[middle].floor >= y {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// gapNear is gapFrom, from a place.
func (col *column) gapNear(y length, near *place) int {
	i := int(near.gap)
	if i >= len(col.gaps) || col.gaps[i].floor <= y || i > 0 && col.gaps[i-1].floor > y {
		i = col.gapFrom(y)
	}
	near.gap = int32(i)
	return i
}

// stackNear is stackFrom, from a place.
func (col *column) stackNear(y length, near *place) int {
	i := min(int(near.stack), len(col.stacks))
	if i < len(col.stacks) && col.stacks[i].floor < y || i > 0 && col.stacks[i-1].floor >= y {
		i = col.stackFrom(y)
	}
	near.stack = int32(i)
	return i
}

// stackOn returns the stack of a gap that reaches a height, or else a new and empty one there.
func (c *Columns) stackOn(col *column, gap span, y length) *Stack {
	return c.stackAt(col, col.stackFrom(y), gap, y)
}

// stackAt is stackOn, given the index that stackFrom has for the height.
func (c *Columns) stackAt(col *column, i int, gap span, y length) *Stack {
	if i < len(col.stacks) && col.stacks[i].top <= y && col.stacks[i].gap == gap {
		return col.stacks[i]
	}
	if len(c.spare) == 0 {
		batch := make([]Stack, 64)
		for i := range batch {
			c.spare = append(c.spare, &batch[i])
		}
	}
	s := c.spare[len(c.spare)-1]
	c.spare, col.stacks = c.spare[:len(c.spare)-1], slices.Insert(col.stacks, i, s)
	*s = Stack{span: span{y, y}, column: col, gap: gap, head: float64(y) / float64(full)}
	c.change(col)
	return s
}

// change has a column tidied at the end of the step.
func (c *Columns) change(col *column) {
	if !col.untidy {
		col.untidy, c.untidy = true, append(c.untidy, col)
	}
}

// wake has a stack's body solved at the next step.
func (c *Columns) wake(s *Stack) {
	if !s.awake {
		s.awake, c.awake = true, append(c.awake, s)
	}
}

// wakeBeside wakes the stacks that could run into a stretch of a column.
func (c *Columns) wakeBeside(col *column, within span) {
	for index := col.index - 1; index <= col.index+1; index++ {
		if near := c.byIndex[index]; near != nil {
			for _, s := range near.stacks[near.stackFrom(within.top):] {
				if s.top <= within.floor {
					c.wake(s)
				}
			}
		}
	}
}

// tidy joins the stacks that have met, and drops the empty ones.
func (c *Columns) tidy() {
	for _, col := range c.untidy {
		col.untidy = false
		if c.pastEdge(col.index) {
			c.restart(col)
		}
		kept := len(col.stacks)
		for i := kept - 1; i >= 0; i-- {
			s := col.stacks[i]
			switch under := col.stacks[min(kept, len(col.stacks)-1)]; {
			case kept < len(col.stacks) && under.gap == s.gap && under.top <= s.floor && s.volume() > 0:
				under.add(s.volume())
				under.fedAt = max(under.fedAt, s.fedAt)
				c.wake(under)
				c.free(s)
			case s.volume() == 0:
				c.free(s)
			default:
				kept--
				col.stacks[kept] = s
			}
		}
		if col.stacks = slices.Delete(col.stacks, 0, kept); len(col.stacks) > 0 {
			c.cover(col.index, span{col.stacks[0].top, col.stacks[len(col.stacks)-1].floor})
		}
		c.version++
	}
	c.untidy = c.untidy[:0]
}

// free leaves a stack with no column. One that is listed as awake is not used again until it is off that list.
func (c *Columns) free(s *Stack) {
	if s.column = nil; !s.awake {
		c.spare = append(c.spare, s)
	}
}

// cover grows the bounds.
func (c *Columns) cover(index int, over span) {
	if box := c.boxOf(index, over); !c.bounds.Holds(box.Min) || !c.bounds.Holds(box.Max) {
		c.bounds = c.bounds.Union(box)
	}
}

// Step implements flow.Simulation.
func (c *Columns) Step() {
	c.begun, c.moving = true, 0
	c.steps++
	if c.setting.Rain > 0 {
		c.rain()
	}
	c.moveDrops()
	c.tidy()

	c.stepping, c.awake = c.awake, c.stepping[:0]
	for _, s := range c.stepping {
		if s.awake = false; s.column == nil {
			c.free(s)
		}
	}
	c.stepping = slices.DeleteFunc(c.stepping, func(s *Stack) bool { return s.column == nil })
	for _, s := range c.stepping {
		if s.solvedAt != c.steps {
			c.solve(s)
		}
	}
	c.tidy()
	c.findFalls()
}

// Bounds implements flow.Simulation.
func (c *Columns) Bounds() geom.Box { return c.bounds }

// Moving implements flow.Simulation.
func (c *Columns) Moving() int { return int(math.Ceil(float64(c.moving) / float64(full))) }

// Version differs after any change to the water.
func (c *Columns) Version() uint64 { return c.version }
