package scenes

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/hud"
	"github.com/squall/squall/example/solid"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

// How far up the map a metre of height shows from above. Refraction flattens what is under water.
const harbourLift, sunkenLift = 0.55, 0.3

// harbourLook draws the same models in both views.
type harbourLook struct {
	*art.HarbourScenery
	painter  *solid.Painter
	swimmers *solid.Decals
	in3D     bool
	orbit    components.Point // the camera's bearing and elevation, as the player has dragged them
	camera   components.Camera
	screen   image.Rectangle
	// From above: what is under the water, which is kept, and what is over it, at twice the size to smooth its edges.
	bed, overlay *ebiten.Image
}

func (l *harbourLook) build(light components.Light) (err error) {
	l.HarbourScenery = art.BuildHarbour(solid.TowardsSun(light))
	l.screen = image.Rect(0, 0, 1280, 720) // for a script that plays before the first frame
	if l.painter, err = solid.NewPainter(l.Texture); err != nil {
		return err
	}
	l.swimmers, err = solid.NewDecals(l.painter, art.PaintSwimmers())
	return err
}

func (l *harbourLook) add(models []art.Placed) {
	for _, m := range models {
		l.painter.Add(m.Model, m.Pose)
	}
}

// zoom is the pixels to the metre from above.
func (l *harbourLook) zoom() float64 {
	size := art.HarbourSize()
	return max(float64(l.screen.Dx())/size[0], float64(l.screen.Dy())/size[1])
}

func (l *harbourLook) fromAbove() (camera ebiten.GeoM) {
	camera.Scale(l.zoom(), l.zoom())
	camera.Translate(float64(l.screen.Dx())/2, float64(l.screen.Dy())/2)
	return camera
}

// moveCamera sways the 3D camera off the harbour's mouth, from where the town closes the view.
func (h *harbour) moveCamera(in Input) {
	l := &h.look
	l.in3D = l.in3D != in.Next
	l.orbit = components.Point{mgl64.Clamp(l.orbit[0]-0.003*in.Look[0], -0.3, 0.4), mgl64.Clamp(l.orbit[1]+0.003*in.Look[1], -0.2, 0.5)}
	bearing, elevation := l.orbit[0]-0.16+0.14*math.Sin(0.12*h.stage.FX.Time()), l.orbit[1]+0.5
	target := components.Vec{0.5, 0, -2.5}
	back := components.Vec{math.Sin(bearing) * math.Cos(elevation), math.Sin(elevation), math.Cos(bearing) * math.Cos(elevation)}
	l.camera = components.Camera{Eye: target.Add(back.Mul(33)), Target: target, FieldOfView: 0.8}
}

// cursorOver returns the pixel that shows a point of the water.
func (h *harbour) cursorOver(p art.Point) components.Point {
	if !h.look.in3D {
		return onScreen(h.look.fromAbove(), p)
	}
	sight := h.look.camera.Projection(h.look.screen)
	pixel, _ := sight.ToScreen(art.Raised(p, 0))
	return pixel
}

// under undoes cursorOver. It takes the water's level rather than the water, which a gate is not in.
func (h *harbour) under(cursor components.Point) (art.Point, bool) {
	if !h.look.in3D {
		return onMap(h.look.fromAbove(), cursor), true
	}
	sight := h.look.camera.Projection(h.look.screen)
	ray := sight.Ray(cursor)
	return flatOf(sight.Eye.Sub(ray.Mul(sight.Eye.Y() / ray.Y()))), ray.Y() < 0
}

// addOverWater gives the painter the quays and all that moves.
func (h *harbour) addOverWater() {
	l := &h.look
	l.add(l.Over)
	afloat := func(model *solid.Model, handle systems.Handle[components.Body]) {
		body := handle.Get()
		l.painter.Add(model, solid.Pose{At: body.Position, Up: body.Up, Heading: body.Heading})
	}
	for i, body := range h.moored {
		afloat(l.Moored[i], body)
	}
	afloat(l.Launch, h.launch)
	for _, leaf := range h.gate.leaves {
		l.painter.Add(l.GateLeaf, solid.Pose{At: leaf.Get().Position, Heading: leaf.Get().Heading})
	}
}

func (h *harbour) Draw(screen *ebiten.Image) {
	l := &h.look
	l.screen = screen.Bounds()
	if !l.in3D {
		h.drawFromAbove(screen)
		return
	}
	view := h.stage.drawScenery(screen, l.camera, l.painter, func() {
		l.add(l.Town)
		l.add(l.Under)
		h.addOverWater()
	})
	view.DrawWater(screen)
	h.crowd.add(l.swimmers, h.stage.sight.Right, h.stage.sight.Up)
	l.swimmers.Draw(screen)
}

func (h *harbour) drawFromAbove(screen *ebiten.Image) {
	l, view, light := &h.look, h.stage.View, h.stage.FX.Light()
	view.Camera, view.Depth, view.GeoM = components.Camera{}, plugin.Depth{}, l.fromAbove()
	if l.bed == nil || l.bed.Bounds() != l.screen {
		l.bed = solid.Layer(l.bed, l.screen)
		l.painter.BeginAbove(l.zoom(), sunkenLift, l.screen, light)
		l.add(l.Under)
		l.painter.DrawColor(l.bed)
	}
	screen.DrawImage(l.bed, nil)
	h.drawShadows(screen, light)
	view.DrawWater(screen)

	fineness := 2
	if max(l.screen.Dx(), l.screen.Dy()) > 2048 { // pixels are small enough, and the image might not fit
		fineness = 1
	}
	l.overlay = solid.Layer(l.overlay, image.Rectangle{Max: l.screen.Size().Mul(fineness)})
	l.painter.BeginAbove(float64(fineness)*l.zoom(), harbourLift, l.overlay.Bounds(), light)
	h.crowd.add(l.swimmers, components.Vec{1, 0, 0}, components.Vec{0, 0, -1})
	l.swimmers.Draw(l.overlay)
	h.addOverWater()
	l.painter.DrawColor(l.overlay)
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(1/float64(fineness), 1/float64(fineness))
	screen.DrawImage(l.overlay, &options)
}

// drawShadows lays those of the launch and the gate on the bed. The shadows of what stays in place are painted there.
func (h *harbour) drawShadows(screen *ebiten.Image, light components.Light) {
	sun := solid.TowardsSun(light)
	// cast takes the share of the way from the bed to the surface that an outline is at.
	cast := func(outline art.Sprite, position components.Vec, heading, share float64, darkness float32) {
		depth := max(-art.HarbourBed(flatOf(position)), 0)
		at := flatOf(position.Sub(sun.Mul(share * depth / sun.Y()))).Add(art.Point{0, sunkenLift * depth})
		outline.Draw(screen, art.Pose{At: at, Turn: heading, Tint: art.Shadow(darkness)}, h.look.fromAbove())
	}
	launch := h.launch.Get()
	cast(h.look.LaunchOutline, launch.Position, launch.Heading, 1, 0.42)
	for _, leaf := range h.gate.leaves {
		for share := 0.0; share < 1.3; share += 0.125 { // it stands on the bed, and out of the water
			cast(h.look.GateOutline, leaf.Get().Position, leaf.Get().Heading, share, 0.2)
		}
	}
}

// DrawOverlay only names the buttons.
func (h *harbour) DrawOverlay(*ebiten.Image, *hud.HUD) (jump, next string) { return "Swimmers", "View" }
