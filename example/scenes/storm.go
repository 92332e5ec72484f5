package scenes

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

// storm is a supercell over the sea. There is nothing of the game's own to draw.
type storm struct {
	stage  Stage
	flight Flight
	cell   systems.Handle[components.Storm]
	ticks  int
}

func supercell() components.Storm {
	cell := components.Supercell()
	cell.Position = components.Vec{0, 620, -6500}
	return cell
}

func newStorm(stage Stage) (Scene, error) {
	s := &storm{stage: stage, flight: Flight{Eye: components.Vec{0, 9, 0}, Pitch: 0.26, Speed: 400}}
	light := components.TimeOfDay(17.15)
	light.SunAzimuth, light.Wisps = -1.85, 0.2
	err := stage.FX.SetLight(light)
	if err == nil {
		_, err = stage.FX.AddWater(components.Water{
			Shape: components.Everywhere(), Depth: components.Shelf(80, 0), Material: components.Ocean(),
			Sea: components.Sea{WindSpeed: 13, WindDirection: 1.2, Fetch: 50_000},
		})
	}
	if err == nil {
		s.cell, err = stage.FX.AddStorm(supercell())
	}
	return s, err
}

func (s *storm) Stage() *Stage { return &s.stage }

func (s *storm) Help() string { return FlightHelp + "   M: fair weather or supercell" }

func (s *storm) Script(int) Input { return Input{Look: components.Point{0.02, 0}} }

func (s *storm) Update(in Input) error {
	s.flight.Update(in)
	cell := s.cell.Get()
	switch {
	case in.Next && len(cell.RingSpeeds) > 1:
		*cell = components.FairWeather()
		cell.Position, cell.Width, cell.Height, cell.Cloud.BillowSize = components.Vec{0, 700, -3000}, 14000, 900, 900
	case in.Next:
		*cell = supercell()
	}
	if s.ticks++; s.ticks%162 == 0 && len(cell.RingSpeeds) > 1 {
		out := art.Heading(1.57 + 1.1*math.Sin(float64(s.ticks))).Mul(2700)
		top := cell.Position.Add(components.Vec{out[0], 380, out[1]})
		if _, err := s.stage.FX.Strike(top, components.Vec{top.X() + 150, 0, top.Z() + 200}); err != nil {
			return err
		}
	}
	s.stage.FX.Update(Tick)
	return nil
}

func (s *storm) Draw(screen *ebiten.Image) {
	view := s.stage.aim(screen, s.flight.Camera())
	view.DrawSky(screen)
	view.DrawWater(screen)
	view.DrawWeather(screen)
}
