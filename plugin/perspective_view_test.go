package plugin_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func TestBadViewsIn3DAreReported(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.3), openSea(3))
	good, want := *s.view, s.shot()
	for text, spoil := range map[string]func(*plugin.View){
		"Camera.Eye[1] is NaN": func(v *plugin.View) { v.Camera.Eye[1] = math.NaN() },
		"the same as Eye":      func(v *plugin.View) { v.Camera.Target = v.Camera.Eye },
		"Depth.Far is 0":       func(v *plugin.View) { v.Depth = plugin.Depth{Image: ebiten.NewImage(width, height)} },
		"Depth.Image is (9,9)": func(v *plugin.View) { v.Depth.Image = ebiten.NewImage(9, 9) },
		"Sky is (9,9)":         func(v *plugin.View) { v.Sky = ebiten.NewImage(9, 9) },
		"Quality is 7":         func(v *plugin.View) { v.Quality = 7 },
	} {
		spoil(s.view)
		s.shot()
		s.shot()
		s.reports.Take(t, text)
		s.view.Camera, s.view.Depth, s.view.Sky, s.view.Quality = good.Camera, good.Depth, nil, good.Quality
		expect.Equal(t, "gap once mended", worstGap(s.shot(), want), 0)
	}
	flat := newStage(t, plugin.Options{})
	flat.view.Camera = good.Camera
	flat.shot()
	flat.reports.Take(t, "is set in a 2D space")
}

func TestDepthSnippetAndHelperAgree(t *testing.T) {
	source := "//kage:unit pixels\npackage main\nfunc Fragment(at vec4) vec4 { return encodeDepth((at.x - imageDstOrigin().x) / 777) }\n"
	shader, err := ebiten.NewShader(append([]byte(source), plugin.DepthKage()...))
	expect.NoError(t, err)
	row, depth := ebiten.NewImage(777, 1), plugin.Depth{Near: 3, Far: 780}
	row.DrawRectShader(777, 1, shader, nil)
	eachPixel(gputest.Read(row), func(x, _ int, pixel color.RGBA) {
		expect.Near(t, "depth from Kage", depth.Decode(pixel), float64(x)+3.5, 2e-4)
		expect.Near(t, "depth from Go", depth.Decode(depth.Encode(float64(x)+3.5)), float64(x)+3.5, 1e-4)
	})
	expect.Equal(t, "a half", depth.Encode(391.5), color.RGBA{R: 127, G: 127, B: 128, A: 255})
}

func TestFrameIn3DAllocatesNothing(t *testing.T) {
	s := new3DStage(t, looking(c.Vec{0, 3, 0}, -0.2), shelvingSea(c.Ocean()))
	s.sky = true
	s.trace(floorAt(-2, grey(200)))
	s.expectNoAllocations(t, func(tick int) {
		s.view.Camera = looking(c.Vec{float64(tick) / 9, 3, 0}, -0.3)
		s.Splash(c.Vec{2, 0, -4}, 2)
	})
}
