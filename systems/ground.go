package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/shore"
)

// ground is what is derived from a shape and a depth. Waters that have the same two share one.
type ground struct {
	key       groundKey
	basin     *basin.Basin
	coastCost budget.Cost
	surveyed  bool
	coast     *shore.Coast
	beaches   []frame.Beach
}

type groundKey struct {
	shape components.Shape
	depth components.Depth
}

// groundOf takes a valid water.
func (s *waterSystem) groundOf(water *components.Water) *ground {
	key, space := groundKey{water.Shape, water.Depth}, s.frame.Space
	if known := s.grounds[key]; known != nil {
		return known
	}
	shape, _ := opaque.Open(water.Shape).Region()
	depth := water.Depth
	if space.SideOn() {
		depth = components.Shelf(components.MaxDepth, 0)
		if shape == (region.Everywhere{}) {
			shape = region.Below{}
		}
	}
	g := &ground{key: key, basin: basin.New(shape, opaque.Open(depth), space.UnitsPerMetre)}
	if !space.SideOn() {
		g.coastCost = shore.CostOfSurvey(g.basin, space.UnitsPerMetre)
	}
	s.grounds[key], s.groundsChanged = g, true
	return g
}

// dropUnusedGrounds follows the waters' edits and removals.
func (s *waterSystem) dropUnusedGrounds() {
	if !s.groundsChanged {
		return
	}
	clear(s.grounds)
	for _, m := range s.tracker.members {
		if g := m.state.ground; g != nil {
			s.grounds[g.key] = g
		}
	}
	s.groundsChanged = false
}

// survey gives a water its coast or its beaches, which are measured when the first waves come.
func (g *ground) survey(space frame.Space, water *frame.Water) {
	switch {
	case g.surveyed:
	case space.SideOn():
		g.beaches = beachesOf(space, &frame.Water{Basin: g.basin})
	default:
		g.coast = shore.Survey(g.basin, space.UnitsPerMetre)
	}
	g.surveyed, water.Coast, water.Beaches = true, g.coast, g.beaches
}

// steepestBeach is the slope past which the end of a side-on opening is a wall.
const steepestBeach = 0.4

// beachesOf takes a water at the origin.
func beachesOf(space frame.Space, water *frame.Water) (beaches []frame.Beach) {
	for _, part := range water.Basin.Parts() {
		for _, span := range part.Top {
			opening := space.OpeningOf(&part, span)
			out := min((opening.To-opening.From)/3, 8)
			for i, end := range [2]float64{opening.From, opening.To} {
				if math.IsInf(end, 0) {
					continue
				}
				toLand := float64(2*i - 1)
				bed := bedUnder(water, geom.Pt((end-toLand*out)*space.UnitsPerMetre, part.Brim), space.UnitsPerMetre)
				if slope := (bed/space.UnitsPerMetre - opening.Level) / out; slope < steepestBeach {
					beaches = append(beaches, frame.Beach{X: end, Level: opening.Level, ToLand: toLand, Slope: max(slope, 1e-3)})
				}
			}
		}
	}
	return beaches
}
