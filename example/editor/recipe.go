package editor

import (
	"cmp"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/squall/squall/components"
)

// recipe is a call to one of the constructors of materials, and its result.
type recipe struct {
	name     string
	colors   []color.RGBA
	material material
}

func presets() []recipe {
	return []recipe{
		{"Lake", nil, components.Lake()}, {"Pond", nil, components.Pond()}, {"Tropical", nil, components.Tropical()},
		{"Ocean", nil, components.Ocean()}, {"Swamp", nil, components.Swamp()}, {"Ice", nil, components.Ice()},
		toon([]color.RGBA{rgb(104, 212, 222), rgb(34, 110, 190)}), pixel(nil), {"Overlay", nil, components.Overlay()},
		{"Lava", nil, components.Lava()}, {"Acid", nil, components.Acid()},
	}
}

func toon(colors []color.RGBA) recipe {
	return recipe{"Toon", colors, components.Toon(colors[0], colors[1])}
}

func pixel(colors []color.RGBA) recipe {
	return recipe{"Pixel", colors, components.Pixel(palette(colors)...)}
}

func palette(colors []color.RGBA) (p color.Palette) {
	for _, c := range colors {
		p = append(p, c)
	}
	return p
}

func colorsOf(ramp components.Ramp) (colors []color.RGBA) {
	for i := range ramp.Len() {
		colors = append(colors, ramp.At(i))
	}
	return colors
}

// closestRecipe returns the one that leaves the fewest fields to set, and of those the one with the fewest colours.
func closestRecipe(m material) recipe {
	candidates := presets()
	if colors := colorsOf(m.Ramp); colors != nil {
		candidates = append(candidates, toon([]color.RGBA{colors[1], colors[len(colors)-1]}), pixel(colors))
	}
	return slices.MinFunc(candidates, func(a, b recipe) int {
		return cmp.Or(cmp.Compare(len(differences(a.material, m)), len(differences(b.material, m))), cmp.Compare(len(a.colors), len(b.colors)))
	})
}

// differences returns the names of the fields that are not equal. It goes by reflection, so that it cannot miss a new one.
func differences(a, b material) (names []string) {
	first, second := reflect.ValueOf(a), reflect.ValueOf(b)
	for i := range first.NumField() {
		if !first.Field(i).Equal(second.Field(i)) {
			names = append(names, first.Type().Field(i).Name)
		}
	}
	return names
}

// rebased returns another base, with the changes that a material has made to its own.
func rebased(m, from, onto material) material {
	for _, name := range differences(from, m) {
		reflect.ValueOf(&onto).Elem().FieldByName(name).Set(reflect.ValueOf(m).FieldByName(name))
	}
	return onto
}

// goFor returns statements that declare an equal material, as gofmt has them.
func goFor(m material) string {
	base := closestRecipe(m)
	var source strings.Builder
	fmt.Fprintf(&source, "material := %s\n", goForCall(base.name, base.colors))
	for _, name := range differences(base.material, m) {
		if name == "NormalMap" {
			source.WriteString("// Set material.NormalMap too: it is components.NewNormalMap of your image.\n")
			continue
		}
		fmt.Fprintf(&source, "material.%s = %s\n", name, goForValue(reflect.ValueOf(m).FieldByName(name)))
	}
	return source.String()
}

func goForCall(name string, colors []color.RGBA) string {
	arguments := ""
	for _, c := range colors {
		arguments += "\n\t" + goForColor(c) + ","
	}
	if arguments != "" {
		arguments += "\n"
	}
	return fmt.Sprintf("components.%s(%s)", name, arguments)
}

func goForColor(c color.RGBA) string {
	return fmt.Sprintf("color.RGBA{R: %d, G: %d, B: %d, A: %d}", c.R, c.G, c.B, c.A)
}

func goForValue(field reflect.Value) string {
	switch value := field.Interface().(type) {
	case components.Style:
		return "components.Style" + styleNames()[value]
	case components.Ramp:
		if value.Len() == 0 {
			return "components.Ramp{}"
		}
		return goForCall("NewRamp", colorsOf(value))
	case color.RGBA:
		return goForColor(value)
	default:
		return fmt.Sprintf("%#v", value)
	}
}
