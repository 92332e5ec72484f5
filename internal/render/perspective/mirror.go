package perspective

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// DrawMirror fills the mirror image from the game's mirrored picture, or if that is nil from what is on
// the screen. extras says whether anything else will be drawn there. It returns the layer, or one with
// no image if the water mirrors only the sky.
func (p *Pass) DrawMirror(looks []Placement, surface *Surface, mirrored *ebiten.Image, extras bool) gpu.Layer {
	w := &looks[0]
	port, layer := w.Port, surface.Mirror
	reflects := slices.ContainsFunc(looks, func(w Placement) bool { return w.Over && w.Water.Material.Reflection > 0 })
	if !reflects || mirrored == nil && port.Depth.Image == nil && !extras {
		return gpu.Layer{}
	}
	var program *gpu.Program
	if mirrored != nil {
		program = gpu.Load(p.programs, mirrorCameraShader)
		program.SetImage("Mirrored", mirrored)
	} else {
		program = gpu.Load(p.programs, mirrorScreenShader)
		program.SetImage("Picture", port.Target)
		port.Depth.Bind(program)
		program.Set("EyeHeight", max(w.Grid.Eye, viewport.NearPlane))
		program.Set("Steps", viewport.Pick(port.Quality, 8.0, 12, 28))
	}
	stride := float64(layer.Stride)
	port.BindProjection(program, stride)
	program.DrawGrid(layer.Image, layer.Texels, geom.Translate(geom.Square(0.5)).Then(geom.Scale(stride)), ebiten.BlendCopy)
	return layer
}
