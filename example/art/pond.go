package art

import "math"

// Blob is a rounded, uneven outline.
type Blob struct {
	Centre, Radii Point
	Phase         float64
}

func (b Blob) swelling(angle float64) float64 {
	return 1 + 0.085*math.Sin(2*angle+b.Phase) + 0.075*math.Sin(3*angle+2*b.Phase+1) + 0.035*math.Sin(5*angle+4) + 0.014*math.Sin(11*angle)
}

// At returns the point of the outline at an angle.
func (b Blob) At(angle float64) Point {
	out := Heading(angle).Mul(b.swelling(angle))
	return b.Centre.Add(Point{out[0] * b.Radii[0], out[1] * b.Radii[1]})
}

// Outline returns points all round the blob.
func (b Blob) Outline() []Point {
	points := make([]Point, 200)
	for i := range points {
		points[i] = b.At(2 * math.Pi * float64(i) / float64(len(points)))
	}
	return points
}

// inside is roughly the distance from the outline, positive within it.
func (b Blob) inside(p Point) float64 {
	to := p.Sub(b.Centre)
	q := Point{to[0] / b.Radii[0], to[1] / b.Radii[1]}
	return (b.swelling(math.Atan2(q[1], q[0])) - q.Len()) * to.Len() / (q.Len() + 1e-9)
}

// PondScenery is the pond's ground, drawn under the water, and its sprites.
type PondScenery struct {
	Ground, Jetty, Reeds, Pad, Lily, Duck, Stone Sprite
	Koi                                          [3][]Sprite // from the head to the tail
}

// PaintPond paints a garden of the given size round a pond with an island.
func PaintPond(size Point, pond, island Blob) PondScenery {
	c := newCanvas(Point{}, size, 1.5)
	wet := tabulated(size, 4, func(p Point) float64 { return min(pond.inside(p), -island.inside(p)) })
	patches := tabulated(size, 4, func(p Point) float64 { return Clouds(p.Mul(0.012), 3) })
	turf := func(p Point) float64 { return -wet(p) - 6 - 34*Noise(p.Mul(0.011)) }
	c.fill(func(p Point) (Color, float64) {
		depth, patch := wet(p), patches(p)
		sand := mix(Hex(0xdcc796), Hex(0xb09a68), smooth(0.35, 0.75, patch))
		sand = mix(sand, Hex(0x6f7d48), smooth(0.52, 0.8, patch)*smooth(20, 90, depth))
		ridges := math.Sin(0.3*p[1]+0.13*p[0]+26*patch) * smooth(5, 40, depth)
		sand = sand.Mul(0.93 + 0.035*ridges + 0.12*Noise(p.Mul(0.9)) - 0.2*smooth(-13, -2, depth)*smooth(26, 0, depth))
		return mix(sand, mix(Hex(0x33561f), Hex(0x587f2c), patch), smooth(-6, 8, turf(p))), 1
	})
	paintBed(c, wet, turf)
	paintMeadow(c, turf)
	for _, rock := range [][2]float64{{0.55, 30}, {0.63, 17}, {0.47, 13}, {2.5, 26}, {2.58, 15}, {3.72, 34}, {3.83, 21}, {3.63, 14}, {5.1, 24}, {5.17, 13}} {
		at := pond.At(rock[0])
		paintRock(c, at.Add(at.Sub(pond.Centre).Normalize().Mul(rock[1]*1.15)), rock[1])
	}
	paintRock(c, island.Centre.Add(Point{-12, -2}), 24)
	paintRock(c, island.Centre.Add(Point{20, 10}), 13)
	for _, bush := range [][3]float64{{20, 30, 120}, {150, -20, 80}, {1270, 690, 125}, {1130, 745, 70}, {1275, 15, 85}, {-10, 700, 80}} {
		paintBush(c, Point{bush[0], bush[1]}, bush[2])
	}
	return PondScenery{
		Ground: c.sprite(), Jetty: paintJetty(), Reeds: paintReeds(), Pad: paintPad(false), Lily: paintPad(true),
		Duck: paintDuck(), Stone: paintStone(),
		Koi: [3][]Sprite{paintKoi(0xf4f0e6, 0xf0501e), paintKoi(0xff8a1c, 0xffc864), paintKoi(0xf0501e, 0xfff6ea)},
	}
}

func paintBed(c *canvas, wet, turf func(Point) float64) {
	stones := []int{0x9a9488, 0xb9ad98, 0x7d7a74, 0xa88a68, 0xd8d2c2, 0x6a6f6a}
	for range 9000 {
		p := c.anywhere()
		if turf(p) > 0 || c.Float64() > 0.04+smooth(0.45, 0.75, Noise(p.Mul(0.014).Add(Point{9, 3}))) {
			continue
		}
		radius := 1.5 + 9*math.Pow(c.Float64(), 5) + 2*c.Float64()
		c.glow(p.Add(Point{0.25, 0.35}.Mul(radius)), radius*1.6, Hex(0x241c10), 0.55)
		c.lump(p, Point{radius, radius * c.between(0.6, 0.9)}, c.between(0, 3), Hex(stones[c.IntN(len(stones))]).Mul(1.1), 0.35)
	}
	for range 150 {
		root := c.anywhere()
		if wet(root) < 35 || Noise(root.Mul(0.009)) < 0.45 {
			continue
		}
		c.glow(root, 24, Hex(0x142410), 0.4)
		for range 16 {
			p, angle, bend, reach := root, c.between(0, 2*math.Pi), c.between(-0.35, 0.35), c.between(3, 7)
			for joint := range 5 {
				next, t := p.Add(Heading(angle).Mul(reach)), float64(joint)/5
				c.stroke(p, next, 3-2.4*t, 2.5-2.4*t, mix(Hex(0x2a5220), Hex(0x86b03c), t), mix(Hex(0x2a5220), Hex(0x86b03c), t+0.2))
				p, angle = next, angle+bend
			}
		}
	}
}

func paintMeadow(c *canvas, turf func(Point) float64) {
	for range 80000 {
		if p := c.anywhere(); turf(p) > c.between(-4, 8) {
			tip := mix(Hex(0x4f8430), Hex(0xa3c24e), 1.5*Clouds(p.Mul(0.013), 2)-0.55+0.5*c.Float64())
			c.stroke(p, p.Add(Heading(c.between(-2.1, -0.8)).Mul(c.between(4, 10))), 1.7, 0.3, tip.Mul(0.62), tip)
		}
	}
	for range 2200 {
		if p := c.anywhere(); turf(p) > 12 && Noise(p.Mul(0.02)) > 0.68 {
			petal := Hex([]int{0xffffff, 0xffe066, 0xd9b8ff}[int(Noise(p.Mul(0.007))*3)])
			for i := range 5 {
				c.lump(p.Add(Heading(float64(i)*1.257).Mul(1.8)), Point{1.4, 1.4}, 0, petal.Mul(1.15), 0)
			}
			c.lump(p, Point{1.1, 1.1}, 0, Hex(0xf0a020), 0)
		}
	}
}

func paintRock(c *canvas, at Point, radius float64) {
	c.glow(at.Add(Point{0.2, 0.3}.Mul(radius)), radius*1.6, Hex(0x10160c), 0.7)
	c.lump(at, Point{radius * 1.1, radius * 0.85}, c.between(-0.6, 0.6), Hex(0xaaa89e), 1)
}

func paintBush(c *canvas, at Point, radius float64) {
	c.glow(at.Add(Point{0.12, 0.18}.Mul(radius)), radius*1.45, Hex(0x08140a), 0.8)
	for layer := range 4 {
		height := float64(layer) / 3
		for range int(radius * radius / 420 * (1.3 - height)) {
			clump := at.Add(c.anyHeading().Mul(radius * math.Sqrt(c.Float64()) * (0.9 - 0.4*height)))
			c.glow(clump.Add(Point{4, 6}), 27, Hex(0x06120a), 0.5)
			for range 46 {
				out := c.anyHeading().Mul(math.Sqrt(c.Float64()))
				leaf := mix(Hex(0x1b4424), Hex(0x7fb646), 0.15+0.5*height-0.3*(out[0]+out[1])+0.15*c.Float64())
				c.lump(clump.Add(out.Mul(19)), Point{5.5, 3}, math.Atan2(out[1], out[0])+c.between(-0.5, 0.5), leaf, 0)
			}
		}
	}
}
