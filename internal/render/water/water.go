// Package water is what the three views of a layer of water share: where it lies, its shore distance field,
// its material, and the style that shades it.
package water

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/ocean"
)

const (
	// RefractiveIndex is water's.
	RefractiveIndex = 1.333
	// leastReflectance is its own, head on.
	leastReflectance = 0.02
	// Tuck is the metres by which water is drawn into a solid, so that no gap shows at rounded art.
	Tuck = 0.2
	// haloReach is the metres from a glowing water that its light goes, and from an overlay's surface that it bends art.
	haloReach = 1.1
	// placePeriod is the metres after which the position that styles are given wraps.
	placePeriod = 4096
)

// Effect returns that of kage/water.
func Effect() gpu.Effect {
	return gpu.Effect{Constants: gpu.Constants{
		"waterIndex": RefractiveIndex, "leastReflectance": leastReflectance, "openWater": openWater, "rainCells": rainCells,
		"tuck": Tuck, "dripLine": dripLine, "leastRun": basin.LeastRun, "runOctaves": runOctaves,
		"haloReach": haloReach, "placePeriod": placePeriod, "maxRamp": components.MaxRamp,
	}}
}

// Draw is a layer in one viewport, or one of its looks. It holds no buffer, and passes only read it.
//
// Its shaders have positions of their own: in 2D the pixels of a work area, and in 3D metres along the
// map from the eye.
type Draw struct {
	Port  *viewport.Viewport
	Frame *frame.Frame
	Layer *frame.Layer
	Water *frame.Water // that stands for the look
	// FromLayer takes the layer's coordinates to the shaders' positions. ToMetres takes those back,
	// in metres.
	FromLayer, ToMetres geom.Affine
	// Footprint is the metres across a pixel in 2D. It is zero in 3D, where each pixel has its own.
	Footprint float64
	// Cell is the metres across the largest big pixel that any of the layer is drawn in, or zero.
	Cell float64
}

// Patterns returns the mapping of the water's patterns, which a steady current carries.
func (d *Draw) Patterns() tiling.Mapping {
	return tiling.Mapping{
		ToWorld:   d.ToWorld().Then(geom.Translate(d.Water.Sea.Drift.Mul(-1))),
		Time:      d.Frame.Time,
		Footprint: d.Footprint / d.ToMetres.Stretch(),
	}
}

// ToWorld takes the shaders' positions to metres on the map.
func (d *Draw) ToWorld() geom.Affine {
	return d.ToMetres.Then(geom.Translate(d.Layer.Corner))
}

// NeedsGround reports whether a shore distance field must hold the banks and the bed. Flowing water has its own, and
// needs only the walls of a shelf, or the hills of a 3D game that gives no depth.
func (d *Draw) NeedsGround() bool {
	if !d.Layer.Flows() {
		return true
	}
	return !d.Frame.Space.SideOn() && (d.Layer.Waters[0].Depth.Bed() == nil || !d.Port.Flat && d.Port.Depth.Image == nil)
}

// Level returns the height of the still surface, in metres.
func (d *Draw) Level() float64 { return d.Water.Level / d.Frame.Space.UnitsPerMetre }

// TileShown fades out a pattern whose tile is so few pixels wide that it would be seen to repeat.
func (d *Draw) TileShown(metres float64) float64 { return geom.Smoothstep(24, 80, metres/d.Footprint) }

// SeaRange returns the slope and the height that the sea and its surf stay within.
func (d *Draw) SeaRange() (slope, height float64) {
	sea, surf := d.Water.Sea, &d.Water.Surf
	slope = max(5*math.Sqrt(ocean.SlopeVariance(sea.Bands())), 20*surf.Height/max(surf.Width, 1), 1e-6)
	return slope, max(1.1*sea.Height, surf.Height+0.5*sea.Height, 1e-6)
}

// Windiness is how far the wind has roughened the sea, from 0 in a calm to 1 in a strong breeze.
func (d *Draw) Windiness() float64 {
	sea := d.Water.Sea
	return geom.Smoothstep(0, 12, sea.Wind) * geom.Smoothstep(0, 0.25, sea.Height)
}

// Gale is how far it has gone on from there, to 1 when foam lies in streaks.
func (d *Draw) Gale() float64 { return geom.Smoothstep(11, 21, d.Water.Sea.Wind) * d.Windiness() }

// BindSparkles sets the uniform of sparkle.kage.
func (d *Draw) BindSparkles(p *gpu.Program) {
	p.Set("SparkleShare", geom.Smoothstep(0, 0.2, d.Water.Sea.Height))
}

// BindSeaHeading sets the uniform of ocean/heading.kage.
func (d *Draw) BindSeaHeading(p *gpu.Program) {
	bands, shown := d.Water.Sea.Bands(), geom.Smoothstep(0, 0.3, d.Water.Sea.Height)
	p.SetPoint("SeaHeading", ocean.MeanHeading(bands).Mul(shown/math.Sqrt(0.6*ocean.SlopeVariance(bands)+0.002)))
}
