package systems_test

import (
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

// waterfall adds one 2 m wide that falls by 3 m into a pool, and returns its foot.
func (s stage) waterfall() c.Vec {
	s.water(s.pool(rect, 0, 0, 20, 4))
	fall := c.Waterfall{Lip: s.place(9, 2, 3), Foot: s.afloat(10), Width: 2 * s.space.UnitsPerMetre}
	if s.sideOn() {
		fall.Lip = s.place(10, -3, 0)
	}
	mustAdd(s.t, s.AddWaterfall, fall)
	return fall.Foot
}

func TestWaterfallStirsItsPoolAndPushesBodiesDown(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		foot := s.waterfall()
		expect.Over(t, "the waves 2 m from its foot", s.roughest(12, 2, 4), 0.003)

		// A board 0.5 m square takes 0.15 m³ a second, at the speed of a fall of 3 m.
		size := s.vec(0.5, 0.5, 0.5)
		if s.sideOn() {
			size[2] = size[0]
		}
		over := s.space.UnitsPerMetre * 0.5
		up := map[bool]c.Vec{true: {0, -over, 0}, false: s.vec(0, 0, 0.5)}[s.sideOn()]
		board := s.body(c.Body{Position: foot.Add(up), Size: size, Density: 2})
		s.wait(0.1)
		if s.space.Axes != c.AxesTopDown {
			expect.Near(t, "the newtons on it", board.Get().Force.Dot(up.Normalize()), -150*math.Sqrt(2*9.81*2.25), 10)
		}
		expect.Under(t, "its acceleration upwards", board.Get().Acceleration.Dot(up), 0)
		expect.Near(t, "the radius that the sheet parts round", s.frame().Falls[0].Partings[0].Radius, 0.25, 1e-6)
	})
}

func TestFlowingWaterFallsOverACliff(t *testing.T) {
	inSettings(t, fromAbove(), func(t *testing.T, s stage) {
		s.water(s.valley(24, 8, 0.25, 24, func(x, y float64) float64 {
			if x > 12 {
				return 1
			}
			return -3 - max(math.Abs(y-4)-1.5, 0)
		}))
		s.spring(6, 4, 1)
		s.wait(25)
		falls := s.frame().Falls
		expect.Equal(t, "the falls", len(falls), 1)
		expect.Near(t, "its rate", falls[0].Rate, 1, 0.15)
		expect.Near(t, "its width", 2*falls[0].Across.Len(), 3.2, 0.4)
		expect.Near(t, "its height", falls[0].Top-falls[0].Bottom, 3, 0.4)
		expect.Near(t, "its lip", falls[0].Lip.X-s.away, 12, 0.3)
	})
}

func TestBadWaterfallsAreRefused(t *testing.T) {
	s := inOneSetting(t, c.World3D(1))
	for want, fall := range map[string]c.Waterfall{
		"Width":          {Lip: c.Vec{0, 3, 0}, Foot: c.Vec{1, 0, 0}},
		"Rate":           {Lip: c.Vec{0, 3, 0}, Foot: c.Vec{1, 0, 0}, Width: 1, Rate: -1},
		"put it lower":   {Foot: c.Vec{1, 3, 0}, Width: 1},
		"straight under": {Lip: c.Vec{0, 3, 0}, Width: 1},
	} {
		_, err := s.AddWaterfall(fall)
		expect.Error(t, err, want)
	}
}

func TestLoudnessFollowsFallsSurfAndRain(t *testing.T) {
	inSettings(t, everySetting(), func(t *testing.T, s stage) {
		expect.Equal(t, "that of an empty world", s.Loudness(s.afloat(0)).Falls, 0)
		s.waterfall()
		roof, _ := s.block(rect, 30, -4, 4, 8)
		s.shelter(c.Shelter{Shape: roof, Position: s.vec(0, 0, 3), Height: s.space.UnitsPerMetre})
		expect.NoError(t, s.SetWeather(c.Conditions{Rain: 0.8}, 0))
		s.wait(0.1)
		expect.Over(t, "the fall at its foot", s.Loudness(s.afloat(10)).Falls, 0.8)
		expect.Near(t, "the fall at twice the distance", s.Loudness(s.afloat(210)).Falls/s.Loudness(s.afloat(110)).Falls, 0.5, 0.02)
		expect.Equal(t, "the rain", s.Loudness(s.afloat(10)).Rain, 0.8)
		expect.Under(t, "the rain under a roof", s.Loudness(s.afloat(32)).Rain, 0.4)
		expect.Equal(t, "the surf of a pond", s.Loudness(s.afloat(1)).Surf, 0)

		s = s.fresh()
		sea := c.Water{Position: s.place(0, 0, 0), Sea: c.Sea{WindSpeed: 4}, Depth: c.Shelf(6, 60)}
		metre := s.space.UnitsPerMetre
		sea.Shape = c.Polygon([]c.Point{{0, 0}, {900 * metre, 0}, {900 * metre, 900 * metre}, {0, 900 * metre}})
		shore := s.place(0, 450, 0)
		if s.sideOn() {
			sea.Shape, shore = c.Polygon([]c.Point{{0, 0}, {900 * metre, 0}, {900 * metre, 90 * metre}}), s.place(0, 0, 0)
		}
		water := s.water(sea)
		s.wait(0.1)
		breeze, inland := s.Loudness(shore).Surf, s.Loudness(shore.Sub(s.vec(20, 0, 0))).Surf
		expect.Over(t, "the surf 20 m inland", inland, 0.02)
		expect.Over(t, "the surf on the shore", breeze, inland)
		water.Get().Sea.WindSpeed = 12
		s.wait(0.1)
		expect.Over(t, "the surf in a stronger wind", s.Loudness(shore).Surf, breeze)
	})
}

func TestAWaterfallsLipRunsAlongItsEdge(t *testing.T) {
	s := inOneSetting(t, c.TopDown(1))
	fall := c.Waterfall{Lip: c.Vec{0, 0}, Foot: c.Vec{4, 4}, Edge: c.Point{-5, 0}, Width: 6}
	mustAdd(t, s.AddWaterfall, fall)
	// This is halfway down the sheet, and would be beside one that was square to its way.
	s.body(c.Body{Position: c.Vec{4.5, 2}, Size: c.Vec{0.4, 0.4, 1}})
	s.wait(0.1)
	placed := s.frame().Falls[0]
	expect.Equal(t, "from the middle of its lip to an end", [2]float64{placed.Across.X, placed.Across.Y}, [2]float64{-3, 0})
	expect.Near(t, "how far along the lip it parts", placed.Partings[0].Across, -2.5, 1e-6)

	fall.Edge = c.Point{1, 1}
	_, err := s.AddWaterfall(fall)
	expect.Error(t, err, "Waterfall.Edge runs from the Lip to the Foot")
}
