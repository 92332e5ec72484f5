package manual

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/testutil/display"
	"github.com/squall/squall/internal/testutil/expect"
)

// mistCheck draws weather alone, and prints whether that has left anything on a clear image.
const mistCheck = `package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/plugin"
)

type game struct{}

func (game) Update() error {
	fx, _ := plugin.New(nil)
	for _, shades := range []int{0, 4} {
		view, screen, veil := fx.NewView(), ebiten.NewImage(64, 64), uint32(0)
		view.PixelArt.Shades = shades
		view.GeoM.Scale(0.1, 0.1)
		view.DrawWeather(screen)
		for i := range 64 {
			_, _, _, alpha := screen.At(i, i).RGBA()
			veil += alpha
		}
		fmt.Println(veil > 0)
	}
	return ebiten.Termination
}
func (game) Draw(*ebiten.Image)         {}
func (game) Layout(int, int) (int, int) { return 64, 64 }
func main()                             { _ = ebiten.RunGame(game{}) }
`

// The example is followed as a reader would, on an overlay of the checkout.
func TestTheWorkedExampleOfAnEffectDraws(t *testing.T) {
	const page = "docs/architecture.md"
	root, err := filepath.Abs(filepath.Join("..", ".."))
	expect.NoError(t, err)
	files := map[string]string{
		"kage/mist/mist.kage":          firstBlock(t, page, "kage"),
		"internal/render/mist/mist.go": string(firstProgram(t, page)),
		"internal/mistcheck/main.go":   mistCheck,
	}
	// The diff names a file, and then has each line to add after the one that it follows.
	var name, anchor string
	for line := range strings.Lines(firstBlock(t, page, "diff")) {
		switch line[0] {
		case '@':
			name = strings.Trim(line, "@ \n")
			text, err := os.ReadFile(filepath.Join(root, name))
			expect.NoError(t, err)
			files[name] = string(text)
		case '+':
			expect.Equal(t, "lines of "+name+" that are "+anchor, strings.Count(files[name], anchor), 1)
			files[name] = strings.Replace(files[name], anchor, anchor+line[1:], 1)
		default:
			anchor = line[1:]
		}
	}

	dir, overlay := t.TempDir(), struct{ Replace map[string]string }{map[string]string{}}
	for name, text := range files {
		write(t, filepath.Join(dir, name), []byte(text))
		overlay.Replace[filepath.Join(root, name)] = filepath.Join(dir, name)
	}
	listing, err := json.Marshal(overlay)
	expect.NoError(t, err)
	write(t, filepath.Join(dir, "overlay.json"), listing)
	run(t, root, nil, "go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", filepath.Join(dir, "check"), "./internal/mistcheck")

	output, err := display.Open(t, image.Pt(640, 480)).Command(filepath.Join(dir, "check")).Output()
	expect.NoError(t, err)
	expect.Equal(t, "mist shows in both variants", string(output), "true\ntrue\n")
}
