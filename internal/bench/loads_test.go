package bench

import (
	"math"
	"math/rand/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

func commonLoads() []load {
	above, side, solid := c.TopDown(32), c.SideOn(32), c.World3D(1)
	return []load{
		{"nothing", above, func(*game) {}},
		{"calm", above, crowd(0)},
		{"calm-low", above, atQuality(plugin.QualityLow, crowd(0))},
		{"calm-high", above, atQuality(plugin.QualityHigh, crowd(0))},
		{"calm-side-low", side, atQuality(plugin.QualityLow, crowd(0))},
		{"crowd200-low", above, atQuality(plugin.QualityLow, crowd(200))},
		{"crowd20", above, crowd(20)},
		{"crowd200", above, crowd(200)},
		{"crowd2000", above, crowd(2000)},
		{"puddles2", above, puddles(1, false)},
		{"puddles200", above, puddles(10, false)},
		{"puddles200as1", above, puddles(10, true)},
		{"pools2", side, puddles(1, false)},
		{"pools200", side, puddles(10, false)},
		{"pools200as1", side, puddles(10, true)},
		{"tiles", above, tiles(0, false)},
		{"tiles-edit", above, tiles(0, true)},
		{"tiles-wind", above, tiles(6, false)},
		{"tiles-wind-edit", above, tiles(6, true)},
		{"storm-top", above, stormy(c.Rect(200, 200, 1500, 700))},
		{"storm-side", side, stormy(c.Rect(200, 700, 1500, 300))},
		{"zoom", above, zoomOut},
		{"terraces1", solid, terraces(1, 4)},
		{"terraces16", solid, terraces(16, 4)},
	}
}

func atQuality(quality plugin.Quality, setUp func(*game)) func(*game) {
	return func(g *game) {
		g.view.Quality = quality
		setUp(g)
	}
}

// wading returns where one of a crowd is, going round in circles on the screen.
func wading(i, tick int) c.Vec {
	sin, cos := math.Sincos(float64(tick)/150 + float64(i))
	return c.Vec{250 + float64(i*397%1420) + 200*cos, 250 + float64(i*211%580) + 200*sin}
}

// crowd wades in a pond that fills the screen.
func crowd(count int) func(*game) {
	return func(g *game) {
		g.water(c.Water{Shape: c.Rect(0, 0, 1920, 1080)})
		if g.Space().Axes != c.AxesWorld3D {
			g.drive(count, c.Vec{24, 24}, wading)
			return
		}
		g.view.Camera = c.Camera{Eye: c.Vec{960, 400, 1200}, Target: c.Vec{960, 0, 640}}
		g.drive(count, c.Vec{24, 24, 24}, func(i, tick int) c.Vec {
			at := wading(i, tick)
			return c.Vec{at.X(), 0, at.Y()}
		})
	}
}

// puddles covers a quarter of the screen with rows of square pools, and splashes one at each tick.
func puddles(rows int, asOne bool) func(*game) {
	return func(g *game) {
		if asOne {
			g.water(c.Water{Shape: c.Cells(4*rows, 2*rows, 540/float64(rows), func(col, row int) bool { return col%2 == 0 && row%2 == 1 })})
		}
		addPuddles(g, rows, func(_ int, shape c.Shape) {
			if !asOne {
				g.water(c.Water{Shape: shape})
			}
		})
	}
}

func addPuddles(g *game, rows int, add func(i int, shape c.Shape)) {
	side, random := 540/float64(rows), rand.New(rand.NewPCG(1, 2))
	corner := func(col, row int) (x, y float64) { return float64(2*col) * side, float64(2*row+1) * side }
	for i := range 2 * rows * rows {
		x, y := corner(i%(2*rows), i/(2*rows))
		add(i, c.Rect(x, y, side, side))
	}
	g.step = func(int) {
		x, y := corner(random.IntN(2*rows), random.IntN(rows))
		g.Splash(c.Vec{x + side/2, y + 2}, 0.3)
	}
}

func lakes(col, row int) bool {
	x, y := float64(col), float64(row)
	return math.Sin(0.11*x)+math.Sin(0.13*y+2*math.Sin(0.05*x)) > -0.3
}

// tiles scrolls over a map of lakes, and may flood or drain a tile in sight at every fifth tick.
func tiles(wind float64, edits bool) func(*game) {
	return func(g *game) {
		water := g.water(c.Water{Shape: c.Cells(512, 512, 32, lakes), Sea: c.Sea{WindSpeed: wind, Fetch: 2000}})
		g.step = func(tick int) {
			tick %= 1500 // before it leaves the map
			g.look(9*float64(tick), 4*float64(tick), 1, 0)
			if col := 40 + tick/5; edits && tick%5 == 0 {
				g.edit(&water.Get().Shape, col, 25, !lakes(col, 25))
			}
		}
	}
}

// zoomOut pulls back from that map to a tenth of its size.
func zoomOut(g *game) {
	tiles(0, false)(g)
	g.step = func(tick int) { g.look(0, 0, math.Pow(0.97, float64(min(max(tick-leadIn-warmUp, 0), 75))), 0) }
}

func stormy(shape c.Shape) func(*game) {
	return func(g *game) {
		g.water(c.Water{Shape: shape})
		expect.NoError(g.tb, g.SetWeather(c.Tempest(), 0))
		weather := g.Weather().Get()
		weather.Focus, weather.Reach = c.Vec{960, 700}, 50
	}
}

// terraces is paddy fields four to a row, with a step up after every so many.
func terraces(count, perLevel int) func(*game) {
	return func(g *game) {
		for i := range count {
			field := c.Rect(float64(i%4*8-15), float64(-i/4*8-10), 6, 6)
			g.water(c.Water{Shape: field, Position: c.Vec{0, float64(i/perLevel*perLevel) / 8, 0}})
		}
		g.view.Camera = c.Camera{Eye: c.Vec{0, 12, 12}, Target: c.Vec{0, 0, -15}}
	}
}
