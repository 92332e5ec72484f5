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

// roughSea is the windiness past which a sea shatters any fine mirror image, and hides the finest ripples.
const roughSea = 0.5

// PrepareOver draws what shading from over a water reads, and its depth.
func (p *Pass) PrepareOver(w *Placement, surface *Surface) {
	if w.skySwing() > 0 {
		p.drawRoughSky(w, surface)
	}
	p.drawHorizon(w, surface, over)
	p.drawDepths(w, surface, over)
}

// ShadeOver draws the water on its Canvas, with room for some more pixels. What stands on it goes there too, before Finish.
func (p *Pass) ShadeOver(w *Placement, surface *Surface, mirror gpu.Layer, more geom.Box) {
	p.shadeSide(w, surface, mirror, over, more)
}

// ShadeUnder draws it from under it.
func (p *Pass) ShadeUnder(w *Placement, surface *Surface, mirror gpu.Layer) {
	p.drawHorizon(w, surface, under)
	p.drawDepths(w, surface, under)
	p.shadeSide(w, surface, mirror, under, geom.Nowhere())
	p.Finish(w)
	p.depth.submerged = !w.Over
}

// Finish lays a smaller Canvas over the target.
func (p *Pass) Finish(w *Placement) {
	port, pixels := w.Port, w.drawn
	switch stride := w.Canvas.Stride; {
	case stride.Y > 1:
		p.reduced.Enlarge(p.programs, port, pixels, int(stride.Y), ebiten.FilterLinear, ebiten.BlendSourceOver)
	case stride.X > 1:
		program := gpu.Load(p.programs, widenShader)
		program.SetImage("Narrow", w.Canvas.Image)
		port.Depth.Bind(program)
		program.Set("LastColumn", math.Floor((port.Size.X-1)/stride.X))
		program.Set("ColumnStride", stride.X)
		program.Set("PerColumnStride", 1/stride.X)
		port.Draw(program, pixels, ebiten.BlendSourceOver)
	}
}

// CopyScene saves what is behind a layer's looks, if they will be shaded straight onto it. It returns room for
// the lamps, which has no image if there are none.
func (p *Pass) CopyScene(looks []Placement) (lamps gpu.Layer) {
	port, pixels := looks[0].Port, geom.Nowhere()
	for i := range looks {
		pixels = pixels.Union(looks[i].pixels)
	}
	if w := &looks[0]; len(looks) == 1 && !w.Under && len(w.Frame.Lamps) == 0 && p.strideOf(w, over).X > 1 {
		w.scene = port.Target
		return gpu.Layer{}
	}
	size := port.Bounds().Size()
	lamps.Stride = int(geom.Clamp(math.Round(port.Size.Y/270), 1, 4))
	lamps.Texels = geom.RectAt(image.Pt(0, size.Y), geom.Shrink(size, lamps.Stride).Add(image.Pt(2, 2)))
	if len(looks[0].Frame.Lamps) > 0 && gpu.Fits(lamps.Texels.Max) {
		p.scene.Fit(lamps.Texels.Union(port.Bounds()).Max)
		lamps.Image = p.scene.Image
	}
	p.scene.Fit(size)
	for i := range looks {
		looks[i].scene = p.scene.Image
	}
	// Refraction reaches at most halfway to an edge of the picture, and never far.
	pixels = pixels.Grow(port.Size.Y / 8).Intersect(port.Pixels()).Whole()
	source := geom.Translate(geom.PointOf(port.Origin())).Cover(pixels)
	p.mesh.Copy(p.scene.Image, pixels, port.Target, source, ebiten.FilterNearest, ebiten.BlendCopy)
	return lamps
}

// isBlended reports whether waters of other looks can share a side's pixels. Only those that are joined to it do.
func (w *Placement) isBlended(side side) bool {
	return side == over && len(w.Layer.Looks) > 1 && w.Layer.Basin.Joined()
}

// strideOf returns the pixels along each side of one that is shaded.
func (p *Pass) strideOf(w *Placement, side side) geom.Point {
	switch style := p.shading.Style(&w.Draw); {
	case w.Port.Quality == viewport.Low && style.Smooth():
		return geom.Square(2)
	case side == over && style == water.Style{} && !w.isBlended(side) && w.isForeshortened():
		if uprightness(w.Port) > nearlyLevel {
			return geom.Pt(3, 1)
		}
		return geom.Pt(2, 1)
	}
	return geom.Square(1)
}

// shadeSide leaves room on the canvas for some more pixels.
func (p *Pass) shadeSide(w *Placement, surface *Surface, mirror gpu.Layer, side side, more geom.Box) {
	port := w.Port
	w.Canvas, w.drawn = viewport.Canvas{Image: port.Target, Stride: p.strideOf(w, side)}, w.pixels.Union(more).Intersect(port.Pixels())
	if w.Canvas.Stride.X == 1 {
		for _, step := range water.BlendSteps(w.isBlended(side)) {
			p.loadShading(w, surface, mirror, side, step).Draw(port.Target, p.coverOf(w, surface, side, &w.Canvas), step.Blend())
		}
		return
	}
	step := water.Replace
	if w.isBlended(side) {
		step = water.Add
	}
	p.reduced.Fit(image.Pt(int(port.Size.X/w.Canvas.Stride.X)+3, int(port.Size.Y/w.Canvas.Stride.Y)+3))
	w.Canvas.Image = p.reduced.Image
	p.programs.Clear(w.Canvas.Image, w.Canvas.FromPixels().Cover(w.drawn).Grow(2).Cells())
	p.loadShading(w, surface, mirror, side, step).Draw(w.Canvas.Image, p.coverOf(w, surface, side, &w.Canvas), ebiten.BlendCopy)
}

// isForeshortened reports whether a large picture looks along a sea. Its waves are then drawn out sideways so far that
// every other column of pixels holds them, or every third if the camera is nearly level.
func (w *Placement) isForeshortened() bool {
	port := w.Port
	return port.Quality == viewport.Default && port.IsLarge() && w.Water.Sea.Active() && uprightness(port) > alongTheSea
}

// The uprightness of a camera that is tilted by 45°, and by 25°.
const alongTheSea, nearlyLevel = 0.7, 0.9

// uprightness returns the cosine of the camera's pitch and roll.
func uprightness(port *viewport.Viewport) float64 { return -port.Down().Z() }

// coverOf returns the texels of a canvas that a side may show in.
func (p *Pass) coverOf(w *Placement, surface *Surface, side side, canvas *viewport.Canvas) *gpu.Mesh {
	add := func(pixels geom.Box) {
		if !pixels.Empty() {
			p.mesh.Quad(canvas.FromPixels().Cover(pixels).Whole(), geom.Identity(), ebiten.Vertex{})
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

func (p *Pass) loadShading(w *Placement, surface *Surface, mirror gpu.Layer, side side, step water.BlendStep) *gpu.Program {
	key := shadingKey{Style: p.shading.Style(&w.Draw), side: side}
	key.Drawn = key.Drawn && side == over // from under it, the ramp has set the natural colours
	key.Bare = side == over && key.Smooth() && w.isBare()
	program := gpu.Load(p.shading.Programs(p.programs, key.Style), key)
	program.SetImage("Scene", w.scene)
	p.shading.Bind(program, &w.Draw, key.Style)
	w.bindRayCast(program, surface, side, w.Canvas.Stride)
	if !key.Drawn {
		bindDetail(program, &w.Draw)
	}
	if side == over {
		w.bindOverWater(program, surface, mirror, key.Style)
		program.Set("GroundRange", w.groundRange())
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

func (w *Placement) isBare() bool {
	flows := w.Layer.Flows() || w.Water.Current.Field() != nil
	return !flows && !needsCover(w.Frame, w.Layer) && len(w.Frame.Lamps) == 0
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
	p.Set("CrestSoftening", gpu.If(side == over, geom.Smoothstep(0.05, 0.4, w.Water.Sea.Height)))
	p.Set("SlopeRange", w.slopeRange())
	p.SetBool("HasCover", needsCover(w.Frame, w.Layer))
}

// BindClearance sets those of clearance.kage, after ShadeOver.
func (w *Placement) BindClearance(p *gpu.Program, surface *Surface, canvas viewport.Canvas) {
	w.bindRayCast(p, surface, over, canvas.Stride)
}

// ripplesShown fades out the wave field's picture as the eye comes down among a sea's waves, and in a gale, which drowns it.
func (w *Placement) ripplesShown() float64 {
	return geom.Smoothstep(0.35, 0.9, w.Grid.Eye/max(w.Water.Sea.Height, 1e-6)) * (1 - w.Gale())
}

// PictureLayer returns the layer for that picture, which has no image if it would not show.
func (w *Placement) PictureLayer(surface *Surface) gpu.Layer {
	layer := surface.picture
	if w.ripplesShown() == 0 {
		layer.Image = nil
	}
	if w.isForeshortened() { // it is only ever made smaller
		stride := 3
		if w.Windiness() > roughSea {
			stride = 4
		}
		layer.Stride = max(layer.Stride, stride)
	}
	return layer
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
		p.Set("GlintRadiance", m.Glint*sunRadiance)
		p.Set("SunVariance", m.GlintSize*m.GlintSize/3)
	}
	p.Set("RoughSkyCorner", gpu.If(w.skySwing() > 0, float64(surface.roughSky.Texels.Min.X)), 0)
	p.SetTexel("MirrorCorner", mirror.Texels.Min)
	p.Set("MirrorTexels", mirror.TexelsPerPixel())
	p.Set("PerCrestHeight", gpu.If(!w.Layer.Flows(), 1/max(0.7*w.Water.Sea.Height, 0.5)))
	p.Set("PerMirrorHeight", gpu.If(w.Layer.Flows() || w.Water.Sea.Active(), 1/0.75))
	p.Set("RipplesShown", w.ripplesShown())
	p.Set("HazePerMetre", light.HazePerMetre())
}
