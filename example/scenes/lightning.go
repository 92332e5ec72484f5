package scenes

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/solid"
)

// lightning is a lake at dusk. An authored arc crawls over a tree, and a click calls down a bolt.
type lightning struct {
	stage           Stage
	flight          Flight
	painter         *solid.Painter
	land, tree, fir *solid.Model
	firs            []components.Vec
	ticks           int
}

// lakeHeight is a lake among hills, with an islet at the origin.
func lakeHeight(p art.Point) float64 {
	out, rough := math.Hypot(p[0]/1.5-20, p[1]+30)/150, art.Clouds(p.Mul(0.012).Add(art.Point{9, 9}), 4)
	hills := 55 * rough * rough * min(max(out+0.5*rough-1.15, 0)*4, 1.6) * min(max(2.2-out, 0)*2, 1)
	return -3 + hills + 4.3*math.Exp(-p.Dot(p)/70)
}

func newLightning(stage Stage) (Scene, error) {
	terrain := art.PaintTerrain(art.Point{900, 700}, lakeHeight, 400)
	l := &lightning{stage: stage, land: terrain.Model(70), fir: art.Fir()}
	l.flight = Flight{Eye: components.Vec{4, 2.6, 34}, Heading: 0.2, Pitch: 0.13, Speed: 14}
	tree, limbs := art.DeadTree()
	l.tree = tree
	for i := range 1500 {
		p := art.Point{math.Mod(float64(i)*0.7549, 1)*700 - 300, math.Mod(float64(i)*0.5698, 1)*300 - 300}
		if height := terrain.Height(p); height > 1.5 && height < 14 {
			l.firs = append(l.firs, components.Vec{p[0], height - 1, p[1]})
		}
	}
	var err error
	if l.painter, err = solid.NewPainter(terrain.Texture()); err != nil {
		return nil, err
	}
	dusk := components.TimeOfDay(18.55)
	dusk.Wisps, dusk.Visibility = 0.6, 1500
	if err := stage.FX.SetLight(dusk); err != nil {
		return nil, err
	}
	if _, err := stage.FX.AddWater(components.Water{Shape: components.Rect(-440, -340, 880, 680), Depth: components.Shelf(3, 0), Material: components.Pond()}); err != nil {
		return nil, err
	}

	// Each limb is a shape, which forks from a key of its parent's.
	arc := components.Lightning{
		Color: color.RGBA{R: 90, G: 190, B: 255, A: 255}, Width: 0.06,
		Fractal:   components.Fractal{Depth: 4, Roughness: 0.75, Forks: 2, ForkAngle: 1, Taper: 0.5},
		Animation: components.Animation{GrowthSpeed: 1, Loop: true},
	}
	for i, limb := range limbs {
		shape := components.BoltShape{Name: fmt.Sprint("limb ", i)}
		if i > 0 {
			shape.Parent, shape.ParentKey = fmt.Sprint("limb ", limb.Parent), limb.Joint
		}
		for _, joint := range limb.Joints {
			shape.Keys = append(shape.Keys, joint.Add(components.Vec{0, 1, 0.3}))
		}
		arc.Shapes = append(arc.Shapes, shape)
	}
	_, err = stage.FX.AddLightning(arc)
	return l, err
}

func (l *lightning) Stage() *Stage { return &l.stage }

func (l *lightning) Help() string {
	return FlightHelp + "   click: strike there   space: strike anywhere"
}

func (l *lightning) Script(tick int) Input { return Input{Jump: tick%90 == 76} }

func (l *lightning) Update(in Input) error {
	l.flight.Update(in)
	l.ticks++
	target, strike := components.Vec{52 + 30*math.Sin(float64(l.ticks-167)), 0, -50}, in.Jump
	if in.Click {
		surface, hit := l.stage.pointedAt(in.Cursor)
		target, strike = surface.Surface, hit
	}
	if strike {
		height := 25 + 0.42*target.Sub(l.flight.Eye).Len()
		if _, err := l.stage.FX.Strike(target.Add(components.Vec{-0.2, 1, -0.1}.Mul(height)), target); err != nil {
			return err
		}
	}
	l.stage.FX.Update(Tick)
	return nil
}

func (l *lightning) Draw(screen *ebiten.Image) {
	view := l.stage.drawScenery(screen, l.flight.Camera(), l.painter, func() {
		l.painter.Add(l.land, solid.Pose{})
		l.painter.Add(l.tree, solid.Pose{At: components.Vec{0, 1, 0}})
		for _, at := range l.firs {
			l.painter.Add(l.fir, solid.Pose{At: at})
		}
	})
	view.DrawWater(screen)
	view.DrawWeather(screen)
}
