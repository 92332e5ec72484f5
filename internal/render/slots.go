package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// drawSlots outlines each ring in its slot's colour, and marks that slot in a bar along the top.
func (v *View) drawSlots(dst *ebiten.Image, f *frame.Frame, settings *Settings, cache *Cache) {
	const barHeight = 8
	bar := boxOf(dst.Bounds())
	bar.Max.Y = bar.Min.Y + barHeight
	v.mesh.Reset()
	v.mesh.Quad(bar, geom.Scaling(1), tinted(0, 0, 0, 0.8))
	perSlot := bar.Size().X / float64(max(f.RippleSlots, 1))
	for _, water := range f.Waters {
		toTarget := geom.Scaling(f.Space.UnitsPerMetre).Then(geom.Moving(water.Origin)).Then(settings.Camera)
		for _, ring := range water.Rings.All {
			if ring.Wake {
				continue
			}
			hue := float64(ring.Slot) * math.Pi * (3 - math.Sqrt(5)) // the golden angle keeps neighbours distinct
			like := tinted(0.6+0.4*math.Cos(hue), 0.6+0.4*math.Cos(hue-2.1), 0.6+0.4*math.Cos(hue+2.1), 1)
			radius := ring.Radius + 1.5/toTarget.Stretch()
			v.mesh.disc(geom.Scaling(radius).Then(geom.Moving(ring.Centre)).Then(toTarget), like)
			mark := bar
			mark.Min.X += float64(ring.Slot) * perSlot
			mark.Max.X = mark.Min.X + max(perSlot, 1)
			v.mesh.Quad(mark, geom.Scaling(1), like)
		}
	}
	cache.program(kage.Slots).Draw(dst, &v.mesh, ebiten.BlendSourceOver, [4]*ebiten.Image{})
}
