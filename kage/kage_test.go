package kage_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/kage"
)

func run(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).Output()
	if err != nil {
		t.Fatalf("%s: %v (make test installs what is missing)\n%s", name, err, output)
	}
	return output
}

// Fault 14: a shader fails on one back end.
func TestEveryProgramPassesOnEveryBackEnd(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, text []byte) string {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
		return filepath.Join(dir, name)
	}
	var manifest struct{ ShaderFiles []string }
	for id := range kage.Programs {
		manifest.ShaderFiles = append(manifest.ShaderFiles, write(fmt.Sprintf("%02d.kage", int(id)), id.Source()))
	}
	listing, err := json.Marshal(manifest)
	expect.NoError(t, err)
	type stages struct{ Vertex, Fragment, Pixel string }
	var shaders []struct{ GLSL, GLSLES, HLSL stages }
	expect.NoError(t, json.Unmarshal(run(t, "go", "tool", "shadercollector", "-target", "glsl,hlsl", "-manifest", write("manifest.json", listing)), &shaders))
	expect.Equal(t, "shaders", len(shaders), int(kage.Programs))
	for _, shader := range shaders {
		for _, glsl := range []stages{shader.GLSL, shader.GLSLES} {
			run(t, "glslangValidator", "-l", write("s.vert", []byte(glsl.Vertex)), write("s.frag", []byte(glsl.Fragment)))
		}
		run(t, "glslangValidator", "-D", "-V", "-S", "frag", "-e", "PSMain", "-o", filepath.Join(dir, "s.spv"), write("s.hlsl", []byte(shader.HLSL.Pixel)))
	}
}

// Metal compiles with fast math, which cancels (x + big) − big. Rounding that way needs a number at
// which a float32 has no fraction left.
func TestNoShaderRoundsByAddingALargeNumber(t *testing.T) {
	for id := range kage.Programs {
		file, err := parser.ParseFile(token.NewFileSet(), "", id.Source(), parser.SkipObjectResolution)
		expect.NoError(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			if sum, is := node.(*ast.BinaryExpr); is && (sum.Op == token.ADD || sum.Op == token.SUB) {
				for _, term := range []ast.Expr{sum.X, sum.Y} {
					if value, err := strconv.ParseFloat(types.ExprString(term), 64); err == nil && value >= 1<<22 {
						t.Errorf("%v has %s", id, types.ExprString(sum))
					}
				}
			}
			return true
		})
	}
}
