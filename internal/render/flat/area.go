package flat

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

// A work area passes its water, or the screen, by some pixels, so that filters and the centres of
// big pixels have true values to read there. It does so by less where the GPU has no room.
const (
	overhang    = 4
	maxOverhang = 32
)

// Area is a layer's work area. Its shaders' positions are pixels from its corner.
type Area struct {
	water.Draw
	// Pixels is where it lies in the viewport, which it may overhang.
	Pixels image.Rectangle
	// reach is the part of the layer's coordinates that it may draw on. Under a turned camera the
	// work area's own box in those coordinates would stick out of the area.
	reach geom.Box
}

// Place finds the part of a viewport that a layer covers, and reports whether there is any.
func Place(port *viewport.Viewport, f *frame.Frame, l *frame.Layer) (Area, bool) {
	toPixels := geom.Translate(l.Origin).Then(port.MapToTarget).Then(geom.Translate(geom.PointOf(port.Origin()).Mul(-1)))
	visible := toPixels.Inverse().Cover(port.Pixels()).Intersect(extentOf(l, f, port.PixelArt.Size))
	if visible.Empty() {
		return Area{}, false
	}
	pixels := toPixels.Cover(visible).Intersect(port.Pixels()).Cells().Intersect(port.Bounds())
	if pixels.Empty() {
		return Area{}, false
	}
	wanted := min(overhang+int(port.PixelArt.Size*port.MapToTarget.Stretch()), maxOverhang)
	room := image.Pt(ebiten.MaxImageSize(), ebiten.MaxImageSize()).Sub(pixels.Size()).Div(2)
	margin := image.Pt(min(wanted, room.X), min(wanted, room.Y))
	edge := geom.Pt(1/toPixels.X.Len(), 1/toPixels.Y.Len()) // a pixel, for the bank's anti-aliasing

	a := Area{
		Draw:   water.Draw{Port: port, Frame: f, Layer: l, Water: l.Looks[0]},
		Pixels: image.Rectangle{Min: pixels.Min.Sub(margin), Max: pixels.Max.Add(margin)},
		reach:  geom.Box{Min: visible.Min.Sub(edge), Max: visible.Max.Add(edge)},
	}
	a.FromLayer = toPixels.Then(geom.Translate(geom.PointOf(a.Pixels.Min).Mul(-1)))
	a.ToMetres = a.FromLayer.Inverse().Then(geom.Scale(1 / f.Space.UnitsPerMetre))
	a.Footprint = a.ToMetres.Stretch()
	return a, true
}

// extentOf returns the part of a layer's coordinates that shading may read or write.
func extentOf(l *frame.Layer, f *frame.Frame, bigPixel float64) geom.Box {
	metre := f.Space.UnitsPerMetre
	extent := l.Extent().Grow(bigPixel + water.Overflow(f, l)*metre)
	if f.Space.SideOn() {
		extent.Min.Y -= (mirrorDepth + 2*(l.TallestCrest()+l.Flood)) * metre
		extent.Min.X -= metre // the mirror image sways
		extent.Max.X += metre
	}
	return extent
}

func (a *Area) positions() geom.Box { return geom.Box{Max: geom.PointOf(a.Pixels.Size())} }

// onScreen returns the area's own pixels that are on the target.
func (a *Area) onScreen() image.Rectangle {
	return a.Pixels.Intersect(a.Port.Bounds()).Sub(a.Pixels.Min)
}

// inSight returns the box of the layer's coordinates round the area.
func (a *Area) inSight() geom.Box { return a.FromLayer.Inverse().Cover(a.positions()) }

// toTarget takes the layer's coordinates to the target's own.
func (a *Area) toTarget() geom.Affine {
	return a.FromLayer.Then(geom.Translate(geom.PointOf(a.Pixels.Min.Add(a.Port.Origin()))))
}

// pastShorterSide returns where a layer goes in a buffer, after what is used, to keep the buffer nearest square.
func (a *Area) pastShorterSide(used image.Point) image.Point {
	if a.Pixels.Dx() < a.Pixels.Dy() {
		return image.Pt(used.X, 0)
	}
	return image.Pt(0, used.Y)
}

// bind sets the uniforms of work_area.kage.
func (a *Area) bind(p *gpu.Program, style water.Style) {
	screen, toPixels := a.Port.Bounds().Sub(a.Pixels.Min), a.ToMetres.Inverse()
	pixel := max(a.Footprint, a.Port.PixelArt.Size/a.Frame.Space.UnitsPerMetre)
	p.SetTexel("ScreenMin", screen.Min)
	p.SetTexel("ScreenMax", screen.Max)
	p.SetAxes("MetresToPixels", toPixels)
	p.Set("MarginToMetres", 1/geom.Pt(toPixels.X.X, toPixels.Y.X).Len(), 1/geom.Pt(toPixels.X.Y, toPixels.Y.Y).Len())
	p.Set("PixelSize", pixel)
	p.Set("PerPixelSize", 1/pixel)
	if style.PixelArt {
		a.Port.BindBigPixels(p, a.FromLayer.Inverse().Then(geom.Translate(a.Layer.Origin)))
	}
}
