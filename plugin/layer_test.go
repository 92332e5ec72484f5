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

// layered draws into a clear image, and returns that and the picture of it laid over the ground.
func (s *stage) layered() (layer, picture *image.RGBA) {
	clearLayer, screen := ebiten.NewImage(width, height), ebiten.NewImageFromImage(s.ground)
	s.draw(clearLayer)
	screen.DrawImage(clearLayer, nil)
	return gputest.Read(clearLayer), gputest.Read(screen)
}

func layeredEffects() map[string]func(t *testing.T) *stage {
	shore := func(t *testing.T, eye c.Vec, pitch float64, quality plugin.Quality) *stage {
		s := new3DStage(t, looking(eye, pitch), c.Water{Shape: c.Rect(-50, -108, 100, 100), Depth: c.Shelf(3, 20), Sea: c.Sea{WindSpeed: 6}, Material: c.Tropical()})
		s.view.Quality = quality
		return s
	}
	return map[string]func(t *testing.T) *stage{
		"pond":           func(t *testing.T) *stage { return newStage(t, plugin.Options{}, c.Water{Shape: pool()}).stir(60, 70) },
		"surf, wet sand": func(t *testing.T) *stage { return newStage(t, sixToTheMetre(), bay(c.Ocean())) },
		"pixel art": func(t *testing.T) *stage {
			s := newStage(t, sixToTheMetre(), bay(c.Ocean()))
			s.view.PixelArt.Size = 2
			return s
		},
		"side-on": func(t *testing.T) *stage {
			return newStage(t, plugin.Options{Space: c.SideOn(32)}, c.Water{Shape: pool()}).stir(60, 32)
		},
		"3D shore":        func(t *testing.T) *stage { return shore(t, c.Vec{0, 4, 0}, -0.5, plugin.QualityDefault) },
		"3D shore, low":   func(t *testing.T) *stage { return shore(t, c.Vec{0, 4, 0}, -0.5, plugin.QualityLow) },
		"under the water": func(t *testing.T) *stage { return shore(t, c.Vec{0, -2, -40}, -0.5, plugin.QualityDefault) },
		"lightning": func(t *testing.T) *stage {
			return newStage(t, plugin.Options{Space: c.SideOn(8)}).burning(t, c.Lightning{Width: 0.3}, c.Vec{90, 0}, c.Vec{100, 128})
		},
		"cloud and rain": func(t *testing.T) *stage {
			s := newStage(t, plugin.Options{Space: c.TopDown(8)})
			expect.NoError(t, s.SetWeather(c.Conditions{Cover: 1, Rain: 1}, 0))
			s.Update(1)
			return s
		},
	}
}

// A layer cannot see the ground, so it cannot tint it. It must be exact over the grey that it assumes,
// and give most of the effect over light sand and dark earth. What is all tint comes less near.
func TestClearLayersGiveWhatIsDrawnStraight(t *testing.T) {
	for name, open := range layeredEffects() {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			for ground, tolerance := range map[color.RGBA]float64{grey(158): 0.02, {R: 214, G: 190, B: 140, A: 255}: 0.2, {R: 110, G: 90, B: 60, A: 255}: 0.35} {
				if strong, tints := map[string]float64{"lightning": 0.25, "under the water": 0.55}[name]; tints {
					tolerance = strong
				}
				s.ground = plain(ground)
				straight := s.shot()
				layer, picture := s.layered()
				effect := meanGap(straight, s.ground)
				t.Logf("over %v: %.1f from drawn straight, of an effect of %.1f", ground, meanGap(picture, straight), effect)
				expect.Over(t, "the effect", effect, 2)
				expect.Under(t, "gap from drawn straight", meanGap(picture, straight), tolerance*effect+0.3)
				beyondAlpha := 0
				eachPixel(layer, func(_, _ int, pixel color.RGBA) {
					if int(max(pixel.R, pixel.G, pixel.B)) > int(pixel.A)+1 {
						beyondAlpha++
					}
				})
				expect.Equal(t, "some light is added beyond alpha", beyondAlpha > 0, name == "lightning")
			}
		})
	}
}
