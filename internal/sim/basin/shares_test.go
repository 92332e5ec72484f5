package basin_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/internal/testutil/expect"
)

// drawWetPoint returns a point of some pool, off the lines of the board.
func drawWetPoint(t *rapid.T, members []basin.Member) geom.Point {
	pools := floodFill(members)
	if len(pools) == 0 {
		t.Skip("there is no water")
	}
	square := rapid.SampledFrom(rapid.SampledFrom(pools).Draw(t, "pool")).Draw(t, "square")
	within := geom.Pt(float64(rapid.IntRange(1, 49).Draw(t, "u")), float64(rapid.IntRange(1, 49).Draw(t, "v")))
	return geom.PointOf(square).Add(within.Mul(0.02))
}

func TestSharesAddUpAndBelongToWatersNearby(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, members := basin.New(1, false), drawMembers(t)
		b.Update(members)
		p := drawWetPoint(t, members)
		holder, _ := b.MemberAt(p)
		sum, depth := 0.0, 0.0
		for _, share := range b.SharesAt(p, holder) {
			m := &members[share.Member]
			if expect.Near(t, "a weight", share.Weight, 0.5, 0.5); share.Weight > 0 {
				_, near := m.Shape.Bank(p.Sub(m.Origin), basin.BlendReach)
				expect.Equal(t, "one that has a share is within reach", near || m.Shape.Holds(p.Sub(m.Origin)), true)
			}
			sum, depth = sum+share.Weight, depth+share.Weight*m.Depth.OnShelf(0)
		}
		expect.Near(t, "their sum", sum, 1, 1e-12)
		expect.Near(t, "depth", b.Depth(p), depth, 1e-12)
	})
}

func TestDepthHasNoStepWithinAPool(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, members := basin.New(1, false), drawMembers(t)
		b.Update(members)
		const step = 0.01
		p := drawWetPoint(t, members).Add(geom.Pt(step/2, step/2))
		along := rapid.SampledFrom([]geom.Point{{X: step}, {Y: step}}).Draw(t, "along")
		for n := 0; n < 200 && b.Wet().Holds(p.Add(along)); n, p = n+1, p.Add(along) {
			// The depths differ by 2 m at most, and a blend rises by 0.75 of that in a metre. Several may add up.
			if rise := math.Abs(b.Depth(p.Add(along)) - b.Depth(p)); rise > 8*step {
				t.Fatalf("the bed steps by %v m after %v", rise, p)
			}
		}
	})
}

func TestShoalIsNoDeeperThanAnyOfItsWater(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, members := basin.New(1, false), drawMembers(t)
		depths := rapid.SliceOfN(rapid.Float32Range(-1, 4), 36, 36).Draw(t, "depths")
		beds := []basin.Depth{
			basin.Shelving(2.5, 4), basin.Shelving(3, 0.7), basin.Shelving(1, 0),
			basin.Surveyed(region.NewRaster(region.NewGrid(6, 6, geom.Point{}, geom.Pt(4, 5)), depths)),
		}
		for i := range members {
			members[i].Depth = rapid.SampledFrom(beds).Draw(t, "bed")
		}
		b.Update(members)
		centre, radius := drawWetPoint(t, members), rapid.Float64Range(0, 2).Draw(t, "radius")
		least := b.ShoalWithin(centre, radius, rapid.Float64Range(0, 4).Draw(t, "enough")).Least
		for n := range 40 {
			if p := centre.Add(geom.Heading(2.4 * float64(n)).Mul(radius * float64(n) / 39)); b.Shapes().At(p) != union.None {
				expect.Over(t, "depth", b.Depth(p), least-1e-9)
			}
		}
	})
}
