package main

import (
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/internal/testutil/display"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
)

func windowSize() image.Point { return image.Pt(640, 360) }

// window is the example running on a display of its own, and worked with real input events.
type window struct {
	t       *testing.T
	display *display.Display
	id      string
	exited  chan error
	printed strings.Builder // to be read once it has exited
}

func openWindow(t *testing.T, args ...string) *window {
	if testing.Short() {
		t.Skip("is long")
	}
	w := &window{t: t, display: display.Open(t, windowSize()), exited: make(chan error, 1)}
	program := filepath.Join(t.TempDir(), "example")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	game := w.display.Command(program, append(args, "-size", fmt.Sprintf("%dx%d", windowSize().X, windowSize().Y))...)
	game.Stdout, game.Stderr = &w.printed, os.Stderr
	expect.NoError(t, game.Start())
	go func() { w.exited <- game.Wait() }()
	w.id = w.do("search --sync --onlyvisible --name ^Squall:")
	w.do("windowmove %s 0 0 windowfocus --sync %[1]s", w.id)
	return w
}

func (w *window) do(format string, args ...any) string {
	w.t.Helper()
	command := w.display.Command("timeout", append([]string{"120", "xdotool"}, strings.Fields(fmt.Sprintf(format, args...))...)...)
	output, err := command.CombinedOutput()
	if err != nil {
		w.t.Fatalf("xdotool %s: %v\n%s", format, err, output)
	}
	return strings.TrimSpace(string(output))
}

// await waits for the title, which tells what the program last did.
func (w *window) await(text string) {
	w.t.Helper()
	title := ""
	for range 3000 {
		if title = w.do("getwindowname %s", w.id); strings.Contains(title, text) {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	w.t.Fatalf("the title is %q, and never had %q", title, text)
}

// press holds keys down until they have had their effect, however slow the frames are.
func (w *window) press(keys, effect string) {
	w.t.Helper()
	w.do("keydown %s", keys)
	w.await(effect)
	w.do("keyup %s sleep 0.4", keys)
}

func (w *window) point(at components.Point) { w.do("mousemove %.0f %.0f sleep 0.4", at[0], at[1]) }

func (w *window) click(at components.Point, effect string) {
	w.t.Helper()
	w.point(at)
	w.do("mousedown 1")
	w.await(effect)
	w.do("mouseup 1 sleep 0.4")
}

func TestEditorWithRealInput(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.json")
	saved := func() *scene.Scene {
		s, err := scene.Load(os.DirFS(dir), "a.json")
		expect.NoError(t, err)
		return s
	}
	w := openWindow(t, "-edit", path)
	w.press("4", "started")
	w.press("ctrl+s", "a.json (saved)")
	eye := components.Vec{0, 22, 60}
	sight := components.Camera{Eye: eye, Target: eye.Add(components.Vec{0, math.Sin(-0.15), -math.Cos(0.15)})}.Projection(image.Rectangle{Max: windowSize()})
	joint, depth := sight.ToScreen(saved().Lightning[0].Shapes[0].Keys[1])

	w.point(joint)
	w.do("mousedown 1")
	w.await("chosen")
	joint = joint.Add(components.Point{-60, 10})
	w.point(joint)
	w.await("a.json* (moved)")
	w.do("mouseup 1")
	w.point(components.Point{100, 140})
	w.press("n", "added a shape")
	w.point(components.Point{60, 200})
	w.press("k", "added a key")
	w.point(joint)
	w.press("t", "attached")
	w.click(components.Point{510, 70}, "Sea")
	w.click(components.Point{480, 120}, "set WindSpeed")
	w.click(components.Point{462, 70}, "Look")
	w.click(components.Point{480, 186}, "picked Lava")
	w.press("ctrl+z", "undone")
	w.press("9", "Cloud")
	w.click(components.Point{320, 158}, "painted")
	w.press("ctrl+s", "a.json (saved)")

	got := saved()
	shapes := got.Lightning[0].Shapes
	expect.Near(t, "the dragged key's miss", shapes[0].Keys[1].Sub(sight.ToWorld(joint, depth)).Len(), 0, 0.3)
	expect.Equal(t, "the new shape", fmt.Sprint(len(shapes[1].Keys), shapes[1].Parent, shapes[1].ParentKey), "3trunk1")
	expect.Equal(t, "wind", got.Waters[0].Sea.WindSpeed, 15)
	expect.Equal(t, "the undone material", got.Waters[0].Material, components.Ocean())
	highest := 0.0
	for z := -330.0; z < -50; z += 2 {
		_, top := got.CloudSeas[0].Layer.At(components.Point{0, z})
		highest = max(highest, top)
	}
	expect.Over(t, "the painted top", highest, 7.1)

	outside := func(wind float64) {
		got.Waters[0].Sea.WindSpeed = wind
		expect.NoError(t, got.Save(path))
	}
	outside(3)
	w.await("a.json (reloaded)")
	expect.NoError(t, os.WriteFile(path, []byte(`{"Version": 1, "Wat`), 0o600))
	w.await("unexpected end")
	outside(4)
	w.await("a.json (reloaded)")
	w.click(components.Point{558, 70}, "Sky")
	w.click(components.Point{480, 164}, "set Rain")
	outside(5)
	w.await("a.json* (reload?)")
	w.press("r", "a.json (reloaded)")
	w.press("ctrl+z", "a.json* (undone)")
	outside(6)
	w.await("reload?")
	w.press("k", "kept")
	w.press("Escape", "Select")
	w.press("Escape", "close?")
	w.do("keydown s")
	expect.NoError(t, <-w.exited)
	expect.Equal(t, "wind and rain that were kept", [2]float64{saved().Waters[0].Sea.WindSpeed, saved().Weather.Now.Rain}, [2]float64{4, 0.5})
}

func TestEditorKeepsTheRestOfADragAfterASave(t *testing.T) {
	dir := t.TempDir()
	w := openWindow(t, "-edit", filepath.Join(dir, "a.json"))
	w.press("4", "started")
	for _, drag := range []struct {
		tab, from, to   components.Point
		tabName, effect string
	}{
		{components.Point{520, 15}, components.Point{320, 158}, components.Point{280, 158}, "Cloud", "painted"},
		{components.Point{510, 70}, components.Point{420, 120}, components.Point{480, 120}, "Sea", "set WindSpeed"},
	} {
		w.click(drag.tab, drag.tabName)
		w.point(drag.from)
		w.do("mousedown 1")
		w.await("a.json* (" + drag.effect)
		w.press("ctrl+s", "a.json (saved)")
		w.point(drag.to)
		w.await("a.json* (" + drag.effect)
		w.do("mouseup 1 sleep 0.4")
	}
	w.press("Escape", "Select")
	w.press("Escape", "close?")
	w.do("keydown s")
	expect.NoError(t, <-w.exited)
	saved, err := scene.Load(os.DirFS(dir), "a.json")
	expect.NoError(t, err)
	expect.Equal(t, "wind at the drag's end", saved.Waters[0].Sea.WindSpeed, 15)
}

// The editor's own tests try every tool. This one has the engine deliver a drag, typing and a chord.
func TestEditorMakesAPondAndPrintsItsGo(t *testing.T) {
	dir := t.TempDir()
	w := openWindow(t, "-edit", filepath.Join(dir, "a.json"))
	w.press("1", "started")
	w.click(components.Point{100, 15}, "Water")
	w.point(components.Point{60, 140})
	w.do("mousedown 1")
	w.await("dragging")
	w.point(components.Point{260, 240})
	w.do("mouseup 1")
	w.await("added a water")
	w.click(components.Point{600, 142}, "type Depth")
	w.do("type 7.5")
	w.press("Return", "set Depth")
	w.click(components.Point{462, 70}, "Look")
	w.click(components.Point{600, 164}, "picked Pixel")
	w.press("ctrl+c", "printed")
	w.press("ctrl+s", "a.json (saved)")
	w.press("Escape", "chose nothing")
	w.do("keydown Escape")
	expect.NoError(t, <-w.exited)

	saved, err := scene.Load(os.DirFS(dir), "a.json")
	expect.NoError(t, err)
	expect.Equal(t, "the printed Go", w.printed.String(), "material := components.Pixel()\n\n")
	expect.Equal(t, "material", saved.Waters[0].Material, components.Pixel())
	expect.Equal(t, "depth", saved.Waters[0].Depth.At(components.Point{}), 7.5)
	text, err := saved.Text()
	expect.NoError(t, err)
	expect.Equal(t, "has the dragged size", strings.Contains(strings.Join(strings.Fields(string(text)), ""), `"Width":200,"Height":100`), true)
}

func TestMenuOpensScenesByKeyAndByPointer(t *testing.T) {
	w := openWindow(t, "-scene", "cavern")
	w.await("cavern")
	w.do("key Escape sleep 1")
	w.press("2", "pond")
	w.point(components.Point{40, 335})
	w.do("click 1 sleep 1")
	item := (&game{size: windowSize()}).menuItem(2)
	w.click(components.Point{320, float64(item.Min.Y + 9)}, "cavern")
	w.do("key Escape sleep 1")
	w.press("b", "mine")
}
