package perspective

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/ocean"
)

// ShortestWave returns the wavelength under which no part of the grid could show a band.
func (w *Placement) ShortestWave() float64 { return 3 * w.Grid.Spacing(w.Grid.Radius(0)) }

// slopeRange returns the slope that the shape's bytes span.
func (w *Placement) slopeRange() float64 {
	const steepestRing = 0.9
	slope, _ := w.SeaRange()
	return max(slope, gpu.If(len(w.Layer.Rings.All) > 0 || w.Layer.Field.Stirred() || w.Layer.Flows(), steepestRing))
}

// DrawSurface sums a sea, rings and the wave field into the surface buffer, after DrawGround. rings may be nil.
func (p *Pass) DrawSurface(w *Placement, surface *Surface, sea *ocean.Sea, rings *ebiten.Image) {
	g := &w.Grid
	if !sea.Bands.Empty() {
		chop := gpu.Load(p.programs, chopShader)
		g.Bind(chop)
		sea.Bands.Bind(chop, 0)
		chop.DrawGrid(p.ground.Image, geom.RectAt(image.Pt(0, g.Size.Y), g.Every(chopStride)), geom.Scale(chopStride), ebiten.BlendCopy)
	}

	shape := p.loadOpenSea(sumSurfaceShader, w, sea)
	sea.Surf.Bind(shape)
	surface.Shallows.Bind(shape, &w.Draw)
	shape.SetImage("Rings", rings)
	shape.SetBool("HasRings", rings != nil && !w.Water.Frozen())
	shape.SetTexel("FieldCorner", surface.Field.Texels.Min)
	shape.Set("FieldRange", surface.FieldRange)
	shape.Set("PerSlopeRange", 1/w.slopeRange())
	shape.Set("GroundRange", w.groundRange())
	shape.Set("HighestLand", w.highestLand())
	shape.DrawGrid(p.surface.Image, geom.RectAt(surface.shape.Texels.Min, g.Size), geom.Identity(), ebiten.BlendCopy)

	masks, period := p.loadOpenSea(masksShader, w, sea), w.Water.Sea.Period
	sea.Surf.BindWithFoam(masks)
	sea.FlowMap.Bind(masks)
	surface.Shallows.Bind(masks, &w.Draw)
	masks.Set("StreakFoam", 0.2*w.Gale())
	masks.Set("PerGroundRange", 1/w.groundRange())
	masks.SetBool("Walled", w.Water.Depth.Bed() == nil)
	masks.Set("PerWhitecapSpacing", 2/max(period*period, 1)) // a third of the peak's wavelength
	p.mesh.Reset()
	p.mesh.Grid(g.Part(surface.Masks), geom.Scale(maskStride), 0)
	if w.Port.Depth.Image == nil || sea.FlowMap.Exists() || w.Layer.Flows() {
		p.mesh.Grid(g.Part(surface.bed), geom.Scale(maskStride), 1)
	}
	masks.Draw(p.surface.Image, &p.mesh, ebiten.BlendCopy)
}

// loadOpenSea returns a program with the uniforms of open_sea.kage set.
func (p *Pass) loadOpenSea(shader gpu.File, w *Placement, sea *ocean.Sea) *gpu.Program {
	program := gpu.Load(p.programs, shader)
	w.Grid.Bind(program)
	sea.Bands.Bind(program, 0)
	program.SetImage("Ground", p.ground.Image)
	program.Set("ChopRow", float64(w.Grid.Size.Y))
	return program
}

// maxScanRows is the most that one pass of the horizon's scan takes.
const maxScanRows = 16

// drawHorizon scans the surface's shape for one side of it, in as few passes as will do.
func (p *Pass) drawHorizon(w *Placement, surface *Surface, side side) {
	g, program := &w.Grid, gpu.Load(p.programs, horizonShader)
	p.scan.Fit(g.Size)
	steps := []gpu.Layer{surface.shape, {Image: p.scan.Image}, {Image: p.ground.Image}, surface.horizon}
	if g.Size.Y <= maxScanRows*maxScanRows {
		steps = append(steps[:2], surface.horizon)
	}
	passes := len(steps) - 1
	rows := math.Ceil(math.Pow(float64(g.Size.Y), 1/float64(passes)) - 1e-9)

	g.Bind(program)
	program.Set("Side", float64(side))
	program.Set("Rows", rows)
	for pass := range passes {
		from, to := steps[pass], steps[pass+1]
		program.SetImage("Scanned", from.Image)
		program.SetTexel("ScannedCorner", from.Texels.Min)
		program.Set("Stride", math.Pow(rows, float64(pass)))
		program.SetBool("FirstPass", pass == 0)
		program.SetBool("LastPass", pass == passes-1)
		program.DrawGrid(to.Image, geom.RectAt(to.Texels.Min, g.Size), geom.Identity(), ebiten.BlendCopy)
	}
}
