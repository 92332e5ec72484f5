package perspective

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/sky"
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
	if port.IsLarge() && port.Quality == viewport.Default && len(looks) == 1 && w.Windiness() > roughSea {
		layer.Stride = layer.Stride * 3 / 2
		layer.Texels.Max = layer.Texels.Min.Add(port.Bounds().Size().Div(layer.Stride).Add(image.Pt(2, 2)))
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

// skySwing returns the radians by which the slopes that no pixel shows blur a look's sky, or zero if they hardly do.
func (w *Placement) skySwing() float64 {
	const most, least = 0.2, 0.004
	swing := most * w.Windiness()
	return gpu.If(swing > least && w.Water.Material.Style == components.StyleNatural, swing)
}

// drawRoughSky blurs the sky's map for a look. It goes by way of the horizon's scratch.
func (p *Pass) drawRoughSky(w *Placement, surface *Surface) {
	p.scan.Fit(surface.SkyMap.Texels.Size())
	program := gpu.Load(p.programs, roughSkyShader)
	program.Set("Swing", w.skySwing())
	program.SetImage("Sky", surface.SkyMap.Image)
	program.SetBool("Sideways", false)
	program.DrawGrid(p.scan.Image, surface.SkyMap.Texels, sky.TexelsToDisc(), ebiten.BlendCopy)
	program.SetImage("Sky", p.scan.Image)
	program.SetBool("Sideways", true)
	program.DrawGrid(surface.roughSky.Image, surface.roughSky.Texels, sky.TexelsToDisc(), ebiten.BlendCopy)
}
