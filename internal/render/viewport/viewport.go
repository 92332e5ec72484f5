// Package viewport is what every pass of one Draw call knows: the target, the camera and the light.
// Passes only read it.
package viewport

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// Effect returns that of kage/viewport.
func Effect() gpu.Effect {
	return gpu.Effect{Shaders: []gpu.Key{enlargeShader, pixelateShader}, Constants: gpu.Constants{
		"waterDepthSpan": WaterDepthSpan, "cellPeriod": CellPeriod,
		"maxPalette": MaxPalette, "redWeight": redWeight, "greenWeight": greenWeight, "blueWeight": blueWeight,
	}}
}

// Quality trades the look for speed.
type Quality int

// The qualities.
const (
	Default Quality = iota
	Low
	High
)

// Pick returns the one of three values that goes with a quality.
func Pick[T int | float64](q Quality, low, usual, high T) T {
	return [...]T{Low: low, Default: usual, High: high}[q]
}

// Settings is how a game has set up a view. They are valid.
type Settings struct {
	MapToTarget geom.Affine       // in 2D
	Lift        float64           // how far up the screen a view from above draws a thing, for each unit of its height
	Camera      components.Camera // zero in 2D
	Depth       Depth             // of what the game has drawn, in 3D
	Quality     Quality
	PixelArt    PixelArt
}

// Viewport is a target as a camera sees the world on it. Its pixels are from the target's corner.
type Viewport struct {
	Settings
	Projection
	Target *ebiten.Image
	Space  frame.Space
	Light  Lighting

	screen *Viewport // nil unless this is a Coarse layer
}

// New returns the viewport of one Draw call.
func New(target *ebiten.Image, f *frame.Frame, settings Settings) Viewport {
	v := Viewport{Settings: settings, Target: target, Space: f.Space}
	if settings.Camera == (components.Camera{}) {
		v.Projection = flatProjection(f.Space, target.Bounds(), settings.MapToTarget, geom.Pt(0, -settings.Lift))
		v.Depth.Image = nil
	} else {
		v.Projection = Perspective(f.Space, target.Bounds(), settings.Camera)
	}
	v.Light = lightingOf(f, v.Middle())
	return v
}

// Murk rises from 0 to 1 as the air of a 3D view grows so thick, as it is in heavy rain, that it hides the finest detail.
func (v *Viewport) Murk() float64 {
	const thin, thick = 1.0 / 1400, 1.0 / 800 // haze per metre
	return gpu.If(!v.Flat, geom.Smoothstep(thin, thick, v.Light.HazePerMetre()))
}

// IsMurky reports whether that is over half way.
func (v *Viewport) IsMurky() bool { return v.Murk() > 0.5 }

// IsLarge reports whether the picture's pixels are so fine that what is smooth can be shaded at fewer.
func (v *Viewport) IsLarge() bool {
	const leastRows = 900
	return v.Size.Y >= leastRows
}

// Bounds returns the target's pixels.
func (v *Viewport) Bounds() image.Rectangle { return image.Rectangle{Max: v.Target.Bounds().Size()} }

// Origin returns the corner of the target in its own coordinates, which a sub-image takes from its parent.
func (v *Viewport) Origin() image.Point { return v.Target.Bounds().Min }

// Draw runs a program over some of the target's pixels.
func (v *Viewport) Draw(p *gpu.Program, pixels geom.Box, blend ebiten.Blend) {
	p.DrawPixels(v.Target, pixels, blend, v.Origin())
}
