package flat

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/lamp"
)

// Scene is a copy of what the game has drawn in a work area, since a shader cannot read its own target.
type Scene struct {
	copy gpu.Layer // or the target itself
	// Mirror is what the water reflects, for other passes to add to. From above that is the game's
	// sprites, and has no image if nothing is mirrored. Side-on it is the copy itself.
	Mirror gpu.Layer
	// daylight is room for drawDaylight, side-on.
	daylight gpu.Layer
	// Bubbles is room for another pass to draw their opacity in, side-on. It has no image if there are none.
	// Bubbly is the pixels of the work area that that pass has filled.
	Bubbles gpu.Layer
	Bubbly  geom.Box
	// Lamps and Clouds are room for those passes, and hulls for drawHulls. Each has no image if there is none.
	Lamps  lamp.Picture
	Clouds gpu.Layer
	hulls  gpu.Layer
}

// Mirrored is what water reflects from above, besides the sky.
type Mirrored struct {
	Sprites *ebiten.Image // the game's, or nil
	Extras  bool          // other passes will draw there
	Clouds  bool
}

// CopyScene copies a work area of the target, unless shading can read that itself.
func (p *Pass) CopyScene(a *Area, mirrored Mirrored) Scene {
	sideOn, sprites := a.Frame.Space.SideOn(), mirrored.Sprites
	mirrors := !sideOn && (sprites != nil || mirrored.Extras)
	wetsLand, besideCopy := a.Layer.RunUp > 0 || a.Layer.Flows(), sideOn || mirrors || mirrored.Clouds || len(a.Frame.Lamps) > 0
	if a.sampling != everyPixel() && !wetsLand && !besideCopy {
		return Scene{copy: gpu.Layer{Image: a.Port.Target, Texels: a.Pixels, Stride: 1}}
	}
	s := layScene(a, mirrors)
	if mirrors && sprites == nil && s.Mirror.Stride == 1 && !a.small() {
		s.Mirror = gpu.Layer{Texels: geom.RectAt(s.Mirror.Texels.Min, geom.Shrink(a.Pixels.Size(), 2)), Stride: 2}
	}
	if sideOn && a.Layer.MayHaveLowerOpenings() {
		const stride = 8
		size := geom.Shrink(a.Pixels.Size(), stride).Add(image.Pt(1, 1))
		s.daylight = gpu.Layer{Texels: geom.RectAt(a.pastShorterSide(s.copy.Texels.Max), size), Stride: stride}
	}
	bubbly := sideOn && a.Layer.HasBubbles() && s.layBubbles(a)
	s.laySmallLayers(a, mirrored.Clouds)
	p.scene.Fit(s.size())
	for _, layer := range s.smallLayers() {
		if !layer.Texels.Empty() {
			layer.Image = p.scene.Image
		}
	}
	p.drawHulls(a, &s)
	if bubbly {
		s.Bubbles.Image = p.scene.Image
	}
	s.copy.Image, s.daylight.Image = p.scene.Image, p.scene.Image
	p.copyArea(a, a.Port.Target, s.copy)
	if sideOn {
		s.Mirror = s.copy
	} else if mirrors {
		s.Mirror.Image = p.scene.Image
		if sprites != nil {
			p.copyArea(a, sprites, s.Mirror)
		} else {
			p.programs.Clear(p.scene.Image, s.Mirror.Texels)
		}
	}
	return s
}

func (s Scene) size() image.Point {
	return s.copy.Texels.Union(s.Mirror.Texels).Union(s.daylight.Texels).Union(s.Bubbles.Texels).
		Union(s.Lamps.Texels).Union(s.Clouds.Texels).Union(s.hulls.Texels).Max
}

func (s *Scene) smallLayers() [3]*gpu.Layer {
	return [3]*gpu.Layer{&s.Lamps.Layer, &s.Clouds, &s.hulls}
}

// laySmallLayers puts those that are wanted, and that the GPU has room for, side by side past the rest.
func (s *Scene) laySmallLayers(a *Area, clouds bool) {
	const cloudStride = 8
	// A texel is a tenth of a metre or so.
	stride := 1 << int(geom.Clamp(math.Log2(0.13/a.Footprint), gpu.If(!a.small(), 1), 2))
	layers, corner := s.smallLayers(), a.pastShorterSide(s.size())
	for i, wanted := range [3]struct {
		shows  bool
		stride int
	}{{len(a.Frame.Lamps) > 0, max(stride, int(gpu.If(!a.small(), 4)))}, {clouds, cloudStride}, {len(a.Frame.Hulls) > 0, stride}} {
		size := geom.Shrink(a.Pixels.Size(), wanted.stride).Add(image.Pt(2, 2))
		if texels := geom.RectAt(corner, size); wanted.shows && gpu.Fits(texels.Max) {
			*layers[i] = gpu.Layer{Texels: texels, Stride: wanted.stride}
			corner = corner.Add(size.Sub(a.pastShorterSide(size)))
		}
	}
}

// bind sets the uniforms of refraction.kage and mirror.kage, and those of the lamps.
func (s *Scene) bind(p *gpu.Program, a *Area) {
	copied := geom.BoxOf(a.onScreen()).Grow(-0.5)
	p.Set("Copied", copied.Min.X, copied.Min.Y, copied.Max.X, copied.Max.Y)
	s.bindCopy(p, a)
	p.SetTexel("SpriteCorner", s.Mirror.Texels.Min)
	p.Set("SpriteTexels", s.Mirror.TexelsPerPixel())
	p.SetTexel("CloudCorner", s.Clouds.Texels.Min)
	p.Set("CloudTexels", s.Clouds.TexelsPerPixel())
	s.Lamps.Bind(p)
}

func (s *Scene) isTarget(a *Area) bool { return s.copy.Image == a.Port.Target }

// bindCopy sets what drawnAt reads. A draw on the target cannot read that itself, and does not need to.
func (s *Scene) bindCopy(p *gpu.Program, a *Area) {
	if s.copy.Image != a.canvas.image {
		p.SetImage("Scene", s.copy.Image)
	}
	p.SetTexel("SceneCorner", s.copy.Texels.Min)
	p.Set("SceneTexels", 1/float64(s.copy.Stride))
}

// layBubbles reports whether the GPU has room for them.
func (s *Scene) layBubbles(a *Area) bool {
	corner := a.pastShorterSide(s.size())
	for _, stride := range [...]int{1, 2, 4} {
		s.Bubbles = gpu.Layer{Texels: geom.RectAt(corner, geom.Shrink(a.Pixels.Size(), stride)), Stride: stride}
		if gpu.Fits(s.size()) {
			return true
		}
	}
	s.Bubbles = gpu.Layer{}
	return false
}

// layScene takes the finest layout that the GPU has room for. The copy's own detail does not depend
// on whether there is a mirror, so that it holds still as bolts come and go.
func layScene(a *Area, mirrors bool) Scene {
	var s Scene
	for _, strides := range [...]struct{ copy, mirror int }{{1, 1}, {1, 2}, {1, 4}, {2, 4}} {
		copied := geom.Shrink(a.Pixels.Size(), strides.copy)
		s.copy = gpu.Layer{Texels: image.Rectangle{Max: copied}, Stride: strides.copy}
		s.Mirror = gpu.Layer{Texels: geom.RectAt(a.pastShorterSide(copied), geom.Shrink(a.Pixels.Size(), strides.mirror)), Stride: strides.mirror}
		if gpu.Fits(s.size()) {
			break
		}
	}
	if !mirrors {
		s.Mirror = gpu.Layer{}
	}
	return s
}

// copyArea copies the work area from an image that is the size of the target.
func (p *Pass) copyArea(a *Area, src *ebiten.Image, dst gpu.Layer) {
	pixels := a.onScreen()
	source := pixels.Add(a.Pixels.Min).Add(src.Bounds().Min)
	texels := image.Rectangle{Min: pixels.Min.Div(dst.Stride), Max: geom.Shrink(pixels.Max, dst.Stride)}.Add(dst.Texels.Min)
	filter := ebiten.FilterNearest
	if dst.Stride > 1 {
		filter = ebiten.FilterLinear
	}
	p.mesh.Copy(dst.Image, geom.BoxOf(texels), src, geom.BoxOf(source), filter, ebiten.BlendCopy)
}
