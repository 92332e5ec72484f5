package particle

import (
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

// crowd shares a budget among the sprays or the plumes in sight. Each particle has a rank from 0 to 1: half
// of it its age, and half its luck. Those past a cutoff are left out. As the cutoff and the ranks move
// smoothly, particles fade and do not pop. Without luck, a dense crowd would show only its first instants.
type crowd struct{ members []member }

// member is one of a water's sprays or plumes.
type member struct {
	water *frame.Water
	index int
	cost  float64 // in quads
	// It begins to show at a cutoff of rank, and is whole a span later.
	rank, perSpan float64
	share         float64 // that shows
}

const (
	// fadeSpan is the range of ranks over which a single quad fades.
	fadeSpan = 0.08
	// lastRank is the cutoff at which everything is whole.
	lastRank = 1 + fadeSpan
)

func (c *crowd) reset() {
	clear(c.members)
	c.members = c.members[:0]
}

// addOne adds a single quad, which is a share of the way through its life.
func (c *crowd) addOne(w *frame.Water, index int, aged float64, seed uint64) {
	rank := (min(aged, 1) + hash.Key(seed).Float(1)) / 2
	c.members = append(c.members, member{water: w, index: index, cost: 1, rank: rank, perSpan: 1 / fadeSpan})
}

// addMany adds a number of quads, whose order is their luck.
func (c *crowd) addMany(w *frame.Water, index int, aged, count float64) {
	c.members = append(c.members, member{water: w, index: index, cost: count, rank: min(aged, 1) / 2, perSpan: 2})
}

// thin sets the members' shares so that they cost no more than a budget, and drops those that have none.
func (c *crowd) thin(budget float64) {
	const halvings = 10
	// Thinning sets in gently, short of the budget, or the first few to go would go at once.
	knee := budget / 4
	excess := c.cutAt(lastRank) - (budget - knee)
	if excess <= 0 {
		return
	}
	budget -= knee * knee / (excess + knee)
	low, high := 0.0, float64(lastRank)
	for range halvings {
		if middle := (low + high) / 2; c.cutAt(middle) > budget {
			high = middle
		} else {
			low = middle
		}
	}
	c.cutAt(low)
	c.members = slices.DeleteFunc(c.members, func(m member) bool { return m.share == 0 })
}

// cutAt sets the shares for a cutoff, and returns their cost.
func (c *crowd) cutAt(cutoff float64) (cost float64) {
	for i := range c.members {
		m := &c.members[i]
		m.share = geom.Clamp((cutoff-m.rank)*m.perSpan, 0, 1)
		cost += m.cost * m.share
	}
	return cost
}
