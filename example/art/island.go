package art

import "math"

// IslandHeight is the land's height in metres, at a position in metres from the middle of the map.
// It has a main island with a bay and a spit, and an islet.
func IslandHeight(p Point) float64 {
	hill := func(x, y, radiusX, radiusY float64) float64 {
		return math.Exp(-((p[0]-x)*(p[0]-x)/(radiusX*radiusX) + (p[1]-y)*(p[1]-y)/(radiusY*radiusY)))
	}
	shelf := -13 + 12.2*min(1.04*hill(0, 0, 62, 46)+0.55*hill(44, 30, 22, 18), 1.03)
	rough := Clouds(p.Mul(0.07).Add(Point{20, 20}), 4) - 0.5
	land := 3.4*hill(-4, -4, 15, 10) + 2.2*hill(13, -7, 10, 8) + 1.7*hill(-14, 9, 7, 8) + 2.7*hill(36, 24, 7, 5) - 1.6*hill(5, 9, 9, 6)
	return shelf + land + rough*(0.9+0.25*max(-shelf-1, 0))
}

// CoastScenery is the island from above, and the sprites that float round it.
type CoastScenery struct{ Ground, Boat, Crate, Buoy, Palm Sprite }

// PaintCoast paints a map of this size, centred on the origin, at perMetre units to the metre.
func PaintCoast(size Point, perMetre float64) CoastScenery {
	corner := size.Mul(-0.5)
	c := newCanvas(corner, size, 0.9)
	table := tabulated(size, 5, func(p Point) float64 { return IslandHeight(p.Add(corner).Mul(1 / perMetre)) })
	patches := tabulated(size, 4, func(p Point) float64 { return Clouds(p.Mul(0.011), 4) })
	height := func(p Point) float64 { return table(p.Sub(corner)) }
	turf := func(p Point) float64 { return height(p) - 0.8 - 0.9*patches(p.Sub(corner)) }
	c.fill(func(p Point) (Color, float64) {
		h, patch := height(p), patches(p.Sub(corner))
		sand := mix(Hex(0xf4e4b8), Hex(0xe2c994), patch).Mul(0.95 + 0.07*Noise(p.Mul(0.7)) + 0.02*math.Sin(0.5*p[0]+0.2*p[1]+40*patch))
		weed := smooth(0.54, 0.62, patch+0.1*Noise(p.Mul(0.12))-0.05) * smooth(-0.9, -2, h)
		ground := mix(mix(sand, Hex(0x50684a), 0.62*weed), mix(Hex(0x3c6e28), Hex(0x6c9a34), patch), smooth(-0.05, 0.12, turf(p)))
		return ground.Mul(1 + 0.7*(height(p.Add(Point{3, 4}))-h)*smooth(-0.5, 0.5, h)), 1
	})
	for range 220000 {
		if p := c.anywhere(); turf(p) > c.between(-0.12, 0.1) {
			tip := mix(Hex(0x4f8430), Hex(0xb0c858), c.Float64())
			c.stroke(p, p.Add(Heading(c.between(-2.1, -0.8)).Mul(c.between(2, 6))), 1.5, 0.4, tip.Mul(0.65), tip)
		}
	}
	for range 2600 {
		switch p := c.anywhere(); {
		case turf(p) > 0.45 && c.Float64() < 0.22:
			paintBush(c, p, c.between(22, 34))
		case height(p) > 0.45 && Noise(p.Mul(0.012)) > 0.72:
			paintRock(c, p, c.between(4, 15))
		case height(p) < -0.8 && height(p) > -5 && Noise(p.Mul(0.01)) > 0.7:
			c.lump(p, Point{c.between(5, 16), c.between(5, 11)}, c.between(0, 3), Hex(0x8a8272), 1)
		}
	}
	return CoastScenery{Ground: c.sprite(), Boat: PaintBoat(), Crate: PaintCrate(), Buoy: paintBuoy(), Palm: PaintPalm()}
}

// PaintBoat faces +X, and is 100 units long.
func PaintBoat() Sprite {
	c := spriteCanvas(112, 48)
	c.fill(func(p Point) (Color, float64) {
		t := clamp((p[0] + 50) / 100)
		inside := min(18*(1-math.Pow(t, 3.4))*(0.8+0.2*smooth(0, 0.35, t))-math.Abs(p[1]), p[0]+50)
		deck := Hex(0xc89c62).Mul(0.86 + 0.14*smooth(0, 0.25, math.Abs(math.Sin(p[1]*0.8))) + 0.1*Noise(Point{p[0] * 0.1, p[1]}) - 0.25*smooth(6, 3, inside))
		return mix(mix(Hex(0xc03828), Hex(0xfaf6ec), smooth(0.8, 1.4, inside)), deck, smooth(3, 3.6, inside)), c.edge(inside)
	})
	slab := func(centre, half Point, round float64, color Color) {
		c.paint(centre, half.Len(), func(p Point) (Color, float64) {
			out := Point{max(math.Abs(p[0]-centre[0])-half[0]+round, 0), max(math.Abs(p[1]-centre[1])-half[1]+round, 0)}
			return color.Mul(1 - 0.008*(p[1]-centre[1])), c.edge(round - out.Len())
		})
	}
	c.glow(Point{-3, 2}, 20, Color{}, 0.5)
	slab(Point{-2, 0}, Point{15, 10.5}, 5, Hex(0x28506c))
	slab(Point{-6, 0}, Point{14, 10}, 3, Hex(0xf6f4ee))
	slab(Point{-8, 0}, Point{4, 4}, 1.5, Hex(0x88b4cc))
	slab(Point{-41, 0}, Point{4, 11}, 2, Hex(0x3c6c94))
	slab(Point{27, 0}, Point{4, 4}, 1, Hex(0xe8e2d4))
	c.lump(Point{-29, -7}, Point{4, 4}, 0, Hex(0xff7a30), 0)
	return c.sprite()
}

// PaintCrate returns a crate 32 units wide.
func PaintCrate() Sprite {
	c := spriteCanvas(36, 36)
	c.fill(func(p Point) (Color, float64) {
		inside := 16 - max(math.Abs(p[0]), math.Abs(p[1]))
		batten := max(smooth(4.6, 4, inside), smooth(3.4, 2.8, math.Abs(p[0]-p[1])))
		plank := 0.68 + 0.16*smooth(0, 0.3, math.Abs(math.Sin(p[1]*0.52))) - 0.2*smooth(6.5, 4, min(inside, math.Abs(p[0]-p[1])+1.2))
		tone := plank + (1-plank)*batten + 0.16*(Noise(Point{p[0] * 0.15, p[1] * 1.1})-0.5) - 0.3*smooth(1.2, 0, inside)
		return Hex(0xd49c54).Mul(tone), c.edge(inside)
	})
	return c.sprite()
}

func paintBuoy() Sprite {
	c := spriteCanvas(32, 32)
	for i, color := range []int{0xf04028, 0xffffff, 0xf04028, 0xffe070} {
		radius := 13 - 3.4*float64(i)
		c.lump(Point{-0.4, -0.7}.Mul(float64(i)), Point{radius, radius}, 0, Hex(color).Mul(1.1), 0)
	}
	return c.sprite()
}

// PaintPalm returns a palm from above, 100 units wide.
func PaintPalm() Sprite {
	c := spriteCanvas(120, 120)
	for frond := range 13 {
		p, angle, bend, reach := Point{}, float64(frond)*2.4, c.between(-0.04, 0.04), c.between(2.4, 3)-0.06*float64(frond)
		green := mix(Hex(0x2a6a2c), Hex(0x94c840), float64(frond)/16+0.25*math.Sin(angle+3.9))
		for joint := range 17 {
			next, leaf := p.Add(Heading(angle).Mul(reach)), 11*math.Sin(0.25+float64(joint)/6.4)
			c.stroke(p, p.Add(Heading(angle+0.95).Mul(leaf)), 2.8, 0.5, green, green.Mul(0.8))
			c.stroke(p, p.Add(Heading(angle-0.95).Mul(leaf)), 2.8, 0.5, green.Mul(0.85), green.Mul(0.65))
			c.stroke(p, next, 1.2, 1.2, green.Mul(1.25), green.Mul(1.25))
			p, angle = next, angle+bend
		}
	}
	return c.sprite()
}
