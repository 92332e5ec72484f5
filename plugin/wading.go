package plugin

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/render/wading"
)

// WadingOptions says how to draw a sprite that may stand in water.
type WadingOptions struct {
	// DrawImageOptions places it on the target, camera and all, as for DrawImage.
	ebiten.DrawImageOptions
	// Sink is the greatest share of its height that goes under water, from above and in 3D. Zero is 0.4.
	Sink float64
	// Margin is the sprite's clear rows under its feet.
	Margin float64
}

// DrawWading draws a sprite as DrawImage does, but if its feet are in water, then it is cut at the moving waterline,
// refracted under that, ringed with foam and mirrored. Call it after DrawWater. The options may be nil. It stirs
// nothing: for waves, give the sprite a body.
func (v *View) DrawWading(dst, sprite *ebiten.Image, options *WadingOptions) {
	if options == nil {
		options = &v.plainWading
	}
	if v.plugin == nil || !v.badSprite.Passes(options.validate(dst, sprite), opaque.Open(v.plugin.World).Report) {
		return
	}
	placed := wading.Sprite{
		Image: sprite, ToTarget: affineOf(options.GeoM), Options: &options.DrawImageOptions,
		Sink: cmp.Or(options.Sink, 0.4), Margin: options.Margin,
	}
	area := math.Abs(placed.ToTarget.X.Cross(placed.ToTarget.Y)) * float64(sprite.Bounds().Dx()*sprite.Bounds().Dy())
	call, valid := v.prepare(dst)
	if !valid || !(area > 0 && area < check.Far) || !v.passes.DrawWading(call, v.plugin.World, &placed) {
		dst.DrawImage(sprite, &options.DrawImageOptions)
	}
}

func (o *WadingOptions) validate(dst, sprite *ebiten.Image) error {
	if dst == nil || sprite == nil || dst == sprite {
		return check.Fault("DrawWading", "got a nil image, or one image twice", "pass the screen and a sprite")
	}
	f := check.Fields{Of: "WadingOptions"}
	f.Range("Sink", o.Sink, 0, 1)
	f.Range("Margin", o.Margin, 0, float64(sprite.Bounds().Dy()))
	return f.Err
}
