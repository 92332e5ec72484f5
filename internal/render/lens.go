package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// TopDownLift is plugin.TopDownLift.
const TopDownLift = 0.6

// lens is any view's projection, as lens.kage has it. Vectors are upright metres from the eye, and
// pixels are from the target's corner. A 2D view's eye is at that corner, and all its depths are 1.
type lens struct {
	eye         mgl64.Vec3
	rays, sight [3]mgl64.Vec3
	size        geom.Point
	focal       float64 // pixels across a metre at a depth of one
	flat        bool
}

func lensOf(pass *Pass) lens {
	space, bounds := pass.Frame.Space, pass.Target.Bounds()
	if pass.in3D() {
		return perspectiveLens(space, pointOf(bounds.Size()), pass.Perspective.Projection(bounds))
	}
	corner, toPixels := pass.Camera.Inverse().Apply(pointOf(bounds.Min)), geom.Scale(space.UnitsPerMetre).Then(pass.Camera)
	l := lens{eye: space.Upright(space.Join(corner, 0)), size: pointOf(bounds.Size()), focal: toPixels.Stretch(), flat: true}
	across, lift := 1.0, TopDownLift
	if space.SideOn() {
		across, lift = 0, 1
	}
	l.sight[0] = mgl64.Vec3{toPixels.X.X, across * toPixels.Y.X, -lift * toPixels.Y.X}
	l.sight[1] = mgl64.Vec3{toPixels.X.Y, across * toPixels.Y.Y, -lift * toPixels.Y.Y}
	// In 2D, rays are parallel, and these give where each one crosses the plane of the picture.
	toMetres := toPixels.Inverse()
	for i, step := range [2]geom.Point{toMetres.X, toMetres.Y} {
		l.rays[i] = space.Upright(space.Join(step.Mul(space.UnitsPerMetre), 0))
	}
	return l
}

func perspectiveLens(space frame.Space, size geom.Point, p components.Projection) lens {
	axis := func(v components.Vec) mgl64.Vec3 { return space.Upright(v).Normalize() }
	right, down, forward := axis(p.Right), axis(p.Up).Mul(-1), axis(p.Forward)
	return lens{
		eye: space.Upright(p.Eye), size: size, focal: p.Focal,
		rays:  [3]mgl64.Vec3{right.Mul(1 / p.Focal), down.Mul(1 / p.Focal), forward.Sub(right.Mul(size.X / 2 / p.Focal)).Sub(down.Mul(size.Y / 2 / p.Focal))},
		sight: [3]mgl64.Vec3{right.Mul(p.Focal).Add(forward.Mul(size.X / 2)), down.Mul(p.Focal).Add(forward.Mul(size.Y / 2)), forward},
	}
}

func (l *lens) ray(p geom.Point) mgl64.Vec3 {
	return l.rays[0].Mul(p.X).Add(l.rays[1].Mul(p.Y)).Add(l.rays[2])
}

// sighting is a vector's pixel times its depth, and that depth. It is linear, so it can be clipped.
type sighting struct{ x, y, depth float64 }

// nearest is the least depth at which things are drawn, in metres.
const nearest = 0.05

func (l *lens) see(x, y, z float64) sighting {
	s := &l.sight
	seen := sighting{s[0][0]*x + s[0][1]*y + s[0][2]*z, s[1][0]*x + s[1][1]*y + s[1][2]*z, s[2][0]*x + s[2][1]*y + s[2][2]*z}
	if l.flat {
		seen.depth = 1
	}
	return seen
}

func (l *lens) seeVec(v mgl64.Vec3) sighting { return l.see(v[0], v[1], v[2]) }

func (s sighting) pixel() geom.Point { return geom.Pt(s.x/s.depth, s.y/s.depth) }

// clipped returns where the line from a sighting behind the near plane to one before it crosses.
func (s sighting) clipped(ahead sighting) sighting {
	t := (nearest - s.depth) / (ahead.depth - s.depth)
	return sighting{geom.Lerp(s.x, ahead.x, t), geom.Lerp(s.y, ahead.y, t), nearest}
}

// cover returns the pixels that an upright box may show in.
func (l *lens) cover(least, most mgl64.Vec3) geom.Box {
	var corners [8]sighting
	for i := range corners {
		ends := [2]mgl64.Vec3{least, most}
		corners[i] = l.see(ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2])
	}
	box := geom.Nowhere()
	for i, corner := range corners {
		if corner.depth < nearest {
			continue
		}
		box = box.Union(geom.Around(corner.pixel()))
		for _, axis := range [3]int{1, 2, 4} {
			if corners[i^axis].depth < nearest {
				box = box.Union(geom.Around(corners[i^axis].clipped(corner).pixel()))
			}
		}
	}
	return box.Grow(1).Intersect(geom.Box{Max: l.size})
}

// belowHorizon returns the rows of the picture in which some ray goes down, or up for a sign of −1.
func (l *lens) belowHorizon(sign float64) geom.Box {
	box, perRow := geom.Box{Max: l.size}, sign*l.rays[1][2]
	lowest := min(sign*l.rays[2][2], sign*l.ray(geom.Pt(l.size.X, 0))[2])
	if perRow < -1e-12 {
		box.Min.Y = max(-lowest/perRow-2, 0)
	} else if perRow > 1e-12 {
		box.Max.Y = min(-lowest/perRow+2, l.size.Y)
	}
	return box
}

// bind sets the uniforms of lens.kage, for shading one pixel in every shrink along each side.
func (l *lens) bind(p *Program, shrink float64) {
	rays, sight := p.Uniform("Rays", 9), p.Uniform("Sight", 9)
	for i := range 3 {
		fill(rays[3*i:], l.rays[i][:]...)
		fill(sight[3*i:], l.sight[i][:]...)
	}
	p.Set("Picture", l.size.X, l.size.Y, shrink, shrink/l.focal)
}

// over returns the mesh, holding one quad over some whole pixels of the picture.
func (v *View) over(pixels geom.Box, to geom.Affine) *Mesh {
	v.mesh.Reset()
	if !pixels.Empty() {
		whole := geom.Box{Min: geom.Pt(math.Floor(pixels.Min.X), math.Floor(pixels.Min.Y)), Max: geom.Pt(math.Ceil(pixels.Max.X), math.Ceil(pixels.Max.Y))}
		v.mesh.Quad(whole, to, ebiten.Vertex{})
	}
	return &v.mesh
}

// toTarget takes pixels of the picture to the target's own coordinates.
func (p *Pass) toTarget() geom.Affine { return geom.Translate(pointOf(p.Target.Bounds().Min)) }
