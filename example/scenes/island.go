package scenes

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/solid"
)

// seaVisibility is the metres of haze that pale the water towards the horizon.
const seaVisibility = 1500

// island is the scenery that the 3D seas share.
type island struct {
	*art.Terrain
	land, distant, palm *solid.Model
	boulders            [3]*solid.Model
}

func newIsland() (*island, *solid.Painter, error) {
	i := &island{Terrain: art.PaintTerrain(art.Point{190, 140}, art.HillyIsland, 1000), palm: art.Palm()}
	i.land, i.distant = i.Model(56).Trim(-9), i.Model(26).Trim(-5) // the sea hides the rest
	for n := range i.boulders {
		i.boulders[n] = art.Boulder(0.9+0.6*float64(n), float64(n))
	}
	painter, err := solid.NewPainter(i.Texture())
	return i, painter, err
}

func islandPalms() [7]art.Point {
	return [...]art.Point{{-15, 2}, {-12, 6}, {-16, 9}, {9, -6}, {13, -5}, {16, -9}, {36, 24}}
}

// add puts the island at a place, with less detail the farther that is from the eye.
func (i *island) add(painter *solid.Painter, place, eye components.Vec) {
	distance := place.Sub(eye).Len()
	if distance > 130 {
		painter.Add(i.distant, solid.Pose{At: place})
	} else {
		painter.Add(i.land, solid.Pose{At: place})
	}
	on := func(p art.Point) components.Vec { return place.Add(components.Vec{p[0], i.Height(p), p[1]}) }
	for n, p := range islandPalms() {
		if distance < 300 || n%3 == 0 {
			painter.Add(i.palm, solid.Pose{At: on(p), Heading: 2.4 * float64(n)})
		}
	}
	for n, p := range [...]art.Point{{-27, 12}, {-25, 15.5}, {-29, 10}, {22, 2}, {24, -1}, {-21, 4}} {
		if distance < 130 {
			painter.Add(i.boulders[2-n%3], solid.Pose{At: on(p), Heading: float64(n)})
		}
	}
}
