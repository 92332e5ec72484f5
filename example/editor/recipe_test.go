package editor

import (
	"fmt"
	"go/format"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
)

// print returns the Go that Ctrl+C prints.
func (a *author) print() string {
	a.printed.Reset()
	a.chord(ebiten.KeyC)
	return strings.TrimSpace(a.printed.String())
}

func TestTheGoIsAConstructorAndWhatDiffers(t *testing.T) {
	a := begin(t, fromAbove)
	a.expectRefused("no water", func() { a.print() })
	a.addRect("Water", 3, 3, 9, 6)
	a.push("Look")
	for _, name := range []string{"Lake", "Pond", "Tropical", "Ocean", "Swamp", "Ice", "Pixel", "Overlay", "Acid", "Lava"} {
		a.push(name)
		expect.Equal(t, "Go", a.print(), "material := components."+name+"()")
	}
	a.pushStyle("Pixel")
	a.enter("Dither", "0.4")
	const lava = "material := components.Lava()\nmaterial.Style = components.StylePixel\nmaterial.Dither = 0.4"
	expect.Equal(t, "Go", a.print(), lava)
	a.find(lava, code)

	a.push("Pond")
	a.pushStyle("Toon")
	a.pushStyle("Natural")
	expect.Equal(t, "Go after a style and back", a.print(), "material := components.Pond()")

	a.push("Toon")
	a.enter("Glint", "0")
	a.enter("Shallow", "80c0ff")
	expect.Equal(t, "Go", a.print(), `material := components.Toon(
	color.RGBA{R: 128, G: 192, B: 255, A: 255},
	color.RGBA{R: 34, G: 110, B: 190, A: 255},
)
material.Glint = 0`)

	a.push("Pixel", "Drop the last")
	a.enter("Deep", "102040")
	a.printed.Reset()
	a.push("Print")
	expect.Equal(t, "Go", a.printed.String(), `material := components.Pixel(
	color.RGBA{R: 232, G: 252, B: 255, A: 255},
	color.RGBA{R: 104, G: 208, B: 232, A: 255},
	color.RGBA{R: 16, G: 32, B: 64, A: 255},
)

`)
}

func TestANormalMapIsNamedAndNotLeftOut(t *testing.T) {
	m := components.Pond()
	m.NormalMap = components.NewNormalMap(gputest.Paint(4, 4, func(x, _ int) color.RGBA { return rgb(uint8(100+20*x), 128, 255) }))
	expect.Equal(t, "has a reminder", strings.Contains(goFor(m), "\n// Set material.NormalMap"), true)
}

// boxes returns the labels of the panel's text boxes, scrolling through it.
func (a *author) boxes() (labels []string) {
	seen := map[string]bool{}
	a.hand.At = a.panel.box.Min
	for _, wheel := range []float64{100, -6, -6, -6, -6} {
		a.tick(input{wheel: wheel})
		for _, w := range a.widgets {
			if w.look == textBox && !seen[w.label] {
				seen[w.label], labels = true, append(labels, w.label)
			}
		}
	}
	return labels
}

// Each field that the Look tab has is edited in turn, from each preset, and all that is printed is built and run.
func TestTheGoCompilesToAnEqualMaterial(t *testing.T) {
	a := begin(t, sideOn)
	a.addRect("Water", 3, 3, 5, 5)
	a.push("Look")
	var program strings.Builder
	var want []string
	edited := map[string]bool{}
	take := func(m material, source string) {
		formatted, err := format.Source([]byte(source))
		expect.NoError(t, err)
		expect.Equal(t, "as gofmt has it", source, string(formatted))
		fmt.Fprintf(&program, "func() {\n%s\nfmt.Printf(\"%%#v\\n\", material)\n}()\n", source)
		want = append(want, fmt.Sprintf("%#v", m))
	}
	after := func(edit func()) {
		before := a.scene.Waters[0].Material
		edit()
		expect.Equal(t, a.status+" warns", a.warning, false)
		for _, name := range differences(before, a.scene.Waters[0].Material) {
			edited[name] = true
		}
		take(a.scene.Waters[0].Material, a.print())
	}
	for _, preset := range presets() {
		for _, style := range styleNames() {
			after(func() { a.push(preset.name) })
			after(func() { a.pushStyle(style) })
		}
		a.push(preset.name)
		for i, label := range a.boxes() {
			text := fmt.Sprint(0.1 + float64(i)/70)
			if len(a.find(label, textBox).text) == 6 && !strings.Contains(a.find(label, textBox).text, ".") {
				text = fmt.Sprintf("%06x", (0x3050f0+0x2a1503*i)&0xffffff)
			}
			after(func() { a.enter(label, text) })
		}
	}
	// A file can have what the panel cannot make.
	odd := components.Lava()
	odd.Tag, odd.DeepColor.A, odd.Ramp, odd.Style = -1e11, 0, components.Ramp{}, components.StyleNatural
	take(odd, goFor(odd))

	for _, field := range reflect.VisibleFields(reflect.TypeFor[material]()) {
		expect.Equal(t, field.Name+" was edited", edited[field.Name], field.Name != "Tag" && field.Name != "NormalMap")
	}
	file := filepath.Join(t.TempDir(), "main.go")
	const head = "package main\nimport (\n\"fmt\"\n\"image/color\"\n\"github.com/squall/squall/components\"\n)\nfunc main() {\n"
	expect.NoError(t, os.WriteFile(file, []byte(head+program.String()+"}\n"), 0o600))
	output, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	got := strings.Split(strings.TrimSpace(string(output)), "\n")
	expect.Equal(t, "materials", len(got), len(want))
	for i := range min(len(got), len(want)) {
		expect.Equal(t, "the built material", got[i], want[i])
	}
}
