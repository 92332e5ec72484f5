package bench

import (
	"math"
	"math/rand/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/systems"
)

func waveLoads() []load {
	above, side, solid := c.TopDown(32), c.SideOn(32), c.World3D(32)
	return []load{
		{"splashes1", above, splashes(1)},
		{"splashes4", above, splashes(4)},
		{"splashes1024", above, splashes(1024)},
		{"splashes4096", above, splashes(4096)},
		{"calm-side", side, swimmers(0)},
		{"crowd20-side", side, swimmers(20)},
		{"crowd200-side", side, swimmers(200)},
		{"crowd2000-side", side, swimmers(2000)},
		{"calm-3d", solid, crowd(0)},
		{"crowd20-3d", solid, crowd(20)},
		{"crowd200-3d", solid, crowd(200)},
		{"crowd2000-3d", solid, crowd(2000)},
		{"river200", above, river},
		{"army2000", above, army},
	}
}

// splashes throws so many stones a second into a pond that fills the screen.
func splashes(rate int) func(*game) {
	return func(g *game) {
		g.water(c.Water{Shape: c.Rect(0, 0, 1920, 1080)})
		random := rand.New(rand.NewPCG(1, 2))
		g.step = func(tick int) {
			for range (tick+1)*rate/60 - tick*rate/60 {
				g.Splash(c.Vec{1920 * random.Float64(), 1080 * random.Float64()}, 1)
			}
		}
	}
}

// drive adds so many bodies of a size, and puts each in its place at every tick.
func (g *game) drive(count int, size c.Vec, at func(i, tick int) c.Vec) {
	bodies := make([]systems.Handle[c.Body], count)
	for i := range bodies {
		bodies[i] = g.body(c.Body{Position: at(i, 0), Size: size})
	}
	g.also(func(tick int) {
		for i, body := range bodies {
			body.Get().Position = at(i, tick)
		}
	})
}

// swimmers go to and fro in a side-on lake. A third of them dive, and jump out as they come up.
func swimmers(count int) func(*game) {
	return func(g *game) {
		g.water(c.Water{Shape: c.Rect(0, 400, 1920, 680)})
		g.drive(count, c.Vec{24, 24}, func(i, tick int) c.Vec {
			turn, depth := float64(tick)/150+float64(i), 0.0
			if i%3 == 0 {
				depth = 110 + 150*math.Sin(2*turn)
			}
			return c.Vec{250 + float64(i*397%1420) + 200*math.Cos(turn), 400 + depth}
		})
	}
}

// river is the crowd in a current that a map gives.
func river(g *game) {
	current := c.FlowFunc(c.Area{Width: 1920, Height: 1080}, 16, func(x, y float64) c.Point {
		return c.Point{1.5 * math.Sin(math.Pi*y/1080), 0.3 * math.Sin(x/200)}
	})
	g.water(c.Water{Shape: c.Rect(0, 0, 1920, 1080), Current: current})
	g.drive(200, c.Vec{24, 24}, wading)
}

// army wades all over a map of lakes a hundred screens large, which takes the wave field to its cap.
func army(g *game) {
	tiles(0, false)(g)
	g.drive(2000, c.Vec{24, 24}, func(i, tick int) c.Vec {
		return wading(i, tick).Add(c.Vec{float64(i % 8 * 1800), float64(i / 8 % 14 * 1000)})
	})
}
