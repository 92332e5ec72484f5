package particle

import (
	"math"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

func TestACrowdKeepsToItsBudgetWithoutPopping(t *testing.T) {
	const life, budget = 120, 40 // ticks; quads
	var c crowd
	last, young, old := map[int]float64{}, 0.0, 0.0
	for tick := range 3 * life { // one is born at each
		c.reset()
		for born := max(tick-life, 0); born <= tick; born++ {
			c.addOne(nil, born, float64(tick-born)/life, uint64(born))
		}
		c.thin(budget)
		shares, cost := map[int]float64{}, 0.0
		for _, m := range c.members {
			shares[m.index], cost = m.share, cost+m.share
			if tick-m.index < life/2 {
				young += m.share
			} else {
				old += m.share
			}
		}
		expect.Under(t, "cost", cost, budget+1e-9)
		for born := max(tick-life, 0); born < tick; born++ {
			expect.Under(t, "change in a tick", math.Abs(shares[born]-last[born]), 0.5)
		}
		last = shares
	}
	expect.Over(t, "the young over the old", young, 2*old)
}
