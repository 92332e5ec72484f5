package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// The layers that shading reads share one image. The sky's map and the mirror come first.
const (
	surfaceLayer = iota
	horizonLayer
	skinLayer
	bedLayer
)

func (p *Pass) layerCorner(layer int) image.Point {
	side, top := p.fanSide()+2, max(skyMapSize, p.mirrorSize().Y+1)
	return [...]image.Point{{0, top}, {0, top + side}, {0, top + 2*side}, {side + 2, top + 2*side}}[layer]
}

func (p *Pass) layersSize() image.Point {
	side := p.fanSide() + 2
	return image.Pt(max(2*side+4, skyMapSize+p.mirrorSize().X+1), p.layerCorner(bedLayer).Y+side/2+2)
}

func (v *View) drawGrid(p *Program, dst *ebiten.Image, corner, size image.Point, stride float64, layer int, images [4]*ebiten.Image) {
	v.fan.bind(p)
	p.Draw(dst, v.grid(corner, size, geom.Scale(stride), layer), ebiten.BlendCopy, images)
}

// fanSlopes returns the slope that the surface layer's bytes span.
func (j *Job) fanSlopes() float64 {
	slope, _ := j.surfaceRange()
	if len(j.Water.Rings.All) > 0 {
		slope = max(slope, 0.9)
	}
	return slope
}

// drawFan resolves a water onto the fan.
func (v *View) drawFan(job *Job) {
	f, water, origin := &v.fan, job.Water, job.ToMetres.Origin
	v.ground.fit(image.Pt(f.size.X, f.size.Y+f.size.Y/4+2))
	v.drawGround(job)
	bands := water.Sea.Bands[:longerThan(water.Sea.Bands, 3*f.spacing(f.radius(0)))]
	reach := 0.0
	if len(bands) > 0 {
		reach = 2.4 * water.Sea.Height
		v.drawTiles(bands, job.Cache)
		p := job.Cache.program(kage.FanChop)
		bindBands(p, bands, 0, len(bands), origin, 0)
		p.Set("SeaRange", reach)
		v.drawGrid(p, v.ground.Image, image.Pt(0, f.size.Y), f.size.Div(4).Add(image.Pt(2, 2)), 4, 0, [4]*ebiten.Image{1: v.tiles.Image})
	}
	images := [4]*ebiten.Image{v.ground.Image, v.tiles.Image, job.coastImage(), v.ripples.drawOnFan(v, job)}
	bind := func(id kage.Program) *Program {
		p := job.Cache.program(id)
		bindBands(p, bands, 0, len(bands), origin, 0)
		job.bindShore(p, origin)
		p.Set("SeaRange", reach)
		p.Set("ChopRow", float64(f.size.Y))
		p.Set("Relief", reliefOf(water.Basin), job.highestLand())
		return p
	}
	p := bind(kage.FanSurface)
	p.Set("SlopeRange", 1/job.fanSlopes(), flag(images[3] != nil))
	v.drawGrid(p, v.layers.Image, job.layerCorner(surfaceLayer), f.size, 1, 0, images)

	p = bind(kage.FanSkin)
	p.Set("Whitecaps", water.FoamThreshold(), water.FoamGain(), 2/max(water.Sea.Period*water.Sea.Period, 1))
	images[3] = job.bindFlow(p)
	size := f.size.Div(2).Add(image.Pt(2, 2))
	v.drawGrid(p, v.layers.Image, job.layerCorner(skinLayer), size, 2, 0, images)
	if job.Depth.Image == nil || images[3] != nil {
		v.drawGrid(p, v.layers.Image, job.layerCorner(bedLayer), size, 2, 1, images)
	}
	v.drawPuffsOnFan(job)
	v.drawShadowsOnFan(job, size)
}

// drawHorizon scans the surface layer for one side of it, in as few passes of 16 rows as will do.
func (v *View) drawHorizon(job *Job, side float64) {
	f, p := &v.fan, job.Cache.program(kage.FanHorizon)
	v.spare.fit(f.size)
	passes := 2 + min(f.size.Y/257, 1)
	radix := math.Ceil(math.Pow(float64(f.size.Y), 1/float64(passes)) - 1e-9)
	p.Set("Side", side)
	from, source := v.layers.Image, pointOf(job.layerCorner(surfaceLayer))
	for pass := range passes {
		to, corner, last := [2]*ebiten.Image{v.spare.Image, v.ground.Image}[pass%2], image.Point{}, pass == passes-1
		if last {
			to, corner = v.layers.Image, job.layerCorner(horizonLayer)
		}
		p.Set("Scan", math.Pow(radix, float64(pass)), radix, flag(pass == 0), flag(last))
		p.Set("Source", source.X+0.5, source.Y+0.5)
		v.drawGrid(p, to, corner, f.size, 1, 0, [4]*ebiten.Image{from})
		from, source = to, geom.Point{}
	}
}

// bindCast sets the uniforms of fan_cast.kage and what it builds on, and returns its images.
func (v *View) bindCast(p *Program, job *Job, side, shrink float64) [4]*ebiten.Image {
	v.fan.bind(p)
	job.lens.bind(p, shrink)
	p.Set("Side", side)
	p.Set("Waterline", flag(v.fan.over && v.fan.under)*(1+flag(v.fan.gap > 0)))
	corners := p.Uniform("Layers", 8)
	for layer := range 4 {
		fill(corners[2*layer:], float64(job.layerCorner(layer).X), float64(job.layerCorner(layer).Y))
	}
	return [4]*ebiten.Image{1: job.bindDepth(p), 2: v.layers.Image}
}

func (v *View) drawPuffsOnFan(job *Job) {
	f, corner := &v.fan, job.layerCorner(skinLayer)
	v.mesh.Reset()
	for i := range job.Water.Puffs {
		shape, opacity := puffShape(&job.Water.Puffs[i], job.Frame.Time)
		shape.Origin = shape.Origin.Sub(job.ToMetres.Origin)
		// Round the eye the fan is too curved for a quad.
		opacity *= geom.Smoothstep(1.5, 2.5, shape.Origin.Len()/shape.Stretch())
		middle := f.bearingOf(shape.Origin)
		if opacity == 0 || math.Abs(middle) > math.Abs(f.bearing)+float64(f.size.X)*f.bearingStep {
			continue
		}
		corners := v.mesh.disc(shape, tinted(0, 0, 0, opacity))
		for n := range corners {
			q := geom.Pt(float64(corners[n].DstX), float64(corners[n].DstY))
			column := (geom.Turn(middle, f.bearingOf(q), 1) - f.bearing) / f.bearingStep
			corners[n].DstX, corners[n].DstY = float32(float64(corner.X)+column/2+0.5), float32(float64(corner.Y)+f.row(q.Len())/2+0.5)
		}
	}
	if len(v.mesh.indices) > 0 {
		side := job.fanSide() + 2
		layer := v.layers.SubImage(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side/2+2))}).(*ebiten.Image)
		job.Cache.program(kage.Puff).Draw(layer, &v.mesh, addAlpha(), [4]*ebiten.Image{})
	}
}
