package scene

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/strictjson"
)

// mostKeys is the most keys of lightning that a world has room for.
const mostKeys = components.MaxTotalSegments / components.LeastSegmentsPerKey

// newCodec returns what reading and writing have in common: all but the forms.
func newCodec() *strictjson.Codec {
	c := &strictjson.Codec{}
	strictjson.Default(c, components.Daylight())
	strictjson.Default(c, components.Lake())
	strictjson.Default(c, components.NaturalWaves())
	strictjson.Default(c, components.NaturalFractal())
	strictjson.Default(c, components.NaturalAnimation())
	strictjson.Default(c, components.Cumulus())
	strictjson.Limit[components.Vec](c, mostKeys)
	strictjson.Limit[components.BoltShape](c, mostKeys/2)
	strictjson.WriteAs(c, readColor, writeColor)
	writeByName(c, components.AxesTopDown, "TopDown", "SideOn", "World3D")
	writeByName(c, components.StyleNatural, "Natural", "Toon", "Pixel", "Molten", "Overlay")
	strictjson.WriteAs(c, readRamp, writeRamp)
	strictjson.WriteAs(c,
		func(h ocean.History) (components.History, error) { return opaque.Seal[components.History](&h), nil },
		func(h components.History) ocean.History { return *opaque.Open(h) })
	return c
}

// readColor takes "#rrggbb", or "#rrggbbaa" for the rare colour whose unused alpha is not 255.
func readColor(text string) (color.RGBA, error) {
	channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(channels) != 3 && len(channels) != 4 {
		return color.RGBA{}, fmt.Errorf(`is %q: write a colour as "#rrggbb"`, text)
	}
	channels = append(channels, 255)
	return color.RGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, nil
}

func writeColor(c color.RGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

func readRamp(colors []color.RGBA) (components.Ramp, error) {
	palette := make(color.Palette, len(colors))
	for i, c := range colors {
		palette[i] = c
	}
	ramp := components.NewRamp(palette...)
	if ramp.Err() != nil {
		return ramp, fmt.Errorf("has %d colours: give 2 to %d", len(colors), components.MaxRamp)
	}
	return ramp, nil
}

func writeRamp(ramp components.Ramp) (colors []color.RGBA) {
	for i := range ramp.Len() {
		colors = append(colors, ramp.At(i))
	}
	return colors
}

// writeByName takes the names of an enumeration's values, from its first.
func writeByName[T ~int](c *strictjson.Codec, first T, names ...string) {
	read := func(name string) (T, error) {
		if index := slices.Index(names, name); index >= 0 {
			return first + T(index), nil
		}
		return 0, fmt.Errorf("is %q: use one of %s", name, strings.Join(names, ", "))
	}
	strictjson.WriteAs(c, read, func(value T) string { return names[value-first] })
}
