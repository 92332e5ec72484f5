package scene_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

// listOf returns a scene of so many components. Each # in one is its number.
func listOf(list string, count int, component string) []byte {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(component, "#", fmt.Sprint(i+1))
	}
	return fmt.Appendf(nil, `{"Version": 1, %q: [%s]}`, list, strings.Join(items, ","))
}

// mebibytesToOpen returns all that loading a scene and adding it to a world allocates.
func mebibytesToOpen(files fstest.MapFS) (float64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s, err := scene.Load(files, "a.json")
	if err == nil {
		world, _ := systems.NewWorld(nil)
		_, err = s.AddTo(world)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / (1 << 20), err
}

func TestWhatIsMadeFromOneImageIsShared(t *testing.T) {
	slope := func(side int) *fstest.MapFile {
		return &fstest.MapFile{Data: greyPNG(t, side, func(x, _ int) uint8 { return uint8(x * 255 / side) })}
	}
	files := fstest.MapFS{"large.png": slope(2048), "small.png": slope(512)}
	const area, pond = `"Area": {"X": #, "Width": 900, "Height": 900}`, `"Shape": {"Rect": {"Width": 9, "Height": 9}}, `
	for name, test := range map[string]struct{ list, component string }{
		"lakes at their own levels": {"Waters", `{` + pond + `"Depth": {"HeightMap": {"Image": "large.png", ` + area + `, "Black": -#, "White": 60}}}`},
		"masks by many paths":       {"Waters", `{"Shape": {"Mask": {"Image": "x#/../large.png", ` + area + `}}}`},
		"flows at their own speeds": {"Waters", `{` + pond + `"Current": {"FlowMap": {"Image": "large.png", ` + area + `, "Speed": #}}}`},
		"normal maps":               {"Waters", `{` + pond + `"Material": {"NormalMap": {"Image": "small.png"}}}`},
		"layers":                    {"CloudSeas", `{"Layer": {"Maps": {"Bottom": "small.png", "Top": "small.png", ` + area + `, "White": 9}}}`},
	} {
		var cost [2]float64
		for i, count := range []int{1, 50} {
			files["a.json"] = &fstest.MapFile{Data: listOf(test.list, count, test.component)}
			var err error
			cost[i], err = mebibytesToOpen(files)
			expect.NoError(t, err)
		}
		t.Logf("%s: %.1f MiB for one, %.1f for 50", name, cost[0], cost[1])
		expect.Under(t, name+": memory for 50 over that for one", cost[1]/cost[0], 1.6)
	}
}

func TestLakesOnOneTerrainKeepTheirOwnLevels(t *testing.T) {
	const lake = `{"Shape": {"Rect": {"X": #00, "Width": 90, "Height": 90}}, "Depth": {"HeightMap": {"Image": "bed.png", "Area": {"Width": 9, "Height": 9}, "Black": -#, "White": 25#}}}`
	s := open(t, fstest.MapFS{"a.json": {Data: listOf("Waters", 4, lake)}, "bed.png": {Data: flatBed(t, 0)}}, "a.json")
	world, _ := worldOf(t, s)
	for i := 1.0; i <= 4; i++ {
		sample, _ := world.Sample(c.Vec{100*i + 5, 5})
		expect.Near(t, "depth", sample.Depth, i, 1e-9)
	}
}

func TestScenesBeyondAnyNeedAreRefusedBeforeTheMemoryIsSpent(t *testing.T) {
	blank := &fstest.MapFile{Data: greyPNG(t, 4096, func(_, _ int) uint8 { return 255 })}
	files := fstest.MapFS{}
	for i := range 20 {
		files[fmt.Sprint(i+1, ".png")] = blank
		files[fmt.Sprint("specks", i+1, ".png")] = &fstest.MapFile{Data: greyPNG(t, 512, func(x, y int) uint8 { return uint8((x + y) % 2 * (255 - i)) })}
	}
	const area = `"Area": {"X": #, "Width": 900, "Height": 900}`
	for text, test := range map[string]struct {
		file []byte
		most float64
	}{
		"Waters[16].Shape: Image brings the total to 1088 MiB": {listOf("Waters", 20, `{"Shape": {"Mask": {"Image": "#.png", `+area+`}}}`), 10},
		"outline pieces, and the most is 16777216":             {listOf("Waters", 20, `{"Shape": {"Mask": {"Image": "specks#.png", `+area+`}}}`), 250},
		"Lightning[8]: Lightning.Shapes brings the total":      {listOf("Lightning", 999, `{"Fractal": {"Depth": 16, "Forks": 0}, "Shapes": [{"Keys": [[0,0,0]`+strings.Repeat(",[1,1,1]", 15)+`]}]}`), 40},
		"999 clouds, and the most is 256":                      {listOf("Storms", 999, `{"RingSpeeds": [0]}`), 10},
	} {
		files["a.json"] = &fstest.MapFile{Data: test.file}
		spent, err := mebibytesToOpen(files)
		expect.Error(t, err, text)
		expect.Under(t, text+": MiB spent", spent, test.most)
	}
}

func TestASceneThatDoesNotFitAddsNothing(t *testing.T) {
	s := &scene.Scene{Light: c.TimeOfDay(7), Waters: []c.Water{{Shape: c.Everywhere()}}}
	for range 200 {
		s.Storms = append(s.Storms, c.Supercell())
	}
	world, first := worldOf(t, s)
	_, err := s.AddTo(world)
	expect.Error(t, err, "Storms[56]: Storm brings the total to 257 clouds")
	expect.Equal(t, "waters", len(world.Snapshot().Waters), 1)
	first.Remove()
	_, err = s.AddTo(world)
	expect.NoError(t, err)
}
