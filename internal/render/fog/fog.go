// Package fog lays the weather's fog over any view, and the gloom of rain over a side-on one.
package fog

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
)

type key struct{ Perspective bool }

func (key) File() gpu.File { return "fog/fog" }

// Effect returns that of kage/fog.
func Effect() gpu.Effect { return gpu.Effect{Shaders: []gpu.Key{key{}, key{Perspective: true}}} }

// Pass draws fog. It has no buffers.
type Pass struct {
	programs *gpu.Library
	atlas    *tiling.Atlas
	mesh     gpu.Mesh
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library, atlas *tiling.Atlas) *Pass {
	return &Pass{programs: programs, atlas: atlas}
}

// Draw covers a viewport.
func (p *Pass) Draw(port *viewport.Viewport, f *frame.Frame, occluders viewport.Occluders) {
	// Side-on no cloud's shadow shows, so rain darkens the air itself.
	thickness, gloom := f.Air.Fog, gpu.If(port.Flat && f.Space.SideOn(), 0.38*f.Air.Rain)
	if thickness+gloom == 0 {
		return
	}
	program := gpu.Load(p.programs, key{Perspective: !port.Flat})
	sky := gpu.Linear(port.Light.Horizon).Mul(0.5).Add(gpu.Linear(port.Light.ClearAmbient).Mul(0.3))
	sky = sky.Mul(thickness).Add(gpu.Linear(port.Light.Zenith).Times(gpu.RGB{0.6, 0.75, 1}).Mul(gloom)).Mul(1 / (thickness + gloom))
	program.SetVec("FogColor", sky.Add(port.Light.Flash.Mul(0.3)).Encoded())
	program.SetImage("Patterns", p.atlas.Image())
	p.bindBanks(program, port, f)

	p.mesh.Reset()
	if port.Flat {
		program.Set("FogDensity", thickness*(0.45+0.75*thickness)+gloom)
	} else {
		port.BindProjection(program, 1)
		occluders.Bind(program)
		program.Set("EyeHeight", port.Eye.Z()-f.Air.Ground)
		program.Set("FogDensity", thickness*(0.006+0.09*thickness*thickness))
	}
	if port.Flat && f.Space.SideOn() {
		p.coverAir(port, f)
	} else {
		p.mesh.Quad(port.Pixels(), geom.Translate(geom.PointOf(port.Origin())), ebiten.Vertex{SrcX: 2})
	}
	program.Draw(port.Target, &p.mesh, ebiten.BlendSourceOver)
}

// bindBanks has them lie long across the picture in 2D. Two layers of unrelated sizes and headings never repeat together.
func (p *Pass) bindBanks(program *gpu.Program, port *viewport.Viewport, f *frame.Frame) {
	const windShare = 0.25
	drift := f.Air.Drift.Mul(windShare)
	banks := tiling.Mapping{ToWorld: geom.Translate(geom.Pt(port.Eye.X(), port.Eye.Y())), Time: f.Time, Footprint: 0.5}
	if port.Flat {
		banks.ToWorld, banks.Footprint = port.FromMap().Inverse().Then(geom.Scale(1/f.Space.UnitsPerMetre)), 4
		drift.Y *= gpu.If(!f.Space.SideOn(), 1)
	}
	banks.ToWorld = banks.ToWorld.Then(geom.Translate(drift.Mul(-1)))
	banks.Bind(program, "FineBankLayer", tiling.Layer{Size: geom.Pt(47, 19), Turn: 0.09, Velocity: geom.Pt(0.25, 0.04)})
	banks.Bind(program, "BroadBankLayer", tiling.Layer{Size: geom.Pt(131, 53), Turn: -0.07, Velocity: geom.Pt(-0.1, 0.05)})
}

// coverAir adds strips that know how far over the ground they are, so that there is no fog in caves or under water. The
// ground is the median of what lies near, so a ledge or the edge of the map does not count.
func (p *Pass) coverAir(port *viewport.Viewport, f *frame.Frame) {
	const narrowest, mostStrips = 2.0, 64 // metres
	metre := f.Space.UnitsPerMetre
	inSight := port.FromMap().Inverse().Cover(port.Pixels())
	width := math.Exp2(math.Ceil(math.Log2(max(narrowest*metre, inSight.Size().X/mostStrips))))
	far := inSight.Size().Y + 40*metre
	groundAt := func(x float64) float64 {
		near := make([]float64, 0, 3)
		for _, aside := range [3]float64{-width, 0, width} {
			if y, _ := f.GroundUnder(geom.Pt(x+aside, inSight.Min.Y), far); y < inSight.Min.Y+far {
				near = append(near, max(y, inSight.Min.Y-far))
			}
		}
		if len(near) == 0 {
			return inSight.Min.Y + far
		}
		slices.Sort(near)
		return near[len(near)/2]
	}
	first := math.Floor(inSight.Min.X/width) * width
	grounds := [2]float64{1: groundAt(first)}
	for n := range int(inSight.Size().X/width) + 2 {
		x := first + float64(n)*width
		grounds = [2]float64{grounds[1], groundAt(x + width)}
		corners := p.mesh.Quad(geom.Box{Min: geom.Pt(x, inSight.Min.Y), Max: geom.Pt(x+width, inSight.Max.Y)}, port.MapToTarget, ebiten.Vertex{})
		for i := range corners {
			corners[i].SrcX = float32((grounds[i%2] - geom.Lerp(inSight.Min.Y, inSight.Max.Y, float64(i/2))) / metre)
		}
	}
}
