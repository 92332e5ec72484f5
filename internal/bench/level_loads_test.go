package bench

import (
	"image/color"
	"math"
	"math/rand/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/systems"
)

// levelLoads has joins, solids, tides and cuts.
func levelLoads() []load {
	above, side, solid := c.TopDown(32), c.SideOn(32), c.World3D(1)
	return []load{
		{"dyes200", above, dyes},
		{"chunks", above, chunks},
		{"stars2000", c.TopDown(8), stars},
		{"blots", above, blots},
		{"tide", c.TopDown(16), tide},
		{"marina", above, marina},
		{"digging", side, digging},
		{"brush", above, brush},
		{"bucket", above, bucket},
		{"cuts128", above, cuts(128)},
		{"cuts4096", above, cuts(4096)},
		{"stairs16", solid, terraces(16, 1)},
		{"marsh200", solid, marsh},
		{"skerries30", c.TopDown(10), skerries(30)},
		{"skerries300", c.TopDown(10), skerries(300)},
		{"skerries30-3d", solid, skerries(30)},
		{"skerries300-3d", solid, skerries(300)},
	}
}

// dyes is the 200 puddles, each with a colour and a level of its own.
func dyes(g *game) {
	addPuddles(g, 10, func(i int, shape c.Shape) {
		material := c.Pond()
		material.DeepColor = color.RGBA{R: uint8(i), G: uint8(200 - i), B: 99, A: 255}
		g.water(c.Water{Shape: shape, Material: material, Level: -float64(i) / 1000})
	})
}

// chunks streams a windy map of four materials in chunks of 32² tiles, under a turned camera.
func chunks(g *game) {
	const side, size, kept = 32, 16, 8
	materials := [...]c.Material{c.Lake(), c.Pond(), c.Tropical(), c.Swamp()}
	var loaded [kept][kept]systems.Handle[c.Water]
	loadColumn := func(x int) {
		for y := range kept {
			loaded[x%kept][y].Remove()
			loaded[x%kept][y] = g.water(c.Water{
				Shape:    c.Cells(side, side, size, func(col, row int) bool { return lakes(x*side+col, y*side+row) }),
				Position: c.Vec{float64(x), float64(y)}.Mul(side * size), Material: materials[(x/2+y/2)%len(materials)],
				Sea: c.Sea{WindSpeed: 4},
			})
		}
	}
	for x := range kept {
		loadColumn(x)
	}
	g.step = func(tick int) {
		g.look(700+8*float64(tick), 1600, 1, 0.3)
		if tick > 0 && 8*tick%(side*size) == 0 {
			loadColumn(kept - 1 + 8*tick/(side*size))
		}
	}
}

// stars is 2,000 polygons on a spiral, of which a few hundred show, with a swimmer in every tenth.
func stars(g *game) {
	var outline []c.Point
	for corner := range 14 {
		sin, cos := math.Sincos(float64(corner) * math.Pi / 7)
		outline = append(outline, c.Point{cos, sin}.Mul(float64(44-16*(corner%2))))
	}
	star := c.Polygon(outline)
	for i := range 2000 {
		sin, cos := math.Sincos(2.4 * float64(i))
		centre := c.Vec{cos, sin}.Mul(50 * math.Sqrt(float64(i)))
		g.water(c.Water{Shape: star, Position: centre})
		if i%10 == 0 {
			swimmer := g.body(c.Body{Position: centre, Size: c.Vec{4, 4}})
			g.also(func(tick int) { swimmer.Get().Position[0] = centre[0] + 9*math.Sin(float64(tick)/90) })
		}
	}
	g.also(func(tick int) { g.look(-1500+3*float64(tick%400), -540, 1, 0) })
}

// blots spills a round water among 20 floaters at every tenth tick, until hundreds overlap.
func blots(g *game) {
	var outline []c.Point
	for corner := range 24 {
		sin, cos := math.Sincos(float64(corner) * math.Pi / 12)
		outline = append(outline, c.Point{cos, sin}.Mul(70))
	}
	blot, random := c.Polygon(outline), rand.New(rand.NewPCG(5, 6))
	spill := func() c.Vec {
		at := c.Vec{1920 * random.Float64(), 1080 * random.Float64()}
		g.water(c.Water{Shape: blot, Position: at, Current: c.Stream(c.Point{0.3, 0})})
		return at
	}
	for i := range 200 {
		if at := spill(); i%10 == 0 {
			g.body(c.Body{Position: at, Size: c.Vec{12, 12, 12}, Floats: true})
		}
	}
	g.step = func(tick int) {
		if tick%10 == 0 && tick < 5000 {
			spill()
		}
	}
}

// tide rises and falls on a windy coast.
func tide(g *game) {
	bed := c.DepthFunc(c.Area{Width: 1920, Height: 1080}, 4, func(x, y float64) float64 { return (x-700)/200 + math.Sin(y/90)*math.Cos(x/130) })
	sea := g.water(c.Water{Shape: c.Everywhere(), Depth: bed, Material: c.Tropical(), Sea: c.Sea{WindSpeed: 7}})
	g.step = func(tick int) { sea.Get().Level = 1.5 * math.Sin(float64(tick)/40) }
}

// marina has 200 posts, 4 turning gates and 40 drifting boats that are dry inside, in the rain.
func marina(g *game) {
	g.water(c.Water{Shape: c.Rect(0, 0, 1920, 1080), Depth: c.Shelf(3, 0), Current: c.Stream(c.Point{0.2, 0.05})})
	for i := range 200 {
		g.solid(c.Solid{Shape: c.Rect(0, 0, 12, 12), Position: c.Vec{float64(40 + i%40*46), float64(100 + i/40*220)}})
	}
	for i := range 4 {
		gate := g.solid(c.Solid{Shape: c.Rect(-70, -6, 140, 12), Position: c.Vec{float64(300 + 400*i), 430}})
		g.also(func(tick int) { gate.Get().Heading = float64(tick) / 100 })
	}
	hull := c.Polygon([]c.Point{{-40, -16}, {20, -16}, {40, 0}, {20, 16}, {-40, 16}})
	for i := range 40 {
		boat := g.body(c.Body{Position: c.Vec{float64(100 + i%10*160), float64(190 + i/10*220)}, Size: c.Vec{80, 32, 16}, Heading: float64(i), Floats: true})
		_, err := g.AddShelter(c.Shelter{Shape: hull, Dry: true, On: boat.ID()})
		expect.NoError(g.tb, err)
	}
	expect.NoError(g.tb, g.SetWeather(c.Conditions{Rain: 0.7}, 0))
}

// digging scrolls through side-on caves with air pockets, digs at every fifth tick, and has a lift that never stops.
func digging(g *game) {
	rock := func(col, row int) bool { return !lakes(3*col, 4*row) }
	wet := func(col, row int) bool { return !rock(col, row) && (row%24 > 7 || col%31 < 4) }
	water := g.water(c.Water{Shape: c.Cells(1024, 256, 16, wet), Level: -0.125})
	ground, lift := g.solid(c.Solid{Shape: c.Cells(1024, 256, 16, rock)}), g.solid(c.Solid{Shape: c.Rect(0, 0, 64, 16)})
	g.step = func(tick int) {
		tick %= 2000
		g.look(6*float64(tick), 900, 1, 0)
		lift.Get().Position = c.Vec{6*float64(tick) + 500, 1400 + 200*math.Sin(float64(tick)/50)}
		if col, row := 60+tick*3/8, 80+tick%20; tick%5 == 0 {
			g.edit(&ground.Get().Shape, col, row, false)
			g.edit(&water.Get().Shape, col, row, true)
			g.Splash(c.Vec{16 * float64(col), 16 * float64(row)}, 1)
		}
	}
}

// brush paints water into a mask of 2,048² pixels at every tick.
func brush(g *game) {
	shade := func(wet bool) color.RGBA {
		if wet {
			return color.RGBA{R: 255, G: 255, B: 255, A: 255}
		}
		return color.RGBA{}
	}
	mask := gputest.Paint(2048, 2048, func(x, y int) color.RGBA { return shade(lakes(x/5, y/5)) })
	dab := gputest.Paint(16, 16, func(x, y int) color.RGBA { return shade(math.Hypot(float64(x)-7.5, float64(y)-7.5) < 8) })
	water := g.water(c.Water{Shape: c.Mask(mask, c.Area{Width: 4096, Height: 4096})})
	g.step = func(tick int) {
		var err error
		water.Get().Shape, err = water.Get().Shape.WithMask(2*tick%940, 260+int(200*math.Sin(float64(tick)/40)), dab)
		expect.NoError(g.tb, err)
	}
}

// bucket carries a small water over the map of lakes.
func bucket(g *game) {
	g.water(c.Water{Shape: c.Cells(512, 512, 32, lakes)})
	carried := g.water(c.Water{Shape: c.Rect(0, 0, 50, 50), Material: c.Swamp()})
	g.step = func(tick int) {
		carried.Get().Position = c.Vec{float64(3 * tick % 1900), 500 + 300*math.Sin(float64(tick)/70)}
	}
}

// cuts jumps to a new place on a windy map of so many tiles a side, at every tick.
func cuts(side int) func(*game) {
	return func(g *game) {
		g.water(c.Water{Shape: c.Cells(side, side, 128, func(col, row int) bool { return lakes(4*col, 4*row) }), Sea: c.Sea{WindSpeed: 6}})
		random, room := rand.New(rand.NewPCG(3, 4)), float64(side*128-1920)
		g.step = func(int) { g.look(room*random.Float64(), room*random.Float64(), 1, 0) }
	}
}

// marsh flies over 200 ponds at one level.
func marsh(g *game) {
	for i := range 200 {
		g.water(c.Water{Shape: c.Rect(float64(i%10*9-45), float64(-i/10*9), 5+float64(i%3), 5+float64(i%4))})
	}
	g.step = func(tick int) {
		z := 20 - float64(tick%900)/8
		g.view.Camera = c.Camera{Eye: c.Vec{0, 9, z}, Target: c.Vec{0, 0, z - 25}}
	}
}
