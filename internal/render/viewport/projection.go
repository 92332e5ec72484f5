package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// NearPlane is the least depth at which things are drawn, in metres.
const NearPlane = 0.05

// Projection is any view's. Vectors are upright metres from the eye, and pixels are from the target's
// corner. A 2D view's eye is at that corner, and all its depths are 1.
type Projection struct {
	Eye   mgl64.Vec3
	Size  geom.Point // in pixels
	Focal float64    // pixels across a metre at a depth of one
	Flat  bool       // the view is 2D

	toRay  [3]mgl64.Vec3 // columns: a pixel's X, its Y, and 1
	toClip [3]mgl64.Vec3 // rows: X, Y and depth
}

// flatProjection takes the way that a view from above draws a height, for each of its units.
func flatProjection(space frame.Space, bounds image.Rectangle, mapToTarget geom.Affine, lift geom.Point) Projection {
	corner := mapToTarget.Inverse().Apply(geom.PointOf(bounds.Min))
	toPixels := geom.Scale(space.UnitsPerMetre).Then(mapToTarget)
	p := Projection{Eye: space.Upright(space.Join(corner, 0)), Size: geom.PointOf(bounds.Size()), Focal: toPixels.Stretch(), Flat: true}
	// From above, up is up the screen however the map lies on it. Side-on it is the map's own.
	across, up := toPixels.Y, lift.Mul(p.Focal)
	if space.SideOn() {
		across, up = geom.Point{}, toPixels.Y.Mul(-1)
	}
	p.toClip[0] = mgl64.Vec3{toPixels.X.X, across.X, up.X}
	p.toClip[1] = mgl64.Vec3{toPixels.X.Y, across.Y, up.Y}
	// In 2D, rays are parallel, and these give where each one crosses the plane of the picture.
	toMetres := toPixels.Inverse()
	for i, step := range [2]geom.Point{toMetres.X, toMetres.Y} {
		p.toRay[i] = space.Upright(space.Join(step.Mul(space.UnitsPerMetre), 0))
	}
	return p
}

// Perspective returns the projection of a 3D camera.
func Perspective(space frame.Space, bounds image.Rectangle, camera components.Camera) Projection {
	p, size := camera.Projection(bounds), geom.PointOf(bounds.Size())
	right := space.Upright(p.Right).Normalize()
	down := space.Upright(p.Up).Normalize().Mul(-1)
	forward := space.Upright(p.Forward).Normalize()
	cornerRay := forward.Sub(right.Mul(size.X / 2 / p.Focal)).Sub(down.Mul(size.Y / 2 / p.Focal))
	return Projection{
		Eye: space.Upright(p.Eye), Size: size, Focal: p.Focal,
		toRay: [3]mgl64.Vec3{right.Mul(1 / p.Focal), down.Mul(1 / p.Focal), cornerRay},
		toClip: [3]mgl64.Vec3{
			right.Mul(p.Focal).Add(forward.Mul(size.X / 2)),
			down.Mul(p.Focal).Add(forward.Mul(size.Y / 2)),
			forward,
		},
	}
}

// Pixels returns the whole picture.
func (p *Projection) Pixels() geom.Box { return geom.Box{Max: p.Size} }

// Forward returns the way that a 3D camera looks, and zero in 2D.
func (p *Projection) Forward() mgl64.Vec3 { return p.toClip[2] }

// Down returns the way down the picture.
func (p *Projection) Down() mgl64.Vec3 { return p.toRay[1].Normalize() }

// Middle returns the place that the view is about: the eye, or in 2D the middle of the picture.
func (p *Projection) Middle() mgl64.Vec3 {
	if p.Flat {
		return p.Eye.Add(p.Ray(p.Size.Mul(0.5)))
	}
	return p.Eye
}

// Ray returns the vector through a pixel that reaches a depth of one.
func (p *Projection) Ray(pixel geom.Point) mgl64.Vec3 {
	return p.toRay[0].Mul(pixel.X).Add(p.toRay[1].Mul(pixel.Y)).Add(p.toRay[2])
}

// Clip is a clip position: a pixel times its depth, and that depth. It is linear, so it can be clipped.
type Clip struct{ X, Y, Depth float64 }

// Project takes a vector by its parts, which Go keeps in registers.
func (p *Projection) Project(x, y, z float64) Clip {
	m := &p.toClip
	clip := Clip{m[0][0]*x + m[0][1]*y + m[0][2]*z, m[1][0]*x + m[1][1]*y + m[1][2]*z, m[2][0]*x + m[2][1]*y + m[2][2]*z}
	if p.Flat {
		clip.Depth = 1
	}
	return clip
}

// Pixel divides by the depth.
func (c Clip) Pixel() geom.Point { return geom.Pt(c.X/c.Depth, c.Y/c.Depth) }

// Towards returns the position a share of the way to another.
func (c Clip) Towards(d Clip, share float64) Clip {
	return Clip{geom.Lerp(c.X, d.X, share), geom.Lerp(c.Y, d.Y, share), geom.Lerp(c.Depth, d.Depth, share)}
}

// AtNearPlane returns where the line to a position on the other side of the near plane crosses it.
func (c Clip) AtNearPlane(other Clip) Clip {
	crossing := c.Towards(other, (NearPlane-c.Depth)/(other.Depth-c.Depth))
	crossing.Depth = NearPlane
	return crossing
}

// Cover returns the pixels that an upright box may show in.
func (p *Projection) Cover(least, most mgl64.Vec3) geom.Box {
	var corners [8]Clip
	corners[0] = p.Project(least[0], least[1], least[2])
	for axis := range 3 {
		m, span := &p.toClip, most[axis]-least[axis]
		edge := Clip{m[0][axis] * span, m[1][axis] * span, m[2][axis] * span}
		for i, corner := range corners[:1<<axis] {
			corners[i+1<<axis] = Clip{corner.X + edge.X, corner.Y + edge.Y, corner.Depth + edge.Depth}
		}
	}
	box := geom.Nowhere()
	take := func(c Clip) { // the built-in min and max would be most of the cost
		perDepth := 1 / c.Depth
		x, y := c.X*perDepth, c.Y*perDepth
		if x < box.Min.X {
			box.Min.X = x
		}
		if x > box.Max.X {
			box.Max.X = x
		}
		if y < box.Min.Y {
			box.Min.Y = y
		}
		if y > box.Max.Y {
			box.Max.Y = y
		}
	}
	for i := range corners {
		if corners[i].Depth >= NearPlane {
			take(corners[i])
			continue
		}
		for axis := 1; axis < 8; axis *= 2 {
			if neighbour := corners[i^axis]; neighbour.Depth >= NearPlane {
				take(corners[i].AtNearPlane(neighbour))
			}
		}
	}
	return box.Grow(1).Intersect(p.Pixels())
}

// BelowHorizon returns the rows of the picture in which some ray goes down.
func (p *Projection) BelowHorizon() geom.Box { return p.rowsWithRays(1) }

// AboveHorizon returns those in which some ray goes up.
func (p *Projection) AboveHorizon() geom.Box { return p.rowsWithRays(-1) }

func (p *Projection) rowsWithRays(down float64) geom.Box {
	const spare = 2 // rows
	box, perRow := p.Pixels(), down*p.toRay[1].Z()
	lowest := min(down*p.toRay[2].Z(), down*p.Ray(geom.Pt(p.Size.X, 0)).Z())
	if perRow < -1e-12 {
		box.Min.Y = max(-lowest/perRow-spare, 0)
	} else if perRow > 1e-12 {
		box.Max.Y = min(-lowest/perRow+spare, p.Size.Y)
	}
	return box
}

// BindProjection sets the uniforms of projection.kage, for shading one pixel in every stride along each side.
func (p *Projection) BindProjection(program *gpu.Program, stride float64) {
	toRay := mgl64.Mat3FromCols(p.toRay[0], p.toRay[1], p.toRay[2])
	toClip := mgl64.Mat3FromRows(p.toClip[0], p.toClip[1], p.toClip[2])
	program.Set("PixelToRay", toRay[:]...)
	program.Set("ViewToClip", toClip[:]...)
	program.SetPoint("TargetSize", p.Size)
	program.Set("PixelStride", stride)
	program.Set("PixelAngle", stride/p.Focal)
}
