package flat

import (
	"image"
	"math"
	"sort"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/water"
)

// mirrorDepth is how many metres down the mirror image reaches.
const mirrorDepth = 1.6

// scallopHeight is the most metres that a drawn style's own crests add to a surface.
const scallopHeight = 0.2

// ShadeSideOn draws a layer in section. The CPU sums its surface, so no other pass adds to that.
// Each pool is drawn whole under its top surface, and each lower surface goes over it as a strip.
func (p *Pass) ShadeSideOn(a *Area, shore *water.ShoreField, scene *Scene) {
	if a.Layer.Flows() {
		p.shadeColumns(a, shore, scene)
		return
	}
	layer, metre, nodes := a.Layer, a.Frame.Space.UnitsPerMetre, shore.ToLayer()
	margin := nodes.Stretch() + (a.Cell+scallopHeight+water.Overflow(a.Frame, layer))*metre
	crest, inSight := layer.TallestCrest()*metre, a.inSight()
	p.line.spacing, p.line.heightRange = nodes.X.X/2/metre, layer.TallestCrest()+max(layer.Flood, -layer.Ebb)+2*water.Tuck
	p.line.time, p.line.heightRange = a.Frame.Time, math.Exp2(math.Ceil(math.Log2(p.line.heightRange))) // so that a held sample packs alike
	p.lines.Resize(0)
	p.pieces = p.pieces[:0]

	section := &p.shores.Of(layer).section
	section.update(&a.Draw, shore)
	for i := range section.pools {
		pool := &section.pools[i]
		extent := layer.Basin.ExtentOf(pool.top.Pool).Bounds.Grow(margin)
		extent.Min.Y -= crest + layer.Flood*metre
		if visible := extent.Intersect(inSight); !visible.Empty() {
			p.line.trace(layer, pool.top, section.openings[pool.first:pool.end], frame.Span{From: visible.Min.X, To: visible.Max.X})
			visible.Min.Y = max(visible.Min.Y, pool.top.Y-p.line.highest*metre-margin)
			p.addLine(a, shore, pool.top, visible, 0)
		}
	}
	for i := range section.strips {
		strip := &section.strips[i]
		o := &strip.opening[0]
		extent := geom.Box{Min: geom.Pt(o.From, min(o.Level, o.Ledge)), Max: geom.Pt(o.To, o.Level+mirrorDepth+layer.TallestCrest())}
		extent = geom.Box{Min: extent.Min.Mul(metre).Sub(geom.Pt(margin, margin+crest)), Max: extent.Max.Mul(metre).Add(geom.Pt(margin, 0))}
		if visible := extent.Intersect(inSight); !visible.Empty() {
			stretch := extent.Intersect(inSight.Grow((mirrorDepth + 2*water.Tuck) * metre)) // its ends fade
			p.line.trace(layer, strip.ledge, strip.opening[:], frame.Span{From: stretch.Min.X, To: stretch.Max.X})
			p.addLine(a, shore, strip.ledge, visible, 1+i)
		}
	}
	if len(p.pieces) == 0 {
		return
	}
	sortPieces(p.pieces)
	p.skyline = p.traceSkyline(a)
	lines, daylight := p.lines.Upload(), p.drawDaylight(a, scene, section.strips)
	load := func(path) *gpu.Program { return p.loadSideOn(a, shore, scene, lines, daylight) }
	pools := p.pieces[:sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].stage > 0 })]
	p.beginCanvas(a, pools)
	p.drawPieces(a, pools, load)
	p.layPieces(a, pools, shore, func(program *gpu.Program) { p.bindSection(program, a, lines) })
	p.drawPieces(a, p.pieces[len(pools):], load) // strips give back the game's own bytes
}

// bindSection sets the uniforms of section.kage that bindBank leaves.
func (p *Pass) bindSection(program *gpu.Program, a *Area, lines *ebiten.Image) {
	a.BindPlace(program)
	program.SetImage("Surface", lines)
	program.Set("SamplesPerMetre", 1/p.line.spacing)
	program.Set("HeightRange", p.line.heightRange)
}

// loadSideOn takes the table of the lines that have been traced.
func (p *Pass) loadSideOn(area *Area, shore *water.ShoreField, scene *Scene, lines *ebiten.Image, daylight gpu.Layer) *gpu.Program {
	shaded := area.asShaded()
	a := &shaded
	style := p.shading.Style(&a.Draw)
	program := gpu.Load(p.shading.Programs(p.programs, style), sideOnKey{style, a.Layer.Flows()})
	p.bindShared(program, a, style, shore, scene)
	bindShafts(program, &a.Draw, style)
	bindBubbles(program, scene)
	if !style.Drawn {
		bindUnderside(program, &a.Draw)
	}
	p.skyline.bind(program)
	p.bindSection(program, a, lines)
	program.SetBool("Bends", style.Drawn && a.Water.Material.Style == components.StyleOverlay)
	program.SetBool("HasAir", a.Frame.Solids.Len() > 0)
	program.SetTexel("DaylightCorner", daylight.Texels.Min)
	program.Set("DaylightTexels", daylight.TexelsPerPixel())
	return program
}

// addLine adds the line that has just been traced to the table, and covers the wet blocks under it and
// those that its crests may rise into. strip counts from one, and is zero for a whole pool.
func (p *Pass) addLine(a *Area, shore *water.ShoreField, ledge frame.Ledge, visible geom.Box, strip int) {
	first := p.lines.Len()
	p.line.appendTo(&p.lines)
	like, clearOfLedge := p.lineVertex(a, shore, ledge, first)
	like.SrcX = float32(min(strip, 1))

	firstPiece, blended := len(p.pieces), false
	wetRow := shore.BlocksOver(geom.Around(geom.Pt(visible.Min.X, ledge.Y+clearOfLedge))).Min.Y
	wetRow = min(wetRow, shore.Visible().Max.Y-1)
	p.addRuns(a, shore, shore.BlocksOver(visible), visible, func(pieces []piece, at image.Point) []piece {
		block := shore.Block(image.Pt(at.X, max(at.Y, wetRow)))
		for _, look := range block.Looks {
			if shore.KindOf(block, a.Layer.Looks[look]).Wet {
				pieces = append(pieces, piece{look: look, path: pathOf(block, false), like: like})
				blended = blended || block.Blended
			}
		}
		return pieces
	})
	// Strips may overlap, and no pixel can be blended twice in one draw.
	stage := min(strip, 1)
	if blended {
		stage = strip + stage
	}
	for i := firstPiece; i < len(p.pieces); i++ {
		p.pieces[i].stage = stage
	}
}

// lineVertex tells side_on.kage about the line that has just been traced, from a first sample in the table.
// It also returns how far under the ledge the field sees only walls.
func (p *Pass) lineVertex(a *Area, shore *water.ShoreField, ledge frame.Ledge, first int) (ebiten.Vertex, float64) {
	const inward = 0.01 // keeps the end samples from rounding into a neighbour's
	metre, extent := a.Frame.Space.UnitsPerMetre, a.Layer.Basin.ExtentOf(ledge.Pool)
	clearOfLedge := max(min(shore.ToLayer().Y.Y, (extent.Bounds.Max.Y-ledge.Y)/2), extent.Brim-ledge.Y)
	if p.line.hasBeach {
		clearOfLedge = 1 / a.FromLayer.Y.Len()
	}
	origin, probe := a.ToMetres.Origin, &p.line.probe
	poolLevel := extent.Bounds.Min.Y/metre - a.Layer.Waters[extent.Topmost].Tide
	return ebiten.Vertex{
		ColorR: float32(float64(first) + (origin.X-probe.First.X)/probe.Spacing), // the sample at pixel (0, 0)
		ColorG: float32(ledge.Y/metre - origin.Y),                                // in metres from that pixel
		ColorB: float32(shore.Label(ledge.Pool)),
		ColorA: float32(clearOfLedge / metre),

		Custom0: float32(first) + inward,
		Custom1: float32(p.lines.Len()-1) - inward,
		Custom2: float32(gpu.If(p.line.hasBeach, 1)),
		Custom3: float32(poolLevel - origin.Y),
	}, clearOfLedge
}

// bindShafts lays two patterns along the sun's rays, which Snell's law steepens. The tiles are so long
// that they read as beams.
func bindShafts(p *gpu.Program, d *water.Draw, style water.Style) {
	slant, patterns := math.Asin(d.Port.Light.SunDirection.X()/water.RefractiveIndex), d.Patterns()
	p.Set("ShaftSlope", math.Tan(slant))
	if m := &d.Water.Material; style.Drawn {
		p.Set("ShaftStrength", gpu.If(m.Style.HasRamp() && d.Port.Light.SunElevation > 0, m.Shafts*gpu.Linear(d.Port.Light.Sun)[1]))
		return
	}
	patterns.Bind(p, "ShaftLayerA", tiling.Layer{Size: geom.Pt(4.5, 160), Turn: slant, Velocity: geom.Pt(0.11, 1.3)})
	patterns.Bind(p, "ShaftLayerB", tiling.Layer{Size: geom.Pt(2.9, 110), Turn: slant * 1.15, Velocity: geom.Pt(-0.08, 1.1)})
	p.Set("ShaftStrength", d.Water.Material.Shafts)
}

// bindUnderside sets the uniforms of underside.kage. The grid of the froth's bubbles drifts upwards.
func bindUnderside(p *gpu.Program, d *water.Draw) {
	const cells, cell = 64, 0.085 // along a tile; metres
	patterns := d.Patterns()
	patterns.Bind(p, "FrothLayer", tiling.Layer{Size: geom.Square(cells * cell), Turn: 0.4, Velocity: geom.Pt(-0.06, -0.14)})
	p.Set("FrothCells", cells)
	p.Set("FrothCell", cell)
	p.SetVec("UndersideColor", water.ThinColor(&d.Water.Material).Times(water.Ambient(d.Port, &d.Water.Material)))
}

// bindBubbles says where they have been drawn.
func bindBubbles(p *gpu.Program, scene *Scene) {
	p.SetPoint("BubblyMin", scene.Bubbly.Min)
	p.SetPoint("BubblyMax", scene.Bubbly.Max)
	p.SetTexel("BubbleCorner", scene.Bubbles.Texels.Min)
	p.Set("BubbleTexels", scene.Bubbles.TexelsPerPixel())
}
