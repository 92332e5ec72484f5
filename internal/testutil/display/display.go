// Package display gives a test an X server of its own, to run a real program on and look at.
package display

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

// Display is a running Xvfb.
type Display struct {
	t           *testing.T
	number, dir string
}

// Open starts a server that lasts as long as the test.
func Open(t *testing.T, size image.Point) *Display {
	if runtime.GOOS != "linux" {
		t.Skip("needs Xvfb")
	}
	d := &Display{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y), "-nolisten", "tcp", "-fbdir", d.dir)
	told, err := server.StdoutPipe()
	expect.NoError(t, err)
	expect.NoError(t, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	number, err := bufio.NewReader(told).ReadString('\n')
	expect.NoError(t, err)
	d.number = strings.TrimSpace(number)
	return d
}

// Command returns a command that uses the display, and is killed when the test ends.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(d.t.Context(), name, args...)
	command.Env = append(os.Environ(), "DISPLAY=:"+d.number)
	return command
}

// At returns a pixel of the screen, which Xvfb keeps in a file in xwd's format.
func (d *Display) At(x, y int) color.RGBA {
	dump, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	expect.NoError(d.t, err)
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	header, rowBytes, colors := field(0), field(12), field(19)
	pixel := dump[header+12*colors+y*rowBytes+4*x:]
	return color.RGBA{R: pixel[2], G: pixel[1], B: pixel[0], A: 255}
}
