package solid

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vertex is a corner of a model, in metres with Y up.
type Vertex struct {
	At, Normal mgl64.Vec3
	Color      mgl64.Vec3 // sRGB from 0 to 1
	Texel      mgl64.Vec3 // of the painter's texture, and the height in texels; zero for none
}

// Model is a set of triangles.
type Model struct {
	vertices  []Vertex
	triangles [][3]int32
	radius    float64
}

// Sheet adds a smooth surface of cols × rows vertices. It faces the side from which columns run
// to the right and rows run down.
func (m *Model) Sheet(cols, rows int, at func(u, v float64) Vertex) {
	first := len(m.vertices)
	for i := range cols * rows {
		m.vertices = append(m.vertices, at(float64(i%cols)/float64(cols-1), float64(i/cols)/float64(rows-1)))
		m.radius = max(m.radius, m.vertices[first+i].At.Len())
	}
	for i := range (cols - 1) * (rows - 1) {
		corner := int32(first + i/(cols-1)*cols + i%(cols-1))
		for _, t := range [2][3]int32{{corner, corner + int32(cols), corner + 1}, {corner + 1, corner + int32(cols), corner + int32(cols) + 1}} {
			a, b, c := m.vertices[t[0]].At, m.vertices[t[1]].At, m.vertices[t[2]].At
			if normal := b.Sub(a).Cross(c.Sub(a)); normal.Len() > 1e-9 {
				m.triangles = append(m.triangles, t)
				for _, index := range t {
					m.vertices[index].Normal = m.vertices[index].Normal.Add(normal)
				}
			}
		}
	}
	for i := first; i < len(m.vertices); i++ {
		m.vertices[i].Normal = m.vertices[i].Normal.Add(mgl64.Vec3{0, 1e-12, 0}).Normalize()
	}
}

// Leaf adds a sheet that shows from both sides, and lets some of the light through.
func (m *Model) Leaf(cols, rows int, at func(u, v float64) Vertex) {
	vertices, triangles := len(m.vertices), len(m.triangles)
	m.Sheet(cols, rows, at)
	for _, t := range m.triangles[triangles:] {
		m.triangles = append(m.triangles, [3]int32{t[0], t[2], t[1]})
	}
	for i := vertices; i < len(m.vertices); i++ {
		m.vertices[i].Normal = m.vertices[i].Normal.Mul(0.45).Add(mgl64.Vec3{0, 0.75, 0})
	}
}

// Box adds an upright box.
func (m *Model) Box(centre, size, color mgl64.Vec3) {
	for side := range 6 {
		axis, sign := side%3, float64(side/3*2-1)
		m.Sheet(2, 2, func(u, v float64) Vertex {
			at := centre
			at[axis] += sign * size[axis] / 2
			at[(axis+1)%3] += (u - 0.5) * size[(axis+1)%3]
			at[(axis+2)%3] -= sign * (v - 0.5) * size[(axis+2)%3]
			return Vertex{At: at, Color: color}
		})
	}
}

// Trim drops the triangles that lie wholly under a height, and the vertices that only they have.
func (m *Model) Trim(height float64) *Model {
	m.triangles = slices.DeleteFunc(m.triangles, func(t [3]int32) bool {
		return max(m.vertices[t[0]].At.Y(), m.vertices[t[1]].At.Y(), m.vertices[t[2]].At.Y()) < height
	})
	all, renumbered := m.vertices, map[int32]int32{}
	m.vertices = nil
	for i := range m.triangles {
		for corner, index := range m.triangles[i] {
			if _, kept := renumbered[index]; !kept {
				renumbered[index], m.vertices = int32(len(m.vertices)), append(m.vertices, all[index])
			}
			m.triangles[i][corner] = renumbered[index]
		}
	}
	return m
}

// Triangles yields the corners of each triangle, where a pose puts them.
func (m *Model) Triangles(pose Pose) iter.Seq[[3]mgl64.Vec3] {
	turn := pose.turn()
	placed := func(index int32) mgl64.Vec3 { return turn.Mul3x1(m.vertices[index].At).Add(pose.At) }
	return func(yield func([3]mgl64.Vec3) bool) {
		for _, t := range m.triangles {
			if !yield([3]mgl64.Vec3{placed(t[0]), placed(t[1]), placed(t[2])}) {
				return
			}
		}
	}
}
