package flat

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

type bankMirrorKey struct {
	SeaSurface, Bank, Drawn, PixelArt bool // of which none holds
	Flowing                           bool
}

func (bankMirrorKey) File() gpu.File { return "flat/bank_mirror" }

// MirrorBanks puts the image of the banks, and of what stands on them up to so many metres, behind whatever else the
// water reflects.
func (p *Pass) MirrorBanks(a *Area, height float64, shore *water.ShoreField, scene *Scene, surface *Surface) {
	layer := scene.Mirror
	if height == 0 || layer.Image == nil {
		return
	}
	metresUp := a.ToMetres.Direction(geom.Pt(0, -1)).Len() // in a pixel
	program := gpu.Load(p.programs, bankMirrorKey{Flowing: a.Layer.Flows()})
	a.bindBank(program, shore, false)
	surface.bindShallows(program, a)
	program.SetImage("Picture", a.Port.Target)
	program.SetTexel("LayerCorner", layer.Texels.Min)
	program.Set("LayerStride", float64(layer.Stride))
	program.Set("Upwards", 0, -1/metresUp)
	program.Set("MirroredReach", height*a.Port.Focal*metresUp)
	texels := layer.FromPixels().Cover(geom.BoxOf(a.onScreen())).Intersect(geom.BoxOf(layer.Texels))
	program.DrawPixels(layer.Image, texels, ebiten.BlendDestinationOver, layer.Image.Bounds().Min)
}
