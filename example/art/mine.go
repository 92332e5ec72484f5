package art

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Mine is a tile map that can be dug.
type Mine struct {
	Back, Rock, Crate Sprite

	tile   float64
	isRock func(col, row int) bool
	// stones is all the rock that there could be. Its alpha is how far each pixel is from a crack.
	stones *image.RGBA
	patch  []byte
}

// PaintMine paints a tile map under a strip of sky. isRock must answer for tiles off the map too, and is kept.
func PaintMine(size Point, tile, horizon float64, isRock func(col, row int) bool, lamps []Point) *Mine {
	const density = 1.5
	back, rock := newCanvas(Point{}, size, 1), newCanvas(Point{}, size, density)
	paintMineWall(back, horizon)
	for _, lamp := range lamps {
		paintGallery(back, lamp, tile, isRock)
	}
	m := &Mine{Back: back.sprite(), Crate: PaintCrate(), tile: tile, isRock: isRock, stones: image.NewRGBA(rock.pixels.Bounds())}
	lit := tabulated(size, 8, func(p Point) float64 { return lampLight(p, lamps) + smooth(horizon+150, horizon, p[1]) })
	for i := range len(m.stones.Pix) / 4 {
		p := Point{float64(i % m.stones.Rect.Dx()), float64(i / m.stones.Rect.Dx())}.Mul(1 / density)
		q := Point{p[0] / 24, p[1] / 16}.Add(Point{0.4, 0.4}.Mul(Noise(p.Mul(0.06))))
		stone := cellAt(q)
		tone := (0.75 + 0.25*stone.tone + 0.25*(Noise(p.Mul(0.3))-0.5) + 0.4*(stone.centre[1]-q[1])) * (0.45 + 0.55*smooth(0, 0.16, stone.gap))
		color := mix(Hex(0x565060), Hex(0xa48664), lit(p)).Mul(tone)
		if stone.tone > 0.95 && p[1] > horizon+120 { // it has flecks of gold
			color = mix(color, Hex(0xf8d060).Mul(tone), smooth(0.62, 0.72, Noise(p.Mul(0.45))))
		}
		for channel, value := range [4]float64{color[0], color[1], color[2], smooth(0, 0.4, stone.gap)} {
			m.stones.Pix[4*i+channel] = uint8(255 * clamp(value))
		}
		if i%(1<<16) == 0 {
			breathe()
		}
	}
	m.Rock = Sprite{image: ebiten.NewImage(m.stones.Rect.Dx(), m.stones.Rect.Dy()), density: density}
	m.repaint(m.stones.Rect)
	return m
}

// Follow paints the rock again round a tile that has changed.
func (m *Mine) Follow(col, row int) {
	side := int(m.tile * m.Rock.density)
	m.repaint(image.Rect((col-2)*side, (row-2)*side, (col+3)*side, (row+3)*side).Intersect(m.stones.Rect))
}

// repaint takes whole tiles' pixels.
func (m *Mine) repaint(pixels image.Rectangle) {
	side := int(m.tile * m.Rock.density)
	m.patch = append(m.patch[:0], make([]byte, 4*pixels.Dx()*pixels.Dy())...)
	var others []Point // the centres of the tiles near it that are unlike it
	for tile := range pixels.Dx() / side * (pixels.Dy() / side) {
		col, row := pixels.Min.X/side+tile%(pixels.Dx()/side), pixels.Min.Y/side+tile/(pixels.Dx()/side)
		isRock := m.isRock(col, row)
		others = others[:0]
		for n := range 25 {
			if x, y := n%5-2, n/5-2; m.isRock(col+x, row+y) != isRock {
				others = append(others, Point{float64(x) + 0.5, float64(y) + 0.5}.Mul(m.tile))
			}
		}
		for i := 0; i < side*side && (isRock || len(others) > 0); i++ {
			x, y, nearest := i%side, i/side, 4*m.tile*m.tile
			for _, other := range others {
				dx, dy := math.Abs(float64(x)/m.Rock.density-other[0])-m.tile/2, math.Abs(float64(y)/m.Rock.density-other[1])-m.tile/2
				nearest = min(nearest, max(dx, 0)*max(dx, 0)+max(dy, 0)*max(dy, 0))
			}
			inside, stone := math.Sqrt(nearest), m.stones.Pix[m.stones.PixOffset(col*side+x, row*side+y):]
			if !isRock {
				inside = -inside
			}
			// The stones bulge past the tiles, and so hide the water's straight sides.
			alpha, shade := clamp((inside+2.2*float64(stone[3])/255)*m.Rock.density+0.5), 1-0.72*smooth(0, 2*m.tile, inside)
			out := m.patch[4*((row*side+y-pixels.Min.Y)*pixels.Dx()+col*side+x-pixels.Min.X):]
			out[0], out[1], out[2], out[3] = uint8(float64(stone[0])*shade*alpha), uint8(float64(stone[1])*shade*alpha), uint8(float64(stone[2])*shade*alpha), uint8(255*alpha)
		}
	}
	m.Rock.image.SubImage(pixels).(*ebiten.Image).WritePixels(m.patch)
}

func lampLight(p Point, lamps []Point) (light float64) {
	for _, lamp := range lamps {
		light += math.Exp(-p.Sub(lamp).LenSqr() / 16000)
	}
	return light
}

func paintMineWall(c *canvas, horizon float64) {
	c.fill(func(p Point) (Color, float64) {
		if p[1] < horizon {
			sky := mix(Hex(0x5c98dc), Hex(0xd8ecf4), p[1]/horizon)
			sky = mix(sky, Hex(0xffffff), 0.8*smooth(0.55, 0.75, Clouds(Point{p[0] * 0.006, p[1] * 0.025}, 4)))
			sky = mix(sky, Hex(0x88a8c0), c.edge(p[1]-horizon+20+70*Clouds(Point{p[0] * 0.006, 7}, 4)))
			return mix(sky, Hex(0x54806c), c.edge(p[1]-horizon+45*Clouds(Point{p[0] * 0.01, 3}, 4))), 1
		}
		warp := Clouds(p.Mul(0.012), 2)
		q := Point{p[0]/70 + warp*0.7, p[1]/38 + warp}
		slab := cellAt(q)
		tone := (0.72 + 0.16*slab.tone + 0.25*(Noise(Point{p[0] * 0.05, p[1] * 0.14})-0.5) + 0.17*(slab.centre[1]-q[1])) * (0.7 + 0.3*smooth(0, 0.09, slab.gap))
		return mix(Hex(0x50546c), Hex(0xa09078), smooth(horizon+190, horizon, p[1])).Mul(tone), 1
	})
}

// paintGallery hangs a lamp from timbers that stand between the floor and the roof round it.
func paintGallery(c *canvas, lamp Point, tile float64, isRock func(col, row int) bool) {
	reach := func(x, step float64) Point {
		p := Point{x, lamp[1]}
		for !isRock(int(p[0]/tile), int(p[1]/tile)) && p[1] > 0 {
			p[1] += step
		}
		return p
	}
	dark, pale := Hex(0x3c2818), Hex(0x8a6038)
	c.glow(lamp, 210, Hex(0xffb868), 0.42)
	for _, side := range [2]float64{-34, 34} {
		c.stroke(reach(lamp[0]+side, -2), reach(lamp[0]+side, 2), 7, 8, pale, dark)
		c.stroke(lamp.Add(Point{side, 4}), lamp.Add(Point{side / 2.5, -18}), 4, 4, dark, pale)
	}
	c.stroke(lamp.Add(Point{-44, -19}), lamp.Add(Point{44, -19}), 7, 7, pale, pale.Mul(0.8))
	c.stroke(lamp.Add(Point{0, -17}), lamp, 1.5, 1.5, dark, dark)
	c.glow(lamp, 34, Hex(0xffe0a0), 0.8)
	c.lump(lamp, Point{4, 5.5}, 0, Hex(0xfff4c0).Mul(1.4), 0)
}
