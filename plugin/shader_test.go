package plugin_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

// probe declares names that Squall's own sources have too.
const probe = `//kage:unit pixels
package main

var Time, Tide float
var Picks [3]vec3

const tau = 4

func saturate(x float) float { return x / tau }

func Shade(position vec2, tag, depth, bank, time float, color, scene, normal vec3) vec3 {
	SunColor := vec3(saturate(depth), bank/2, tag/10)
	return SunColor*Picks[0] + vec3(position.x/4, time/100, length(normal)*Time)*Picks[1] + scene*Picks[2] + color*Tide
}`

func TestTheGamesShaderHasTheLastWord(t *testing.T) {
	shader, err := plugin.NewShader([]byte("\ufeff" + strings.ReplaceAll(probe, "\n", "\r\n")))
	expect.NoError(t, err)
	toon := c.Toon(blues()[1], blues()[3])
	for name, test := range map[string]struct {
		space    c.Space
		material c.Material
	}{
		"from above": {c.TopDown(1), c.Lake()}, "side-on": {c.SideOn(1), toon}, "in 3D": {c.World3D(1), toon},
	} {
		t.Run(name, func(t *testing.T) {
			test.material.Tag, test.material.Swell = 7, 0
			s := newStage(t, plugin.Options{Space: test.space, Clock: 3600 + 50}, c.Water{Shape: c.Rect(0, 0, 20, 20), Depth: c.Shelf(3, 0), Material: test.material})
			s.ground = plain(grey(90))
			// The middle of the picture is 3 m deep, and 1 m from the bank.
			s.view.GeoM.Translate(-1, -3)
			s.view.GeoM.Scale(30, 30)
			s.view.GeoM.Translate(width/2+0.5, height/2+0.5)
			if name == "in 3D" {
				s.view.Camera = c.Camera{Eye: c.Vec{1, 3, 3}, Target: c.Vec{1, 0, 3}}
			}
			s.Update(0)
			own := s.shot()
			s.view.Shader = shader
			for pick, want := range [][3]float64{{191, 128, 179}, {64, 128, 204}, {90, 90, 90}} {
				picks := make([]float64, 9)
				copy(picks[3*pick:], []float64{1, 1, 1})
				expect.NoError(t, errors.Join(shader.Set("Picks", picks...), shader.Set("Time", 0.8), shader.Set("Tide", 0)))
				got := meanOf(s.shot(), image.Rect(width/2, height/2, width/2+1, height/2+1))
				for i := range got {
					expect.Near(t, "a term", got[i], want[i], 4)
				}
			}
			expect.NoError(t, errors.Join(shader.Set("Picks", make([]float64, 9)...), shader.Set("Tide", 1)))
			expect.Under(t, "what one that returns the colour changes", meanGap(s.shot(), own), 0.1)
		})
	}
}

func TestAMistakeInAShaderGetsItsOwnLine(t *testing.T) {
	const good = "func Shade(color vec3) vec3 {\n\treturn color\n}\n"
	for source, message := range map[string]string{
		"func Shade(color vec3) vec3 {\n\n\treturn colour\n}":                            "line 3: unexpected identifier: colour",
		"//kage:unit pixels\n\npackage main\n\nfunc Shade() vec3 {\n\treturn vec2(1)\n}": "line 6: ",
		"func Shade() vec3 {\n\treturn vec3(1\n}":                                        "line 2: missing ','",
		"\nfunc Shade(deep float) vec3 { return vec3(deep) }":                            "line 2: Shade cannot take deep float: use any of color vec3, scene vec3",
		"func Shade(depth vec3) vec3 { return depth }":                                   "cannot take depth vec3",
		"func Shade() vec4 { return vec4(1) }":                                           "line 1: Shade must return a vec3",
		"func Shade() vec3 {\n\treturn imageSrc0At(vec2(0)).rgb\n}":                      "line 2: the images are Squall's own",
		"func Shade() vec3 { return again() }\nfunc again() vec3 {\n\treturn Shade()\n}": "line 3: Shade calls itself",
		good + "var Count int":                                                           "line 4: a uniform must be a float",
		good + "var Many [99]vec4":                                                       "line 4: the uniforms take over 32 vectors",
		good + "func Fragment() vec4 { return vec4(0) }":                                 "line 4: Squall has its own Fragment",
		"":                         "has no func Shade",
		strings.Repeat(" ", 1<<17): "give at most 65536",
	} {
		_, err := plugin.NewShader([]byte(source))
		expect.Error(t, err, message)
	}
	shader, err := plugin.NewShader([]byte(good + "var Tint vec3"))
	expect.NoError(t, err)
	expect.Error(t, shader.Set("Tnit", 1), `got "Tnit", which the source does not declare`)
	expect.Error(t, shader.Set("Tint", 1), "got 1 numbers: give 3")
	expect.Error(t, new(plugin.Shader).Set("Tint", 1), "make one with NewShader")
}
