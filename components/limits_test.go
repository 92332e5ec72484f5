package components_test

import (
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/sim/liquid"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/shallow"
	"github.com/squall/squall/internal/testutil/expect"
)

// The public limits are spelt out, so that their documentation shows numbers.
func TestStatedLimitsAreTheEnforcedOnes(t *testing.T) {
	stated := [...]int{c.MaxTotalGridBytes, c.MaxTotalOutlinePieces, c.MaxTotalSegments, c.MaxWaters, c.MaxSolids, c.MaxBolts, c.MaxClouds}
	enforced := [...]int{budget.MaxGridBytes, budget.MaxPieces, budget.MaxSegments, budget.MaxWaters, budget.MaxSolids, budget.MaxBolts, budget.MaxClouds}
	expect.Equal(t, "limits", stated, enforced)
	expect.Equal(t, "sides", [...]int{c.MaxGridSide, c.MaxTileMaskSide}, [...]int{region.MaxSide, region.MaxMaskSide})
	expect.Equal(t, "sides of flowing water", [...]int{c.MaxFlowingSide, c.MaxFlowingSection}, [...]int{shallow.MaxSide, liquid.MaxSide})
	tiles := [...]region.Tile{region.Tile(c.AllWater), region.Tile(c.FlipX), region.Tile(c.FlipY), region.Tile(c.FlipDiagonal)}
	expect.Equal(t, "tiles", tiles, [...]region.Tile{region.AllWater, region.FlipX, region.FlipY, region.FlipDiagonal})
}
