package plugin_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	_ "unsafe" // for linkname

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// engineLimit is what MaxImageSize returns. The engine panics at any image past it.
//
//go:linkname engineLimit github.com/hajimehoshi/ebiten/v2/internal/atlas.maxSize
var engineLimit int

// stormyTarget draws water, mirrored sprites, a bolt, cloud and rain on a GPU with a limit, or with its own if that is zero.
func stormyTarget(t *testing.T, space c.Space, size image.Point, limit int) *image.RGBA {
	if limit > 0 {
		defer func(own int) { engineLimit = own }(engineLimit)
		engineLimit = limit
		expect.Equal(t, "MaxImageSize", ebiten.MaxImageSize(), limit)
	}
	water := c.Water{Shape: c.Everywhere(), Depth: c.Shelf(1, 0), Material: c.Tropical(), Sea: c.Sea{WindSpeed: 4}}
	from, to := c.Vec{8, 6, 9}, c.Vec{9, 6, 0}
	switch space.Axes {
	case c.AxesSideOn:
		water.Position[1], from, to = 6, c.Vec{8, 0}, c.Vec{9, 6}
	case c.AxesWorld3D:
		from, to = c.Vec{0, 9, -20}, c.Vec{1, 0, -20}
	case c.AxesTopDown:
	}
	s := newStage(t, plugin.Options{Space: space}, water)
	defer s.Close()
	expect.NoError(t, s.SetWeather(c.Conditions{WindSpeed: 4, Cover: 0.6, Rain: 0.5}, 0))
	s.burning(t, c.Lightning{}, from, to)
	unmanaged := func(fill color.RGBA) *ebiten.Image {
		img := ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
		img.SubImage(image.Rect(size.X/3, 0, size.X/2, size.Y)).(*ebiten.Image).Fill(fill)
		return img
	}
	screen := unmanaged(color.RGBA{})
	defer screen.Deallocate()
	screen.Fill(color.RGBA{R: 214, G: 190, B: 140, A: 255})
	screen.SubImage(image.Rect(0, size.Y/2, size.X/2, size.Y)).(*ebiten.Image).Fill(grey(40))
	s.view.Reflections = unmanaged(color.RGBA{R: 255, A: 255})
	defer s.view.Reflections.Deallocate()
	s.view.GeoM.Scale(float64(size.Y)/12, float64(size.Y)/12)
	if space.Axes == c.AxesWorld3D {
		s.view.Camera, s.view.Quality = looking(c.Vec{0, 3, 0}, 0.2), plugin.QualityHigh
	}
	s.draw(screen)
	defer gputest.NextFrame()
	return gputest.Read(screen)
}

// Many phones make no image over 4,096 a side.
func TestTheLargestTargetsGetEveryEffect(t *testing.T) {
	if testing.Short() {
		t.Skip("is long")
	}
	for _, test := range []struct {
		space c.Space
		size  image.Point
	}{
		{c.TopDown(1), image.Pt(2732, 2048)}, {c.TopDown(1), image.Pt(4096, 4096)}, {c.TopDown(1), image.Pt(300, 4096)},
		{c.SideOn(1), image.Pt(4096, 2160)}, {c.World3D(1), image.Pt(1000, 4096)},
	} {
		t.Run(fmt.Sprint(test.space.Axes, test.size), func(t *testing.T) {
			limited, roomy := stormyTarget(t, test.space, test.size, 4096), stormyTarget(t, test.space, test.size, 0)
			t.Logf("%.2f from a roomy GPU's picture", meanGap(limited, roomy))
			expect.Under(t, "gap from a roomy GPU's picture", meanGap(limited, roomy), 0.5)
		})
	}
}
