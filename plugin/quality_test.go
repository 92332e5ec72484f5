package plugin_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// sparseLevel is a level that fills a picture of 192 by 128 units.
type sparseLevel struct {
	name   string
	space  c.Space
	waters []c.Water
	turn   float64
}

func sparseLevels() []sparseLevel {
	above, side := c.TopDown(16), c.SideOn(16)
	beach := c.DepthFunc(c.Area{Width: width, Height: height}, 2, func(x, y float64) float64 { return (x+0.3*y)/60 - 1 })
	joined := []c.Water{{Shape: c.Rect(11, 21, 80, 90)}, {Shape: c.Rect(91, 21, 70, 60), Material: c.Swamp()}}
	return []sparseLevel{
		{"pool", above, []c.Water{{Shape: pool()}}, 0},
		{"turned", above, []c.Water{{Shape: pool()}}, 0.3},
		{"deep", c.TopDown(8), []c.Water{{Shape: pool(), Depth: c.Shelf(4, 0.5)}}, 0.3},
		{"joined", above, joined, 0},
		{"beach", above, []c.Water{{Shape: c.Everywhere(), Depth: beach, Sea: c.Sea{WindSpeed: 5}}}, 0},
		{"flowing", above, []c.Water{{Shape: c.Rect(0, 0, width, height), Depth: beach, Flows: true}}, 0},
		{"side-on", side, []c.Water{{Shape: pool()}}, 0},
		{"side-on joined", side, joined, 0},
		{"side-on flowing", side, []c.Water{{Shape: c.Rect(16, 48, 144, 64), Flows: true}}, 0},
	}
}

// comparison is pictures of a level: without water, shaded at some pixels and at all, and with even the clearest water showing.
type comparison struct{ ground, sparse, full, normals *image.RGBA }

// shots draws a level on part of a larger image, at two qualities, over a ground whose pixels all differ from their neighbours.
func (l sparseLevel) shots(t *testing.T, size image.Point, quality plugin.Quality) comparison {
	s := newStage(t, plugin.Options{Space: l.space}, l.waters...).stir(60, 45)
	_, err := s.AddShelter(c.Shelter{Shape: c.Polygon([]c.Point{{120, 38}, {141, 42}, {128, 57}}), Dry: true})
	expect.NoError(t, err)
	s.Update(0.01)
	zoom := float64(size.Y) / height
	s.view.GeoM.Rotate(l.turn)
	s.view.GeoM.Scale(zoom, zoom)
	ground := gputest.Paint(size.X, size.Y, func(x, y int) color.RGBA {
		tile := sand(int(float64(x)/zoom)/8*8, int(float64(y)/zoom)/8*8)
		tile.B += uint8(x%2*3 + y%2*6)
		return tile
	})
	shot := func(quality plugin.Quality) *image.RGBA {
		whole := ebiten.NewImage(size.X+5, size.Y+3)
		defer whole.Deallocate()
		screen := whole.SubImage(image.Rectangle{Min: image.Pt(5, 3), Max: whole.Bounds().Max}).(*ebiten.Image)
		screen.WritePixels(ground.Pix)
		s.view.Quality = quality
		s.draw(screen)
		return gputest.Read(screen)
	}
	sparse, full := shot(quality), shot(plugin.QualityHigh)
	s.view.Debug = plugin.DebugNormals
	return comparison{ground, sparse, full, shot(plugin.QualityHigh)}
}

func (p comparison) expectAlike(t *testing.T, gap float64) {
	ground, sparse, full := p.ground, p.sparse, p.full
	untouchedRound := func(x, y int) bool {
		for i := range 9 {
			if at := image.Pt(x+i%3-1, y+i/3-1); p.normals.RGBAAt(at.X, at.Y) != ground.RGBAAt(at.X, at.Y) {
				return false
			}
		}
		return true
	}
	var land, spoilt, water, missed float64
	eachPixel(sparse, func(x, y int, pixel color.RGBA) {
		before, want := ground.RGBAAt(x, y), full.RGBAAt(x, y)
		switch {
		case untouchedRound(x, y):
			if land++; pixel != want {
				spoilt++
			}
		case int(before.R)-int(want.R) > 40:
			if water++; pixel == before {
				missed++
			}
		}
	})
	expect.Over(t, "pixels of land and of water", min(land, water), 0.05*float64(len(ground.Pix)/4))
	expect.Equal(t, "pixels of land, wet or dry, that differ", spoilt, 0)
	expect.Equal(t, "pixels of water that did not", missed, 0)
	expect.Over(t, "gap from shading every pixel", meanGap(sparse, full), 0)
	expect.Under(t, "gap from shading every pixel", meanGap(sparse, full), gap)
}

func TestLowQualityIn2DKeepsEdgesAndLand(t *testing.T) {
	for _, level := range sparseLevels() {
		t.Run(level.name, func(t *testing.T) {
			level.shots(t, image.Pt(577, 385), plugin.QualityLow).expectAlike(t, 4)
		})
	}
}

func TestALargePictureFromAboveIsShadedInACheckerboard(t *testing.T) {
	for _, level := range sparseLevels()[:6] {
		t.Run(level.name, func(t *testing.T) {
			level.shots(t, image.Pt(1501, 1001), plugin.QualityDefault).expectAlike(t, 0.8)
		})
	}
}
