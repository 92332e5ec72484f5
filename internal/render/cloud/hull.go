package cloud

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/sim/fog"
)

// hullCorner is a vertex of the closed mesh round a cloud sea, which has a bottom and a top one at
// each corner of the layer's chunks.
type hullCorner struct {
	viewport.Clip
	cloudy  bool
	outcode uint8 // a bit for each plane of the picture that it is beyond
	inMesh  bool
	index   uint32
}

// HullPays reports whether a cloud sea's hull would save more steps than it costs. Rays leap through empty space
// without it, but by under a billow at a time.
func HullPays(c *frame.Cloud) bool {
	const leastEmptyBillows = 4
	empty := c.Size.Z() - c.Layer.MeanHull - c.Layer.CloudyShare*c.Bulge()
	return empty > leastEmptyBillows*c.Look.BillowSize
}

// BoundByHull records how far each ray goes to a cloud sea's nearest and farthest faces, and tells a
// march from LoadMarch. If the eye is inside, the nearest face is one that it leaves by, or even the
// front of a further ridge, so the march starts at the eye instead.
func (p *Pass) BoundByHull(march *gpu.Program, port *viewport.Viewport, c *frame.Cloud) {
	v, stride := p.stateOf(c), rayStride(port)
	size := image.Pt(c.Layer.Across+1, len(c.Layer.Chunks)/c.Layer.Across+1)
	inside := p.projectHull(port, c, size)
	layer := gpu.Layer{Image: v.grids.Image, Texels: rayTexels(port).Add(image.Pt(0, v.hullRow())), Stride: int(stride)}
	p.meshHull(size, layer.FromPixels())

	reach := c.Base.Sub(port.Eye).Len() + c.Size.Len()
	program, dst := gpu.Load(p.programs, hullShader), layer.Clipped()
	dst.Clear()
	port.BindProjection(program, stride)
	program.Set("PerHullRange", 1/reach)
	program.Set("HullRow", float64(v.hullRow()))
	program.Draw(dst, &p.mesh, gpu.BlendMax())
	march.Set("HullRange", reach)
	march.SetBool("OutsideHull", !inside)
}

// projectHull finds the corners, in pairs, and reports whether the eye may be inside them.
func (p *Pass) projectHull(port *viewport.Viewport, c *frame.Cloud, size image.Point) bool {
	layer, base := c.Layer, c.Base.Sub(port.Eye)
	chunk := geom.Pt(c.Size.X()/float64(layer.Cols), c.Size.Y()/float64(layer.Rows)).Mul(fog.ChunkSide)
	least := geom.Pt(base.X()-c.Size.X()/2, base.Y()-c.Size.Y()/2)
	lift, margin := base.Z()-c.Floor, c.Size.Z()/16
	lastRay := port.Size.Add(geom.Square(3 * rayStride(port)))

	var over, under bool // the corners round the eye reach there
	p.hull = p.hull[:0]
	for i := range size.X * size.Y {
		col, row := i%size.X, i/size.X
		low, high, cloudy := layer.Corner(col, row)
		low += lift - margin
		high += lift + c.Bulge()
		if !cloudy {
			high = low
		}
		x, y := least.X+float64(col)*chunk.X, least.Y+float64(row)*chunk.Y
		if x*x < 1.1*chunk.X*chunk.X && y*y < 1.1*chunk.Y*chunk.Y {
			over, under = over || high > -1, under || low < 1
		}
		for _, z := range [2]float64{low, high} {
			clip := port.Project(x, y, z)
			p.hull = append(p.hull, hullCorner{Clip: clip, cloudy: cloudy, outcode: outcodeOf(clip, lastRay)})
		}
	}
	return over && under
}

func outcodeOf(c viewport.Clip, size geom.Point) (code uint8) {
	for plane, beyond := range [5]bool{c.Depth < viewport.NearPlane, c.X < 0, c.Y < 0, c.X > size.X*c.Depth, c.Y > size.Y*c.Depth} {
		if beyond {
			code |= 1 << plane
		}
	}
	return code
}

// meshHull joins the corners into a bottom, a top and four sides, wherever there is cloud.
func (p *Pass) meshHull(size image.Point, toTexels geom.Affine) {
	const top = 1 // from a bottom corner
	quad := func(a, b, c, d int) {
		if p.hull[a].cloudy || p.hull[b].cloudy || p.hull[c].cloudy || p.hull[d].cloudy {
			p.addFace([3]int{a, b, c}, toTexels)
			p.addFace([3]int{b, d, c}, toTexels)
		}
	}
	p.mesh.Reset()
	last := size.Sub(image.Pt(1, 1))
	for i := range size.X * size.Y {
		col, row := i%size.X, i/size.X
		here, right, below, across := 2*i, 2*(i+1), 2*(i+size.X), 2*(i+size.X+1)
		if col < last.X && row < last.Y {
			quad(here, right, below, across)
			quad(here+top, right+top, below+top, across+top)
		}
		if col < last.X && (row == 0 || row == last.Y) {
			quad(here, right, here+top, right+top)
		}
		if row < last.Y && (col == 0 || col == last.X) {
			quad(here, below, here+top, below+top)
		}
	}
}

// addFace adds a triangle, cut at the near plane as Sutherland and Hodgman do.
func (p *Pass) addFace(face [3]int, toTexels geom.Affine) {
	if p.hull[face[0]].outcode&p.hull[face[1]].outcode&p.hull[face[2]].outcode != 0 {
		return
	}
	vertex := func(c viewport.Clip) uint32 {
		at := toTexels.Apply(c.Pixel())
		return p.mesh.Vertex(ebiten.Vertex{DstX: float32(at.X), DstY: float32(at.Y), ColorB: float32(1 / c.Depth)})
	}
	kept := make([]uint32, 0, 4)
	for i, index := range face {
		at, next := &p.hull[index], &p.hull[face[(i+1)%3]]
		ahead := at.Depth >= viewport.NearPlane
		if ahead {
			if !at.inMesh {
				at.inMesh, at.index = true, vertex(at.Clip)
			}
			kept = append(kept, at.index)
		}
		if ahead != (next.Depth >= viewport.NearPlane) {
			kept = append(kept, vertex(at.AtNearPlane(next.Clip)))
		}
	}
	for i := 2; i < len(kept); i++ {
		p.mesh.Triangle(kept[0], kept[i-1], kept[i])
	}
}
