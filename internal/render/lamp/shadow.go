package lamp

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// shadowRays puts them 7 cm apart at the default radius, which is finer than the layer.
	shadowRays = 256
	// mostEdges bounds the work for one lamp. Among more, it casts no shadow.
	mostEdges = 4096
)

// shadowMap is how far a lamp's light goes in each direction of a 2D picture, in pixels.
type shadowMap struct {
	edges  union.Edges
	ways   []geom.Point
	origin geom.Point
	rays   [shadowRays]struct {
		reach float64
		edge  int // that stops it
	}
	count int // of edges
}

// cast fills it within some pixels, and reports whether any solid is in the way.
func (s *shadowMap) cast(port *viewport.Viewport, f *frame.Frame, l *frame.Lamp, pixels geom.Box) bool {
	if !port.Flat || f.Solids.Len() == 0 {
		return false
	}
	foot, height := f.Space.Split(f.Space.FromUpright(l.At))
	solids, toPixels := f.Solids.Between(height, height), port.FromMap()
	if f.Space.SideOn() {
		solids = f.Solids.All()
	}
	if holder := solids.At(foot); holder != union.None { // a torch in a wall, or a lamp on a pier
		solids = solids.Except(holder)
	}
	s.origin = toPixels.Apply(foot)
	pixels = pixels.Union(geom.Around(s.origin).Grow(1))
	if !solids.TraceOutline(&s.edges, toPixels.Inverse().Cover(pixels), mostEdges) || len(s.edges.Outline) == 0 {
		return false
	}
	s.begin()
	corners := pixels.Corners()
	for _, side := range [4][2]int{{0, 1}, {1, 3}, {3, 2}, {2, 0}} {
		s.block(corners[side[0]], corners[side[1]], 0)
	}
	for _, edge := range s.edges.Outline {
		s.block(toPixels.Apply(edge.A), toPixels.Apply(edge.B), water.Tuck*port.Focal)
	}
	return true
}

func (s *shadowMap) begin() {
	for i := len(s.ways); i < shadowRays; i++ {
		s.ways = append(s.ways, geom.Heading(2*math.Pi*float64(i)/shadowRays))
	}
	for i := range s.rays {
		s.rays[i].reach = math.Inf(1)
	}
	s.count = 0
}

// block stops the rays that cross an edge, so many pixels past it.
func (s *shadowMap) block(a, b geom.Point, past float64) {
	const slack = 1e-6 // of a ray, so that none slips between two edges
	if a, b = a.Sub(s.origin), b.Sub(s.origin); a.Cross(b) < 0 {
		a, b = b, a
	}
	first := math.Atan2(a.Y, a.X) * (shadowRays / (2 * math.Pi))
	last := first + math.Atan2(a.Cross(b), a.Dot(b))*(shadowRays/(2*math.Pi))
	s.count++
	for i := int(math.Ceil(first - slack)); float64(i) <= last+slack; i++ {
		ray, way := &s.rays[i&(shadowRays-1)], s.ways[i&(shadowRays-1)]
		if reach := a.Cross(b) / way.Cross(b.Sub(a)); reach > 0 && reach+past < ray.reach {
			ray.reach, ray.edge = reach+past, s.count
		}
	}
}

// addLit adds the polygon that the light reaches. Rays along one edge make one triangle.
func (s *shadowMap) addLit(mesh *gpu.Mesh, toTexels geom.Affine, like ebiten.Vertex) {
	add := func(pixel geom.Point) uint32 {
		texel := toTexels.Apply(pixel)
		like.DstX, like.DstY = float32(texel.X), float32(texel.Y)
		return mesh.Vertex(like)
	}
	centre := add(s.origin)
	for i, ray := range s.rays {
		if ray.edge != s.rays[(i+1)%shadowRays].edge || ray.edge != s.rays[(i+shadowRays-1)%shadowRays].edge {
			add(s.origin.Add(s.ways[i].Mul(ray.reach)))
		}
	}
	for corner, before := centre+1, mesh.Len()-1; corner < mesh.Len(); corner, before = corner+1, corner {
		mesh.Triangle(centre, before, corner)
	}
}
