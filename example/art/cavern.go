package art

import "math"

// CavernScenery is the cavern's layers and sprites.
type CavernScenery struct{ Back, Rock, Hero, Foot Sprite }

// PaintCavern paints a tile map. solid and flooded must answer for tiles off the map too.
func PaintCavern(size Point, tile float64, solid, flooded func(col, row int) bool) CavernScenery {
	inRock, inWater := distanceInto(size, tile, solid), distanceInto(size, tile, flooded)
	back, rock := newCanvas(Point{}, size, 1), newCanvas(Point{}, size, 1.5)
	paintBackWall(back, inRock)
	paintRockFace(rock, inRock, inWater)
	for row := range int(size[1] / tile) {
		for col := range int(size[0] / tile) {
			plants := rock
			if flooded(col, row) { // behind the water, which then tints and sways them
				plants = back
			}
			switch corner := (Point{float64(col), float64(row)}).Mul(tile); {
			case solid(col, row):
			case solid(col, row+1):
				paintFloor(back, plants, corner.Add(Point{0, tile}), tile)
			case solid(col, row-1):
				paintCeiling(back, plants, corner, tile)
			}
		}
	}
	return CavernScenery{Back: back.sprite(), Rock: rock.sprite(), Hero: paintHero(), Foot: paintFoot()}
}

// distanceInto returns the signed distance into some tiles, as far as the neighbouring ones tell.
func distanceInto(size Point, tile float64, picked func(col, row int) bool) func(Point) float64 {
	return tabulated(size, 2, func(p Point) float64 {
		col, row := int(math.Floor(p[0]/tile)), int(math.Floor(p[1]/tile))
		here, nearest := picked(col, row), 2*tile
		for n := range 25 {
			if x, y := col+n%5-2, row+n/5-2; picked(x, y) != here {
				dx, dy := max(math.Abs(p[0]-(float64(x)+0.5)*tile)-tile/2, 0), max(math.Abs(p[1]-(float64(y)+0.5)*tile)-tile/2, 0)
				nearest = min(nearest, math.Sqrt(dx*dx+dy*dy))
			}
		}
		if here {
			return nearest
		}
		return -nearest
	})
}

// daylight is how much of the light from the hole in the roof reaches a point.
func daylight(p Point) float64 {
	across := (p[0] - 470 - 0.36*p[1]) / (110 + 0.33*p[1])
	return math.Exp(-across * across / 2)
}

func paintBackWall(c *canvas, inRock func(Point) float64) {
	c.fill(func(p Point) (Color, float64) {
		warp := Clouds(p.Mul(0.012), 3)
		q := Point{p[0]/95 + warp*0.7, p[1]/52 + warp}
		slab, light := cellAt(q), daylight(p)
		color := mix(Hex(0x283050), Hex(0x728480), light)
		tone := 0.72 + 0.16*slab.tone + 0.3*(Clouds(Point{p[0] * 0.03, p[1] * 0.09}, 3)-0.5) + 0.17*(slab.centre[1]-q[1])
		tone *= (0.7 + 0.3*smooth(0, 0.09, slab.gap)) * (0.55 + 0.45*smooth(0, 60, -inRock(p)))
		beam := math.Pow(light, 5) * (0.3 + 0.7*Clouds(Point{(p[0] - 0.36*p[1]) * 0.035, 0}, 2)) * smooth(760, 0, p[1])
		return mix(color.Mul(tone), Hex(0xfff2c8), 0.75*beam), 1
	})
}

func paintRockFace(c *canvas, inRock, inWater func(Point) float64) {
	c.fill(func(p Point) (Color, float64) {
		inside := inRock(p)
		if inside < -9 {
			return Color{}, 0
		}
		q := Point{p[0] / 34, p[1] / 23}.Add(Point{0.4, 0.4}.Mul(Noise(p.Mul(0.05))))
		stone := cellAt(q)
		tone := 0.75 + 0.25*stone.tone + 0.3*(Clouds(p.Mul(0.16), 2)-0.5) + 0.4*(stone.centre[1]-q[1]) + 0.15*(stone.centre[0]-q[0])
		dry, wet := mix(Hex(0x544c5c), Hex(0x94826c), daylight(p)), mix(Hex(0x26445a), Hex(0x3c6c74), daylight(p))
		soaked := smooth(-46, -8, inWater(p.Sub(Point{0, 12}))+10*(stone.tone-0.5))
		color := mix(dry, wet, 0.85*soaked).Mul(tone * (0.4 + 0.6*smooth(0, 0.16, stone.gap)))
		// The stones bulge past the tiles, and so hide the water's straight sides.
		return mix(color, Hex(0x100f1a), 0.93*smooth(0, 58, inside)), c.edge(inside + 1 + 5*smooth(0, 0.4, stone.gap))
	})
}

func paintFloor(back, front *canvas, left Point, width float64) {
	for range 70 {
		p := left.Add(Point{front.between(0, width), front.between(-4, 3)})
		if lush := Noise(p.Mul(0.015)) + 0.4*daylight(p); lush > 0.4 {
			green := mix(Hex(0x2c6a58), Hex(0xa4cc54), daylight(p)*front.between(0.4, 1.1))
			front.stroke(p, p.Add(Heading(front.between(-2.1, -1)).Mul(front.between(2, 10)*lush)), 2.4, 0.5, green.Mul(0.55), green)
		}
	}
	root := left.Add(Point{back.between(4, width-4), 2})
	switch luck := back.Float64(); {
	case luck < 0.3:
		hue := Hex([]int{0x58e0ff, 0xff78d8, 0xffb050}[back.IntN(3)])
		back.glow(root.Add(Point{0, -14}), 85, hue, 0.3)
		for range 6 {
			along := Heading(-math.Pi/2 + back.between(-0.75, 0.75))
			neck, width := root.Add(along.Mul(back.between(12, 36))), back.between(5, 9)
			back.stroke(root, neck, width*0.7, width, hue.Mul(0.35), hue)
			back.stroke(neck, neck.Add(along.Mul(width*1.2)), width, 0.3, hue, Hex(0xffffff))
			back.stroke(root, neck.Add(along.Mul(width)), 0.5, 1.4, hue.Mul(0.6), Hex(0xffffff))
		}
	case luck < 0.6:
		for range 5 {
			p, sway, green := root.Add(Point{back.between(-9, 9), 0}), back.between(0, 6), mix(Hex(0x2a7050), Hex(0x7cb850), back.Float64())
			for joint, joints := 0, 4+back.IntN(9); joint < joints; joint++ {
				next, t := p.Add(Point{2.5 * math.Sin(sway+float64(joint)*0.8), -5}), float64(joint)/float64(joints)
				back.stroke(p, next, 4-3*t, 3.7-3*t, green.Mul(0.5+0.5*t), green.Mul(0.55+0.5*t))
				p = next
			}
		}
	}
}

func paintCeiling(back, front *canvas, left Point, width float64) {
	root := left.Add(Point{back.between(0, width), -2})
	paintStalactite(back, root, Point{back.between(-3, 3), 20 + 90*back.Float64()*back.Float64()}, back.between(14, 26))
	if front.Float64() > 0.15+0.6*daylight(root) {
		return
	}
	p, sway := left.Add(Point{front.between(0, width), 0}), front.between(0, 6)
	for joint := range 6 + front.IntN(18) {
		next := p.Add(Point{1.2 * math.Sin(sway+float64(joint)*0.5), 6})
		side, green := float64(joint%2*2-1), mix(Hex(0x2c6a50), Hex(0x9ccc54), daylight(p)*front.between(0.4, 1))
		front.stroke(p, next, 1.2, 1.2, green.Mul(0.5), green.Mul(0.5))
		front.lump(next.Add(Point{side * 3, 0}), Point{4, 2.2}, side*0.7, green, 0)
		p = next
	}
}

// paintStalactite hangs a knobbly cone, lit from the side of the daylight.
func paintStalactite(c *canvas, root, toTip Point, width float64) {
	stone, toLight := mix(Hex(0x4c4858), Hex(0x94826c), daylight(root)), math.Copysign(1, 520-root[0])
	c.paint(root.Add(toTip.Mul(0.5)), toTip[1]/2+width, func(p Point) (Color, float64) {
		down := (p[1] - root[1]) / toTip[1]
		if down < 0 || down >= 1 {
			return stone, 0
		}
		knobs := Noise(Point{root[0], p[1] * 0.17})
		radius, across := 0.6*width*math.Pow(1-down, 1.3)*(0.75+0.5*knobs)+0.7, p[0]-root[0]-toTip[0]*down
		tone := (0.72 + 0.4*toLight*across/radius) * (0.7 + 0.3*knobs + 0.3*down)
		return stone.Mul(tone), c.edge(radius - math.Abs(across))
	})
}

// paintHero faces +X.
func paintHero() Sprite {
	c := spriteCanvas(120, 120)
	c.glow(Point{15, 4}, 44, Hex(0xffc060), 0.22)
	c.lump(Point{-10, 2}, Point{7, 10}, 0.1, Hex(0x8a5c34), 0.2)
	c.stroke(Point{0, -4}, Point{0, 8}, 15, 20, Hex(0xf05a3c), Hex(0xb03428))
	c.lump(Point{0, -13}, Point{11.5, 11}, 0, Hex(0xff6a48), 0)
	c.lump(Point{3.5, -12}, Point{7.5, 7}, 0, Hex(0xffdcb4).Mul(1.1), 0)
	c.lump(Point{3, -13}, Point{1.1, 1.8}, 0, Color{}, 0)
	c.lump(Point{8, -13}, Point{1.1, 1.8}, 0, Color{}, 0)
	c.stroke(Point{2, 0}, Point{14, -1}, 5.5, 4, Hex(0xd04830), Hex(0xffdcb4))
	c.stroke(Point{15, -1}, Point{15, 9}, 3, 7, Hex(0x504030), Hex(0x504030))
	c.lump(Point{15, 6}, Point{3.4, 4.4}, 0, Hex(0xfff0b0).Mul(1.4), 0)
	return c.sprite()
}

func paintFoot() Sprite {
	c := spriteCanvas(14, 10)
	c.lump(Point{}, Point{5, 3.4}, 0, Hex(0x5a4030), 0)
	return c.sprite()
}
