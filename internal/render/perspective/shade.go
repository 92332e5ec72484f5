package perspective

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/ocean"
)

// sunRadiance is the sun's light on a surface square to it, at a Glint of 1, relative to white.
const sunRadiance = 3.5

// Shade draws the sides of a water that show, and their depth, from the surface buffer.
func (p *Pass) Shade(w *Placement, surface *Surface, mirror gpu.Layer) {
	if w.Over {
		p.shadeSide(w, surface, mirror, over)
	}
	if w.Under {
		p.shadeSide(w, surface, mirror, under)
		p.depth.submerged = !w.Over
	}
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
	stride := 1
	if port.Quality == viewport.Low && style.Smooth() {
		stride = 2
	}
	// Only the waters of other looks that are joined to this one can share its pixels.
	blended := side == over && len(w.Layer.Looks) > 1 && w.Layer.Basin.Joined()
	if stride == 1 {
		for _, step := range water.BlendSteps(blended) {
			p.loadShading(w, surface, mirror, side, stride, step).Draw(port.Target, p.coverOf(w, surface, side, 1, port.Origin()), step.Blend())
		}
		return
	}
	step := water.Replace
	if blended {
		step = water.Add
	}
	texels := geom.Scale(1 / float64(stride)).Cover(w.pixels)
	p.reduced.Prepare(port, stride)
	p.programs.Clear(p.reduced.Image, texels.Grow(2).Cells())
	p.loadShading(w, surface, mirror, side, stride, step).Draw(p.reduced.Image, p.coverOf(w, surface, side, stride, image.Point{}), ebiten.BlendCopy)
	p.reduced.Enlarge(p.programs, port, w.pixels, stride, ebiten.FilterLinear, ebiten.BlendSourceOver)
}

// coverOf returns the texels that a side may show in, at so many pixels to each and counted from an origin.
func (p *Pass) coverOf(w *Placement, surface *Surface, side side, stride int, origin image.Point) *gpu.Mesh {
	add := func(pixels geom.Box) {
		if !pixels.Empty() {
			p.mesh.Quad(pixels.Scale(1/float64(stride)).Whole(), geom.Translate(geom.PointOf(origin)), ebiten.Vertex{})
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

func (p *Pass) loadShading(w *Placement, surface *Surface, mirror gpu.Layer, side side, stride int, step water.BlendStep) *gpu.Program {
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
		w.bindOverWater(program, mirror, key.Style)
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
func (w *Placement) bindRayCast(p *gpu.Program, surface *Surface, side side, stride int) {
	w.Grid.Bind(p)
	surface.bind(p)
	w.Port.BindProjection(p, float64(stride))
	w.Port.Depth.Bind(p)
	p.Set("Side", float64(side))
	p.SetBool("HasWaterline", w.Over && w.Under)
	p.Set("SlopeRange", w.slopeRange())
	p.SetBool("HasCover", needsCover(w.Frame, w.Layer))
}

func (w *Placement) bindOverWater(p *gpu.Program, mirror gpu.Layer, style water.Style) {
	m, light := &w.Water.Material, &w.Port.Light
	if style.Drawn {
		p.SetBool("IsStill", !w.Water.Sea.Active() && !w.Layer.Flows())
	} else {
		w.BindRaindrops(p)
		light.BindFlash(p)
		p.Set("GlintRadiance", m.Glint*sunRadiance)
		p.Set("SunVariance", m.GlintSize*m.GlintSize/3)
	}
	p.SetTexel("MirrorCorner", mirror.Texels.Min)
	p.Set("MirrorTexels", mirror.TexelsPerPixel())
	p.Set("GroundRange", w.groundRange())
	p.Set("PerCrestHeight", gpu.If(!w.Layer.Flows(), 1/max(0.7*w.Water.Sea.Height, 0.5)))
	p.Set("PerMirrorHeight", gpu.If(w.Layer.Flows(), 1/(0.75+w.Water.Sea.Height)))
	p.Set("HazePerMetre", light.HazePerMetre())
}

// The pixels across a tile at which each pattern is gone.
const (
	waveletPixels = 42
	causticPixels = 70
	lacePixels    = 130
)

// bindDetail sets the uniforms of detail.kage.
func bindDetail(p *gpu.Program, d *water.Draw) {
	m, sea, patterns := &d.Water.Material, d.Water.Sea, d.Patterns()
	bindWavelets(p, d, &patterns)
	p.Set("SeaVariance", ocean.SlopeVariance(sea.Bands()))
	p.Set("PerSeaOctaves", 1/math.Log2(2+5*sea.Period*sea.Period))
	p.Set("PerCausticLimit", causticPixels/m.DetailSize)

	// Wind draws the broader lace out into streaks.
	size, stretch := m.FoamSize, 1+0.7*geom.Smoothstep(0, 0.5, sea.Height)
	patterns.Bind(p, "FineLaceLayer", tiling.Layer{Size: geom.Pt(0.17, 0.15).Mul(size), Turn: sea.Direction - 0.2, Velocity: geom.Pt(0.05, -0.03)})
	patterns.Bind(p, "MiddleLaceLayer", tiling.Layer{Size: geom.Pt(stretch, 1).Mul(size / 2), Turn: sea.Direction + 0.12, Velocity: geom.Pt(0.1, 0.02)})
	patterns.Bind(p, "BroadLaceLayer", tiling.Layer{Size: geom.Pt(stretch*stretch, 1).Mul(1.5 * size), Turn: sea.Direction, Velocity: geom.Pt(0.2, 0)})
	p.Set("MiddleLaceShare", d.FirstLayerShare(0.58))
	p.Set("PerLaceLimit", lacePixels/size)
}

func bindWavelets(p *gpu.Program, d *water.Draw, patterns *tiling.Mapping) {
	const widestOnset = 0.006 // of the material's DetailSize
	m, wind, shares := &d.Water.Material, d.Water.Sea.Direction-math.Pi/2, d.SlopeShares()
	turns, variances, limits := p.Floats("WaveletTurns", 16), p.Floats("WaveletVariances", 4), p.Floats("PerWaveletLimits", 4)
	// Each is relative to the material's detail, and to the wind.
	for i, wavelet := range [4]struct {
		name                     string
		size, turn, speed, slope float64
	}{
		{"WaveletLayerA", 0.13, 0.9, 0.55, 0.75},
		{"WaveletLayerB", 0.43, 0.42, -0.75, 0.9},
		{"WaveletLayerC", 0.9, -0.3, 1, 0.8},
		{"WaveletLayerD", 3.1, 0.15, 1.7, 0.55},
	} {
		size, slope := m.DetailSize*wavelet.size, m.Detail*wavelet.slope*shares[i%2]
		layer := tiling.Layer{Size: geom.Square(size), Turn: wind + wavelet.turn, Velocity: geom.Pt(0.15, 1).Mul(m.DetailSpeed * wavelet.speed)}
		patterns.Bind(p, wavelet.name, layer)
		axes := layer.SlopeAxes(slope)
		gpu.Fill(turns[4*i:], axes.X.X, axes.X.Y, axes.Y.X, axes.Y.Y)
		variances[i], limits[i] = float32(slope*slope), float32(waveletPixels/size)
	}
	p.Set("PerWidestOnset", 1/(widestOnset*m.DetailSize))
	patterns.Bind(p, "GustLayer", tiling.Layer{Size: geom.Square(20 * m.DetailSize), Turn: wind, Velocity: geom.Pt(0, 3*m.DetailSpeed)})
}
