package cloud

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// gridWidth is the texels in the row that a grid's slices lie along.
const gridWidth = 4096

// volume is what a view keeps for one cloud: its shape and its shade on grids, remade every tick.
type volume struct {
	grids        gpu.Buffer // the shape's, under it the shade's, and under that a cloud sea's hull
	shape, shade nodes
	madeFor      volumeKey
	heights      heightMap
}

type volumeKey struct {
	tick       uint64
	base, size mgl64.Vec3
	light      components.Light
	quality    viewport.Quality
	rays       image.Rectangle
}

// nodes is the size of a grid.
type nodes struct{ side, slices int }

func (n nodes) texels() image.Rectangle { return image.Rect(0, 0, n.side*n.slices, n.side) }

func (n nodes) bind(p *gpu.Program, name string) {
	p.Set(name, float64(n.side), float64(n.side), float64(n.slices))
}

func (n nodes) bindPerMetre(p *gpu.Program, name string, c *frame.Cloud) {
	p.Set(name, float64(n.side-1)/c.Size.X(), float64(n.side-1)/c.Size.Y(), float64(n.slices-1)/c.Size.Z())
}

func (n nodes) bindLast(p *gpu.Program, name string) {
	const short = 1.001
	p.Set(name, float64(n.side)-short, float64(n.side)-short, float64(n.slices)-short)
}

func (v *volume) hullRow() int { return v.shape.side + v.shade.side + 1 }

func (v *volume) close() {
	v.grids.Close()
	gpu.Release(&v.heights.image)
}

func (p *Pass) stateOf(c *frame.Cloud) *volume {
	if p.volumes[c] == nil {
		p.volumes[c] = &volume{}
	}
	return p.volumes[c]
}

// volumeOf returns a cloud's volume, with its grids up to date.
func (p *Pass) volumeOf(in *Input, c *frame.Cloud) *volume {
	port, v := in.Port, p.stateOf(c)
	key := volumeKey{in.Frame.Tick, c.Base, c.Size, port.Light.Light, port.Quality, rayTexels(port)}
	if v.madeFor == key {
		return v
	}
	v.madeFor = key

	// Nodes are a little closer up and down than across.
	slices := int(geom.Clamp(math.Sqrt(gridWidth*1.25*c.Size.Z()/max(c.Size.X(), c.Size.Y())), 16, 40))
	side := min(int(math.Sqrt(viewport.Pick(port.Quality, 2e5, 4.2e5, 9e5)/float64(slices))), (gridWidth-1)/slices)
	if c.DeckReach > 0 && port.Quality != viewport.High { // a deck is an even sheet, whose look is in its curls
		side = min(side, (gridWidth/2-1)/slices)
	}
	v.shape, v.shade = nodes{side, slices}, nodes{side * 2 / 3, slices * 3 / 4}
	size := image.Pt(side*slices+1, v.hullRow())
	if c.Layer != nil {
		size = image.Pt(max(size.X, key.rays.Dx()), size.Y+key.rays.Dy())
	}
	v.grids.Fit(size)
	p.nodes.Fit(image.Pt(side*slices+1, side+1))

	shape := gpu.Load(p.programs, cacheShapeKey{KindOf(c)})
	p.BindShape(shape, c)
	v.shape.bind(shape, "ShapeNodes")
	p.cache(shape, v.grids.Image, v.shape.texels(), false)

	shade := gpu.Load(p.programs, cacheShadeShader)
	v.bindCache(shade, port, c)
	p.cache(shade, v.grids.Image, v.shade.texels().Add(image.Pt(0, side)), true)
	return v
}

// cache runs a program at every node of a grid, and packs the result into some texels.
func (p *Pass) cache(program *gpu.Program, grids *ebiten.Image, texels image.Rectangle, isShade bool) {
	program.DrawGrid(p.nodes.Image, texels.Sub(texels.Min), geom.Identity(), ebiten.BlendCopy)
	pack := gpu.Load(p.programs, packShader)
	pack.SetImage("Nodes", p.nodes.Image)
	pack.SetBool("IsShade", isShade)
	pack.DrawGrid(grids, texels, geom.Identity(), ebiten.BlendCopy)
}

// BindShape sets the uniforms that shapeAt and curlsAt read.
func (p *Pass) BindShape(program *gpu.Program, c *frame.Cloud) {
	bindDensity(program, c)
	p.bindNoise(program, c)
	if c.Layer != nil {
		heights := &p.stateOf(c).heights
		heights.follow(c.Layer)
		heights.bind(program, c.Floor)
	}
}

// bindCache sets the uniforms of cache.kage and what it includes, but for the sun's colour.
func (v *volume) bindCache(p *gpu.Program, port *viewport.Viewport, c *frame.Cloud) {
	sun := port.Light.SunDirection
	bindDensity(p, c)
	p.SetImage("Grids", v.grids.Image)
	v.shape.bind(p, "ShapeNodes")
	v.shade.bind(p, "ShadeNodes")
	v.shape.bindPerMetre(p, "ShapeNodesPerMetre", c)
	v.shade.bindPerMetre(p, "ShadeNodesPerMetre", c)
	v.shape.bindLast(p, "LastShapeNode")
	v.shade.bindLast(p, "LastShadeNode")
	p.SetVec("SunDirection", sun)
	p.Set("Shadow", gpu.If(!port.Space.SideOn(), c.Opacity*c.Look.Shadow*geom.Smoothstep(-0.05, 0.1, sun.Z())))
}
