package systems_test

import (
	"fmt"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// aloft returns a place so many metres over a surface that afloat is on.
func (s stage) aloft(x, metres float64) c.Vec { return s.afloat(x).Add(s.upwards(metres)) }

func (s stage) upwards(metres float64) c.Vec {
	if s.sideOn() {
		return s.vec(0, -metres, 0)
	}
	return s.vec(0, 0, metres)
}

// ledge adds a solid whose top is at an elevation.
func (s stage) ledge(x, width, top, thickness float64) systems.Handle[c.Solid] {
	if s.sideOn() {
		return s.rock(rect, x, -top, width, thickness)
	}
	return s.slab(x, width, top-thickness, top)
}

func TestFloaterFallsFreelyAndLandsOnAThinSolid(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, gravity := range []float64{0, 40} {
			for _, rate := range []float64{2, 60, 240} {
				s := s.fresh()
				expect.NoError(t, s.SetGravity(gravity))
				s.water(s.pool(rect, 0, 0, 10, 4))
				s.ledge(3, 20, 1, 0.02)
				overWater, overLand := s.crate(s.aloft(5, 30), 0.5), s.crate(s.aloft(15, 30), 0.5)
				s.run(1, rate)
				for _, crate := range []systems.Handle[c.Body]{overWater, overLand} {
					expect.Near(t, "elevation after a second", s.elevation(crate.Get().Position), 30-s.Gravity()/2, 1e-6)
					expect.Near(t, "velocity", crate.Get().Velocity.Sub(s.upwards(-s.Gravity())).Len(), 0, 1e-6)
				}
				s.run(2, rate)
				for _, crate := range []systems.Handle[c.Body]{overWater, overLand} {
					expect.Near(t, fmt.Sprint("elevation at rest, at a rate of ", rate), s.elevation(crate.Get().Position), 1.25, 0.001)
					expect.Equal(t, "velocity at rest", crate.Get().Velocity, c.Vec{})
				}
				expect.Equal(t, "splashes", len(s.ripples()), 0)
			}
		}
	})
}

func TestThrownFloaterClearsAWallAndSplashes(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, rate := range []float64{0.5, 60} {
			s := s.fresh()
			expect.NoError(t, s.SetGravity(20))
			s.water(s.pool(rect, 6, 0, 20, 4))
			s.ledge(-2, 8, 0, 4)
			s.ledge(4, 1, 3, 3)
			crate := s.crate(s.aloft(0, 0.25), 0.5)
			crate.Get().Velocity = s.vec(6, 0, 0).Add(s.upwards(15))
			var contacts []systems.Contact
			for range int(2 * rate) {
				s.Update(1 / rate)
				contacts = append(contacts, s.Contacts()...)
			}
			expect.Over(t, "its way", s.where(crate).x, 9)
			if rate == 60 { // it is in the air for 2·15/20 s
				expect.Near(t, "where it lands", s.metres(contacts[0].Position).x-s.away, 9, 0.05)
				expect.Near(t, "how fast", contacts[0].Speed, math.Hypot(6, 15), 1)
			}
		}
	})
}

func TestFloaterPushedOffAPierDropsInWithoutAJump(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, top := range []float64{0, 1} {
			s := s.fresh()
			shape, _ := s.block(rect, 4, 0, 20, 4)
			s.water(c.Water{Shape: shape, Depth: c.Shelf(4, 0)})
			s.ledge(0, 4, top, 4)
			crate, last := s.crate(s.aloft(2, top+0.5), 1), 2.0
			s.play(10, func() {
				crate.Get().Velocity[0] = s.vec(1, 0, 0)[0]
				expect.Near(t, "its step", s.where(crate).x-last, 0.02, 0.021)
				last = s.where(crate).x
			})
			expect.Near(t, "elevation", s.elevation(crate.Get().Position), 0, 0.15)
		}
	})
}

func TestLiftRaisesAFloaterOutOfTheWater(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, rate := range []float64{1, 60} {
			s := s.fresh()
			s.water(s.pool(rect, 0, 0, 10, 4))
			lift, crate := s.ledge(3, 4, -2, 0.1), s.crate(s.afloat(5), 0.5)
			for range int(3 * rate) {
				lift.Get().Position = lift.Get().Position.Add(s.upwards(1.5 / rate))
				s.Update(1 / rate)
			}
			expect.Near(t, "elevation", s.elevation(crate.Get().Position), 2.5+0.25, 0.002)
			expect.Near(t, "along", s.where(crate).x, 5, 0.02)
		}
	})
}

func TestFloaterOnLandStaysPutWithoutSolids(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 10, 4))
		crate := s.crate(s.aloft(15, 3), 0.5)
		s.run(1, 30)
		expect.Equal(t, "position", crate.Get().Position, s.aloft(15, 3))
	})
}

func TestFloaterGetsOutOfASolidOnlyIntoWater(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 30, 4))
		near, buried := s.crate(s.afloat(0.3), 0.5), s.crate(s.afloat(20), 0.5)
		s.Update(0.1)
		s.rock(rect, 0, -5, 1.5, 15)
		s.rock(rect, 14, -5, 12, 15)
		s.run(2, 30)
		expect.Near(t, "the side of one that was by the bank", s.where(near).x-0.25, 1.5, 0.05)
		expect.Near(t, "the move of one that is buried", buried.Get().Position.Sub(s.afloat(20)).Len(), 0, 1e-6)
	})
}

func TestAccelerationIsInTheGamesUnits(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, test := range []struct{ elevation, share float64 }{{2, 0}, {0.25, 0.25}, {-2, 1}} {
			s := s.fresh()
			expect.NoError(t, s.SetGravity(30))
			s.water(s.pool(rect, 0, 0, 10, 4)).Get().Current = c.Stream(c.Point{2, 0})
			body := s.body(c.Body{Position: s.aloft(5, test.elevation), Size: s.vec(1, 1, 1), Density: 0.8})
			s.Update(0.1)
			// The drag along is 0.7 of its speed through the water, for each of its own masses displaced.
			want := s.upwards(30).Add(s.vec(0.7*2, 0, 0)).Mul(test.share / 0.8)
			expect.Near(t, "acceleration", body.Get().Acceleration.Sub(want).Len()/s.space.UnitsPerMetre, 0, 1e-6)
			expect.Near(t, "force over mass", body.Get().Force.Mul(s.space.UnitsPerMetre/800).Sub(want).Len()/s.space.UnitsPerMetre, 0, 1e-6)
		}
	})
}
