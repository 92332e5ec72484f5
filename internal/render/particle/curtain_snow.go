package particle

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

func (p *Pass) addSnow(a *air) {
	for i, c := range [3]curtain{
		{count: 900, size: 1.25, speed: 48, opacity: 0.75, life: 3.1},
		{count: 360, size: 2.1, speed: 75, opacity: 0.95, life: 2.7},
		{count: 70, size: 3.6, speed: 120, opacity: 1, life: 2.3},
	} {
		p.addFlakes(a, &c, hash.Key(10+i))
	}
}

// addFlakes has each grow out of nothing, flutter down and melt away.
func (p *Pass) addFlakes(a *air, c *curtain, salt hash.Key) {
	const leanPerWind = 0.16 // for each metre a second
	lean := geom.Clamp(leanPerWind*a.wind, -4, 4)
	way := a.down.Mul(1 + 0.25*math.Abs(lean)).Add(a.aside.Mul(lean)).Mul(c.speed * a.unit * c.life)
	flutter := 0.14 * c.speed * a.unit
	a.scatter(c, salt, a.frame.Air.Snow, 1, a.swept(way.Mul(1.2), 2*flutter), func(key hash.Key, landing geom.Point, age float64) {
		luck := key.Float(2)
		sway := flutter * math.Sin(age*c.life*(1.5+2*luck)+40*luck)
		pixel := landing.Sub(way.Mul((1 - age) * (0.8 + 0.4*luck))).Add(a.aside.Mul(sway))
		size := max(c.size*a.unit, 0.25*c.size+0.2) * (0.8 + 0.4*key.Float(3)) * math.Sqrt(min(7*age, 7*(1-age), 1))
		// It keeps its whole width out from under a roof.
		reach := a.aside.Mul(size + 1)
		if a.port.Pixels().Grow(size).Holds(pixel) && a.open(pixel.Add(reach).Add(a.down.Mul(size+1))) && a.open(pixel.Sub(reach).Sub(a.down.Mul(size))) {
			p.addShape(a, flakeShape, pixel, geom.Point{}, size, c.opacity, 0)
		}
	})
}
