package flat

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/ocean"
)

const (
	// glintRadiance is the sun's image at a Glint of 1, relative to white.
	glintRadiance = 90
	// lappingRate is how fast foam laps at the bank, in radians a second.
	lappingRate = 1.3
)

// ShadeTopDown draws a water from above. What is far from any bank has a cheaper program.
func (p *Pass) ShadeTopDown(a *Area, shore *water.ShoreField, scene *Scene, surface *Surface) {
	style, toTarget := p.shading.Style(&a.Draw), a.toTarget()
	p.mesh.Reset()
	p.openMesh.Reset()
	kindOf := func(at image.Point) water.BlockKind { return shore.Block(at).BlockKind }
	a.eachRun(shore, shore.Visible(), kindOf, func(run geom.Box, kind water.BlockKind) {
		mesh := &p.mesh
		if kind.Open && style == (water.Style{}) {
			mesh = &p.openMesh
		}
		mesh.Quad(run, toTarget, ebiten.Vertex{ColorR: float32(gpu.If(kind.Flat, a.Water.Basin.Deepest()))})
	})

	draw := func(mesh *gpu.Mesh, bank bool) {
		if mesh.Empty() {
			return
		}
		program := gpu.Load(p.programs, topDownKey{Style: style, SeaSurface: surface.HasSeaSurface, Bank: bank})
		p.bindShared(program, a, shore, scene)
		surface.bind(program, a)
		bindReflection(program, &a.Draw, scene.Mirror)
		if surface.HasSeaSurface {
			a.BindRaindrops(program)
		}
		program.Set("LappingPhase", geom.Wrap(a.Frame.Time*lappingRate, 2*math.Pi))
		program.Draw(a.Port.Target, mesh, ebiten.BlendCopy)
	}
	draw(&p.openMesh, false)
	draw(&p.mesh, true)
}

// bindReflection sets the uniforms of reflection.kage.
func bindReflection(p *gpu.Program, d *water.Draw, sprites gpu.Layer) {
	m, light := &d.Water.Material, &d.Port.Light
	toViewer := mgl64.Vec3{0, math.Sin(m.ViewTilt), math.Cos(m.ViewTilt)}
	p.SetVec("ToViewer", toViewer)
	p.SetVec("Zenith", gpu.Linear(light.Zenith).Add(light.Flash.Mul(0.4)))
	p.SetVec("Horizon", gpu.Linear(light.Horizon).Add(light.Flash.Mul(0.7)))

	// The clouds are two sines about 20 m long, which drift.
	clouds := geom.Affine{X: geom.Pt(0.23, -0.11), Y: geom.Pt(0.14, 0.31), Origin: geom.Pt(0.05, 0.03).Mul(d.Frame.Time)}
	toPhases := d.ToWorld().Then(clouds)
	p.SetAxes("PixelsToCloudPhases", toPhases)
	p.SetPoint("CloudPhases", toPhases.Origin.Wrap(2*math.Pi))

	halfway := light.SunDirection.Add(toViewer)
	p.SetPoint("GlintSlope", geom.Pt(halfway.X(), halfway.Y()).Mul(-1/max(halfway.Z(), 1e-3)))
	p.Set("PerGlintVariance", 1/max(m.GlintSize*m.GlintSize, 1e-6))
	p.Set("GlintRadiance", m.Glint*glintRadiance)

	// Only a part of what is hidden counts, so that glints stay points.
	curvature := m.Detail * 2 * math.Pi * pattern.WaveletCycles / m.DetailSize
	bands := d.Water.Sea.Bands
	p.Set("WaveletVariance", curvature*curvature/4)
	p.Set("HiddenSeaVariance", ocean.SlopeVariance(bands[ocean.LongerThan(bands, 4*seaPixels*d.Footprint):])/16)

	p.SetTexel("SpriteCorner", sprites.Texels.Min)
	p.Set("SpriteTexels", sprites.TexelsPerPixel())
}
