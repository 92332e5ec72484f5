package scenes

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/solid"
	"github.com/squall/squall/plugin"
)

// voyageLook is the voyage's art, as models and as sprites, and its camera.
type voyageLook struct {
	island                  *island
	painter                 *solid.Painter
	sloop, crate            *solid.Model
	boatTop, crateTop, palm art.Sprite
	centre, eye             components.Vec
	bearing, tilt           float64 // the tilt is the metres over the eye of what it looks at
}

func (l *voyageLook) paint() (err error) {
	l.sloop, l.crate, l.boatTop, l.crateTop, l.palm = art.Sloop(), art.Crate(), art.PaintBoat(), art.PaintCrate(), art.PaintPalm()
	l.island, l.painter, err = newIsland()
	return err
}

// follow trails the boat, and rides the waves only a little. As the wind gets up it comes down among them.
func (l *voyageLook) follow(fx *plugin.Plugin, at components.Vec, heading float64) {
	const distance, clearance = 19, 1.6
	l.centre, l.bearing = components.Vec{at.X(), l.centre.Y() + 0.01*(at.Y()-l.centre.Y()), at.Z()}, l.bearing+0.03*(heading-l.bearing)
	behind, gale := art.Heading(l.bearing+0.3).Mul(-distance), min(max(fx.Weather().Get().Now.WindSpeed-9, 0)/11, 1)
	eye := l.centre.Add(components.Vec{behind[0], 6.5 - 4.7*gale, behind[1]})
	under, _ := fx.Sample(eye)
	height := l.eye.Y() + 0.12*(max(eye.Y(), under.Surface.Y()+clearance)-l.eye.Y())
	l.eye, l.tilt = components.Vec{eye.X(), height, eye.Z()}, -1.5+2.5*gale
}

func (v *voyage) Draw(screen *ebiten.Image) {
	if v.fromAbove {
		v.drawFromAbove(screen)
		return
	}
	l, boat := &v.look, v.boat.Get()
	camera := components.Camera{Eye: l.eye, Target: components.Vec{l.centre.X(), l.eye.Y() + l.tilt, l.centre.Z()}}
	view := v.stage.drawScenery(screen, camera, l.painter, func() {
		for _, at := range voyageIslands() {
			l.island.add(l.painter, components.Vec{at[0], 0, at[1]}, camera.Eye)
		}
		for i, crate := range v.cargo {
			l.painter.Add(l.crate, solid.Pose{At: crate.Get().Position, Up: crate.Get().Up, Heading: float64(i)})
		}
		l.painter.Add(l.sloop, solid.Pose{At: boat.Position, Up: boat.Up, Heading: v.heading})
	})
	view.DrawWater(screen)
	view.DrawWeather(screen)
}

// drawFromAbove shows the same world through the same view: without a Camera, it uses GeoM.
func (v *voyage) drawFromAbove(screen *ebiten.Image) {
	l, view, size := &v.look, v.stage.View, art.Point{112, 63}
	view.Camera, view.Depth = components.Camera{}, plugin.Depth{}
	view.GeoM.Reset()
	view.GeoM.Translate(size[0]/2-l.centre.X(), size[1]/2-l.centre.Z())
	view.GeoM.Concat(filling(screen, size))
	var lit ebiten.ColorScale
	lit.ScaleWithColor(v.stage.light().Ambient)
	screen.Fill(color.Gray{Y: 150})
	for _, at := range voyageIslands() {
		l.island.Ground.Draw(screen, art.Pose{At: at, Tint: lit}, view.GeoM)
	}
	view.DrawWater(screen)
	draw := func(sprite art.Sprite, at art.Point, turn, scale float64) {
		sprite.Draw(screen, art.Pose{At: at.Add(art.Point{0.25, 0.35}), Turn: turn, Scale: art.Point{scale, scale}, Tint: art.Shadow(0.3)}, view.GeoM)
		sprite.Draw(screen, art.Pose{At: at, Turn: turn, Scale: art.Point{scale, scale}, Tint: lit}, view.GeoM)
	}
	for i, crate := range v.cargo {
		draw(l.crateTop, flatOf(crate.Get().Position), float64(i), 0.055)
	}
	draw(l.boatTop, flatOf(v.boat.Get().Position), v.heading, 0.07)
	for _, at := range voyageIslands() {
		for i, palm := range islandPalms() {
			draw(l.palm, at.Add(palm), float64(i), 0.06)
		}
	}
	view.DrawWeather(screen)
}

// DrawOverlay shows the score, the time, the way to the nearest cargo, and the end.
func (v *voyage) DrawOverlay(screen *ebiten.Image, h *hud.HUD) (jump, next string) {
	size, total := screen.Bounds().Size(), len(voyageCargo())
	scale := 1 + min(size.X/700, 1)
	h.Label(screen, fmt.Sprintf("Cargo %d/%d   Score %d   Storm in %.0f s", total-len(v.cargo), total, v.score, max(lastTime-v.elapsed, 0)), image.Pt(size.X/2, 17*scale), scale)
	switch {
	case v.over && len(v.cargo) == 0:
		h.Label(screen, fmt.Sprintf("All aboard, and ahead of the storm!\nScore %d. Click to sail again.", v.score), size.Div(2), scale)
	case v.over:
		h.Label(screen, fmt.Sprintf("The storm took the last %d.\nScore %d. Click to sail again.", len(v.cargo), v.score), size.Div(2), scale)
	default:
		if v.elapsed < 7 {
			h.Label(screen, "Gather the cargo before the storm arrives.\nSail with the arrows, or hold the pointer.", image.Pt(size.X/2, size.Y*5/6), scale)
		}
		way := v.nearestCargo()
		angle, centre := math.Atan2(way[1], way[0]), art.Point{float64(size.X) / 2, float64(52 * scale)}
		if !v.fromAbove {
			angle -= v.look.bearing + 0.3 + math.Pi/2
		}
		tip := centre.Add(art.Heading(angle).Mul(20))
		vector.FillCircle(screen, float32(centre[0]), float32(centre[1]), 27, color.RGBA{R: 6, G: 14, B: 26, A: 180}, true)
		for _, tail := range [3]art.Point{centre.Sub(tip.Sub(centre)), centre.Add(art.Heading(angle + 1.1).Mul(12)), centre.Add(art.Heading(angle - 1.1).Mul(12))} {
			vector.StrokeLine(screen, float32(tail[0]), float32(tail[1]), float32(tip[0]), float32(tip[1]), 4, hud.Gold(), true)
		}
	}
	return "View", "Restart"
}
