package art

import "math"

// course is one stone, tile or plank among rows of them.
type course struct {
	within     Point   // from 0 to 1 each way
	joint      float64 // metres to its edge
	tone, tint float64 // random from 0 to 1
}

// courseAt lays rows of pieces of about a size, with staggered joints.
func courseAt(p, size Point) course {
	row := math.Floor(p[1] / size[1])
	along := p[0]/size[0] + 0.5*row + 0.4*hash(int(row), 5)
	col := math.Floor(along)
	x, y := along-col, p[1]/size[1]-row
	joint := min(min(x, 1-x)*size[0], min(y, 1-y)*size[1])
	return course{Point{x, y}, joint, hash(int(col), int(row)), hash(int(row)+31, int(col))}
}

// stonework is weathered blocks of about a size.
func stonework(p, size Point, warm, cool Color) Color {
	grain := Noise(p.Mul(9))
	block := courseAt(p, size)
	color := mix(warm, cool, block.tint).Mul(0.8 + 0.22*block.tone + 0.1*grain + 0.1*Noise(p.Mul(2.3)) - 0.08*block.within[1])
	return color.Mul(0.62 + 0.38*smooth(0, 0.05, block.joint+0.03*(grain-0.5)))
}

// planking is boards of a size, whose grain runs along X.
func planking(p, size Point, fresh, faded Color) Color {
	board := courseAt(p, size)
	grain := Noise(Point{p[0]*1.5 + 40*board.tone, p[1] * 22})
	return mix(fresh, faded, board.tint).Mul((0.78 + 0.2*board.tone + 0.16*grain) * (0.5 + 0.5*smooth(0, 0.035, board.joint)))
}

// tidemarked darkens a colour where the water wets it, and grows weed on it. P is the distance
// along the waterline, and the height.
func tidemarked(color Color, p Point) Color {
	height := p[1] - 0.22*Noise(Point{p[0] * 1.3, 3}) - 0.12*Noise(Point{p[0] * 7, p[1] * 3})
	color = color.Mul(1 - 0.33*smooth(0.5, 0.36, height)*smooth(-1.2, -0.2, height))
	if height > 0.3 {
		return color
	}
	weed := mix(Hex(0x232c16), Hex(0x5a6a26), Noise(Point{p[0] * 8, p[1] * 5}))
	return mix(color, weed, smooth(0.26, 0.08, height)*(0.15+0.72*smooth(-1, -0.1, height)))
}

// within anti-aliases a box of a half size, at a point measured from its centre.
func within(p, half Point) float64 {
	return smooth(-0.02, 0.02, min(half[0]-math.Abs(p[0]), half[1]-math.Abs(p[1])))
}

// inset is the distance to the nearest edge of a surface.
func inset(p, size Point) float64 { return min(p[0], p[1], size[0]-p[0], size[1]-p[1]) }

// repeated returns the offset from the nearest multiple of a pitch.
func repeated(x, pitch float64) float64 { return x - pitch*math.Floor(x/pitch+0.5) }
