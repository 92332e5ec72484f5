package viewport

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// Lighting is the light under the weather, with lightning as one view has it.
type Lighting struct {
	components.Light
	ClearAmbient color.RGBA // over the weather
	SunDirection mgl64.Vec3 // towards it: map X, map Y and up
	// Flash is the most light that any bolt gives the view, so it does not leap when another bolt
	// becomes the brightest.
	Flash gpu.RGB

	flashPosition mgl64.Vec3 // where that mostly comes from, from the middle of the view
}

func lightingOf(f *frame.Frame, middle mgl64.Vec3) Lighting {
	const whitening, gain = 0.3, 0.75
	bearing, height := geom.Heading(f.Light.SunAzimuth), geom.Heading(f.Light.SunElevation)
	l := Lighting{Light: f.Light, ClearAmbient: f.Sunshine.Ambient, SunDirection: mgl64.Vec3{bearing.Y * height.X, -bearing.X * height.X, height.Y}}
	weights := math.SmallestNonzeroFloat32
	for i := range f.Flashes {
		flash := &f.Flashes[i]
		strength := flash.StrengthAt(middle)
		l.Flash = l.Flash.Max(gpu.Linear(flash.Color).Add(gpu.Grey(whitening)).Mul(gain * strength))
		weight := strength * strength * strength * strength // so that the strongest all but decides
		l.flashPosition = l.flashPosition.Add(flash.At.Add(flash.Near(middle)).Sub(middle).Mul(weight))
		weights += weight
	}
	l.flashPosition = l.flashPosition.Mul(1 / weights)
	return l
}

// AmbientLight returns the light on the water's own colour and its foam.
func (l *Lighting) AmbientLight() gpu.RGB { return gpu.Linear(l.Ambient).Add(l.Flash.Mul(0.6)) }

// HazePerMetre returns the share of a distant thing that the air hides in a metre.
func (l *Lighting) HazePerMetre() float64 { return gpu.If(l.Visibility > 0, 1/max(l.Visibility, 1)) }

// BindSun sets the uniforms of sun.kage. The colour depends on how high the lit thing is.
func (l *Lighting) BindSun(p *gpu.Program, color gpu.RGB) {
	p.SetVec("SunDirection", l.SunDirection)
	p.SetVec("SunColor", color)
}

// BindFlash sets the uniforms of flash.kage.
func (l *Lighting) BindFlash(p *gpu.Program) {
	p.SetVec("FlashPosition", l.flashPosition)
	p.SetVec("FlashColor", l.Flash)
}
