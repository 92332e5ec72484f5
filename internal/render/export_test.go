package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/kage"
)

// WaveBuffer returns the last water's wave buffer, and where the target's corner is in it.
func (v *View) WaveBuffer() (*ebiten.Image, image.Point) {
	return v.ripples.waves.Image, image.Pt(overhang, overhang)
}

// BlocksBuilt returns how many blocks of fields the view has made.
func (v *View) BlocksBuilt() int {
	built := 0
	for _, state := range v.waters {
		built += state.fields[0].built + state.fields[1].built
	}
	return built
}

// UniformsSet returns the uniforms that drawing has given a program.
func (c *Cache) UniformsSet(id kage.Program) map[string]any { return c.program(id).options.Uniforms }
