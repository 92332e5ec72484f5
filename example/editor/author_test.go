package editor

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/scene"
)

func TestMain(m *testing.M) { gputest.Main(m) }

// The answers to the question that a new file asks.
const (
	fromAbove = "From above"
	sideOn    = "Side-on"
	onLand    = "In 3D, on land"
)

func inEverySpace(t *testing.T, test func(a *author)) {
	for _, start := range []string{fromAbove, sideOn, onLand} {
		t.Run(start, func(t *testing.T) { test(begin(t, start)) })
	}
}

// author works an editor through its input alone. Positions on the map are in metres.
type author struct {
	*Editor
	t       *testing.T
	printed bytes.Buffer
	hand    hud.Pointer
}

func openFile(t *testing.T, path string, size image.Point) *author {
	h, err := hud.New()
	expect.NoError(t, err)
	a := &author{t: t}
	a.Editor, err = New(path, h, &a.printed)
	expect.NoError(t, err)
	t.Cleanup(func() {
		a.fx.Close()
		a.cache.Close()
	})
	a.Layout(size.X, size.Y)
	a.tick(input{})
	return a
}

func begin(t *testing.T, start string) *author {
	a := openFile(t, filepath.Join(t.TempDir(), "a.json"), image.Pt(960, 540))
	a.push(start)
	return a
}

func openScene(t *testing.T, s *scene.Scene) *author {
	path := filepath.Join(t.TempDir(), "a.json")
	expect.NoError(t, s.Save(path))
	return openFile(t, path, image.Pt(960, 540))
}

func (a *author) tick(in input) {
	in.Pointer = a.hand
	a.step(in)
	a.hand.Pressed = false
}

func (a *author) key(keys ...ebiten.Key) {
	for _, key := range keys {
		a.tick(input{keys: []ebiten.Key{key}})
	}
}

func (a *author) chord(key ebiten.Key) { a.tick(input{keys: []ebiten.Key{key}, control: true}) }

func (a *author) hover(pixel image.Point) {
	a.hand.At = pixel
	a.tick(input{})
}

func (a *author) down(pixel image.Point) {
	a.hand.Pressed, a.hand.Held = true, true
	a.hover(pixel)
}

func (a *author) up() {
	a.hand.Held = false
	a.tick(input{})
}

// drag presses at the first pixel, and lets go at the last. With one it is a click.
func (a *author) drag(path ...image.Point) {
	a.down(path[0])
	for _, pixel := range path[1:] {
		a.hover(pixel)
	}
	a.up()
}

// spot is a point in metres from the corner of a part of the map that is in sight in every new scene.
func (a *author) spot(x, y float64) components.Point {
	if a.camera.in3D() {
		x, y = x-12, y-8
	}
	return components.Point{x, y}.Mul(a.metre())
}

func (a *author) pixelOf(position components.Vec) image.Point {
	a.t.Helper()
	pixel, _ := a.camera.project(position)
	at := image.Pt(int(pixel[0]+0.5), int(pixel[1]+0.5))
	if !at.In(a.canvas) {
		a.t.Fatalf("%v is at %v, outside %v", position, at, a.canvas)
	}
	return at
}

func (a *author) at(x, y float64) image.Point {
	a.t.Helper()
	return a.pixelOf(a.camera.join(a.spot(x, y), 0))
}

// find scrolls the panel until a widget with a label shows.
func (a *author) find(label string, look look) widget {
	a.t.Helper()
	for _, wheel := range slices.Concat([]float64{100}, slices.Repeat([]float64{-4}, 10)) {
		if i := slices.IndexFunc(a.widgets, func(w widget) bool { return w.label == label && w.look == look }); i >= 0 {
			return a.widgets[i]
		}
		a.hand.At = a.panel.box.Min
		a.tick(input{wheel: wheel})
	}
	a.t.Fatalf("nothing is labelled %q; the status is %q", label, a.status)
	return widget{}
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func (a *author) push(labels ...string) {
	a.t.Helper()
	for _, label := range labels {
		a.drag(middle(a.find(label, button).box))
	}
}

// pushStyle tells the buttons under "Draw it as" from the presets of the same names.
func (a *author) pushStyle(name string) {
	a.find("Molten", button)
	for _, w := range slices.Backward(a.widgets) {
		if w.label == name {
			a.drag(middle(w.box))
			return
		}
	}
}

func (a *author) slide(label string, share float64) {
	a.t.Helper()
	track := a.find(label, slider).box
	a.drag(middle(track), image.Pt(track.Min.X+int(share*float64(track.Dx())), track.Min.Y))
}

func (a *author) enter(label, text string) {
	a.t.Helper()
	a.drag(middle(a.find(label, textBox).box))
	a.tick(input{typed: []rune(text)})
	a.key(ebiten.KeyEnter)
}

func (a *author) addRect(tool string, x0, y0, x1, y1 float64) {
	a.t.Helper()
	a.push(tool, "Rect")
	a.drag(a.at(x0, y0), a.at(x1, y1))
}

func (a *author) expectStatus(text string) {
	a.t.Helper()
	if !strings.Contains(a.status, text) {
		a.t.Errorf("the status is %q, want %q in it", a.status, text)
	}
}

// expectWet asks the world that shows the scene, and not the editor's own geometry.
func (a *author) expectWet(want bool, points ...components.Point) {
	a.t.Helper()
	for _, p := range points {
		if _, wet := a.fx.Sample(a.camera.join(a.spot(p[0], p[1]), 0)); wet != want {
			a.t.Errorf("water at %v is %v, want %v; the status is %q", p, wet, want, a.status)
		}
	}
}

func (a *author) text() string {
	a.t.Helper()
	text, err := a.scene.Text()
	expect.NoError(a.t, err)
	return string(text)
}

// expectRefused requires that something leaves the scene and its history alone, and says why.
func (a *author) expectRefused(why string, do func()) {
	a.t.Helper()
	before, steps := a.scene, len(a.undo)
	do()
	a.expectStatus(why)
	expect.Equal(a.t, "a warning, with the scene and its history as they were", a.warning && a.scene == before && len(a.undo) == steps, true)
}

func (a *author) onDisk() *scene.Scene {
	a.t.Helper()
	s, err := scene.Load(os.DirFS(filepath.Dir(a.path)), filepath.Base(a.path))
	expect.NoError(a.t, err)
	return s
}

func (a *author) picture() *image.RGBA {
	screen := ebiten.NewImage(a.size.X, a.size.Y)
	defer screen.Deallocate()
	a.Draw(screen)
	return gputest.Read(screen)
}
