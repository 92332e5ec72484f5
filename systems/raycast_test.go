package systems_test

import (
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestRaycastFindsTheFirstCrossing(t *testing.T) {
	options := systems.Options{Space: c.World3D(2)}
	still := newFixture(t, options, c.Water{Shape: c.Rect(0, 0, 20, 20), Position: c.Vec{0, 4, 0}})
	for from, want := range map[c.Vec]bool{{2, 10, 5}: true, {18, 10, 5}: false, {2, 3, 5}: false} {
		got, hit := still.Raycast(from, c.Vec{1, -1, 0})
		if expect.Equal(t, "hits", hit, want); hit {
			expect.Near(t, "miss", got.Surface.Sub(c.Vec{8, 4, 5}).Len(), 0, 1e-4)
		}
	}
	_, fromBelow := still.Raycast(c.Vec{5, 0, 5}, c.Vec{0, 1, 0})
	expect.Equal(t, "hits from below", fromBelow, true)

	sea := newFixture(t, options, c.Water{Shape: c.Everywhere(), Sea: c.Sea{WindSpeed: 12}})
	for i := range 40 {
		from, way := c.Vec{float64(31 * i), 9, 0}, c.Vec{math.Cos(float64(i)), -0.03 * float64(1+i%7), math.Sin(float64(i))}.Normalize()
		got, hit := sea.Raycast(from, way)
		length := got.Surface.Sub(from).Len()
		expect.Equal(t, "hits", hit, true)
		expect.Near(t, "distance from the ray", got.Surface.Sub(from.Add(way.Mul(length))).Len(), 0, 1e-3)
		for along := 0.0; along < length; along += 0.5 {
			under, _ := sea.Sample(from.Add(way.Mul(along)))
			expect.Over(t, "clearance on the way", from.Add(way.Mul(along)).Y()-under.Surface.Y(), -0.05)
		}
	}
	sea.Raycast(c.Vec{}, c.Vec{})
	sea.reports.Take(t, "direction's length is 0")
}
