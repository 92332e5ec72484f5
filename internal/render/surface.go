package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/kage"
)

const (
	// surfacePixels is the pixels along a texel of the surface's layers, as lively.kage has it.
	surfacePixels = 4
	// longPixels is the least along a texel of the long bands' grid.
	longPixels = 12
	// longTexels is how many of those a band must span to be summed there.
	longTexels = 6
	// flowCycle is the seconds for which a flow map carries a pattern before it starts again.
	flowCycle = 1.8
)

// lively reports whether the water needs the surface pass, seen from above.
func (j *Job) lively() bool {
	return !j.Frame.Space.SideOn() && (j.Water.Sea.Active() || j.Water.Current.Field() != nil || len(j.Water.Puffs) > 0 || j.Frame.Rain.Strength > 0)
}

func (j *Job) surfaceSize() image.Point { return j.Area.Size().Div(surfacePixels).Add(image.Pt(3, 3)) }

// surfaceRange returns the slope and the height that the surface's bytes span.
func (j *Job) surfaceRange() (slope, height float64) {
	surf := &j.Water.Surf
	return max(5*math.Sqrt(ocean.SlopeVariance(j.Water.Sea.Bands)), 9*surf.Height/max(surf.Width, 1), 1e-6), max(1.1*j.Water.Sea.Height, 1.2*surf.Height, 1e-6)
}

// drawSurface resolves the sea, the surf, the current and the wakes' foam into the scene's copy.
func (v *View) drawSurface(job *Job) {
	water, origin, p := job.Water, job.ToMetres.Origin, job.Cache.program(kage.Surface)
	spacing := job.ToMetres.Stretch() * surfacePixels
	// Bands that are too fine for the zoom are left out, and roughen the glints instead.
	bands := water.Sea.Bands[:longerThan(water.Sea.Bands, 2.4*spacing)]
	long := v.drawLongBands(job, len(bands), p)
	bindBands(p, bands, long, len(bands), origin, spacing)
	job.bindShore(p, origin)
	p.setAxes("ToMetres", job.ToMetres)
	slope, height := job.surfaceRange()
	p.Set("SurfaceRange", 1/slope, 1/height, spacing)
	hidden := 0.0
	for _, b := range water.Sea.Bands[len(bands):] {
		hidden += b.Foam * b.Foam
	}
	p.Set("Whitecaps", water.FoamThreshold(), water.FoamGain(), 0.25*hidden)

	v.mesh.Reset()
	v.mesh.gridQuad(job.layout.surface[0], job.surfaceSize(), geom.Scale(surfacePixels), 0)
	if water.Surf.RunUp > 0 || water.Current.Field() != nil {
		v.mesh.gridQuad(job.layout.surface[1], job.surfaceSize(), geom.Scale(surfacePixels), 1)
	}
	p.Draw(v.scene.Image, &v.mesh, ebiten.BlendCopy, [4]*ebiten.Image{v.long.Image, v.tiles.Image, job.coastImage(), job.bindFlow(p)})
	v.drawPuffs(job)
}

// drawLongBands sums the longer of the first few bands on a grid that is fixed to the world, tells
// the surface's program about it, and returns how many it took.
func (v *View) drawLongBands(job *Job, shown int, surface *Program) int {
	sea, inSight := &job.Water.Sea, job.ToMetres.Cover(job.pixels())
	reach := 0.0
	if shown > 0 {
		reach = 2.4 * sea.Height
	}
	least := max(job.ToMetres.Stretch()*longPixels, reach/64)
	spacing := math.Exp2(math.Ceil(2*math.Log2(least)) / 2)
	nodes := cellsOver(geom.Scale(1 / spacing).Cover(inSight.Grow(reach/2 + spacing)))
	first, size := pointOf(nodes.Min).Mul(spacing).Sub(job.ToMetres.Origin), nodes.Size().Add(image.Pt(1, 1))
	surface.Set("SeaRange", reach)
	surface.Set("LongPlace", 1/spacing, float64(size.X), -first.X/spacing, -first.Y/spacing)
	surface.Set("LongLast", float64(size.X)-1.001, float64(size.Y)-1.001)
	if shown == 0 {
		return 0
	}
	v.drawTiles(sea.Bands[:shown], job.Cache)
	long, p := longerThan(sea.Bands[:shown], longTexels*spacing), job.Cache.program(kage.SeaLong)
	bindBands(p, sea.Bands, 0, long, job.ToMetres.Origin, spacing)
	p.Set("SeaRange", reach)
	v.long.fit(image.Pt(3*size.X, size.Y))
	v.mesh.Reset()
	for layer := range 3 {
		v.mesh.gridQuad(image.Pt(layer*size.X, 0), size, geom.Scale(spacing).Then(geom.Translate(first)), layer)
	}
	p.Draw(v.long.Image, &v.mesh, ebiten.BlendCopy, [4]*ebiten.Image{1: v.tiles.Image})
	return long
}

// bindFlow sets the flow map's uniforms, and returns its image or nil.
func (j *Job) bindFlow(p *Program) *ebiten.Image {
	field := j.Water.Current.Field()
	if field == nil {
		p.Set("FlowAxes", 0, 0, 0, 0)
		p.Set("FlowLast", 0, 0)
		return nil
	}
	grid := &field.X
	cell, offset := j.Frame.Space.Metres(grid.Cell()), j.ToMetres.Origin.Sub(j.Frame.Space.Metres(grid.Centre(0)))
	p.Set("FlowAxes", 1/cell.X, 1/cell.Y, offset.X/cell.X, offset.Y/cell.Y)
	p.Set("FlowLast", max(float64(grid.Cols)-1.001, 1e-6), max(float64(grid.Rows)-1.001, 1e-6))
	source := flowSource{grid.Samples, field.Y.Samples, grid.Zero, field.Y.Zero, float32(grid.Scale / field.Fastest), float32(field.Y.Scale / field.Fastest)}
	return j.shared.flows.use(&j.state.flow, source, func() *ebiten.Image {
		bytes := make([]byte, 4*grid.Cols*grid.Rows)
		for i := range grid.Cols * grid.Rows {
			bytes[4*i], bytes[4*i+1] = byte(field.X.Value(i)/field.Fastest*127+128.5), byte(field.Y.Value(i)/field.Fastest*127+128.5)
		}
		img := newImage(grid.Cols, grid.Rows)
		img.WritePixels(bytes)
		return img
	})
}

// flowSource is what a flow map's bytes depend on, which is neither its area nor its speed.
type flowSource struct {
	x, y           *region.Samples
	zeroX, zeroY   float64
	shareX, shareY float32
}

// flowPhases returns the seconds for which a flow map has carried each layer of a pattern, and
// the first layer's share of the picture.
func (j *Job) flowPhases() (seconds [2]float64, share float64) {
	t := geom.Wrap(j.Frame.Time/flowCycle, 1)
	return [2]float64{(t - 0.5) * flowCycle, (geom.Wrap(t+0.5, 1) - 0.5) * flowCycle}, 1 - math.Abs(2*t-1)
}

// bindLively sets the uniforms of lively.kage.
func (j *Job) bindLively(p *Program) {
	j.bindRain(p)
	first, second := pointOf(j.layout.surface[0]), pointOf(j.layout.surface[1])
	p.Set("SurfaceCorners", first.X, first.Y, second.X, second.Y)
	slope, height := j.surfaceRange()
	p.Set("SurfaceScale", slope*255/127, height*255/127, j.Water.Surf.RunUp, 1/max(0.55*j.Water.Sea.Height, 0.4))
	if field := j.Water.Current.Field(); field != nil {
		seconds, _ := j.flowPhases()
		p.Set("FlowPhases", seconds[0]*field.Fastest*255/127, seconds[1]*field.Fastest*255/127, 1)
	} else {
		p.Set("FlowPhases", 0, 0, 0)
	}
}

// addAlpha adds to the foam and leaves the other channels alone.
func addAlpha() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendFactorSourceRGB = ebiten.BlendFactorZero
	return blend
}

// puffShape returns where a patch of foam has spread to, and its opacity.
func puffShape(puff *frame.Puff, time float64) (geom.Affine, float64) {
	age := time - puff.Start
	left, radius := 1-age/frame.PuffLife, puff.Radius*(1.3+0.9*math.Sqrt(age))
	along, length := puff.Along.Mul(1/puff.Along.Len()), max(radius, 3*puff.Along.Len())
	// Neighbours overlap, so each adds less the longer it is.
	opacity := puff.Strength * left * left * (0.5 + 0.6*math.Exp(-age)) * 1.9 * puff.Along.Len() / length
	return geom.Affine{X: along.Mul(length), Y: geom.Pt(-along.Y, along.X).Mul(radius), Origin: puff.Centre}, opacity
}

func (v *View) drawPuffs(job *Job) {
	corner, inSight := job.layout.surface[0], job.ToMetres.Cover(job.pixels())
	toLayer := job.ToMetres.Inverse().Then(geom.Scale(1.0 / surfacePixels)).Then(geom.Translate(pointOf(corner).Add(square(0.5))))
	v.mesh.Reset()
	for i := range job.Water.Puffs {
		if shape, opacity := puffShape(&job.Water.Puffs[i], job.Frame.Time); inSight.Grow(shape.Stretch()).Holds(shape.Origin) {
			v.mesh.disc(shape.Then(toLayer), tinted(0, 0, 0, opacity))
		}
	}
	if len(v.mesh.indices) > 0 {
		layer := v.scene.SubImage(image.Rectangle{Min: corner, Max: corner.Add(job.surfaceSize())}).(*ebiten.Image)
		job.Cache.program(kage.Puff).Draw(layer, &v.mesh, addAlpha(), [4]*ebiten.Image{})
	}
}
