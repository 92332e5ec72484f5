package art

import "math"

// PointBreak is the height of a rocky headland that runs out along −Z, with a shelf of sand wrapped round it.
func PointBreak(p Point) float64 {
	// The shore is the outline of a ridge, which widens to the mainland.
	along := max(-34-p[1], 0)
	inland := 15 + 0.16*max(p[1]+34, 0) - math.Hypot(p[0]-30, along) + 5*(Clouds(p.Mul(0.045).Add(Point{7, 3}), 3)-0.5)
	if inland < 0 {
		return 0.075 * inland
	}
	crags := Clouds(p.Mul(0.12).Add(Point{40, 11}), 4)
	return 0.11*inland + smooth(5, 13, inland)*(3.5+9*crags) + 0.3*smooth(10, 30, inland)*inland
}
