package cloud

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

// rayStride returns the pixels along the side of one marched ray's square.
func rayStride(port *viewport.Viewport) float64 {
	const mostRaysAcross = 4000 // the hull lies under the grids, which are no wider
	rows := viewport.Pick(port.Quality, 180.0, 280, 540)
	if port.IsMurky() {
		rows = viewport.Pick(port.Quality, 120.0, 140, 360)
	}
	return max(math.Round(port.Size.Y/rows), viewport.Pick(port.Quality, 2.0, 1, 1), math.Ceil(port.Size.X/mostRaysAcross))
}

// rayTexels returns a texel for each ray, with one to spare for filtering.
func rayTexels(port *viewport.Viewport) image.Rectangle {
	return image.Rectangle{Max: geom.Scale(1 / rayStride(port)).Cover(port.Pixels()).Cells().Max.Add(image.Pt(1, 1))}
}

// rayPixels takes those texels, with the first one's centre at (0, 0), to pixels.
func rayPixels(port *viewport.Viewport) geom.Affine {
	return geom.Translate(geom.Square(0.5)).Then(geom.Scale(rayStride(port)))
}

// A picture is ClearRays; then for each cloud LoadMarch, BoundByHull if wanted, and March; then Enlarge.
// The steps are exported so that another method of marching can be put together from them.

// ClearRays begins a picture.
func (p *Pass) ClearRays(port *viewport.Viewport) {
	texels := rayTexels(port)
	p.rays.Fit(image.Pt(max(texels.Dx(), skyMapRays), 2*max(texels.Dy(), skyMapRays)))
	p.programs.Clear(p.rays.Image, texels)
}

// LoadMarch brings a cloud's grids up to date, and returns the program that marches its whole box.
func (p *Pass) LoadMarch(in *Input, c *frame.Cloud) *gpu.Program {
	port, v := in.Port, p.volumeOf(in, c)
	program, stride := gpu.Load(p.programs, marchKey{KindOf(c)}), rayStride(port)
	p.bindNoise(program, c)
	v.bindCache(program, port, c)
	BindRays(program, in, c, stride)
	if c.Layer == nil {
		bindRain(program, in, c)
	}

	steps := viewport.Pick(port.Quality, 48.0, 72, 128)
	if port.Space.SideOn() { // every ray crosses the whole width of the cloud
		steps *= 3
	}
	program.Set("FinestStep", viewport.Pick(port.Quality, 0.06, 0.046, 0.022))
	program.Set("LongestLeap", 1)
	program.Set("PerMaxSteps", 1/steps)
	program.Set("RaySpread", gpu.If(!port.Flat, stride/port.Focal))
	program.Set("HullRow", float64(v.hullRow()))
	program.Set("HullRange", 0)
	return program
}

// March lays a cloud over the rays through some pixels.
func (p *Pass) March(march *gpu.Program, port *viewport.Viewport, pixels geom.Box) {
	all := rayTexels(port)
	texels := geom.Scale(1 / rayStride(port)).Cover(pixels).Cells().Intersect(all).Inset(-1).Intersect(all)
	march.DrawGrid(p.rays.Image, texels, geom.Translate(geom.PointOf(texels.Min)).Then(rayPixels(port)), ebiten.BlendSourceOver)
}

// Enlarge lays the rays over some of the target's pixels. byDepth keeps the edges of the occluders sharp.
func (p *Pass) Enlarge(in *Input, pixels geom.Box, byDepth bool) {
	if pixels.Empty() {
		return
	}
	port, texels := in.Port, rayTexels(in.Port)
	if byDepth {
		depths := gpu.Load(p.programs, rayDepthsShader)
		port.BindProjection(depths, rayStride(port))
		in.Occluders.Bind(depths)
		depths.DrawGrid(p.rays.Image, texels.Add(image.Pt(0, texels.Dy())), rayPixels(port), ebiten.BlendCopy)
	}
	program := gpu.Load(p.programs, enlargeShader)
	program.SetImage("Rays", p.rays.Image)
	in.Occluders.Bind(program)
	program.Set("DepthsRow", gpu.If(byDepth, float64(texels.Dy())))
	program.Set("RaysPerPixel", 1/rayStride(port))
	port.Draw(program, geom.BoxOf(pixels.Cells().Intersect(port.Bounds())), ebiten.BlendSourceOver)
}

// BindRays sets the uniforms of ray.kage and lighting.kage, for a ray in every stride pixels along each side.
func BindRays(p *gpu.Program, in *Input, c *frame.Cloud, stride float64) {
	port := in.Port
	origin := port.Eye.Sub(c.Base)
	way, reach, opacity := mgl64.Vec3{}, 0.0, 1.0
	switch {
	case !port.Flat:
	case port.Space.SideOn(): // from the front of the box to the back
		way, reach = mgl64.Vec3{0, -1, 0}, c.Size.Y()
		origin[1] = c.Size.Y() / 2
	default: // from the top of the box down to the ground
		way, reach = mgl64.Vec3{0, 0, -1}, max(c.Size.Z()-origin.Z(), 1e-6)
		origin[2] = c.Size.Z()
		opacity = c.Look.Overhead
	}
	port.BindProjection(p, stride)
	in.Occluders.Bind(p)
	p.SetVec("RayOrigin", origin)
	p.SetVec("OrthographicWay", way)
	p.Set("OrthographicReach", reach)
	p.SetBool("OntoSkyMap", false)
	p.Set("Opacity", opacity*c.Opacity)
	bindLighting(p, in, c)
}
