package art

import "math"

// The valley is centred on the origin, in metres. Its river runs from the west to a lake at height zero.
const (
	// ValleyPitch is that of the ground's mesh.
	ValleyPitch = 2.0 / 3
	cliffX      = 4.3
)

// Where the dam crosses the river, and its heights.
const (
	DamX    = -9.0
	DamFoot = 3.0
	DamTop  = 5.15
)

// ValleySize returns that of its map.
func ValleySize() Point { return Point{64, 36} }

// RiverAt returns the middle of the river at an X.
func RiverAt(x float64) Point {
	return Point{x, -3.2 + 0.26*x + 2.6*math.Sin(0.23*x+0.9)*smooth(2, 9, math.Abs(x-DamX))}
}

// riverBed returns its height at an X.
func riverBed(x float64) float64 {
	const cliff = 2.3
	stream := 4.3 + 2.3*smooth(-16, -36, x) - 0.55*smooth(-20, -13, x) - 0.45*smooth(-8, 5, x) + 0.25*smooth(0, 3.5, x)
	plunge := 0.75 * math.Exp(-(x-cliffX-2.2)*(x-cliffX-2.2)/3.5)
	return stream - cliff*smooth(cliffX-0.35, cliffX+0.35, x) - plunge - 0.5*smooth(7, 10, x) - 1.2*smooth(9, 21, x) - 1.3*smooth(17, 27, x)
}

// ValleyHeight is that of the ground.
func ValleyHeight(p Point) float64 {
	out := math.Abs(p[1] - RiverAt(p[0])[1])
	reservoir, lake := math.Exp(-(p[0]+14.5)*(p[0]+14.5)/17), smooth(15, 29, p[0])
	plunge := math.Exp(-(p[0] - cliffX - 2.5) * (p[0] - cliffX - 2.5) / 9)
	half := (1.55 + 0.3*math.Sin(0.5*p[0]) + 0.5*smooth(-9, 2, p[0]) + 2.3*reservoir + 1.2*plunge + 9*lake) * (0.85 + 0.3*Noise(p.Mul(0.45)))
	// Away from the river the cliff wanders, and opens into a slope.
	along := p[0] + smooth(2.5, 9, out)*(5*Noise(Point{3, p[1] * 0.2})-2)
	bed := riverBed(along)
	if wide := smooth(6, 14, out); wide > 0 {
		bed += wide * ((riverBed(along-3)+riverBed(along+3)+riverBed(along-1)+riverBed(along+1))/4 - bed)
	}
	bank := (0.95 + 1.1*math.Exp(-(p[0]-DamX+4)*(p[0]-DamX+4)/42) + 1.5*lake) * smooth(0.45*half, 1.75*half-0.45*half*lake, out)
	north := smooth(4, -18, p[1]-0.2*p[0])
	hills := smooth(1.6*half, 1.6*half+11, out) * (0.6 + 4.2*north) * (0.3 + 1.3*Clouds(p.Mul(0.09).Add(Point{9, 4}), 3))
	return bed + bank + hills + 0.14*(Noise(p.Mul(0.8))-0.5) + 2*smooth(-28.5, -32, p[0]) + 3*smooth(-12, -18, p[1])*smooth(24, 10, p[0])
}

// Stone is a boulder in the river.
type Stone struct {
	At     Point
	Radius float64
}

// ValleyStones returns those that the river runs round.
func ValleyStones() (stones []Stone) {
	for _, s := range [...][3]float64{
		{-23, 0.7, 0.4}, {-4.6, -1, 0.5}, {-1.6, 1.1, 0.55}, {1.4, -1.3, 0.45}, {10.6, 1.3, 0.6}, {12.4, -0.9, 0.55}, {14.6, 1, 0.45}, {16.6, -1.2, 0.6},
	} {
		stones = append(stones, Stone{RiverAt(s[0]).Add(Point{0, s[1]}), s[2]})
	}
	return stones
}

// ValleyFirs returns where its trees stand.
func ValleyFirs() (firs []Point) {
	size := ValleySize()
	for n := range 150 {
		p := Point{(hash(n, 1) - 0.5) * size[0], (hash(n, 2) - 0.5) * size[1]}.Mul(0.96)
		if north := RiverAt(p[0])[1] - p[1]; ValleyHeight(p) > 1.3 && (north > 6.5 || north < -8 && p[0] < -12) && Noise(p.Mul(0.13)) > 0.36 {
			firs = append(firs, p)
		}
	}
	return firs
}
