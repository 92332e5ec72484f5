package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// Mesh collects quads for one draw, and keeps its memory from frame to frame.
type Mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

// Reset empties the mesh.
func (m *Mesh) Reset() { m.vertices, m.indices = m.vertices[:0], m.indices[:0] }

// Quad adds the image of a box, and returns its corners in reading order. They start as copies of like.
func (m *Mesh) Quad(box geom.Box, to geom.Affine, like ebiten.Vertex) []ebiten.Vertex {
	first := uint32(len(m.vertices))
	for _, corner := range [4]geom.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, {X: box.Min.X, Y: box.Max.Y}, box.Max} {
		at := to.Apply(corner)
		like.DstX, like.DstY = float32(at.X), float32(at.Y)
		m.vertices = append(m.vertices, like)
	}
	m.indices = append(m.indices, first, first+1, first+2, first+1, first+3, first+2)
	return m.vertices[first:]
}

// gridQuad adds a quad whose colour is the position of each texel's centre, and a layer's number.
func (m *Mesh) gridQuad(corner, size image.Point, toPosition geom.Affine, layer int) {
	corners := m.Quad(geom.Box{Max: pointOf(size)}, geom.Translate(pointOf(corner)), ebiten.Vertex{ColorB: float32(layer)})
	for i := range corners {
		at := toPosition.Apply(geom.Pt(float64(i%2*size.X)-0.5, float64(i/2*size.Y)-0.5))
		corners[i].ColorR, corners[i].ColorG = float32(at.X), float32(at.Y)
	}
}

// grid returns the view's mesh, holding one such quad.
func (v *View) grid(corner, size image.Point, toPosition geom.Affine, layer int) *Mesh {
	v.mesh.Reset()
	v.mesh.gridQuad(corner, size, toPosition, layer)
	return &v.mesh
}

// disc adds a quad for puff.kage or slots.kage. to takes the unit disc to the target.
func (m *Mesh) disc(to geom.Affine, like ebiten.Vertex) []ebiten.Vertex {
	corners := m.Quad(geom.Box{}.Grow(1), to, like)
	for i := range corners {
		corners[i].Custom0, corners[i].Custom1 = float32(i%2*2-1), float32(i/2*2-1)
		corners[i].Custom2 = float32(min(to.X.Len(), to.Y.Len()))
	}
	return corners
}

func tinted(r, g, b, alpha float64) ebiten.Vertex {
	return ebiten.Vertex{ColorR: float32(r * alpha), ColorG: float32(g * alpha), ColorB: float32(b * alpha), ColorA: float32(alpha)}
}
