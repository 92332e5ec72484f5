// Package fog lays the weather's fog over any view, and the gloom of a storm over a side-on one.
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
	// Side-on no cloud's shadow shows, so heavy cloud darkens the air itself.
	thickness, gloom := f.Air.Fog, gpu.If(port.Flat && f.Space.SideOn(), 0.34*geom.Smoothstep(0.7, 1, f.Air.Cover))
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
// ground is the lowest that lies near, smoothed, so fog goes on under an overhang and stops at the edge of the map.
func (p *Pass) coverAir(port *viewport.Viewport, f *frame.Frame) {
	const (
		narrowest, mostStrips = 2.0, 48 // metres
		near, smoothed        = 6, 2    // strips to either side
	)
	metre, inSight := f.Space.UnitsPerMetre, port.FromMap().Inverse().Cover(port.Pixels())
	width := math.Exp2(math.Ceil(math.Log2(max(narrowest*metre, inSight.Size().X/mostStrips))))
	first, strips := math.Floor(inSight.Min.X/width), min(int(inSight.Size().X/width), mostStrips)+2
	far := inSight.Size().Y + 40*metre

	// These are from the top of the view, and −Inf where there is none.
	var grounds [mostStrips + 3 + 2*(near+smoothed)]float64
	for i := range strips + 1 + 2*(near+smoothed) {
		y, _ := f.GroundUnder(geom.Pt((first+float64(i-near-smoothed))*width, inSight.Min.Y), far)
		if grounds[i] = max(y-inSight.Min.Y, -far); grounds[i] > far {
			grounds[i] = math.Inf(-1)
		}
	}
	groundAt := func(edge int) (mean float64) {
		for i := range 2*smoothed + 1 {
			lowest := slices.Max(grounds[edge+i:][:2*near+1])
			if math.IsInf(lowest, -1) {
				lowest = far
			}
			mean += lowest / (2*smoothed + 1)
		}
		return mean
	}
	for n := range strips {
		x := (first + float64(n)) * width
		sides := [2]float64{groundAt(n), groundAt(n + 1)}
		corners := p.mesh.Quad(geom.Box{Min: geom.Pt(x, inSight.Min.Y), Max: geom.Pt(x+width, inSight.Max.Y)}, port.MapToTarget, ebiten.Vertex{})
		for i := range corners {
			corners[i].SrcX = float32((sides[i%2] - float64(i/2)*inSight.Size().Y) / metre)
		}
	}
}
