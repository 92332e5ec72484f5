package systems_test

import (
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func (s stage) sheltered(x, y, up float64) bool {
	s.frame().Settle()
	return s.frame().Sheltered(s.frame().Space.Split(s.place(x, y, up)))
}

// hold adds the inside of a boat, 4 m by 2, which from above is 1.5 m tall.
func (s stage) hold(boat systems.Handle[c.Body]) systems.Handle[c.Shelter] {
	metre := s.space.UnitsPerMetre
	return s.shelter(c.Shelter{Shape: c.Rect(-2*metre, -metre, 4*metre, 2*metre), Position: s.vec(0, 0, -0.5), Height: 1.5 * metre, Dry: true, On: boat.ID()})
}

func TestRainStopsUnderRoofsFromAbove(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 30, 4))
		shape, _ := s.block(polygon, 2, 0, 2, 4)
		roof := s.shelter(c.Shelter{Shape: shape, Position: s.vec(0, 0, 2), Height: s.space.UnitsPerMetre})
		s.slab(10, 2, 1, 2)
		s.rock(rect, 20, 0, 2, 4)
		expect.Equal(t, "under, in, over and beside a roof", [4]bool{s.sheltered(3, 2, 0), s.sheltered(3, 2, 2.5), s.sheltered(3, 2, 3.5), s.sheltered(4.1, 2, 0)}, [4]bool{true, true, false, false})
		expect.Equal(t, "under and on a bridge", [2]bool{s.sheltered(11, 2, 0), s.sheltered(11, 2, 2.1)}, [2]bool{true, false})
		expect.Equal(t, "on rock", s.sheltered(21, 2, 0), false)
		expect.Equal(t, "wet under the roof", s.wet(3, 2, 0), true)
		roof.Remove()
		s.Update(0)
		expect.Equal(t, "once the roof has gone", s.sheltered(3, 2, 0), false)
	})
}

func TestRainStopsUnderRoofsAndRockSideOn(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.build(cave()...)
		expect.Equal(t, "in the shaft, the pocket and the sky", [3]bool{s.sheltered(3, 0.5, 0), s.sheltered(9.5, 2.5, 0), s.sheltered(9.5, -0.1, 0)}, [3]bool{false, true, false})
		shape, position := s.block(mask, 2, -5, 2, 1)
		awning := s.shelter(c.Shelter{Shape: shape, Position: position})
		expect.Equal(t, "under and over an awning", [2]bool{s.sheltered(3, 0.5, 0), s.sheltered(3, -5.1, 0)}, [2]bool{true, false})
		awning.Get().Position[0] += s.vec(30, 0, 0)[0]
		s.Update(0)
		expect.Equal(t, "where it was, and is", [2]bool{s.sheltered(3, 0.5, 0), s.sheltered(33, 0.5, 0)}, [2]bool{false, true})
	})
}

func TestRoomUnderALakeIsDry(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 20, 4))
		shape, _ := s.block(rect, 8, 1.5, 4, 1.5)
		room := s.shelter(c.Shelter{Shape: shape, Position: s.vec(0, 0, -3), Height: 1.5 * s.space.UnitsPerMetre, Dry: true})
		expect.Equal(t, "in, over and beside it", [3]bool{s.wet(10, 2, -2), s.wet(10, 1, -1), s.wet(7.9, 2, -2)}, [3]bool{false, true, true})

		diver := s.body(c.Body{Position: s.place(6, 2.25, -2.25), Size: s.vec(0.5, 0.5, 0.5)})
		s.Update(0)
		contacts := s.travel(diver, s.vec(4, 0, 0), 1, 10)
		if len(contacts) != 1 || contacts[0].Kind != systems.Exit {
			t.Fatalf("contacts are %v", contacts)
		}
		expect.Near(t, "where the diver gets out", s.metres(contacts[0].Position).x-s.away, 8, 0.01)
		expect.Equal(t, "submerged", diver.Get().Submerged, 0)

		stone := s.crate(s.afloat(10), 0.5)
		stone.Get().Density = 3
		s.run(4, 30)
		expect.Near(t, "a stone on its roof", s.elevation(stone.Get().Position), -1.25, 0.002)
		room.Get().Dry = false
		s.run(4, 30)
		expect.Near(t, "the stone, once it is flooded", s.elevation(stone.Get().Position), -3.75, 0.002)
		expect.Equal(t, "the diver, once it is flooded", diver.Get().Submerged, 1)
	})
}

func TestShelterRidesAndTurnsWithItsBody(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 30, 20))
		boat := s.body(c.Body{Position: s.place(10, 10, 0), Size: s.vec(4, 2, 1)})
		hold := s.hold(boat)
		expect.Equal(t, "at its bow and off its beam", [2]bool{s.wet(11.9, 10, 0), s.wet(10, 11.9, 0)}, [2]bool{false, true})
		boat.Get().Position, boat.Get().Heading = s.place(20, 10, 0), math.Pi/2
		hold.Get().Position = hold.Get().Position.Add(s.vec(1, 0, 0))
		s.Update(0.1)
		expect.Equal(t, "once it has turned", [3]bool{s.wet(21.9, 10, 0), s.wet(20, 12.9, 0), s.wet(20, 8.9, 0)}, [3]bool{true, false, true})
		expect.Equal(t, "sheltered", s.sheltered(20, 12, 0), true)
		boat.Remove()
		s.Update(0.1)
		expect.Equal(t, "once it has gone", s.wet(20, 12.9, 0), true)
	})
}

func TestPassengerStaysDry(t *testing.T) {
	inSettings(t, []setting{{c.TopDown(32), 0}, {c.World3D(1), 5000}, {c.SideOn(32), 0}}, func(t *testing.T, s stage) {
		for _, test := range []struct {
			floats      bool
			wind, speed float64
			rate        int
		}{{false, 0, 3, 30}, {false, 0, 12, 2}, {true, 0, 12, 2}, {true, 12, 3, 30}} {
			s := s.fresh()
			sea := calm(c.Everywhere(), s.place(0, 0, 0))
			sea.Sea.WindSpeed, sea.Depth = test.wind, c.Shelf(50, 0)
			s.water(sea)
			boat := s.body(c.Body{Position: s.afloat(0), Size: s.vec(4, 2, 1), Floats: test.floats})
			s.hold(boat)
			seat := s.vec(-1.5, 0, -0.2)
			passenger := s.body(c.Body{Position: s.afloat(0).Add(seat), Size: s.vec(0.4, 0.4, 0.4)})
			wettings := 0
			for range 15 * test.rate {
				if test.floats {
					boat.Get().Velocity[0] = s.vec(test.speed, 0, 0)[0]
				} else {
					boat.Get().Position[0] += s.vec(test.speed/float64(test.rate), 0, 0)[0]
				}
				passenger.Get().Position = boat.Get().Position.Add(seat)
				s.Update(1 / float64(test.rate))
				for _, contact := range s.Contacts() {
					if contact.Body == passenger.ID() {
						wettings++
					}
				}
			}
			if wettings > 0 {
				t.Errorf("%+v: the passenger has %d contacts", test, wettings)
			}
			if test.wind == 0 {
				expect.Near(t, "the boat's share under water", boat.Get().Submerged, 0.5, 0.1)
				expect.Over(t, "its wake", s.roughest(s.where(boat).x-4, 2.5, 0.5), 0.002)
			}
		}
	})
}

func TestPassengerWhoStepsOverTheSideSplashes(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 40, 4))
		boat := s.body(c.Body{Position: s.afloat(5), Size: s.vec(4, 2, 1)})
		s.hold(boat)
		passenger := s.body(c.Body{Position: s.afloat(5), Size: s.vec(0.4, 0.4, 0.4)})
		s.Update(0.1)
		boat.Get().Position, passenger.Get().Position = s.afloat(15), s.afloat(12)
		s.Update(1)
		if len(s.Contacts()) != 1 {
			t.Fatalf("contacts are %v", s.Contacts())
		}
		expect.Near(t, "place", s.metres(s.Contacts()[0].Position).x-s.away, 13, 0.01)
		expect.Near(t, "speed", s.Contacts()[0].Speed, 7, 1e-6)
		expect.Over(t, "splashes", float64(len(s.ripples())), 0)
	})
}
