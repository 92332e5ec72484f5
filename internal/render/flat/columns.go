package flat

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/liquid"
)

// tallestFace is the metres by which a column's surface can be drawn off its own top.
const tallestFace = 32

// shadeColumns draws a flowing layer in section. Each column has a quad, and a line of its own.
func (p *Pass) shadeColumns(a *Area, shore *water.ShoreField, scene *Scene) {
	columns := a.Layer.Flowing.Columns
	// Rock that does not keep to the cells may stand off them by half of one.
	slack := gpu.If(!columns.FitsSolids(), 0.6*columns.Cell)
	margin := gpu.If(a.Frame.Solids.Len() > 0, water.Tuck) + slack + a.Footprint + a.Cell
	inSight := a.reach.Scale(1 / a.Frame.Space.UnitsPerMetre)
	p.line.spacing, p.line.heightRange = shore.ToLayer().X.X/2/a.Frame.Space.UnitsPerMetre, tallestFace
	p.lines.Resize(0)
	p.pieces = append(p.pieces[:0], piece{path: plainPath, box: a.reach})
	p.beginCanvas(a, p.pieces)
	p.mesh.Reset()
	toCanvas := a.toCanvas()
	fromMetres := geom.Scale(a.Frame.Space.UnitsPerMetre).Then(toCanvas)
	columns.Each(inSight.Grow(margin+a.Layer.TallestCrest()), func(c liquid.Column) { p.addColumn(a, &c, margin, inSight, fromMetres) })
	if p.mesh.Empty() {
		return
	}
	p.skyline = p.traceSkyline(a)
	lines := p.lines.Upload()
	program := p.loadSideOn(a, shore, scene, lines, gpu.Layer{})
	water.Replace.Bind(program)
	program.Set("OwnLook", 0)
	program.Set("RockSlack", slack+a.Footprint)
	program.Draw(a.canvas.image, &p.mesh, water.Replace.Blend())
	if a.sampling != everyPixel() {
		lay := p.loadLay(a, plainPath, shore)
		p.bindSection(lay, a, lines)
		lay.Set("RockSlack", slack+a.Footprint)
		p.mesh.Move(toCanvas.Inverse().Then(a.toTarget()))
		lay.Draw(a.Port.Target, &p.mesh, ebiten.BlendCopy)
	}
}

// addColumn covers a column, and a margin where that may have rock beside it.
func (p *Pass) addColumn(a *Area, c *liquid.Column, margin float64, inSight geom.Box, toCanvas geom.Affine) {
	box := c.Box
	for side, edge := range [2]*float64{&box.Min.X, &box.Max.X} {
		*edge += float64(2*side-1) * max(gpu.If(c.Banked[side], margin), a.Footprint/4)
	}
	first := p.lines.Len()
	p.line.traceColumn(a.Layer.Waters[0], c, frame.Span{From: box.Min.X, To: box.Max.X})
	p.line.appendTo(&p.lines)
	box.Min.Y, box.Max.Y = max(c.Box.Min.Y-p.line.highest-2*a.Footprint, c.Ceiling)-margin, box.Max.Y+margin
	if c.Open { // scallops, a halo or an overlay's art may reach over it
		box.Min.Y = max(box.Min.Y-scallopHeight-water.Overflow(a.Frame, a.Layer), c.Ceiling-margin)
	}
	if box = box.Intersect(inSight); box.Empty() {
		return
	}
	const inward = 0.01 // keeps the end samples from rounding into a neighbour's
	origin, own := a.ToMetres.Origin, c.Box.Move(a.ToMetres.Origin.Mul(-1))
	corners := p.mesh.Quad(box, toCanvas, ebiten.Vertex{
		SrcX:   float32(max(c.Ceiling-origin.Y, -1e6)),
		ColorR: float32(float64(first) + (origin.X-p.line.probe.First.X)/p.line.spacing), ColorG: float32(own.Min.Y),
		ColorB: float32(own.Min.X), ColorA: float32(own.Max.X),
		Custom0: float32(first) + inward, Custom1: float32(p.lines.Len()-1) - inward, Custom2: float32(own.Max.Y),
	})
	for i := range corners {
		corners[i].Custom3, corners[i].SrcY = float32(c.Heads[i%2]-origin.Y), float32(gpu.If(!c.Roofed[i%2], 1))
	}
}

// traceColumn samples a column's surface over a stretch in metres. Its heights are from the column's top.
func (l *surfaceLine) traceColumn(w *frame.Water, c *liquid.Column, stretch frame.Span) {
	opening := frame.OpeningOf(c, c.Box.Centre().X)
	l.probe = frame.Probe{First: geom.Pt(math.Floor(stretch.From/l.spacing)*l.spacing, opening.Level), Spacing: l.spacing, Dimples: true}
	if !c.Open {
		l.begin(2)
		l.highest = 0
		return
	}
	l.begin(int((stretch.To-l.probe.First.X)/l.spacing) + 2)
	surface := w.SurfaceAlong(opening)
	surface.SumAlong(c, l.probe, l.waves)
	l.highest = math.Inf(-1)
	for i := range l.waves {
		l.kinds[i], l.highest = kindOf(&l.waves[i]), max(l.highest, l.waves[i].Height)
	}
}
