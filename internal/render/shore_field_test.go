package render_test

import (
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/flat"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestOneTileRebuildsOnlyNearIt(t *testing.T) {
	lake := func(rock int) components.Water {
		isWater := func(col, row int) bool { return col != rock || row != 20 }
		return components.Water{Shape: components.Cells(500, 500, 16, isWater), Depth: components.Shelf(2, 1)}
	}
	s, call := newStage(t, systems.Options{}, lake(-1), 1024, 640), from(geom.Identity())
	pass := flat.NewPass(programs, nil)
	defer pass.Close()
	blocksBuilt := func() int {
		s.Update(0)
		s.draw(call)
		port := viewport.New(s.target, s.frame, call.Settings)
		area, _ := flat.Place(&port, s.frame, s.frame.Layers[0])
		return pass.Shore(&area).Built()
	}
	all := blocksBuilt()
	expect.Equal(t, "blocks built for an unchanged water", blocksBuilt(), all)

	*s.water.Get() = lake(30)
	expect.Under(t, "share of blocks rebuilt", float64(blocksBuilt()-all)/float64(all), 0.15)
	expect.Equal(t, "gap from a fresh view", s.gapToAFreshView(call), 0)
}
