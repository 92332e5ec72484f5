package render_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/kage"
	"github.com/squall/squall/systems"
)

// uniformsOf returns each uniform's scalar type and count, such as "float×3", and which of them
// Fragment can reach.
func uniformsOf(t *testing.T, source []byte) (declared map[string]string, used map[string]bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	expect.NoError(t, err)
	declared, used = map[string]string{}, map[string]bool{}
	functions := map[string]*ast.FuncDecl{}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			functions[d.Name.Name] = d
		case *ast.GenDecl:
			if d.Tok == token.VAR {
				spec := d.Specs[0].(*ast.ValueSpec)
				declared[spec.Names[0].Name] = scalarsOf(types.ExprString(spec.Type))
			}
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && !used[name.Name] {
			if used[name.Name] = true; functions[name.Name] != nil {
				ast.Inspect(functions[name.Name], visit)
			}
		}
		return true
	}
	visit(ast.NewIdent("Fragment"))
	return declared, used
}

func scalarsOf(kind string) string {
	count := 1
	if length, element, isArray := strings.Cut(strings.TrimPrefix(kind, "["), "]"); isArray {
		count, _ = strconv.Atoi(length)
		kind = element
	}
	if strings.Contains(kind, "vec") {
		count *= int(kind[len(kind)-1] - '0')
	}
	if kind[0] == 'i' {
		return "int×" + strconv.Itoa(count)
	}
	return "float×" + strconv.Itoa(count)
}

func drawWithEveryProgram(t *testing.T) {
	for _, space := range []components.Space{components.TopDown(32), components.SideOn(32)} {
		for gap, wind := range map[int]float64{-1: 0, 38: 8} {
			shape := components.Cells(40, 40, 16, func(col, _ int) bool { return col != gap })
			b := newBench(t, systems.Options{Space: space}, components.Water{Shape: shape, Sea: components.Sea{WindSpeed: wind}}, 400, 400)
			_, err := b.AddBody(components.Body{Position: components.Vec{99, 99}, Size: components.Vec{30, 30}, Floats: true, Velocity: components.Vec{25 * wind}})
			expect.NoError(t, err)
			b.Splash(components.Vec{50, 50}, 3)
			b.Update(1)
			b.Splash(components.Vec{50, 50}, 3)
			b.Update(0.2)
			for _, settings := range []render.Settings{{}, {PixelSize: 2}, {Debug: render.DebugDepth}, {Debug: render.DebugSlots}} {
				settings.Camera = geom.Scale(1)
				b.draw(settings)
			}
		}
	}
}

func drawEvery3DProgram(t *testing.T) {
	b := newBench(t, systems.Options{Space: components.World3D(1)}, components.Water{Shape: components.Everywhere(), Sea: components.Sea{WindSpeed: 2}}, 60, 40)
	_, noSea := b.AddCloudSea(components.CloudSea{Layer: components.LayerFunc(components.Area{X: -9, Y: -19, Width: 18, Height: 18}, 1, func(_, _ float64) (float64, float64) { return 1, 3 })})
	_, noBolt := b.Strike(components.Vec{0, 3, -9}, components.Vec{0, 0, -9})
	expect.NoError(t, errors.Join(noSea, noBolt, b.SetWeather(components.Conditions{WindSpeed: 2, Cover: 1, Rain: 1}, 0)))
	b.Splash(components.Vec{0, 0, -2}, 3)
	b.Update(0.3)
	depth := render.Depth{Image: ebiten.NewImage(60, 40), Far: 99}
	for _, settings := range []render.Settings{
		{Depth: depth, WaterDepth: ebiten.NewImage(60, 40)}, {Shades: 4, Sprites: ebiten.NewImage(60, 40)}, {Debug: render.DebugDepth, Sky: ebiten.NewImage(8, 4)},
	} {
		settings.Perspective = components.Camera{Target: components.Vec{0, 0, -1}}
		b.draw(settings)
	}
}

// Fault 14: the engine does not check uniforms, and a misspelt or mistyped one reads as zero.
func TestUniformsMatchTheShaders(t *testing.T) {
	drawWithEveryProgram(t)
	drawEvery3DProgram(t)
	for id := range kage.Programs {
		declared, used := uniformsOf(t, id.Source())
		set := cache.UniformsSet(id)
		for name, value := range set {
			got := "neither floats nor ints"
			switch values := value.(type) {
			case []float32:
				got = "float×" + strconv.Itoa(len(values))
			case []int:
				got = "int×" + strconv.Itoa(len(values))
			}
			expect.Equal(t, name+" of "+id.String(), got, declared[name])
		}
		for name := range declared {
			if used[name] && set[name] == nil {
				t.Errorf("%s of %v is never set", name, id)
			}
		}
	}
}
