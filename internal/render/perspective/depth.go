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
	if port.IsLarge() && port.IsMurky() {
		d.stride++
	}
	size := geom.Shrink(port.Bounds().Size(), d.stride)
	d.Fit(size)
	p.programs.Clear(d.Image, image.Rectangle{Max: size})
}

// writeDepths draws a mesh into each image that wants the depth.
func writeDepths[K gpu.Key](p *Pass, key K, w *Placement, surface *Surface, side side, meshFor func(viewport.Canvas) *gpu.Mesh) {
	write := func(canvas viewport.Canvas, near, span float64) {
		if canvas.Image == nil {
			return
		}
		program := gpu.Load(p.programs, key)
		w.bindRayCast(program, surface, side, canvas.Stride)
		program.Set("WrittenNear", near)
		program.Set("PerWrittenSpan", 1/span)
		program.Draw(canvas.Image, meshFor(canvas), ebiten.BlendCopy)
	}
	game := &p.depth.gameOutput
	write(p.WeatherDepth(), 0, viewport.WaterDepthSpan)
	write(viewport.Canvas{Image: game.Image, Stride: geom.Square(1)}, game.Near, game.Span)
}

func (p *Pass) drawDepths(w *Placement, surface *Surface, side side) {
	writeDepths(p, writeDepthShader, w, surface, side, func(canvas viewport.Canvas) *gpu.Mesh { return p.coverOf(w, surface, side, &canvas) })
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
