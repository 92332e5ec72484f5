package flat

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/ocean"
)

const (
	// glintRadiance is the sun's image at a Glint of 1, relative to white.
	glintRadiance = 90
	// lappingRate is how fast foam laps at the bank, in radians a second.
	lappingRate = 1.3
)

// Regimes steps through those that show from above. Each has the surface buffer's sea layers in turn.
type Regimes struct {
	// Pixels holds the one in hand, in the work area.
	Pixels       geom.Box
	inHand, rest []piece
}

// Regimes cuts a work area into the pieces that each look shades.
func (p *Pass) Regimes(a *Area, shore *water.ShoreField, scene *Scene, surface *Surface) Regimes {
	p.pieces = p.pieces[:0]
	if a.Layer.Flows() {
		for _, box := range surface.Shallows.Wet {
			if box = box.Grow(a.FromLayer.Inverse().Stretch() / 4).Intersect(a.reach); !box.Empty() {
				p.pieces = append(p.pieces, piece{path: plainPath, box: box})
			}
		}
		p.beginCanvas(a, p.pieces)
		return Regimes{rest: p.pieces}
	}
	deepFrom := a.deepFrom(scene)
	p.addRuns(a, shore, shore.Visible(), geom.Plane(), func(pieces []piece, at image.Point) []piece {
		block := shore.Block(at)
		for _, look := range block.Looks {
			if kind := shore.KindOf(block, a.Layer.Looks[look]); kind.Wet {
				like := ebiten.Vertex{SrcX: float32(gpu.If(kind.Open, 1)), ColorR: float32(kind.FlatDepth)}
				path := pathOf(block, kind.Open)
				if path == openPath && kind.LeastDepth >= deepFrom {
					path = deepPath
				}
				pieces = append(pieces, piece{look: look, path: path, like: like})
			}
		}
		return pieces
	})
	sortPieces(p.pieces)
	p.beginCanvas(a, p.pieces)
	return Regimes{rest: p.pieces}
}

// Next takes the next regime in hand, and reports whether there is one.
func (r *Regimes) Next(a *Area) bool {
	if len(r.rest) == 0 {
		return false
	}
	a.Water = a.Layer.Looks[r.rest[0].look].Regime
	count, box := 0, geom.Nowhere()
	for ; count < len(r.rest) && a.Layer.Looks[r.rest[count].look].Regime == a.Water; count++ {
		box = box.Union(r.rest[count].box)
	}
	r.Pixels, r.inHand, r.rest = a.FromLayer.Cover(box), r.rest[:count], r.rest[count:]
	return true
}

// ShadeTopDown draws the looks of the regime in hand. What is far from any bank has a cheaper program.
func (p *Pass) ShadeTopDown(a *Area, regimes *Regimes, shore *water.ShoreField, scene *Scene, surface *Surface) {
	for pieces := regimes.inHand; len(pieces) > 0; {
		count := 1
		for count < len(pieces) && pieces[count].look == pieces[0].look {
			count++
		}
		a.Water = a.Layer.Looks[pieces[0].look]
		var ink *ebiten.Image
		if style := p.shading.Style(&a.Draw); style.Drawn && style.PixelArt {
			ink = p.drawInk(a, pieces[:count], shore, scene, surface)
		}
		p.drawPieces(a, pieces[:count], func(path path) *gpu.Program { return p.loadTopDown(a, path, shore, scene, surface, ink) })
		pieces = pieces[count:]
	}
}

// FinishTopDown lays what the regimes have shaded over the target, if that was on a smaller canvas.
func (p *Pass) FinishTopDown(a *Area, shore *water.ShoreField, scene *Scene, surface *Surface) {
	p.layPieces(a, p.pieces, shore, func(program *gpu.Program) {
		surface.bind(program, a, true)
		scene.bindCopy(program, a)
	})
}

func (p *Pass) loadTopDown(area *Area, path path, shore *water.ShoreField, scene *Scene, surface *Surface, ink *ebiten.Image) *gpu.Program {
	shaded := area.asShaded()
	a := &shaded
	style := p.shading.Style(&a.Draw)
	style.Plain = style.Drawn && !style.Game && !a.Layer.Flows() && a.IsPlain()
	key := topDownKey{style, surface.HasSeaSurface || style.Drawn, !path.isOpen() || !style.Smooth() && !style.Plain, a.Layer.Flows()}
	program := gpu.Load(p.shading.Programs(p.programs, style), key)
	p.bindShared(program, a, style, shore, scene)
	surface.bind(program, a, style.Drawn)
	switch {
	case ink != nil:
		program.SetImage("Ink", ink)
		program.SetTexel("InkSize", ink.Bounds().Size())
		inked := gpu.If(path != openPath || surface.stirs(scene) || water.Stepped(&a.Water.Material), 1)
		program.Set("PerInkSize", inked/float64(ink.Bounds().Dx()), inked/float64(ink.Bounds().Dy()))
	case style.Drawn:
		scene.bindHulls(program)
	default:
		bindReflection(program, &a.Draw)
		if surface.HasSeaSurface {
			bindSeaLight(program, &a.Draw)
		}
		program.SetVec("BubbleColor", a.BubbleColor())
		program.Set("LappingPhase", geom.Wrap(a.Frame.Time*lappingRate, 2*math.Pi))
	}
	return program
}

// bindSeaLight sets what natural water needs with a sea surface.
func bindSeaLight(p *gpu.Program, d *water.Draw) {
	const sparklePixels = 3
	d.BindRaindrops(p)
	d.BindSparkles(p)
	p.Set("SparklesPerMetre", math.Exp2(math.Round(-math.Log2(sparklePixels*max(d.Footprint, d.Cell)))))
	d.BindSeaHeading(p)
	p.Set("Windiness", d.Windiness())
	patterns := d.Patterns()
	patterns.Bind(p, "StreakLayer", tiling.Layer{Size: geom.Pt(6, 1.1).Mul(d.Water.Material.FoamSize), Turn: d.Water.Sea.Direction, Velocity: geom.Pt(0.3, 0)})
	p.Set("StreakFoam", 0.085*d.Gale()*min(d.Water.Waves.FoamScale, 1))
}

// bindReflection sets the uniforms of reflection.kage.
func bindReflection(p *gpu.Program, d *water.Draw) {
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
	bands := d.Water.Sea.Bands()
	p.Set("WaveletVariance", curvature*curvature/4)
	p.Set("HiddenSeaVariance", ocean.SlopeVariance(bands[ocean.LongerThan(bands, 4*seaPixels*d.Footprint):])/16)
}
