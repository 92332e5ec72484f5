package union_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/internal/testutil/expect"
)

// Squares of side 3 on whole coordinates are a set of unit cells, so the nearest cell of the other kind
// gives the distance to their outline.
func TestAPileKeepsItsOutlineAsMembersComeMoveAndGo(t *testing.T) {
	const side, limit = 12, 2.5
	square := region.NewRectangle(geom.Point{}, geom.Square(3))
	rapid.Check(t, func(t *rapid.T) {
		place := func() geom.Point {
			return geom.Pt(float64(rapid.IntRange(0, side-3).Draw(t, "x")), float64(rapid.IntRange(0, side-3).Draw(t, "y")))
		}
		var members []union.Member
		var scratch union.Scratch
		set := union.Set{Gap: 0.005}
		for serial := range uint64(40) {
			members = append(members, union.Member{Serial: serial, Shape: square, Origin: place()})
			if i := rapid.IntRange(0, len(members)-1).Draw(t, "which"); serial%5 == 3 {
				members = slices.Delete(members, i, i+1)
			} else if serial%2 == 0 {
				members[i].Origin = place()
			}
			set.Update(members)

			covered := func(p geom.Point) bool {
				return slices.ContainsFunc(members, func(m union.Member) bool { return square.Holds(p.Sub(m.Origin)) })
			}
			p, want := place().Add(geom.Pt(1.3, 1.6)), float64(limit)
			for cell := range (side + 2) * (side + 2) {
				corner := geom.Pt(float64(cell%(side+2)-1), float64(cell/(side+2)-1))
				if box := (geom.Box{Min: corner, Max: corner.Add(geom.Square(1))}); covered(box.Centre()) != covered(p) {
					want = min(want, math.Sqrt(box.DistanceSquared(p)))
				}
			}
			expect.Near(t, "distance to the outline", math.Abs(set.All().Distance(&scratch, p, limit)), want, 0.01)
			outline := union.Edges{}
			set.All().Trace(&outline, geom.Around(p).Grow(limit), math.MaxInt)
			for _, edge := range outline.Outline {
				inside := edge.At(0.5).Add(set.All().Inward(edge).Mul(0.001))
				if edge.B.Sub(edge.A).Len() > 0.01 {
					expect.Equal(t, "an edge's owner is beside it", square.Holds(inside.Sub(members[edge.Owner].Origin)), true)
				}
			}
		}
	})
}
