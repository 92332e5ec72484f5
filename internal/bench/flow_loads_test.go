package bench

import (
	"math"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

func flowLoads() []load {
	return []load{
		{"flood", c.TopDown(32), func(g *game) { g.flood(6) }},
		{"flood-at-rest", c.TopDown(32), func(g *game) { g.flood(0) }},
		{"flood-side", c.SideOn(32), (*game).floodedCaves},
		{"falls20", c.TopDown(32), (*game).falls},
	}
}

// flood covers the screen with flowing water, in cells of 8 pixels. Springs on its left feed drains on its right.
func (g *game) flood(rate float64) {
	area := c.Area{Width: 1920, Height: 1080}
	g.water(c.Water{Shape: c.Rect(0, 0, area.Width, area.Height), Flows: true, Depth: c.DepthFunc(area, 8, func(x, y float64) float64 { return lumps(x/16, y/16) - 0.5 })})
	for i := range 12 {
		_, err := g.AddSpring(c.Spring{Position: c.Vec{60 + 1800*float64(i%2), 90 + 180*float64(i/2)}, Rate: rate * float64(1-i%2*2)})
		expect.NoError(g.tb, err)
	}
}

// floodedCaves is a screen of 16-pixel tiles, whose upper half begins full and pours into the lower.
func (g *game) floodedCaves() {
	_, err := g.AddSolid(c.Solid{Shape: c.Cells(120, 68, 16, inRock)})
	expect.NoError(g.tb, err)
	g.water(c.Water{Shape: c.Cells(120, 68, 16, func(_, row int) bool { return row < 34 }), Flows: true})
}

// falls is twenty placed ones, each 3 m wide, over still water.
func (g *game) falls() {
	g.water(c.Water{Shape: c.Everywhere()})
	for i := range 20 {
		lip := c.Vec{200 + 380*float64(i%5), 60 + 260*math.Floor(float64(i)/5)}
		_, err := g.AddWaterfall(c.Waterfall{Lip: lip, Foot: lip.Add(c.Vec{0, 96}), Width: 96})
		expect.NoError(g.tb, err)
	}
}
