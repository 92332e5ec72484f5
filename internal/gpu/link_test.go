package gpu_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
)

type style struct{ Toon bool }

type testKey struct {
	style
	Deep bool
}

func (testKey) File() gpu.File { return "main" }

func link(key gpu.Key, main string, others ...string) (*gpu.Source, error) {
	files := fstest.MapFS{"main.kage": {Data: []byte(main)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]+".kage"] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return gpu.NewLibrary(gputest.Overlay(files), []gpu.Effect{{Constants: gpu.Constants{"rows": 16, "share": 0.25}}}).Link(key)
}

// body returns the words after the header.
func body(t *testing.T, key gpu.Key, main string, others ...string) string {
	t.Helper()
	source, err := link(key, main, others...)
	expect.NoError(t, err)
	_, text, _ := strings.Cut(string(source.Text), "package main")
	return strings.Join(strings.Fields(text), " ")
}

func TestEachFileIsIncludedOnceWhereItIsFirstNamed(t *testing.T) {
	got := body(t, testKey{}, "M\n//#include a\n//#include b\nN", "a", "//#include b\nA", "b", "//#include a\nB")
	expect.Equal(t, "text", got, "M B A N")
}

func TestConditionsFollowTheKeysFields(t *testing.T) {
	const main = "//#if Deep\nD\n\t//#if !Toon\nR\n//#else\n//#include toon\n//#end\n//#else\nS\n//#end"
	for key, want := range map[testKey]string{{}: "S", {Deep: true}: "D R", {style{true}, true}: "D T", {style{true}, false}: "S"} {
		expect.Equal(t, "text", body(t, key, main, "toon", "T"), want)
	}
}

func TestConstantsAreFloatsAndDeclaredOnce(t *testing.T) {
	expect.Equal(t, "text", body(t, testKey{}, "//#const rows share\n//#const rows"), "const rows = 1.6e+01 const share = 2.5e-01")
}

func TestAGamesImageNeverTakesTheFirstSlot(t *testing.T) {
	source, err := link(testKey{}, "//#game-image Depth\n//#image Scene\n//#image Waves")
	expect.NoError(t, err)
	expect.Equal(t, "slots", source.Images, [4]string{"Scene", "Waves", "", "Depth"})
}

func TestMistakesNameTheirFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n//#include missing":  "other.kage:2: open missing.kage",
		"//#const columns":      "other.kage:1: no effect has a constant columns",
		"//#if Shallow\n//#end": "other.kage:1: the key has no bool field Shallow",
		"//#if Deep":            "other.kage: an #if has no #end",
		"//#end":                "other.kage:1: #end makes no sense here",
		"//#inclde a":           "other.kage:1: #inclde a makes no sense here",
		"//#image A\n//#image B\n//#image C\n//#image D\n//#image E": "other.kage:5: there is no slot for E",
	} {
		_, err := link(testKey{}, "//#include other", "other", text)
		expect.Error(t, err, want)
	}
}

func TestTheCompilersErrorsNameTheirFileAndLine(t *testing.T) {
	source, err := link(testKey{}, "//#image Scene\n//#include other", "other", "\nfunc Fragment() vec4 {\n\treturn misspelt\n}")
	expect.NoError(t, err)
	_, err = ebiten.NewShader(source.Text)
	expect.Error(t, err, "misspelt")
	expect.Equal(t, "place", strings.Fields(source.Explain(err))[0], "other.kage:3:9:")
}

func TestPackingGivesEachUniformLanesOfItsOwn(t *testing.T) {
	source, err := link(testKey{}, "var Sun vec3\nvar SunAngle vec2\nvar Gain float\nvar Rows [2]vec4\nSun.z*Gain+SunAngle+Rows[0]")
	expect.NoError(t, err)
	_, text, _ := strings.Cut(strings.ReplaceAll(string(source.Pack().Text), "PackedUniforms", "U"), "package main\n")
	expect.Equal(t, "text", text, "\n\n\nvar Rows [2]vec4\nU[0].xyz.z*U[0].w+U[1].xy+Rows[0]\nvar U [2]vec4\n")
}

func TestAZeroedUniformIsNotRead(t *testing.T) {
	source, err := link(testKey{}, "//#zero Drift\nvar Drift vec2\nvar Gain float\nDrift*Gain")
	expect.NoError(t, err)
	expect.Equal(t, "has the constant", strings.Contains(string(source.Pack().Text), "vec4(0).xy*PackedUniforms[0].z"), true)
}
