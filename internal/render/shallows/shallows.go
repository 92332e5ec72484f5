// Package shallows draws flowing water into its surface, from above and in 3D.
//
// Each tile of the grid goes to the GPU when it has changed, as the weights of a cubic B-spline. A shader evaluates
// that for depth, level and flow, so the water's edge is a smooth curve at any zoom.
package shallows

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shallow"
)

// steepest is the slope at the full scale of a picture's.
const steepest = 2.0

type key struct{ Polar bool }

func (key) File() gpu.File { return "shallows/patch" }

// Effect returns that of kage/shallows.
func Effect() gpu.Effect {
	return gpu.Effect{
		Shaders:   []gpu.Key{key{}, key{Polar: true}},
		Constants: gpu.Constants{"tileSide": shallow.Side, "reliefSide": shallow.ReliefSide, "reliefMargin": shallow.ReliefMargin, "steepestShallows": steepest},
	}
}

// Picture is the three layers that flowing water has in a buffer, as layers.kage describes them.
type Picture struct {
	Edge, Motion, Shape gpu.Layer
	// Range is the metres at the full scale of its depths and levels. It is zero if the water does not flow.
	Range float64
	// Wet is boxes that hold all its water and wet ground, and do not overlap. From above they are in the layer's
	// coordinates, and in 3D they are pixels. They last until the next draw.
	Wet []geom.Box
}

// Lay puts the layers side by side from a corner.
func Lay(corner, size image.Point, stride int) Picture {
	layer := func(n int) gpu.Layer {
		return gpu.Layer{Texels: geom.RectAt(corner.Add(image.Pt(n*size.X, 0)), size), Stride: stride}
	}
	return Picture{Edge: layer(0), Motion: layer(1), Shape: layer(2)}
}

// Texels returns those of all the layers.
func (s *Picture) Texels() image.Rectangle { return s.Edge.Texels.Union(s.Shape.Texels) }

// Bind sets the uniforms of layers.kage.
func (s *Picture) Bind(p *gpu.Program, d *water.Draw) {
	p.SetTexel("EdgeCorner", s.Edge.Texels.Min)
	p.SetTexel("MotionCorner", s.Motion.Texels.Min)
	p.SetTexel("ShallowsCorner", s.Shape.Texels.Min)
	p.Set("ShallowsRange", s.Range)
	p.Set("PerFullSeaDepth", 1/d.Water.FullSeaDepth())
}

// Pass draws flowing waters.
type Pass struct {
	programs *gpu.Library
	atlases  water.States[*frame.Layer, atlas]
	workshop workshop
	mesh     gpu.Mesh
	boxes    []geom.Box
	squares  []bool // of the screen, row by row
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library) *Pass { return &Pass{programs: programs} }

// Sweep ends a picture, and frees the atlases of layers that are gone.
func (p *Pass) Sweep() { p.atlases.Sweep((*atlas).close) }

// Close frees them all.
func (p *Pass) Close() { p.atlases.Close((*atlas).close) }

// rangeOf is a power of two, so that it seldom changes.
func rangeOf(w *frame.Water) float64 { return math.Exp2(math.Ceil(math.Log2(2*w.Relief() + 1))) }

// DrawFlat fills a picture whose first texel is at the work area's first pixel.
func (p *Pass) DrawFlat(d *water.Draw, dst *Picture) {
	grid, a := d.Water.Shallows(), p.atlases.Of(d.Layer)
	dst.Range = rangeOf(d.Water)
	a.update(&p.workshop, grid, dst.Range, d.ToMetres.Cover(dst.Edge.Pixels()), func(geom.Box) bool { return true })

	p.begin(dst)
	// A texel's own centre is where it is shaded for.
	toPixels := d.ToMetres.Inverse().Then(geom.Translate(geom.Square(0.5 * float64(dst.Edge.Stride))))
	for _, s := range a.shown {
		p.addQuads(d, dst, s, geom.Scale(1/float64(dst.Edge.Stride)).Cover(toPixels.Cover(a.boundsOf(s))).Grow(1).Cells())
	}
	program := p.load(key{}, d, a, dst)
	program.SetAxes("PixelsToMetres", d.ToMetres)
	program.Set("LayerStride", float64(dst.Edge.Stride))
	program.Draw(dst.Edge.Image, &p.mesh, ebiten.BlendCopy)
	dst.Wet = p.findBoxes(d, a)
}

// DrawPolar fills a picture with a texel for each point of a polar grid.
func (p *Pass) DrawPolar(d *water.Draw, points *polar.Grid, dst *Picture) {
	grid, a, fromEye := d.Water.Shallows(), p.atlases.Of(d.Layer), d.ToMetres.Origin.Mul(-1)
	dst.Range = rangeOf(d.Water)
	a.update(&p.workshop, grid, dst.Range, geom.Plane(), func(box geom.Box) bool { return !points.Window(box.Move(fromEye), 1).Empty() })

	p.begin(dst)
	for _, s := range a.shown {
		p.addQuads(d, dst, s, points.Window(a.boundsOf(s).Move(fromEye), 3))
	}
	program := p.load(key{Polar: true}, d, a, dst)
	points.Bind(program)
	program.Draw(dst.Edge.Image, &p.mesh, ebiten.BlendCopy)
	dst.Wet = p.findPixels(d, a)
}

func (p *Pass) begin(dst *Picture) {
	p.programs.Clear(dst.Edge.Image, dst.Edge.Texels)
	p.mesh.Reset()
}

// addQuads covers some texels of each layer with a tile. Its shader leaves out what lies past that.
func (p *Pass) addQuads(d *water.Draw, dst *Picture, s *slot, texels image.Rectangle) {
	corner := d.Water.Shallows().BoxOf(s.tile).Min.Sub(d.ToMetres.Origin)
	for n, layer := range [3]*gpu.Layer{&dst.Edge, &dst.Motion, &dst.Shape} {
		if part := texels.Add(layer.Texels.Min).Intersect(layer.Texels); !part.Empty() {
			p.mesh.Quad(geom.BoxOf(part), geom.Identity(), ebiten.Vertex{
				SrcX: float32(s.texels().Min.X), SrcY: float32(s.texels().Min.Y),
				ColorR: float32(corner.X), ColorG: float32(corner.Y), ColorB: s.middle, ColorA: s.span,
				Custom0: float32(layer.Texels.Min.X), Custom1: float32(layer.Texels.Min.Y), Custom2: float32(n),
			})
		}
	}
}

func (p *Pass) load(key key, d *water.Draw, a *atlas, dst *Picture) *gpu.Program {
	program, grid := gpu.Load(p.programs, key), d.Water.Shallows()
	within := grid.Map().Move(d.ToMetres.Origin.Mul(-1))
	program.SetImage("Reliefs", a.buffer.Image)
	program.Set("CellsPerMetre", 1/grid.Cell.X, 1/grid.Cell.Y)
	program.Set("MapBox", within.Min.X, within.Min.Y, within.Max.X, within.Max.Y)
	program.Set("ReliefRange", dst.Range)
	program.Set("Tide", d.Water.Tide)
	return program
}
