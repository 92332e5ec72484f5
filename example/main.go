// Command example shows Squall's scenes in a window, writes a picture of one, or edits a scene file.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/editor"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/plugin"
)

type config struct {
	scene  string
	style  string
	size   image.Point
	clock  float64
	ticks  int
	frames int
	shot   string
	edit   string
}

const (
	maxSide  = 4096
	maxFilm  = 16000 // pixels down a shot
	maxTicks = 1_000_000
)

func main() {
	if err := run(os.Args[1:]); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "example:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	c, err := parse(args)
	if err != nil {
		return err
	}
	options := plugin.Options{Clock: c.clock, Seed: 1, Cache: &plugin.Cache{}}
	ebiten.SetWindowTitle("Squall")
	if c.shot != "" {
		scene, err := scenes.Open(c.scene, options)
		if err != nil {
			return err
		}
		if err := scene.Stage().SetStyle(c.style); err != nil {
			return err
		}
		return ebiten.RunGameWithOptions(&shot{config: c, scene: scene}, &ebiten.RunGameOptions{InitUnfocused: true})
	}
	h, err := hud.New()
	if err != nil {
		return err
	}
	var window ebiten.Game = &game{options: options, name: c.scene, hud: h}
	if c.edit != "" {
		if window, err = editor.New(c.edit, h, os.Stdout); err != nil {
			return err
		}
	}
	ebiten.SetWindowSize(c.size.X, c.size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(window)
}

func parse(args []string) (config, error) {
	c := config{size: image.Pt(1280, 720)}
	flags := flag.NewFlagSet("example", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.scene, "scene", scenes.Names()[0], "one of "+strings.Join(scenes.Names(), ", "))
	flags.StringVar(&c.style, "style", scenes.Styles()[0], "of the water in the shot: one of "+strings.Join(scenes.Styles(), ", "))
	flags.Func("size", "of the window or the shot, as `WxH` (default 1280x720)", func(text string) error {
		width, height, _ := strings.Cut(text, "x")
		x, errX := strconv.Atoi(width)
		y, errY := strconv.Atoi(height)
		if errX != nil || errY != nil || min(x, y) < 1 || max(x, y) > maxSide {
			return fmt.Errorf("use WxH, each from 1 to %d", maxSide)
		}
		c.size = image.Pt(x, y)
		return nil
	})
	flags.Float64Var(&c.clock, "clock", 0, "the `seconds` on the clock at the start")
	flags.IntVar(&c.ticks, "ticks", 180, "how many ticks of scripted play come before the shot")
	flags.IntVar(&c.frames, "frames", 1, "how many frames the shot has, 15 to the second, one under another")
	flags.StringVar(&c.shot, "shot", "", "write one frame to this PNG `file`, and exit")
	flags.StringVar(&c.edit, "edit", "", "edit this scene `file`, which need not exist yet")
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q: see -help", flags.Arg(0))
	case !slices.Contains(scenes.Names(), c.scene):
		_, err = scenes.Open(c.scene, plugin.Options{})
	case c.edit != "" && c.shot != "":
		err = errors.New("-edit opens a window, and -shot does not: use one of them")
	case !(c.clock >= 0 && c.clock <= components.MaxTime):
		err = fmt.Errorf("-clock is %v: use 0 to %v", c.clock, components.MaxTime)
	case c.frames < 1 || c.frames > maxFilm/c.size.Y:
		err = fmt.Errorf("-frames is %d: use 1 to %d at this size", c.frames, maxFilm/c.size.Y)
	case c.ticks < 0 || c.ticks > maxTicks:
		err = fmt.Errorf("-ticks is %d: use 0 to %d", c.ticks, maxTicks)
	}
	return c, err
}
