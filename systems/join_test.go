package systems_test

import (
	"fmt"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// expectAlike compares two worlds along a line that crosses x = 10.
func expectAlike(t *testing.T, what string, got, want stage, y, tolerance float64) {
	t.Helper()
	var depth, height, velocity float64
	for x := 6.0; x <= 14; x += 0.25 {
		a, b := got.sample(x, y, 0), want.sample(x, y, 0)
		expect.Equal(t, fmt.Sprintf("%s: wet at %v", what, x), a.Water != 0, b.Water != 0)
		depth, height = max(depth, math.Abs(a.Depth-b.Depth)), max(height, math.Abs(a.Height-b.Height))
		velocity = max(velocity, a.Velocity.Sub(b.Velocity).Len()/got.space.UnitsPerMetre)
	}
	expect.Under(t, what+": gap in depth", depth, tolerance)
	expect.Under(t, what+": gap in height", height, tolerance)
	expect.Under(t, what+": gap in velocity", velocity, 10*tolerance)
}

func TestHalvesOfALakeAreTheWholeLake(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		lake := func(kind shapeKind, spans ...[2]float64) stage {
			s := s.fresh()
			for _, span := range spans {
				shape, position := s.block(kind, span[0], 0, span[1]-span[0], 4)
				s.water(c.Water{Shape: shape, Position: position, Current: c.Stream(c.Point{0.5, 0})})
			}
			s.Splash(s.afloat(9.5), 1)
			s.run(1.5, 10)
			return s
		}
		for _, kind := range shapeKinds() {
			whole := lake(kind, [2]float64{0, 20})
			for name, halves := range map[string]stage{
				"touching":    lake(kind, [2]float64{0, 10}, [2]float64{10, 20}),
				"overlapping": lake(kind, [2]float64{8, 20}, [2]float64{0, 11}),
				"nested":      lake(kind, [2]float64{0, 20}, [2]float64{9, 12}),
			} {
				for _, y := range []float64{0.4, 2} {
					expectAlike(t, fmt.Sprint(kind, " ", name), halves, whole, y, 1e-6)
				}
			}
			expect.Over(t, "the ripple past the join", whole.roughest(12, 2, 1), 0.002)
		}
	})
}

func TestChunksOfAMapJoinAtTheirCorners(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, whole stage) {
		chunked := whole.fresh()
		add := func(s stage, kind shapeKind, x, y, width, height float64) {
			shape, position := s.block(kind, x, y, width, height)
			s.water(c.Water{Shape: shape, Position: position})
		}
		add(whole, rect, 0, 0, 20, 8)
		for i, kind := range shapeKinds() {
			add(chunked, kind, float64(i%2*10), float64(i/2*4), 10, 4)
		}
		for _, s := range []stage{whole, chunked} {
			s.Splash(s.afloat(9), 2)
			s.run(1.5, 10)
		}
		for _, y := range []float64{3.9, 4, 6} {
			expectAlike(t, fmt.Sprint("at y = ", y), chunked, whole, y, 1e-6)
		}
	})
}

func TestRipplesOutliveChunksThatComeAndGo(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(cells, 0, 0, 10, 4))
		s.Splash(s.afloat(5), 1)
		s.Update(0.7)
		want := s.sample(6, 2, 0).Height
		expect.Over(t, "the ripple", math.Abs(want), 1e-3)
		next := s.water(s.pool(cells, 10, 0, 10, 4))
		expect.Near(t, "once one is added", s.sample(6, 2, 0).Height, want, 1e-9)
		s.Update(0)
		expect.Near(t, "after an Update", s.sample(6, 2, 0).Height, want, 1e-9)
		next.Remove()
		s.Update(0)
		expect.Near(t, "once it is removed", s.sample(6, 2, 0).Height, want, 1e-9)
	})
}

func TestSeaAndSurfRunOnAcrossAJoin(t *testing.T) {
	inSettings(t, []setting{{c.TopDown(32), 0}, {c.World3D(1), 5000}, {c.SideOn(32), 0}}, func(t *testing.T, whole stage) {
		halves := whole.fresh()
		add := func(s stage, x, width float64) {
			shape, _ := s.block(rect, x, 0, width, 60)
			s.water(c.Water{Shape: shape, Depth: c.Shelf(5, 30), Sea: c.Sea{WindSpeed: 6}})
		}
		add(whole, -40, 100)
		add(halves, -40, 50)
		add(halves, 10, 50)
		whole.run(2, 5)
		halves.run(2, 5)
		for _, y := range []float64{-0.3, 1.5, 6, 30} {
			expectAlike(t, fmt.Sprint("at y = ", y), halves, whole, y, 0.002)
		}
		expect.Over(t, "the waves", whole.roughest(10, 30, 2), 0.02)
	})
}

func TestUnlikeWatersBlendUnlessOneIsSharp(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		river := s.pool(cells, 10, 0, 10, 4)
		river.Current, river.Depth = c.Stream(c.Point{2, 0}), c.Shelf(2, 0)
		s.water(s.pool(rect, 0, 0, 10, 4))
		added := s.water(river)
		for _, sharp := range []bool{false, true} {
			added.Get().Sharp = sharp
			s.Update(0)
			for _, past := range []float64{-1.1, -0.5, -0.02, 0.02, 0.5, 1.1} {
				u := min(max((past+1)/2, 0), 1)
				share := u * u * (3 - 2*u)
				if sharp {
					share = math.Round(share)
				}
				got := s.sample(10+past, 2, 0)
				expect.Near(t, fmt.Sprint("flow at ", past), s.metres(got.Velocity).x, 2*share, 1e-6)
				if !s.sideOn() {
					expect.Near(t, fmt.Sprint("depth at ", past), got.Depth, 4-2*share, 1e-6)
				}
			}
		}
	})
}

func TestFloaterDriftsOverAJoinAsInOneWater(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		drift := func(kind shapeKind, spans ...[2]float64) (end spot, contacts []systems.Contact) {
			s := s.fresh()
			for _, span := range spans {
				river := s.pool(kind, span[0], 0, span[1]-span[0], 4)
				river.Current = c.Stream(c.Point{1, 0})
				s.water(river)
			}
			crate := s.crate(s.afloat(8), 0.5)
			crate.Get().Velocity = s.vec(1, 0, 0)
			s.play(5, func() { contacts = append(contacts, s.Contacts()...) })
			expect.Equal(t, "splashes", len(s.ripples()), 0)
			return s.where(crate), contacts
		}
		for _, kind := range shapeKinds() {
			for _, overlap := range []float64{0, 2} {
				end, contacts := drift(kind, [2]float64{10, 30}, [2]float64{0, 10 + overlap})
				expect.Near(t, string(kind)+": the distance", end.x, 8+5, 1e-4)
				expect.Equal(t, "contacts", len(contacts), 3)
				for _, contact := range contacts {
					expect.Equal(t, "a contact's speed", contact.Speed, 0)
				}
			}
		}
	})
}

func TestSwimmerPassesAJoinWithNoSplash(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, rate := range []int{1, 60} {
			for _, crack := range []float64{0, 0.002} {
				s := s.fresh()
				from, to := s.water(s.pool(mask, 0, 0, 10, 4)), s.water(s.pool(polygon, 10+crack, 0, 10, 4))
				swimmer := s.body(c.Body{Position: s.afloat(8), Size: s.vec(0.5, 0.5, 0.5)})
				s.Update(0)
				contacts := s.travel(swimmer, s.vec(4, 0, 0), 1, rate)
				if len(contacts) != 2 {
					t.Fatalf("contacts are %v", contacts)
				}
				at := contacts[0].Position
				expect.Equal(t, "exit", contacts[0], systems.Contact{Kind: systems.Exit, Body: swimmer.ID(), Water: from.ID(), Position: at})
				expect.Equal(t, "entry", contacts[1], systems.Contact{Kind: systems.Enter, Body: swimmer.ID(), Water: to.ID(), Position: at})
				expect.Near(t, "place", s.metres(at).x-s.away, 10, 0.01)
				expect.Equal(t, "splashes", len(s.ripples()), 0)
			}
		}
	})
}

func TestWatersAtDifferentLevelsDoNotJoin(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		lower, upper := s.pool(rect, 0, 0, 10, 4), s.pool(rect, 10, 0, 10, 4)
		lower.Depth, lower.Current, upper.Position = c.Shelf(3, 0.5), c.Stream(c.Point{1, 0}), s.vec(0, 0, 0.5)
		s.water(lower)
		s.water(upper)
		expect.Near(t, "depth by the weir", s.sample(9.99, 2, 0).Depth, 3*(1-0.98*0.98), 0.01)
		raft := s.body(c.Body{Position: s.afloat(7), Size: s.vec(1, 1, 0), Floats: true})
		s.Splash(s.afloat(9), 2)
		expect.Equal(t, "waves over the weir", s.roughest(10.5, 2, 8), 0)
		expect.Near(t, "the raft's bow", s.where(raft).x+0.5, 10, 0.01)
	})
}

func TestStackedWatersHaveNoSurfaceBetween(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		for _, kind := range shapeKinds() {
			s := s.fresh()
			s.water(s.pool(kind, 0, 0, 10, 4))
			deep := s.water(s.pool(kind, 0, 4, 10, 4))
			got := s.sample(5, 6, 0)
			expect.Equal(t, "water", got.Water, deep.ID())
			expect.Near(t, "surface", s.elevation(got.Surface), 0, 1e-6)
			expect.Near(t, "depth", got.Depth, 8, 1e-6)

			s.travel(s.body(c.Body{Position: s.place(2, 2, 0), Size: s.vec(1, 1, 0)}), s.vec(0, 4, 0), 1, 30)
			expect.Equal(t, "the diver's splashes", len(s.ripples()), 0)
			cork := s.crate(s.place(5, 7, 0), 0.5)
			s.run(12, 30)
			expect.Near(t, string(kind)+": the cork's elevation", s.elevation(cork.Get().Position), 0, 0.03)
		}
	})
}

func TestPoolAtTheFootOfAColumnHasItsOwnSurface(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		for name, build := range map[string]func(stage){
			"two waters": func(s stage) {
				s.water(s.pool(rect, 1, 4, 12, 2))
				s.water(s.pool(rect, 6, 0, 2, 4))
			},
			"one map with solids": func(s stage) {
				s.build(
					"      ~~      ",
					"      ~~      ",
					"      ~~      ",
					"#     ~~     #",
					"#~~~~~~~~~~~~#",
					"#~~~~~~~~~~~~#",
					"##############")
			},
		} {
			s := s.fresh()
			build(s)
			expect.Near(t, name+": the pool's surface", s.elevation(s.sample(3, 5, 0).Surface), -4, 1e-3)
			expect.Near(t, name+": the column's", s.elevation(s.sample(7, 5, 0).Surface), 0, 1e-3)
			s.Splash(s.place(3, 4, 0), 1)
			expect.Over(t, name+": waves in the pool", s.roughest(4, 5, 1), 0.01)
			expect.Equal(t, name+": waves on the column", s.roughest(7, 1, 3), 0)

			crate, last := s.crate(s.place(4.5, 4, 0), 0.5), 4.5
			s.play(1, func() {})
			expect.Near(t, name+": a crate on the pool", s.where(crate).y, 4, 0.1)
			s.play(12, func() {
				crate.Get().Velocity[0] = s.space.UnitsPerMetre
				expect.Under(t, name+": its step", s.where(crate).x-last, 0.04)
				last = s.where(crate).x
			})
			expect.Near(t, name+": a crate that has met the column", s.where(crate).y, 0, 0.1)
		}
	})
}

func TestRiverJoinsAnEndlessSea(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		sea := calm(c.Everywhere(), s.place(0, 0, 0))
		sea.Depth = s.terrain(30, func(x float64) float64 { return (x - 10) / 5 })
		river := s.pool(rect, -10, 0, 30, 4)
		river.Depth, river.Current = c.Shelf(1.5, 0), c.Stream(c.Point{1, 0})
		s.water(river)
		s.water(sea)
		for x := 5.0; x < 19; x += 0.1 {
			expect.Over(t, "depth along the river", s.sample(x, 2, 0).Depth, 1.5-1e-6)
		}
		boat := s.crate(s.afloat(5), 1)
		s.play(10, func() { boat.Get().Velocity = s.vec(2, 0, 0) })
		expect.Over(t, "the boat's way out to sea", s.where(boat).x, 22)
	})
}
