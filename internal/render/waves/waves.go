// Package waves draws a layer's wave field into its surface.
//
// The CPU sums each tile that shows, at the finest level that shows. Those go to the GPU as the weights of a
// spline, which a shader evaluates for slope and curvature, so they stay round at any zoom.
package waves

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/wavefield"
)

const (
	// What the full scale of a layer's tilt and curvature stand for. The first is a sine, and the second in radians a metre.
	tiltRange      = 0.8
	curvatureRange = 6.0

	// A level's waves fade out between these widths of a texel, in its cells.
	finestWhole, finestShown = 1.25, 2.1
	// filtering is how much wider a picture's texels count for, since shading filters them linearly.
	filtering = 1.3
)

type key struct{ Polar, Perspective, Foam bool }

func (key) File() gpu.File { return "waves/patch" }

// Effect returns that of kage/waves.
func Effect() gpu.Effect {
	return gpu.Effect{
		Shaders: []gpu.Key{key{}, key{Foam: true}, key{Perspective: true}, key{Polar: true}, key{Polar: true, Foam: true}},
		Constants: gpu.Constants{
			"fieldTiltRange": tiltRange, "fieldCurvatureRange": curvatureRange, "finestWhole": finestWhole, "finestShown": finestShown,
		},
	}
}

// Pass draws wave fields.
type Pass struct {
	programs *gpu.Library
	atlas    atlas
	flat     flatViewer
	eye      eyeViewer
	mesh     gpu.Mesh
	onScreen []part // in pixels

	// Those of the layer in hand.
	waves, foam []part
	image       *ebiten.Image
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library) *Pass { return &Pass{programs: programs} }

// Close frees the atlas.
func (p *Pass) Close() { p.atlas.buffer.Close() }

// gather sums and uploads the patches that a viewer sees, and takes their parts in hand.
func (p *Pass) gather(d *water.Draw, viewer wavefield.Viewer) {
	p.waves, p.foam = p.waves[:0], p.foam[:0]
	if !d.Layer.Field.Stirred() {
		return
	}
	if waves, foam := d.Layer.Field.Patches(viewer); len(waves)+len(foam) > 0 {
		p.image = p.atlas.upload()
		p.waves, p.foam = p.appendParts(p.waves, d, waves, 0), p.appendParts(p.foam, d, foam, len(waves))
	}
}

// shown returns whether any of a level's waves show on texels of a range of widths, and whether all do.
func shown(cell, narrowest, widest float64) (some, all bool) {
	return narrowest < finestShown*cell, widest <= finestWhole*cell
}

// part is a box of a patch, in the shaders' metres, and the vertex that patch.kage takes for it.
type part struct {
	box  geom.Box
	cell float64
	like ebiten.Vertex
}

// appendParts appends those of some patches, which begin at a slot.
func (p *Pass) appendParts(parts []part, d *water.Draw, patches []wavefield.Patch, firstSlot int) []part {
	for i := range patches {
		patch, slot := &patches[i], &p.atlas.slots[firstSlot+i]
		corner := patch.Corner.Sub(d.ToMetres.Origin)
		for _, cells := range patch.Parts {
			if cells.Empty() {
				continue
			}
			box := geom.Box{Min: geom.PointOf(cells.Min).Mul(patch.Cell), Max: geom.PointOf(cells.Max).Mul(patch.Cell)}
			parts = append(parts, part{box.Move(corner), patch.Cell, ebiten.Vertex{
				SrcX: float32(slot.origin.X), SrcY: float32(slot.origin.Y),
				ColorR: float32(corner.X), ColorG: float32(corner.Y), ColorB: float32(1 / patch.Cell), ColorA: slot.scale,
				Custom0: float32(cells.Min.X), Custom1: float32(cells.Min.Y), Custom2: float32(cells.Max.X), Custom3: float32(cells.Max.Y),
			}})
		}
	}
	return parts
}

// load returns a program for a layer of a buffer, with the uniforms set that every variant has.
// heightRange is as a Picture's.
func (p *Pass) load(key key, dst gpu.Layer, heightRange float64) *gpu.Program {
	program := gpu.Load(p.programs, key)
	program.SetImage("Patches", p.image)
	program.SetTexel("LayerCorner", dst.Texels.Min)
	program.Set("LayerStride", float64(dst.Stride))
	if !key.Foam {
		program.Set("PerHeightRange", gpu.If(heightRange > 0, 1/heightRange))
	}
	return program
}

// blendWaves lays finer waves over coarser, and takes off any foam.
func blendWaves() ebiten.Blend {
	blend := ebiten.BlendSourceOver
	blend.BlendFactorSourceAlpha = ebiten.BlendFactorZero
	return blend
}

// beginMesh starts with a quad that makes some texels flat.
func (p *Pass) beginMesh(texels image.Rectangle) {
	p.mesh.Reset()
	p.mesh.Quad(geom.BoxOf(texels), geom.Identity(), ebiten.Vertex{})
}
