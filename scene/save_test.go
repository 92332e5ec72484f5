package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

func greyPNG(t expect.Reporter, side int, shade func(x, y int) uint8) []byte {
	img, file := image.NewGray(image.Rect(0, 0, side, side)), &bytes.Buffer{}
	for i := range img.Pix {
		img.Pix[i] = shade(i%side, i/side)
	}
	expect.NoError(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, img))
	return file.Bytes()
}

// flatBed is a height map that lakeOn takes to be so many metres deep.
func flatBed(t expect.Reporter, metres uint8) []byte {
	return greyPNG(t, 2, func(_, _ int) uint8 { return metres })
}

func lakeOn(image string) []byte {
	return fmt.Appendf(nil, `{"Version": 1, "Waters": [{"Shape": {"Everywhere": true},
		"Depth": {"HeightMap": {"Image": %q, "Area": {"Width": 9, "Height": 9}, "White": -255}}}]}`, image)
}

func open(t *testing.T, files fs.FS, name string) *scene.Scene {
	t.Helper()
	s, err := scene.Load(files, name)
	expect.NoError(t, err)
	return s
}

func depthIn(t *testing.T, folder, name string) float64 {
	t.Helper()
	world, _ := worldOf(t, open(t, os.DirFS(folder), name))
	sample, _ := world.Sample(c.Vec{})
	return math.Round(sample.Depth)
}

func filesIn(t *testing.T, folder string) (names []string) {
	expect.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestSaveBringsItsImages(t *testing.T) {
	for name, want := range map[string]string{"bed.png": "bed.png", `art\deep\bed.png`: "art/deep/bed.png", "../art/bed.png": "bed-", "b.json": "b-"} {
		files := fstest.MapFS{"levels/a.json": {Data: lakeOn(name)}, filepath.Join("levels", strings.ReplaceAll(name, `\`, "/")): {Data: flatBed(t, 7)}}
		root := t.TempDir()
		folder := filepath.Join(root, "saves")
		expect.NoError(t, os.Mkdir(folder, 0o700))
		for range 2 {
			expect.NoError(t, open(t, files, "levels/a.json").Save(filepath.Join(folder, "b.json")))
		}
		expect.Equal(t, name+": depth", depthIn(t, folder, "b.json"), 7)
		written := filesIn(t, root)
		expect.Equal(t, fmt.Sprint("two files, one of them ", want, ", in ", written), len(written) == 2 && strings.Contains(fmt.Sprint(written), "saves/"+want), true)
	}
}

func TestSaveNeverReplacesAnImage(t *testing.T) {
	folder := t.TempDir()
	for _, metres := range []uint8{3, 5, 3} {
		s := open(t, fstest.MapFS{"a.json": {Data: lakeOn("bed.png")}, "bed.png": {Data: flatBed(t, metres)}}, "a.json")
		expect.NoError(t, s.Save(filepath.Join(folder, fmt.Sprint(metres, ".json"))))
	}
	expect.Equal(t, "depths", [2]float64{depthIn(t, folder, "3.json"), depthIn(t, folder, "5.json")}, [2]float64{3, 5})
	expect.Equal(t, "files", len(filesIn(t, folder)), 4)
}

func TestSavingInPlaceKeepsAPathThatLeavesTheFolder(t *testing.T) {
	root := t.TempDir()
	expect.NoError(t, os.CopyFS(root, fstest.MapFS{"levels/a.json": {Data: lakeOn("../art/bed.png")}, "art/bed.png": {Data: flatBed(t, 7)}}))
	expect.NoError(t, open(t, os.DirFS(root), "levels/a.json").Save(filepath.Join(root, "levels", "a.json")))
	expect.Equal(t, "files", fmt.Sprint(filesIn(t, root)), "[art/bed.png levels/a.json]")
	expect.Equal(t, "depth", depthIn(t, root, "levels/a.json"), 7)
}

func TestSaveThroughALinkLoadsByBothNamesOrLeavesNothing(t *testing.T) {
	s := open(t, fstest.MapFS{"a.json": {Data: lakeOn("art/bed.png")}, "art/bed.png": {Data: flatBed(t, 7)}}, "a.json")
	here, there := t.TempDir(), t.TempDir()
	expect.NoError(t, os.Mkdir(filepath.Join(here, "folder.json"), 0o700))
	expect.Error(t, s.Save(filepath.Join(here, "folder.json")), "folder.json")
	expect.Error(t, s.Save(filepath.Join(here, "missing", "a.json")), "missing")
	left, _ := os.ReadDir(here)
	expect.Equal(t, "entries after failures", len(left), 1)

	expect.NoError(t, os.Symlink(filepath.Join(there, "real.json"), filepath.Join(here, "link.json")))
	expect.NoError(t, s.Save(filepath.Join(here, "link.json")))
	expect.Equal(t, "depths", [2]float64{depthIn(t, here, "link.json"), depthIn(t, there, "real.json")}, [2]float64{7, 7})
}

// expectSaved saves and loads a scene, and compares the two worlds over a square.
func expectSaved(t *testing.T, s *scene.Scene, side float64) (loaded *scene.Scene, folder string) {
	t.Helper()
	folder = t.TempDir()
	expect.NoError(t, s.Save(filepath.Join(folder, "a.json")))
	loaded = open(t, os.DirFS(folder), "a.json")
	want, _ := worldOf(t, s)
	got, _ := worldOf(t, loaded)
	random, wet := rand.New(rand.NewPCG(1, 2)), 0.0
	for range 2000 {
		at := c.Vec{side * random.Float64(), side * random.Float64()}
		a, _ := want.Sample(at)
		b, isWet := got.Sample(at)
		expect.Equal(t, "sample", b, a)
		if isWet {
			wet++
		}
	}
	expect.Over(t, "wet samples", wet, 100)
	return loaded, folder
}

func TestSaveTakesWhatIsLarge(t *testing.T) {
	area, random := c.Area{Width: 1000, Height: 1000}, rand.New(rand.NewPCG(3, 4))
	circle := func(points int, radius float64) (outline []c.Point) {
		for i := range points {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
			outline = append(outline, c.Point{500 + radius*cos, 500 + radius*sin})
		}
		return outline
	}
	shared := c.Water{
		Shape:   c.Polygon(circle(60000, 480), circle(5000, 99)),
		Depth:   c.DepthFunc(area, 1, func(x, y float64) float64 { return 3 + 4*math.Sin(x/40)*math.Cos(y/70) }),
		Current: c.FlowFunc(area, 1.5, func(x, y float64) c.Point { return c.Point{math.Sin(y / 9), x / 999} }),
	}
	t.Run("tiles", func(t *testing.T) {
		tiles := c.Cells(c.MaxGridSide, c.MaxGridSide, 0.125, func(col, row int) bool { return (col/700+row/300)%3 > 0 })
		expectSaved(t, &scene.Scene{Waters: []c.Water{{Shape: tiles}}}, 1024)
	})
	t.Run("shared by many waters", func(t *testing.T) {
		s := &scene.Scene{}
		for range 30 {
			s.Waters = append(s.Waters, shared)
		}
		loaded, folder := expectSaved(t, s, 1000)
		expect.Equal(t, "they share it still", loaded.Waters[29].Depth == loaded.Waters[0].Depth && loaded.Waters[29].Shape == loaded.Waters[28].Shape, true)
		expect.Equal(t, "Text is the file", textOf(t, loaded) == string(read(t, filepath.Join(folder, "a.json"))), true)
	})
	t.Run("more than a file holds", func(t *testing.T) {
		s := &scene.Scene{Waters: []c.Water{{Shape: c.Everywhere(), Depth: c.DepthFunc(area, 0.33, func(_, _ float64) float64 { return math.Exp2(9 * random.Float64()) })}}}
		_, folder := expectSaved(t, s, 1000)
		expect.Over(t, "files", float64(len(filesIn(t, folder))), 1)
		_, err := s.Text()
		expect.Error(t, err, "use Save")
	})
	t.Run("keys of lightning", func(t *testing.T) {
		bolt := c.Lightning{Fractal: c.Fractal{Seed: 1}, Shapes: []c.BoltShape{{Keys: make([]c.Vec, 70000)}}}
		loaded, _ := expectSaved(t, &scene.Scene{Waters: []c.Water{{Shape: c.Everywhere()}}, Lightning: []c.Lightning{bolt}}, 1)
		expect.Equal(t, "keys", len(loaded.Lightning[0].Shapes[0].Keys), 70000)
	})
}

// Subtracting one corner from another would put these past their limits.
func TestSaveTakesAreasAtTheLimits(t *testing.T) {
	thin := c.Area{X: 1e6, Y: -3e9, Width: 0.001, Height: 0.001}
	expectSaved(t, &scene.Scene{Waters: []c.Water{
		{Shape: c.Rect(1e12, 1e12, 1e12, 1e12)},
		{Shape: c.Everywhere(), Depth: c.DepthFunc(thin, 1, func(_, _ float64) float64 { return c.MaxDepth })},
	}}, 9)
}

func TestASceneBringsItsWeatherAndTakesItAway(t *testing.T) {
	world, _ := worldOf(t, &scene.Scene{})
	expect.NoError(t, world.SetWeather(c.Calm(), 0))
	added, err := (&scene.Scene{Weather: &c.Weather{Now: c.Downpour()}}).AddTo(world)
	expect.NoError(t, err)
	world.Update(1)
	expect.Equal(t, "with the scene", world.Weather().Get().Now, c.Downpour())
	added.Remove()
	expect.Equal(t, "without it", world.Weather().Get().Now, c.Calm())
}

func TestCaptureKeepsWhatIsAuthoredInItsOrder(t *testing.T) {
	keys := []c.BoltShape{{Keys: []c.Vec{{}, {9, 9}}}}
	level := &scene.Scene{Weather: &c.Weather{}, Lightning: []c.Lightning{
		{Width: 1, Shapes: keys}, {Width: 2, Shapes: keys, Age: -60, RemoveWhenDone: true}, {Width: 3}, {Width: 4, Shapes: keys, RemoveWhenDone: true},
	}}
	world, err := systems.NewWorld(&systems.Options{OnError: func(error) {}})
	expect.NoError(t, err)
	added, err := level.AddTo(world)
	expect.NoError(t, err)
	var strikes [2]systems.Handle[c.Lightning]
	for i := range strikes {
		strikes[i], err = world.Strike(c.Vec{}, c.Vec{9})
		expect.NoError(t, err)
	}
	strikes[1].Get().Width, strikes[1].Get().Age = 5, -9
	added.Lightning[0].Remove()
	world.Update(0.1)
	added.Weather.Get().Now.Rain = 7
	level.Capture(world)
	var widths []float64
	for _, bolt := range level.Lightning {
		widths = append(widths, bolt.Width)
	}
	expect.Equal(t, "bolts", fmt.Sprint(widths), "[2 3 4 5]")
	expect.Error(t, level.Validate(), "Weather.Now.Rain is 7")
}

func TestALoadedSceneHasItsDefaults(t *testing.T) {
	s, err := load(t, `{"Version": 1, "Waters": [{"Shape": {"Everywhere": true}}], "Storms": [{"RingSpeeds": [0]}]}`)
	expect.NoError(t, err)
	expect.Equal(t, "defaults", s.Light == c.Daylight() && s.Waters[0].Material == c.Lake() && s.Waters[0].Sea.Waves == c.NaturalWaves() && s.Storms[0].Cloud == c.Cumulus(), true)
}
