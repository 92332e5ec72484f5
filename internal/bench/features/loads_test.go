package features

import (
	"image/color"
	"math"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
)

// waterTable is the metres from the top of a side-on level down to its lakes.
const waterTable = 12

// features gives the numbers of a small level.
func features() []feature {
	above, side, solid := c.TopDown(metre), c.SideOn(metre), c.World3D(metre)
	return []feature{
		{"still", above, all(lakes)},
		{"ripples", above, all(lakes, rings)},
		{"splashes", above, all(lakes, splashes)},
		{"splashes-side", side, all(lakes, splashes)},
		{"wakes", above, all(lakes, boats)},
		{"wakes-side", side, all(lakes, boats)},
		{"floaters", above, all(lakes, crates)},
		{"floaters-side", side, all(lakes, crates)},
		{"solids", above, all(lakes, piers)},
		{"solids-side", side, all(lakes, piers)},
		{"shelters", solid, all(lakes, roofs, boats)},
		{"river", above, all(river)},
		{"river-floaters", solid, all(river, crates)},
		{"caves", side, all(caves)},
		{"caves-floaters", side, all(caves, crates)},
		{"falls", solid, all(lakes, falls)},
		{"lamps", above, all(lakes, lamps)},
		{"surf", solid, all(shoals, crates)},
		{"surf-boats", above, all(shoals, boats)},
		{"weather", solid, all(ponds, changeable)},
		{"lightning", solid, all(lakes, strikes)},
		{"sample", above, all(lakes, samples)},
		{"sample-side", side, all(lakes, samples)},
		{"sample-surf", solid, all(shoals, samples)},
		{"raycast", solid, all(ponds, rays)},
		{"raycast-surf", solid, all(shoals, rays)},
		{"raycast-river", solid, all(river, rays)},
		{"loudness", solid, all(shoals, falls, listeners)},
		{"snapshot", above, all(ponds, piers, lamps, captures)},
		{"snapshot-river", above, all(river, captures)},
	}
}

func all(parts ...func(*level)) func(*level) {
	return func(l *level) {
		for _, part := range parts {
			part(l)
		}
	}
}

// hills is a height from about −1 to 1.
func hills(x, y float64) float64 {
	return 0.6*math.Sin(x/7+1.5*math.Cos(y/11)) + 0.4*math.Cos(y/5+math.Sin(x/13))
}

// cells returns a map of half-metre tiles.
func (l *level) cells(holds func(x, y float64) bool) c.Shape {
	return c.Cells(int(2*l.size.X()), int(2*l.size.Y()), metre/2, func(col, row int) bool { return holds(float64(col)/2, float64(row)/2) })
}

func (l *level) bed(depthAt func(x, y float64) float64) c.Depth {
	return c.DepthFunc(l.area(), metre/2, func(x, y float64) float64 { return depthAt(x/metre, y/metre) })
}

// lakes is one water of tiles, on four fifths of the level.
func lakes(l *level) {
	holds := func(x, y float64) bool { return hills(x, y) < 0.5 }
	if l.Space().Axes == c.AxesSideOn {
		holds = func(x, y float64) bool { return y >= waterTable && y < waterTable+5-10*hills(x, 0) }
	}
	add(l, l.AddWater, c.Water{Shape: l.cells(holds)})
}

// ponds is 20 waters, each at a level of its own.
func ponds(l *level) {
	for range 20 * l.times {
		add(l, l.AddWater, c.Water{Shape: c.Rect(0, 0, 7*metre, 5*metre), Position: l.anywhere(2 * l.random.Float64())})
	}
}

// shoals is a sea in a wind of 11 m/s, which breaks on islets.
func shoals(l *level) {
	depth := l.bed(func(x, y float64) float64 { return 2.5 - 4*hills(x/2, y/2) })
	add(l, l.AddWater, c.Water{Shape: c.Everywhere(), Depth: depth, Sea: c.Sea{WindSpeed: 11, Fetch: 20000}})
}

// river has 4 springs, which flood a slope of hollows.
func river(l *level) {
	depth := l.bed(func(x, y float64) float64 { return (x-l.size.X()/2)/60 - hills(x, y) })
	add(l, l.AddWater, c.Water{Shape: c.Rect(0, 0, l.area().Width, l.area().Height).WithOpenEdges(), Depth: depth, Flows: true})
	for range 4 * l.times {
		add(l, l.AddSpring, c.Spring{Position: l.anywhere(0), Rate: 1.5})
	}
}

// caves has 4 springs over flooded rock, which is dug twice a second.
func caves(l *level) {
	rock := add(l, l.AddSolid, c.Solid{Shape: l.cells(func(x, y float64) bool { return hills(2*x, 3*y) > 0.25 })})
	add(l, l.AddWater, c.Water{Shape: l.cells(func(_, y float64) bool { return y > waterTable }), Flows: true})
	for range 4 * l.times {
		add(l, l.AddSpring, c.Spring{Position: l.anywhere(9), Rate: 0.4})
	}
	l.atRate(2, func() {
		at := l.anywhere(-9 * l.random.Float64()).Mul(2 / metre)
		shape, err := rock.Get().Shape.WithCell(int(at.X()), int(at.Y()), false)
		expect.NoError(l.tb, err)
		rock.Get().Shape = shape
	})
}

// rings adds 30 a second.
func rings(l *level) {
	l.atRate(30, func() {
		// Those on land are refused.
		_ = l.AddRipple(c.Ripple{Centre: l.anywhere(0), Amplitude: 0.03, Speed: 0.8, Width: 0.4, Frequency: 10, Lifetime: 4})
	})
}

// splashes makes 10 a second.
func splashes(l *level) { l.atRate(10, func() { l.Splash(l.anywhere(0), 2*l.random.Float64()) }) }

// boats is 10 of 4 m, which the game drives at up to 3 m/s. Every other one is dry inside.
func boats(l *level) {
	for i := range 10 * l.times {
		centre, size := l.anywhere(0), l.vec(4, 1.5, 1)
		boat := add(l, l.AddBody, c.Body{Position: centre, Size: size})
		if i%2 == 0 {
			add(l, l.AddShelter, c.Shelter{Shape: c.Rect(-metre, -metre/2, 2*metre, metre), Dry: true, On: boat.ID()})
		}
		l.steps = append(l.steps, func() {
			turn, body := l.Time()/2+float64(i), boat.Get()
			if body.Position = centre.Add(l.vec(6*math.Cos(turn), 0, 0)); l.Space().Axes != c.AxesSideOn {
				body.Position, body.Heading = body.Position.Add(l.vec(0, 6*math.Sin(turn), 0)), turn+math.Pi/2
			}
		})
	}
}

// crates is 50 that float.
func crates(l *level) {
	for range 50 * l.times {
		add(l, l.AddBody, c.Body{Position: l.anywhere(0.5), Size: l.vec(0.8, 0.6, 0.6), Floats: true})
	}
}

// piers is 100 solids, of which 2 swing.
func piers(l *level) {
	for i := range 100 * l.times {
		pier := add(l, l.AddSolid, c.Solid{Shape: c.Rect(0, -metre, 0.4*metre, 2*metre), Position: l.anywhere(0)})
		if i%50 == 0 {
			l.steps = append(l.steps, func() { pier.Get().Heading = math.Sin(l.Time()) })
		}
	}
}

// roofs is 100, in a downpour.
func roofs(l *level) {
	for range 100 * l.times {
		add(l, l.AddShelter, c.Shelter{Shape: c.Rect(0, 0, 3*metre, 2*metre), Position: l.anywhere(3), Height: metre})
	}
	expect.NoError(l.tb, l.SetWeather(c.Conditions{Rain: 1}, 0))
}

// falls is 5 that are placed.
func falls(l *level) {
	for range 5 * l.times {
		foot := l.anywhere(0)
		add(l, l.AddWaterfall, c.Waterfall{Lip: foot.Add(l.vec(1, 0, 4)), Foot: foot, Width: 2 * metre})
	}
}

// lamps is 100 that flicker.
func lamps(l *level) {
	for range 100 * l.times {
		lamp := add(l, l.AddLamp, c.Lamp{Position: l.anywhere(1), Color: color.RGBA{R: 255, G: 170}})
		l.steps = append(l.steps, func() { lamp.Get().Color.B++ })
	}
}

// changeable is on its way from calm to a tempest.
func changeable(l *level) {
	expect.NoError(l.tb, l.SetWeather(c.Calm(), 0))
	expect.NoError(l.tb, l.SetWeather(c.Tempest(), 30))
}

// strikes is 2 bolts a second.
func strikes(l *level) {
	l.atRate(2, func() {
		_, err := l.Strike(l.anywhere(80), l.anywhere(0))
		expect.NoError(l.tb, err)
	})
}

// samples is 200 at each tick.
func samples(l *level) { l.atRate(200*60, func() { l.Sample(l.anywhere(-0.5)) }) }

// rays is 10 at each tick, from 6 m up to a place within 30 m.
func rays(l *level) {
	l.atRate(10*60, func() {
		l.Raycast(l.anywhere(6), l.vec(40*l.random.Float64()-20, 40*l.random.Float64()-20, -6))
	})
}

// listeners is one at each tick.
func listeners(l *level) { l.atRate(60, func() { l.Loudness(l.anywhere(2)) }) }

// captures copies the world into a scene at each tick.
func captures(l *level) {
	var saved scene.Scene
	l.steps = append(l.steps, func() { saved.Capture(l.World) })
}
