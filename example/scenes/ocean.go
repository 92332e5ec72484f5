package scenes

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/solid"
	"github.com/squall/squall/systems"
)

// ocean is a free camera over an island. The game draws the land and the boat, and gives their depth.
type ocean struct {
	stage   Stage
	flight  Flight
	island  *island
	painter *solid.Painter
	sloop   *solid.Model
	sea     systems.Handle[components.Water]
	boat    systems.Handle[components.Body]
	heading float64
}

func newOcean(stage Stage) (Scene, error) {
	o := &ocean{stage: stage, sloop: art.Sloop(), heading: -2.4}
	o.flight = Flight{Eye: components.Vec{-2, 7, 47}, Heading: -0.6, Pitch: -0.14, Speed: 14}
	var err error
	if o.island, o.painter, err = newIsland(); err != nil {
		return nil, err
	}
	size := o.island.Size
	o.sea, err = stage.FX.AddWater(components.Water{
		Shape: components.Everywhere(),
		Depth: components.DepthFunc(components.Area{X: -size[0] / 2, Y: -size[1] / 2, Width: size[0], Height: size[1]}, 0.5,
			func(x, z float64) float64 { return -o.island.Height(art.Point{x, z}) }),
		Material: components.Ocean(),
		Sea:      components.Sea{WindSpeed: 11, WindDirection: 0.5, Fetch: 40_000},
	})
	if err != nil {
		return nil, err
	}
	o.boat, err = stage.FX.AddBody(components.Body{Position: components.Vec{-27, 0, 37}, Size: components.Vec{6, 1.2, 2.4}, Floats: true})
	return o, err
}

func (o *ocean) Stage() *Stage { return &o.stage }

func (o *ocean) Help() string {
	return fmt.Sprintf("%s   click: splash   M: wind (%.0f m/s)", FlightHelp, o.sea.Get().Sea.WindSpeed)
}

func (o *ocean) Script(int) Input {
	return Input{Move: components.Point{-0.03, 0}, Look: components.Point{-0.05, 0}}
}

func (o *ocean) Update(in Input) error {
	fx := o.stage.FX
	o.flight.Update(in)
	if sea := &o.sea.Get().Sea; in.Next {
		sea.WindSpeed = math.Mod(sea.WindSpeed+5, 25)
	}
	if in.Click {
		if surface, hit := o.stage.pointedAt(in.Cursor); hit {
			fx.Splash(surface.Surface, 8)
		}
	}
	// The boat sails round the island.
	boat := o.boat.Get()
	helm := components.Point{helmRound(flatOf(boat.Position), components.Point{52, 44}, 0.5, o.heading), -1}
	velocity := steer(&o.heading, flatOf(boat.Velocity), helm, 2.4)
	boat.Heading = o.heading
	boat.Velocity = components.Vec{velocity[0], boat.Velocity.Y(), velocity[1]}
	fx.Update(Tick)
	// The sun goes from noon to dusk and back in four minutes.
	light := components.TimeOfDay(15.1 - 3.1*math.Cos(fx.Time()*math.Pi/120+1.45))
	light.Visibility = seaVisibility
	return fx.SetLight(light)
}

func (o *ocean) Draw(screen *ebiten.Image) {
	boat := o.boat.Get()
	view := o.stage.drawScenery(screen, o.flight.Camera(), o.painter, func() {
		o.island.add(o.painter, components.Vec{}, o.flight.Eye)
		o.painter.Add(o.sloop, solid.Pose{At: boat.Position, Up: boat.Up, Heading: o.heading})
	})
	view.DrawWater(screen)
}
