package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
)

// cloudFlashes is how many bolts light the clouds at once, as cloud_ray.kage has it.
const cloudFlashes = 4

// flashes is the light of lightning as one view has it. Each part is the most that any bolt gives,
// so it does not leap when another bolt becomes the brightest.
type flashes struct {
	light rgb        // on what the view shows
	from  mgl64.Vec3 // where that mostly comes from
	// strongest is the flashes that the view gets most of, from the first, and their strengths there.
	strongest [cloudFlashes]struct {
		*frame.Flash
		seen float64
	}
}

func flashesOf(pass *Pass) (all flashes) {
	middle, weights := pass.lens.eye, 1e-300
	if pass.lens.flat {
		middle = middle.Add(pass.lens.ray(pass.lens.size.Mul(0.5)))
	}
	for i := range pass.Frame.Flashes {
		flash := &pass.Frame.Flashes[i]
		seen := flash.StrengthAt(middle)
		all.light = all.light.most(linear(flash.Color).plus(rgb{0.3, 0.3, 0.3}).scaled(0.75 * seen))
		weight := seen * seen * seen * seen
		all.from, weights = all.from.Add(flash.At.Sub(pass.lens.eye).Mul(weight)), weights+weight
		for rank := range all.strongest {
			if held := &all.strongest[rank]; seen > held.seen {
				flash, held.Flash = held.Flash, flash
				seen, held.seen = held.seen, seen
			}
		}
	}
	all.from = all.from.Mul(1 / weights)
	return all
}

// ambient returns the light on the water's own colour and its foam.
func (p *Pass) ambient() rgb { return linear(p.Frame.Light.Ambient).plus(p.flashes.light.scaled(0.6)) }

// bindFlash sets the uniforms of flash.kage.
func (p *Pass) bindFlash(program *Program) {
	program.Set("FlashAt", p.flashes.from[:]...)
	program.setColor("FlashColor", p.flashes.light)
}

// bindToCloud sets the lights of cloud_ray.kage.
func (all *flashes) bindToCloud(p *Program, cloud *frame.Cloud) {
	const unlit = 1e9
	var tint rgb
	lights, strongest := p.Uniform("CloudFlashes", 5*cloudFlashes), 1e-9
	for i, flash := range all.strongest {
		column := [5]float64{3: unlit}
		if flash.Flash != nil {
			at, dimming := flash.Top.Sub(cloud.Base), min(1/math.Sqrt(flash.Strength), unlit)
			column = [5]float64{at[0], at[1], at[2], dimming, dimming / max(0.16*flash.Reach*flash.Reach, 1e-6)}
			tint, strongest = tint.most(linear(flash.Color).plus(rgb{0.2, 0.2, 0.2}).scaled(flash.Strength)), max(strongest, flash.Strength)
		}
		for row, value := range column {
			lights[row*cloudFlashes+i] = float32(value)
		}
	}
	p.setColor("FlashColor", tint.scaled(1/strongest))
}
