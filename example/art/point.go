package art

import (
	"math"

	"github.com/squall/squall/example/solid"
)

// PointBreak is the height of a rocky headland that runs out along −Z, with a shelf of sand wrapped round it.
func PointBreak(p Point) float64 {
	// The shore is the outline of a ridge, which widens to the mainland.
	along := max(-14-p[1], 0)
	inland := 19 + 0.1*max(p[1]+14, 0) - math.Hypot(p[0]-16, along) + 5*(Clouds(p.Mul(0.045).Add(Point{7, 3}), 3)-0.5)
	if inland < 0 {
		return 0.075 * inland
	}
	crags := Clouds(p.Mul(0.12).Add(Point{40, 11}), 4)
	return 0.13*inland + smooth(6, 14, inland)*(3+13*crags)
}

// SeaStack is a rock that stands in the surf.
type SeaStack struct {
	At             Point
	Radius, Height float64
}

// Over returns the height of a stack, or of the ground where it does not stand.
func (s SeaStack) Over(ground float64, p Point) float64 {
	crags := Clouds(p.Mul(0.45).Add(Point{90, 90}), 3)
	out := p.Sub(s.At).Len()/s.Radius + 0.7*(crags-0.5)
	return ground + smooth(1.3, 0.45, out)*(s.Height*(0.55+0.9*crags)-ground)
}

// Patch returns a fine mesh of the land round a point.
func (t *Terrain) Patch(centre Point, radius float64) *solid.Model {
	m := &solid.Model{}
	m.Sheet(18, 18, func(u, v float64) solid.Vertex { return t.vertexAt(centre.Add(Point{2*u - 1, 2*v - 1}.Mul(radius))) })
	return m
}
