package water

import (
	"image/color"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// Stepped reports whether a material moves in steps.
func Stepped(m *components.Material) bool { return m.Style == components.StylePixel && m.FrameRate > 0 }

// Clock returns the time at which a material is drawn, which is the last of its steps if it has any.
func Clock(m *components.Material, time float64) float64 {
	if !Stepped(m) {
		return time
	}
	return math.Floor(time*m.FrameRate+1e-6) / m.FrameRate
}

// Ambient returns the light on a material's own colours. Weather leaves a 2D game's art as it is, so it leaves a drawn
// style's ramp too.
func Ambient(port *viewport.Viewport, m *components.Material) gpu.RGB {
	light := port.Light.AmbientLight()
	if m.Style != components.StyleNatural && (port.Flat || m.Style == components.StylePixel) {
		light = gpu.Linear(port.Light.ClearAmbient)
	}
	return light.Mul(1 - m.Glow).Add(gpu.Grey(m.Glow))
}

// Lit returns one of a material's colours under that light, in sRGB and in the view's palette.
func Lit(port *viewport.Viewport, m *components.Material, c color.RGBA) [3]float64 {
	return LitLinear(port, m, gpu.Linear(c))
}

// LitLinear is Lit for a colour in linear light. It dims in sRGB, as a game's ColorScale does.
func LitLinear(port *viewport.Viewport, m *components.Material, c gpu.RGB) [3]float64 {
	return port.PixelArt.Quantize(gpu.RGB(c.Encoded()).Times(Ambient(port, m).Encoded()))
}

// FoamColor returns that of a material's foam and drops.
func FoamColor(m *components.Material) color.RGBA {
	if m.Style.HasRamp() {
		return m.Ramp.At(0)
	}
	return m.FoamColor
}

// BindRamp sets the uniforms of tones.kage.
func BindRamp(p *gpu.Program, port *viewport.Viewport, m *components.Material) {
	ramp, light := p.Floats("Ramp", 3*components.MaxRamp), Ambient(port, m).Encoded()
	for i := range components.MaxRamp {
		c := m.Ramp.At(i)
		gpu.Fill(ramp[3*i:], light[0]*float64(c.R)/255, light[1]*float64(c.G)/255, light[2]*float64(c.B)/255)
	}
	p.Set("LastTone", float64(max(m.Ramp.Len()-1, 1)))
}

// BindRampAsPalette has palette.kage keep to a material's ramp.
func BindRampAsPalette(p *gpu.Program, port *viewport.Viewport, m *components.Material) {
	palette := p.Floats("Palette", 3*viewport.MaxPalette)
	for i := range m.Ramp.Len() {
		lit := Lit(port, m, m.Ramp.At(i))
		gpu.Fill(palette[3*i:], lit[:]...)
	}
	p.Set("PaletteSize", float64(m.Ramp.Len()))
}

// OutlineWidth returns the metres of a drawn style's foam at a bank.
func OutlineWidth(m *components.Material) float64 {
	return gpu.If(m.Foam > 0 && m.Style != components.StyleOverlay, m.FoamWidth)
}

// Swirls reports whether a material's tones are molten, and not those of its depth.
func Swirls(m *components.Material) bool { return m.Style == components.StyleMolten || m.Crust > 0 }

// IsPlain reports whether the look in hand could be shaded by a Plain variant.
func (d *Draw) IsPlain() bool {
	m := &d.Water.Material
	return m.Style.HasRamp() && !Swirls(m) && m.Clarity+m.Glow+d.Frame.Air.Rain == 0
}

// bindDrawn sets the uniforms of drawn.kage and what it includes.
func bindDrawn(p *gpu.Program, d *Draw, style Style) {
	m, sideOn := &d.Water.Material, d.Frame.Space.SideOn()
	overlay := m.Style == components.StyleOverlay
	p.SetBool("IsOverlay", overlay)
	p.SetBool("Swirls", Swirls(m))
	p.SetBool("IsSection", sideOn)
	light, dimness := Ambient(d.Port, m).Encoded(), [3]float64{}
	for i := range light {
		dimness[i] = gpu.If(!overlay, 1/max(light[i], 0.1)-1)
	}
	p.SetVec("Dimness", dimness)
	p.SetBool("ShowsScene", overlay || m.Clarity > 0 || style.Game)
	p.Set("FoamShown", gpu.If(m.Foam > 0 && m.Crust == 0, 0.6+0.4*m.Foam))
	p.Set("ReflectionShown", m.Reflection)
	p.Set("Sway", 0.045*min(m.Refraction, 4)*d.Water.Fluidity())

	BindRamp(p, d.Port, m)
	p.Set("PerBandDepth", 1/max(0.7*m.OpacityDepth, 1e-3))
	p.Set("Clarity", m.Clarity)
	p.Set("SwimmersShown", gpu.If(!overlay, (1-m.Murk)/max(light[1], 0.3))) // the game's art is dim at night too
	if style.PixelArt {
		p.Set("Dither", m.Dither)
	} else {
		p.SetBool("IsBanded", m.Style != components.StyleMolten)
	}
	p.Set("Crust", m.Crust)
	behind := d.Frame.Time - Clock(m, d.Frame.Time)
	p.SetPoint("Carried", d.Water.Sea.Drift.Sub(d.Water.Current.Steady().Mul(behind)).Wrap(placePeriod))
	bindMarks(p, d, style)
}

// bindMarks sets the uniforms of marks.kage and lines.kage, and those that the views add to them.
func bindMarks(p *gpu.Program, d *Draw, style Style) {
	m, sideOn := &d.Water.Material, d.Frame.Space.SideOn()
	overlay := m.Style == components.StyleOverlay
	plain := !overlay && !Swirls(m)
	p.Set("Sheen", gpu.If(plain && (!style.PixelArt || !d.Port.Flat), min(9*m.Detail*m.Reflection, 1)))
	sunlight := gpu.Linear(d.Port.Light.Sun)
	p.Set("OutlineWidth", OutlineWidth(m))
	p.Set("StrokeShare", gpu.If(plain && !d.Water.Frozen(), min(4.2*m.Detail, 0.8)))
	p.Set("SparkleShare", gpu.If(plain, min(0.2*m.Glint*m.Reflection, 1)*sunlight[1]))
	bubbles := m.Style == components.StyleMolten || m.Glow > 0 && !overlay
	p.Set("BubbleShare", gpu.If(bubbles && (sideOn || m.Crust == 0), 0.4*(1-m.Crust))) // from above, a crust would hide them
	if sideOn {
		p.Set("Scallops", gpu.If(plain, min(1.4*m.Swell, 0.08)))
	} else {
		p.Set("RainShare", gpu.If(!d.Water.Frozen() && m.Crust == 0, d.Frame.Air.Rain))
	}
}

// BindSheet sets the uniforms of the sheet that flat/drawn.kage lays marks on.
func (d *Draw) BindSheet(p *gpu.Program) {
	toSheet := d.ToWorld()
	if d.Port.Skewed() {
		origin := d.FromLayer.Apply(d.Layer.Origin.Mul(-1))
		toSheet = geom.Translate(origin.Mul(-1)).Then(geom.Scale(1 / d.Port.Focal))
	}
	const widestPixel, fadeFrom = 1.0 / 22, 0.8 // metres; of an octave
	octave, part := math.Modf(max(math.Log2(d.Footprint/widestPixel), 0))
	p.Set("MarkScale", math.Exp2(octave))
	p.Set("LargerMarks", geom.Smoothstep(fadeFrom, 1, part))
	p.SetBool("IsSkewed", d.Port.Skewed())
	p.SetAxes("MapToSheet", d.ToMetres.Inverse().Then(toSheet))
	p.SetAxes("SheetToMap", toSheet.Inverse().Then(d.ToMetres))
	p.SetAxes("SheetAxes", toSheet)
	p.SetPoint("FirstOnSheet", wrapPlace(toSheet.Origin))
}
