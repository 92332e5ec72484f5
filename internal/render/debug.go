package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// Debug is plugin.Debug.
type Debug int

// The debug views, as package plugin documents them.
const (
	DebugOff Debug = iota
	DebugDepth
	DebugNormals
	DebugHeight
	DebugTransmittance
	DebugReflectance
	DebugSlots
)

func (d Debug) replacesWater() bool { return d != DebugOff && d != DebugSlots }

func (j *Job) bindDebug(p *Program) {
	deepest := j.Water.Basin.Deepest()
	if j.Frame.Space.SideOn() {
		deepest = min(j.Water.Basin.Bounds().Size().Y/j.Frame.Space.UnitsPerMetre, 100)
	}
	height := flag(j.Debug == DebugHeight) / 2
	p.Set("DebugGrey", flag(j.Debug == DebugDepth)/deepest, height/max(j.Water.Sea.Height, 0.25), height)
	p.Set("DebugShown", flag(j.Debug == DebugNormals), flag(j.Debug == DebugTransmittance), flag(j.Debug == DebugReflectance))
}

// drawSlots outlines each ring in its slot's colour, and marks that slot in a bar along the top.
func (v *View) drawSlots(pass *Pass) {
	dst, f := pass.Target, pass.Frame
	const barHeight = 8
	bar := boxOf(dst.Bounds())
	bar.Max.Y = bar.Min.Y + barHeight
	v.mesh.Reset()
	v.mesh.Quad(bar, geom.Scale(1), tinted(0, 0, 0, 0.8))
	perSlot := bar.Size().X / float64(max(f.RippleSlots, 1))
	for _, water := range f.Waters {
		toTarget := geom.Scale(f.Space.UnitsPerMetre).Then(geom.Translate(water.Origin)).Then(pass.Camera)
		for _, ring := range water.Rings.All {
			if ring.Wake {
				continue
			}
			hue := float64(ring.Slot) * math.Pi * (3 - math.Sqrt(5)) // the golden angle keeps neighbours distinct
			like := tinted(0.6+0.4*math.Cos(hue), 0.6+0.4*math.Cos(hue-2.1), 0.6+0.4*math.Cos(hue+2.1), 1)
			radius := ring.Radius + 1.5/toTarget.Stretch()
			v.mesh.disc(geom.Scale(radius).Then(geom.Translate(ring.Centre)).Then(toTarget), like)
			mark := bar
			mark.Min.X += float64(ring.Slot) * perSlot
			mark.Max.X = mark.Min.X + max(perSlot, 1)
			v.mesh.Quad(mark, geom.Scale(1), like)
		}
	}
	pass.Cache.program(kage.Slots).Draw(dst, &v.mesh, ebiten.BlendSourceOver, [4]*ebiten.Image{})
}
