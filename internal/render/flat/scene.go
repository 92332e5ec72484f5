package flat

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// Scene is a copy of what the game has drawn in a work area, since a shader cannot read its own target.
type Scene struct {
	copy gpu.Layer
	// Mirror is what the water reflects, for other passes to add to. From above that is the game's
	// sprites, and has no image if nothing is mirrored. Side-on it is the copy itself.
	Mirror gpu.Layer
	// daylight is room for drawDaylight, side-on.
	daylight gpu.Layer
	// Bubbles is room for another pass to draw their opacity in, side-on. It has no image if there are none.
	// Bubbly is the pixels of the work area that that pass has filled.
	Bubbles gpu.Layer
	Bubbly  geom.Box
}

// CopyScene copies a work area of the target. From above, sprites may be the game's image of what to
// mirror, and extras says whether anything else will be drawn there.
func (p *Pass) CopyScene(a *Area, sprites *ebiten.Image, extras bool) Scene {
	sideOn := a.Frame.Space.SideOn()
	mirrors := !sideOn && (sprites != nil || extras)
	s := layScene(a, mirrors)
	if sideOn && a.Layer.MayHaveLowerOpenings() {
		const stride = 8
		size := geom.Shrink(a.Pixels.Size(), stride).Add(image.Pt(1, 1))
		s.daylight = gpu.Layer{Texels: geom.RectAt(a.pastShorterSide(s.copy.Texels.Max), size), Stride: stride}
	}
	bubbly := sideOn && a.Layer.HasBubbles() && s.layBubbles(a)
	p.scene.Fit(s.size())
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
	return s.copy.Texels.Union(s.Mirror.Texels).Union(s.daylight.Texels).Union(s.Bubbles.Texels).Max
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
