package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// cloudReach is how far off a cloud is still drawn, in metres.
const cloudReach = 200_000

// clouds is what a view needs to draw them. Nothing is carried from frame to frame, so nothing trails.
type clouds struct {
	volumes             map[*frame.Cloud]*volume
	cloudOrder          []*frame.Cloud
	cloudSpare, marched buffer
	hull                []hullCorner
}

// CloudBaseline is how the benchmarks put another method in place of the clouds' own.
type CloudBaseline struct {
	// March draws storms and cloud seas straight onto the target, at full resolution.
	March [2]*Program
	// NoHull marches a cloud sea's whole box, and NoLeaps strides evenly through empty space.
	NoHull, NoLeaps bool
}

// ReplaceClouds sets the baseline.
func (c *Cache) ReplaceClouds(baseline CloudBaseline) { c.cloudBaseline = baseline }

// cloudShrink returns the pixels along the side of one marched ray's square.
func (p *Pass) cloudShrink() float64 {
	return max(math.Round(p.lens.size.Y/pick(p.Quality, 180.0, 280, 540)), pick(p.Quality, 2.0, 1, 1), math.Ceil(p.lens.size.X/4000))
}

func (p *Pass) cloudSize() image.Point {
	return cellsOver(geom.Box{Max: p.lens.size.Mul(1 / p.cloudShrink())}).Max.Add(image.Pt(1, 1))
}

// inFront reports whether DrawWeather draws a cloud, and not DrawSky. In 3D only the game's depth
// can tell what a cloud passes behind; without it, a cloud is behind unless the eye has risen to it.
func (p *Pass) inFront(cloud *frame.Cloud) bool {
	switch {
	case p.in3D():
		return p.Depth.Image != nil || p.lens.eye.Z() > cloud.Base.Z()
	case p.Frame.Space.SideOn():
		return cloud.Layer != nil
	}
	return true
}

// farToNear returns the wanted clouds that are within reach, in the order to draw them.
func (v *View) farToNear(pass *Pass, wanted func(*frame.Cloud) bool) []*frame.Cloud {
	v.forgetVolumes(false)
	gap := func(c *frame.Cloud) float64 {
		if pass.lens.flat {
			return -c.Base.Z()
		}
		from := pass.lens.eye.Sub(c.Base).Sub(mgl64.Vec3{0, 0, c.Size.Z() / 2})
		for i := range from {
			from[i] = max(math.Abs(from[i])-c.Size[i]/2, 0)
		}
		return from.Len()
	}
	clear(v.cloudOrder)
	v.cloudOrder = v.cloudOrder[:0]
	for _, cloud := range pass.Frame.Clouds {
		if wanted(cloud) && cloud.Look.Coverage > 0 && cloud.Base.Sub(pass.lens.eye).Len() < cloudReach {
			v.cloudOrder = append(v.cloudOrder, cloud)
		}
	}
	slices.SortStableFunc(v.cloudOrder, func(a, b *frame.Cloud) int { return cmp.Compare(gap(b), gap(a)) })
	return v.cloudOrder
}

// pixelsOf returns the part of the picture that a cloud, or its shadow, may be in.
func (p *Pass) pixelsOf(cloud *frame.Cloud, shadows bool) geom.Box {
	if p.lens.flat && !p.Frame.Space.SideOn() || shadows && cloud.Look.Shadow > 0 {
		return geom.Box{Max: p.lens.size}
	}
	least := cloud.Base.Sub(p.lens.eye).Sub(mgl64.Vec3{cloud.Size.X() / 2, cloud.Size.Y() / 2})
	if (geom.Box{Max: geom.Pt(cloud.Size.X(), cloud.Size.Y())}).Grow(1).Holds(geom.Pt(-least.X(), -least.Y())) && least.Z() < 1 && least.Z()+cloud.Size.Z() > -1 && !p.lens.flat {
		return geom.Box{Max: p.lens.size}
	}
	return p.lens.cover(least, least.Add(cloud.Size))
}

// drawClouds marches the clouds that belong in front of the scene, or behind it, and lays them on the target.
func (v *View) drawClouds(pass *Pass, front bool) {
	order, covered := v.farToNear(pass, func(c *frame.Cloud) bool { return pass.inFront(c) == front }), geom.Nowhere()
	if len(order) == 0 {
		return
	}
	shrink, size, deep := pass.cloudShrink(), pass.cloudSize(), front && pass.in3D()
	toPixels := geom.Translate(square(0.5)).Then(geom.Scale(shrink))
	v.marched.fit(image.Pt(max(size.X, cloudMapSize), 2*max(size.Y, cloudMapSize)))
	v.clear(v.marched.Image, image.Rectangle{Max: size}, pass.Cache)
	for _, cloud := range order {
		pixels := pass.pixelsOf(cloud, deep)
		if pixels.Empty() {
			continue
		}
		vol := v.volumeOf(pass, cloud)
		if p := pass.Cache.cloudBaseline.March[forKind(0, cloud)]; p != nil {
			vol.bindShape(p, cloud)
			images := v.bindMarch(p, pass, cloud, vol, 1)
			images[0] = vol.heights
			p.Draw(pass.Target, v.grid(pass.Target.Bounds().Min, pass.Target.Bounds().Size(), geom.Translate(square(0.5)), 0), ebiten.BlendSourceOver, images)
			continue
		}
		p := pass.Cache.program(forKind(kage.StormMarch, cloud))
		images := v.bindMarch(p, pass, cloud, vol, shrink)
		if cloud.Layer != nil && pass.in3D() && !pass.Cache.cloudBaseline.NoHull {
			v.drawHull(p, pass, cloud, vol)
		}
		texels := cellsOver(geom.Scale(1 / shrink).Cover(pixels)).Intersect(image.Rectangle{Max: size}).Inset(-1).Intersect(image.Rectangle{Max: size})
		p.Draw(v.marched.Image, v.grid(texels.Min, texels.Size(), geom.Translate(pointOf(texels.Min)).Then(toPixels), 0), ebiten.BlendSourceOver, images)
		covered = covered.Union(pixels)
	}
	if covered.Empty() {
		return
	}
	if deep {
		p := pass.Cache.program(kage.CloudDepths)
		pass.lens.bind(p, shrink)
		p.Draw(v.marched.Image, v.grid(image.Pt(0, size.Y), size, toPixels, 0), ebiten.BlendCopy, v.bindSolids(p, pass, nil))
	}
	p, area := pass.Cache.program(kage.CloudAdd), cellsOver(covered).Intersect(image.Rectangle{Max: pass.Target.Bounds().Size()})
	p.Set("DepthsRow", float64(size.Y)*flag(deep))
	p.Set("CloudTexels", 1/shrink)
	p.Draw(pass.Target, v.over(boxOf(area), pass.toTarget()), ebiten.BlendSourceOver, v.bindSolids(p, pass, v.marched.Image))
}

func (v *View) bindMarch(p *Program, pass *Pass, cloud *frame.Cloud, vol *volume, shrink float64) [4]*ebiten.Image {
	light, eye := &pass.Frame.Light, pass.lens.eye.Sub(cloud.Base)
	vol.bindCache(p, pass, cloud)
	bindRings(p, cloud)
	pass.lens.bind(p, shrink)
	haze, spread := 0.35*pass.haze(), shrink/pass.lens.focal
	switch {
	case pass.in3D():
		p.Set("CloudEye", eye[0], eye[1], eye[2], 0)
		p.Set("CloudWay", 0, 0, 0, 1)
	case pass.Frame.Space.SideOn():
		p.Set("CloudEye", eye[0], cloud.Size.Y()/2, eye[2], cloud.Size.Y())
		p.Set("CloudWay", 0, -1, 0, 1)
		haze, spread = 0, 0
	default: // from the top of the box down to the ground
		p.Set("CloudEye", eye[0], eye[1], cloud.Size.Z(), max(cloud.Size.Z()-eye[2], 1e-6))
		p.Set("CloudWay", 0, 0, -1, cloud.Look.Overhead)
		haze, spread = 0, 0
	}
	horizon, lights := linear(light.Horizon), p.Uniform("CloudLight", 9)
	for i, c := range [3]rgb{linear(cloud.Look.Color), linear(light.Zenith).scaled(0.42).plus(horizon.scaled(0.3)), horizon.plus(linear(light.Zenith)).scaled(0.055)} {
		fill(lights[3*i:], c[:]...)
	}
	p.setColor("SunColor", linear(pass.Frame.Sunshine.Sun).scaled(geom.Smoothstep(-0.12, 0, light.SunElevation)))
	p.Set("CloudHaze", horizon[0], horizon[1], horizon[2], haze)
	pass.flashes.bindToCloud(p, cloud)
	stride := pick(pass.Quality, 0.06, 0.046, 0.022)
	if pass.Cache.cloudBaseline.NoLeaps {
		p.Set("March", stride, 400, spread, 0)
	} else {
		// Side-on, every ray crosses the whole width of the cloud.
		p.Set("March", stride, pick(pass.Quality, 48.0, 72, 128)*(1+2*flag(pass.Frame.Space.SideOn())), spread, 1)
	}
	p.Set("Hull", 0, 0, 0, 0)
	images := v.bindSolids(p, pass, vol.grids.Image)
	images[3] = pass.Cache.noiseAtlas()
	return images
}
