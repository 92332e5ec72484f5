package art

import "math"

// buildHarbourGround adds the bed and the beach: coarsely to a distance, then finely in the harbour.
func buildHarbourGround(m mason) {
	corner, size := Point{-70, quayFace - 0.5}, Point{160, 56}
	beds := tabulated(size, 0.4, func(p Point) float64 { return HarbourBed(p.Add(corner)) })
	patches := tabulated(size, 0.25, func(p Point) float64 { return Clouds(p.Mul(0.2), 4) })
	height := func(p Point) float64 { return beds(p.Sub(corner)) }
	paint := func(p Point) Color { return seabed(p, height(p), patches(p.Sub(corner))) }
	area := func(corner, size Point) func(u, v float64) Point {
		return func(u, v float64) Point { return corner.Add(Point{u * size[0], v * size[1]}) }
	}
	m.at(4).carpet(25, 11, area(corner, size), height, paint)
	m.at(19).carpet(27, 14, area(Point{-33, corner[1]}, Point{63, 31}), height, paint)
}

// seabed is rippled sand, with stones and eelgrass where it is deep and wrack where it is dry.
func seabed(p Point, height, patch float64) Color {
	fine := Noise(p.Mul(7))
	ripples := math.Sin(11*p[0]+3*p[1]+45*patch) * smooth(-0.05, -0.4, height)
	color := mix(Hex(0xeadcb8), Hex(0xc8b690), 1.6*patch-0.35).Mul(0.95 + 0.07*fine + 0.03*ripples)
	if height > -0.3 {
		color = color.Mul(1 - 0.17*smooth(0.2, 0.08, height+0.1*(patch-0.5))*smooth(-0.3, 0, height))
		// Dry sand is trodden into hollows, which the sun lights on one side.
		hollows := Noise(p.Mul(3.4)) - Noise(p.Mul(3.4).Add(Point{0.4, -0.25}))
		color = color.Mul(0.95 + 0.16*smooth(0.1, 0.3, height)*hollows*(0.2+1.6*patch) + 0.06*Noise(p.Mul(17)))
		wrack := smooth(0.07, 0, math.Abs(height-0.06-0.4*patch)) * Noise(p.Mul(1.1))
		color = mix(color, Hex(0x645838), 0.65*smooth(0.85, 1.25, 0.75*wrack+0.8*Noise(p.Mul(12))))
		marram := smooth(0.5, 0.9, height+0.8*(patch-0.5)) * Noise(p.Mul(1.6))
		return mix(color, mix(Hex(0x607438), Hex(0xa8b068), fine), smooth(0.75, 1, marram+0.55*Noise(Point{14 * p[0], 5 * p[1]})))
	}
	deep := smooth(-0.7, -2, height)
	if stony := smooth(0.44, 0.26, patch) * deep; stony > 0 {
		q := p.Mul(1.7)
		stone := cellAt(q)
		offset := q.Sub(stone.centre)
		if radius := 0.62 * stony * stone.tone; radius > 0.1 {
			out := math.Sqrt(offset.Dot(offset))/radius + 0.5*(fine-0.5)
			color = color.Mul(1 - 0.3*smooth(1.5, 0.9, out))
			color = mix(color, Hex(0x948c78).Mul(1+0.3*(offset[1]-offset[0])/radius), smooth(1, 0.8, out)*smooth(0, 0.1, stone.gap))
		}
	}
	if meadow := smooth(0.54, 0.72, patch) * deep; meadow > 0 {
		blades := 0.6*Noise(Point{9*p[0] + 3*p[1], 3 * p[1]}) + 0.4*Noise(p.Mul(1.8))
		color = mix(color, mix(Hex(0x3c5430), Hex(0x74844a), fine), 0.62*smooth(0, 0.45, 0.85*meadow+blades-0.85))
	}
	return color
}

// buildHill adds the wood that climbs behind the town, too steeply for the camera to see over.
func buildHill(m mason) {
	size := Point{210, 30}
	m.at(8).curved(16, 3, size, func(u, v float64) Vec { return Vec{-105 + size[0]*u, QuayTop + 20*(1-v), -40 + 22.6*v} }, func(u, v float64) Color {
		p := Point{u * size[0], v * size[1]}
		leaves := Noise(p.Mul(3.2))
		q := p.Mul(0.36).Add(Point{Noise(p.Mul(1.5)), leaves}.Mul(0.24))
		tree := cellAt(q)
		lit := 0.42 + 0.55*(tree.centre[1]-q[1]) + 0.25*(tree.centre[0]-q[0]) + 0.5*(leaves-0.5)
		crown := mix(Hex(0x1c3424), mix(Hex(0x5c8844), Hex(0x94a050), tree.tone), lit*(0.55+0.45*smooth(0, 0.3, tree.gap)))
		return mix(crown, Hex(0x90acc0), 0.13)
	})
}
