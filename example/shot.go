package main

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/scenes"
)

// shot plays a scene's script and saves one frame.
type shot struct {
	config
	scene   scenes.Scene
	picture *image.RGBA
}

func (s *shot) Update() error {
	// Saving waits a tick, because only then does the engine report a shader that the driver refused.
	if s.picture != nil {
		var file bytes.Buffer
		if err := png.Encode(&file, s.picture); err != nil {
			return err
		}
		if err := os.WriteFile(s.shot, file.Bytes(), 0o644); err != nil {
			return err
		}
		return ebiten.Termination
	}
	for tick := range s.ticks {
		if err := s.scene.Update(s.scene.Script(tick)); err != nil {
			return err
		}
	}
	frame := ebiten.NewImage(s.size.X, s.size.Y)
	s.scene.Draw(frame)
	s.picture = image.NewRGBA(frame.Bounds())
	frame.ReadPixels(s.picture.Pix)
	return nil
}

func (*shot) Draw(*ebiten.Image) {}

func (*shot) Layout(_, _ int) (int, int) { return 64, 64 }
