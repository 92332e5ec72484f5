package scene_test

import (
	"bytes"
	"encoding/json"
	"image/color"
	"io/fs"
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

func read(t expect.Reporter, name string) []byte {
	data, err := os.ReadFile(name)
	expect.NoError(t, err)
	return data
}

func load(t expect.Reporter, text string) (*scene.Scene, error) {
	return scene.Load(fstest.MapFS{"levels/a.json": {Data: []byte(text)}, "levels/slope.png": {Data: read(t, "testdata/slope.png")}}, "levels/a.json")
}

func textOf(t expect.Reporter, s *scene.Scene) string {
	t.Helper()
	text, err := s.Text()
	expect.NoError(t, err)
	return string(text)
}

func worldOf(t expect.Reporter, s *scene.Scene) (*systems.World, *scene.Added) {
	world, err := systems.NewWorld(&systems.Options{Space: s.Space, OnError: func(err error) { t.Errorf("%v", err) }})
	expect.NoError(t, err)
	added, err := s.AddTo(world)
	expect.NoError(t, err)
	return world, added
}

// Every release must pass this with the file as it is.
func TestVersion1OpensWhole(t *testing.T) {
	s, err := scene.Load(os.DirFS("testdata"), "version1.json")
	expect.NoError(t, err)
	expect.Equal(t, "space", s.Space, c.World3D(2))
	expect.Equal(t, "sun", s.Light.Sun, color.RGBA{R: 255, G: 240, B: 208, A: 255})
	expect.Equal(t, "weather", *s.Weather, c.Weather{
		Now:  c.Conditions{WindSpeed: 6, WindDirection: 1, Cover: 0.3, Rain: 0.1, Lightning: 2},
		Next: c.Conditions{WindSpeed: 18, Cover: 1}, Remaining: 60, Focus: c.Vec{1, 0, 2}, Reach: 900,
	})
	expect.Equal(t, "seed", s.Waters[0].Sea.Seed, 1<<64-1)
	foamless := c.Lake()
	foamless.Foam = 0
	expect.Equal(t, "a material with one field given", s.Waters[1].Material, foamless)
	expect.Equal(t, "fork", s.Lightning[0].Shapes[0].Parent, "trunk")
	expect.Equal(t, "an annulus's speed", s.Storms[0].RingSpeeds[1], 0.01)
	_, top := s.CloudSeas[0].Layer.At(c.Point{300, -700})
	expect.Equal(t, "painted height", top, 45.5)

	world, added := worldOf(t, s)
	for at, want := range map[c.Vec]int{{0, 0, 0}: 0, {105, 0, 9}: 1, {130, 0, 12}: 2, {130, 0, 3}: 0, {152, 0, 2}: 3, {156, 0, 2}: 0, {174, 0, 7}: 4, {192, 0, 2}: 5} {
		sample, _ := world.Sample(at)
		expect.Equal(t, "water", sample.Water, added.Waters[want].ID())
	}
	middle, _ := world.Sample(c.Vec{})
	river, _ := world.Sample(c.Vec{130, 0, 12})
	expect.Near(t, "depth in the height map's middle", middle.Depth, 5, 0.01)
	expect.Equal(t, "depth and current from grids", [2]float64{river.Depth, river.Velocity.Z()}, [2]float64{4, -4})

	s.Capture(world)
	saved := textOf(t, s)
	expect.Equal(t, "images still named by path", strings.Count(saved, "slope.png"), 6)
	again, err := load(t, saved)
	expect.NoError(t, err)
	expect.Equal(t, "a second save", textOf(t, again), saved)
	added.Remove()
	s.Capture(world)
	expect.Equal(t, "what is left", len(s.Waters)+len(s.Lightning)+len(s.Storms)+len(s.CloudSeas), 0)
}

// The images in this file were made from the manual's description, and not by Save.
func TestVersion2OpensWhole(t *testing.T) {
	s, err := scene.Load(os.DirFS("testdata"), "version2.json")
	expect.NoError(t, err)
	world, added := worldOf(t, s)
	for at, want := range map[c.Vec]int{{2, 0, 2}: 1, {6, 0, 2}: 0, {6, 0, 6}: 1, {22, 0, 5}: 2, {25, 0, 5}: 0, {45, 0, 5}: 3} {
		sample, _ := world.Sample(at)
		expect.Equal(t, "water", sample.Water, added.Waters[want].ID())
	}
	for z, want := range map[float64]float64{1: 2 * (3 - 1), 9: 2 * (5 - 1)} {
		sample, _ := world.Sample(c.Vec{45, 0, z})
		expect.Near(t, "depth from a strip", sample.Depth, want, 1e-6)
	}
	s.Capture(world)
	var saved struct {
		Waters []struct {
			History struct{ Eased, Fading, Rising struct{ WindSpeed float64 } }
		}
	}
	expect.NoError(t, json.Unmarshal([]byte(textOf(t, s)), &saved))
	sea := saved.Waters[0].History
	expect.Equal(t, "winds of a sea caught rising", [3]float64{sea.Fading.WindSpeed, sea.Eased.WindSpeed, sea.Rising.WindSpeed}, [3]float64{6, 9.3, 12})
}

func TestFilesFromWindowsLoadAlike(t *testing.T) {
	plain := string(read(t, "testdata/version1.json"))
	want, err := load(t, plain)
	expect.NoError(t, err)
	got, err := load(t, "\ufeff"+strings.NewReplacer("\n", "\r\n", `"slope.png"`, `"..\\levels\\slope.png"`).Replace(plain))
	expect.NoError(t, err)
	expect.Equal(t, "scene", strings.ReplaceAll(textOf(t, got), `..\\levels\\`, ""), textOf(t, want))
}

func TestBadFilesNameThePlace(t *testing.T) {
	water := func(text string) string {
		return "{\"Version\": 1,\n\"Waters\": [{\"Shape\": {\"Everywhere\": true},\n" + text + "}]}"
	}
	for text, want := range map[string]string{
		water(`"Material": {"Fom": 1}`):                  `a.json:3:14: Waters[0].Material: has no field "Fom": use one of Style,`,
		water(`"Material": {"Foam": "1"}`):               `a.json:3:22: Waters[0].Material.Foam: must be a number`,
		water(`"Material": {"Foam": null}`):              `Material.Foam: must be a number`,
		water(`"Material": {"Foam": 9}`):                 `a.json:3:13: Waters[0].Material: Material.Foam is 9`,
		water(`"Material": {"Foam": 1, "Foam": 0}`):      `has "Foam" twice`,
		water(`"Material": {"DeepColor": "blue"}`):       `DeepColor: is "blue"`,
		water(`"Position": [1, 2, 3, 4]`):                `Position: has 4 numbers: give it 3`,
		water(`"Sea": {"Seed": 1.5}`):                    `Sea.Seed: must be a whole number`,
		water(`"Depth": {}`):                             `needs exactly one of Shelf, HeightMap, Grid`,
		water(`"Depth": {"HeightMap": {"Image": "x"}}`):  `Depth: open levels/x: file does not exist`,
		water(`"Depth": {"HeightMap": {"Image": "/x"}}`): `names the image "/x"`,
		water(`"Depth": {"Grid": {"Area": {"Width": 1, "Height": 1}, "Values": [[1, 2], [3]]}}`): `Values[1]'s length is 1`,
		water(`"Position": [1, 2, 3],`):  `a.json:3:23: invalid character '}'`,
		water(`"Sea": {}`)[:40]:          `a.json:2:25: unexpected end`,
		`{"Fog": 1, "Version": 3}`:       `Version is 3, and this Squall reads up to 2`,
		`{"Waters": []}`:                 `Version is missing`,
		`{"Version": 1, "Waters": [{}]}`: `Waters[0]: has no Shape`,
		`{"Version": 1, "Scene": {}}`:    `has no field "Scene"`,
		`{"Version": 1} {}`:              `a.json:1:16: invalid character`,
		`[]`:                             `the file: must be an object`,
		"":                               `unexpected end`,
		"\xff\xfe{\x00}\x00":             `not UTF-8`,
		`{"Version": 1, "Lightning": [{"Shapes": [{"Name": "a", "Keys": []}]}]}`: `1:30: Lightning[0]: Lightning.Shapes[0] ("a") has 0 keys`,
	} {
		_, err := load(t, text)
		expect.Error(t, err, want)
	}
}

// unread is a file that claims to be huge, and must not be read.
type unread struct{ fs.File }

func (u unread) Open(string) (fs.File, error) { return u, nil }
func (unread) Read([]byte) (int, error)       { return 0, fs.ErrInvalid }

func TestHugeFilesAreRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "huge.json"))
	expect.NoError(t, err)
	expect.NoError(t, file.Truncate(scene.MaxFileSize+1))
	_, err = scene.Load(unread{file}, "huge.json")
	expect.Error(t, err, "huge.json is over the limit of 64 MiB")
}

func TestBadScenesTouchNeitherTheWorldNorTheFile(t *testing.T) {
	good := &scene.Scene{Waters: []c.Water{{Shape: c.Rect(0, 0, 9, 9)}}}
	world, _ := worldOf(t, good)
	dir := t.TempDir()
	path, link := filepath.Join(dir, "a.json"), filepath.Join(dir, "link.json")
	expect.NoError(t, os.WriteFile(path, nil, 0o600))
	expect.NoError(t, os.Symlink(path, link))
	expect.NoError(t, good.Save(link))
	saved := read(t, path)
	expect.Equal(t, "the linked file", string(saved), textOf(t, good))

	bad := good.Clone()
	bad.Light, bad.Storms = c.TimeOfDay(7), []c.Storm{{RingSpeeds: []float64{99}}}
	_, err := bad.AddTo(world)
	expect.Error(t, err, "Storms[0]: Storm.RingSpeeds[0] is 99")
	_, err = (&scene.Scene{Space: c.SideOn(8)}).AddTo(world)
	expect.Error(t, err, "make the plugin with the scene's")
	expect.Error(t, bad.Save(path), "is 99")
	expect.NoError(t, os.Mkdir(filepath.Join(dir, "taken"), 0o700))
	expect.Error(t, good.Save(filepath.Join(dir, "taken")), "taken")

	var running scene.Scene
	running.Capture(world)
	info, _ := os.Stat(path)
	entries, _ := os.ReadDir(dir)
	expect.Equal(t, "the world", len(running.Waters) == 1 && running.Light == c.Daylight(), true)
	expect.Equal(t, "the file and its mode", bytes.Equal(read(t, path), saved) && info.Mode().Perm() == 0o600, true)
	expect.Equal(t, "files in the folder", len(entries), 3)
}

// Whatever loads must run, and must save to something that loads as the same.
func FuzzLoad(f *testing.F) {
	f.Add(string(read(f, "testdata/version1.json")))
	f.Add(string(read(f, "testdata/version2.json")))
	f.Add(string(read(f, "testdata/level.json")))
	f.Add(`{"Version": 1, "Waters": [{"Shape": {"Cells": {"Size": 4, "Rows": ["~."]}}, "Material": {}}], "Weather": {}}`)
	f.Add(`{"Version": 1, "CloudSeas": [{"Layer": {"Grid": {"Area": {"Width": 8, "Height": 4}, "Bottom": [[0]], "Top": [[3]]}}}]}`)
	var cache systems.Cache
	f.Fuzz(func(t *testing.T, text string) {
		s, err := load(t, text)
		if err != nil {
			expect.Error(t, err, "a.json")
			return
		}
		saved := textOf(t, s)
		again, err := load(t, saved)
		expect.NoError(t, err)
		expect.Equal(t, "a second save", textOf(t, again), saved)
		world, err := systems.NewWorld(&systems.Options{Space: s.Space, Cache: &cache, RippleCapacity: 8, OnError: func(err error) { t.Error(err) }})
		expect.NoError(t, err)
		_, err = s.AddTo(world)
		expect.NoError(t, err)
		world.Update(0.1)
	})
}

func TestViscosityIsSaved(t *testing.T) {
	saved := scene.Scene{Space: c.TopDown(32), Waters: []c.Water{{Shape: c.Rect(0, 0, 90, 90), Material: c.Ice()}}}
	loaded, err := load(t, textOf(t, &saved))
	expect.NoError(t, err)
	expect.Equal(t, "material", loaded.Waters[0].Material, c.Ice())
}

func TestASwellAndAStormsRainAreSaved(t *testing.T) {
	swell, storm := c.Swell{Height: 2.5, Period: 9, Direction: 1.25}, c.Supercell()
	storm.Rain = 0.375
	world, _ := worldOf(t, &scene.Scene{Space: c.World3D(1), Waters: []c.Water{{Shape: c.Everywhere(), Sea: c.Sea{Swell: swell}}}, Storms: []c.Storm{storm}})
	loaded, err := load(t, saveOf(t, world))
	expect.NoError(t, err)
	expect.Equal(t, "swell", loaded.Waters[0].Sea.Swell, swell)
	expect.Equal(t, "rain", loaded.Storms[0].Rain, 0.375)
}
