package cloud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// bindLighting sets the light of lighting.kage. Clouds are over the weather's gloom, and high enough
// to see the sun a little after it has set.
func bindLighting(p *gpu.Program, in *Input, c *frame.Cloud) {
	const highAirHaze = 0.35 // of that at the ground
	light := &in.Port.Light
	zenith, horizon := gpu.Linear(light.Zenith), gpu.Linear(light.Horizon)
	light.BindSun(p, gpu.Linear(in.Frame.Sunshine.Sun).Mul(geom.Smoothstep(-0.12, 0, light.SunElevation)))
	p.SetVec("Albedo", gpu.Linear(c.Look.Color))
	p.SetVec("SkyColor", zenith.Mul(0.42).Add(horizon.Mul(0.3)))
	p.SetVec("GroundColor", zenith.Add(horizon).Mul(0.055))
	p.SetVec("HazeColor", horizon)
	haze := light.HazePerMetre()
	if c.DeckReach > 0 { // its shafts stand for most of what rain adds
		haze = geom.Lerp(gpu.If(in.Frame.Sunshine.Visibility > 0, 1/max(in.Frame.Sunshine.Visibility, 1)), haze, 0.3)
	}
	p.Set("HazePerMetre", gpu.If(!in.Port.Flat, highAirHaze*haze))
	bindFlashes(p, in, c)
}

// flashes is as many as a vec4 holds. Any may be nil.
type flashes [4]*frame.Flash

// strongestFlashes returns those that the view gets most of.
func strongestFlashes(in *Input) (strongest flashes) {
	var strengths [len(strongest)]float64
	middle := in.Port.Middle()
	for i := range in.Frame.Flashes {
		flash := &in.Frame.Flashes[i]
		strength := flash.StrengthAt(middle)
		for rank := range strongest {
			if strength > strengths[rank] { // and the one that was there moves down
				flash, strongest[rank] = strongest[rank], flash
				strength, strengths[rank] = strengths[rank], strength
			}
		}
	}
	return strongest
}

// exitOf returns where a bolt lights a cloud from: just inside the base if it comes out of that, or else its top.
// Its points are in the cloud's box.
func exitOf(top, middle mgl64.Vec3, c *frame.Cloud) mgl64.Vec3 {
	inside := 0.08 * c.Look.BillowSize
	if top.Z() <= inside || middle.Z() >= top.Z() {
		return top
	}
	return top.Add(middle.Sub(top).Mul(min((top.Z()-inside)/(top.Z()-middle.Z()), 2)))
}

func bindFlashes(p *gpu.Program, in *Input, c *frame.Cloud) {
	const (
		unlit      = 1e9 // a dimming
		reachShare = 0.3 // of a flash's reach in clear air, that it has in cloud
		whitening  = 0.2
	)
	strongest := strongestFlashes(in)
	var xs, ys, zs, dimmings, falloffs [len(strongest)]float64
	color, most := gpu.RGB{}, 1e-9
	for i, flash := range strongest {
		dimmings[i] = unlit
		if flash == nil {
			continue
		}
		moved := in.Port.Relocate(in.Frame, &flash.Landing)
		x, y, z := moved.Apply(&flash.Top)
		top := mgl64.Vec3{x, y, z}.Sub(c.Base)
		x, y, z = moved.Apply(&flash.At)
		xs[i], ys[i], zs[i] = exitOf(top, mgl64.Vec3{x, y, z}.Sub(c.Base), c).Elem()
		reach := reachShare * flash.Reach * moved.Scale
		dimmings[i] = min(1/math.Sqrt(flash.Strength), unlit)
		falloffs[i] = dimmings[i] / max(reach*reach, 1e-6)
		color = color.Max(gpu.Linear(flash.Color).Add(gpu.Grey(whitening)).Mul(flash.Strength))
		most = max(most, flash.Strength)
	}
	p.Set("FlashXs", xs[:]...)
	p.Set("FlashYs", ys[:]...)
	p.Set("FlashZs", zs[:]...)
	p.Set("FlashDimmings", dimmings[:]...)
	p.Set("FlashFalloffs", falloffs[:]...)
	p.SetVec("LightningColor", color.Mul(1/most))
}
