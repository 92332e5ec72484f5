package plugin

import (
	"fmt"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/sky"
	"github.com/squall/squall/internal/render/viewport"
)

func (v *View) validate(dst *ebiten.Image, space components.Space) error {
	if dst == nil {
		return check.Fault("View", "got a nil image", "pass the screen, or an offscreen image")
	}
	f, c := check.Fields{Of: "View"}, affineOf(v.GeoM)
	f.Each("GeoM", []float64{c.X.X, c.Y.X, c.Origin.X, c.X.Y, c.Y.Y, c.Origin.Y}, -1e15, 1e15)
	if longer := c.Stretch(); !(longer >= 1e-6 && longer <= 1e6 && math.Abs(c.X.Cross(c.Y)) >= 1e-4*longer*longer) {
		f.Fail("GeoM", fmt.Sprintf("is %s, which is singular or nearly so", v.GeoM.String()),
			"scale both axes by 1e-6 to 1e6, and neither by under a ten-thousandth of the other")
	}
	f.ZeroOrRange("PixelArt.Size", v.PixelArt.Size, 1e-6, 1e6)
	f.ZeroOrRange("PixelArt.Shades", float64(v.PixelArt.Shades), 2, 256)
	f.Range("PixelArt.Palette's length", float64(len(v.PixelArt.Palette)), 0, viewport.MaxPalette)
	if slices.Contains(v.PixelArt.Palette, nil) {
		f.Fail("PixelArt.Palette", "has a nil colour", "remove it")
	}
	if v.Camera != (components.Camera{}) {
		if f.Nested(v.Camera.Validate()); space.Axes != components.AxesWorld3D {
			f.Fail("Camera", "is set in a 2D space", "use GeoM, or make the plugin with components.World3D")
		}
	}
	if v.Depth.Image != nil || v.WaterDepth != nil {
		f.Range("Depth.Near", v.Depth.Near, -check.Far, check.Far)
		f.Range("Depth.Far", v.Depth.Far, max(v.Depth.Near, 0)+1e-6, check.Far)
	}
	f.Range("MirroredHeight", v.MirroredHeight, 0, 16)
	f.Range("Quality", float64(v.Quality), float64(QualityDefault), float64(QualityHigh))
	f.Range("Debug", float64(v.Debug), float64(DebugOff), float64(DebugSlots))
	return f.Err
}

// dropBadImages reports the images that do not fit, and leaves them out of a call.
func (v *View) dropBadImages(call *render.Call, report func(error)) {
	dst := call.Target
	for i, field := range [4]**ebiten.Image{&call.Sky, &call.Reflections, &call.Depth.Image, &call.WaterDepth} {
		f, name := check.Fields{Of: "View"}, [4]string{"Sky", "Reflections", "Depth.Image", "WaterDepth"}[i]
		if img := *field; img != nil {
			size := img.Bounds().Size()
			_, _, isSky := sky.Layout(size)
			switch {
			case img == dst || field == &call.WaterDepth && img == call.Depth.Image:
				f.Fail(name, "is also the target or the game's depth", "give it an image of its own")
			case field == &call.Sky && !isSky:
				f.Fail(name, fmt.Sprintf("is %v", size), "use a panorama of 2:1, or a strip of cube faces of 6:1 or 1:6")
			case field != &call.Sky && size != dst.Bounds().Size():
				f.Fail(name, fmt.Sprintf("is %v and the target is %v", size, dst.Bounds().Size()), "make them the same size")
			}
		}
		if !v.badImages[i].Passes(f.Err, report) {
			*field = nil
		}
	}
}
