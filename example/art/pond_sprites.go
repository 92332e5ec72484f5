package art

import "math"

func paintJetty() Sprite {
	c := spriteCanvas(96, 200)
	for _, post := range []Point{{-37, -84}, {37, -84}, {-37, -10}, {37, -10}} {
		c.lump(post, Point{7, 7}, 0, Hex(0x6a4a2c), 0.3)
	}
	for y := -88.0; y < 96; y += 15 {
		wood, half := mix(Hex(0x9a7348), Hex(0xc29d6c), c.Float64()), c.between(33, 37)
		c.paint(Point{0, y}, 40, func(p Point) (Color, float64) {
			inside := min(half-math.Abs(p[0]), 7-math.Abs(p[1]-y))
			tone := 0.72 + 0.36*Clouds(Point{p[0] * 0.05, p[1] * 0.9}, 3) + 0.1*smooth(0, 2, inside) - 0.012*(p[1]-y)
			return wood.Mul(tone), c.edge(inside)
		})
		c.lump(Point{-26, y}, Point{1.1, 1.1}, 0, Hex(0x40362c), 0)
		c.lump(Point{26, y}, Point{1.1, 1.1}, 0, Hex(0x40362c), 0)
	}
	return c.sprite()
}

// paintReeds roots them at the origin.
func paintReeds() Sprite {
	c := spriteCanvas(110, 170)
	for stem := range 26 {
		p, angle, bend := Point{c.between(-15, 15), c.between(-4, 2)}, -math.Pi/2+c.between(-0.25, 0.25), c.between(-0.07, 0.07)
		reach, green := c.between(5, 9), mix(Hex(0x5c9032), Hex(0xb2c85a), c.Float64())
		for joint := range 8 {
			next, t := p.Add(Heading(angle).Mul(reach)), float64(joint)/8
			c.stroke(p, next, 2.8-2.3*t, 2.5-2.3*t, green.Mul(0.45+0.6*t), green.Mul(0.52+0.6*t))
			p, angle = next, angle+bend
		}
		if stem%5 == 0 {
			c.lump(p, Point{7, 2.4}, angle, Hex(0x7a4a26), 0)
		}
	}
	return c.sprite()
}

func paintPad(flower bool) Sprite {
	c := spriteCanvas(48, 48)
	c.fill(func(p Point) (Color, float64) {
		angle, out := math.Atan2(p[1], p[0]), p.Len()
		vein := smooth(0.9, 1, math.Cos(angle*13)) * smooth(21, 4, out)
		green := mix(Hex(0x6aa83c), Hex(0x3f8034), out/24+0.6*(Noise(p.Mul(0.15))-0.5)).Mul(1 + 0.16*vein + 0.22*smooth(18.5, 21, out))
		return green, c.edge(min(21+0.5*math.Sin(angle*7)-out, (math.Abs(angle)-0.16)*out))
	})
	if flower {
		c.glow(Point{2, 3}, 18, Hex(0x0c200c), 0.6)
		for whorl, radius := range []float64{8.5, 5.5, 3} {
			for i := range 9 {
				angle := (float64(i) + float64(whorl)/2) * 2 * math.Pi / 9
				c.lump(Heading(angle).Mul(radius), Point{radius*0.5 + 2, 2.7}, angle, mix(Hex(0xff9cc0), Hex(0xfff4f8), float64(whorl)/2).Mul(1.15), 0)
			}
		}
		c.lump(Point{}, Point{2.8, 2.8}, 0, Hex(0xffd030).Mul(1.1), 0)
	}
	return c.sprite()
}

// paintDuck faces +X.
func paintDuck() Sprite {
	c := spriteCanvas(80, 44)
	c.stroke(Point{-16, 0}, Point{-30, 0}, 17, 3, Hex(0x2a2a2c), Hex(0xf0ece2))
	c.lump(Point{-2, 0}, Point{23, 14}, 0, Hex(0xe2ddd2), 0)
	c.lump(Point{12, 0}, Point{11, 11.5}, 0, Hex(0x8a4e30), 0)
	for _, side := range []float64{-1, 1} {
		for feather := range 4 {
			t := float64(feather)
			c.lump(Point{-13 + 4*t, side * (4 + 0.8*t)}, Point{11, 3.6 + 0.6*t}, side*0.2, mix(Hex(0x6c5c4c), Hex(0xb0a08a), t/3), 0)
		}
		c.stroke(Point{-10, side * 9.5}, Point{-5, side * 10.5}, 2.4, 2.4, Hex(0x3050c0), Hex(0x4068e0))
	}
	c.lump(Point{16, 0}, Point{7, 7}, 0, Hex(0xffffff), 0)
	c.lump(Point{29, 0}, Point{7, 3.3}, 0, Hex(0xffcc38), 0)
	c.lump(Point{19, 0}, Point{8.5, 6.6}, 0, Hex(0x1c9058), 0)
	c.lump(Point{22, -4.5}, Point{1, 1}, 0, Color{}, 0)
	c.lump(Point{22, 4.5}, Point{1, 1}, 0, Color{}, 0)
	return c.sprite()
}

func paintStone() Sprite {
	c := spriteCanvas(18, 18)
	c.lump(Point{}, Point{7, 5.5}, 0, Hex(0xb8b4aa), 0.8)
	return c.sprite()
}

// KoiJoint is the distance between a koi's slices.
const KoiJoint = 3

// paintKoi returns overlapping slices that face +X, so that the fish can bend along its path.
func paintKoi(skin, patch int) []Sprite {
	const slices = 19
	sprites := make([]Sprite, slices)
	for i := range sprites {
		c, t := spriteCanvas(36, 36), float64(i)/(slices-1)
		girth := 1.3 + 7.4*math.Sin(math.Pi*math.Pow(0.1+0.9*t, 0.62))
		fin := mix(Hex(skin), Hex(0xffffff), 0.5)
		for _, side := range []float64{-1, 1} {
			switch i {
			case 3:
				c.lump(Point{-3, side * 10}, Point{6, 3}, -side*0.9, fin, 0)
			case slices - 1:
				c.lump(Point{-6, side * 3}, Point{8, 2.8}, -side*0.45, fin, 0)
			}
		}
		c.fill(func(p Point) (Color, float64) {
			spot := Noise(Point{(p[0]-float64(i)*KoiJoint)*0.11 + float64(skin%97), p[1] * 0.14})
			return mix(Hex(skin), Hex(patch), smooth(0.46, 0.54, spot)).Mul(1.04 - 0.3*p[1]*p[1]/(girth*girth)), c.edge(girth - p.Len())
		})
		sprites[i] = c.sprite()
	}
	return sprites
}
