package editor

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
)

// everyEdit returns things to do that are one step each.
func (a *author) everyEdit() []func() {
	place := func(tool string, path ...point) func() {
		return func() {
			a.push(tool)
			var pixels []image.Point
			for _, p := range path {
				pixels = append(pixels, a.at(p[0], p[1]))
			}
			a.drag(pixels...)
		}
	}
	return []func(){
		func() { a.addRect("Water", 3, 3, 9, 6) },
		func() { a.push("Look", "Toon") },
		func() { a.slide("Foam", 0.3) },
		func() { a.addPolygon("Water", point{4, 8}, point{16, 8}, point{14, 12}, point{6, 12}) },
		func() { a.push("Pixel") },
		func() { a.push("Item", "Sharp") },
		func() { a.addRect("Shelter", 17, 8, 19, 10) },
		func() { a.chord(ebiten.KeyD) },
		func() { a.push("Delete") },
		func() {
			a.push("Solid")
			place("Paint", point{12, 3}, point{16, 3}, point{16, 6})()
		},
		place("Fall", point{6, 5.5}, point{6, 9}),
		place("Lamp", point{12, 10}),
		place("Spring", point{4, 4}),
		place("Select", point{9, 10}, point{10, 10}, point{10, 11}),
	}
}

func (a *author) addEverything() {
	for _, edit := range a.everyEdit() {
		edit()
	}
}

func TestEveryEditIsOneStepThatIsUndoneRedoneAndSaved(t *testing.T) {
	inEverySpace(t, func(a *author) {
		states := []string{a.text()}
		for i, edit := range a.everyEdit() {
			edit()
			if states = append(states, a.text()); states[i] == states[i+1] {
				t.Fatalf("edit %d changed nothing: %s", i, a.status)
			}
		}
		for i := len(states) - 2; i >= 0; i-- {
			a.push("Undo")
			expect.Equal(t, "undone", a.text(), states[i])
		}
		a.expectWet(false, point{10, 10})
		for _, state := range states[1:] {
			a.tick(input{keys: []ebiten.Key{ebiten.KeyZ}, control: true, shift: true})
			expect.Equal(t, "redone", a.text(), state)
		}
		a.expectWet(true, point{10, 10})

		a.push("Save")
		again := openFile(t, a.path, a.size)
		expect.Equal(t, "reopened", again.text(), a.text())
		expect.Equal(t, "its material", again.scene.Waters[0].Material, a.scene.Waters[0].Material)
		for _, it := range itemsOf(again.scene) {
			for _, p := range again.extentOf(it) {
				again.pixelOf(again.camera.join(p, 0)) // it opens with all in sight
			}
		}
	})
}

func TestRandomInputKeepsTheSceneSoundAndCanAllBeUndone(t *testing.T) {
	keys := []ebiten.Key{
		ebiten.KeyDigit1, ebiten.KeyDigit1, ebiten.KeyDigit2, ebiten.KeyDigit3, ebiten.KeyDigit4, ebiten.KeyDigit5, ebiten.KeyDigit6, ebiten.KeyDigit7,
		ebiten.KeyDigit8, ebiten.KeyDigit9, ebiten.KeyR, ebiten.KeyO, ebiten.KeyP, ebiten.KeyC, ebiten.KeyX, ebiten.KeyG, ebiten.KeyN,
		ebiten.KeyK, ebiten.KeyT, ebiten.KeyZ, ebiten.KeyY, ebiten.KeyD, ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyDelete, ebiten.KeyEscape,
	}
	inEverySpace(t, func(a *author) {
		random, start := rand.New(rand.NewPCG(1, uint64(a.scene.Space.Axes))), a.text()
		for tick := range 1200 {
			var in input
			switch roll := random.IntN(10); {
			case roll < 2:
				in.keys, in.control, in.shift = []ebiten.Key{keys[random.IntN(len(keys))]}, random.IntN(4) == 0, random.IntN(8) == 0
				in.typed = []rune{'0' + random.Int32N(10)}
			case roll < 6:
				a.hand.Pressed, a.hand.Held = !a.hand.Held, !a.hand.Held
			case roll < 7 && len(a.handles()) > 0:
				pixel, _ := a.camera.project(a.handles()[random.IntN(len(a.handles()))].at)
				a.hand.At = image.Pt(int(pixel[0]), int(pixel[1]))
			default:
				a.hand.At = image.Pt(random.IntN(a.size.X), random.IntN(a.size.Y))
			}
			// These two lead to floods a kilometre wide, which are slow.
			if a.hand.At.In(a.labelled("Find")) || a.hand.At.In(a.labelled("UnitsPerMetre")) {
				a.hand.At = middle(a.canvas)
			}
			if a.tick(in); a.asking != nil {
				a.key(ebiten.KeyEscape)
			}
			if tick%10 != 0 {
				continue
			}
			live := a.fx.Snapshot()
			expect.Equal(t, "the world shows the scene", slices.Equal(live.Solids, a.scene.Solids) && slices.Equal(live.Lamps, a.scene.Lamps) &&
				slices.Equal(live.Springs, a.scene.Springs) && slices.Equal(live.Waterfalls, a.scene.Waterfalls) && len(live.Waters) == len(a.scene.Waters), true)
		}
		a.up()
		a.push("Save")
		a.push("Save") // the first may have ended some typing
		expect.Equal(t, "reopened", openFile(t, a.path, a.size).text(), a.text())
		expect.Over(t, "steps", float64(len(a.undo)), 30)
		for len(a.undo) > 0 {
			a.chord(ebiten.KeyZ)
		}
		expect.Equal(t, "undone", a.text(), start)
	})
}

// labelled returns the box round the widgets with a label.
func (a *author) labelled(label string) (box image.Rectangle) {
	for _, w := range a.widgets {
		if w.label == label {
			box = box.Union(w.box)
		}
	}
	return box
}

func TestEscapeGivesUpADragAndThenBacksOut(t *testing.T) {
	a := begin(t, fromAbove)
	a.addRect("Water", 3, 3, 9, 6)
	before := a.scene
	a.down(a.at(5, 5))
	a.hover(a.at(12, 9))
	a.key(ebiten.KeyEscape)
	a.hover(a.at(13, 9))
	a.up()
	expect.Equal(t, "the scene", a.scene, before)

	// An undo in the middle of a drag takes away what is being dragged.
	a.down(a.at(5, 5))
	a.hover(a.at(12, 9))
	a.chord(ebiten.KeyZ)
	a.chord(ebiten.KeyZ)
	a.hover(a.at(13, 9))
	a.up()
	expect.Equal(t, "waters", len(a.scene.Waters), 0)

	a.push("Redo", "Lamp")
	a.key(ebiten.KeyEscape, ebiten.KeyEscape, ebiten.KeyEscape)
	a.expectStatus("close?")
	a.drag(middle(a.find("Undo", button).box)) // the question covers it
	a.push("Save and close")
	expect.Equal(t, "closed, with the water saved", a.closed && len(a.onDisk().Waters) == 1, true)
}

func TestANewFileIsNotWrittenUntilItIsSaved(t *testing.T) {
	a := openFile(t, filepath.Join(t.TempDir(), "a.json"), image.Pt(960, 540))
	a.tick(input{closing: true})
	_, err := os.Stat(a.path)
	expect.Equal(t, "closed, and no file", a.closed && os.IsNotExist(err), true)
}

func TestASaveThatFailsKeepsTheEditorOpen(t *testing.T) {
	a := begin(t, sideOn)
	a.addRect("Water", 3, 3, 9, 6)
	folder := filepath.Dir(a.path)
	expect.NoError(t, os.Remove(folder))
	a.tick(input{closing: true})
	a.key(ebiten.KeyS)
	expect.Equal(t, "open, with a warning", !a.closed && a.warning && a.unsaved(), true)
	expect.NoError(t, os.Mkdir(folder, 0o700))
	a.chord(ebiten.KeyS)
	expect.Equal(t, "saved waters", len(a.onDisk().Waters), 1)
}

func TestAReloadLetsGoOfWhatIsGone(t *testing.T) {
	a := begin(t, fromAbove)
	a.addEverything()
	a.chord(ebiten.KeyS)
	mine := a.text()
	expect.NoError(t, os.WriteFile(a.path, []byte(`{"Version": 1, "Space": {"Axes": "World3D", "UnitsPerMetre": 1}}`), 0o600))
	for range 10 {
		a.tick(input{})
	}
	a.expectStatus("reloaded")
	expect.Equal(t, "chosen", a.chosen, item{})
	a.chord(ebiten.KeyZ)
	expect.Equal(t, "undone", a.text(), mine)
}

func TestWidgetsFitTheWindowAndDoNotOverlap(t *testing.T) {
	a := begin(t, fromAbove)
	a.addEverything()
	for _, size := range []image.Point{{1280, 720}, {960, 540}, {640, 400}} {
		a.Layout(size.X, size.Y)
		for range itemsOf(a.scene) {
			a.key(ebiten.KeyTab)
			for tab := range sunTab + 1 {
				a.push(tab.String())
				a.expectTidy()
			}
		}
	}
	a.Layout(1, 1)
	a.tick(input{})
	expect.Equal(t, "the least window is drawn", a.picture().RGBAAt(0, 0).A, 255)
}

func (a *author) expectTidy() {
	for i, w := range a.widgets {
		if w.look == plate || w.look == thumb {
			continue
		}
		if !w.box.In(image.Rectangle{Max: a.size}) || w.look != textBox && w.look != code && a.hud.Measure(w.label, 1).X > w.box.Dx() {
			a.t.Errorf("%q does not fit %v at %v", w.label, w.box, a.size)
		}
		for _, other := range a.widgets[:i] {
			if other.look != plate && other.box.Overlaps(w.box) {
				a.t.Errorf("%q overlaps %q at %v", w.label, other.label, a.size)
			}
		}
	}
}

func TestSolidsAreDrawnAndWhatIsChosenIsOutlined(t *testing.T) {
	inEverySpace(t, func(a *author) {
		bare := a.picture()
		a.addPolygon("Solid", point{4, 4}, point{14, 4}, point{14, 10}, point{4, 10})
		chosen := a.picture()
		a.key(ebiten.KeyEscape)
		gputest.NextFrame()
		plain, inside, edge := a.picture(), a.at(7, 7), a.at(6, 10)
		expect.Under(t, "green of the rock", float64(plain.RGBAAt(inside.X, inside.Y).G), float64(bare.RGBAAt(inside.X, inside.Y).G)-40)
		gold := func(picture *image.RGBA) (found bool) {
			for y := edge.Y - 2; y <= edge.Y+2; y++ {
				c := picture.RGBAAt(edge.X, y)
				found = found || c.R > 190 && c.B < 110
			}
			return found
		}
		expect.Equal(t, "an outline while chosen, and after", [2]bool{gold(chosen), gold(plain)}, [2]bool{true, false})
	})
}
