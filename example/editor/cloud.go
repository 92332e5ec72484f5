package editor

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/scene"
)

// brushTool paints the cloud seas.
type brushTool struct {
	stroke components.Stroke
	size   float64 // the power of two by which the radius differs from 40 pixels
	down   bool    // the pointer went down on the scene
}

func (t *brushTool) pixels() float64 { return 40 * math.Exp2(t.size) }

func (t *brushTool) update(e *Editor) {
	if e.in.pressed(ebiten.KeyB) {
		t.stroke = (t.stroke + 1) % (components.Erase + 1)
	}
	if e.in.Pressed && len(e.scene.CloudSeas) == 0 {
		e.warn("the scene has no CloudSeas to paint")
	}
	// A brush that rests goes on painting, so this is no gesture. It waits for Ctrl to be let go, so that a save is seen.
	if t.down = e.in.Pressed || t.down && e.in.Held; t.down && !e.in.control {
		e.edit("painted", func(s *scene.Scene) {
			for i := range s.CloudSeas {
				t.dab(e, &s.CloudSeas[i])
			}
		})
	}
}

func (t *brushTool) dab(e *Editor, sea *components.CloudSea) {
	if brush, aimed := t.aim(e, sea); aimed {
		painted, err := sea.Layer.Painted(brush)
		sea.Layer = painted
		e.report(err)
	}
}

// aim finds the top of the cloud under the pointer, by trying the height that it last found.
func (t *brushTool) aim(e *Editor, sea *components.CloudSea) (brush components.Brush, aimed bool) {
	metre, cursor, origin := e.fx.Space().UnitsPerMetre, e.in.cursor(), components.Point{sea.Position.X(), sea.Position.Z()}
	if e.fx.Space().Axes == components.AxesTopDown {
		origin = sea.Position.Vec2()
	}
	height := sea.Position.Y()
	for range 4 {
		at, hit := e.camera.onGround(cursor, height)
		if !hit {
			break
		}
		beside, _ := e.camera.onGround(cursor.Add(components.Point{t.pixels(), 0}), height)
		brush, aimed = components.Brush{Stroke: t.stroke, Centre: at.Sub(origin), Radius: beside.Sub(at).Len(), Amount: 0.15}, true
		_, top := sea.Layer.At(brush.Centre)
		height = (height + sea.Position.Y() + top*metre) / 2
	}
	if t.stroke == components.Raise || t.stroke == components.Lower {
		brush.Amount = min(0.02*brush.Radius/metre, 100)
	}
	return brush, aimed
}

func (t *brushTool) draw(e *Editor, p *pen) { p.ring(e.in.cursor(), t.pixels(), hud.Gold()) }

func (t *brushTool) help(*Editor) string {
	return "drag: paint the cloud sea   B: next stroke"
}
