package editor

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

type material = components.Material

// styleNames are those of the constants, less "Style".
func styleNames() []string { return []string{"Natural", "Toon", "Pixel", "Molten", "Overlay"} }

// lookFields is the Look tab.
func (r *rows) lookFields() {
	index, found := r.waterPicker()
	if !found {
		return
	}
	e, m := r.Editor, r.scene.Waters[index].Material
	in := func(s *scene.Scene) *material { return &s.Waters[index].Material }
	base := closestRecipe(m)

	r.heading("Start from")
	var starts, styles []widget
	for _, preset := range presets() {
		starts = append(starts, widget{label: preset.name, chosen: preset.name == base.name, press: func() {
			e.edit("picked "+preset.name, func(s *scene.Scene) { *in(s) = preset.material })
		}})
	}
	r.buttons(4, starts...)

	r.heading("Draw it as")
	for style, name := range styleNames() {
		style := components.Style(style)
		styles = append(styles, widget{label: name, tip: "set Style alone, as for lava in pixel art", chosen: style == m.Style, press: func() {
			e.edit("set Style", func(s *scene.Scene) { *in(s) = restyled(m, style) })
		}})
	}
	r.buttons(len(styles), styles...)

	r.heading("Colours")
	r.colorFields(m, base, in)
	for _, group := range materialNumbers() {
		if group.matter(m, e.camera.sideOn()) {
			r.heading(group.name)
			fieldsOf(r, m, in, group.numbers...)
		}
	}
}

// restyled drops a ramp that the last style made for itself, so that going back leaves no trace.
func restyled(m material, style components.Style) material {
	plain := components.Water{Material: m}
	plain.Material.Ramp = components.Ramp{}
	if plain.FillDefaults(); plain.Material.Ramp == m.Ramp {
		m.Ramp = components.Ramp{}
	}
	m.Style = style
	return m
}

// colorFields edits the arguments of Toon or Pixel where the material is one of those, which keeps its Go short.
func (r *rows) colorFields(m material, base recipe, in func(*scene.Scene) *material) {
	colors, names := colorsOf(m.Ramp), []string{"Foam and lines", "Shallow", "Colour 3", "Colour 4", "Colour 5", "Colour 6", "Colour 7", "Colour 8"}
	isToon := base.name == "Toon" && base.material.Ramp == m.Ramp
	if isToon {
		colors, names = base.colors, names[1:]
	}
	set := func(s *scene.Scene, colors []color.RGBA) {
		switch {
		case isToon:
			*in(s) = rebased(m, base.material, toon(colors).material)
		case base.name == "Pixel":
			*in(s) = rebased(m, pixel(colorsOf(m.Ramp)).material, pixel(colors).material)
			fallthrough // a ramp that sorted itself would move the colour from under its slider
		default:
			in(s).Ramp = components.NewRamp(palette(colors)...)
		}
	}
	if !m.Style.HasRamp() {
		r.colorField("DeepColor", m.DeepColor, func(s *scene.Scene, c color.RGBA) { in(s).DeepColor = c })
	} else {
		names[len(colors)-1] = "Deep"
		for i := range colors {
			r.colorField(names[i], colors[i], func(s *scene.Scene, c color.RGBA) { set(s, slices.Replace(slices.Clone(colors), i, i+1, c)) })
		}
	}
	if e := r.Editor; m.Style.HasRamp() && !isToon {
		last := colors[len(colors)-1]
		resize := func(label string, to []color.RGBA) widget {
			return widget{label: label, off: len(to) < 2 || len(to) > components.MaxRamp, press: func() {
				e.edit(fmt.Sprint("set Ramp to ", len(to), " colours"), func(s *scene.Scene) { set(s, to) })
			}}
		}
		darker := rgb(last.R-last.R/4, last.G-last.G/4, last.B-last.B/4)
		r.buttons(2, resize("Add a colour", append(slices.Clip(colors), darker)), resize("Drop the last", colors[:len(colors)-1]))
	}
	r.colorField("FoamColor", m.FoamColor, func(s *scene.Scene, c color.RGBA) { in(s).FoamColor = c })
}

// numberGroup is some of a material's numbers, and when they have any effect.
type numberGroup struct {
	name    string
	matter  func(m material, sideOn bool) bool
	numbers []numberOf[material]
}

func materialNumbers() []numberGroup {
	always := func(material, bool) bool { return true }
	unit := span{0, 1}
	return []numberGroup{
		{"Pixel art", func(m material, _ bool) bool { return m.Style == components.StylePixel }, []numberOf[material]{
			{"Dither", unit, func(m *material) *float64 { return &m.Dither }},
			{"FrameRate", span{0, 60}, func(m *material) *float64 { return &m.FrameRate }},
		}},
		{"Bands", func(m material, _ bool) bool { return m.Style.HasRamp() }, []numberOf[material]{
			{"Clarity", unit, func(m *material) *float64 { return &m.Clarity }},
			{"Crust", unit, func(m *material) *float64 { return &m.Crust }},
		}},
		{"Depths", func(m material, _ bool) bool { return m.Style == components.StyleNatural }, []numberOf[material]{
			{"Absorbs red", span{0, 3}, func(m *material) *float64 { return &m.Absorption[0] }},
			{"Absorbs green", span{0, 3}, func(m *material) *float64 { return &m.Absorption[1] }},
			{"Absorbs blue", span{0, 3}, func(m *material) *float64 { return &m.Absorption[2] }},
			{"ShallowOpacity", unit, func(m *material) *float64 { return &m.ShallowOpacity }},
			{"DeepOpacity", unit, func(m *material) *float64 { return &m.DeepOpacity }},
			{"Caustics", span{0, 2}, func(m *material) *float64 { return &m.Caustics }},
		}},
		{"Body", always, []numberOf[material]{
			{"OpacityDepth", span{0, 20}, func(m *material) *float64 { return &m.OpacityDepth }},
			{"Murk", unit, func(m *material) *float64 { return &m.Murk }},
			{"Glow", unit, func(m *material) *float64 { return &m.Glow }},
			{"Viscosity", unit, func(m *material) *float64 { return &m.Viscosity }},
		}},
		{"Bank", always, []numberOf[material]{
			{"Foam", unit, func(m *material) *float64 { return &m.Foam }},
			{"FoamWidth", unit, func(m *material) *float64 { return &m.FoamWidth }},
			{"FoamSize", span{1, 30}, func(m *material) *float64 { return &m.FoamSize }},
			{"EdgeSoftness", unit, func(m *material) *float64 { return &m.EdgeSoftness }},
		}},
		{"Surface", always, []numberOf[material]{
			{"Detail", span{0, 0.4}, func(m *material) *float64 { return &m.Detail }},
			{"DetailSize", span{1, 40}, func(m *material) *float64 { return &m.DetailSize }},
			{"DetailSpeed", span{0, 2}, func(m *material) *float64 { return &m.DetailSpeed }},
			{"Refraction", span{0, 4}, func(m *material) *float64 { return &m.Refraction }},
			{"MaxRefraction", unit, func(m *material) *float64 { return &m.MaxRefraction }},
			{"Reflection", unit, func(m *material) *float64 { return &m.Reflection }},
			{"Glint", span{0, 4}, func(m *material) *float64 { return &m.Glint }},
		}},
		{"Sky and sun", func(m material, _ bool) bool { return m.Style == components.StyleNatural }, []numberOf[material]{
			{"GlintSize", span{0.005, 0.2}, func(m *material) *float64 { return &m.GlintSize }},
			{"FresnelFloor", unit, func(m *material) *float64 { return &m.FresnelFloor }},
			{"FresnelExponent", span{1, 10}, func(m *material) *float64 { return &m.FresnelExponent }},
			{"ViewTilt", span{0, 1.5}, func(m *material) *float64 { return &m.ViewTilt }},
		}},
		{"Side-on", func(_ material, sideOn bool) bool { return sideOn }, []numberOf[material]{
			{"Swell", span{0, 0.5}, func(m *material) *float64 { return &m.Swell }},
			{"Shafts", span{0, 2}, func(m *material) *float64 { return &m.Shafts }},
		}},
	}
}
