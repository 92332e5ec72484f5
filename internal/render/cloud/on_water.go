package cloud

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/sky"
)

// skyMapRays is the rays along a side of the sky's map, with one past each edge for filtering.
const skyMapRays = 112

// onLevel returns the point under the eye at a height, in a cloud's box.
func onLevel(in *Input, c *frame.Cloud, level float64) mgl64.Vec3 {
	return mgl64.Vec3{in.Port.Eye.X(), in.Port.Eye.Y(), level}.Sub(c.Base)
}

// DrawOnSkyMap adds the clouds to the sky that water at a level reflects. Waves blur that, so a rough
// march will do.
func (p *Pass) DrawOnSkyMap(in *Input, level float64, dst gpu.Layer) {
	clouds := p.farToNear(in, func(c *frame.Cloud) bool { return c.Base.Z()+c.Size.Z() > level })
	if len(clouds) == 0 {
		return
	}
	const texelsPerRay = float64(sky.MapSize) / (skyMapRays - 2)
	rays := image.Rect(0, 0, skyMapRays, skyMapRays)
	toDisc := geom.Translate(geom.Square(0.5 - skyMapRays/2)).Then(geom.Scale(texelsPerRay / sky.MapRadius))
	p.rays.Fit(rays.Size())
	p.programs.Clear(p.rays.Image, rays)
	for _, c := range clouds {
		march := p.LoadMarch(in, c)
		march.SetBool("OntoSkyMap", true)
		march.SetVec("RayOrigin", onLevel(in, c, level))
		march.Set("FinestStep", 0.09)
		march.Set("PerMaxSteps", 1.0/32)
		march.Set("RaySpread", 0.02)
		if c.Layer == nil {
			march.Set("SheetOpacity", 0)
		}
		march.DrawGrid(p.rays.Image, rays, toDisc, ebiten.BlendSourceOver)
	}
	p.mesh.Copy(dst.Image, geom.BoxOf(dst.Texels), p.rays.Image, geom.BoxOf(rays.Inset(1)), ebiten.FilterLinear, ebiten.BlendSourceOver)
}

// DrawShadows puts out the glitter and the caustics under clouds, in the masks on a polar grid at a level.
func (p *Pass) DrawShadows(in *Input, level float64, grid *polar.Grid, masks gpu.Layer) {
	for _, c := range p.farToNear(in, func(c *frame.Cloud) bool { return c.Look.Shadow > 0 }) {
		v := p.volumeOf(in, c)
		program := gpu.Load(p.programs, shadowShader)
		v.bindCache(program, in.Port, c)
		grid.Bind(program)
		program.SetVec("GridCentre", onLevel(in, c, level))
		program.DrawGrid(masks.Image, grid.Part(masks), geom.Scale(float64(masks.Stride)), gpu.BlendMultiplyColor())
	}
}

// Overhead reports whether there is any cloud for 2D water to reflect.
func (p *Pass) Overhead(in *Input) bool { return len(p.farToNear(in, isStorm)) > 0 }

func isStorm(c *frame.Cloud) bool { return c.Layer == nil }

// DrawMirrored fills a layer, if it has an image, with the clouds that 2D water reflects. The layer begins at a pixel of the
// viewport. Its rays rise from the ground, as slanted as the view from above draws heights.
func (p *Pass) DrawMirrored(in *Input, dst gpu.Layer, firstPixel geom.Point) {
	if dst.Image == nil {
		return
	}
	port, stride := in.Port, float64(dst.Stride)
	way := mgl64.Vec3{0, -1, 1}.Normalize()
	if !port.Space.SideOn() {
		way = port.Ray(port.Project(0, 0, 1).Pixel()).Add(mgl64.Vec3{0, 0, 1}).Normalize()
	}
	toPixels := geom.Translate(geom.Square(0.5)).Then(geom.Scale(stride)).Then(geom.Translate(firstPixel))
	p.programs.Clear(dst.Image, dst.Texels)
	for _, c := range slices.Backward(p.farToNear(in, isStorm)) {
		march := p.LoadMarch(in, c)
		march.SetVec("RayOrigin", port.Eye.Sub(c.Base))
		march.SetVec("OrthographicWay", way)
		march.Set("OrthographicReach", drawDistance)
		march.Set("Opacity", c.Opacity)
		march.Set("Shadow", 0)
		march.Set("FinestStep", 0.09)
		march.Set("PerMaxSteps", 1.0/24)
		march.DrawGrid(dst.Image, dst.Texels, toPixels, ebiten.BlendSourceOver)
	}
}
