package perspective

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

// sunRadiance is the sun's light on a surface square to it, at a Glint of 1, relative to white.
const sunRadiance = 3.5

// ShadeOver draws a water from over it, and its depth, from the surface buffer.
func (p *Pass) ShadeOver(w *Placement, surface *Surface, mirror gpu.Layer) {
	if w.skySwing() > 0 {
		p.drawRoughSky(w, surface)
	}
	p.shadeSide(w, surface, mirror, over)
}

// ShadeUnder does so from under it.
func (p *Pass) ShadeUnder(w *Placement, surface *Surface, mirror gpu.Layer) {
	p.shadeSide(w, surface, mirror, under)
	p.depth.submerged = !w.Over
}

// CopyScene saves what is behind a layer's looks, since a shader cannot read its own target. It returns room for
// the lamps, which has no image if there are none.
func (p *Pass) CopyScene(looks []Placement) (lamps gpu.Layer) {
	port, pixels := looks[0].Port, geom.Nowhere()
	for i := range looks {
		pixels = pixels.Union(looks[i].pixels)
	}
	size := port.Bounds().Size()
	lamps.Stride = int(geom.Clamp(math.Round(port.Size.Y/270), 1, 4))
	lamps.Texels = geom.RectAt(image.Pt(0, size.Y), geom.Shrink(size, lamps.Stride).Add(image.Pt(2, 2)))
	if len(looks[0].Frame.Lamps) > 0 && gpu.Fits(lamps.Texels.Max) {
		p.scene.Fit(lamps.Texels.Union(port.Bounds()).Max)
		lamps.Image = p.scene.Image
	}
	p.scene.Fit(size)
	// Refraction reaches at most halfway to an edge of the picture, and never far.
	pixels = pixels.Grow(port.Size.Y / 8).Intersect(port.Pixels()).Whole()
	source := geom.Translate(geom.PointOf(port.Origin())).Cover(pixels)
	p.mesh.Copy(p.scene.Image, pixels, port.Target, source, ebiten.FilterNearest, ebiten.BlendCopy)
	return lamps
}

func (p *Pass) shadeSide(w *Placement, surface *Surface, mirror gpu.Layer, side side) {
	p.drawHorizon(w, surface, side)
	p.drawDepths(w, surface, side)

	port, style := w.Port, p.shading.Style(&w.Draw)
	// Only the waters of other looks that are joined to this one can share its pixels.
	blended := side == over && len(w.Layer.Looks) > 1 && w.Layer.Basin.Joined()
	step := water.Replace
	if blended {
		step = water.Add
	}
	shadeReduced := func(stride geom.Point) {
		p.reduced.Fit(image.Pt(int(port.Size.X/stride.X)+3, int(port.Size.Y/stride.Y)+3))
		p.programs.Clear(p.reduced.Image, texelsOf(stride).Cover(w.pixels).Grow(2).Cells())
		p.loadShading(w, surface, mirror, side, stride, step).Draw(p.reduced.Image, p.coverOf(w, surface, side, stride, image.Point{}), ebiten.BlendCopy)
	}
	switch {
	case port.Quality == viewport.Low && style.Smooth():
		shadeReduced(geom.Square(2))
		p.reduced.Enlarge(p.programs, port, w.pixels, 2, ebiten.FilterLinear, ebiten.BlendSourceOver)
	case side == over && !blended && style == water.Style{} && w.isForeshortened():
		shadeReduced(geom.Pt(2, 1))
		program := gpu.Load(p.programs, widenShader)
		program.SetImage("Narrow", p.reduced.Image)
		port.Depth.Bind(program)
		program.Set("LastColumn", math.Floor((port.Size.X-1)/2))
		port.Draw(program, w.pixels, ebiten.BlendSourceOver)
	default:
		for _, step := range water.BlendSteps(blended) {
			whole := geom.Square(1)
			p.loadShading(w, surface, mirror, side, whole, step).Draw(port.Target, p.coverOf(w, surface, side, whole, port.Origin()), step.Blend())
		}
	}
}

// isForeshortened reports whether a large picture looks along a sea. Its waves are then drawn out sideways so far that
// every other column of pixels holds them.
func (w *Placement) isForeshortened() bool {
	const leastRows, steepest = 900, 0.7 // the cosine of the camera's pitch and roll
	port := w.Port
	return port.Quality == viewport.Default && port.Size.Y >= leastRows && w.Water.Sea.Active() && -port.Down().Z() > steepest
}

// texelsOf takes pixels to texels that have so many along each side.
func texelsOf(stride geom.Point) geom.Affine { return geom.ScaleAxes(geom.Pt(1/stride.X, 1/stride.Y)) }

// coverOf returns the texels that a side may show in, at so many pixels to each and counted from an origin.
func (p *Pass) coverOf(w *Placement, surface *Surface, side side, stride geom.Point, origin image.Point) *gpu.Mesh {
	add := func(pixels geom.Box) {
		if !pixels.Empty() {
			p.mesh.Quad(texelsOf(stride).Cover(pixels).Whole(), geom.Translate(geom.PointOf(origin)), ebiten.Vertex{})
		}
	}
	if p.mesh.Reset(); !w.Layer.Flows() || side == under {
		add(w.pixels)
		return &p.mesh
	}
	for _, box := range surface.Shallows.Wet {
		add(box.Intersect(w.pixels))
	}
	return &p.mesh
}

func (p *Pass) loadShading(w *Placement, surface *Surface, mirror gpu.Layer, side side, stride geom.Point, step water.BlendStep) *gpu.Program {
	key := shadingKey{Style: p.shading.Style(&w.Draw), side: side}
	key.Drawn = key.Drawn && side == over // from under it, the ramp has set the natural colours
	key.Bare = side == over && key.Smooth() && !needsCover(w.Frame, w.Layer)
	program := gpu.Load(p.shading.Programs(p.programs, key.Style), key)
	program.SetImage("Scene", p.scene.Image)
	p.shading.Bind(program, &w.Draw, key.Style)
	w.bindRayCast(program, surface, side, stride)
	if !key.Drawn {
		bindDetail(program, &w.Draw)
	}
	if side == over {
		w.bindOverWater(program, surface, mirror, key.Style)
		surface.Lamps.Bind(program)
		surface.Picture.Bind(program, &w.Draw)
		step.Bind(program)
	} else {
		program.Set("BedLevel", -w.Water.DepthAt(w.underEye().Add(w.Layer.Origin)))
		program.SetBool("EyeIsOver", w.clearance > 0)
		m := &w.Water.Material
		keepsToRamp := key.PixelArt && m.Style == components.StylePixel
		program.Set("RampLift", gpu.If(keepsToRamp, 1.3))
		if keepsToRamp {
			water.BindRampAsPalette(program, w.Port, m)
		}
	}
	return program
}

// bindRayCast sets the uniforms of ray_cast.kage and what it includes.
func (w *Placement) bindRayCast(p *gpu.Program, surface *Surface, side side, stride geom.Point) {
	w.Grid.Bind(p)
	surface.bind(p)
	w.Port.BindProjection(p, stride.Y)
	p.Set("ColumnStride", stride.X)
	w.Port.Depth.Bind(p)
	p.Set("Side", float64(side))
	p.SetBool("HasWaterline", w.Over && w.Under)
	p.Set("SlopeRange", w.slopeRange())
	p.SetBool("HasCover", needsCover(w.Frame, w.Layer))
}

// BindClearance sets those of clearance.kage, after ShadeOver.
func (w *Placement) BindClearance(p *gpu.Program, surface *Surface) {
	w.bindRayCast(p, surface, over, geom.Square(1))
}

func (w *Placement) bindOverWater(p *gpu.Program, surface *Surface, mirror gpu.Layer, style water.Style) {
	m, light := &w.Water.Material, &w.Port.Light
	if style.Drawn {
		p.SetBool("IsStill", !w.Water.Sea.Active() && !w.Layer.Flows())
	} else {
		w.BindRaindrops(p)
		light.BindFlash(p)
		w.BindSparkles(p)
		p.SetVec("BubbleColor", w.BubbleColor())
		p.Set("RoughSkyCorner", gpu.If(w.skySwing() > 0, float64(surface.roughSky.Texels.Min.X)), 0)
		p.Set("GlintRadiance", m.Glint*sunRadiance)
		p.Set("SunVariance", m.GlintSize*m.GlintSize/3)
	}
	p.SetTexel("MirrorCorner", mirror.Texels.Min)
	p.Set("MirrorTexels", mirror.TexelsPerPixel())
	p.Set("GroundRange", w.groundRange())
	p.Set("PerCrestHeight", gpu.If(!w.Layer.Flows(), 1/max(0.7*w.Water.Sea.Height, 0.5)))
	p.Set("PerMirrorHeight", gpu.If(w.Layer.Flows() || w.Water.Sea.Active(), 1/0.75))
	p.Set("HazePerMetre", light.HazePerMetre())
}
