package systems_test

import (
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestSolidsCanBeMovedTurnedEditedAndRemoved(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 20, 8))
		for _, kind := range shapeKinds() {
			rock := s.rock(kind, 4, 2, 2, 1)
			expect.Equal(t, "in it and beside it, before any Update", [2]bool{s.wet(5.9, 2.5, 0), s.wet(6.1, 2.5, 0)}, [2]bool{false, true})
			rock.Get().Position = rock.Get().Position.Add(s.vec(2, 0, 0))
			s.Update(0)
			expect.Equal(t, "once it has moved", [2]bool{s.wet(5.9, 2.5, 0), s.wet(6.1, 2.5, 0)}, [2]bool{true, false})
			rock.Remove()
			s.Update(0)
			expect.Equal(t, "once it has gone", s.wet(6.1, 2.5, 0), true)
		}

		gate := s.rock(cells, 10, 2, 4, 0.5)
		gate.Get().Heading = math.Pi / 2
		s.Update(0)
		expect.Equal(t, "once it has turned", [2]bool{s.wet(13, 2.25, 0), s.wet(9.75, 5.25, 0)}, [2]bool{true, false})
		var err error
		gate.Get().Shape, err = gate.Get().Shape.WithCell(6, 0, false)
		expect.NoError(t, err)
		s.Update(0)
		expect.Equal(t, "once it has a hole", [2]bool{s.wet(9.75, 5.25, 0), s.wet(9.75, 5.75, 0)}, [2]bool{true, false})
		gate.Get().Shape = c.Shape{}
		s.Update(0)
		expect.Equal(t, "once it is inert", s.wet(9.75, 5.75, 0), true)
	})
}

func TestSolidWithAHeightLeavesTheWaterOverAndUnderIt(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 30, 4))
		s.slab(5, 2, 1, 2)    // a bridge
		s.slab(10, 2, -3, -1) // a reef
		s.slab(20, 2, -1, 1)  // a boom
		expect.Equal(t, "under the bridge", s.wet(6, 2, 0), true)
		expect.Equal(t, "over, in and under the reef", [3]bool{s.wet(11, 2, 0), s.wet(11, 2, -2), s.wet(11, 2, -3.5)}, [3]bool{true, false, true})
		expect.Equal(t, "over, in and under the boom", [3]bool{s.wet(21, 2, 5), s.wet(21, 2, 0), s.wet(21, 2, -2)}, [3]bool{false, false, true})

		low := s.crate(s.place(2, 1, 0), 1)
		tall := s.body(c.Body{Position: s.place(2, 3, 0), Size: s.vec(1, 1, 3), Floats: true})
		s.play(12, func() { low.Get().Velocity[0], tall.Get().Velocity[0] = s.vec(2, 0, 0)[0], s.vec(2, 0, 0)[0] })
		expect.Near(t, "the low one's bow", s.where(low).x+0.5, 20, 0.01)
		expect.Near(t, "the tall one's", s.where(tall).x+0.5, 5, 0.01)
	})
}

func TestSwimmerLeavesTheWaterAtASolid(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 20, 4))
		s.rock(rect, 10, -1, 0.25, 5)
		swimmer := s.body(c.Body{Position: s.afloat(2), Size: s.vec(0.5, 0.5, 0.5)})
		s.Update(0)
		contacts := s.travel(swimmer, s.vec(16, 0, 0), 1, 1)
		if len(contacts) != 2 {
			t.Fatalf("contacts are %v", contacts)
		}
		expect.Near(t, "exit", s.metres(contacts[0].Position).x-s.away, 10, 0.01)
		expect.Near(t, "entry", s.metres(contacts[1].Position).x-s.away, 10.25, 0.01)
	})
}

func TestGatePushesAFloater(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		for _, test := range []struct{ thick, speed, rate float64 }{{1, 1, 60}, {0.1, 1, 60}, {0.1, 4, 5}, {2, 4, 2}} {
			s := s.fresh()
			s.water(s.pool(rect, 0, 0, 40, 4))
			gate, crate := s.rock(rect, 4-test.thick, -2, test.thick, 6), s.crate(s.afloat(5), 0.5)
			for range int(3 * test.rate) {
				gate.Get().Position[0] += s.vec(test.speed/test.rate, 0, 0)[0]
				s.Update(1 / test.rate)
				expect.Over(t, "the gap to the gate", s.where(crate).x-0.25-(4+test.speed*s.Time()), -0.002)
			}
			expect.Near(t, "where it is left", s.where(crate).x-0.25, 4+3*test.speed, 0.01)
		}
	})
}

func TestSwingingGateSweepsAFloaterAside(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, -10, -10, 20, 20))
		metre := s.space.UnitsPerMetre
		gate := s.solid(c.Solid{Shape: c.Rect(0, -0.1*metre, 8*metre, 0.1*metre), Position: s.place(0, 0, 0)})
		crate := s.crate(s.place(3, 1, 0), 0.5)
		for range 6 {
			gate.Get().Heading += 0.2
			s.Update(0.2)
			sin, cos := math.Sincos(gate.Get().Heading)
			at := s.where(crate)
			expect.Over(t, "the gap to the gate", at.y*cos-at.x*sin-0.25*(sin+cos), -0.002)
		}
	})
}

func cave() []string {
	return []string{
		"#    #########",
		"#~~~~#########",
		"#~~~~###   ###",
		"#~~~~###~~~###",
		"#~~~~~~~~~~~~#",
		"#~~~~~~~~~~~~#",
		"##############",
	}
}

func TestAirPocketHasItsOwnSurface(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		_, rock := s.build(cave()...)
		pocket := s.sample(9.5, 5, 0)
		expect.Near(t, "the pocket's surface", s.elevation(pocket.Surface), -3, 1e-3)
		expect.Near(t, "its depth", pocket.Depth, 3, 1e-3)
		expect.Equal(t, "its air is wet", s.wet(9.5, 2.5, 0), false)

		s.Splash(s.place(9, 3, 0), 1)
		expect.Over(t, "its waves", s.roughest(10, 5, 1), 0.01)
		expect.Equal(t, "the shaft's waves", s.roughest(3, 5, 3), 0)
		s.run(3, 1)

		inPocket, inTunnel := s.crate(s.place(9.5, 5, 0), 0.5), s.crate(s.place(6.5, 5, 0), 0.5)
		s.run(10, 30)
		expect.Near(t, "a crate in the pocket", s.where(inPocket).y, 3, 0.03)
		expect.Near(t, "one in the tunnel", s.where(inTunnel).y, 4.25, 0.002)

		var err error
		rock.Get().Shape, err = rock.Get().Shape.WithCell(6, 3, false)
		expect.NoError(t, err)
		s.run(6, 30)
		expect.Near(t, "that one, under a hole that has been dug", s.where(inTunnel).y, 4, 0.03)
	})
}

func TestSideOnGateDividesTheSurface(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 10, 4))
		gate := s.rock(rect, 5, -1, 0.5, 2)
		s.Splash(s.afloat(4), 1)
		expect.Equal(t, "waves past the gate", s.roughest(6, 2, 6), 0)
		gate.Get().Position = s.vec(0, -2, 0)
		s.Splash(s.afloat(4), 1)
		expect.Over(t, "waves once it is lifted", s.roughest(6, 2, 2), 0.01)
		s.rock(rect, 7, 3, 1, 1)
		expect.Near(t, "depth over a boulder", s.sample(7.5, 1, 0).Depth, 3, 1e-6)
	})
}

func TestLongWaveEchoesOffAFarWall(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, -2000, 0, 4000, 4))
		s.rock(rect, 150, -1, 1, 5)
		wave := c.Ripple{Centre: s.afloat(0), Amplitude: 0.5, Frequency: 0.5, Width: 4, Speed: 20, Lifetime: 100}
		expect.NoError(t, s.AddRipple(wave))
		s.run(14, 1)
		// It has come 280 m: 150 to the wall, and 130 back.
		for x := 10.0; x < 30; x++ {
			expect.Near(t, "height", s.sample(x, 2, 0).Height, article(wave, 300-x, 14), 1e-4)
		}
		expect.Equal(t, "height past the wall", s.sample(279, 2, 0).Height, 0)
	})
}

func TestBadSolidsAndSheltersAreReportedOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{}, endless())
		_, err := w.AddSolid(c.Solid{})
		expect.Error(t, err, "Solid.Shape is not set")
		_, err = w.AddShelter(c.Shelter{})
		expect.Error(t, err, "Shelter.Shape is not set")
		_, err = w.AddSolid(c.Solid{Shape: c.Rect(0, 0, -1, 1)})
		expect.Error(t, err, "Width is -1")
		_, err = w.AddShelter(c.Shelter{Shape: c.Everywhere(), Height: -2})
		expect.Error(t, err, "Shelter.Height is -2")
		expect.Error(t, w.SetGravity(-1), "SetGravity.gravity is -1")

		solid, shelter := w.solid(c.Solid{Shape: c.Rect(0, 0, 9, 9)}), w.shelter(c.Shelter{Shape: c.Rect(20, 0, 9, 9), Dry: true})
		for _, test := range []struct {
			text  string
			x     float64
			field func() *float64
		}{
			{"Solid.Heading is NaN", 5, func() *float64 { return &solid.Get().Heading }},
			{"Solid.Position[2] is NaN", 5, func() *float64 { return &solid.Get().Position[2] }},
			{"Shelter.Height is NaN", 25, func() *float64 { return &shelter.Get().Height }},
		} {
			*test.field() = math.NaN()
			w.run(3, 1)
			w.reports.Take(t, test.text)
			expect.Equal(t, "wet while it is bad", w.at(test.x, 5).Water != 0, true)
			*test.field() = 0
			w.Update(0)
			expect.Equal(t, "wet once it is mended", w.at(test.x, 5).Water != 0, false)
		}
	})
}
