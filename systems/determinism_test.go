package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// harbour has a tide over joined waters, a gate that swings, floaters, and a boat with a passenger.
type harbour struct {
	stage
	waters    []systems.Handle[c.Water]
	gate      systems.Handle[c.Solid]
	boat      systems.Handle[c.Body]
	passenger systems.Handle[c.Body]
	crates    []systems.Handle[c.Body]
}

func newHarbour(s stage) *harbour {
	h, metre := &harbour{stage: s}, s.space.UnitsPerMetre
	for i, shape := range []c.Shape{
		c.Polygon([]c.Point{{0.1 * metre, 0}, {13.3 * metre, 0}, {13.3 * metre, 6 * metre}, {1.7 * metre, 5.1 * metre}}),
		c.Mask(painted(60, 24, func(col, row int) bool { return col+row < 60 }), c.Area{X: 13.3 * metre, Width: 17.1 * metre, Height: 6 * metre}),
	} {
		water := c.Water{Shape: shape, Position: s.place(0, 0, 0), Sea: c.Sea{WindSpeed: 2}, Current: c.Stream(c.Point{0.3 * float64(i), 0})}
		h.waters = append(h.waters, s.water(water))
	}
	s.rock(polygon, 17.3, -1, 0.7, 1.5)
	h.gate = s.solid(c.Solid{Shape: c.Rect(0, 0, 0.3*metre, 2*metre), Position: s.place(4.1, -1, 0)})
	h.boat = s.body(c.Body{Position: s.afloat(11), Size: s.vec(4, 2, 1), Floats: true})
	s.hold(h.boat)
	h.passenger = s.body(c.Body{Position: s.afloat(11), Size: s.vec(0.4, 0.4, 0.4)})
	for _, x := range []float64{2.5, 5, 16, 21} {
		h.crates = append(h.crates, s.crate(s.aloft(x, 1), 0.5))
	}
	return h
}

// tick repeats every four seconds.
func (h *harbour) tick() {
	phase := math.Sin(h.Time() * math.Pi / 2)
	for _, water := range h.waters {
		water.Get().Level = 0.6 * phase
	}
	h.gate.Get().Heading = 0.5 * phase
	h.boat.Get().Velocity[0] = 2 * phase * h.space.UnitsPerMetre
	h.passenger.Get().Position = h.boat.Get().Position
	h.Splash(h.aloft(12+10*phase, 0.6*phase), 0.3)
	h.Update(1.0 / 20)
}

func TestSamplingChangesNothing(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		quiet, asked := newHarbour(s), newHarbour(s.fresh())
		random := rand.New(rand.NewPCG(1, 2))
		ask := func() {
			for range 10 {
				asked.sample(31*random.Float64(), 4*random.Float64(), 0)
			}
		}
		for tick := range 80 {
			for _, h := range []*harbour{quiet, asked} {
				if x := float64(tick / 4); tick%20 == 10 {
					h.water(h.pool(cells, x, 1, 3, 8))
					ask()
					h.rock(mask, x, 3, 1, 1)
					ask()
				}
				h.tick()
			}
			ask()
			for x := 1.0; x < 30 && tick%8 == 7; x += 2 {
				if got, want := asked.sample(x, 2, 0), quiet.sample(x, 2, 0); got != want {
					t.Fatalf("at %v s the sample at %v is %+v, want %+v", s.Time(), x, got, want)
				}
			}
		}
		for i, crate := range quiet.crates {
			expect.Equal(t, "a crate", *asked.crates[i].Get(), *crate.Get())
		}
	})
}

func TestWarmTickOfAHarbourAllocatesNothing(t *testing.T) {
	inSettings(t, []setting{{c.TopDown(32), 0}, {c.World3D(1), 0}, {c.SideOn(32), 0}}, func(t *testing.T, s stage) {
		h := newHarbour(s)
		ticks := func() {
			for range 40 {
				h.tick()
				h.sample(13, 2, 0)
				h.sheltered(11, 2, 0)
			}
		}
		for range 14 { // until waves have filled it
			ticks()
		}
		expect.Equal(t, "allocations in 40 ticks", testing.AllocsPerRun(8, ticks), 0)
	})
}
