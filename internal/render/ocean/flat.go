package ocean

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

const (
	// longPixels is the least along a texel of the long bands' grid.
	longPixels = 12
	// longTexels is how many of those a band must span to be summed there.
	longTexels = 6
)

// The layers of that grid.
const (
	chopLayer = iota
	slopeLayer
	heightLayer
	longLayers
)

// DrawFlat fills the sea's two layers of a surface buffer, for a view from above. It leaves out what is
// well clear of some pixels.
func (p *Pass) DrawFlat(d *water.Draw, seaLayer, flowLayer gpu.Layer, pixels geom.Box) {
	const filterReach = 10 // texels, with the centres of big pixels
	stride := float64(seaLayer.Stride)
	texels := geom.Scale(1 / stride).Cover(pixels).Grow(filterReach).Cells().Intersect(image.Rectangle{Max: seaLayer.Texels.Size()})
	toPixels := geom.Translate(geom.PointOf(texels.Min)).Then(geom.Scale(stride))
	spacing := d.Footprint * stride
	// Bands that are too fine for the zoom are left out, and roughen the glints instead.
	sea := p.Prepare(d, fewestSamples*spacing, seaLayer.Pixels())
	program := gpu.Load(p.programs, flatShader)

	grid := newLongGrid(d, geom.BoxOf(geom.Enlarge(texels, seaLayer.Stride)), sea.Bands.chopRange)
	long, short := sea.Bands.split(longTexels * grid.spacing)
	if !sea.Bands.Empty() {
		p.sumLongBands(long, &grid)
	}
	grid.bind(program, p.longBands.Image)
	short.Bind(program, spacing)
	d.BindSeaHeading(program)
	sea.Surf.BindWithFoam(program)
	sea.FlowMap.Bind(program)

	hiddenFoam := 0.0
	hidden := d.Water.Sea.Bands()[len(sea.Bands.bands):]
	for i := range hidden {
		hiddenFoam += hidden[i].Foam * hidden[i].Foam / 4
	}
	slope, height := d.SeaRange()
	program.SetAxes("PixelsToMetres", d.ToMetres)
	program.Set("TexelSpacing", spacing)
	program.Set("PerSlopeRange", 1/slope)
	program.Set("PerHeightRange", 1/height)
	program.Set("HiddenFoam", hiddenFoam)

	p.mesh.Reset()
	p.mesh.Grid(texels.Add(seaLayer.Texels.Min), toPixels, 0)
	if d.Water.Surf.RunUp > 0 || sea.FlowMap.Exists() {
		p.mesh.Grid(texels.Add(flowLayer.Texels.Min), toPixels, 1)
	}
	program.Draw(seaLayer.Image, &p.mesh, ebiten.BlendCopy)
}

// longGrid is where the long bands are summed. It is fixed to the world, so that they do not swim.
type longGrid struct {
	first   geom.Point // the first node's q
	spacing float64    // half octaves apart, so that it holds still through small zooms
	size    image.Point
}

func newLongGrid(d *water.Draw, pixels geom.Box, chopRange float64) longGrid {
	const mostMargin = 32 // nodes, on each side, for water that chop brings in from outside
	least := max(d.Footprint*longPixels, chopRange/2/mostMargin)
	spacing := math.Exp2(math.Ceil(2*math.Log2(least)) / 2)
	toWorld := d.ToWorld()
	nodes := geom.Scale(1 / spacing).Cover(toWorld.Cover(pixels).Grow(chopRange/2 + spacing)).Cells()
	return longGrid{geom.PointOf(nodes.Min).Mul(spacing).Sub(toWorld.Origin), spacing, nodes.Size().Add(image.Pt(1, 1))}
}

func (g *longGrid) bind(p *gpu.Program, sums *ebiten.Image) {
	p.SetImage("LongBands", sums)
	p.Set("LongNodesPerMetre", 1/g.spacing)
	p.SetPoint("LongOrigin", g.first.Mul(-1/g.spacing))
	p.SetPoint("LastLongNode", justShortOfLast(g.size.X, g.size.Y))
	p.Set("LongLayerWidth", float64(g.size.X))
}

func (p *Pass) sumLongBands(bands Bands, grid *longGrid) {
	p.longBands.Fit(image.Pt(longLayers*grid.size.X, grid.size.Y))
	p.mesh.Reset()
	for layer := range longLayers {
		texels := geom.RectAt(image.Pt(layer*grid.size.X, 0), grid.size)
		p.mesh.Grid(texels, geom.Scale(grid.spacing).Then(geom.Translate(grid.first)), layer)
	}
	program := gpu.Load(p.programs, longBandsShader)
	bands.Bind(program, grid.spacing)
	program.Draw(p.longBands.Image, &p.mesh, ebiten.BlendCopy)
}
