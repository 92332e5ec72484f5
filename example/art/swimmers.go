package art

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// The sizes of a swimmer's pictures, in metres.
const (
	SwimmerLength = 2.0
	SwimmerWidth  = 1.0
	SwimmerHead   = 0.28
)

const (
	swimmerLooks, swimmerFrames = 6, 12
	swimmerDensity              = 32
	swimmerCell                 = SwimmerLength * swimmerDensity // pixels along a frame
)

// SwimmerBody returns the part of the sheet that has a swimmer from above, facing +X with the head
// in the middle of the front half, so many strokes into a front crawl.
func SwimmerBody(look int, strokes float64) image.Rectangle {
	frame := int(strokes*swimmerFrames) % swimmerFrames
	return image.Rect(0, 0, swimmerCell, swimmerCell/2).Add(image.Pt(frame*swimmerCell, look%swimmerLooks*swimmerCell/2))
}

// SwimmerCap returns the part that has the head, which is apart so that it can stand up in 3D.
func SwimmerCap(look int) image.Rectangle {
	const side = 16
	return image.Rect(0, 0, side, side).Add(image.Pt(swimmerFrames*swimmerCell, look%swimmerLooks*swimmerCell/2))
}

// PaintSwimmers returns the sheet.
func PaintSwimmers() *ebiten.Image {
	c := newCanvas(Point{}, Point{(swimmerFrames + 1) * SwimmerLength, swimmerLooks * SwimmerWidth}, swimmerDensity)
	skins := [swimmerLooks]int{0xf0bc94, 0xc88858, 0xe8ac80, 0x8c5838, 0xf4c8a4, 0xd89c6c}
	caps := [swimmerLooks]int{0xd84434, 0xe8c848, 0xe8e8e4, 0x28201c, 0x7c5430, 0x40302a}
	suits := [swimmerLooks]int{0x182848, 0xc82828, 0x1c1c24, 0xf0e8d8, 0x283c94, 0xe86420}
	for look := range swimmerLooks {
		top := float64(look) * SwimmerWidth
		for frame := range swimmerFrames {
			centre := Point{(float64(frame) + 0.5) * SwimmerLength, top + SwimmerWidth/2}
			paintCrawl(c, centre, 2*math.Pi*float64(frame)/swimmerFrames, Hex(skins[look]), Hex(suits[look]))
		}
		head := Point{swimmerFrames*SwimmerLength + 0.25, top + 0.25}
		c.lump(head.Add(Point{0, 0.03}), Point{0.18, 0.18}, 0, Hex(skins[look]), 0)
		c.lump(head.Sub(Point{0, 0.03}), Point{0.195, 0.18}, 0, Hex(caps[look]).Mul(1.15), 0)
	}
	// Legs trail deeper, so the water shows through them.
	for i := range c.pixels.Pix {
		if x := i / 4 % c.pixels.Rect.Dx(); x < swimmerFrames*swimmerCell {
			c.pixels.Pix[i] = uint8(float64(c.pixels.Pix[i]) * (0.5 + 0.45*smooth(0.25, 0.62, float64(x%swimmerCell)/swimmerCell)))
		}
	}
	return c.sprite().image
}

// paintCrawl paints a body at a phase of its stroke. What is under water takes the water's colour.
func paintCrawl(c *canvas, centre Point, phase float64, skin, suit Color) {
	sunk := func(color Color, share float64) Color { return mix(color, Hex(0x30949c), share) }
	at := func(x, y float64) Point { return centre.Add(Point{x, y}) }
	foam := Hex(0xf4fcfc)
	for _, side := range [...]float64{-1, 1} {
		kick := side * math.Sin(2*phase)
		knee, foot := at(-0.5, 0.08*side), at(-0.82+0.04*kick, (0.08+0.03*kick)*side)
		c.stroke(at(-0.2, 0.07*side), knee, 0.15, 0.11, sunk(skin, 0.3), sunk(skin, 0.45))
		c.stroke(knee, foot, 0.11, 0.07, sunk(skin, 0.45), sunk(skin, 0.5-0.3*kick))
		c.glow(foot, 0.13, foam, 0.8*kick)

		// The arm swings forward wide, through the air, and pulls back close, under water.
		swing := Heading(phase + (side+1)*math.Pi/2)
		out, wet := max(swing[1], 0), 0.6*smooth(0.1, -0.4, swing[1])
		shoulder := at(0.3-0.03*swing[0], 0.15*side)
		elbow, hand := at(0.3-0.26*swing[0], (0.2+0.2*out)*side), at(0.36-0.52*swing[0], (0.14+0.22*out)*side)
		c.stroke(shoulder, elbow, 0.11, 0.09, skin, sunk(skin, wet))
		c.stroke(elbow, hand, 0.09, 0.07, sunk(skin, wet), sunk(skin, wet))
		c.glow(hand, 0.11, foam, 0.8*smooth(-0.7, -1, swing[0]))
	}
	c.stroke(at(-0.1, 0), at(0.22, 0), 0.26, 0.34, sunk(skin, 0.3), skin.Mul(0.9))
	c.stroke(at(0, -0.03), at(0.26, -0.04), 0.08, 0.17, sunk(skin, 0.15), skin)
	c.stroke(at(-0.19, 0), at(-0.1, 0), 0.28, 0.27, sunk(suit, 0.25), sunk(suit, 0.15))
}
