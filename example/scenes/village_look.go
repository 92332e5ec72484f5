package scenes

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/pixel"
	"github.com/squall/squall/plugin"
)

// villageLook draws the village small, and enlarges it.
type villageLook struct {
	pixel.Village
	picture, layer, light *ebiten.Image
	camera                ebiten.GeoM // from the picture to the screen
}

func newVillageLook() villageLook {
	small := func() *ebiten.Image { return ebiten.NewImage(pixel.Width, pixel.Height) }
	return villageLook{Village: pixel.Paint(), picture: small(), layer: small(), light: small()}
}

func (v *village) Draw(screen *ebiten.Image) {
	look, view := &v.look, v.stage.View
	var lamps ebiten.DrawImageOptions
	lamps.ColorScale.ScaleAlpha(float32(v.darkness()))
	lamps.Blend = ebiten.BlendLighter
	look.light.Fill(v.stage.FX.ClearLight().Ambient)
	look.light.DrawImage(look.Lamplight, &lamps)

	// The far side comes first, with its lit windows, for the water to mirror.
	lamps.Blend = ebiten.BlendSourceOver
	v.drawLit(look.Summer.Back, look.Winter.Back)
	look.picture.DrawImage(look.Flames, &lamps)
	view.DrawWater(look.picture)
	for i := range v.ducks {
		v.drawWader(&v.ducks[i], look.Duck)
	}
	v.drawWader(&v.hero, look.Hero[int(v.hero.walked/5)%len(look.Hero)])
	v.drawLit(look.Summer.Front, look.Winter.Front)
	look.picture.DrawImage(look.Flames, &lamps)
	view.DrawWeather(look.picture)

	look.camera = filling(screen, components.Point{pixel.Width, pixel.Height})
	screen.DrawImage(look.picture, &ebiten.DrawImageOptions{GeoM: look.camera, Filter: ebiten.FilterPixelated})
}

// drawLit draws a layer under the snow that has settled, and in the light of the hour.
func (v *village) drawLit(summer, winter *ebiten.Image) {
	layer := v.look.layer
	layer.DrawImage(summer, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	var snow ebiten.DrawImageOptions
	snow.ColorScale.ScaleAlpha(float32(v.snow))
	layer.DrawImage(winter, &snow)
	layer.DrawImage(v.look.light, &ebiten.DrawImageOptions{Blend: ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorZero, BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}})
	v.look.picture.DrawImage(layer, nil)
}

func (v *village) drawWader(w *wader, sprite *ebiten.Image) {
	size, ambient := sprite.Bounds().Size(), v.stage.FX.ClearLight().Ambient
	var options plugin.WadingOptions
	options.GeoM.Translate(-float64(size.X/2), -float64(size.Y))
	options.GeoM.Scale(math.Copysign(1, w.facing), 1)
	options.GeoM.Translate(math.Round(w.at[0]), math.Round(w.at[1])+4)
	lit := func(channel uint8) float32 { return 0.3 + 0.7*float32(channel)/255 }
	options.ColorScale.Scale(lit(ambient.R), lit(ambient.G), lit(ambient.B), 1)
	options.Sink = 0.33
	v.stage.View.DrawWading(v.look.picture, sprite, &options)
}
