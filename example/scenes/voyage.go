package scenes

import (
	"errors"
	"math"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

const (
	// stormTime is the seconds in which the weather turns to a tempest, and lastTime when the voyage is lost.
	stormTime, lastTime = 85, 100
	cargoScore          = 100
	secondScore         = 10 // for each that is left
	groundingCost       = 25
)

// voyage is a small game: gather the cargo among the islands before the storm arrives.
type voyage struct {
	stage     Stage
	look      voyageLook
	sea       systems.Handle[components.Water]
	boat      systems.Handle[components.Body]
	cargo     []systems.Handle[components.Body]
	heading   float64
	elapsed   float64
	score     int
	over      bool
	fromAbove bool
}

func voyageIslands() [4]art.Point {
	return [...]art.Point{{30, -95}, {-125, -175}, {150, -250}, {-20, -330}}
}

func voyageCargo() []art.Point {
	return []art.Point{{-14, -36}, {-48, -85}, {-52, -150}, {-75, -232}, {-5, -262}, {72, -268}, {92, -185}, {112, -105}}
}

func flatOf(v components.Vec) art.Point { return art.Point{v.X(), v.Z()} }

func newVoyage(stage Stage) (Scene, error) {
	v := &voyage{stage: stage}
	if err := v.look.paint(); err != nil {
		return nil, err
	}
	var err error
	v.sea, err = stage.FX.AddWater(components.Water{
		Shape: components.Everywhere(),
		Depth: components.DepthFunc(components.Area{X: -225, Y: -405, Width: 475, Height: 385}, 1, func(x, z float64) float64 {
			height := -13.0
			for _, island := range voyageIslands() {
				height = max(height, v.look.island.Height(art.Point{x, z}.Sub(island)))
			}
			return -height
		}),
		Material: components.Ocean(),
		Sea:      components.Sea{WindSpeed: 7, Fetch: 70_000},
	})
	light := components.TimeOfDay(14.6)
	light.Visibility = 3 * seaVisibility // its clouds are far off
	return v, errors.Join(err, stage.FX.SetLight(light), v.start())
}

func (v *voyage) start() (err error) {
	fx := v.stage.FX
	for _, body := range append(v.cargo, v.boat) {
		body.Remove()
	}
	*v = voyage{stage: v.stage, sea: v.sea, look: v.look, fromAbove: v.fromAbove, heading: -1.85}
	v.look.bearing, v.look.eye = v.heading, components.Vec{0, 6.5, 29}
	v.boat, err = fx.AddBody(components.Body{Position: components.Vec{0, 0, 10}, Size: components.Vec{6, 1.2, 2.4}, Floats: true})
	for _, at := range voyageCargo() {
		crate, bad := fx.AddBody(components.Body{Position: components.Vec{at[0], 0, at[1]}, Size: components.Vec{1.2, 1.2, 1.2}, Floats: true, Density: 0.3})
		v.cargo, err = append(v.cargo, crate), errors.Join(err, bad)
	}
	return errors.Join(err, fx.SetWeather(components.Fair(), 0), fx.SetWeather(components.Tempest(), stormTime))
}

func (v *voyage) Stage() *Stage { return &v.stage }

func (v *voyage) Help() string {
	return "arrows, or hold the pointer: sail   space: from above or behind   M: start again"
}

// nearestCargo returns the way from the boat to it.
func (v *voyage) nearestCargo() (way art.Point) {
	for i, crate := range v.cargo {
		if to := flatOf(crate.Get().Position.Sub(v.boat.Get().Position)); i == 0 || to.Len() < way.Len() {
			way = to
		}
	}
	return way
}

func (v *voyage) helmTowards(way art.Point) art.Point {
	return art.Point{max(-1, min(2*math.Remainder(math.Atan2(way[1], way[0])-v.heading, 2*math.Pi), 1)), -1}
}

func (v *voyage) Script(int) Input { return Input{Move: v.helmTowards(v.nearestCargo())} }

func (v *voyage) Update(in Input) error {
	fx := v.stage.FX
	if v.fromAbove = v.fromAbove != in.Jump; in.Next || v.over && in.Click {
		return v.start()
	}
	boat := v.boat.Get()
	switch {
	case v.over:
		in.Move = art.Point{}
	case in.Held && v.fromAbove:
		in.Move = v.helmTowards(onMap(v.stage.View.GeoM, in.Cursor).Sub(flatOf(boat.Position)))
	case in.Held && v.stage.sight.Focal > 0:
		in.Move = art.Point{max(-1, min(3*(in.Cursor[0]/v.stage.sight.Centre[0]-1), 1)), -1}
	}
	velocity := steer(&v.heading, flatOf(boat.Velocity), in.Move, 7.5)
	boat.Heading = v.heading

	// The boat bounces off the shallows, and they cost points. They begin before a trough could ground it.
	bow := boat.Position.Add(components.Vec{math.Cos(v.heading), 0, math.Sin(v.heading)}.Mul(3))
	ahead, _ := fx.Sample(bow)
	if ahead.Depth < 1.1 && velocity.Dot(art.Heading(v.heading)) > 0 {
		if fx.Splash(bow, 2+velocity.Len()); velocity.Len() > 3 && !v.over {
			v.score = max(v.score-groundingCost, 0)
		}
		velocity = velocity.Mul(-0.5)
	}
	boat.Velocity = components.Vec{velocity[0], boat.Velocity.Y(), velocity[1]}
	at := boat.Position
	weather := fx.Weather().Get()
	weather.Focus = components.Vec{at.X(), 0, at.Z()}
	// The storm sends its swell ahead of it, across the wind.
	v.sea.Get().Sea.Swell = components.Swell{Height: 3 * weather.Now.Cover * weather.Now.Rain, Period: 7.5, Direction: 1.3}

	if !v.over {
		v.elapsed += Tick
		v.cargo = slices.DeleteFunc(v.cargo, func(crate systems.Handle[components.Body]) bool {
			place := crate.Get().Position
			if flatOf(place.Sub(at)).Len() > 4 {
				return false
			}
			fx.Splash(place, 9)
			crate.Remove()
			v.score += cargoScore
			return true
		})
		if v.over = len(v.cargo) == 0 || v.elapsed >= lastTime; len(v.cargo) == 0 {
			v.score += secondScore * int(lastTime-v.elapsed)
		}
	}
	fx.Update(Tick)
	v.look.follow(fx, v.boat.Get().Position, v.heading)
	return nil
}
