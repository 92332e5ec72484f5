package ripple

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// outlineReach is the pixels from the middle of a ring's outline to its edge.
const outlineReach = 1.5

// DrawSlots outlines each ring of a 2D view in its slot's colour, and marks that slot in a bar along the top.
func (p *Pass) DrawSlots(port *viewport.Viewport, f *frame.Frame) {
	const barHeight = 8
	bar := geom.BoxOf(port.Target.Bounds())
	bar.Max.Y = bar.Min.Y + barHeight
	p.slots.Reset()
	p.slots.Quad(bar, geom.Identity(), gpu.Tinted([3]float64{}, 0.8))
	perSlot := bar.Size().X / float64(max(f.RippleSlots, 1))
	for _, layer := range f.Layers {
		toTarget := geom.Scale(f.Space.UnitsPerMetre).Then(geom.Translate(layer.Origin)).Then(port.MapToTarget)
		outline := func(r *frame.Ring) {
			color := gpu.Tinted(slotColor(r.Slot), 1)
			radius := r.Radius + outlineReach/toTarget.Stretch()
			p.slots.Disc(geom.Scale(radius).Then(geom.Translate(r.Centre)).Then(toTarget), color)
			mark := bar
			mark.Min.X += float64(r.Slot) * perSlot
			mark.Max.X = mark.Min.X + max(perSlot, 1)
			p.slots.Quad(mark, geom.Identity(), color)
		}
		for _, rings := range [2][]frame.Ring{layer.Rings.InField, layer.Rings.All} {
			for i := range rings {
				outline(&rings[i])
			}
		}
	}
	gpu.Load(p.programs, slotsShader).Draw(port.Target, &p.slots, ebiten.BlendSourceOver)
}

// slotColor steps round the hues by the golden angle, which keeps neighbours distinct.
func slotColor(slot int) [3]float64 {
	const third = 2 * math.Pi / 3
	hue := float64(slot) * math.Pi * (3 - math.Sqrt(5))
	return [3]float64{0.6 + 0.4*math.Cos(hue), 0.6 + 0.4*math.Cos(hue-third), 0.6 + 0.4*math.Cos(hue+third)}
}
