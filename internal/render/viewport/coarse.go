package viewport

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

const pixelateShader gpu.File = "viewport/pixelate"

// Coarse is a clear layer with a texel for each of the game's big pixels. Weather is drawn into it as into any target,
// and is then laid over the scene in bands of opacity and in the game's colours.
type Coarse struct {
	layer gpu.Buffer
	port  Viewport
	first geom.Point // the cell at its corner
	mesh  gpu.Mesh
}

// Close frees the layer.
func (c *Coarse) Close() { c.layer.Close() }

// Begin returns the viewport to draw weather in: the layer's if a viewport has pixel art, or else that one.
func (c *Coarse) Begin(programs *gpu.Library, screen *Viewport, f *frame.Frame) *Viewport {
	const alignment = 12 // a multiple of the clouds' strides, whose samples then hold still in the world
	if !screen.PixelArt.On() {
		return screen
	}
	toCells := screen.Grid().FromPixels
	cells, size := toCells.Cover(screen.Pixels()), screen.Bounds().Size()
	c.first = geom.Point{}
	if screen.Flat {
		c.first = cells.Min.Mul(1.0 / alignment).Floor().Mul(alignment)
		size = geom.Box{Max: cells.Size()}.Grow(-1e-6).Cells().Max.Add(image.Pt(alignment, alignment))
		size = image.Pt(min(size.X, ebiten.MaxImageSize()), min(size.Y, ebiten.MaxImageSize()))
	}
	c.layer.Fit(size)
	programs.Clear(c.layer.Image, image.Rectangle{Max: size})

	c.port = *screen
	c.port.Target, c.port.screen = gpu.Part(c.layer.Image, image.Rectangle{Max: size}), screen
	if screen.Flat {
		c.port.MapToTarget = screen.FromMap().Then(toCells).Then(geom.Translate(c.first.Mul(-1)))
		up := toCells.Direction(geom.Pt(0, -1))
		c.port.Projection = flatProjection(f.Space, c.port.Bounds(), c.port.MapToTarget, up.Mul(screen.Lift/up.Len()))
	}
	return &c.port
}

// End lays the layer over the screen, if Begin has used it.
func (c *Coarse) End(programs *gpu.Library, scratch *gpu.Scratch) {
	screen := c.port.screen
	if c.port = (Viewport{}); screen == nil {
		return
	}
	program, grid, blend := gpu.Load(programs, pixelateShader), screen.Grid(), ebiten.BlendSourceOver
	// Only what a pixel finally is can be kept to a palette.
	limited := screen.PixelArt.Limited()
	if limited {
		scratch.Whole.Fit(screen.Bounds().Size())
		c.mesh.Copy(scratch.Whole.Image, screen.Pixels(), screen.Target, geom.BoxOf(screen.Target.Bounds()), ebiten.FilterNearest, ebiten.BlendCopy)
		blend = ebiten.BlendCopy
	}
	program.SetImage("Coarse", c.layer.Image)
	program.SetImage("Scene", scratch.Whole.Image)
	program.SetBool("Limited", limited)
	program.SetPoint("CoarseOrigin", grid.FromPixels.Origin.Floor().Sub(c.first))
	grid.Bind(program, geom.Point{}, geom.Point{})
	screen.PixelArt.BindPalette(program)
	screen.Draw(program, screen.Pixels(), blend)
}

// IsCoarse reports whether the viewport is such a layer, whose pixels are the game's big ones.
func (v *Viewport) IsCoarse() bool { return v.screen != nil }

// Screen returns the viewport that the player sees: this one, or the one that it is a layer of.
func (v *Viewport) Screen() *Viewport {
	if v.screen != nil {
		return v.screen
	}
	return v
}
