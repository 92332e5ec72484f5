package scenes

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

// pond is a top-down garden. Stones splash through Splash; the duck and the fish are bodies.
type pond struct {
	stage    Stage
	scenery  art.PondScenery
	bank     art.Blob
	water    systems.Handle[components.Water]
	swimmers []swimmer // the duck, then the fish
	stones   []stone
	time     float64
}

// swimmer goes round a loop.
type swimmer struct {
	body          systems.Handle[components.Body]
	centre, radii art.Point
	pace, phase   float64
}

// at returns where the swimmer is, or was so many units back along its path, and its heading.
func (s *swimmer) at(time, behind float64) (art.Point, float64) {
	angle := s.phase + s.pace*time - math.Copysign(behind, s.pace)*2/(s.radii[0]+s.radii[1])
	p := s.centre.Add(art.Point{s.radii[0] * math.Cos(angle), s.radii[1] * math.Sin(angle)})
	return p, math.Atan2(s.pace*s.radii[1]*math.Cos(angle), -s.pace*s.radii[0]*math.Sin(angle))
}

type stone struct {
	target art.Point
	flown  float64 // from 0 to 1
}

func pondSize() art.Point { return art.Point{1280, 720} }
func jettyEnd() art.Point { return art.Point{560, 575} }

func newPond(stage Stage) (Scene, error) {
	var err error
	p := &pond{stage: stage, bank: art.Blob{Centre: art.Point{640, 358}, Radii: art.Point{560, 300}, Phase: 2.7}}
	island := art.Blob{Centre: art.Point{985, 300}, Radii: art.Point{66, 50}, Phase: 1}
	p.scenery = art.PaintPond(pondSize(), p.bank, island)
	p.water, err = stage.FX.AddWater(components.Water{
		Shape:    components.Polygon(p.bank.Outline(), island.Outline()),
		Depth:    components.Shelf(2.4, 5.5),
		Material: components.Pond(),
	})
	if err != nil {
		return nil, err
	}
	p.swimmers = []swimmer{
		{centre: art.Point{620, 330}, radii: art.Point{230, 135}, pace: 0.42, phase: 5.5},
		{centre: art.Point{420, 400}, radii: art.Point{120, 110}, pace: -0.42, phase: 4.6},
		{centre: art.Point{985, 310}, radii: art.Point{125, 125}, pace: 0.4, phase: 0.6},
		{centre: art.Point{720, 410}, radii: art.Point{170, 135}, pace: -0.33, phase: 2.2},
	}
	for i := range p.swimmers {
		at, _ := p.swimmers[i].at(0, 0)
		if p.swimmers[i].body, err = stage.FX.AddBody(components.Body{Position: at.Vec3(0), Size: components.Vec{40, 24, 10}}); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *pond) Stage() *Stage { return &p.stage }

func (p *pond) Help() string { return "click: throw a stone   M: material" }

func (p *pond) Script(tick int) Input {
	targets := [...]art.Point{{450, 330}, {650, 260}, {570, 410}, {800, 200}, {330, 420}, {900, 460}}
	return Input{Click: tick%50 == 1, Cursor: onScreen(p.stage.View.GeoM, targets[tick/50%len(targets)])}
}

func (p *pond) Update(in Input) error {
	p.time += Tick
	if in.Next {
		p.water.Get().Material = nextMaterial(p.water.Get().Material)
	}
	if in.Click {
		p.stones = append(p.stones, stone{target: onMap(p.stage.View.GeoM, in.Cursor)})
	}
	for i := range p.stones {
		if p.stones[i].flown += Tick / 0.6; p.stones[i].flown >= 1 {
			p.stage.FX.Splash(p.stones[i].target.Vec3(0), 1.4)
		}
	}
	p.stones = slices.DeleteFunc(p.stones, func(s stone) bool { return s.flown >= 1 })
	for i := range p.swimmers {
		at, _ := p.swimmers[i].at(p.time, 0)
		height := 0.0
		if i > 0 { // fish stir the surface only as they come up to it
			height = -38 + 26*math.Sin(0.7*p.time+2*float64(i))
		}
		p.swimmers[i].body.Get().Position = at.Vec3(height)
	}
	p.stage.FX.Update(Tick)
	return nil
}

func (p *pond) Draw(screen *ebiten.Image) {
	view := p.stage.View
	view.GeoM = filling(screen, pondSize())
	p.scenery.Ground.Draw(screen, art.Pose{}, view.GeoM)
	p.drawFish(screen, false)
	p.drawFloaters(screen, art.Pose{At: art.Point{9, 12}, Tint: art.Shadow(0.35)})

	if view.Reflections == nil || view.Reflections.Bounds().Size() != screen.Bounds().Size() {
		view.Reflections = ebiten.NewImage(screen.Bounds().Dx(), screen.Bounds().Dy())
	}
	view.Reflections.Clear()
	p.drawReeds(view.Reflections, -0.85)
	view.DrawWater(screen)

	p.drawFish(screen, true)
	p.drawFloaters(screen, art.Pose{})
	p.drawReeds(screen, 1)
	for _, s := range p.stones {
		at, height := jettyEnd().Add(s.target.Sub(jettyEnd()).Mul(s.flown)), 4*s.flown*(1-s.flown)
		p.scenery.Stone.Draw(screen, art.Pose{At: at, Tint: art.Shadow(0.3)}, view.GeoM)
		p.scenery.Stone.Draw(screen, art.Pose{At: at.Sub(art.Point{0, 70 * height}), Turn: 9 * s.flown, Scale: art.Point{1, 1}.Mul(1 + 0.6*height)}, view.GeoM)
	}
}

// drawFish is called under the water and again over it, where a fish shows more the higher it swims.
func (p *pond) drawFish(screen *ebiten.Image, over bool) {
	for i, slices := range p.scenery.Koi {
		var tint ebiten.ColorScale
		if over {
			tint.ScaleAlpha(float32(0.24 + 0.003*p.swimmers[i+1].body.Get().Position.Z()))
		}
		for joint := len(slices) - 1; joint >= 0; joint-- {
			at, heading := p.swimmers[i+1].at(p.time, float64(joint)*art.KoiJoint)
			beat := 6*p.time - 0.3*float64(joint) + float64(i)
			at = at.Add(art.Heading(heading + math.Pi/2).Mul(0.2 * float64(joint) * math.Sin(beat)))
			slices[joint].Draw(screen, art.Pose{At: at, Turn: heading + 0.02*float64(joint)*math.Cos(beat), Tint: tint}, p.stage.View.GeoM)
		}
	}
}

// drawFloaters draws what lies on the water, moved and tinted as like is.
func (p *pond) drawFloaters(screen *ebiten.Image, like art.Pose) {
	draw := func(sprite art.Sprite, at art.Point, turn, scale float64) {
		sprite.Draw(screen, art.Pose{At: at.Add(like.At), Turn: turn, Scale: art.Point{scale, scale}, Tint: like.Tint}, p.stage.View.GeoM)
	}
	for i, at := range [...]art.Point{{215, 300}, {255, 268}, {190, 345}, {250, 325}, {295, 235}, {1035, 470}, {1075, 435}, {995, 500}, {1040, 515}, {760, 135}, {800, 118}} {
		pad := p.scenery.Pad
		if i%4 == 1 {
			pad = p.scenery.Lily
		}
		// Pads slide down the slope of passing ripples.
		surface, _ := p.stage.FX.Sample(at.Vec3(0))
		draw(pad, at.Add(surface.Normal.Vec2().Mul(7)), 2.4*float64(i)+0.1*math.Sin(0.5*p.time+float64(i)), 0.7+0.45*math.Mod(0.618*float64(i), 1))
	}
	at, heading := p.swimmers[0].at(p.time, 0)
	draw(p.scenery.Duck, at, heading, 1)
	draw(p.scenery.Jetty, jettyEnd().Add(art.Point{0, 70}), 0.06, 1)
}

func (p *pond) drawReeds(dst *ebiten.Image, upright float64) {
	for i, angle := range [...]float64{4.05, 4.14, 4.24, 4.5, 5.42, 5.52, 5.6, 2.95, 0.15} {
		pose := art.Pose{At: p.bank.At(angle).Add(art.Point{0, 8}), Scale: art.Point{float64(i%2*2 - 1), upright}.Mul(0.8 + 0.1*float64(i%3))}
		pose.Turn = 0.03 * upright * math.Sin(1.3*p.time+float64(i))
		p.scenery.Reeds.Draw(dst, pose, p.stage.View.GeoM)
	}
}
