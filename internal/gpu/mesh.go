package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// CornerSlack is the pixels that a quad needs to spare, since the engine moves its corners by up to a fifth of one.
const CornerSlack = 0.3

// Mesh collects triangles for one draw, and keeps its memory from frame to frame.
type Mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

// Reset empties the mesh.
func (m *Mesh) Reset() { m.vertices, m.indices = m.vertices[:0], m.indices[:0] }

// Empty reports whether the mesh has no triangle.
func (m *Mesh) Empty() bool { return len(m.indices) == 0 }

// Len returns the index that the next vertex will have.
func (m *Mesh) Len() uint32 { return uint32(len(m.vertices)) }

// At returns a vertex by its index.
func (m *Mesh) At(index uint32) *ebiten.Vertex { return &m.vertices[index] }

// Bounds returns a box round its triangles.
func (m *Mesh) Bounds() geom.Box {
	box := geom.Nowhere()
	for _, index := range m.indices {
		if at := geom.Pt(float64(m.vertices[index].DstX), float64(m.vertices[index].DstY)); !box.Holds(at) {
			box = box.Union(geom.Around(at))
		}
	}
	return box
}

// Move takes every vertex to its image under a map.
func (m *Mesh) Move(by geom.Affine) {
	for i := range m.vertices {
		v := &m.vertices[i]
		to := by.Apply(geom.Pt(float64(v.DstX), float64(v.DstY)))
		v.DstX, v.DstY = float32(to.X), float32(to.Y)
	}
}

// Vertex adds one, and returns its index.
func (m *Mesh) Vertex(v ebiten.Vertex) uint32 {
	m.vertices = append(m.vertices, v)
	return uint32(len(m.vertices) - 1)
}

// Triangle joins three vertices.
func (m *Mesh) Triangle(a, b, c uint32) { m.indices = append(m.indices, a, b, c) }

// Quad adds the image of a box, and returns its corners in reading order. They start as copies of like.
func (m *Mesh) Quad(box geom.Box, to geom.Affine, like ebiten.Vertex) []ebiten.Vertex {
	first := uint32(len(m.vertices))
	m.indices = append(m.indices, first, first+1, first+2, first+1, first+3, first+2)
	// Copying a vertex just after changing it stalls the processor, so each is placed once it is in the mesh.
	m.vertices = append(m.vertices, like, like, like, like)
	corners := (*[4]ebiten.Vertex)(m.vertices[first:])
	place := func(corner *ebiten.Vertex, x, y float64) {
		corner.DstX = float32(to.X.X*x + to.Y.X*y + to.Origin.X)
		corner.DstY = float32(to.X.Y*x + to.Y.Y*y + to.Origin.Y)
	}
	place(&corners[0], box.Min.X, box.Min.Y)
	place(&corners[1], box.Max.X, box.Min.Y)
	place(&corners[2], box.Min.X, box.Max.Y)
	place(&corners[3], box.Max.X, box.Max.Y)
	return corners[:]
}

// AroundDisc adds one triangle that holds the image of the unit disc. Where that is small, it is cheaper than a quad.
func (m *Mesh) AroundDisc(to geom.Affine, like ebiten.Vertex) {
	const root3 = 1.7320508
	first := m.Len()
	m.indices, m.vertices = append(m.indices, first, first+1, first+2), append(m.vertices, like, like, like)
	for i, at := range [3]geom.Point{{X: 2}, {X: -1, Y: root3}, {X: -1, Y: -root3}} {
		corner, pixel := &m.vertices[int(first)+i], to.Apply(at)
		corner.DstX, corner.DstY = float32(pixel.X), float32(pixel.Y)
	}
}

// Grid adds a quad over some texels. Its colour gives the shader a position for each, and a layer's
// number. toPosition takes texels, with the first one's centre at (0, 0).
func (m *Mesh) Grid(texels image.Rectangle, toPosition geom.Affine, layer int) {
	corners := m.Quad(geom.BoxOf(texels), geom.Identity(), ebiten.Vertex{ColorB: float32(layer)})
	for i := range corners {
		at := toPosition.Apply(geom.Pt(float64(i%2*texels.Dx())-0.5, float64(i/2*texels.Dy())-0.5))
		corners[i].ColorR, corners[i].ColorG = float32(at.X), float32(at.Y)
	}
}

// Disc adds a quad round the image of the unit disc. Its custom values are the place on that disc, and
// its radius in pixels.
func (m *Mesh) Disc(to geom.Affine, like ebiten.Vertex) []ebiten.Vertex {
	like.Custom2 = float32(min(to.X.Len(), to.Y.Len()))
	corners := m.Quad(geom.Box{}.Grow(1), to, like)
	for i := range corners {
		corners[i].Custom0, corners[i].Custom1 = float32(i%2*2-1), float32(i/2*2-1)
	}
	return corners
}

// Copy draws a box of one image over a box of another, and leaves the mesh holding that quad.
func (m *Mesh) Copy(dst *ebiten.Image, to geom.Box, src *ebiten.Image, from geom.Box, filter ebiten.Filter, blend ebiten.Blend) {
	m.Reset()
	corners := m.Quad(to, geom.Identity(), Tinted([3]float64{1, 1, 1}, 1))
	for i := range corners {
		corners[i].SrcX = float32(geom.Lerp(from.Min.X, from.Max.X, float64(i%2)))
		corners[i].SrcY = float32(geom.Lerp(from.Min.Y, from.Max.Y, float64(i/2)))
	}
	m.drawFrom(dst, src, filter, blend)
}

// CopyUnder fills the mesh's triangles from an image. toSource takes their corners to its pixels.
func (m *Mesh) CopyUnder(dst, src *ebiten.Image, toSource geom.Affine) {
	for i, v := range m.vertices {
		from := toSource.Apply(geom.Pt(float64(v.DstX), float64(v.DstY)))
		m.vertices[i] = ebiten.Vertex{DstX: v.DstX, DstY: v.DstY, SrcX: float32(from.X), SrcY: float32(from.Y), ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
	}
	m.drawFrom(dst, src, ebiten.FilterNearest, ebiten.BlendCopy)
}

func (m *Mesh) drawFrom(dst, src *ebiten.Image, filter ebiten.Filter, blend ebiten.Blend) {
	dst.DrawTriangles32(m.vertices, m.indices, src, &ebiten.DrawTrianglesOptions{Filter: filter, Blend: blend, DisableMipmaps: true})
}

// Tinted returns a vertex of a premultiplied colour.
func Tinted(color [3]float64, alpha float64) ebiten.Vertex {
	return ebiten.Vertex{
		ColorR: float32(color[0] * alpha), ColorG: float32(color[1] * alpha), ColorB: float32(color[2] * alpha),
		ColorA: float32(alpha),
	}
}
