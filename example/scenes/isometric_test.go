package scenes

import (
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestIsometricPickingFindsTheWaterThatShows(t *testing.T) {
	s := openScene(t, "isometric").(*isometric)
	fx, camera := s.stage.FX, s.stage.View.GeoM
	for row, tiles := range isoPlan() {
		for col, tile := range tiles {
			if tile != '~' && tile != '=' {
				continue
			}
			up := map[rune]float64{'=': isoTerrace}[tile]
			pixel := onScreen(camera, components.Point{float64(col) + 0.5, float64(row) + 0.5}.Mul(isoTile)).Sub(components.Point{0, up})
			sample, wet := fx.Sample(onMap(camera, pixel).Vec3(0))
			expect.Equal(t, "a tile of water is wet", wet, true)
			expect.Near(t, "the height of its surface", sample.Surface.Z(), up, 1e-9)
		}
	}
}

func TestIsometricBodiesWadeOnBothLevels(t *testing.T) {
	s := openScene(t, "isometric").(*isometric)
	upper, err := s.stage.FX.AddBody(components.Body{Position: raised(components.Point{2, 2}.Mul(isoTile), isoTerrace), Size: components.Vec{6, 6, 3}})
	expect.NoError(t, err)
	for tick := range 180 {
		expect.NoError(t, s.Update(s.Script(tick)))
	}
	expect.Near(t, "the share of the hero under water", s.hero.body.Get().Submerged, 0.5, 0.4)
	expect.Near(t, "that of a body on the terrace", upper.Get().Submerged, 0.5, 0.4)
}
