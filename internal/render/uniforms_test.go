package render_test

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/wading"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// uniformsOf returns the floats in each uniform.
func uniformsOf(file *ast.File) map[string]int {
	uniforms, constants := map[string]int{}, map[string]string{}
	for _, declaration := range file.Decls {
		if d, is := declaration.(*ast.GenDecl); is {
			spec := d.Specs[0].(*ast.ValueSpec)
			if name := spec.Names[0].Name; d.Tok == token.CONST {
				constants["int("+name+")"] = types.ExprString(spec.Values[0])
			} else {
				uniforms[name] = floatsIn(types.ExprString(spec.Type), constants)
			}
		}
	}
	return uniforms
}

func floatsIn(kind string, constants map[string]string) int {
	count := 1.0
	if length, element, isArray := strings.Cut(strings.TrimPrefix(kind, "["), "]"); isArray {
		count, _ = strconv.ParseFloat(cmp.Or(constants[length], length), 64)
		kind = element
	}
	switch side := float64(kind[len(kind)-1] - '0'); {
	case strings.Contains(kind, "vec"):
		count *= side
	case strings.Contains(kind, "mat"):
		count *= side * side
	}
	return int(count)
}

func drawEvery2DShader(t *testing.T) {
	for _, space := range []components.Space{components.TopDown(32), components.SideOn(32)} {
		for _, kind := range []struct {
			gap   int
			wind  float64
			flows bool
		}{{-1, 0, false}, {38, 8, false}, {38, 0, true}, {38, 8, true}} {
			shape, wind := components.Cells(40, 40, 16, func(col, _ int) bool { return col != kind.gap }), kind.wind
			s := newStage(t, systems.Options{Space: space}, components.Water{Shape: shape, Sea: components.Sea{WindSpeed: wind}, Flows: kind.flows}, 400, 400)
			_, err := s.AddWater(components.Water{Shape: components.Rect(300, -40, 40, 40)}) // side-on, it stands on the other
			expect.NoError(t, err)
			_, err = s.AddSolid(components.Solid{Shape: components.Rect(600, 600, 9, 9)})
			expect.NoError(t, err)
			_, err = s.AddWaterfall(components.Waterfall{Lip: components.Vec{150, 20}, Foot: components.Vec{150, 99}, Width: 40})
			expect.NoError(t, err)
			boat, err := s.AddBody(components.Body{Position: components.Vec{99, 99}, Size: components.Vec{30, 30}})
			expect.NoError(t, err)
			boat.Get().Position[0] += 25 * wind
			s.Splash(components.Vec{50, 50}, 3)
			s.Update(1)
			s.Splash(components.Vec{50, 50}, 3)
			for _, width := range []float64{0.03, 0.6} {
				ring := components.Ripple{Centre: components.Vec{200, 200}, Amplitude: 0.1, Frequency: 2 / width, Speed: 8 * width, Width: width, Lifetime: 1, Slip: wind}
				expect.NoError(t, s.AddRipple(ring))
			}
			s.Update(0.2)
			pixelArt := viewport.Settings{PixelArt: viewport.PixelArt{Size: 2}}
			for _, call := range []render.Call{{}, {Settings: pixelArt}, {Settings: viewport.Settings{Quality: viewport.Low}}, {Shown: water.Depth}, {ShowSlots: true}} {
				call.MapToTarget = geom.Identity()
				s.draw(call)
			}
			if wind > 0 {
				drawEveryStyle(t, s, render.Call{Settings: viewport.Settings{MapToTarget: geom.Identity()}})
			}
		}
	}
}

// drawEveryStyle draws toon water with lamps, weather and a wader, both smooth and as pixel art.
func drawEveryStyle(t *testing.T, s *stage, call render.Call) {
	s.Stores().Water.Each(func(_ store.ID, water *components.Water) { water.Material.Style = components.StyleToon })
	s.Update(0.01)
	for _, call.PixelArt.Size = range []float64{2, 0} {
		s.draw(call)
	}
	call.MirroredHeight = 1
	_, err := s.AddLamp(components.Lamp{Position: components.Vec{0, 1, -3}, Color: color.RGBA{R: 255}})
	expect.NoError(t, errors.Join(err, s.SetWeather(components.Conditions{WindSpeed: 2, Rain: 1, Snow: 1, Fog: 1}, 0)))
	s.Update(0.01)
	s.draw(call)
	call.PixelArt.Size = 2
	s.draw(call)
	call.Target, call.Frame = s.target, s.frame
	for _, call.PixelArt.Shades = range []int{0, 4} {
		s.view.DrawWading(call, s.World, &wading.Sprite{
			Image: ebiten.NewImage(8, 8), ToTarget: geom.Translate(geom.Square(30)), Options: &ebiten.DrawImageOptions{}, Sink: 0.5,
		})
	}
}

func drawEvery3DShader(t *testing.T) {
	sea := components.Water{Shape: components.Everywhere(), Sea: components.Sea{WindSpeed: 2}}
	s := newStage(t, systems.Options{Space: components.World3D(1)}, sea, 60, 40)
	layer := components.LayerFunc(components.Area{X: -9, Y: -19, Width: 18, Height: 18}, 1, func(_, _ float64) (float64, float64) { return 1, 3 })
	_, noSea := s.AddCloudSea(components.CloudSea{Layer: layer})
	_, noBolt := s.Strike(components.Vec{0, 3, -9}, components.Vec{0, 0, -9})
	expect.NoError(t, errors.Join(noSea, noBolt, s.SetWeather(components.Conditions{WindSpeed: 2, Cover: 1, Rain: 1}, 0)))
	s.draw(render.Call{Settings: viewport.Settings{Camera: components.Camera{Target: components.Vec{0, 0, -1}}}})
	_, err := s.AddSolid(components.Solid{Shape: components.Rect(2, -9, 1, 1)})
	expect.NoError(t, err)
	_, err = s.AddWater(components.Water{Shape: components.Rect(-3, -9, 2, 6), Flows: true})
	expect.NoError(t, err)
	s.Splash(components.Vec{0, 0, -2}, 3)
	expect.NoError(t, s.AddRipple(components.Ripple{Centre: components.Vec{0, 0, -4}, Amplitude: 0.1, Frequency: 1, Width: 1, Lifetime: 1}))
	s.Update(0.3)
	s.draw(render.Call{Settings: viewport.Settings{Camera: components.Camera{Eye: components.Vec{0, 1, -1}, Target: components.Vec{0, 0, -2}}}})
	for _, call := range []render.Call{
		{Settings: viewport.Settings{Depth: viewport.Depth{Image: ebiten.NewImage(60, 40), Span: 99}}, WaterDepth: ebiten.NewImage(60, 40)},
		{Settings: viewport.Settings{PixelArt: viewport.PixelArt{Shades: 4}}, Reflections: ebiten.NewImage(60, 40)},
		{Shown: water.Depth, Sky: ebiten.NewImage(8, 4)},
	} {
		call.Camera = components.Camera{Target: components.Vec{0, 0, -1}}
		s.draw(call)
	}
	drawEveryStyle(t, s, render.Call{Settings: viewport.Settings{Camera: components.Camera{Eye: components.Vec{0, 1, 0}, Target: components.Vec{0, 0, -2}}}})
}

// drawSurf draws breakers in a picture that is tall enough to be shaded narrowly, under a thin cloud that has a hull.
func drawSurf(t *testing.T) {
	s := newStage(t, systems.Options{Space: components.World3D(1)}, components.Water{
		Shape: components.Everywhere(), Sea: components.Sea{WindSpeed: 5, Swell: components.Swell{Height: 2.5}},
		Depth: components.DepthFunc(components.Area{X: -99, Y: -99, Width: 198, Height: 120}, 9, func(_, z float64) float64 { return -0.075 * z }),
	}, 60, 900)
	layer := components.LayerFunc(components.Area{X: -9, Y: -49, Width: 18, Height: 18}, 1, func(x, _ float64) (float64, float64) { return 2 * x, 2*x + 1 })
	_, err := s.AddCloudSea(components.CloudSea{Layer: layer})
	expect.NoError(t, err)
	call := render.Call{Settings: viewport.Settings{Camera: components.Camera{Eye: components.Vec{0, 3, -9}, Target: components.Vec{0, 3, -19}}}}
	for step := range 10 {
		s.Update(1)
		call.PixelArt.Shades = step % 2 * 4
		s.draw(call)
	}
}

// The engine does not check uniforms, and a misspelt or mistyped one reads as zero.
func TestUniformsMatchTheShaders(t *testing.T) {
	drawEvery2DShader(t)
	drawEvery3DShader(t)
	drawSurf(t)
	loaded := maps.Collect(programs.Loaded)
	for key := range loaded {
		expect.Equal(t, fmt.Sprintf("an effect lists %#v", key), slices.Contains(allShaders(), key), true)
	}
	for _, key := range allShaders() {
		if loaded[key] == nil {
			t.Errorf("nothing here draws with %#v", key)
			continue
		}
		expectUniformsMatch(t, key, loaded[key])
	}
}

func expectUniformsMatch(t *testing.T, key gpu.Key, program *gpu.Program) {
	syntax, set := syntaxOf(t, key), program.Uniforms()
	declared, reached := uniformsOf(syntax), reachedFrom(syntax)
	for name, values := range set {
		if len(values) != declared[name] {
			t.Errorf("%s of %#v is set to %d floats, and declared with %d", name, key, len(values), declared[name])
		}
	}
	for name := range declared {
		if reached[name] && set[name] == nil {
			t.Errorf("%s of %#v is never set", name, key)
		}
	}
}
