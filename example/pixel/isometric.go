package pixel

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// BlockSide is the pixels down the side of an isometric block, whose top is 32×16.
const BlockSide = 8

// Isometric is the art of an isometric map. The middle of a block's top edge is the far corner of its tile.
type Isometric struct {
	Grass                      [2]*ebiten.Image
	Bed, Rock                  *ebiten.Image
	Tree, Boulder, Reeds, Duck *ebiten.Image
	Hero                       [3]*ebiten.Image
}

// PaintIsometric makes it.
func PaintIsometric() Isometric {
	colors, tree := summer(), newSheet(image.Pt(30, 32))
	tree.paintTree(newSheet(image.Point{}), image.Pt(15, 32), 11)
	art := Isometric{
		Grass: [2]*ebiten.Image{block(grass, grassLight, earth, woodShade).image(colors), block(grassLight, grass, earth, woodShade).image(colors)},
		Bed:   block(pathLight, path, earth, woodShade).image(colors), Rock: block(stoneLight, stone, stone, stoneShade).image(colors),
		Tree: tree.image(colors), Boulder: boulder().image(colors), Reeds: reeds().image(colors), Duck: duck().image(colors),
	}
	for i := range art.Hero {
		art.Hero[i] = hero(i).image(colors)
	}
	return art
}

func block(top, speck, left, right ink) *sheet {
	s := newSheet(image.Pt(32, 16+BlockSide))
	s.paint(s.bounds, func(x, y int) ink {
		inset := max(15-x, x-16) / 2
		switch under := y - (15 - inset); {
		case y < inset || under > BlockSide:
			return none
		case under <= 0 && luck(x/2, y) > 0.8:
			return speck
		case under <= 0:
			return top
		case under == BlockSide || left == stone && x%16 == 5:
			return stoneDark
		case x < 16:
			return left
		}
		return right
	})
	return s
}
