package art

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/solid"
)

const atlasWidth = 2048

// atlas gives each surface of a scene its own texels. It paints them last, once every model is
// known, so that shadows can be painted in.
type atlas struct {
	rows    []*shelf // by the texture's row
	shelves []*shelf
}

// shelf is a row of regions of about one height.
type shelf struct {
	top, height int
	columns     []*region // by the texture's column
}

type region struct {
	image.Rectangle
	normal Vec // zero for a surface that takes no shadows
	paint  func(u, v float64) (Vec, Color)
}

// reserve finds room for a surface of so many texels each way.
func (a *atlas) reserve(size Point, normal Vec, paint func(u, v float64) (Vec, Color)) *region {
	width, height := int(size[0])+2, int(size[1])+2
	s := a.shelfFor(width, height)
	r := &region{image.Rect(0, 0, width, height).Add(image.Pt(len(s.columns), s.top)), normal, paint}
	for range width {
		s.columns = append(s.columns, r)
	}
	return r
}

func (a *atlas) shelfFor(width, height int) *shelf {
	for _, s := range a.shelves {
		if height <= s.height && s.height <= 2*height && len(s.columns)+width < atlasWidth {
			return s
		}
	}
	// The first column stays empty, since to the painter it means no texture.
	s := &shelf{top: len(a.rows), height: height, columns: []*region{{}}}
	a.shelves = append(a.shelves, s)
	for range height {
		a.rows = append(a.rows, s)
	}
	return s
}

func (r *region) vertex(at Vec, u, v float64) solid.Vertex {
	texel := Vec{float64(r.Min.X) + u*float64(r.Dx()-1), float64(r.Min.Y) + v*float64(r.Dy()-1), 0}
	return solid.Vertex{At: at, Color: Color{1, 1, 1}, Texel: texel}
}

// texture paints every region under a light.
func (a *atlas) texture(light func(at, normal Vec) Color) *ebiten.Image {
	c := newCanvas(Point{}, Point{atlasWidth, float64(len(a.rows) + 1)}, 1)
	c.fill(func(p Point) (Color, float64) {
		texel := image.Pt(int(p[0]), int(p[1]))
		if texel.Y >= len(a.rows) || texel.X >= len(a.rows[texel.Y].columns) {
			return Color{}, 0
		}
		r := a.rows[texel.Y].columns[texel.X]
		if !texel.In(r.Rectangle) {
			return Color{}, 0
		}
		at, color := r.paint(float64(texel.X-r.Min.X)/float64(r.Dx()-1), float64(texel.Y-r.Min.Y)/float64(r.Dy()-1))
		if r.normal == (Vec{}) {
			return color, 1
		}
		lit := light(at, r.normal)
		return Color{color[0] * lit[0], color[1] * lit[1], color[2] * lit[2]}, 1
	})
	return c.sprite().image
}

// mason adds painted surfaces to a model.
type mason struct {
	*solid.Model
	atlas   *atlas
	density float64 // texels to the metre
	// fixed says that the model is built where it stands, so that shadows can fall on it.
	fixed bool
}

// pattern gives the colour so many metres from the top left of a surface of some size.
type pattern func(p, size Point) Color

func (m mason) at(density float64) mason {
	m.density = density
	return m
}

func (m mason) shadowed(normal Vec) Vec {
	if !m.fixed {
		return Vec{}
	}
	return normal.Normalize()
}

// panel adds a flat parallelogram. A long one is cut up, so that its triangles sort well.
func (m mason) panel(corner, right, down Vec, paint pattern) {
	size := Point{right.Len(), down.Len()}
	at := func(u, v float64) Vec { return corner.Add(right.Mul(u)).Add(down.Mul(v)) }
	r := m.atlas.reserve(size.Mul(m.density), m.shadowed(down.Cross(right)), func(u, v float64) (Vec, Color) {
		return at(u, v), paint(Point{u * size[0], v * size[1]}, size)
	})
	m.Sheet(2+int(size[0]/3.5), 2+int(size[1]/3.5), func(u, v float64) solid.Vertex { return r.vertex(at(u, v), u, v) })
}

// block adds the sides and the top of an upright box, from its lowest corner.
func (m mason) block(low, size Vec, side, top pattern) {
	x, y, z := Vec{size[0], 0, 0}, Vec{0, size[1], 0}, Vec{0, 0, size[2]}
	corner := low.Add(y)
	for _, edge := range [...]Vec{z, x, z.Mul(-1), x.Mul(-1)} {
		m.panel(corner, edge, y.Mul(-1), side)
		corner = corner.Add(edge)
	}
	m.panel(corner, x, z, top)
}

// curved adds a sheet of about this size in metres. It takes no shadows.
func (m mason) curved(cols, rows int, size Point, at func(u, v float64) Vec, paint func(u, v float64) Color) {
	r := m.atlas.reserve(size.Mul(m.density), Vec{}, func(u, v float64) (Vec, Color) { return Vec{}, paint(u, v) })
	m.Sheet(cols, rows, func(u, v float64) solid.Vertex { return r.vertex(at(u, v), u, v) })
}

// carpet adds a sheet that is painted from above, so that its outline does not bend its pattern.
func (m mason) carpet(cols, rows int, plan func(u, v float64) Point, height func(Point) float64, paint func(Point) Color) {
	low, high := plan(0, 0), plan(0, 0)
	for i := range cols * rows {
		p := plan(float64(i%cols)/float64(cols-1), float64(i/cols)/float64(rows-1))
		low, high = Point{math.Min(low[0], p[0]), math.Min(low[1], p[1])}, Point{math.Max(high[0], p[0]), math.Max(high[1], p[1])}
	}
	size := high.Sub(low)
	r := m.atlas.reserve(size.Mul(m.density), m.shadowed(Vec{0, 1, 0}), func(u, v float64) (Vec, Color) {
		p := Point{low[0] + u*size[0], low[1] + v*size[1]}
		return Raised(p, height(p)), paint(p)
	})
	m.Sheet(cols, rows, func(u, v float64) solid.Vertex {
		p := plan(u, v)
		return r.vertex(Raised(p, height(p)), (p[0]-low[0])/size[0], (p[1]-low[1])/size[1])
	})
}

// Raised returns the position at a height over a point of the map.
func Raised(p Point, height float64) Vec { return Vec{p[0], height, p[1]} }
