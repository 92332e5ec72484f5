package water

import "github.com/squall/squall/internal/gpu"

// Term is one of the surface's, for the debug style to show.
type Term int

// The terms. NoTerm shades the water.
const (
	NoTerm Term = iota
	Depth
	Normal
	Height
	Transmittance
	Reflectance
)

// Style is the part of a key that picks how terms become a pixel. Every view's shading key embeds it.
type Style struct {
	Drawn    bool // the material's style is any but the natural one
	Plain    bool // it is drawn in bands, with no rain on it, and refracts nothing
	PixelArt bool
	Debug    bool
	Game     bool // the game's own shader has the last word
}

// Smooth reports whether it is the natural style with soft edges.
func (s Style) Smooth() bool { return s == Style{Game: s.Game} }

// AddStyles adds a shader to an effect in every variant of the natural style.
func AddStyles[K gpu.Key](effect *gpu.Effect, key func(Style) K) {
	effect.Shaders = append(effect.Shaders, key(Style{}), key(Style{PixelArt: true}))
	effect.DebugShaders = append(effect.DebugShaders, key(Style{Debug: true}))
}

// AddDrawnStyles adds it in those of the others.
func AddDrawnStyles[K gpu.Key](effect *gpu.Effect, key func(Style) K) {
	effect.Shaders = append(effect.Shaders, key(Style{Drawn: true}), key(Style{Drawn: true, PixelArt: true}))
}

func bindDebug(p *gpu.Program, d *Draw, shown Term) {
	const deepestSection, leastHeight = 100, 0.25 // metres
	deepest := d.Layer.Basin.Deepest() + d.Layer.Flood
	if d.Frame.Space.SideOn() {
		deepest = min(d.Layer.Basin.Bounds().Size().Y/d.Frame.Space.UnitsPerMetre, deepestSection)
	}
	p.Set("DepthShown", gpu.If(shown == Depth, 1/deepest))
	p.Set("HeightShown", gpu.If(shown == Height, 0.5/max(d.Water.Sea.Height, leastHeight)))
	p.Set("NormalShown", gpu.If(shown == Normal, 0.5))
	p.SetBool("TransmittanceShown", shown == Transmittance)
	p.SetBool("ReflectanceShown", shown == Reflectance)
	p.Set("ZeroShownAs", gpu.If(shown == Height || shown == Normal, 0.5))
}
