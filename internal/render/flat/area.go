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
	// alignment is a multiple of every buffer's stride. Pixel art's work area begins on a multiple of it in the world, so
	// that all its samples hold still as the camera moves.
	alignment = 24
)

// Area is a layer's work area. Its shaders' positions are pixels from its corner.
type Area struct {
	water.Draw
	// Pixels is where it lies in the viewport, which it may overhang.
	Pixels image.Rectangle
	// reach is the part of the layer's coordinates that it may draw on. Under a turned camera the
	// work area's own box in those coordinates would stick out of the area.
	reach geom.Box
	// slip is the pixels by which pixel art's camera has been moved onto a whole one.
	slip geom.Point
	// sampling is where it is shaded, but for deep water. canvas is that of the draw in hand.
	sampling sampling
	canvas   canvas
}

// Place finds the part of a viewport that a layer covers, and reports whether there is any.
func Place(port *viewport.Viewport, f *frame.Frame, l *frame.Layer) (Area, bool) {
	var slip geom.Point
	cell := largestCell(port, l)
	if cell > 0 {
		slip = port.Slip()
	}
	fromMap := port.FromMap().Then(geom.Translate(slip.Mul(-1)))
	toPixels := geom.Translate(l.Origin).Then(fromMap)
	visible := toPixels.Inverse().Cover(port.Pixels()).Intersect(extentOf(l, f, cell*f.Space.UnitsPerMetre))
	if visible.Empty() {
		return Area{}, false
	}
	pixels := toPixels.Cover(visible).Intersect(port.Pixels()).Cells().Intersect(port.Bounds())
	if pixels.Empty() {
		return Area{}, false
	}
	wanted := min(overhang+int(2*cell*port.Focal), maxOverhang)
	room := image.Pt(ebiten.MaxImageSize(), ebiten.MaxImageSize()).Sub(pixels.Size()).Div(2)
	margin := image.Pt(min(wanted, room.X), min(wanted, room.Y))
	edge := geom.Pt(1/toPixels.X.Len(), 1/toPixels.Y.Len()) // a pixel, for the bank's anti-aliasing

	a := Area{
		Draw:     water.Draw{Port: port, Frame: f, Layer: l, Water: l.Looks[0], Cell: cell},
		slip:     slip,
		canvas:   canvas{port.Target, everyPixel()},
		sampling: everyPixel(),
		Pixels:   image.Rectangle{Min: pixels.Min.Sub(margin), Max: pixels.Max.Add(margin)},
		reach:    geom.Box{Min: visible.Min.Sub(edge), Max: visible.Max.Add(edge)},
	}
	if cell > 0 && min(room.X, room.Y) > maxOverhang+alignment {
		past := geom.PointOf(a.Pixels.Min).Sub(fromMap.Origin).Add(geom.Square(0.5)).Wrap(alignment)
		a.Pixels.Min = a.Pixels.Min.Sub(image.Pt(int(past.X), int(past.Y)))
	}
	a.FromLayer = toPixels.Then(geom.Translate(geom.PointOf(a.Pixels.Min).Mul(-1)))
	a.ToMetres = a.FromLayer.Inverse().Then(geom.Scale(1 / f.Space.UnitsPerMetre))
	a.Footprint = a.ToMetres.Stretch()
	return a, true
}

// largestCell returns the metres across the big pixels of any of a layer's looks, or zero if none is pixel art.
func largestCell(port *viewport.Viewport, l *frame.Layer) (cell float64) {
	for _, look := range l.Looks {
		if grid := port.GridOf(&look.Material); grid.Crisp {
			cell = max(cell, grid.Side)
		}
	}
	return cell
}

// FirstPixel returns the viewport's pixel, as the game's camera has it, that the area's buffers begin at.
func (a *Area) FirstPixel() geom.Point { return geom.PointOf(a.Pixels.Min).Add(a.slip) }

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

// bindBank sets the uniforms of join.kage and what it includes.
func (a *Area) bindBank(p *gpu.Program, shore *water.ShoreField, crisp bool) {
	shore.Bind(p, &a.Draw, a.positions())
	p.Set("SharpGain", 1.25*water.SharpNodes*shore.ToLayer().Then(a.FromLayer).Stretch())

	screen, toPixels := a.Port.Bounds().Sub(a.Pixels.Min), a.ToMetres.Inverse()
	grid, pixel := a.Port.GridOf(&a.Water.Material), a.Footprint
	if crisp {
		pixel = grid.Side
		grid.Bind(p, geom.PointOf(a.Pixels.Min), a.slip)
	}
	p.SetPoint("CanvasStride", a.canvas.stride())
	p.SetBool("Checkered", a.canvas.sampling == checkerboard())
	p.SetTexel("ScreenMin", screen.Min)
	p.SetTexel("ScreenMax", screen.Max)
	p.SetAxes("MetresToPixels", toPixels)
	p.Set("MarginToMetres", 1/geom.Pt(toPixels.X.X, toPixels.Y.X).Len(), 1/geom.Pt(toPixels.X.Y, toPixels.Y.Y).Len())
	p.Set("PixelSize", pixel)
	p.Set("PerPixelSize", 1/pixel)
}
