package editor

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/scene"
)

// question is what the editor must be told before it goes on.
type question int

const (
	noQuestion question = iota
	askReload
	askClose
)

// Editor is an ebiten.Game.
type Editor struct {
	*document
	cache   plugin.Cache
	fx      *plugin.Plugin
	view    *plugin.View
	added   *scene.Added
	camera  camera
	keys    keyTool
	brush   brushTool
	panel   panel
	hud     *hud.HUD
	pointer hud.Pointer
	size    image.Point
	asking  question
	status  string
	title   string
}

// New opens a scene file, or starts one if there is none.
func New(path string, h *hud.HUD) (*Editor, error) {
	d, err := open(path)
	if err != nil {
		return nil, err
	}
	e := &Editor{document: d, hud: h, status: "opened"}
	ebiten.SetWindowClosingHandled(true)
	return e, e.showAll()
}

// showAll replaces the world's components with the scene's.
func (e *Editor) showAll() (err error) {
	if space := cmp.Or(e.scene.Space, components.TopDown(32)); e.fx == nil || space != e.fx.Space() {
		if e.fx != nil {
			e.fx.Close()
		}
		if e.fx, err = plugin.New(&plugin.Options{Space: space, Cache: &e.cache, OnError: e.report}); err != nil {
			return err
		}
		e.view, e.camera, e.added = e.fx.NewView(), newCamera(space), &scene.Added{}
	}
	e.added.Remove()
	e.keys = keyTool{}
	e.added, err = e.scene.AddTo(e.fx.World)
	return err
}

// showEdits copies the scene over the live components, which keeps their waves and their age.
func (e *Editor) showEdits() {
	own := e.scene.Clone()
	for i, water := range own.Waters {
		water.History = components.History{}
		*e.added.Waters[i].Get() = water
	}
	for i, lightning := range own.Lightning {
		if live := e.added.Lightning[i].Get(); live != nil {
			lightning.Age = live.Age
			*live = lightning
		}
	}
	for i, sea := range own.CloudSeas {
		*e.added.CloudSeas[i].Get() = sea
	}
	if live := e.added.Weather.Get(); live != nil {
		*live = *own.Weather
	} else if own.Weather != nil {
		e.added.Weather, _ = e.fx.AddWeather(*own.Weather)
	}
	e.report(e.fx.SetLight(own.Light))
}

func (e *Editor) report(err error) {
	if err != nil {
		e.status = err.Error()
	}
}

func pressed(key ebiten.Key) bool { return inpututil.IsKeyJustPressed(key) }

// Update implements ebiten.Game.
func (e *Editor) Update() error {
	e.pointer.Update()
	e.dragging = e.dragging && !e.pointer.Pressed
	if ebiten.IsWindowBeingClosed() || pressed(ebiten.KeyEscape) && e.asking == noQuestion {
		if !e.unsaved() {
			return ebiten.Termination
		}
		e.asking, e.status = askClose, "close?"
	} else if err := e.act(); err != nil {
		return err
	}
	// Bolts that do not loop are played again and again, so that they can be seen.
	for _, handle := range e.added.Lightning {
		if bolt := handle.Get(); bolt != nil {
			if bolt.RemoveWhenDone = false; !bolt.Animation.Loop && bolt.Age > 2 {
				bolt.Age = 0
			}
		}
	}
	e.fx.Update(1.0 / 60)
	if title := fmt.Sprintf("Squall: %s%s (%s)", filepath.Base(e.path), map[bool]string{true: "*"}[e.unsaved()], e.status); title != e.title {
		e.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (e *Editor) act() error {
	control := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	saving := control && pressed(ebiten.KeyS)
	switch {
	case e.asking != noQuestion:
		return e.answer()
	case (saving || ebiten.Tick()%10 == 0 && !e.pointer.Held) && e.changedOnDisk():
		if e.unsaved() || saving {
			e.asking, e.status = askReload, "reload?"
			return nil
		}
		return e.take()
	case saving:
		e.status = "saved"
		e.report(e.save())
	case control && pressed(ebiten.KeyZ) && !ebiten.IsKeyPressed(ebiten.KeyShift):
		if e.travel(&e.undo, &e.redo) {
			e.status = "undone"
			return e.showAll()
		}
	case control && (pressed(ebiten.KeyY) || pressed(ebiten.KeyZ)):
		if e.travel(&e.redo, &e.undo) {
			e.status = "redone"
			return e.showAll()
		}
	case !control:
		e.camera.update(&e.pointer, e.size, e.view)
		if e.panel.update(e) {
			return nil
		}
		if e.panel.tab == brushTab {
			e.brush.update(e)
			return nil
		}
		return e.keys.update(e)
	}
	return nil
}

// take reloads. A file that is bad, as one is in the middle of being edited, leaves the scene running.
func (e *Editor) take() error {
	if err := e.reload(); err != nil {
		e.report(err)
		return nil
	}
	e.status = "reloaded"
	return e.showAll()
}

func (e *Editor) answer() error {
	switch asked := e.asking; {
	case asked == askReload && pressed(ebiten.KeyR):
		e.asking = noQuestion
		return e.take()
	case asked == askReload && pressed(ebiten.KeyK):
		e.asking, e.status = noQuestion, "kept"
		e.overrule()
	case asked == askClose && pressed(ebiten.KeyS) && e.changedOnDisk():
		e.asking, e.status = askReload, "reload?"
	case asked == askClose && pressed(ebiten.KeyS):
		if e.report(e.save()); !e.unsaved() {
			return ebiten.Termination
		}
	case asked == askClose && pressed(ebiten.KeyD):
		return ebiten.Termination
	case asked == askClose && pressed(ebiten.KeyEscape):
		e.asking, e.status = noQuestion, "editing"
	}
	return nil
}

// Draw implements ebiten.Game.
func (e *Editor) Draw(screen *ebiten.Image) {
	if e.view.DrawSky(screen); e.fx.Space().Axes == components.AxesTopDown {
		screen.Fill(color.RGBA{R: 214, G: 190, B: 140, A: 255})
	}
	e.view.Depth = e.camera.emptyDepth(e.size)
	e.view.DrawWater(screen)
	e.view.DrawWeather(screen)
	help := e.keys.draw
	if e.panel.tab == brushTab {
		help = e.brush.draw
	}
	text := fmt.Sprintf("%s\n%s\nCtrl+Z, Y: undo, redo   Ctrl+S: save   Esc: close\n%s", help(e, screen), e.camera.help(), e.status)
	size := e.hud.Measure(text, 1)
	e.hud.Button(screen, text, image.Rect(0, e.size.Y-size.Y-10, size.X+12, e.size.Y), 1, false)
	e.panel.draw(e, screen)
	switch e.asking {
	case askReload:
		e.hud.Label(screen, "The file has changed on disk.\nR: reload it (Ctrl+Z brings yours back)\nK: keep yours", e.size.Div(2), 2)
	case askClose:
		e.hud.Label(screen, "There are unsaved changes.\nS: save and close   D: discard\nEsc: go on editing", e.size.Div(2), 2)
	case noQuestion:
	}
}

// Layout implements ebiten.Game.
func (e *Editor) Layout(width, height int) (int, int) {
	e.size = image.Pt(max(width, 1), max(height, 1))
	return e.size.X, e.size.Y
}
