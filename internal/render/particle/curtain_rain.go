package particle

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/hash"
)

const (
	// leanPerWind is the slope of rain from the vertical, for each metre a second.
	leanPerWind = 0.024
	// falling is the share of a drop's life before it lands. It splashes for the rest.
	falling = 0.6
)

func (p *Pass) addRain(a *air) {
	for i, c := range [3]curtain{
		{count: 1150, size: 21, speed: 850, opacity: 0.42, life: 0.5},
		{count: 460, size: 36, speed: 1150, opacity: 0.62, life: 0.5},
		{count: 100, size: 62, speed: 1600, opacity: 0.85, life: 0.5},
	} {
		p.addStreaks(a, &c, hash.Key(i), i == 1 && !a.frame.Space.SideOn())
	}
	if a.frame.Space.SideOn() {
		p.addSplashesOnSkyline(a)
	}
}

// lean returns the slope that rain falls at. In pixel art it is one that makes even steps.
func (a *air) lean(gust float64) float64 {
	lean := geom.Clamp(leanPerWind*a.wind, -1, 1)
	switch {
	case !a.port.IsCoarse():
		return lean * (0.75 + 0.5*gust)
	case math.Abs(lean) < 0.1:
		return 0
	}
	return 1 / math.Round(1/lean)
}

func (p *Pass) addStreaks(a *air, c *curtain, salt hash.Key, splashes bool) {
	rain := a.frame.Air.Rain
	length, fall := max(c.size*a.unit, 0.13*c.size+4)*(0.6+0.4*rain), c.speed*a.unit*c.life*falling
	pixels := a.swept(a.down.Add(a.aside.Mul(a.lean(1))).Mul(fall+length), length)
	a.scatter(c, salt, rain, max(falling, gpu.If(splashes, 1)), pixels, func(key hash.Key, landing geom.Point, age float64) {
		gust := a.gust(landing, a.frame.Time-age*c.life)
		if key.Float(2) > 0.15+1.3*gust {
			return
		}
		if age > falling {
			if a.port.Pixels().Holds(landing) && (a.open(landing) || a.frame.Solids.All().Holds(a.toMap.Apply(landing))) {
				p.addSplash(a, landing, key, (age-falling)/(1-falling))
			}
			return
		}
		way := a.down.Add(a.aside.Mul(a.lean(gust)))
		head := landing.Sub(way.Mul(fall * (1 - age/falling)))
		tail := head.Sub(way.Mul(min(length*(0.7+0.6*key.Float(3)), max(fall*age/falling, 2))))
		if !geom.Around(head, tail).Touches(a.port.Pixels()) {
			return
		}
		if head, tail, shows := a.inTheOpen(head, tail); shows {
			p.addShape(a, streakShape, head, tail.Sub(head), max(0.017*c.size*a.unit, 0.45), c.opacity, 0)
		}
	})
}

// inTheOpen cuts a streak off at a roof, the ground or water.
func (a *air) inTheOpen(head, tail geom.Point) (_, _ geom.Point, shows bool) {
	headOpen, tailOpen := a.open(head), a.open(tail)
	if headOpen == tailOpen {
		return head, tail, headOpen
	}
	in, out := head, tail
	if tailOpen {
		in, out = tail, head
	}
	for range 4 {
		if middle := in.Towards(out, 0.5); a.open(middle) {
			in = middle
		} else {
			out = middle
		}
	}
	if headOpen {
		return head, in, head.Sub(in).Len() > 2
	}
	return in, tail, tail.Sub(in).Len() > 2
}

func (p *Pass) addSplash(a *air, pixel geom.Point, key hash.Key, age float64) {
	p.addShape(a, splashShape, pixel, geom.Point{}, max((4+3*key.Float(4))*a.unit, 2.2), 0.85, age)
}

// addSplashesOnSkyline adds those that land on rock, on roofs and on water, side-on.
func (p *Pass) addSplashesOnSkyline(a *air) {
	const across, life = 100, 0.26 // in a picture at their heaviest; seconds
	f, inSight := a.frame, a.inSight
	pitch := inSight.Size().X / (across * a.plenty)
	side := math.Exp2(math.Floor(math.Log2(pitch)))
	for n := range int(inSight.Size().X/side) + 2 {
		x := math.Floor(inSight.Min.X/side) + float64(n)
		column := hash.Key(9).With(int(x))
		clock := f.Time/life + column.Float(0)
		key := column.With(int(clock) + 1)
		if key.Float(0) >= 0.7*f.Air.Rain*side/pitch {
			continue
		}
		x = (x + key.Float(1)) * side
		if y := a.groundAt(x); y > inSight.Min.Y && y < inSight.Max.Y {
			pixel := a.port.FromMap().Apply(geom.Pt(x, y)).Sub(a.down.Mul(0.5))
			p.addSplash(a, pixel, key, clock-math.Floor(clock))
		}
	}
}
