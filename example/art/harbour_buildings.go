package art

import (
	"math"

	"github.com/squall/squall/example/solid"
)

// buildLighthouse adds a banded tower with a gallery and a lantern.
func buildLighthouse(m mason, foot Vec) {
	const height, sides = 4.6, 14
	white, red, iron := Hex(0xfaf6ec), Hex(0xc83428), Hex(0x30343a)
	drum := func(top, bottom, topRadius, bottomRadius float64, paint func(u, v float64) Color) {
		m.curved(sides+1, 2+int(top-bottom), Point{2 * math.Pi * bottomRadius, top - bottom}, func(u, v float64) Vec {
			return foot.Add(Raised(Heading(-2*math.Pi*u).Mul(topRadius+v*(bottomRadius-topRadius)), top+v*(bottom-top)))
		}, paint)
	}
	drum(height, 0, 0.72, 1.12, func(u, v float64) Color {
		p := Point{(u - 0.78) * 6, (1 - v) * height} // from the doorstep
		color := mix(white, red, smooth(0.56, 0.52, math.Abs(p[1]-2.55)))
		color = mix(color, Hex(0x94704c), 0.4*smooth(0.55, 0.95, Noise(Point{40 * u, 2 * v}))*(1-0.7*v))
		if p[1] < 0.5 {
			color = stonework(p, Point{0.5, 0.25}, Hex(0xc0b498), Hex(0xa8a49c))
		}
		color = mix(color, Hex(0x285048), within(p.Sub(Point{0, 0.7}), Point{0.28, 0.75}))
		color = mix(color, Hex(0x243444), within(p.Sub(Point{0, 3.6}), Point{0.17, 0.22}))
		return color.Mul(0.7 + 0.3*smooth(0.02, 0.13, v))
	})
	gallery := foot.Add(Vec{0, height, 0})
	lathe(m, gallery, sides, Hex(0xb8b4a8), Point{0.5, 0.16}, Point{1.15, 0.14})
	lathe(m, gallery, sides, white, Point{1.15, 0.14}, Point{1.15, 0}, Point{0.72, -0.2})
	drum(height+1.25, height+0.15, 0.56, 0.56, func(u, v float64) Color {
		glass := mix(Hex(0x4c7488), Hex(0xfff0b0), smooth(0.3, 0.05, math.Abs(v-0.38)))
		return mix(glass, white, max(smooth(0.016, 0.008, math.Abs(repeated(u, 0.125))), smooth(0.68, 0.72, v)))
	})
	lathe(m, gallery, sides, red, Point{0, 2.15}, Point{0.07, 1.8}, Point{0.42, 1.58}, Point{0.72, 1.22})
	for i := range sides {
		pole(m, gallery.Add(Raised(Heading(2*math.Pi*float64(i)/sides).Mul(1.08), 0.14)), 0.6, 0.022, iron)
	}
	m.Leaf(sides+1, 2, func(u, v float64) solid.Vertex {
		return solid.Vertex{At: gallery.Add(Raised(Heading(2*math.Pi*u).Mul(1.06+0.04*v), 0.78-0.05*v)), Color: iron}
	})
}

// house is one of the terrace behind the quay.
type house struct {
	width, eaves      float64
	plaster, woodwork Color
	roof              Color
	seed              float64
}

const storey = 2.5

// buildTown adds a terrace of painted houses along the back of the quay.
func buildTown(m mason) {
	plasters := [...]int{0xf2e6cc, 0xdcb08c, 0xb0c8d8, 0xecd8a0, 0xf6f4f0, 0xcc9888, 0xc0ccb8}
	woodwork := [...]int{0x2c5c78, 0x3c6448, 0x8c3428, 0x50483c}
	roofs := [...]int{0xa86c50, 0x68707c, 0x946050, 0xb47c58, 0x7c7874}
	storeys := [...]float64{2, 2, 3, 2, 1.2, 2}
	for i, x := 0, -56.0; x < 66; i++ {
		h := house{
			width: 4.6 + 3.4*hash(i, 1), eaves: storey*storeys[i%len(storeys)] + 0.2 + 0.7*hash(i, 4), seed: float64(17 * i),
			plaster: Hex(plasters[i*3%len(plasters)]), woodwork: Hex(woodwork[i%len(woodwork)]), roof: Hex(roofs[i%len(roofs)]),
		}
		density := 17.0
		if x < -36 || x > 40 {
			density = 9
		}
		h.build(m.at(density), Vec{x, QuayTop, quayFace - 5.2 - 0.7*hash(i, 6)})
		x += h.width
	}
}

// build adds the house, from the left end of its doorstep.
func (h house) build(m mason, corner Vec) {
	const depth, rise, overhang = 6.4, 2.1, 0.3
	eaves := corner.Add(Vec{0, h.eaves, 0})
	m.panel(eaves, Vec{h.width, 0, 0}, Vec{0, -h.eaves, 0}, h.front)
	slope := Vec{0, -rise, depth / 2}.Mul(1 + 2*overhang/depth)
	ridge := eaves.Add(Vec{0, rise, -depth / 2})
	m.panel(ridge, Vec{h.width, 0, 0}, slope, h.tiles)
	for side := range 2 {
		x, facing := float64(side)*h.width, float64(1-2*side)
		m.Sheet(3, 2, func(u, v float64) solid.Vertex {
			top := h.eaves + rise*(1-math.Abs(2*u-1))
			return solid.Vertex{At: corner.Add(Vec{x, top * (1 - v), depth * (facing*(u-0.5) - 0.5)}), Color: h.plaster.Mul(0.9 - 0.25*v)}
		})
	}
	brick := func(p, _ Point) Color { return stonework(p, Point{0.4, 0.2}, Hex(0xb07858), Hex(0x988878)) }
	m.block(ridge.Add(Vec{0.3, -0.1, -0.3}), Vec{0.9, 1, 0.55}, brick, func(_, _ Point) Color { return Hex(0x504840) })
}

func (h house) tiles(p, _ Point) Color {
	p[0] += h.seed
	tile := courseAt(p, Point{0.3, 0.36})
	color := h.roof.Mul(0.74 + 0.18*tile.tone + 0.2*tile.within[1])
	return mix(color, Hex(0x787450), 0.55*smooth(0.5, 0.85, Clouds(p.Mul(0.7), 2)))
}

// front is stained plaster with shuttered windows, and a door in one bay.
func (h house) front(p, size Point) Color {
	up, bays := size[1]-p[1], math.Floor(size[0]/2)
	color := h.plaster.Mul(0.86 + 0.18*Clouds(Point{p[0]*1.2 + h.seed, p[1] * 0.5}, 2) - 0.14*smooth(1.6, 0.4, up))
	// Low down, the plaster has come off in places.
	if up < 0.5 || Clouds(Point{p[0]*0.7 + h.seed, p[1]}, 3) > 0.62+0.05*up {
		color = stonework(p, Point{0.6, 0.25}, Hex(0xa89c84), Hex(0x908c84))
	}
	pitch := size[0] / bays
	bay, floor := math.Floor(p[0]/pitch), math.Floor(up/storey)
	q := Point{p[0] - (bay+0.5)*pitch, up - floor*storey - 1.4}
	trim := Hex(0xf4f0e8)
	switch {
	case (floor+1)*storey > size[1]:
	case floor == 0 && bay == math.Mod(h.seed, bays):
		color = mix(color, trim, within(q.Add(Point{0, 0.35}), Point{0.6, 1.1}))
		color = mix(color, h.woodwork.Mul(0.9-0.3*smooth(0.4, 0.65, q[1])), within(q.Add(Point{0, 0.4}), Point{0.47, 1.03}))
	default:
		if hash(int(h.seed), 9) < 0.65 {
			color = mix(color, h.woodwork.Mul(1.1+0.12*math.Sin(30*q[1])), within(q, Point{0.78, 0.6}))
		}
		color = color.Mul(1 - 0.3*within(q.Add(Point{-0.05, 0.72}), Point{0.48, 0.07}))
		color = mix(color, trim, within(q, Point{0.44, 0.66}))
		glass := mix(Hex(0x1c2834), Hex(0x6c8ca4), hash(int(bay+h.seed), int(floor))*smooth(0.5, -0.5, q[1]))
		color = mix(color, glass, within(Point{math.Abs(q[0]) - 0.19, math.Abs(q[1]) - 0.29}, Point{0.17, 0.27}))
	}
	return color.Mul(1 - 0.3*smooth(0.08, 0.03, p[0])) // the downpipe
}
