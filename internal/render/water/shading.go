package water

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/render/custom"
	"github.com/squall/squall/internal/render/tiling"
)

// Shading gives the programs that include shade.kage their material. It owns the atlases of the waters
// that have normal maps.
type Shading struct {
	// Shown is the term that the view shows in place of the water, if any.
	Shown Term
	// Game is the view's own shader, or nil.
	Game *custom.Shader

	atlas   *tiling.Atlas
	atlases Uploads[*normalmap.Slopes]
}

// NewShading returns one that draws with the shared patterns.
func NewShading(atlas *tiling.Atlas) *Shading { return &Shading{atlas: atlas} }

// Style returns the one that a water is shaded in.
func (s *Shading) Style(d *Draw) Style {
	if s.Shown != NoTerm {
		return Style{Debug: true}
	}
	m := &d.Water.Material
	return Style{Drawn: m.Style != components.StyleNatural, PixelArt: d.Port.GridOf(m).Crisp, Game: s.Game != nil}
}

// Programs returns the library that has a style's, given Squall's own.
func (s *Shading) Programs(own *gpu.Library, style Style) *gpu.Library {
	if style.Game {
		return s.Game.Programs
	}
	return own
}

// Bind sets the uniforms of shade.kage and its style, and those of the material that every view reads.
func (s *Shading) Bind(p *gpu.Program, d *Draw, style Style) {
	m := &d.Water.Material
	d.BindPlace(p)
	d.BindFlow(p)
	p.Set("PerEdgeSoftness", 1/max(gpu.If(!style.Drawn, m.EdgeSoftness), 1e-4))
	p.Set("Refraction", m.Refraction)
	p.Set("MaxRefraction", m.MaxRefraction)
	if style.Drawn {
		bindDrawn(p, d, style)
	} else {
		s.bindNatural(p, d)
	}
	if style.Debug {
		p.Set("HasHalo", 0)
		bindDebug(p, d, s.Shown)
		return
	}
	bindHalo(p, d)
	if !style.Drawn {
		p.SetVec("LampAlbedo", ThinColor(m).Add(gpu.Grey(0.35)).Mul(0.13))
	}
	if style.PixelArt {
		d.Port.PixelArt.BindPalette(p)
	}
	if style.Game {
		s.Game.Bind(p, m.Tag)
	}
}

// BindPlace sets the uniforms of place.kage.
func (d *Draw) BindPlace(p *gpu.Program) {
	const hour = 3600
	toWorld := d.ToWorld()
	p.SetAxes("PositionAxes", toWorld)
	p.SetPoint("FirstPosition", wrapPlace(toWorld.Origin))
	p.Set("Time", geom.Wrap(Clock(&d.Water.Material, d.Frame.Time), hour))
}

// wrapPlace brings metres within half of their period of zero.
func wrapPlace(metres geom.Point) geom.Point {
	return geom.Pt(math.Remainder(metres.X, placePeriod), math.Remainder(metres.Y, placePeriod))
}

// bindHalo has a glow show the more, the darker it is.
func bindHalo(p *gpu.Program, d *Draw) {
	m, color := &d.Water.Material, gpu.Linear(d.Water.Material.DeepColor)
	if m.Style.HasRamp() {
		color = gpu.Linear(m.Ramp.At((m.Ramp.Len() - 1) / 2))
	}
	p.SetBool("HasHalo", m.Glow > 0)
	p.SetVec("Halo", gpu.RGB(color.Encoded()).Mul(m.Glow*(0.55-0.33*gpu.Linear(d.Port.Light.ClearAmbient)[1])))
}

func (s *Shading) bindNatural(p *gpu.Program, d *Draw) {
	m, light := &d.Water.Material, &d.Port.Light
	ambient := Ambient(d.Port, m)
	p.SetImage("Patterns", s.patterns(d))
	light.BindSun(p, gpu.Linear(light.Sun).Mul(geom.Smoothstep(-0.03, 0.05, light.SunElevation)))

	p.Set("Murk", m.Murk)
	p.SetVec("Absorption", m.Absorption)
	p.SetVec("DeepColor", d.underCloud(gpu.Linear(m.DeepColor)).Times(ambient))
	p.SetVec("CrestColor", d.underCloud(crestColor(m.Absorption)).Times(ambient))
	p.Set("ShallowOpacity", m.ShallowOpacity)
	p.Set("DeepOpacity", m.DeepOpacity)
	p.Set("PerOpacityDepth", 1/max(m.OpacityDepth, 1e-6))

	p.Set("Reflection", m.Reflection)
	p.Set("FresnelFloor", max(m.FresnelFloor, leastReflectance))
	p.Set("FresnelExponent", m.FresnelExponent)

	p.SetVec("FoamColor", d.FoamColor())
	p.Set("FoamOpacity", m.Foam)
	p.Set("BankFoamOpacity", gpu.If(m.FoamWidth > 0, m.Foam))
	p.Set("PerFoamWidth", 1/max(m.FoamWidth, 1e-6))

	bindCaustics(p, d)
}

// underCloud returns what a colour of the water's body becomes as cloud takes away the blue sky that lights it: a grey green.
func (d *Draw) underCloud(color gpu.RGB) gpu.RGB {
	gloom := 0.9 * geom.Smoothstep(0.4, 0.95, d.Frame.Air.Cover) * (1 - d.Water.Material.Glow)
	grey := gpu.Grey(0.25*color[0] + 0.6*color[1] + 0.15*color[2])
	return color.Mul(1 - gloom).Add(grey.Mul(0.55).Add(color.Mul(0.45)).Times(gpu.RGB{1, 1.55, 0.84}).Mul(gloom))
}

// FoamColor returns that of lit foam. Under cloud it is the brightest thing in sight, and the eye adapts to that, and to its blue.
func (d *Draw) FoamColor() gpu.RGB {
	m := &d.Water.Material
	adaptation := gpu.RGB{1.3, 0.85, 0.6}.Mul(geom.Smoothstep(0.4, 1, d.Frame.Air.Cover) * (1 - m.Glow))
	return gpu.Linear(m.FoamColor).Times(Ambient(d.Port, m).Add(gpu.Linear(d.Port.Light.Ambient).Times(adaptation)))
}

// crestColor is what is left of light through a few metres of water. Blue goes further, as if
// plankton took it, which turns a backlit crest green.
func crestColor(absorption [3]float64) gpu.RGB {
	const albedo = 0.11
	return gpu.RGB{math.Exp(-3 * absorption[0]), math.Exp(-3 * absorption[1]), math.Exp(-6.5 * absorption[2])}.Mul(albedo)
}

// BubbleColor returns the light that a cloud of bubbles sends back from just under the surface.
func (d *Draw) BubbleColor() gpu.RGB {
	const metres, albedo = 0.9, 0.62
	a := &d.Water.Material.Absorption
	left := gpu.RGB{math.Exp(-metres * a[0]), math.Exp(-metres * a[1]), math.Exp(-metres * a[2])}
	return left.Mul(albedo).Times(gpu.Linear(d.Water.Material.FoamColor)).Times(Ambient(d.Port, &d.Water.Material))
}

func bindCaustics(p *gpu.Program, d *Draw) {
	m, patterns := &d.Water.Material, d.Patterns()
	size, speed := m.DetailSize, m.DetailSpeed
	p.Set("CausticStrength", m.Caustics*d.TileShown(size))
	// Sizes and headings are unrelated, so that two layers never line up into a visible tile.
	patterns.Bind(p, "CausticLayerA", tiling.Layer{Size: geom.Square(size * 0.83), Turn: 0.35, Velocity: geom.Pt(0.3, 0.4).Mul(speed)})
	patterns.Bind(p, "CausticLayerB", tiling.Layer{Size: geom.Square(size * 0.59), Turn: 2.2, Velocity: geom.Pt(0.2, 0.5).Mul(speed)})
}

// SharedPatterns returns the atlas that has no water's own wavelets.
func (s *Shading) SharedPatterns() *ebiten.Image { return s.atlas.Image() }

func (s *Shading) patterns(d *Draw) *ebiten.Image {
	slopes := opaque.Open(d.Water.Material.NormalMap).Slopes()
	if slopes == nil {
		return s.atlas.Image()
	}
	return s.atlases.Use(d.Water, slopes, func() *ebiten.Image { return tiling.WithWavelets(slopes[:]) })
}

// Sweep ends a picture.
func (s *Shading) Sweep() { s.atlases.Sweep() }

// Close frees the atlases.
func (s *Shading) Close() { s.atlases.Close() }
