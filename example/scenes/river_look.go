package scenes

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/solid"
	"github.com/squall/squall/plugin"
)

// riverLook is the river's art and its cameras.
type riverLook struct {
	*art.Valley
	painter  *solid.Painter
	land     []landPatch
	firs     []art.Point
	stones   []art.Stone
	in3D     bool
	orbit    components.Point
	screen   image.Rectangle
	backdrop struct {
		camera       components.Camera // zero once it is stale
		color, depth *ebiten.Image
	}
}

type landPatch struct {
	centre art.Point
	model  *solid.Model // nil until it is seen, and once it has been dug
}

func (l *riverLook) build(height func(art.Point) float64) (err error) {
	l.Valley, l.firs, l.stones = art.PaintValley(height), art.ValleyFirs(), art.ValleyStones()
	l.screen = image.Rect(0, 0, 1280, 720) // for a script that plays before the first frame
	size := art.ValleySize()
	for y := (art.LandPatch - size[1]) / 2; y < size[1]/2; y += art.LandPatch {
		for x := (art.LandPatch - size[0]) / 2; x < size[0]/2; x += art.LandPatch {
			l.land = append(l.land, landPatch{centre: art.Point{x, y}})
		}
	}
	l.painter, err = solid.NewPainter(l.Texture())
	return err
}

func (l *riverLook) dig(at art.Point, radius float64) {
	l.Dig(at, radius)
	l.backdrop.camera = components.Camera{}
	for i := range l.land {
		if patch := &l.land[i]; patch.centre.Sub(at).Len() < art.LandPatch+radius {
			patch.model = nil
		}
	}
}

func (l *riverLook) move(in Input) {
	l.in3D = l.in3D != in.Next
	l.orbit = components.Point{mgl64.Clamp(l.orbit[0]+0.01*in.Move[0], -0.5, 0.35), mgl64.Clamp(l.orbit[1]-0.006*in.Move[1], -0.15, 0.6)}
}

// camera looks up the valley from over the lake.
func (l *riverLook) camera() components.Camera {
	bearing, elevation, target := 1.1+l.orbit[0], 0.36+l.orbit[1], components.Vec{3, 2.6, -0.6}
	back := components.Vec{math.Sin(bearing) * math.Cos(elevation), math.Sin(elevation), math.Cos(bearing) * math.Cos(elevation)}
	return components.Camera{Eye: target.Add(back.Mul(22)), Target: target, FieldOfView: 0.66}
}

func (l *riverLook) fromAbove() (camera ebiten.GeoM) {
	size := art.ValleySize()
	zoom := max(float64(l.screen.Dx())/size[0], float64(l.screen.Dy())/size[1])
	camera.Scale(zoom, zoom)
	camera.Translate(float64(l.screen.Dx())/2, float64(l.screen.Dy())/2)
	return camera
}

// cursorOver returns the pixel that shows a point of the ground.
func (r *river) cursorOver(p art.Point) components.Point {
	if !r.look.in3D {
		return onScreen(r.look.fromAbove(), p)
	}
	sight := r.look.camera().Projection(r.look.screen)
	pixel, _ := sight.ToScreen(art.Raised(p, r.height(p)))
	return pixel
}

// under returns the ground at a pixel.
func (r *river) under(cursor components.Point) (art.Point, bool) {
	const step, farthest = 0.25, 90 // metres
	if !r.look.in3D {
		return onMap(r.look.fromAbove(), cursor), true
	}
	sight := r.look.camera().Projection(r.look.screen)
	way := sight.Ray(cursor).Normalize()
	for distance := 0.0; distance < farthest; distance += step {
		if at := sight.Eye.Add(way.Mul(distance)); at.Y() < r.height(flatOf(at)) {
			return flatOf(at), true
		}
	}
	return art.Point{}, false
}

// eachDamLog visits those of the dam, from the bottom up, if it stands.
func (r *river) eachDamLog(visit func(at components.Vec)) {
	for course := 0.0; r.dam.Get() != nil && course < 6; course++ {
		for along := -damSpan/2 + 0.8; along < damSpan/2; along += 1.5 {
			visit(art.Raised(art.RiverAt(art.DamX).Add(art.Point{0.25 - 0.04*course, along}), art.DamTop-0.16-0.28*(5-course)))
		}
	}
}

func (r *river) Draw(screen *ebiten.Image) {
	l := &r.look
	if l.screen = screen.Bounds(); !l.in3D {
		r.drawFromAbove(screen)
		return
	}
	camera := l.camera()
	view := r.stage.aim(screen, camera)
	if l.backdrop.camera != camera || l.backdrop.color == nil || l.backdrop.color.Bounds() != l.screen {
		r.drawBackdrop(camera)
	}
	screen.DrawImage(l.backdrop.color, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	l.painter.Begin(camera, l.screen, r.stage.light())
	for i, stone := range l.stones {
		l.painter.Add(l.Stones[i], solid.Pose{At: art.Raised(stone.At, r.height(stone.At)+0.1), Heading: float64(i)})
	}
	r.eachDamLog(func(at components.Vec) { l.painter.Add(l.Log, solid.Pose{At: at, Heading: math.Pi / 2}) })
	for _, log := range r.logs {
		body := log.body.Get()
		l.painter.Add(l.Log, solid.Pose{At: body.Position, Up: body.Up, Heading: body.Heading})
	}
	l.painter.DrawOver(screen, l.backdrop.depth)
	view.Depth = l.painter.Depth
	view.DrawWater(screen)
}

// drawBackdrop paints the sky, the land and the trees, which are kept until the camera moves or the land is dug.
func (r *river) drawBackdrop(camera components.Camera) {
	l := &r.look
	l.backdrop.camera, l.backdrop.color = camera, solid.Layer(l.backdrop.color, l.screen)
	r.stage.drawScenery(l.backdrop.color, camera, l.painter, func() {
		for i := range l.land {
			patch := &l.land[i]
			if patch.model == nil {
				patch.model = l.Land(patch.centre, r.height)
			}
			l.painter.Add(patch.model, solid.Pose{At: art.Raised(patch.centre, r.height(patch.centre))})
		}
		for i, at := range l.firs {
			l.painter.Add(l.Fir, solid.Pose{At: art.Raised(at, r.height(at)-0.2), Heading: float64(i)})
		}
	})
	l.backdrop.depth, l.painter.Depth.Image = l.painter.Depth.Image, l.backdrop.depth
}

func (r *river) drawFromAbove(screen *ebiten.Image) {
	l, view := &r.look, r.stage.View
	view.Camera, view.Depth, view.GeoM = components.Camera{}, plugin.Depth{}, l.fromAbove()
	camera := art.FromMetres(view.GeoM)
	draw := func(sprite art.Sprite, at art.Point, turn, scale float64) {
		sprite.Draw(screen, art.Pose{At: art.InValley(at), Turn: turn, Scale: art.Point{scale, scale}}, camera)
	}
	l.Ground.Draw(screen, art.Pose{}, camera)
	r.eachDamLog(func(at components.Vec) { draw(l.LogTop, flatOf(at), math.Pi/2, 1.6) }) // the water runs over it
	for _, log := range r.logs {
		body := log.body.Get()
		l.LogTop.Draw(screen, art.Pose{At: art.InValley(flatOf(body.Position)).Add(art.Point{4, 6}), Turn: body.Heading, Scale: art.Point{1.6, 1.8}, Tint: art.Shadow(0.35)}, camera)
	}
	view.DrawWater(screen)
	for _, log := range r.logs {
		draw(l.LogTop, flatOf(log.body.Get().Position), log.body.Get().Heading, 1.6)
	}
	for _, stone := range l.stones {
		draw(l.StoneTop, stone.At, 0, stone.Radius)
	}
	for i, at := range l.firs {
		draw(l.FirTop, at, 0, 0.8+0.08*float64(i%5))
	}
}
