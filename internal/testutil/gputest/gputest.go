// Package gputest runs tests inside a real Ebitengine game, and reads and compares pictures.
package gputest

import (
	"fmt"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// The tests run while Update waits. A process has only one game, so these are global.
var (
	resume = make(chan struct{})
	pause  = make(chan struct{})
)

type game struct {
	tests             *testing.M
	started, finished bool
	code              int
}

// Main is the body of TestMain.
func Main(tests *testing.M) {
	g := &game{tests: tests}
	ebiten.SetWindowSize(64, 64)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL: the engine stopped (without a display, use make test):", err)
		os.Exit(1)
	}
	os.Exit(g.code)
}

func (g *game) Update() error {
	switch {
	case g.finished:
		// Ending a tick after the tests lets the engine report a shader that the driver refused.
		return ebiten.Termination
	case g.started:
		resume <- struct{}{}
	default:
		g.started = true
		go func() {
			g.code, g.finished = g.tests.Run(), true
			pause <- struct{}{}
		}()
	}
	<-pause
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(_, _ int) (int, int) { return 64, 64 }

// NextFrame lets the engine end a frame, which is when it moves images between atlases and frees them.
func NextFrame() {
	pause <- struct{}{}
	<-resume
}
