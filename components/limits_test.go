package components_test

import (
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/testutil/expect"
)

// The public limits are spelt out, so that their documentation shows numbers.
func TestStatedLimitsAreTheEnforcedOnes(t *testing.T) {
	stated := [...]int{c.MaxTotalGridBytes, c.MaxTotalOutlinePieces, c.MaxTotalSegments, c.MaxWaters, c.MaxBolts, c.MaxClouds}
	enforced := [...]int{budget.MaxGridBytes, budget.MaxPieces, budget.MaxSegments, budget.MaxWaters, budget.MaxBolts, budget.MaxClouds}
	expect.Equal(t, "limits", stated, enforced)
}
