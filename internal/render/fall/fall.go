// Package fall draws waterfalls in any view: a sheet that refracts what is behind it, and the mist at its foot.
package fall

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

const mistShader gpu.File = "fall/mist"

type sheetKey struct{ PixelArt bool }

func (sheetKey) File() gpu.File { return "fall/sheet" }

// Effect returns that of kage/fall.
func Effect() gpu.Effect {
	return gpu.Effect{Shaders: []gpu.Key{sheetKey{}, sheetKey{PixelArt: true}, mistShader}, Constants: gpu.Constants{"streakSpeed": streakSpeed}}
}

// Pass draws waterfalls.
type Pass struct {
	programs *gpu.Library
	shading  *water.Shading
	scene    *gpu.Buffer
	mesh     gpu.Mesh
	shown    []placed
	ribs     []rib
	// lake stands for the water of a fall that has none.
	lake frame.Water
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library, scratch *gpu.Scratch, shading *water.Shading) *Pass {
	return &Pass{programs: programs, scene: &scratch.Whole, shading: shading, lake: frame.Water{Material: components.Lake()}}
}

// placed is a fall as a viewport sees it.
type placed struct {
	frame.Fall
	water *frame.Water
	// footprint is the metres across a pixel at its middle, to a power of two.
	footprint float64
}

// whiteness returns the opacity of its foam and its mist.
func (s *placed) whiteness() float64 { return min(1.4*s.water.Material.Foam, 1) * s.water.Fluidity() }

// drawn reports whether it is in flat colours.
func (s *placed) drawn() bool { return s.water.Material.Style.HasRamp() }

// point returns where a place on the map is from the eye, in upright metres. From above, no water is drawn lifted.
func point(port *viewport.Viewport, onMap geom.Point, up float64) mgl64.Vec3 {
	if port.Flat {
		up = 0
	}
	return port.Space.Upright(port.Space.Join(onMap, up).Mul(port.Space.UnitsPerMetre)).Sub(port.Eye)
}

// Draw draws those that show, over the waters.
func (p *Pass) Draw(port *viewport.Viewport, f *frame.Frame) {
	pixels := p.gather(port, f)
	if len(p.shown) == 0 {
		return
	}
	p.scene.Fit(port.Bounds().Size())
	pixels = pixels.Grow(port.Size.Y / 16).Intersect(port.Pixels()).Whole()
	p.mesh.Copy(p.scene.Image, pixels, port.Target, pixels.Move(geom.PointOf(port.Origin())), ebiten.FilterNearest, ebiten.BlendCopy)
	p.drawSheets(port, f)
	p.drawMist(port, f)
	clear(p.shown)
}

// gather lists the falls that may show, and returns the pixels of their sheets.
func (p *Pass) gather(port *viewport.Viewport, f *frame.Frame) geom.Box {
	const leastPixels = 1.5 // across one
	p.shown = p.shown[:0]
	all := geom.Nowhere()
	for i := range f.Falls {
		fall := &f.Falls[i]
		lip, foot := point(port, fall.Lip, fall.Top), point(port, fall.Foot, fall.Bottom)
		cover := func(margin float64) geom.Box {
			var least, most mgl64.Vec3
			for axis := range 3 {
				least[axis], most[axis] = min(lip[axis], foot[axis])-margin, max(lip[axis], foot[axis])+margin
			}
			return port.Cover(least, most)
		}
		half, middle := fall.Across.Len(), lip.Add(foot).Mul(0.5)
		footprint := max(port.Project(middle[0], middle[1], middle[2]).Depth, 1) / port.Focal
		if 2*half < leastPixels*footprint || fall.Height(f.Space) <= fall.Head || cover(half+mistReach*plumeOf(fall, f.Space)).Empty() {
			continue
		}
		w := fall.Water
		if w == nil || !w.Active {
			w = &p.lake
		}
		p.shown, all = append(p.shown, placed{f.Landed(*fall), w, math.Exp2(math.Round(math.Log2(footprint)))}), all.Union(cover(2*half+sheetMargin))
	}
	return all
}
