package components

import (
	"image"
	"image/color"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/normalmap"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
)

// Material is how a water looks. Start from a preset. A field left zero turns its effect off,
// unless it says otherwise; a Material that is all zero is Lake(). Colours are sRGB, alpha unused.
type Material struct {
	// Style is how it is drawn. Zero is StyleNatural.
	Style Style
	// Ramp is the colours of the toon, pixel and molten styles. Zero makes one from the fields below.
	Ramp Ramp
	// Clarity, 0 to 1, mixes the colours of what is under the water into those styles. At zero only
	// what stands out from its surroundings shows, as a swimmer does.
	Clarity float64
	// Dither, 0 to 1, is the share of each band over which the pixel style gives way to the next in an ordered pattern.
	Dither float64
	// FrameRate has the pixel style move in so many steps a second, up to 60. Zero is smooth.
	FrameRate float64
	// Crust is the share of a toon, pixel or molten surface that cooled plates cover, 0 to 1.
	Crust float64
	// Glow, 0 to 1, has the water give its own light, so that it keeps its colours at night and lights its banks.
	Glow float64
	// Murk, 0 to 1, has light and swimmers fade with depth, side-on and under water. At zero they stay readable.
	Murk float64
	// Tag is any number, by which a game's own shader can tell waters apart.
	Tag float64

	// Absorption is the share of red, green and blue light lost per metre of depth.
	Absorption [3]float64
	// DeepColor is what replaces the absorbed light.
	DeepColor color.RGBA
	// ShallowOpacity and DeepOpacity, 0 to 1, veil the bed with DeepColor on top of absorption:
	// the first at the bank, the second from OpacityDepth metres down.
	ShallowOpacity, DeepOpacity, OpacityDepth float64

	// Refraction bends the view of the bed, more with depth. 1 is real water.
	Refraction float64
	// MaxRefraction is the farthest that the bed appears to move, in metres, up to 1.
	MaxRefraction float64
	// Caustics is the strength of the light that waves focus on the bed. 1 is vivid.
	Caustics float64

	// Reflection scales what the surface mirrors, 0 to 1: the sky, sprites and the scene above.
	Reflection float64
	// FresnelFloor raises the reflectance head on from real water's 0.02, 0 to 1. In every view
	// reflectance rises from there to 1 at a grazing angle.
	FresnelFloor float64
	// FresnelExponent is how late reflectance rises towards a grazing view. Zero is Schlick's 5.
	FresnelExponent float64
	// ViewTilt lights a top-down surface as if seen from this far off the vertical, in radians,
	// looking up the map. From straight above, waves hardly change what water reflects.
	ViewTilt float64
	// Glint is the brightness of the sun on the waves. It is scaled by the reflectance.
	Glint float64
	// GlintSize is the spread of slopes that catch the sun. Zero is 0.05.
	GlintSize float64

	// Detail is the root-mean-square slope of the wavelets that cover the surface.
	Detail float64
	// DetailSize is the width of their pattern, in metres. Zero is 12.
	DetailSize float64
	// DetailSpeed is how fast the pattern's two layers slide against each other, in metres a second.
	DetailSpeed float64
	// NormalMap replaces the generated wavelets. Detail still sets how steep they are.
	NormalMap NormalMap

	// EdgeSoftness is the distance from the bank over which the water fades in, in metres, up to 1.
	EdgeSoftness float64
	// Foam is the opacity of foam, 0 to 1.
	Foam float64
	// FoamWidth is how far it reaches from the bank, in metres, up to 1.
	FoamWidth float64
	// FoamSize is the width of its lace's pattern, in metres. Zero is 6.
	FoamSize float64
	// FoamColor is also the colour of droplets, and side-on of the meniscus, froth and bubbles.
	FoamColor color.RGBA

	// Viscosity, 0 to 1, makes waves lower, slower and shorter-lived. 0 is water, 0.3 oil and 0.7 lava.
	// 1 is ice, which takes no waves and turns back those of a water beside it.
	Viscosity float64

	// Swell is the height of the gentle waves on a side-on surface, in metres.
	Swell float64
	// Shafts is the brightness of the rays of light under a side-on surface. 1 is vivid.
	Shafts float64
}

// Validate names the first bad field.
func (m *Material) Validate() error {
	f := check.Fields{Of: "Material"}
	f.Range("Style", float64(m.Style), float64(StyleNatural), float64(StyleOverlay))
	f.Made("Ramp", m.Ramp.Err())
	f.Range("Clarity", m.Clarity, 0, 1)
	f.Range("Dither", m.Dither, 0, 1)
	f.ZeroOrRange("FrameRate", m.FrameRate, 0.1, 60)
	f.Range("Crust", m.Crust, 0, 1)
	f.Range("Glow", m.Glow, 0, 1)
	f.Range("Murk", m.Murk, 0, 1)
	f.Range("Tag", m.Tag, -check.Far, check.Far)
	f.Each("Absorption", m.Absorption[:], 0, 1000)
	f.Range("ShallowOpacity", m.ShallowOpacity, 0, 1)
	f.Range("DeepOpacity", m.DeepOpacity, 0, 1)
	f.Range("OpacityDepth", m.OpacityDepth, 0, MaxDepth)
	f.Range("Refraction", m.Refraction, 0, 100)
	f.Range("MaxRefraction", m.MaxRefraction, 0, 1)
	f.Range("Caustics", m.Caustics, 0, 10)
	f.Range("Reflection", m.Reflection, 0, 1)
	f.Range("FresnelFloor", m.FresnelFloor, 0, 1)
	f.Range("FresnelExponent", m.FresnelExponent, 0, 50)
	f.Range("ViewTilt", m.ViewTilt, 0, 1.5)
	f.Range("Glint", m.Glint, 0, 100)
	f.Range("GlintSize", m.GlintSize, 0, 1)
	f.Range("Detail", m.Detail, 0, 2)
	f.ZeroOrRange("DetailSize", m.DetailSize, 0.01, 1e4)
	f.Range("DetailSpeed", m.DetailSpeed, -100, 100)
	f.Made("NormalMap", m.NormalMap.Err())
	f.Range("EdgeSoftness", m.EdgeSoftness, 0, 1)
	f.Range("Foam", m.Foam, 0, 1)
	f.Range("FoamWidth", m.FoamWidth, 0, 1)
	f.ZeroOrRange("FoamSize", m.FoamSize, 0.01, 1e4)
	f.Range("Viscosity", m.Viscosity, 0, 1)
	f.Range("Swell", m.Swell, 0, 10)
	f.Range("Shafts", m.Shafts, 0, 10)
	return f.Err
}

// MaxNormalMapSide is the most pixels along a side of a normal map.
const MaxNormalMapSide = 2048

// NormalMap is a game's own pattern of wavelets. It is immutable and cheap to copy, and carries
// its constructor's error as a Shape does.
type NormalMap struct{ normalMapBox }

type normalMapBox = opaque.Box[normalmap.Map]

// NewNormalMap reads a tiling tangent-space normal map, with red to the right and green up.
// It is resampled to 256 pixels a side.
func NewNormalMap(img image.Image) NormalMap {
	f := check.Fields{Of: "NewNormalMap"}
	if pixels.Check(&f, img, MaxNormalMapSide); f.Err != nil {
		return opaque.Seal[NormalMap](normalmap.Bad(f.Err))
	}
	return opaque.Seal[NormalMap](normalmap.Read(img))
}

// Err returns what was wrong with the image, if anything.
func (n NormalMap) Err() error { return opaque.Open(n).Err() }
