package particle

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

// A crown of size 1, in metres and seconds.
const (
	crownRadius = 0.42 // at its foot, when it has opened
	// dropRise and dropSpread bound the speeds of its drops, upwards and sideways.
	dropRise, dropSpread = 5.4, 1.9
	// crownFoot is how far it goes on under the surface.
	crownFoot = 0.12
)

const (
	// crownBudget is how many a picture has before they are thinned.
	crownBudget = 40
	// seeds is how many a shader tells apart. Each is a whole number, which interpolation cannot spoil.
	seeds = 1024
)

type crownKey struct{ PixelArt bool }

func (crownKey) File() gpu.File { return "particle/crown" }

// DrawCrowns draws those of side-on splashes, with their drops and jets. It comes before the water, which
// then covers their feet and mirrors them.
func (p *Pass) DrawCrowns(port *viewport.Viewport, f *frame.Frame) {
	if !f.Space.SideOn() {
		return
	}
	toTarget := geom.Scale(f.Space.UnitsPerMetre).Then(port.MapToTarget)
	toPixels := toTarget.Then(geom.Translate(geom.PointOf(port.Origin()).Mul(-1)))
	inSight := toPixels.Inverse().Cover(port.Pixels())
	p.crowd.reset()
	for _, w := range f.Waters {
		for i := range w.Sprays {
			spray := &w.Sprays[i]
			room := spray.Room.Move(spray.Centre.Add(f.Space.Metres(w.Origin)))
			if w.Material.Foam > 0 && spray.Size*port.Focal > leastSpray && room.Grow(w.Layer.TallestCrest()).Touches(inSight) {
				p.crowd.addOne(w, i, (f.Time-spray.Start)/spray.Life(), spray.Seed)
			}
		}
	}
	p.crowd.thin(crownBudget)

	members := p.crowd.members
	slices.SortStableFunc(members, func(a, b member) int { return a.water.Look.LookIndex - b.water.Look.LookIndex })
	for len(members) > 0 {
		look := members[0].water.Look
		p.mesh.Reset()
		for ; len(members) > 0 && members[0].water.Look == look; members = members[1:] {
			p.addCrown(port, f, &members[0], toTarget)
		}
		program := gpu.Load(p.programs, crownKey{PixelArt: port.GridOf(&look.Material).Crisp})
		bindCrowns(program, port, look, toPixels.Inverse())
		program.Draw(port.Target, &p.mesh, ebiten.BlendSourceOver)
	}
}

// addCrown stands one on the surface as it is now. toTarget takes metres of the map.
func (p *Pass) addCrown(port *viewport.Viewport, f *frame.Frame, m *member, toTarget geom.Affine) {
	spray := &m.water.Sprays[m.index]
	surface, _, found := m.water.SurfaceAt(spray.Centre)
	if !found {
		return
	}
	size, age := spray.Size, ageOf(f, m.water, spray.Start)/spray.Pace()
	centre := geom.Pt(spray.Centre.X+f.Space.Metres(m.water.Origin).X, surface.Opening.Level+m.water.Layer.Corner.Y)
	base, lowest := footing(&surface, centre.X-m.water.Layer.Corner.X, spray)
	room := spray.Room.Move(geom.Pt(0, base))
	room.Max.Y = min(room.Max.Y, base-lowest+crownFoot*size)
	box := crownExtent(age, size).Grow(2 * pixelSize(port, m.water)).Intersect(room)
	if box.Empty() {
		return
	}
	centre.Y -= base
	toTarget.Origin = toTarget.Apply(centre)
	pixel := toTarget.Origin.Sub(geom.PointOf(port.Origin()))
	opacity := m.share * geom.Smoothstep(leastSpray, wholeSpray, size*port.Focal)
	p.mesh.Quad(box, toTarget, ebiten.Vertex{
		SrcX: float32(pixel.X), SrcY: float32(pixel.Y),
		ColorR: float32(size), ColorG: float32(age), ColorB: float32(spray.Seed % seeds), ColorA: float32(opacity),
		Custom0: float32(room.Min.X), Custom1: float32(room.Min.Y), Custom2: float32(room.Max.X), Custom3: float32(room.Max.Y),
	})
}

// footing returns the height that a crown stands at, which is that of its cavity's lips, and the lowest of
// the surface under it. x is in metres from the layer's origin.
func footing(surface *frame.Surface, x float64, spray *frame.Spray) (base, lowest float64) {
	left, right := max(-crownRadius*spray.Size, spray.Room.Min.X), min(crownRadius*spray.Size, spray.Room.Max.X)
	var waves [3]frame.Wave
	surface.Sum(frame.Probe{First: geom.Pt(x+left, surface.Opening.Level), Spacing: (right - left) / 2}, waves[:])
	return (waves[0].Height + waves[2].Height) / 2, min(waves[0].Height, waves[1].Height, waves[2].Height)
}

// crownExtent returns the metres from its base that a crown has reached. Its age is that of one of size 1.
func crownExtent(age, size float64) geom.Box {
	const girth = 0.15 // of a drop, or of the foot's fillet
	rising := min(age, dropRise/frame.Gravity)
	across := crownRadius + dropSpread*age + girth
	up := rising*(dropRise-frame.Gravity*rising/2) + girth
	return geom.Box{Min: geom.Pt(-across*size, -up*size), Max: geom.Pt(across*size, math.Inf(1))}
}

// pixelSize returns the metres across a shaded pixel of a water in a 2D view.
func pixelSize(port *viewport.Viewport, w *frame.Water) float64 { return port.GridOf(&w.Material).Side }

// bindCrowns takes the map from pixels to metres of the map.
func bindCrowns(p *gpu.Program, port *viewport.Viewport, look *frame.Water, toMetres geom.Affine) {
	const sheetLight, thickLight = 1.1, 0.65
	m := &look.Material
	thin := water.ThinColor(m)
	sheet, thick := thin.Mul(sheetLight), thin.Times(thin).Times(thin).Mul(thickLight)
	if m.Style.HasRamp() {
		sheet, thick = gpu.Linear(m.Ramp.At(1)), gpu.Linear(m.Ramp.At(2))
	} else if m.Style == components.StyleOverlay { // only its foam's colour is known
		sheet, thick = gpu.Linear(m.FoamColor).Times(gpu.RGB{0.5, 0.66, 0.72}), gpu.Linear(m.FoamColor).Times(gpu.RGB{0.2, 0.33, 0.4})
	}
	p.SetVec("SheetColor", water.LitLinear(port, m, sheet))
	p.SetVec("ThickColor", water.LitLinear(port, m, thick))
	p.SetVec("GleamColor", water.Lit(port, m, water.FoamColor(m)))
	p.SetBool("IsFlat", m.Style.HasRamp())
	p.SetAxes("PixelsToMetres", toMetres)
	p.Set("PixelSize", pixelSize(port, look))
	p.Set("PerPixelSize", 1/pixelSize(port, look))
	if grid := port.GridOf(m); grid.Crisp {
		grid.Bind(p, geom.Point{}, geom.Point{})
	}
}
