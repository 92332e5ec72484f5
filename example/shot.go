package main

import (
	"bytes"
	"image"
	"image/png"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/scenes"
)

// filmTicks is the ticks between the frames of a film.
const filmTicks = 4

// shot plays a scene's script and saves one frame, or several one under another.
type shot struct {
	config
	scene   scenes.Scene
	picture *image.RGBA
	taken   int
	saved   bool
}

func (s *shot) Update() error {
	// Saving waits a tick, because only then does the engine report a shader that the driver refused.
	if s.saved { // a page stays open, and its callbacks need the program alive
		return nil
	}
	if s.taken == s.frames {
		var file bytes.Buffer
		if err := png.Encode(&file, s.picture); err != nil {
			return err
		}
		if err := saveShot(s.shot, file.Bytes()); err != nil {
			return err
		}
		if s.saved = true; runtime.GOOS == "js" {
			return nil
		}
		return ebiten.Termination
	}
	until := s.ticks + s.taken*filmTicks
	from := until - filmTicks
	if s.taken == 0 {
		from, s.picture = 0, image.NewRGBA(image.Rect(0, 0, s.size.X, s.size.Y*s.frames))
	}
	for tick := from; tick < until; tick++ {
		if err := s.scene.Update(s.scene.Script(tick)); err != nil {
			return err
		}
	}
	frame := ebiten.NewImage(s.size.X, s.size.Y)
	defer frame.Deallocate()
	s.scene.Draw(frame)
	frame.ReadPixels(s.picture.Pix[s.picture.PixOffset(0, s.taken*s.size.Y):][:4*s.size.X*s.size.Y])
	s.taken++
	return nil
}

func (*shot) Draw(*ebiten.Image) {}

func (*shot) Layout(_, _ int) (int, int) { return 64, 64 }
