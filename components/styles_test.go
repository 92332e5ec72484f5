package components_test

import (
	"image/color"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestRampsKeepAnArtistsColours(t *testing.T) {
	navy, sky := color.RGBA{R: 10, G: 20, B: 90, A: 255}, color.RGBA{R: 120, G: 200, B: 240, A: 255}
	noAlpha, translucent := color.RGBA{R: 10, G: 20, B: 90}, color.NRGBA{R: 120, G: 200, B: 240, A: 99}
	ramp := c.Pixel(noAlpha, color.White, translucent).Ramp
	expect.Equal(t, "pixel art's, from the lightest", ramp, c.NewRamp(color.White, sky, navy))
	ramp = c.Toon(navy, sky).Ramp
	expect.Equal(t, "toon's, from the shallows", [2]color.RGBA{ramp.At(1), ramp.At(ramp.Len() - 1)}, [2]color.RGBA{navy, sky})

	for message, m := range map[string]c.Material{
		"got 1 colours: give 2 to 8": c.Pixel(navy), "got a nil colour": c.Toon(nil, sky),
		"got 9 colours": c.Pixel(navy, navy, navy, navy, navy, navy, navy, navy, navy),
	} {
		expect.Error(t, m.Validate(), message)
	}
}

func TestAStyleWithNoRampTakesTheMaterialsColours(t *testing.T) {
	water := c.Water{Material: c.Swamp()}
	water.Material.Style = c.StyleToon
	water.FillDefaults()
	ramp := water.Material.Ramp
	expect.Equal(t, "its foam", ramp.At(0), c.Swamp().FoamColor)
	expect.Equal(t, "it is green", ramp.At(2).G > max(ramp.At(2).R, ramp.At(2).B), true)
}
