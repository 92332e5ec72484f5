package scenes

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/pixel"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/systems"
)

// village is pixel art at 320×180, seen from above: a stream and its fall, a wading hero, lamps and all weathers.
type village struct {
	stage Stage
	look  villageLook
	hero  wader
	ducks [2]wader
	lamps []systems.Handle[components.Lamp]

	time             float64
	hour, wantedHour float64
	forecast         int
	snow             float64 // that has settled, from 0 to 1
}

// wader is a sprite with a body, which makes its wake.
type wader struct {
	body   systems.Handle[components.Body]
	at     art.Point
	walked float64
	facing float64 // 1 for right, and −1 for left
}

const (
	villageScale = 16
	evening      = 17.9
)

func forecasts() []components.Conditions {
	return []components.Conditions{
		{WindSpeed: 2}, {WindSpeed: 9, Cover: 0.6, Rain: 0.7}, components.Tempest(), components.Snowfall(), components.Mist(),
	}
}

func newVillage(stage Stage) (Scene, error) {
	v := &village{stage: stage, look: newVillageLook(), hour: evening, wantedHour: evening}
	v.hero.at = art.Point{128, 84}
	stage.View.PixelArt = plugin.PixelArt{Size: 1}
	stage.View.MirroredHeight = 2.6
	if err := errors.Join(v.addWaters(), v.addLevel(), v.addWaders(), stage.FX.SetWeather(forecasts()[0], 0)); err != nil {
		return nil, err
	}
	return v, nil
}

func (v *village) addWaters() error {
	material := components.Pixel(pixel.Water()...)
	material.Dither, material.Clarity, material.OpacityDepth = 0.35, 0.12, 1.3
	_, noStream := v.stage.FX.AddWater(components.Water{
		Shape: components.Cells(pixel.Width, pixel.Height, 1, pixel.InStream).WithOpenEdges(), Depth: components.Shelf(0.5, 0.8),
		Material: material, Current: components.Stream(components.Point{0, 1.1}),
	})
	_, noPond := v.stage.FX.AddWater(components.Water{
		Shape: components.Cells(pixel.Width, pixel.Height, 1, pixel.InPond).WithOpenEdges(), Depth: components.Shelf(1.1, 2),
		Material: material, Current: components.FlowFunc(components.Area{Width: pixel.Width, Height: pixel.Height}, 4, pixel.Current),
	})
	_, noFall := v.stage.FX.AddWaterfall(components.Waterfall{
		Lip: components.Vec{pixel.FallX, pixel.LipY - 1}, Foot: components.Vec{pixel.FallX, pixel.FootY}, Width: pixel.FallWidth,
	})
	return errors.Join(noStream, noPond, noFall)
}

func (v *village) addLevel() error {
	var errs []error
	shapeOf := func(r image.Rectangle) components.Shape {
		return components.Rect(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
	}
	for _, dry := range pixel.Eaves() {
		_, err := v.stage.FX.AddShelter(components.Shelter{Shape: shapeOf(dry)})
		errs = append(errs, err)
	}
	rock := components.Polygon([]components.Point{{-6, -1}, {-4, -3}, {4, -3}, {6, -1}, {6, 2}, {4, 3}, {-4, 3}, {-6, 2}})
	for _, foot := range pixel.Boulders() {
		_, err := v.stage.FX.AddSolid(components.Solid{Shape: rock, Position: components.Vec{float64(foot.X), float64(foot.Y)}})
		errs = append(errs, err)
	}
	for _, light := range pixel.Lights() {
		lamp := components.Lamp{Position: components.Vec{float64(light.Foot.X), float64(light.Foot.Y), float64(light.Height) / plugin.TopDownLift}, Radius: 2.2}
		if light.Lantern {
			lamp.Radius = 3
		}
		added, err := v.stage.FX.AddLamp(lamp)
		v.lamps, errs = append(v.lamps, added), append(errs, err)
	}
	return errors.Join(errs...)
}

func (v *village) addWaders() (err error) {
	v.swimDucks()
	for _, w := range [3]*wader{&v.hero, &v.ducks[0], &v.ducks[1]} {
		// The body is a little smaller than the sprite, whose own ring of foam then stands for it.
		if w.body, err = v.stage.FX.AddBody(components.Body{Position: w.at.Vec3(-3), Size: components.Vec{8, 6, 3}}); err != nil {
			return err
		}
	}
	return nil
}

func (v *village) Stage() *Stage { return &v.stage }

func (v *village) Help() string {
	return "arrows: walk   click: splash   Space: time of day   M: weather"
}

// Script wades across the pond, and then waits there through each weather.
func (v *village) Script(tick int) Input {
	in := Input{Next: tick%400 == 399, Jump: tick == 450 || tick == 1150}
	if tick < 190 {
		in.Move = components.Point{0.6, 0.55}
	}
	return in
}

func (v *village) Update(in Input) error {
	fx := v.stage.FX
	v.time += Tick
	if in.Next {
		v.forecast = (v.forecast + 1) % len(forecasts())
		if err := fx.SetWeather(forecasts()[v.forecast], 2); err != nil {
			return err
		}
	}
	if in.Jump { // evening, night and noon
		v.wantedHour += map[int]float64{17: 4, 21: 14, 11: 6}[int(v.wantedHour)%24]
	}
	if in.Click {
		fx.Splash(onMap(v.look.camera, in.Cursor).Vec3(0), 1.5)
	}
	v.hour = math.Min(v.hour+8*Tick, v.wantedHour)
	v.snow = math.Max(math.Min(v.snow+(2*fx.Weather().Get().Now.Snow-0.6)*Tick, 1), 0)
	v.walk(in.Move)
	v.swimDucks()
	for _, w := range [3]*wader{&v.hero, &v.ducks[0], &v.ducks[1]} {
		w.body.Get().Position = w.at.Vec3(-3)
	}
	for i, lamp := range v.lamps {
		glow := v.darkness() * (0.94 + 0.06*math.Sin(9*v.time+float64(i*i)))
		lamp.Get().Color = color.RGBA{R: uint8(255 * glow), G: uint8(196 * glow), B: uint8(96 * glow), A: 255}
	}
	err := fx.SetLight(v.daylight())
	fx.Update(Tick)
	return err
}

// daylight keeps the night bright enough to play in.
func (v *village) daylight() components.Light {
	light := components.TimeOfDay(v.hour)
	ambient := &light.Ambient
	ambient.R, ambient.G, ambient.B = max(ambient.R, 92), max(ambient.G, 106), uint8(max(min(1.25*float64(ambient.B), 255), 168))
	return light
}

// darkness is 0 by day, and 1 once the lamps are lit.
func (v *village) darkness() float64 {
	return math.Max(math.Min((0.3-components.TimeOfDay(v.hour).SunElevation)*4, 1), 0)
}

func (v *village) walk(move components.Point) {
	speed := 44.0
	if _, wading := v.stage.FX.Sample(v.hero.at.Vec3(0)); wading {
		speed = 24
	}
	for axis := range move {
		next := v.hero.at
		next[axis] += move[axis] * speed * Tick
		if pixel.Walkable(image.Pt(int(next[0]), int(next[1]))) {
			v.hero.moveTo(next)
		}
	}
}

func (v *village) swimDucks() {
	for i := range v.ducks {
		turn := 0.33*v.time + 3.7 - 1.3*float64(i)
		v.ducks[i].moveTo(art.Point{220 + 22*math.Cos(turn), 122 + 11*math.Sin(turn)})
	}
}

func (w *wader) moveTo(at art.Point) {
	if step := at.Sub(w.at); step[0] != 0 {
		w.facing = math.Copysign(1, step[0])
	}
	w.at, w.walked = at, w.walked+at.Sub(w.at).Len()
}
