package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

// In seconds.
const (
	gateSwing = 3.0
	gateCycle = 8.0 // from the start of one swing to the next, if no one works the gate
)

// gate is two solids that swing into the dock.
type gate struct {
	leaves  [2]systems.Handle[components.Solid]
	opening bool
	open    float64 // from 0 to 1
	wait    float64 // until it reverses
}

func (g *gate) add(fx *plugin.Plugin) (err error) {
	leaf := components.Rect(0, -art.GateThickness/2, art.GateLength, art.GateThickness)
	for i, hinge := range art.GateHinges() {
		if g.leaves[i], err = fx.AddSolid(components.Solid{Shape: leaf, Position: art.Raised(hinge, 0), Heading: math.Pi * float64(i)}); err != nil {
			return err
		}
	}
	g.wait = 2
	return nil
}

func (g *gate) near(p art.Point) bool {
	hinges := art.GateHinges()
	offset := p.Sub(hinges[0].Add(hinges[1]).Mul(0.5))
	return math.Abs(offset[0]) < art.GateLength+0.5 && offset[1] > -art.GateLength && offset[1] < 0.6
}

func (g *gate) reverse() { g.opening, g.wait = !g.opening, gateCycle }

func (g *gate) update() {
	g.wait -= Tick
	if g.wait <= 0 {
		g.reverse()
	}
	step := -Tick / gateSwing
	if g.opening {
		step = -step
	}
	g.open = mgl64.Clamp(g.open+step, 0, 1)
	angle := 1.4 * (1 - math.Cos(math.Pi*g.open)) / 2
	g.leaves[0].Get().Heading, g.leaves[1].Get().Heading = -angle, math.Pi+angle
}
