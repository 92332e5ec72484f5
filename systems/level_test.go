package systems_test

import (
	"fmt"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// strand adds a sea whose bed rises by 1 in 10, through the datum at x = 20.
func (s stage) strand() systems.Handle[c.Water] {
	sea := calm(c.Everywhere(), s.place(0, 0, 0))
	sea.Depth = s.terrain(40, func(x float64) float64 { return (20 - x) / 10 })
	return s.water(sea)
}

func TestTideFloodsAndBaresABeach(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		sea := s.strand()
		for _, level := range []float64{0, 1, -1, 0.25} {
			sea.Get().Level = level
			s.Update(0)
			edge := 20 + 10*level
			expect.Equal(t, "wet each side of the edge", [2]bool{s.wet(edge-0.05, 2, 0), s.wet(edge+0.05, 2, 0)}, [2]bool{true, false})
			expect.Near(t, "depth", s.sample(5, 2, 0).Depth, 1.5+level, 1e-6)
			expect.Near(t, "surface", s.elevation(s.sample(5, 2, 0).Surface)-s.sample(5, 2, 0).Height, level, 1e-9)
			hit, _ := s.Raycast(s.place(edge-1, 2, 9), s.vec(0, 0, -1))
			expect.Near(t, "depth where a ray lands", hit.Depth, 0.1, 1e-6)

			walker := s.body(c.Body{Position: s.place(38, 2, level)})
			contacts := s.travel(walker, s.vec(-35, 0, 0), 1, 1)
			if len(contacts) != 1 {
				t.Fatalf("contacts are %v", contacts)
			}
			expect.Near(t, "where a walker gets wet", s.metres(contacts[0].Position).x-s.away, edge, 0.01)
			walker.Remove()
			s.run(8, 1)
		}
	})
}

func TestFloodJoinsPoolsOverABar(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		bed, metre := s.terrain(20, func(x float64) float64 { return math.Abs(x-10) - 0.25 }), s.space.UnitsPerMetre
		for _, edges := range [][]float64{{0, 20}, {0, 10, 20}} {
			s := s.fresh()
			var chunks []systems.Handle[c.Water]
			for i, right := range edges[1:] {
				// Each is notched, so that the middle of its side is not where the two meet.
				left, inland := edges[i]*metre, (edges[i]+right)/2*metre
				chunk := calm(c.Polygon([]c.Point{{left, 0}, {right * metre, 0}, {right * metre, 4 * metre}, {inland, 20 * metre}, {left, 4 * metre}}), s.place(0, 0, 0))
				chunk.Depth = bed
				chunks = append(chunks, s.water(chunk))
			}
			s.Splash(s.afloat(9), 2)
			expect.Equal(t, "waves past the bar", s.roughest(11, 2, 5), 0)
			for _, chunk := range chunks {
				chunk.Get().Level = 0.5
			}
			s.Splash(s.afloat(9), 2)
			expect.Over(t, "waves once it is flooded", s.roughest(11, 2, 2), 0.01)
		}
	})
}

func TestFloaterFollowsTheLevelAndGrounds(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, test := range []struct {
			kind   shapeKind
			solids bool
			pace   float64 // of the tide, in metres a second
		}{{rect, false, 1}, {cells, true, 1}, {mask, false, 1000}, {polygon, true, 1000}} {
			s := s.fresh()
			pool, crate := s.water(s.pool(test.kind, 0, 0, 10, 4)), s.crate(s.afloat(5), 1)
			if test.solids {
				s.rock(rect, -1, -5, 1, 9)
			}
			for _, level := range []float64{1, -2, -6, -1} {
				s.play(12, func() {
					water := pool.Get()
					water.Level += min(max(level-water.Level, -test.pace/30), test.pace/30)
				})
				what := fmt.Sprintf("%+v at %v", test, level)
				expect.Near(t, what+": elevation", s.elevation(crate.Get().Position), max(level, -3.5), 0.03)
				expect.Equal(t, what+": wet", s.wet(2, 3.9, -3.9), level > -4)
				expect.Equal(t, what+": submerged", crate.Get().Submerged > 0, level > -4)
			}
		}
	})
}

func TestEbbStrandsABoatOnTheBeach(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		for _, solids := range []bool{false, true} {
			s := s.fresh()
			sea := s.strand()
			if solids {
				s.rock(rect, -9, 0, 1, 1)
			}
			sea.Get().Level = 1.5
			boat := s.crate(s.place(22, 2, 1.5), 1)
			s.play(6, func() { boat.Get().Velocity[0] = s.vec(2, 0, 0)[0] })
			// It draws half a metre, which the bed has at x = 30.
			expect.Near(t, "its bow at high tide", s.where(boat).x+0.5, 30, 0.3)
			sea.Get().Level = -1
			s.run(4, 30)
			at := s.where(boat)
			expect.Near(t, "its keel over the sand at its bow", at.up-0.5-(at.x+0.5-20)/10, 0, 0.002)
			expect.Near(t, "its bow at low tide", at.x+0.5, 30, 0.5)
		}
	})
}

func TestBrimLeavesTunnelsFull(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		for _, solids := range []bool{false, true} {
			s := s.fresh()
			water, rock := s.build(cave()...)
			if !solids {
				rock.Remove()
			}
			water.Get().Level = -0.25
			s.Update(0)
			expect.Equal(t, "wet each side of the surface", [2]bool{s.wet(3, 1.2, 0), s.wet(3, 1.3, 0)}, [2]bool{false, true})
			expect.Equal(t, "wet under the tunnel's roof", s.wet(6.5, 4.01, 0), true)
			expect.Equal(t, "wet at the top of the pocket", s.wet(9.5, 3.1, 0), !solids)

			water.Get().Level = -3.5
			s.Update(0)
			for _, x := range []float64{3, 6.5, 9.5} {
				expect.Equal(t, fmt.Sprint("drained, wet each side of the surface at ", x), [2]bool{s.wet(x, 4.4, 0), s.wet(x, 4.6, 0)}, [2]bool{false, true})
			}
			s.Splash(s.place(4, 4.5, 0), 1)
			expect.Over(t, "waves in the drained tunnel", s.roughest(6.5, 5.5, 2), 0.01)
		}
	})
}

func TestDrainLeavesAFloaterOnAShallowStep(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		water := s.water(calm(s.tiles("~", []string{"~~~~~~~~", "~~~~    ", "~~~~    "})))
		crate := s.crate(s.afloat(6), 1.5)
		crate.Get().Density = 0.2
		for _, level := range []float64{0, -2, 0} {
			water.Get().Level = level
			s.run(8, 30)
			expect.Near(t, "along", s.where(crate).x, 6, 0.05)
			expect.Near(t, "elevation", s.elevation(crate.Get().Position), max(level+1.5*(0.5-0.2), -0.25), 0.02)
		}
	})
}

func TestLockLiftsABoatToTheUpperReach(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		chamber, upper := s.pool(rect, 0, 0, 10, 4), s.pool(cells, 10, 0, 10, 4)
		chamber.Level = -2
		lock, reach := s.water(chamber), s.water(upper)
		gate, boat := s.rock(rect, 9.75, -2, 0.5, 6), s.crate(s.afloat(5), 1)
		sail := func() { boat.Get().Velocity[0] = s.vec(1.5, 0, 0)[0] }
		s.play(8, sail)
		expect.Near(t, "its bow at the gate", s.where(boat).x+0.5, 9.75, 0.01)
		expect.Near(t, "its elevation in the empty lock", s.elevation(boat.Get().Position), -2, 0.05)
		expect.Near(t, "the reach's surface", s.elevation(s.sample(15, 3, 0).Surface), 0, 1e-9)

		s.play(6, func() { lock.Get().Level = min(lock.Get().Level+0.02, 0) })
		gate.Remove()
		var contacts []systems.Contact
		s.play(4, func() {
			sail()
			contacts = append(contacts, s.Contacts()...)
		})
		expect.Over(t, "its way", s.where(boat).x, 14)
		expect.Near(t, "its elevation in the reach", s.elevation(boat.Get().Position), 0, 0.1)
		if len(contacts) != 2 || contacts[1].Water != reach.ID() || contacts[1].Speed != 0 {
			t.Errorf("contacts are %v", contacts)
		}
	})
}

func TestRipplesRideTheTide(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, still stage) {
		tidal := still.fresh()
		still.water(still.pool(cells, 0, 0, 20, 4))
		water := tidal.water(tidal.pool(cells, 0, 0, 20, 4))
		for _, s := range []stage{still, tidal} {
			s.Splash(s.afloat(10), 1)
			s.Update(0.1)
		}
		for _, level := range []float64{0.7, -0.2, -1.5} {
			water.Get().Level = level
			tidal.Update(0.3)
			still.Update(0.3)
			expect.Near(t, "height", tidal.sample(11, 2, 0).Height, still.sample(11, 2, 0).Height, 1e-3) // long waves feel the bed
		}
		expect.Over(t, "waves", tidal.roughest(11, 2, 1), 0.005)
	})
}

func TestWalkerSeenFromAboveWadesAtAnyTide(t *testing.T) {
	inSettings(t, fromAbove()[:2], func(t *testing.T, s stage) {
		for _, level := range []float64{-1, 0, 1} {
			s := s.fresh()
			s.strand().Get().Level = level
			walker := s.body(c.Body{Position: s.place(38, 2, 0), Size: s.vec(0.5, 0.5, 0)})
			contacts := s.travel(walker, s.vec(-35, 0, 0), 1, 1)
			if len(contacts) != 1 {
				t.Fatalf("at a level of %v the contacts are %v", level, contacts)
			}
			expect.Near(t, "where it gets wet", s.metres(contacts[0].Position).x-s.away, 20+10*level, 0.01)
			expect.Near(t, "submerged", walker.Get().Submerged, 0.5, 0.05)
			expect.Over(t, "its splashes", float64(len(s.ripples())), 0)
			walker.Get().Position = s.place(3, 2, max(level, 0)+0.01)
			s.Update(0.1)
			expect.Equal(t, "contacts as it jumps", len(s.Contacts()), 1)
		}
	})
}

func TestDiverMeetsTheSurfaceWhereTheTideHasIt(t *testing.T) {
	inSettings(t, everySetting()[2:], func(t *testing.T, s stage) {
		for _, level := range []float64{-1.5, 2} {
			for _, rate := range []int{1, 60} {
				s := s.fresh()
				pool := s.water(s.pool(cells, 0, 0, 10, 4))
				pool.Get().Level = level
				diver := s.body(c.Body{Position: s.aloft(5, 6), Size: s.vec(1, 1, 1)})
				contacts := s.travel(diver, s.upwards(-8), 1, rate)
				if len(contacts) != 1 {
					t.Fatalf("contacts are %v", contacts)
				}
				expect.Near(t, "its keel", s.elevation(contacts[0].Position)-0.5, level, 0.01)
				expect.Near(t, "its speed", contacts[0].Speed, 8, 1e-6)
				expect.Over(t, "splashes", float64(len(s.ripples())), 0)

				pool.Get().Level = -3
				s.Update(0.1)
				if len(s.Contacts()) != 1 || s.Contacts()[0].Kind != systems.Exit || s.Contacts()[0].Speed != 0 {
					t.Errorf("as the pool drains the contacts are %v", s.Contacts())
				}
			}
		}
	})
}

func TestNoWaveWashesAFloaterAshore(t *testing.T) {
	for _, setting := range everySetting() {
		for _, level := range []float64{-0.3, 0, 0.3} {
			for _, solids := range []bool{false, true} {
				s := stage{setting: setting, fixture: newFixture(t, systems.Options{Space: setting.space})}
				sea := s.pool(rect, 0, 0, 20, 4)
				if !s.sideOn() {
					sea = calm(c.Everywhere(), s.place(0, 0, 0))
					sea.Depth = s.terrain(40, func(x float64) float64 { return (20 - x) / 10 })
				}
				sea.Level, sea.Sea.WindSpeed, sea.Current = level, 9, c.Stream(c.Point{2, 0})
				s.water(sea)
				if solids {
					s.rock(rect, -1, 0, 1, 4)
				}
				ball := s.body(c.Body{Position: s.aloft(13, level), Size: s.vec(0.3, 0.3, 0.3), Density: 0.05, Floats: true})
				edge, farthest := 20.0, 0.0
				if !s.sideOn() {
					edge += 10 * level
				}
				s.play(15, func() { farthest = max(farthest, s.where(ball).x+0.15) })
				expect.Near(t, fmt.Sprintf("%v at a level of %v, with solids %v: its farthest", setting, level, solids), farthest, edge-0.2, 0.205)
			}
		}
	}
}
