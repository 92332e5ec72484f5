package art

import (
	"math"

	"github.com/squall/squall/example/solid"
)

// lathe turns a profile of radii and heights, from the top down, about the upright through foot.
func lathe(m mason, foot Vec, sides int, color Color, profile ...Point) {
	tube(m.Model, sides, len(profile), func(v float64) (Vec, float64, Color) {
		p := profile[int(v*float64(len(profile)-1)+0.5)]
		return foot.Add(Vec{0, p[1], 0}), p[0], color
	})
}

func pole(m mason, foot Vec, height, radius float64, color Color) {
	lathe(m, foot, 3, color, Point{radius, height}, Point{1.2 * radius, 0})
}

// rope hangs a line that sags by so many metres.
func rope(m mason, from, to Vec, sag float64) {
	// It is a ribbon, tilted to show both from above and from the south.
	across := to.Sub(from).Cross(Vec{0, 1, 0.8}).Normalize().Mul(0.04)
	m.Leaf(5, 2, func(u, v float64) solid.Vertex {
		at := from.Add(to.Sub(from).Mul(u)).Sub(Vec{0, 4 * sag * u * (1 - u), 0})
		return solid.Vertex{At: at.Add(across.Mul(v - 0.5)), Color: Hex(0xd8c8a0)}
	})
}

// harbourProps returns the small things on the quays and the beach.
func harbourProps(loose func() mason) (props []Placed) {
	scatter := func(build func(mason), height func(Point) float64, places ...Point) {
		m := loose()
		build(m)
		for _, p := range places {
			props = append(props, Placed{m.Model, solid.Pose{At: Raised(p, height(p)), Heading: 6 * Noise(p.Mul(7))}})
		}
	}
	quay := func(Point) float64 { return QuayTop }
	const edge = quayFace - 0.4
	scatter(buildBollard, quay, Point{-18, edge}, Point{-7.4, edge}, Point{0.6, edge}, Point{6.6, edge}, Point{12.4, edge}, Point{16.8, edge},
		Point{24.4, edge}, Point{15, -2.8}, Point{23, -3}, Point{25.9, 2}, Point{16.4, 7}, Point{24.2, 6.5}, Point{-13, 10.2}, Point{-21, 11.1})
	scatter(buildLamp, quay, Point{-22, -12.6}, Point{-8.6, -12.6}, Point{4, -12.6}, Point{15, -12.6}, Point{26.6, -1})
	scatter(buildCrate, quay, Point{-3.6, -13.4}, Point{-2.5, -13.7}, Point{-1.5, -13.2}, Point{20, -13.5}, Point{21.1, -13.2}, Point{26.8, 4.4}, Point{20.5, 7.6})
	scatter(buildBarrel, quay, Point{-5, -13.6}, Point{-5.6, -13.1}, Point{9.4, -13.8}, Point{10.1, -13.5}, Point{9.5, -13.1}, Point{26.7, -7.5}, Point{15, -8.6})
	scatter(buildBeacon, quay, beaconAt())
	scatter(func(m mason) { buildParasol(m, Hex(0xe04c38)) }, HarbourBed, Point{-25.4, -3.4}, Point{-29.5, 4})
	scatter(func(m mason) { buildParasol(m, Hex(0x2c78b4)) }, HarbourBed, Point{-25.8, 3.6}, Point{-28.6, -7})
	shore := func(p Point) float64 { return max(HarbourBed(p), 0) }
	scatter(func(m mason) { buildRock(m, 0.8) }, shore, Point{-21.8, -10.3}, Point{-23.4, -10.4}, Point{-23, 8.8})
	scatter(func(m mason) { buildRock(m, 0.42) }, shore, Point{-20.6, -10}, Point{-22.7, -9.3}, Point{-21.8, 8.9}, Point{-24.2, 8.5}, Point{-23, 14.6})
	lines := loose()
	for _, line := range [...][2]Vec{
		{{-7.4, 0, edge}, {-6.4, 0.8, -10.2}}, {{0.6, 0, edge}, {-0.6, 1.1, -9.9}}, {{6.6, 0, edge}, {7.9, 0.6, -10.4}},
		{{16.8, 0, edge}, {17.7, 1.1, -9.7}}, {{24.4, 0, edge}, {23.5, 0.8, -10}}, {{16.4, 0, 7}, {17.6, 1.1, 4.2}}, {{24.2, 0, 6.5}, {23.4, 0.8, 4.4}},
	} {
		rope(lines, line[0].Add(Vec{0, QuayTop + 0.25, 0}), line[1], 0.12)
	}
	return append(props, Placed{Model: lines.Model})
}

// buildRock adds a boulder of cracked, lichened stone.
func buildRock(m mason, radius float64) {
	round := func(u, v float64) Vec {
		down := Heading(0.54 * math.Pi * v)
		return Raised(Heading(-2*math.Pi*u).Mul(down[1]), down[0])
	}
	m.curved(8, 4, Point{5, 2}.Mul(radius), func(u, v float64) Vec {
		at := round(u, v)
		return Vec{1.15 * at[0], 0.8 * at[1], 0.9 * at[2]}.Mul(radius * (0.7 + 0.6*Noise(Point{2*at[0] + 9*radius, 2 * at[2]})))
	}, func(u, v float64) Color {
		at := round(u, v)
		p := Point{at[0], at[2]}.Mul(2.2 - at[1])
		facet := cellAt(p.Mul(1.2))
		color := mix(Hex(0x80786c), Hex(0xc4bcac), 0.45*facet.tone+0.6*Clouds(p.Mul(4), 2)).Mul(0.75 + 0.25*smooth(0, 0.12, facet.gap))
		return mix(color, Hex(0x48482c), 0.7*smooth(0.7, 1, v))
	})
}

func buildBollard(m mason) {
	lathe(m, Vec{}, 6, Hex(0x4c5058), Point{0, 0.54}, Point{0.23, 0.46}, Point{0.14, 0.34}, Point{0.2, 0})
}

func buildLamp(m mason) {
	iron := Hex(0x38544c)
	lathe(m, Vec{}, 4, iron, Point{0.045, 2.6}, Point{0.06, 0.7}, Point{0.14, 0})
	lathe(m, Vec{}, 7, Hex(0xfff8dc), Point{0.1, 3.12}, Point{0.23, 2.96}, Point{0.22, 2.76}, Point{0.07, 2.6})
	lathe(m, Vec{}, 5, iron, Point{0, 3.3}, Point{0.12, 3.11})
}

func buildCrate(m mason) {
	slats := func(p, size Point) Color {
		frame := smooth(0.11, 0.08, inset(p, size))
		return mix(oldTimber(p, Point{9, 0.16}).Mul(0.95), Hex(0xd0ac74), frame)
	}
	m.block(Vec{-0.45, 0, -0.35}, Vec{0.9, 0.6, 0.7}, slats, slats)
}

func buildBarrel(m mason) {
	m.curved(9, 3, Point{2, 0.85}, func(u, v float64) Vec {
		return Raised(Heading(-2*math.Pi*u).Mul(0.27+0.06*math.Sin(math.Pi*v)), 0.85*(1-v))
	}, func(u, v float64) Color {
		staves := planking(Point{v, 2 * u}, Point{9, 0.14}, Hex(0xac7844), Hex(0x94704c))
		return mix(staves, Hex(0x383838), smooth(0.06, 0.03, math.Abs(math.Abs(v-0.5)-0.28)))
	})
	lathe(m, Vec{}, 8, Hex(0xb89060), Point{0, 0.86}, Point{0.27, 0.85})
}

// buildBeacon adds the green light that faces the lighthouse across the gap.
func buildBeacon(m mason) {
	green, white := Hex(0x288c54), Hex(0xf8f4ec)
	lathe(m, Vec{}, 8, Hex(0xd0c8b4), Point{0, 0.32}, Point{0.5, 0.3}, Point{0.58, 0})
	lathe(m, Vec{}, 8, white, Point{0.22, 1.3}, Point{0.28, 0.3})
	lathe(m, Vec{}, 8, green, Point{0.15, 2.1}, Point{0.36, 2.05}, Point{0.19, 1.9}, Point{0.22, 1.3})
	lathe(m, Vec{}, 8, Hex(0xc8f4d0), Point{0.16, 2.45}, Point{0.16, 2.1})
	lathe(m, Vec{}, 8, green, Point{0, 2.72}, Point{0.24, 2.45})
}

// buildParasol adds one with a towel beside it.
func buildParasol(m mason, color Color) {
	const gores = 10
	white := Hex(0xfaf4e8)
	pole(m, Vec{}, 1.7, 0.03, white)
	for i := range gores {
		m.Sheet(2, 3, func(u, v float64) solid.Vertex {
			out := Heading(-2 * math.Pi * (float64(i) + u) / gores).Mul(1.1 * v)
			return solid.Vertex{At: Raised(out, 2-0.4*v*v), Color: mix(color, white, float64(i%2))}
		})
	}
	m.panel(Vec{0.5, 0.1, -0.8}, Vec{0.75, 0, 0}, Vec{0, 0, 1.6}, func(p, _ Point) Color {
		return mix(color, white, 0.2+0.7*smooth(0.07, 0.04, math.Abs(repeated(p[1]-0.15, 0.43))))
	})
}
