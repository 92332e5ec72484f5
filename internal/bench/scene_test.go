package bench

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

func hills(x, y float64) float64 { return math.Sin(x/300) * math.Cos(y/270) }

func hillsFile(b *testing.B, side int) *fstest.MapFile {
	img := image.NewGray(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		img.Pix[i] = uint8(127.5 + 127*hills(float64(i%side), float64(i/side)))
	}
	var file bytes.Buffer
	expect.NoError(b, png.Encode(&file, img))
	return &fstest.MapFile{Data: file.Bytes()}
}

// BenchmarkOpen loads a scene whose waters all name one image, and adds it to a world.
func BenchmarkOpen(b *testing.B) {
	const area = `"Image": "hills.png", "Area": {"X": #, "Width": 8000, "Height": 8000}`
	for _, test := range []struct {
		name, water string
		side        int
	}{
		{"terrain", `{"Shape": {"Rect": {"X": #, "Width": 99, "Height": 99}}, "Depth": {"HeightMap": {` + area + `, "Black": -#, "White": 9}}}`, 2048},
		{"mask", `{"Shape": {"Mask": {` + area + `}}}`, 8192},
	} {
		for _, count := range []int{1, 50} {
			b.Run(fmt.Sprintf("%s/waters=%d", test.name, count), func(b *testing.B) {
				waters := make([]string, count)
				for i := range waters {
					waters[i] = strings.ReplaceAll(test.water, "#", fmt.Sprint(i+9))
				}
				files := fstest.MapFS{"hills.png": hillsFile(b, test.side), "a.json": {Data: fmt.Appendf(nil, `{"Version": 1, "Waters": [%s]}`, strings.Join(waters, ","))}}
				b.ReportAllocs()
				for b.Loop() {
					level, err := scene.Load(files, "a.json")
					expect.NoError(b, err)
					world, err := systems.NewWorld(nil)
					expect.NoError(b, err)
					_, err = level.AddTo(world)
					expect.NoError(b, err)
				}
			})
		}
	}
}

// BenchmarkPacked saves and loads a depth made in code.
func BenchmarkPacked(b *testing.B) {
	for _, side := range []float64{1024, 8192} {
		b.Run(fmt.Sprintf("side=%v", side), func(b *testing.B) {
			depth := components.DepthFunc(components.Area{Width: side - 1, Height: side - 1}, 1, hills)
			level := scene.Scene{Waters: []components.Water{{Shape: components.Everywhere(), Depth: depth}}}
			b.Run("save", func(b *testing.B) {
				for b.Loop() {
					expect.NoError(b, level.Save(filepath.Join(b.TempDir(), "a.json")))
				}
			})
			folder := b.TempDir()
			expect.NoError(b, level.Save(filepath.Join(folder, "a.json")))
			b.Run("load", func(b *testing.B) {
				for b.Loop() {
					_, err := scene.Load(os.DirFS(folder), "a.json")
					expect.NoError(b, err)
				}
			})
		})
	}
}
