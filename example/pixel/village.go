package pixel

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/art"
)

// Season is the village in one set of colours.
type Season struct {
	// Back is what water may mirror, and Front what stands over it.
	Back, Front *ebiten.Image
}

// Village is all of its art.
type Village struct {
	Summer, Winter Season
	// Flames is the parts that shine, and Lamplight the light that they throw.
	Flames, Lamplight *ebiten.Image
	Hero              [3]*ebiten.Image
	Duck              *ebiten.Image
}

// Water returns the colours of its water.
func Water() color.Palette {
	return color.Palette{rgb(0xe4f8f4), rgb(0x6cc8d0), rgb(0x40a0c4), rgb(0x3078ac), rgb(0x2a5890)}
}

// Paint makes it.
func Paint() Village {
	size := image.Pt(Width, Height)
	back, front, flames := newSheet(size), newSheet(size), newSheet(size)
	back.paintGround()
	back.paintFarSide()
	front.paintNearSide(back)
	for _, s := range [2]*sheet{back, front} {
		flames.paint(s.bounds, func(x, y int) ink {
			if shines := s.at(x, y) == flame || s.at(x, y) == ember; shines && nearLight(x, y) {
				return s.at(x, y)
			}
			return none
		})
	}
	warm, cold := summer(), winter()
	v := Village{
		Summer: Season{back.image(warm), front.image(warm)}, Winter: Season{back.image(cold), front.image(cold)},
		Flames: flames.image(warm), Lamplight: lamplight(), Duck: duck().image(warm),
	}
	for i := range v.Hero {
		v.Hero[i] = hero(i).image(warm)
	}
	return v
}

func (s *sheet) paintFarSide() {
	for _, tree := range [...][3]int{{8, 20, 13}, {104, 16, 12}, {152, 22, 14}, {182, 14, 12}, {246, 18, 14}, {282, 12, 12}, {314, 28, 15}, {26, 33, 12}, {316, 66, 12}} {
		s.paintTree(s, image.Pt(tree[0], tree[1]), tree[2])
	}
	for _, h := range houses() {
		s.paintHouse(&h)
	}
	for _, foot := range [...]image.Point{{96, 38}, {133, 80}, {116, 76}, {14, 80}, {308, 96}} {
		s.paintBush(foot)
	}
	for _, light := range Lights() {
		if light.Lantern {
			s.paintLampPost(light.Foot)
		}
	}
	s.paintAllotment(image.Rect(60, 158, 114, 176))
	s.paintFence(image.Pt(64, 181), 6)
}

func (s *sheet) paintNearSide(ground *sheet) {
	for _, foot := range Boulders() {
		s.stamp(boulder(), foot.Add(image.Pt(0, 3)))
	}
	for _, foot := range [...]image.Point{{206, 150}, {215, 146}, {199, 144}, {72, 124}, {80, 130}} {
		s.stamp(lilyPad(), foot)
	}
	for _, foot := range [...]image.Point{{52, 122}, {57, 130}, {64, 137}, {226, 159}, {234, 160}, {243, 158}, {306, 128}, {124, 153}} {
		s.stamp(reeds(), foot)
	}
	s.paintJetty()
	for _, tree := range [...][3]int{{20, 128, 15}, {6, 160, 14}, {36, 178, 16}, {150, 196, 15}, {258, 198, 15}} {
		s.paintTree(ground, image.Pt(tree[0], tree[1]), tree[2])
	}
}

func nearLight(x, y int) bool {
	for _, light := range Lights() {
		if image.Pt(x, y+light.Height).In(image.Rectangle{Min: light.Foot, Max: light.Foot}.Inset(-7)) {
			return true
		}
	}
	return false
}

// lamplight returns pools of light in flat rings.
func lamplight() *ebiten.Image {
	const rings = 4
	picture, lights := image.NewRGBA(image.Rect(0, 0, Width, Height)), Lights()
	for i := range Width * Height {
		x, y, sum := i%Width, i/Width, 0.0
		for _, light := range lights {
			reach := 21.0
			if light.Lantern {
				reach = 38
			}
			offset := art.Point{float64(x - light.Foot.X), 1.15 * float64(y-light.Foot.Y+light.Height/2)}
			sum += math.Max(1-offset.Len()/reach, 0)
		}
		level := math.Min(math.Floor(1.3*sum*rings+0.4+0.2*float64((x+y)%2)), rings) / rings
		picture.SetRGBA(x, y, color.RGBA{R: uint8(190 * level), G: uint8(120 * level), B: uint8(20 * level), A: 255})
	}
	return ebiten.NewImageFromImage(picture)
}
