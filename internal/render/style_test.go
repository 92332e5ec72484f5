package render_test

import (
	"image"
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/systems"
)

// probeStyle shows the depth over 4 m, the distance to the bank over 2 m, and the flow along X over 4 m/s.
const probeStyle = `
func shade(
	depth, bank, height float, normal vec3, flow vec2, foam float, position vec2,
	bed vec4, wetness, caustics float, transmitted, scattered vec3,
	reflected vec4, reflectance float, highlight, foamLight vec3, lamps vec4,
) vec4 {
	return vec4(toLinear(vec3(depth/4, bank/2, flow.x/4)), 0)
}`

func TestOneStyleFileShadesAllThreeViews(t *testing.T) {
	sources := gputest.Overlay(fstest.MapFS{"water/natural.kage": {Data: []byte(probeStyle)}})
	styled := render.CacheOf(gpu.NewLibrary(sources, render.Effects()))
	defer styled.Close()

	// Each view looks at a point 3 m deep and 1 m from the bank, in a current of 2 m/s.
	area := components.Area{Width: 20, Height: 20}
	steady := components.Stream(components.Point{2, 0})
	mapped := components.FlowFunc(area, 1, func(_, _ float64) components.Point { return components.Point{2, 0} })
	flat := from(geom.Translate(geom.Pt(-1, -3)).Then(geom.Scale(30)).Then(geom.Translate(geom.Square(32.5))))
	above := render.Call{Settings: viewport.Settings{Camera: components.Camera{Eye: components.Vec{1, 3, 3}, Target: components.Vec{1, 0, 3}}}}
	for name, test := range map[string]struct {
		space   components.Space
		current components.Current
		call    render.Call
	}{
		"from above":             {components.TopDown(1), steady, flat},
		"from above, with a map": {components.TopDown(1), mapped, flat},
		"side-on":                {components.SideOn(1), steady, flat},
		"in 3D":                  {components.World3D(1), steady, above},
		"in 3D, with a map":      {components.World3D(1), mapped, above},
	} {
		t.Run(name, func(t *testing.T) {
			water := components.Water{Shape: components.Rect(0, 0, 20, 20), Depth: components.Shelf(3, 0), Current: test.current}
			water.Material.DetailSize = 5 // so that it is not Lake, which has a swell
			s := newStage(t, systems.Options{Space: test.space}, water, 65, 65)
			s.view = render.NewView(styled)
			expectNearColor(t, s.draw(test.call), image.Pt(32, 32), color.RGBA{R: 191, G: 128, B: 128})
		})
	}
}

func expectNearColor(t *testing.T, picture *image.RGBA, at image.Point, want color.RGBA) {
	t.Helper()
	got := picture.RGBAAt(at.X, at.Y)
	expect.Near(t, "depth", float64(got.R), float64(want.R), 3)
	expect.Near(t, "distance to the bank", float64(got.G), float64(want.G), 3)
	expect.Near(t, "flow", float64(got.B), float64(want.B), 3)
}
