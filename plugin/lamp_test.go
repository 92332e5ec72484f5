package plugin_test

import (
	"image"
	"image/color"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

// brightPart returns the box round the pixels whose red is over a level.
func brightPart(picture *image.RGBA, level uint8) (box image.Rectangle) {
	eachPixel(picture, func(x, y int, pixel color.RGBA) {
		if pixel.R > level {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	})
	return box
}

func TestASolidShadesTheWaterBehindItFromALamp(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		s := newStage(t, options, c.Water{Shape: c.Rect(8, 40, 176, 80)})
		s.ground = plain(grey(0))
		expect.NoError(t, s.SetLight(c.TimeOfDay(0)))
		wall, err := s.AddSolid(c.Solid{Shape: c.Rect(104, 0, 12, 128)})
		expect.NoError(t, err)
		lamp, err := s.AddLamp(c.Lamp{Position: c.Vec{90, 70}, Radius: 4})
		expect.NoError(t, err)
		warmth := func() (before, behind float64) {
			shot := func(light color.RGBA) *image.RGBA {
				lamp.Get().Color = light
				s.Update(0)
				return s.shot()
			}
			dark, lit := shot(color.RGBA{}), shot(color.RGBA{R: 255, G: 120})
			gain := func(area image.Rectangle) float64 { return meanOf(lit, area)[0] - meanOf(dark, area)[0] }
			return gain(image.Rect(70, 60, 103, 80)), gain(image.Rect(118, 60, 140, 80))
		}
		before, behind := warmth()
		expect.Over(t, "light before the wall", before, 20)
		expect.Near(t, "light behind it", behind, 0, 0.5)

		lamp.Get().Position[0] = 110
		_, behind = warmth()
		expect.Over(t, "light from a lamp in the wall", behind, 20)

		lamp.Get().Position[0], wall.Get().Position[1] = 90, 100
		open, behind := warmth()
		expect.Over(t, "light once the wall is aside", behind, 5)
		expect.Near(t, "light before it", open, before, 0.1*before)
	})
}

func TestALampGlittersUnderItselfAndLightsOnlyWater(t *testing.T) {
	for name, m := range map[string]c.Material{"natural": c.Lake(), "toon": c.Toon(blues()[1], blues()[3])} {
		t.Run(name, func(t *testing.T) {
			inAllViews(t, m, func(t *testing.T, s *stage) {
				s.ground = plain(grey(0))
				expect.NoError(t, s.SetLight(c.TimeOfDay(0)))
				s.Update(0)
				dark := s.shot()
				at := map[c.Axes]c.Vec{c.AxesTopDown: {96, 56, 20}, c.AxesSideOn: {96, 40}, c.AxesWorld3D: {96, 30, -20}}[s.Space().Axes]
				lamp, err := s.AddLamp(c.Lamp{Position: at, Color: color.RGBA{R: 255, G: 120, A: 255}})
				expect.NoError(t, err)
				s.Update(0)
				lit := s.shot()

				glitter := brightPart(lit, 215)
				expect.Near(t, "the middle of its reflection", float64(glitter.Min.X+glitter.Max.X)/2, 96, 10)
				if s.Space().Axes != c.AxesSideOn {
					expect.Over(t, "its length over its width", float64(glitter.Dy())/float64(glitter.Dx()), 1.2)
				}
				expect.Over(t, "pixels of water that it warms", countOf(lit, func(x, y int, pixel color.RGBA) bool { return pixel.R > dark.RGBAAt(x, y).R+4 }), 1000)
				expect.Equal(t, "the land", meanOf(lit, image.Rect(0, 0, width, 20)), [3]float64{})

				lamp.Remove()
				s.Update(0)
				expect.Under(t, "what is left once it is gone", worstGap(s.shot(), dark), 3)
			})
		})
	}
}
