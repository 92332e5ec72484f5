package bench

import (
	"embed"
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/cloud"
	"github.com/squall/squall/internal/render/flat"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// A baseline is another method, put together from the renderer's own passes wherever it does not differ.

//go:embed baseline
var baselineSources embed.FS

// loopRipples is the most that the article's loop draws.
const loopRipples = 16

func baselinePrograms(t testing.TB) *gpu.Library {
	effects := append(render.Effects(), gpu.Effect{Constants: gpu.Constants{"loopRipples": loopRipples}})
	programs := gpu.NewLibrary(gputest.Overlay(baselineSources), effects)
	t.Cleanup(programs.Close)
	return programs
}

// drawer draws a plugin's water or weather.
type drawer func(dst *ebiten.Image)

// rippleLoop draws water from above, with the article's loop in place of the ripple pass.
func rippleLoop(t testing.TB, fx *plugin.Plugin) drawer {
	programs, patterns, f := baselinePrograms(t), &tiling.Atlas{}, opaque.Open(fx.World).Frame
	scratch := &gpu.Scratch{}
	pass := flat.NewPass(programs, scratch, water.NewShading(patterns))
	t.Cleanup(scratch.Close)
	t.Cleanup(patterns.Close)
	t.Cleanup(pass.Close)
	return func(dst *ebiten.Image) {
		port := viewport.New(dst, f, viewport.Settings{MapToTarget: geom.Identity()})
		area, _ := flat.Place(&port, f, f.Layers[0])
		shore := pass.Shore(&area)
		pass.ChooseSampling(&area, shore)
		scene, surface := pass.CopyScene(&area, flat.Mirrored{}), pass.Surface(&area)

		loop := gpu.Load(programs, gpu.File("baseline/ripple_loop"))
		loop.SetAxes("PixelsToMetres", geom.Scale(float64(surface.Rings.Stride)).Then(area.ToMetres))
		circles, forms := loop.Floats("Circles", 3*loopRipples), loop.Floats("Forms", 3*loopRipples)
		clear(forms)
		for i, ring := range area.Layer.Rings.All {
			centre := ring.Centre.Sub(area.ToMetres.Origin)
			gpu.Fill(circles[3*i:], centre.X, centre.Y, ring.Radius)
			gpu.Fill(forms[3*i:], ring.Frequency, 1/ring.Width, ring.Amplitude)
		}
		loop.DrawPixels(surface.Rings.Image, geom.BoxOf(surface.Rings.Texels), ebiten.BlendCopy, image.Point{})
		surface.HasRings = true
		for regimes := pass.Regimes(&area, shore, &scene, &surface); regimes.Next(&area); {
			pass.ShadeTopDown(&area, &regimes, shore, &scene, &surface)
		}
		pass.FinishTopDown(&area, shore, &scene, &surface)
	}
}

// cloudBaselines draws the one cloud of a 3D view by other methods.
type cloudBaselines struct {
	programs *gpu.Library
	pass     *cloud.Pass
	frame    *frame.Frame
	view     *plugin.View
}

func newCloudBaselines(t testing.TB, fx *plugin.Plugin, view *plugin.View) *cloudBaselines {
	programs, noise := baselinePrograms(t), &cloud.Noise{}
	b := &cloudBaselines{programs, cloud.NewPass(programs, noise), opaque.Open(fx.World).Frame, view}
	t.Cleanup(noise.Close)
	t.Cleanup(b.pass.Close)
	return b
}

func (b *cloudBaselines) input(dst *ebiten.Image) *cloud.Input {
	depth := viewport.Depth{Image: b.view.Depth.Image, Span: b.view.Depth.Far}
	port := viewport.New(dst, b.frame, viewport.Settings{Camera: b.view.Camera, Depth: depth})
	return &cloud.Input{Port: &port, Frame: b.frame, Occluders: viewport.Occluders{Game: depth}}
}

type referenceKey struct{ cloud.Kind }

func (referenceKey) File() gpu.File { return "baseline/cloud_reference" }

// reference marches every pixel in so many even strides, or if some areas are given only theirs.
func (b *cloudBaselines) reference(strides float64, areas ...image.Rectangle) drawer {
	var mesh gpu.Mesh
	return func(dst *ebiten.Image) {
		c := b.frame.Clouds[0]
		program := gpu.Load(b.programs, referenceKey{cloud.KindOf(c)})
		b.pass.BindShape(program, c)
		cloud.BindRays(program, b.input(dst), c, 1)
		program.Set("Strides", strides)
		if areas == nil {
			areas = append(areas, dst.Bounds())
		}
		mesh.Reset()
		for _, area := range areas {
			mesh.Grid(area, geom.Translate(geom.PointOf(area.Min).Add(geom.Square(0.5))), 0)
		}
		program.Draw(dst, &mesh, ebiten.BlendSourceOver)
	}
}

// march is Squall's own, with or without a cloud sea's hull, and its leaps through empty space.
func (b *cloudBaselines) march(hull, leaps bool) drawer {
	return func(dst *ebiten.Image) {
		in, c := b.input(dst), b.frame.Clouds[0]
		pixels := cloud.PixelsOf(in, c, true)
		b.pass.ClearRays(in.Port)
		march := b.pass.LoadMarch(in, c)
		if hull {
			b.pass.BoundByHull(march, in.Port, c)
		}
		if !leaps {
			march.Set("LongestLeap", 0)
			march.Set("PerMaxSteps", 1.0/400)
		}
		b.pass.March(march, in.Port, pixels)
		b.pass.Enlarge(in, pixels, true)
	}
}
