// Package wading draws a game's sprite as it stands in water: cut at the waterline, refracted under it, ringed with foam
// and mirrored.
package wading

import (
	"cmp"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/systems"
)

// key has a variant for a palette, which is dear to send with every sprite.
type key struct{ Limited bool }

func (key) File() gpu.File { return "wading/wading" }

// Effect returns that of kage/wading.
func Effect() gpu.Effect { return gpu.Effect{Shaders: []gpu.Key{key{}, key{Limited: true}}} }

// Sprite is one of the game's, as it would draw it.
type Sprite struct {
	Image    *ebiten.Image
	ToTarget geom.Affine
	Options  *ebiten.DrawImageOptions
	// Sink is the greatest share of its height that goes under, and Margin its clear pixels under its feet.
	Sink, Margin float64
}

// Pass draws sprites. It has no buffers.
type Pass struct {
	programs *gpu.Library
	last     int // the place among the frame's waters of the last one that was stood in
	tint     tint
	mesh     gpu.Mesh
}

// tint is a water's colours under a light. Working them out would take longer than the rest of a sprite.
type tint struct {
	of          tintKey
	water, foam [3]float64
}

type tintKey struct {
	tick, water uint64
	light       viewport.Lighting
	flat        bool
}

// follow leaves the colours free of any palette, which a game may change between two sprites.
func (t *tint) follow(port *viewport.Viewport, f *frame.Frame, w *frame.Water) {
	of, m := tintKey{f.Tick, w.Serial, port.Light, port.Flat}, &w.Material
	if of == t.of {
		return
	}
	body, light := water.ThinColor(m).Mul(0.55), water.Ambient(port, m).Encoded()
	if m.Style.HasRamp() {
		body = gpu.Linear(m.Ramp.At(1))
	}
	*t = tint{of, gpu.RGB(body.Encoded()).Times(light), gpu.RGB(gpu.Linear(water.FoamColor(m)).Encoded()).Times(light)}
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library) *Pass { return &Pass{programs: programs} }

// Draw draws a sprite that is in water, and reports whether it is.
func (p *Pass) Draw(port *viewport.Viewport, f *frame.Frame, world *systems.World, sprite *Sprite) bool {
	toPixels := sprite.ToTarget.Then(geom.Translate(geom.PointOf(port.Origin()).Mul(-1)))
	size := geom.PointOf(sprite.Image.Bounds().Size())
	if pixels := toPixels.Cover(geom.Box{Max: size}); !pixels.Grow(pixels.Size().Len()).Touches(port.Pixels()) {
		return false
	}
	s, wet := stand(port, f, world, sprite, toPixels)
	if !wet {
		return false
	}
	if p.last >= len(f.Waters) || f.Waters[p.last].ID != s.water {
		p.last = max(slices.IndexFunc(f.Waters, func(w *frame.Water) bool { return w.ID == s.water }), 0)
	}
	program, m := gpu.Load(p.programs, key{port.PixelArt.Limited()}), &f.Waters[p.last].Material
	toPlaces := s.toPixels.Inverse()
	toTexels, crisp := s.toPixels.Then(toPixels.Inverse()), port.GridOf(m).Crisp
	program.SetAxes("PixelsToPlaces", toPlaces)
	// The engine joins draws whose uniforms have the same bits, so a flip is left to the vertices, and adding zero clears a zero's sign.
	facing := math.Copysign(1, toTexels.X.Cross(toTexels.Y))
	toTexels.X, toTexels.Y = toTexels.X.Mul(facing).Add(geom.Point{}), toTexels.Y.Add(geom.Point{})
	program.SetAxes("PlacesToTexels", toTexels)
	program.SetAxes("TexelsToPlaces", toTexels.Inverse())
	program.SetPoint("FootTexel", toTexels.Origin)
	program.SetImage("Sprite", sprite.Image)
	program.SetPoint("SpriteSize", size)
	scale := &sprite.Options.ColorScale
	program.Set("SpriteScale", float64(scale.R()), float64(scale.G()), float64(scale.B()), float64(scale.A()))
	program.SetBool("Filtered", sprite.Options.Filter == ebiten.FilterLinear && !crisp)
	program.SetBool("Crisp", crisp)

	unit := max(toPixels.Stretch(), 1)
	if !crisp {
		unit = max(s.box.Size().Y/32, 1)
	}
	// Each sprite keeps its own time, as far as its place can tell.
	phase := water.Clock(m, f.Time)*4.4*f.Waters[p.last].Fluidity() + 0.7*(s.onMap.X+s.onMap.Y)
	program.Set("Unit", unit)
	program.Set("HalfWidth", s.box.Max.X)
	program.Set("Squash", s.squash)
	p.tint.follow(port, f, f.Waters[p.last])
	bindWater(program, port, m, &p.tint, unit)

	box := s.box.Grow(3 * unit)
	box = box.Union(geom.Box{Min: geom.Pt(1.4*box.Min.X, s.line[1]), Max: geom.Pt(1.4*box.Max.X, s.line[1]+s.mirror)}.Grow(2 * s.squash * box.Max.X))
	p.mesh.Reset()
	if pixels := s.toPixels.Cover(box).Intersect(port.Pixels()); !pixels.Empty() {
		p.mesh.Quad(pixels.Whole(), geom.Translate(geom.PointOf(port.Origin())), s.vertex(sprite.Image.Bounds().Min, geom.Wrap(phase, 2*math.Pi), facing))
	}
	program.Draw(port.Target, &p.mesh, cmp.Or(sprite.Options.Blend, ebiten.BlendSourceOver))
	return true
}

func bindWater(p *gpu.Program, port *viewport.Viewport, m *components.Material, t *tint, unit float64) {
	foam, opacity := port.PixelArt.Quantize(t.foam), min(1.2*m.Foam, 1)
	p.SetVec("WaterColor", port.PixelArt.Quantize(t.water))
	p.Set("FoamColor", foam[0]*opacity, foam[1]*opacity, foam[2]*opacity, opacity)
	p.Set("Sway", 0.8*unit*min(m.Refraction, 3)*(1-m.Viscosity))
	p.Set("MirrorShare", 0.4*m.Reflection)
	if port.PixelArt.Limited() {
		port.PixelArt.BindPalette(p)
	}
	clarity := 1 - m.Murk
	if port.Space.SideOn() {
		p.Set("Submerged", 0.5*clarity+0.4*math.Sqrt(clarity), 0.85*clarity, 1/(1.5*port.Focal))
	} else {
		p.Set("Submerged", 0.7*clarity, 0.4*clarity, 1/(10*unit))
	}
}
