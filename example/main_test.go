package main

import (
	"image"
	"testing"

	"github.com/squall/squall/example/scenes"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func TestMain(m *testing.M) { gputest.Main(m) }

func TestBadCommandLinesGetAnError(t *testing.T) {
	for text, args := range map[string][]string{
		`no scene "moon"`:   {"-scene", "moon"},
		"use WxH":           {"-size", "0x9"},
		"-ticks is -1":      {"-ticks", "-1"},
		"-clock is NaN":     {"-clock", "NaN"},
		"not defined: -foo": {"-foo"},
		"unexpected":        {"pond"},
	} {
		expect.Error(t, run(args), text)
	}
}

func TestScenesMatchTheirGoldenImages(t *testing.T) {
	var cache plugin.Cache
	for _, name := range scenes.Names() {
		scene, err := scenes.Open(name, plugin.Options{Seed: 1, Cache: &cache, OnError: func(err error) { t.Error(err) }})
		expect.NoError(t, err)
		s := shot{config: config{size: image.Pt(256, 144), ticks: 180, frames: 1}, scene: scene}
		expect.NoError(t, s.Update())
		gputest.Golden(t, name, s.picture)
		scene.Stage().FX.Close()
	}
}
