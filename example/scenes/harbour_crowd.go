package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/solid"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

const (
	crowdSize = 200
	// elbowRoom is the least water that a bather keeps from a wall, in metres.
	elbowRoom   = 0.6
	bathersTurn = 2.6 // radians a second, at most
)

// crowd is the harbour's swimmers. The game moves them, and Squall only sees their bodies.
type crowd struct {
	clearance func(art.Point) float64
	bathers   []bather
}

type bather struct {
	body           systems.Handle[components.Body]
	at             art.Point
	speed, strokes float64
	phase          float64 // of its wandering
}

// toggle summons the crowd, or dismisses it.
func (c *crowd) toggle(fx *plugin.Plugin) error {
	if len(c.bathers) > 0 {
		for _, b := range c.bathers {
			b.body.Remove()
		}
		c.bathers = c.bathers[:0]
		return nil
	}
	random := rand.New(rand.NewPCG(2, 3))
	for len(c.bathers) < crowdSize {
		at := art.Point{-22 + 46*random.Float64(), -11 + 26*random.Float64()}
		if inDock := at[0] > 14 && at[1] < -2; inDock || c.clearance(at) < 1.2 {
			continue
		}
		body, err := fx.AddBody(components.Body{Position: art.Raised(at, 0), Size: components.Vec{0.6, 0.3, 0.5}, Heading: 2 * math.Pi * random.Float64()})
		if err != nil {
			return err
		}
		c.bathers = append(c.bathers, bather{body, at, 1 + 0.6*random.Float64(), random.Float64(), 100 * random.Float64()})
	}
	return nil
}

// update has each bather wander, and turn towards open water near a wall or the launch.
func (c *crowd) update(launch art.Point, time float64) {
	room := func(p art.Point) float64 {
		gap := p.Sub(launch)
		return min(c.clearance(p), math.Sqrt(gap.Dot(gap))-1.8)
	}
	for i := range c.bathers {
		b := &c.bathers[i]
		body := b.body.Get()
		at, ahead := b.at, art.Heading(body.Heading)
		next, aside := at.Add(ahead.Mul(b.speed*Tick)), art.Point{-ahead[1], ahead[0]}.Mul(0.3)
		turn := 0.45*math.Sin(0.5*time+b.phase) + c.dodge(at, ahead)
		if soon := at.Add(ahead.Mul(0.7)); room(soon) < 1.4 && room(next) < room(at) {
			turn = math.Copysign(bathersTurn, room(at.Add(aside))-room(at.Sub(aside)))
		}
		if c.clearance(next) > elbowRoom {
			b.at, body.Position = next, art.Raised(next, 0)
		} else {
			turn = bathersTurn // always one way, which gets it out of a corner
		}
		body.Heading += turn * Tick
		b.strokes += 0.55 * b.speed * Tick
	}
}

// dodge returns the turn away from those who are close ahead of a bather.
func (c *crowd) dodge(at, ahead art.Point) (turn float64) {
	const reach = 1.9
	for i := range c.bathers {
		x, y := c.bathers[i].at[0]-at[0], c.bathers[i].at[1]-at[1]
		if squared := x*x + y*y; squared < reach*reach && x*ahead[0]+y*ahead[1] > 0 {
			turn -= math.Copysign(1-squared/(reach*reach), y*ahead[0]-x*ahead[1])
		}
	}
	return bathersTurn * max(-1, min(turn, 1))
}

// add lays each body on the water, and stands its head up to face a camera with these axes.
func (c *crowd) add(decals *solid.Decals, right, up components.Vec) {
	right, down := right.Mul(art.SwimmerHead/2), up.Mul(-art.SwimmerHead/2)
	for i, b := range c.bathers {
		body := b.body.Get()
		way := art.Heading(body.Heading)
		ahead, abeam := art.Raised(way, 0), components.Vec{-way[1], 0, way[0]}
		// The body that makes the wake is the shoulders.
		decals.Add(art.SwimmerBody(i, b.strokes), body.Position.Sub(ahead.Mul(0.25)), ahead.Mul(art.SwimmerLength/2), abeam.Mul(art.SwimmerWidth/2))
		decals.Add(art.SwimmerCap(i), body.Position.Add(art.Raised(way.Mul(0.23), 0.06)), right, down)
	}
}
