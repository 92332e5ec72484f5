package systems_test

import (
	"math"
	"slices"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/testutil/expect"
)

func (s stage) plumes() []frame.Plume { return s.frame().Waters[0].Plumes }

// swim takes a body 4 m along X at 2 m/s, in so many ticks.
func (s stage) swim(x, y float64, ticks int) {
	body := s.body(c.Body{Position: s.place(x, y, 0), Size: s.vec(0.6, 0.4, 0.4)})
	for tick := 1; tick <= ticks; tick++ {
		body.Get().Position = s.place(x+4*float64(tick)/float64(ticks), y, 0)
		s.Update(2 / float64(ticks))
	}
}

func TestATrailOfBubblesIsAlikeAtAnyTickRate(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		trail := func(ticks int) []frame.Plume {
			s := s.fresh()
			s.water(s.pool(rect, 0, 0, 10, 5))
			s.swim(2, 3, ticks)
			return s.plumes()
		}
		slow, fast := trail(10), trail(240)
		expect.Over(t, "plumes", float64(len(slow)), 5)
		expect.Equal(t, "plumes at the faster rate", len(fast), len(slow))
		for i := range min(len(slow), len(fast)) {
			expect.Near(t, "gap", slow[i].Centre.Sub(fast[i].Centre).Len(), 0, 1e-5)
			expect.Near(t, "start", slow[i].Start, fast[i].Start, 1e-5)
		}
		expect.Equal(t, "equal for equal inputs", slices.Equal(trail(10), slow), true)
	})
}

func TestOnlyABodyThatMovesUnderWaterShedsBubbles(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 10, 5))
		s.body(c.Body{Position: s.place(8, 3, 0), Size: s.vec(1, 1, 1)})
		s.crate(s.afloat(9), 0.5)
		s.swim(2, -1, 20)
		expect.Equal(t, "plumes at rest and in the air", len(s.plumes()), 0)
		s.swim(2, 3, 20)
		s.play(frame.PlumeLife+0.1, func() {})
		expect.Equal(t, "plumes long after", len(s.plumes()), 0)
	})
}

func TestBubblesAreBoundedByRoofBedWallsAndSurface(t *testing.T) {
	inSettings(t, sideOn(), func(t *testing.T, s stage) {
		water, _ := s.build(
			"#........#",
			"#~~~~~~~~#",
			"#####~~~~#",
			"#~~~~~~~~#",
			"##########")
		water.Get().Level = -0.2
		s.swim(3, 3.5, 20)
		s.Splash(s.place(2, 1.2, 0), 10)
		s.Update(0.01)
		roofed := 0
		for _, plume := range s.plumes() {
			room := plume.Room.Move(plume.Centre)
			top, bed, right := 1.2, 4.0, 9.0
			if plume.Plunge > 0 {
				bed = 2
				expect.Under(t, "plunge", plume.Plunge, 0.8)
			} else if plume.Centre.X < 5 {
				top, roofed = 3, roofed+1
			}
			expect.Equal(t, "open", plume.Room.Open, top < 3)
			expect.Near(t, "top", room.Min.Y, top, 0.02)
			expect.Near(t, "bed", room.Max.Y, bed, 0.02)
			expect.Over(t, "left", room.Min.X, 0.98)
			expect.Under(t, "right", room.Max.X, right+0.02)
		}
		expect.Over(t, "plumes under the roof", float64(roofed), 1)
		expect.Over(t, "plumes in the open", float64(len(s.plumes())-roofed), 2)
	})
}

func TestASplashIsLostInAYoungSprayUnlessItIsMuchLarger(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 10, 4))
		for _, test := range []struct {
			x, strength float64
			sprays      int
		}{{5, 1, 1}, {5.1, 1, 1}, {7, 1, 2}, {5, 8, 3}} {
			s.Splash(s.afloat(test.x), test.strength)
			s.Update(0.02)
			expect.Equal(t, "sprays", len(s.frame().Waters[0].Sprays), test.sprays)
		}
	})
}

func TestACrowdsSpraysAndBubblesAreBoundedAndSteady(t *testing.T) {
	inSettings(t, sideOn()[:1], func(t *testing.T, s stage) {
		s.water(s.pool(rect, 0, 0, 400, 6))
		count := 0.0
		tick := func() {
			for range 68 {
				count++
				s.Splash(s.afloat(math.Mod(count*7.31, 400)), 1)
			}
			s.Update(1.0 / 60)
		}
		for range 400 {
			tick()
		}
		water := s.frame().Waters[0]
		expect.Near(t, "sprays", float64(len(water.Sprays)), 160, 50)
		expect.Under(t, "age of the newest spray", s.Time()-water.Sprays[len(water.Sprays)-1].Start, 0.1)
		expect.Under(t, "age of the newest plume", s.Time()-water.Plumes[len(water.Plumes)-1].Start, 0.5)
		expect.Equal(t, "allocations", testing.AllocsPerRun(30, tick), 0)
	})
}
