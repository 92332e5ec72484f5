package art

import "math"

// hull is a planked boat that faces +X, with its waterline at the origin.
type hull struct {
	length, beam, freeboard float64
	color, strake           Color
}

// halfBeam and sheer take the share of the way from the stern to the bow.
func (h hull) halfBeam(t float64) float64 {
	return h.beam / 2 * (1 - math.Pow(t, 3.6)) * (0.72 + 0.28*smooth(-0.1, 0.45, t))
}

func (h hull) sheer(t float64) float64 { return h.freeboard * (1 + 1.3*(t-0.3)*(t-0.3)) }

// build adds the sides and the deck, which paint colours by its place and its distance in from the rail.
func (h hull) build(m mason, paint func(p Point, inboard float64) Color) {
	const stations, draught = 10, 0.18
	station := func(u float64) float64 { return u * (1.4 - 0.4*u) } // closer at the bow, where it curves
	at := func(t, down, side float64) Vec {
		return Vec{h.length * (t - 0.5 - 0.09*down*t*t), h.sheer(t) - down*(h.sheer(t)+draught), side * h.halfBeam(t) * (1 - 0.22*down*down)}
	}
	planks := func(u, v float64) Color {
		color := mix(h.strake, h.color, smooth(0.16, 0.2, v)).Mul(0.8 + 0.14*math.Mod(5*v, 1) + 0.16*Noise(Point{25 * u, 3 * v}))
		return mix(color, Hex(0x382824), smooth(0.68, 0.72, v))
	}
	side := Point{h.length, h.freeboard + draught}
	m.curved(stations, 3, side, func(u, v float64) Vec { return at(station(u), v, 1) }, planks)
	m.curved(stations, 3, side, func(u, v float64) Vec { return at(station(1-u), v, -1) }, planks)
	m.curved(2, 3, Point{h.beam, side[1]}, func(u, v float64) Vec { return at(0, v, 2*u-1) }, planks)
	share := func(p Point) float64 { return clamp(p[0]/h.length + 0.5) }
	m.carpet(stations, 2, func(u, v float64) Point {
		rail := at(station(u), 0, 2*v-1)
		return Point{rail[0], rail[2]}
	}, func(p Point) float64 { return h.sheer(share(p)) }, func(p Point) Color {
		inboard := min(h.halfBeam(share(p))-math.Abs(p[1]), p[0]+h.length/2)
		well := paint(p, inboard).Mul(0.55 + 0.45*smooth(0.1, 0.32, inboard))
		return mix(mix(h.color, h.strake, smooth(0.03, 0.06, inboard)), well, smooth(0.11, 0.14, inboard))
	})
}

func decking(p Point) Color { return planking(p, Point{5, 0.17}, Hex(0xd8ac70), Hex(0xc4a47c)) }

// inlay lays a rectangle on a deck, with a soft shadow round it.
func inlay(deck, color Color, p, half Point) Color {
	out := max(math.Abs(p[0])-half[0], math.Abs(p[1])-half[1])
	return mix(deck.Mul(0.55+0.45*smooth(0, 0.2, out)), color, within(p, half))
}

// coil lays a ring of rope, or a lifebuoy, on a deck.
func coil(deck, color Color, p Point, radius float64) Color {
	out := math.Abs(p.Len()-0.7*radius) / (0.3 * radius)
	return mix(deck.Mul(0.7+0.3*smooth(1, 1.8, out)), color.Mul(1-0.25*out*out), smooth(1.15, 0.85, out))
}

// buildWheelhouse adds a glazed cabin from its lowest corner.
func buildWheelhouse(m mason, low, size Vec, wall, roof Color) {
	m.block(low, size, func(p, size Point) Color {
		pitch := size[0] / math.Round(size[0]/0.6)
		pane := within(Point{repeated(p[0]-pitch/2, pitch), p[1] - 0.36}, Point{pitch/2 - 0.06, 0.19})
		return mix(wall.Mul(1-0.15*p[1]/size[1]), mix(Hex(0x1c3040), Hex(0x6c98b0), 2*p[1]-0.4), pane)
	}, func(p, size Point) Color {
		camber := 1 - 0.25*math.Pow(2*p[1]/size[1]-1, 2) + 0.06*Noise(p.Mul(5))
		color := mix(wall, roof.Mul(camber), smooth(0.05, 0.09, inset(p, size)))
		color = inlay(color, Hex(0x88a8b8), p.Sub(Point{size[0] * 0.74, size[1] / 2}), Point{0.15, 0.2})
		return coil(color, Hex(0xf46828), p.Sub(Point{size[0] * 0.3, size[1] / 2}), 0.27)
	})
}

// buildSmack adds a fishing boat with a hatch, nets and a mast.
func buildSmack(m mason, size Vec, color Color) {
	h := hull{size[0], size[2], 0.7, color, Hex(0xf4eee0)}
	h.build(m, func(p Point, _ float64) Color {
		deck := inlay(decking(p), Hex(0x9c9c90), p.Sub(Point{-1.3, 0}), Point{0.75, 0.6})
		deck = inlay(deck, planking(Point{p[1], p[0]}, Point{9, 0.22}, Hex(0x907858), Hex(0xa09480)), p.Sub(Point{0.5, 0}), Point{0.5, 0.42})
		net := smooth(0.5, 0.42, p.Sub(Point{-2.55, 0.1}).Len()+0.3*Noise(p.Mul(5))-0.1)
		deck = mix(deck, mix(Hex(0x204c44), Hex(0x58a088), Noise(p.Mul(16))), net)
		return coil(deck, Hex(0xece0c0), p.Sub(Point{1.95, 0}), 0.26)
	})
	buildWheelhouse(m, Vec{-2.05, 0.7, -0.6}, Vec{1.5, 1.25, 1.2}, Hex(0xf6f2e8), mix(color, Hex(0xe8e4d8), 0.3))
	pole(m, Vec{1.3, 0.8, 0}, 3, 0.055, Hex(0x946838))
	rope(m, Vec{1.3, 3.7, 0}, Vec{size[0] / 2, h.sheer(1), 0}, 0)
	rope(m, Vec{1.3, 3.7, 0}, Vec{-0.6, 1.95, 0}, 0.1)
}

// buildDinghy adds an open boat with thwarts and a pair of oars.
func buildDinghy(m mason, size Vec, color Color) {
	hull{size[0], size[2], 0.38, color, Hex(0xb88450)}.build(m, func(p Point, inboard float64) Color {
		ribs := 0.8 + 0.2*smooth(0.02, 0.05, math.Abs(repeated(p[0], 0.28)))
		well := mix(mix(color, Hex(0xe8e4d8), 0.5).Mul(ribs), decking(p).Mul(0.68), smooth(0.3, 0.34, inboard))
		for _, x := range [...]float64{-1.45, -0.3, 0.75} {
			well = inlay(well, Hex(0xe0b478), p.Sub(Point{x, 0}), Point{0.14, 1})
		}
		oar := Point{p[0] + 0.1, math.Abs(p[1]) - 0.24 + 0.06*p[0]}
		return mix(well, Hex(0xf4e0b4), within(oar, Point{1.05, 0.025 + 0.04*smooth(-0.5, -0.7, oar[0])}))
	})
}

// LaunchSize is the box that floats the launch.
func LaunchSize() Vec { return Vec{4.8, 0.8, 1.8} }

// buildLaunch adds a white motor boat with a varnished foredeck and a red cockpit.
func buildLaunch(m mason) {
	size, white := LaunchSize(), Hex(0xfcf8f0)
	hull{size[0], size[2], 0.52, white, Hex(0x8c4424)}.build(m, func(p Point, _ float64) Color {
		deck := planking(p, Point{9, 0.15}, Hex(0xc87838), Hex(0xb86830))
		deck = inlay(deck, Hex(0xe4d8bc), p.Sub(Point{-1.2, 0}), Point{0.85, 0.55})
		cushion := Hex(0xc03028).Mul(0.8 + 0.2*smooth(0, 0.06, math.Abs(repeated(p[1], 0.35))))
		deck = inlay(deck, cushion, p.Sub(Point{-1.8, 0}), Point{0.22, 0.53})
		return inlay(deck, white, p.Sub(Point{1.3, 0}), Point{0.16, 0.16})
	})
	buildWheelhouse(m, Vec{-0.7, 0.52, -0.56}, Vec{1.45, 0.8, 1.12}, white, Hex(0x28588c))
}

func paintLaunchOutline() Sprite {
	h := hull{length: LaunchSize()[0], beam: LaunchSize()[2]}
	c := newCanvas(Point{-3, -1.5}, Point{6, 3}, 12)
	c.fill(func(p Point) (Color, float64) {
		return Color{}, smooth(-0.15, 0.15, min(h.halfBeam(clamp(p[0]/h.length+0.5))-math.Abs(p[1]), h.length/2-math.Abs(p[0])))
	})
	return c.sprite()
}

// buildBuoy adds a float with a banded cone on it.
func buildBuoy(m mason, size Vec, color Color) {
	radius := 0.6 * size[0]
	lathe(m, Vec{}, 8, color, Point{0.16, 0.3}, Point{0.85 * radius, 0.22}, Point{radius, 0.06}, Point{0.85 * radius, -0.12})
	lathe(m, Vec{}, 6, Hex(0xf8f4ec), Point{0.13, 0.62}, Point{0.18, 0.3})
	lathe(m, Vec{}, 6, color, Point{0, 1.05}, Point{0.14, 0.62})
}
