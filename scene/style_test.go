package scene_test

import (
	"image/color"
	"os"
	"strings"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

// Every release must pass this with the file as it is.
func TestStylesLampsAndSnowOpenWholeAndSaveAgain(t *testing.T) {
	want := c.Lake()
	want.Style, want.Ramp = c.StylePixel, c.NewRamp(color.White, color.RGBA{R: 0x40, G: 0x80, B: 0xc0}, color.RGBA{R: 0x10, G: 0x20, B: 0x40})
	want.Clarity, want.Dither, want.FrameRate, want.Crust, want.Glow, want.Murk, want.Tag = 0.1, 0.2, 8, 0.3, 0.4, 0.5, 6
	s := open(t, os.DirFS("testdata"), "styles.json")
	for range 2 {
		expect.Equal(t, "material", s.Waters[0].Material, want)
		expect.Equal(t, "lamp", s.Lamps[0], c.Lamp{Position: c.Vec{1, 2, 3}, Color: color.RGBA{R: 255, G: 128, A: 255}, Radius: 4})
		expect.Equal(t, "weather", s.Weather.Now, c.Conditions{Snow: 0.5, Fog: 0.25})
		world, _ := worldOf(t, s)
		var err error
		s, err = load(t, saveOf(t, world))
		expect.NoError(t, err)
	}
}

func TestBadStylesNameThePlace(t *testing.T) {
	for message, edit := range map[string][2]string{
		`Waters[0].Material.Style: is "Oil": use one of Natural, Toon`: {`"Pixel"`, `"Oil"`},
		"Waters[0].Material.Ramp: has 1 colours: give 2 to 8":          {`"#ffffff", "#4080c0", `, ""},
		"Lamp.Radius is -4": {`"Radius": 4`, `"Radius": -4`},
	} {
		_, err := load(t, strings.Replace(string(read(t, "testdata/styles.json")), edit[0], edit[1], 1))
		expect.Error(t, err, message)
	}
}
