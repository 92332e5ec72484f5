package main

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/plugin"
)

// game runs the scenes in a window.
type game struct {
	options    plugin.Options
	name       string
	scene      scenes.Scene // nil while one is loading
	warmed     float64
	opened     chan opening
	menu, help bool
	hud        *hud.HUD
	pointer    hud.Pointer
	size       image.Point
}

type opening struct {
	scene scenes.Scene
	err   error
}

func (g *game) Update() error {
	g.pointer.Update()
	if g.scene == nil {
		return g.load()
	}
	pressed := inpututil.IsKeyJustPressed
	tapped := func(r image.Rectangle) bool { return g.pointer.Pressed && g.pointer.At.In(r) }
	switch view := g.scene.Stage().View; {
	case pressed(ebiten.KeyEscape) || tapped(g.button(0)):
		g.menu = !g.menu
	case pressed(ebiten.KeyH) || pressed(ebiten.KeyF1) || tapped(g.button(1)):
		g.help = !g.help
	case pressed(ebiten.KeyTab):
		g.open(scenes.Names()[(slices.Index(scenes.Names(), g.name)+1)%len(scenes.Names())])
	case pressed(ebiten.KeyV):
		view.Debug = (view.Debug + 1) % (plugin.DebugSlots + 1)
	case pressed(ebiten.KeyG):
		view.Quality = (view.Quality + 1) % (plugin.QualityHigh + 1)
	case pressed(ebiten.KeyT):
		return g.scene.Stage().NextStyle()
	case pressed(ebiten.KeyP) && view.PixelArt.Size == 0:
		view.PixelArt = plugin.PixelArt{Size: 4, Shades: 16}
	case pressed(ebiten.KeyP):
		view.PixelArt = plugin.PixelArt{}
	case g.menu:
		for i, name := range scenes.Names() {
			if tapped(g.menuItem(i)) || pressed(menuKey(i)) {
				g.open(name)
			}
		}
	default:
		in := scenes.ReadInput(&g.pointer)
		if g.pointer.At.In(g.button(0).Union(g.button(3))) {
			in.Click, in.Held, in.Jump, in.Next = false, false, in.Jump || tapped(g.button(2)), in.Next || tapped(g.button(3))
		}
		return g.scene.Update(in)
	}
	return nil
}

func (g *game) open(name string) {
	if g.scene != nil {
		g.scene.Stage().FX.Close()
	}
	g.name, g.scene, g.menu = name, nil, false
}

// load paints the scene's art while frames go on, once Draw has warmed the cache.
func (g *game) load() error {
	if g.warmed == 1 && g.opened == nil {
		g.opened = make(chan opening, 1)
		go func() {
			scene, err := scenes.Open(g.name, g.options)
			g.opened <- opening{scene, err}
		}()
	}
	select {
	case done := <-g.opened:
		g.scene, g.opened = done.scene, nil
		ebiten.SetWindowTitle("Squall: " + g.name)
		return done.err
	default:
		return nil
	}
}

// button returns the place of one of those along the bottom, which stand in for keys.
func (g *game) button(index int) image.Rectangle {
	return image.Rect(0, -44, 70, -8).Add(image.Pt(8+76*index, g.size.Y))
}

// menuKey returns the digits from 1, and then the letters.
func menuKey(index int) ebiten.Key {
	if index < 9 {
		return ebiten.KeyDigit1 + ebiten.Key(index)
	}
	return ebiten.KeyA + ebiten.Key(index-9)
}

func (g *game) menuItem(index int) image.Rectangle {
	pitch := min(g.size.Y/(len(scenes.Names())+2), 56)
	return image.Rect(-130, 0, 130, pitch-6).Add(g.size.Div(2)).Add(image.Pt(0, pitch*(2*index-len(scenes.Names()))/2))
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.scene == nil {
		for start := time.Now(); g.warmed < 1 && time.Since(start) < 40*time.Millisecond; {
			g.warmed = g.options.Cache.Warm()
		}
		screen.Fill(color.RGBA{R: 10, G: 28, B: 48, A: 255})
		g.hud.Label(screen, "Loading "+g.name+"...    "[:1+ebiten.Tick()/15%3], g.size.Div(2), 2)
		hud.Fill(screen, image.Rect(-150, 40, -150+int(300*g.warmed), 46).Add(g.size.Div(2)), hud.Gold())
		return
	}
	g.scene.Draw(screen)
	labels := [4]string{"Menu", "Help", "Space", "M"}
	if overlay, has := g.scene.(scenes.Overlay); has {
		labels[2], labels[3] = overlay.DrawOverlay(screen, g.hud)
	}
	for i, label := range labels {
		g.hud.Button(screen, label, g.button(i), 1, false)
	}
	if g.help {
		quality := [...]string{"default", "low", "high"}[g.scene.Stage().View.Quality]
		help := fmt.Sprintf("%s\nEsc: menu   Tab: next scene   G: quality (%s)   T: style (%s)   P: pixel art   V: debug views\n%.1f ms a frame",
			g.scene.Help(), quality, g.scene.Stage().Style(), 1000/max(ebiten.ActualFPS(), 1))
		g.hud.Label(screen, help, image.Pt(g.size.X/2, g.size.Y-90), 1)
	}
	if g.menu {
		g.drawMenu(screen)
	}
}

func (g *game) drawMenu(screen *ebiten.Image) {
	for i, name := range scenes.Names() {
		item := g.menuItem(i)
		g.hud.Button(screen, name, item, 2, name == g.name)
		g.hud.Text(screen, strings.TrimPrefix(menuKey(i).String(), "Digit"), item.Add(image.Pt(16, 0)), text.AlignStart, 2)
	}
}

func (g *game) Layout(width, height int) (int, int) {
	g.size = image.Pt(max(width, 1), max(height, 1))
	return g.size.X, g.size.Y
}
