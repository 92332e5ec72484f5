package scenes

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/store"
)

// Styles lists those that any scene can be drawn in. The first is the scene's own.
func Styles() []string { return []string{"own", "toon", "pixel", "overlay", "lava", "acid", "natural"} }

func materialOf(style string) components.Material {
	return map[string]components.Material{
		"toon":  components.Toon(color.RGBA{R: 104, G: 212, B: 222, A: 255}, color.RGBA{R: 34, G: 110, B: 190, A: 255}),
		"pixel": components.Pixel(), "overlay": components.Overlay(),
		"lava": components.Lava(), "acid": components.Acid(), "natural": components.Lake(),
	}[style]
}

// Style returns the name of the one in force.
func (s *Stage) Style() string { return Styles()[s.style] }

// NextStyle steps through them.
func (s *Stage) NextStyle() error { return s.SetStyle(Styles()[(s.style+1)%len(Styles())]) }

// SetStyle gives every water a style's material.
func (s *Stage) SetStyle(name string) error {
	index := slices.Index(Styles(), name)
	if index < 0 {
		return fmt.Errorf("there is no style %q: choose one of %s", name, strings.Join(Styles(), ", "))
	}
	if s.style == 0 {
		s.ownMaterials = map[store.ID]components.Material{}
	}
	s.FX.Stores().Water.Each(func(id store.ID, water *components.Water) {
		if s.style == 0 {
			s.ownMaterials[id] = water.Material
		}
		if water.Material = materialOf(name); index == 0 {
			water.Material = s.ownMaterials[id]
		}
	})
	s.style = index
	return nil
}
