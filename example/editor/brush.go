package editor

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
)

// brushTool paints the cloud seas.
type brushTool struct {
	stroke components.Stroke
	size   float64 // the power of two by which the radius differs from 40 pixels
}

func (t *brushTool) pixels() float64 { return 40 * math.Exp2(t.size) }

func (t *brushTool) update(e *Editor) {
	if pressed(ebiten.KeyB) {
		t.stroke = (t.stroke + 1) % (components.Erase + 1)
	}
	if !e.pointer.Held {
		return
	}
	if len(e.scene.CloudSeas) == 0 {
		e.status = "the scene has no CloudSeas to paint"
	}
	for i := range e.scene.CloudSeas {
		sea := &e.scene.CloudSeas[i]
		brush, aimed := t.aim(e, sea)
		if !aimed {
			continue
		}
		painted, err := sea.Layer.Painted(brush)
		if e.report(err); painted == sea.Layer {
			continue
		}
		e.drag()
		sea.Layer, e.status = painted, "painted"
		e.showEdits()
	}
}

// aim finds the top of the cloud under the pointer, by trying the height that it last found.
func (t *brushTool) aim(e *Editor, sea *components.CloudSea) (brush components.Brush, aimed bool) {
	metre, cursor, origin := e.fx.Space().UnitsPerMetre, pointOf(e.pointer.At), components.Point{sea.Position.X(), sea.Position.Z()}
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

func (t *brushTool) draw(e *Editor, screen *ebiten.Image) (help string) {
	vector.StrokeCircle(screen, float32(e.pointer.At.X), float32(e.pointer.At.Y), float32(t.pixels()), 2, hud.Gold(), true)
	return "drag: paint the cloud sea   B: brush (" + [...]string{"raise", "lower", "smooth", "erase"}[t.stroke] + ")"
}
