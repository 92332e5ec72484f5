package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/example/solid"
)

// Vec is a position in a 3D scene, in metres with Y up.
type Vec = mgl64.Vec3

// tube adds a surface round a path that runs downwards.
func tube(m *solid.Model, sides, rows int, at func(v float64) (centre Vec, radius float64, color Color)) {
	m.Sheet(sides+1, rows, func(u, v float64) solid.Vertex {
		centre, radius, color := at(v)
		out := Heading(-2 * math.Pi * u).Mul(radius)
		return solid.Vertex{At: centre.Add(Vec{out[0], 0, out[1]}), Color: color}
	})
}

// Sloop is a sailing boat 7 m long that faces +X, with its waterline at the origin.
func Sloop() *solid.Model {
	m := &solid.Model{}
	beam := func(t float64) float64 { return 1.25 * (1 - t*t*t) * (0.75 + 0.25*smooth(0, 0.4, t)) }
	sheer := func(t float64) float64 { return 0.72 + 0.4*t*t }
	hull := func(t, down, side float64, color Color) solid.Vertex {
		return solid.Vertex{At: Vec{7*t - 3.5 - 0.9*down*t*t, sheer(t) - down*(sheer(t)+0.55), side * beam(t) * math.Sqrt(1-down*down*down)}, Color: color}
	}
	for _, strake := range []struct {
		from, to float64
		color    int
	}{{0, 0.14, 0xfaf4e6}, {0.14, 0.5, 0xc8382a}, {0.5, 0.58, 0xfaf4e6}, {0.58, 1, 0x24384c}} {
		down := func(v float64) float64 { return strake.from + v*(strake.to-strake.from) }
		m.Sheet(9, 2, func(u, v float64) solid.Vertex { return hull(u, down(v), 1, Hex(strake.color)) })
		m.Sheet(9, 2, func(u, v float64) solid.Vertex { return hull(1-u, down(v), -1, Hex(strake.color)) })
		m.Sheet(2, 2, func(u, v float64) solid.Vertex { return hull(0, down(v), 2*u-1, Hex(strake.color)) })
	}
	// The deck is planks between two pale rails.
	edges := [...]float64{-1, -0.84, -0.56, -0.28, 0, 0.28, 0.56, 0.84, 1}
	for i, color := range [...]int{0xf4ead4, 0xb88850, 0xd2a66c, 0xc09258, 0xdab078, 0xbc8c54, 0xcea066, 0xf4ead4} {
		m.Sheet(9, 2, func(u, v float64) solid.Vertex {
			cabinShade := 0.3 * math.Exp(-30*(u-0.42)*(u-0.42))
			return hull(u, 0, edges[i]+v*(edges[i+1]-edges[i]), Hex(color).Mul(1.04-0.12*v-cabinShade))
		})
	}
	// The cabin is a band of wall, one of windows, and a rounded roof.
	for _, band := range []struct {
		from, to [2]float64 // height, and share of the full girth
		color    int
	}{
		{[2]float64{1.03, 0.96}, [2]float64{0.76, 1}, 0xf0eadc}, {[2]float64{1.2, 0.9}, [2]float64{1.03, 0.96}, 0x24465e},
		{[2]float64{1.3, 0.84}, [2]float64{1.2, 0.94}, 0xfcf8f0}, {[2]float64{1.42, 0}, [2]float64{1.3, 0.84}, 0xfcf8f0},
	} {
		m.Sheet(11, 2, func(u, v float64) solid.Vertex {
			out := Heading(-2 * math.Pi * u)
			square := (band.from[1] + v*(band.to[1]-band.from[1])) / math.Pow(math.Pow(out[0], 4)+math.Pow(out[1], 4), 0.25)
			at := Vec{-0.55 + 1.1*out[0]*square, band.from[0] + v*(band.to[0]-band.from[0]), (0.64 - 0.08*out[0]) * out[1] * square}
			return solid.Vertex{At: at, Color: Hex(band.color)}
		})
	}
	m.Sheet(5, 3, func(u, v float64) solid.Vertex {
		out := Heading(-2 * math.Pi * u).Mul(0.06)
		return solid.Vertex{At: Vec{0.8 - 3.95*v, 1.66 + out[1], 0.83*v + out[0]}, Color: Hex(0x8c6238)} // the boom
	})
	tube(m, 4, 6, func(v float64) (Vec, float64, Color) { return Vec{0.8, 8.6 - 7.8*v, 0}, 0.04 + 0.04*v, Hex(0x8c6238) })
	// A sail is cloths sewn across it, each a little darker at its seam.
	sail := func(head, tack, clew Vec, cloths ...int) {
		for i, color := range cloths {
			m.Leaf(4, 2, func(u, across float64) solid.Vertex {
				v, foot := (float64(i)+across)/float64(len(cloths)), tack.Add(clew.Sub(tack).Mul(u))
				belly := Vec{-0.3 * u * math.Sin(math.Pi*v), 0, 0.6 * math.Sin(math.Pi*u) * math.Sqrt(v)}
				return solid.Vertex{At: head.Add(foot.Sub(head).Mul(v)).Add(belly), Color: Hex(color).Mul(0.86 + 0.05*across + 0.08*u)}
			})
		}
	}
	const white, cream, red = 0xfffaf0, 0xffe9c4, 0xd8503c
	sail(Vec{0.74, 8.4, 0}, Vec{0.72, 1.7, 0}, Vec{-3, 1.75, 0.8}, white, white, red, white, white, white, white, white)
	sail(Vec{0.9, 7.6, 0}, Vec{3.4, 1.2, 0}, Vec{0.9, 1.5, 0.9}, cream, cream, cream, cream, cream)
	return m
}

// Crate is a cube of 1.2 m.
func Crate() *solid.Model {
	m := &solid.Model{}
	for i := range 5 {
		tone := [2]float64{0.62, 1}[i%2]
		m.Box(Vec{[5]float64{-0.53, -0.265, 0, 0.265, 0.53}[i], 0, 0}, Vec{[2]float64{0.14, 0.39}[i%2], 1.2, 1.2}, Hex(0xe8ac58).Mul(tone))
	}
	return m
}

// Palm is 7 m tall, and leans towards +X.
func Palm() *solid.Model {
	m, crown := &solid.Model{}, Vec{1.5, 6.5, 0}
	tube(m, 4, 4, func(v float64) (Vec, float64, Color) {
		return Vec{crown[0] * (1 - v) * (1 - v), crown[1] - 7*v, 0}, 0.12 + 0.12*v*v, Hex(0x9a7c58)
	})
	for frond := range 9 {
		out, rise := Heading(2.4*float64(frond)), 0.5+0.33*float64(frond)
		m.Leaf(2, 4, func(u, v float64) solid.Vertex {
			across := (u - 0.5) * 0.8 * math.Sin(math.Pi*math.Pow(v, 0.7)) * 1.15
			at := Vec{out[0]*3*v - out[1]*across, rise*v - 2.3*v*v + 0.5*across, out[1]*3*v + out[0]*across}
			return solid.Vertex{At: crown.Add(at), Color: mix(Hex(0x28622a), Hex(0x86b83c), float64(frond)/16+0.35*v)}
		})
	}
	return m
}

// Boulder is about twice its radius across.
func Boulder(radius, seed float64) *solid.Model {
	m := &solid.Model{}
	m.Sheet(9, 6, func(u, v float64) solid.Vertex {
		out, down := Heading(-2*math.Pi*u), Heading(0.56*math.Pi*v)
		at := Vec{out[0] * down[1], down[0], out[1] * down[1]}
		rough := Noise(Point{at[0]*1.7 + at[1] + seed, at[2]*1.7 + 7*seed})
		return solid.Vertex{At: at.Mul(radius * (0.65 + 0.7*rough)), Color: mix(Hex(0x5c564e), Hex(0xb0a490), 0.5*at[1]+0.6*rough)}
	})
	return m
}

// Limb is a bough of a tree. It starts on the joint of an earlier limb, unless it is the first.
type Limb struct {
	Parent, Joint int
	Joints        []Vec
}

// DeadTree returns a bare tree 11 m tall, and its limbs.
func DeadTree() (*solid.Model, []Limb) {
	limbs := []Limb{
		{0, 0, []Vec{{0, -0.5, 0}, {0.3, 2.2, 0.1}, {-0.2, 4.4, 0}, {0.6, 6.8, -0.2}, {0.1, 9, 0}, {0.7, 11, 0.2}}},
		{0, 1, []Vec{{2, 3.4, 0.6}, {3.2, 5.4, 0.9}, {5.2, 6.3, 1.4}}},
		{0, 2, []Vec{{-2, 5.4, 0.5}, {-3, 7.4, 0.8}, {-4.7, 8.2, 1}}},
		{0, 3, []Vec{{2.2, 7.9, -0.8}, {3, 9.8, -1.2}}},
		{2, 0, []Vec{{-3.6, 5.1, 1.2}, {-5.3, 5.8, 1.5}}},
		{1, 1, []Vec{{3.1, 6.8, 1.5}, {3.9, 7.9, 1.8}}},
		{0, 4, []Vec{{-1.2, 9.7, 0.4}, {-1.7, 10.9, 0.6}}},
	}
	m := &solid.Model{}
	for i, limb := range limbs {
		path, girth := limb.Joints, 0.48
		if i > 0 {
			path, girth = append([]Vec{limbs[limb.Parent].Joints[limb.Joint]}, path...), 0.3-0.025*float64(i)
		}
		m.Sheet(7, len(path), func(u, v float64) solid.Vertex {
			at := int((1-v)*float64(len(path)-1) + 0.5)
			way, out := path[min(at+1, len(path)-1)].Sub(path[max(at-1, 0)]), Heading(-2*math.Pi*u).Mul(girth*(0.06+0.94*v))
			side := way.Cross(Vec{0, 0, 1}).Normalize()
			return solid.Vertex{At: path[at].Add(side.Mul(out[0])).Add(side.Cross(way).Normalize().Mul(out[1])), Color: Hex(0x5c5048)}
		})
	}
	return m, limbs
}

// Fir is 9 m tall.
func Fir() *solid.Model {
	m := &solid.Model{}
	for tier := range 3 {
		top := 5 + 2*float64(tier)
		tube(m, 5, 2, func(v float64) (Vec, float64, Color) {
			return Vec{0, top - 4.6*v, 0}, v * (2.9 - 0.2*top), Hex(0x1e4030)
		})
	}
	return m
}
