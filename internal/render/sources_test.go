package render_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/kage"
)

func allShaders() (keys []gpu.Key) {
	for _, effect := range render.Effects() {
		keys = slices.Concat(keys, effect.Shaders, effect.DebugShaders)
	}
	return keys
}

func sourceOf(t *testing.T, key gpu.Key) *gpu.Source {
	t.Helper()
	source, err := programs.Link(key)
	expect.NoError(t, err)
	return source
}

func syntaxOf(t *testing.T, key gpu.Key) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", sourceOf(t, key).Text, parser.SkipObjectResolution)
	expect.NoError(t, err)
	return file
}

func run(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).Output()
	if err != nil {
		t.Fatalf("%s: %v (make test installs what is missing)\n%s", name, err, output)
	}
	return output
}

func TestEveryShaderCompilesAsGLSLAndHLSL(t *testing.T) {
	if testing.Short() {
		t.Skip("does not depend on the driver")
	}
	dir := t.TempDir()
	write := func(name string, text []byte) string {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
		return filepath.Join(dir, name)
	}
	var manifest struct{ ShaderFiles []string }
	for i, key := range allShaders() {
		manifest.ShaderFiles = append(manifest.ShaderFiles, write(fmt.Sprintf("%02d.kage", i), sourceOf(t, key).Pack().Text))
	}
	listing, err := json.Marshal(manifest)
	expect.NoError(t, err)

	type stages struct{ Vertex, Fragment, Pixel string }
	var shaders []struct{ GLSL, GLSLES, HLSL stages }
	collected := run(t, "go", "tool", "shadercollector", "-target", "glsl,hlsl", "-manifest", write("manifest.json", listing))
	expect.NoError(t, json.Unmarshal(collected, &shaders))
	expect.Equal(t, "shaders", len(shaders), len(manifest.ShaderFiles))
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
	for _, key := range allShaders() {
		ast.Inspect(syntaxOf(t, key), func(node ast.Node) bool {
			if sum, is := node.(*ast.BinaryExpr); is && (sum.Op == token.ADD || sum.Op == token.SUB) {
				for _, term := range []ast.Expr{sum.X, sum.Y} {
					if value, err := strconv.ParseFloat(types.ExprString(term), 64); err == nil && value >= 1<<22 {
						t.Errorf("%#v has %s", key, types.ExprString(sum))
					}
				}
			}
			return true
		})
	}
}

// reachedFrom returns the names that a shader's Fragment can reach.
func reachedFrom(file *ast.File) map[string]bool {
	declarations := map[string]ast.Node{}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			declarations[d.Name.Name] = d
		case *ast.GenDecl:
			declarations[d.Specs[0].(*ast.ValueSpec).Names[0].Name] = d
		}
	}
	reached := map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if name, is := node.(*ast.Ident); is && !reached[name.Name] {
			reached[name.Name] = true
			if declaration := declarations[name.Name]; declaration != nil {
				ast.Inspect(declaration, visit)
			}
		}
		return true
	}
	visit(ast.NewIdent("Fragment"))
	return reached
}

// The compiler says nothing of a file, a function, a uniform or a constant that is left behind.
func TestNothingInTheSourcesIsDead(t *testing.T) {
	reached := map[string]bool{}
	for _, key := range allShaders() {
		for name := range reachedFrom(syntaxOf(t, key)) {
			reached[name] = true
		}
	}
	paths, err := fs.Glob(kage.Files(), "*/*.kage")
	expect.NoError(t, err)
	for _, path := range paths {
		text, err := fs.ReadFile(kage.Files(), path)
		expect.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			keyword, rest, _ := strings.Cut(line, " ")
			name, _, _ := strings.Cut(strings.ReplaceAll(rest, "(", " "), " ")
			if slices.Contains([]string{"func", "var", "const"}, keyword) && !reached[name] && path != "lib/image.kage" {
				t.Errorf("no shader uses %s of %s", name, path)
			}
		}
	}
	owned := map[string]bool{}
	for _, effect := range render.Effects() {
		for name := range effect.Constants {
			expect.Equal(t, "a shader uses "+name, reached[name], true)
			expect.Equal(t, "two effects have "+name, owned[name], false)
			owned[name] = true
		}
	}
}
