package flat

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
)

// mirrorDepth is how many metres down the mirror image reaches.
const mirrorDepth = 1.6

// ShadeSideOn draws a water in section. The CPU sums its surface, so no other pass adds to that.
func (p *Pass) ShadeSideOn(a *Area, shore *water.ShoreField, scene *Scene) {
	tallest, inSight := tallestCrest(a.Water), a.inSight()
	metre, nodes := a.Frame.Space.UnitsPerMetre, shore.ToWater()
	spacing := nodes.X.X / 2 / metre
	margin := nodes.Stretch() + a.Port.PixelArt.Size + a.Water.Surf.RunUp*metre
	p.lines.Resize(0)
	p.mesh.Reset()
	parts := a.Water.Basin.Parts()
	for i := range parts {
		extent := parts[i].Bounds.Grow(margin)
		extent.Min.Y -= tallest * metre
		if visible := extent.Intersect(inSight); !visible.Empty() {
			first := p.lines.Len()
			p.line.trace(a.Frame, a.Water, &parts[i], region.Span{From: visible.Min.X / metre, To: visible.Max.X / metre}, spacing)
			p.line.appendTo(&p.lines, tallest)
			p.meshPool(a, shore, &parts[i], visible, p.poolVertex(a, shore, &parts[i], first))
		}
	}
	if p.mesh.Empty() {
		return
	}
	program := gpu.Load(p.programs, sideOnKey{p.shading.Style(&a.Draw)})
	p.bindShared(program, a, shore, scene)
	bindShafts(program, &a.Draw)
	program.SetImage("Surface", p.lines.Upload())
	program.Set("SamplesPerMetre", 1/spacing)
	program.Set("HeightRange", tallest)
	program.SetAxes("PixelsToMetres", a.ToMetres)
	program.Draw(a.Port.Target, &p.mesh, ebiten.BlendCopy)
}

// poolVertex tells side_on.kage about the pool that has just been traced, from a first sample in the table.
func (p *Pass) poolVertex(a *Area, shore *water.ShoreField, part *region.Part, first int) ebiten.Vertex {
	const inward = 0.01 // keeps the end samples from rounding into a neighbour's
	level := a.Frame.Space.OpeningOf(part, region.Span{}).Level
	hasBeach := slices.ContainsFunc(a.Water.Beaches, func(b frame.Beach) bool { return b.Level == level })
	clearOfSurface := max(min(shore.ToWater().Y.Y, part.Bounds.Size().Y/2), part.Brim-part.Bounds.Min.Y)
	if hasBeach {
		clearOfSurface = 1 / a.FromWater.Y.Len()
	}
	origin, probe := a.ToMetres.Origin, &p.line.probe
	return ebiten.Vertex{
		ColorR: float32(float64(first) + (origin.X-probe.First.X)/probe.Spacing), // the sample at pixel (0, 0)
		ColorG: float32(level - origin.Y),                                        // the level, in metres from that pixel
		ColorB: float32(shore.Label(basin.Pool(part.Pool))),
		ColorA: float32(clearOfSurface / a.Frame.Space.UnitsPerMetre), // from how far down the field sees only walls

		Custom0: float32(first) + inward,
		Custom1: float32(p.lines.Len()-1) - inward,
		Custom2: float32(gpu.If(hasBeach, 1)),
	}
}

// meshPool covers the visible part of a pool's wet blocks, and of those that its crests may rise into.
func (p *Pass) meshPool(a *Area, shore *water.ShoreField, part *region.Part, visible geom.Box, like ebiten.Vertex) {
	crests, toTarget := visible, a.toTarget()
	crests.Max.Y = part.Brim
	kindOf := func(at image.Point) water.BlockKind {
		return water.BlockKind{Wet: shore.Block(at).Wet || !shore.BoxOf(at).Intersect(crests).Empty()}
	}
	a.eachRun(shore, shore.BlocksOver(visible), kindOf, func(run geom.Box, _ water.BlockKind) { p.mesh.Quad(run, toTarget, like) })
}

// bindShafts lays two patterns along the sun's rays, which Snell's law steepens. The tiles are so long
// that they read as beams.
func bindShafts(p *gpu.Program, d *water.Draw) {
	slant, patterns := math.Asin(d.Port.Light.SunDirection.X()/water.RefractiveIndex), d.Patterns()
	patterns.Bind(p, "ShaftLayerA", tiling.Layer{Size: geom.Pt(4.5, 160), Turn: slant, Velocity: geom.Pt(0.11, 1.3)})
	patterns.Bind(p, "ShaftLayerB", tiling.Layer{Size: geom.Pt(2.9, 110), Turn: slant * 1.15, Velocity: geom.Pt(-0.08, 1.1)})
	p.Set("ShaftStrength", d.Water.Material.Shafts)
}
