package art

import "math"

// shadowMap holds, for each ray that crosses an area at a height of zero, the highest thing on it.
type shadowMap struct {
	corner, slant Point // a ray moves by slant as it rises a metre
	density       float64
	cols, rows    int
	heights       []float32
}

const nothing = -100 // the height on an empty ray

func newShadowMap(corner, size Point, density float64, towards Vec, casters []Placed) *shadowMap {
	s := &shadowMap{corner: corner, slant: Point{towards[0], towards[2]}.Mul(1 / towards[1]), density: density}
	s.cols, s.rows = int(size[0]*density), int(size[1]*density)
	s.heights = make([]float32, s.cols*s.rows)
	for i := range s.heights {
		s.heights[i] = nothing
	}
	for _, caster := range casters {
		for triangle := range caster.Model.Triangles(caster.Pose) {
			s.add(triangle)
		}
	}
	return s
}

func (s *shadowMap) cell(at Vec) Point {
	return Point{(at[0] - s.slant[0]*at[1] - s.corner[0]) * s.density, (at[2] - s.slant[1]*at[1] - s.corner[1]) * s.density}
}

func (s *shadowMap) add(t [3]Vec) {
	a, b, c := s.cell(t[0]), s.cell(t[1]), s.cell(t[2])
	ab, ac := b.Sub(a), c.Sub(a)
	area := ab[0]*ac[1] - ab[1]*ac[0]
	if math.Abs(area) < 1e-6 {
		return
	}
	right, bottom := min(int(max(a[0], b[0], c[0])), s.cols-1), min(int(max(a[1], b[1], c[1])), s.rows-1)
	for row := max(int(min(a[1], b[1], c[1])), 0); row <= bottom; row++ {
		for col := max(int(min(a[0], b[0], c[0])), 0); col <= right; col++ {
			x, y := float64(col)-a[0], float64(row)-a[1]
			u, v := (x*ac[1]-y*ac[0])/area, (y*ab[0]-x*ab[1])/area
			if u >= 0 && v >= 0 && u+v <= 1 {
				height := &s.heights[row*s.cols+col]
				*height = max(*height, float32(t[0][1]+u*(t[1][1]-t[0][1])+v*(t[2][1]-t[0][1])))
			}
		}
	}
}

// cover returns the share of the rays round a position that something higher stops.
func (s *shadowMap) cover(at Vec) float64 {
	p := s.cell(at)
	col, row := int(p[0]), int(p[1])
	if p[0] < 0 || p[1] < 0 || col >= s.cols-1 || row >= s.rows-1 {
		return 0
	}
	square, x, y := s.heights[row*s.cols+col:], p[0]-float64(col), p[1]-float64(row)
	stopped := func(index int, weight float64) float64 {
		if float64(square[index]) > at[1] {
			return weight
		}
		return 0
	}
	return stopped(0, (1-x)*(1-y)) + stopped(1, x*(1-y)) + stopped(s.cols, (1-x)*y) + stopped(s.cols+1, x*y)
}

// bakedLight returns what is left of the light at a surface in an area, once the casters have
// hidden the sun and some of the sky.
func bakedLight(corner, size Point, sun Vec, casters []Placed) func(at, normal Vec) Color {
	direct := newShadowMap(corner, size, 14, sun, casters)
	overhead := newShadowMap(corner, size, 5, Vec{0, 1, 0}, casters)
	return func(at, normal Vec) Color {
		at = at.Add(normal.Mul(0.12)) // clear of its own surface
		blur := 0.03 + 0.05*max(-at[1], 0)
		shade := (direct.cover(at.Add(Vec{blur, 0, blur})) + direct.cover(at.Sub(Vec{blur, 0, blur}))) / 2
		lit := mix(Color{1, 1, 1}, Color{0.52, 0.57, 0.68}, shade*clamp(4*normal.Dot(sun)))
		if normal[1] < 0.95 {
			return lit
		}
		hidden := 0.0
		for _, offset := range [...]Vec{{0.3, 0.1, 0}, {-0.3, 0.1, 0}, {0, 0.1, 0.3}, {0, 0.1, -0.3}} {
			hidden += overhead.cover(at.Add(offset))
		}
		return lit.Mul(1 - 0.05*hidden)
	}
}
