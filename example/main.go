// Command example shows Squall's scenes in a window, or writes a picture of one.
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

	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/plugin"
)

type config struct {
	scene string
	size  image.Point
	clock float64
	ticks int
	shot  string
}

const (
	maxSide  = 4096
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
	scene, err := scenes.Open(c.scene, options)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("Squall")
	if c.shot != "" {
		return ebiten.RunGameWithOptions(&shot{config: c, scene: scene}, &ebiten.RunGameOptions{InitUnfocused: true})
	}
	ebiten.SetWindowSize(c.size.X, c.size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(&game{options: options, scene: scene, index: slices.Index(scenes.Names(), c.scene)})
}

func parse(args []string) (config, error) {
	c := config{size: image.Pt(1280, 720)}
	flags := flag.NewFlagSet("example", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.scene, "scene", scenes.Names()[0], "one of "+strings.Join(scenes.Names(), ", "))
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
	flags.StringVar(&c.shot, "shot", "", "write one frame to this PNG `file`, and exit")
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q: see -help", flags.Arg(0))
	case c.ticks < 0 || c.ticks > maxTicks:
		err = fmt.Errorf("-ticks is %d: use 0 to %d", c.ticks, maxTicks)
	}
	return c, err
}
