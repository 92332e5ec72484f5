package perspective

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// waterDepth is the depth of the waters in the last picture. It is kept only if there is weather to hide.
type waterDepth struct {
	gpu.Buffer
	stride     int
	projection viewport.Projection // and tick say which picture it belongs to
	tick       uint64
	submerged  bool // the eye was wholly under water

	gameOutput viewport.Depth // where the game wants it too, during a picture
}

func (p *Pass) clearDepths(port *viewport.Viewport, f *frame.Frame, gameOutput viewport.Depth) {
	p.depth = waterDepth{Buffer: p.depth.Buffer, gameOutput: gameOutput}
	if gameOutput.Image != nil {
		gameOutput.Image.Clear()
	}
	if !f.HasWeather() {
		return
	}
	d := &p.depth
	d.stride, d.projection, d.tick = viewport.Pick(port.Quality, 3, 2, 1), port.Projection, f.Tick
	size := geom.Shrink(port.Bounds().Size(), d.stride)
	d.Fit(size)
	p.programs.Clear(d.Image, image.Rectangle{Max: size})
}

// each visits the images that want the depth, with the pixels along a texel of each.
func (d *waterDepth) each(visit func(dst viewport.Depth, stride int)) {
	if d.stride > 0 {
		visit(viewport.Depth{Image: d.Image, Span: viewport.WaterDepthSpan}, d.stride)
	}
	if d.gameOutput.Image != nil {
		visit(d.gameOutput, 1)
	}
}

func bindWrittenDepth(p *gpu.Program, dst viewport.Depth) {
	p.Set("WrittenNear", dst.Near)
	p.Set("PerWrittenSpan", 1/dst.Span)
}

func (p *Pass) drawDepths(w *Placement, surface *Surface, side side) {
	p.depth.each(func(dst viewport.Depth, stride int) {
		program, canvas := gpu.Load(p.programs, writeDepthShader), viewport.Canvas{Image: dst.Image, Stride: geom.Square(float64(stride))}
		w.bindRayCast(program, surface, side, canvas.Stride)
		bindWrittenDepth(program, dst)
		program.Draw(dst.Image, p.coverOf(w, surface, side, &canvas), ebiten.BlendCopy)
	})
}

// WeatherDepth returns the waters' depth as weather will read it, which has no image if there is none.
func (p *Pass) WeatherDepth() viewport.Canvas {
	if p.depth.stride == 0 {
		return viewport.Canvas{}
	}
	return viewport.Canvas{Image: p.depth.Image, Stride: geom.Square(float64(p.depth.stride))}
}

// Occluders returns what hides weather in a viewport. That includes water if this pass has drawn it
// with the same camera in the same tick.
func (p *Pass) Occluders(port *viewport.Viewport, f *frame.Frame) viewport.Occluders {
	occluders := viewport.Occluders{Game: port.Depth}
	if d := &p.depth; d.projection == port.Projection && d.tick == f.Tick {
		occluders.Water, occluders.WaterTexels = d.Image, 1/float64(d.stride)
	}
	return occluders
}

// Submerged reports whether this pass last found a viewport's eye wholly under water.
func (p *Pass) Submerged(port *viewport.Viewport) bool {
	return p.depth.submerged && p.depth.projection == port.Projection
}
