package plugin

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/systems"
)

// Debug picks a diagnostic picture in place of the water.
type Debug int

// The debug views.
const (
	DebugOff     = Debug(render.DebugOff)
	DebugDepth   = Debug(render.DebugDepth)   // black at the surface, white at each water's deepest
	DebugNormals = Debug(render.DebugNormals) // map X, map Y and up as red, green and blue, from −1 to 1
	DebugHeight  = Debug(render.DebugHeight)  // grey at rest, white at the sea's significant height or 0.25 m
	DebugSlots   = Debug(render.DebugSlots)   // each ripple outlined, under a bar of the slots in use
)

// PixelArt makes the water match a game of big pixels and few colours. The zero value is off.
type PixelArt struct {
	// Size is the side of one of the game's pixels, in the game's units. Water is shaded once for
	// each, with hard edges. Zero shades every pixel of the target.
	Size float64
	// Shades posterises each channel to this many levels, 2 to 256. Zero does not.
	Shades int
	// Palette limits the water to these colours, at most 64. Empty does not.
	Palette color.Palette
}

// View draws the world for one camera, and owns the buffers for it. Make it with NewView, and set
// its fields at any time. Drawing never changes the simulation.
type View struct {
	// GeoM takes the map to the target, as it would for DrawImage. Zero draws one unit to a pixel.
	GeoM ebiten.GeoM
	// Reflections is an image of the target's size, clear but for the sprites that top-down water
	// should mirror, drawn upside down where their reflections fall. Nil mirrors only the sky.
	Reflections *ebiten.Image
	// PixelArt snaps and posterises the water.
	PixelArt PixelArt
	// Debug shows depth, normals or slots. Zero draws the water.
	Debug Debug

	plugin                            *Plugin
	view                              render.View
	settings                          render.Settings
	badView, badReflections, tooLarge check.Once
}

// NewView returns a view for one camera.
func (p *Plugin) NewView() *View { return &View{plugin: p} }

// DrawWater draws every water onto dst, refracting what is already there: call it after the
// ground and whatever is under water, and before whatever stands over it. If a field of the view is
// bad, it reports that once to OnError and draws nothing.
func (v *View) DrawWater(dst *ebiten.Image) {
	if v.plugin == nil {
		return
	}
	frame, report := systems.Drawable(v.plugin.World)
	if !v.badView.Passes(v.validate(dst), report) || dst.Bounds().Empty() {
		return
	}
	v.settings = render.Settings{
		Camera: v.camera(), Debug: render.Debug(v.Debug),
		PixelSize: v.PixelArt.Size, Shades: v.PixelArt.Shades, Palette: v.PixelArt.Palette,
	}
	if v.badReflections.Passes(v.validateReflections(dst), report) && !frame.Space.SideOn() {
		v.settings.Sprites = v.Reflections
	}
	v.plugin.drawn[v] = struct{}{}
	v.tooLarge.Passes(v.view.DrawWater(dst, frame, &v.settings, (*render.Cache)(v.plugin.cache)), report)
}

// Close frees the view's GPU memory. Drawing with it again makes new buffers.
func (v *View) Close() {
	if v.plugin != nil {
		delete(v.plugin.drawn, v)
	}
	v.view.Close()
}

func (v *View) camera() geom.Affine {
	column := func(i int) geom.Point { return geom.Pt(v.GeoM.Element(0, i), v.GeoM.Element(1, i)) }
	return geom.Affine{X: column(0), Y: column(1), Origin: column(2)}
}

func (v *View) validate(dst *ebiten.Image) error {
	if dst == nil {
		return errors.New("View.DrawWater got a nil image: pass the screen, or an offscreen image")
	}
	f, c := check.Fields{Of: "View"}, v.camera()
	f.Each("GeoM", []float64{c.X.X, c.Y.X, c.Origin.X, c.X.Y, c.Y.Y, c.Origin.Y}, -1e15, 1e15)
	if longer := c.Stretch(); !(longer >= 1e-6 && longer <= 1e6 && math.Abs(c.X.Cross(c.Y)) >= 1e-4*longer*longer) {
		f.Fail("GeoM", fmt.Sprintf("is %s, which is singular or nearly so", v.GeoM.String()),
			"scale both axes by 1e-6 to 1e6, and neither by under a ten-thousandth of the other")
	}
	if v.PixelArt.Size != 0 {
		f.Range("PixelArt.Size", v.PixelArt.Size, 1e-6, 1e6)
	}
	if v.PixelArt.Shades != 0 {
		f.Range("PixelArt.Shades", float64(v.PixelArt.Shades), 2, 256)
	}
	f.Range("PixelArt.Palette's length", float64(len(v.PixelArt.Palette)), 0, render.MaxPalette)
	if slices.Contains(v.PixelArt.Palette, nil) {
		f.Fail("PixelArt.Palette", "has a nil colour", "remove it")
	}
	f.Range("Debug", float64(v.Debug), float64(DebugOff), float64(DebugSlots))
	return f.Err
}

func (v *View) validateReflections(dst *ebiten.Image) error {
	if v.Reflections == nil {
		return nil
	}
	f, size := check.Fields{Of: "View"}, dst.Bounds().Size()
	if got := v.Reflections.Bounds().Size(); got != size {
		f.Fail("Reflections", fmt.Sprintf("is %v and the target is %v", got, size), "make them the same size")
	}
	return f.Err
}
