// Package pixel paints the village: pixel art of a few colours, at 16 pixels to the metre.
package pixel

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/art"
)

// ink is a colour of the palette. The letters are how sprites are written out.
type ink byte

const (
	none       ink = '.'
	outline    ink = '#'
	grassLight ink = 'G'
	grass      ink = 'g'
	grassShade ink = 'h'
	leafLight  ink = 'L'
	leaf       ink = 'l'
	leafShade  ink = 'k'
	pathLight  ink = 'D'
	path       ink = 'd'
	earth      ink = 'e'
	stoneLight ink = 'S'
	stone      ink = 's'
	stoneShade ink = 't'
	stoneDark  ink = 'u'
	woodLight  ink = 'W'
	wood       ink = 'w'
	woodShade  ink = 'x'
	plaster    ink = 'P'
	plasterDim ink = 'p'
	tileLight  ink = 'R'
	tile       ink = 'r'
	tileShade  ink = 'q'
	slateLight ink = 'B'
	slate      ink = 'b'
	slateShade ink = 'c'
	waterLight ink = 'A'
	water      ink = 'a'
	flame      ink = 'Y'
	ember      ink = 'y'
	white      ink = 'O'
	petal      ink = 'o'
	skin       ink = 'F'
	cloth      ink = 'C'
	clothShade ink = 'v'
)

// palette gives each ink its colour. Winter is the same picture, with other colours where snow lies.
type palette map[ink]color.RGBA

func rgb(hex int) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func summer() palette {
	return palette{
		outline: rgb(0x2a2238), grassLight: rgb(0x86c454), grass: rgb(0x62aa4c), grassShade: rgb(0x468a4a),
		leafLight: rgb(0x6cb850), leaf: rgb(0x3a8a4c), leafShade: rgb(0x265c48),
		pathLight: rgb(0xe0bc84), path: rgb(0xc89c68), earth: rgb(0x8a5c44),
		stoneLight: rgb(0xb8bcc4), stone: rgb(0x8c90a4), stoneShade: rgb(0x666a88), stoneDark: rgb(0x464866),
		woodLight: rgb(0xc08a50), wood: rgb(0x8e5a38), woodShade: rgb(0x5a3630), plaster: rgb(0xf4e2bc), plasterDim: rgb(0xc8ac94),
		tileLight: rgb(0xe8804c), tile: rgb(0xc8553c), tileShade: rgb(0x8e3638),
		slateLight: rgb(0x7096b4), slate: rgb(0x4e7098), slateShade: rgb(0x364a74),
		waterLight: rgb(0x60b0d4), water: rgb(0x4094c8),
		flame: rgb(0xfff0a0), ember: rgb(0xffb448), white: rgb(0xf8f8f0), petal: rgb(0xf07890),
		skin: rgb(0xf8c498), cloth: rgb(0xe84c3c), clothShade: rgb(0xa42c40),
	}
}

func winter() palette {
	p, snow, drift, shade := summer(), rgb(0xf4f8fc), rgb(0xe0eaf6), rgb(0xb4c6e2)
	p[grassLight], p[grass], p[grassShade], p[leafLight], p[leaf], p[petal] = snow, drift, shade, snow, rgb(0x4a7c74), drift
	p[pathLight], p[path], p[stoneLight] = rgb(0xd0d6e2), shade, snow
	p[tileLight], p[tile], p[slateLight], p[slate] = snow, drift, snow, drift
	return p
}

// sheet is a picture in inks.
type sheet struct {
	bounds image.Rectangle
	inks   []ink
}

func newSheet(size image.Point) *sheet {
	return &sheet{bounds: image.Rectangle{Max: size}, inks: []ink(strings.Repeat(string(none), size.X*size.Y))}
}

// written returns a sprite from its rows, which white space parts.
func written(text string) *sheet {
	rows := strings.Fields(text)
	return &sheet{bounds: image.Rect(0, 0, len(rows[0]), len(rows)), inks: []ink(strings.Join(rows, ""))}
}

func (s *sheet) at(x, y int) ink {
	if !image.Pt(x, y).In(s.bounds) {
		return none
	}
	return s.inks[y*s.bounds.Dx()+x]
}

func (s *sheet) set(x, y int, with ink) {
	if with != none && image.Pt(x, y).In(s.bounds) {
		s.inks[y*s.bounds.Dx()+x] = with
	}
}

func (s *sheet) paint(box image.Rectangle, shade func(x, y int) ink) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			s.set(x, y, shade(x, y))
		}
	}
}

func (s *sheet) fill(box image.Rectangle, with ink) { s.paint(box, func(_, _ int) ink { return with }) }

// stamp stands a sprite with the middle of its foot at a point.
func (s *sheet) stamp(sprite *sheet, foot image.Point) {
	corner := foot.Sub(image.Pt(sprite.bounds.Dx()/2, sprite.bounds.Dy()))
	s.paint(sprite.bounds.Add(corner), func(x, y int) ink { return sprite.at(x-corner.X, y-corner.Y) })
}

// shade darkens the ground in an ellipse.
func (s *sheet) shade(centre, radii image.Point) {
	darker := map[ink]ink{grassLight: grassShade, grass: grassShade, pathLight: path}
	s.paint(image.Rectangle{Min: centre.Sub(radii), Max: centre.Add(radii)}, func(x, y int) ink {
		offset := art.Point{(float64(x-centre.X) + 0.5) / float64(radii.X), (float64(y-centre.Y) + 0.5) / float64(radii.Y)}
		if shaded, has := darker[s.at(x, y)]; has && offset.Len() < 1 {
			return shaded
		}
		return none
	})
}

func (s *sheet) image(colors palette) *ebiten.Image {
	picture := image.NewRGBA(s.bounds)
	for i, with := range s.inks {
		picture.SetRGBA(i%s.bounds.Dx(), i/s.bounds.Dx(), colors[with])
	}
	return ebiten.NewImageFromImage(picture)
}

// luck is a number from 0 to 1 for each pair.
func luck(x, y int) float64 { return art.Noise(art.Point{float64(x), float64(y)}) }

// noise has features about so many pixels wide and high.
func noise(x, y int, width, height float64) float64 {
	return art.Noise(art.Point{float64(x)/width + 31, float64(y)/height + 17})
}
