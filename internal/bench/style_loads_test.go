package bench

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/store"
)

// styleLoads is other loads again, with one thing changed or added.
func styleLoads() (loads []load) {
	toon := c.Toon(color.RGBA{R: 104, G: 212, B: 222}, color.RGBA{R: 34, G: 110, B: 190})
	for _, base := range append(commonLoads(), waveLoads()...) {
		with := func(name string, change func(*game)) {
			loads = append(loads, load{base.name + "-" + name, base.space, func(g *game) {
				base.setUp(g)
				change(g)
			}})
		}
		switch base.name {
		case "calm", "calm-side", "calm-3d":
			with("lamps64", lamps(64))
			fallthrough
		case "crowd200", "crowd200-side", "crowd200-3d", "tiles-wind", "puddles200":
			with("toon", styled(toon))
			with("pixel", styled(c.Pixel()))
		case "storm-top":
			with("toon", styled(toon))
			with("pixel", styled(c.Pixel()))
			with("pixelart", func(g *game) { g.view.PixelArt = plugin.PixelArt{Size: 4, Shades: 16} })
		case "tiles":
			with("mirrored", func(g *game) { g.view.MirroredHeight = 3 })
			with("blizzard", func(g *game) { expect.NoError(g.tb, g.SetWeather(c.Blizzard(), 0)) })
		}
		if base.name == "calm" {
			with("lamps64-toon", func(g *game) { styled(toon)(g); lamps(64)(g) })
			with("lamps64-pixel", func(g *game) { styled(c.Pixel())(g); lamps(64)(g) })
			with("overlay", styled(c.Overlay()))
			with("lava", styled(c.Lava()))
			with("shader", tinted)
			with("lamps64-walls", func(g *game) { lamps(64)(g); walls(g) })
			with("lamps640", lamps(640))
			with("waders200", waders(200))
			with("waders2000", waders(2000))
		}
	}
	return loads
}

func styled(m c.Material) func(*game) {
	return func(g *game) { g.Stores().Water.Each(func(_ store.ID, water *c.Water) { water.Material = m }) }
}

// lamps have the default radius, and are all in sight.
func lamps(count int) func(*game) {
	return func(g *game) {
		for i := range count {
			at := c.Vec{100 + float64(i*397%1720), 100 + float64(i*211%880), 20}
			if g.Space().Axes == c.AxesWorld3D {
				at = c.Vec{600 + float64(i*397%720), 40, 300 + float64(i*211%500)}
			}
			_, err := g.AddLamp(c.Lamp{Position: at, Color: color.RGBA{R: 255, G: 160, B: 60}})
			expect.NoError(g.tb, err)
		}
	}
}

// walls is a tile map with a fifth of its tiles solid, so that every lamp has shadows.
func walls(g *game) {
	g.solid(c.Solid{Shape: c.Cells(60, 34, 32, func(col, row int) bool { return col%6 == 0 && row%5 > 1 || row%7 == 0 && col%9 > 2 })})
}

func tinted(g *game) {
	var err error
	g.view.Shader, err = plugin.NewShader([]byte("func Shade(color vec3, position vec2, time float) vec3 { return color * (0.9 + 0.1*sin(position.x+time)) }"))
	expect.NoError(g.tb, err)
}

// waders are sprites of 32 by 48 units. They show eight frames of a sheet, and face both ways.
func waders(count int) func(*game) {
	return func(g *game) {
		sheet := ebiten.NewImage(8*32, 48)
		sheet.Fill(color.White)
		var frames [8]*ebiten.Image
		for i := range frames {
			frames[i] = sheet.SubImage(image.Rect(32*i, 0, 32*i+32, 48)).(*ebiten.Image)
		}
		var options plugin.WadingOptions
		g.sprites = func(screen *ebiten.Image) {
			for i := range count {
				at := wading(i, int(math.Round(60*g.Time())))
				options.GeoM.Reset()
				options.GeoM.Scale(float64(i%2*2-1), 1)
				options.GeoM.Translate(at.X(), at.Y())
				options.GeoM.Concat(g.view.GeoM)
				g.view.DrawWading(screen, frames[i%len(frames)], &options)
			}
		}
	}
}
