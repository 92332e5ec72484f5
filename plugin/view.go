package plugin

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

// Debug picks a diagnostic picture in place of the water.
type Debug int

// The debug views.
const (
	DebugOff           Debug = iota
	DebugDepth               // black at the surface, white at each water's deepest
	DebugNormals             // map X, map Y and up as red, green and blue, from −1 to 1
	DebugHeight              // grey at rest, white at the sea's significant height or 0.25 m
	DebugTransmittance       // the share of the bed's light that gets through, with 255 for all of it
	DebugReflectance         // the share of light that the surface mirrors, likewise
	DebugSlots               // in 2D, each ripple outlined, under a bar of the slots in use
)

func (d Debug) term() water.Term {
	return [DebugSlots + 1]water.Term{
		DebugDepth: water.Depth, DebugNormals: water.Normal, DebugHeight: water.Height,
		DebugTransmittance: water.Transmittance, DebugReflectance: water.Reflectance,
	}[d]
}

// TopDownLift is how far up the screen a view from above draws lightning and droplets, for each unit
// of their height.
const TopDownLift = 0.6

// Quality trades the look of water and weather for speed.
type Quality int

// The qualities.
const (
	QualityDefault Quality = iota // on a large target, natural water is shaded at only some pixels
	QualityLow                    // it is shaded at half the resolution or less, and clouds are coarser
	QualityHigh                   // every pixel, and finer waves, reflections and clouds
)

func (q Quality) level() viewport.Quality {
	return [...]viewport.Quality{QualityDefault: viewport.Default, QualityLow: viewport.Low, QualityHigh: viewport.High}[q]
}

// PixelArt makes the water and the weather match a game of big pixels and few colours. The zero value is off.
type PixelArt struct {
	// Size is the side of one of a 2D game's pixels, in the game's units. Water is shaded once for
	// each, with hard edges. Zero shades every pixel of the target.
	Size float64
	// Shades posterises each channel to this many levels, 2 to 256. Zero does not.
	Shades int
	// Palette limits them to these colours, at most 64. Empty does not.
	Palette color.Palette
}

// View draws the world for one camera, and owns the buffers for it. Make it with NewView, and set
// its fields at any time. Drawing never changes the simulation. Copies of a view that has drawn share its buffers.
type View struct {
	// GeoM takes the map to the target, as it would for DrawImage. Zero draws one unit to a pixel.
	GeoM ebiten.GeoM
	// Camera draws a World3D in perspective, in place of GeoM. Zero draws it from above.
	Camera components.Camera
	// Depth is that of what a 3D game has drawn. Without it, the bed and the land are the water's own Depth.
	Depth Depth
	// WaterDepth, an image of the target's size, gets the depth of the water that shows in 3D,
	// between Depth's Near and Far. Nil writes none.
	WaterDepth *ebiten.Image
	// Reflections is an image of the target's size, clear but for what the water should mirror. From
	// above, draw sprites upside down where their reflections fall; nil mirrors only the sky. In 3D,
	// draw the scene with Camera.Mirrored; nil mirrors what is on the screen, if there is Depth.
	Reflections *ebiten.Image
	// MirroredHeight, from above, has water reflect its far bank from the screen, with whatever the game has drawn
	// on it before DrawWater, up to so many metres tall. Zero does not; the most is 16.
	MirroredHeight float64
	// Shader is the game's own Kage, which has the last word on the colour of every water. Nil has none.
	Shader *Shader
	// Sky is the game's own: a panorama twice as wide as high, or six cube faces in a row or a
	// column, in the order +X, −X, +Y, −Y, +Z, −Z. Nil makes one from the light.
	Sky *ebiten.Image
	// Quality is QualityDefault unless set.
	Quality Quality
	// PixelArt snaps and posterises the water.
	PixelArt PixelArt
	// Debug shows depth, normals or slots. Zero draws the water.
	Debug Debug

	plugin             *Plugin
	passes             *render.View // nil until it draws
	plainWading        WadingOptions
	badView, badSprite check.Once
	badImages          [4]check.Once
}

// NewView returns a view for one camera.
func (p *Plugin) NewView() *View { return &View{plugin: p} }

// DrawSky fills dst with the sky. Call it first, if at all.
func (v *View) DrawSky(dst *ebiten.Image) { v.draw(dst, (*render.View).DrawSky) }

// DrawWater draws every water onto dst, refracting what is already there: call it after the
// ground and whatever is under water, and before whatever stands over it. If a field of the view is
// bad, it reports that once to OnError and draws nothing, or goes on without a bad image.
func (v *View) DrawWater(dst *ebiten.Image) { v.draw(dst, (*render.View).DrawWater) }

// DrawWeather draws clouds, fog, lightning, rain and snow over dst. Call it after the scene, and before the HUD.
func (v *View) DrawWeather(dst *ebiten.Image) { v.draw(dst, (*render.View).DrawWeather) }

func (v *View) draw(dst *ebiten.Image, draw func(*render.View, render.Call)) {
	if call, valid := v.prepare(dst); valid {
		draw(v.passes, call)
	}
}

// prepare returns a call to draw on a target with, if the view is valid.
func (v *View) prepare(dst *ebiten.Image) (_ render.Call, valid bool) {
	if v.plugin == nil {
		return render.Call{}, false
	}
	output := opaque.Open(v.plugin.World)
	space := components.Space(output.Frame.Space)
	if !v.badView.Passes(v.validate(dst, space), output.Report) || dst.Bounds().Empty() {
		return render.Call{}, false
	}
	call := render.Call{
		Target: dst, Frame: output.Frame, Settings: v.settings(space.UnitsPerMetre),
		Sky: v.Sky, WaterDepth: v.WaterDepth, Shown: v.Debug.term(), ShowSlots: v.Debug == DebugSlots,
		Shader: v.Shader.inside(), MirroredHeight: v.MirroredHeight,
	}
	if space.Axes != components.AxesSideOn {
		call.Reflections = v.Reflections
	}
	v.dropBadImages(&call, output.Report)
	if v.passes == nil {
		v.passes = render.NewView(&v.plugin.cache.drawing)
		v.plugin.track(v.passes)
	}
	return call, true
}

func (v *View) settings(perMetre float64) viewport.Settings {
	return viewport.Settings{
		MapToTarget: affineOf(v.GeoM),
		Lift:        TopDownLift,
		Camera:      v.Camera,
		Depth:       viewport.Depth{Image: v.Depth.Image, Near: v.Depth.Near / perMetre, Span: (v.Depth.Far - v.Depth.Near) / perMetre},
		Quality:     v.Quality.level(),
		PixelArt:    viewport.PixelArt(v.PixelArt),
	}
}

// Close frees the view's GPU memory at once, without waiting for the garbage collector. Drawing with
// it again makes new buffers.
func (v *View) Close() {
	if v.passes != nil {
		v.passes.Close()
	}
}

func affineOf(m ebiten.GeoM) geom.Affine {
	column := func(i int) geom.Point { return geom.Pt(m.Element(0, i), m.Element(1, i)) }
	return geom.Affine{X: column(0), Y: column(1), Origin: column(2)}
}
