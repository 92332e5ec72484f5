package bench

import (
	"math"
	"math/rand/v2"

	c "github.com/squall/squall/components"
)

// skerries is a gale on a coast of shoals, with so many rocks in 300 m square and a third as many boats.
func skerries(rocks int) func(*game) {
	return func(g *game) {
		metre, in3D := g.Space().UnitsPerMetre, g.Space().Axes == c.AxesWorld3D
		side := 400 * metre * math.Sqrt(float64(rocks)/30)
		g.water(c.Water{
			Shape: c.Everywhere(), Material: c.Ocean(), Sea: c.Sea{WindSpeed: 17, Fetch: 30000, Swell: c.Swell{Height: 2, Period: 9, Direction: 2}},
			Depth: c.DepthFunc(c.Area{X: -side / 2, Y: -side / 2, Width: side, Height: side}, metre, func(x, y float64) float64 {
				x, y = x/metre, y/metre
				return 4.5 + 4*math.Sin(x/23+2*math.Sin(y/41))*math.Cos(y/19+1) + 2*math.Sin((x+y)/61)
			}),
		})
		random := rand.New(rand.NewPCG(5, 1))
		anywhere := func() float64 { return (random.Float64() - 0.5) * 300 }
		for range rocks {
			g.solid(c.Solid{Shape: c.Rect(anywhere()*metre, anywhere()*metre, 3*metre, 2*metre)})
		}
		for i := range rocks / 3 {
			x, y := anywhere(), anywhere()
			boat := g.body(c.Body{Size: onMap(g.Space(), 6, 2.4, 1)})
			g.also(func(tick int) {
				turn := float64(i) + float64(tick)/200
				boat.Get().Position, boat.Get().Heading = onMap(g.Space(), x+25*math.Cos(turn), y+25*math.Sin(turn), 0), turn+math.Pi/2
			})
		}
		g.also(func(tick int) {
			if t := float64(tick%1800) / 60; in3D {
				g.view.Camera = c.Camera{Eye: c.Vec{3 * t, 7, 60 - 4*t}, Target: c.Vec{3*t + 10, 2, 20 - 4*t}}
			}
		})
	}
}

// onMap returns the game's position for metres along the map and up.
func onMap(space c.Space, x, y, up float64) c.Vec {
	if space.Axes == c.AxesWorld3D {
		y, up = up, y
	}
	return c.Vec{x, y, up}.Mul(space.UnitsPerMetre)
}
