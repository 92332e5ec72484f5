// Package perspective shades a water in a 3D view.
//
// The engine has no vertex shader or depth buffer, so this casts a ray for each pixel onto a surface
// that is resolved on a polar grid.
package perspective

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

const (
	groundShader       gpu.File = "perspective/ground"
	coverShader        gpu.File = "perspective/cover"
	chopShader         gpu.File = "perspective/chop"
	sumSurfaceShader   gpu.File = "perspective/sum_surface"
	masksShader        gpu.File = "perspective/masks"
	horizonShader      gpu.File = "perspective/horizon"
	writeDepthShader   gpu.File = "perspective/write_depth"
	roughSkyShader     gpu.File = "perspective/rough_sky"
	widenShader        gpu.File = "perspective/widen"
	mirrorCameraShader gpu.File = "perspective/mirror_camera"
	mirrorScreenShader gpu.File = "perspective/mirror_screen"
)

// side is the side of the surface that rays come from.
type side float64

const (
	over  side = 1
	under side = -1
)

type shadingKey struct {
	water.Style
	side side
	Bare bool // there is no obstacle, other look, lamp or flow, which is quicker
}

func (k shadingKey) File() gpu.File {
	if k.side == under {
		return "perspective/under_water"
	}
	return "perspective/over_water"
}

// Effect returns that of kage/perspective.
func Effect() gpu.Effect {
	effect := gpu.Effect{
		Shaders: []gpu.Key{
			groundShader, coverShader, chopShader, sumSurfaceShader, masksShader, horizonShader,
			writeDepthShader, roughSkyShader, widenShader, mirrorCameraShader, mirrorScreenShader,
		},
		Constants: gpu.Constants{"chopStride": chopStride, "maskStride": maskStride, "maxScanRows": maxScanRows},
	}
	for _, side := range []side{over, under} {
		water.AddStyles(&effect, func(style water.Style) shadingKey { return shadingKey{Style: style, side: side} })
	}
	water.AddDrawnStyles(&effect, func(style water.Style) shadingKey { return shadingKey{Style: style, side: over} })
	effect.Shaders = append(effect.Shaders, shadingKey{side: over, Bare: true}, lipKey{}, lipKey{Style: water.Style{PixelArt: true}}, lipKey{Depth: true})
	return effect
}

// Pass shades 3D waters.
type Pass struct {
	programs *gpu.Library
	shading  *water.Shading
	order    []*frame.Layer
	looks    []Placement
	reliefs  water.States[*frame.Layer, relief]
	workshop water.Workshop

	ground  gpu.Buffer // and the chop under it; later, a step of the horizon's scan
	scan    gpu.Buffer
	surface gpu.Buffer
	scene   *gpu.Buffer
	reduced viewport.Reduced
	depth   waterDepth
	lips    lips
	mesh    gpu.Mesh
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library, scratch *gpu.Scratch, shading *water.Shading) *Pass {
	return &Pass{programs: programs, shading: shading, scene: &scratch.Whole, reduced: viewport.Reduced{Buffer: &scratch.Half}}
}

// Begin starts a picture, and returns its layers in the order to draw them. A ray meets the nearer
// level first, so that one goes on top. gameOutput, if it has an image, gets their depth.
func (p *Pass) Begin(port *viewport.Viewport, f *frame.Frame, gameOutput viewport.Depth) []*frame.Layer {
	p.clearDepths(port, f, gameOutput)
	eye := port.Camera.Eye.Y()
	p.order = append(p.order[:0], f.Layers...)
	slices.SortStableFunc(p.order, func(a, b *frame.Layer) int {
		return cmp.Compare(math.Abs(b.Highest-eye), math.Abs(a.Highest-eye))
	})
	return p.order
}

// Sweep ends a picture, and frees the fields of layers that are gone.
func (p *Pass) Sweep() {
	clear(p.order)
	clear(p.looks[:cap(p.looks)])
	p.depth.gameOutput = viewport.Depth{}
	p.reliefs.Sweep((*relief).close)
}

// Close frees the buffers.
func (p *Pass) Close() {
	p.reliefs.Close((*relief).close)
	p.ground.Close()
	p.scan.Close()
	p.surface.Close()
	p.depth.Close()
}
