package scenes

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/example/solid"
)

// surf is a swimmer's view of a point break at golden hour.
type surf struct {
	stage       Stage
	flight      Flight
	painter     *solid.Painter
	headland    *art.Terrain
	land, palm  *solid.Model
	stacks      []*solid.Model
	weather     int
	lift, climb float64 // how far the waves have raised the camera, and how fast
}

func seaStacks() []art.SeaStack {
	return []art.SeaStack{{At: art.Point{-17, -31}, Radius: 3.4, Height: 6}, {At: art.Point{-10, -28}, Radius: 2.2, Height: 3}, {At: art.Point{-23, -38}, Radius: 2, Height: 2.6}}
}

func withSeaStacks(p art.Point) float64 {
	height := art.PointBreak(p)
	for _, stack := range seaStacks() {
		if p.Sub(stack.At).Len() < 2*stack.Radius {
			height = stack.Over(height, p)
		}
	}
	return height
}

func surfWeathers() []components.Conditions {
	weathers := []components.Conditions{
		{WindSpeed: 4.5}, {WindSpeed: 10, Cover: 0.4}, components.Downpour(), components.Tempest(),
	}
	for i := range weathers {
		weathers[i].WindDirection = 0.9
	}
	return weathers
}

func newSurf(stage Stage) (Scene, error) {
	s := &surf{stage: stage, palm: art.Palm(), headland: art.PaintTerrain(art.Point{170, 170}, withSeaStacks, 1000)}
	s.flight = Flight{Eye: components.Vec{-37, 1.15, 14}, Heading: 0.15, Pitch: 0.02, Speed: 5}
	var err error
	if s.painter, err = solid.NewPainter(s.headland.Texture()); err != nil {
		return nil, err
	}
	_, err = stage.FX.AddWater(components.Water{
		Shape: components.Everywhere(),
		Depth: components.DepthFunc(components.Area{X: -200, Y: -240, Width: 400, Height: 400}, 1,
			func(x, z float64) float64 { return -art.PointBreak(art.Point{x, z}) }),
		Material: components.Ocean(),
		Sea:      components.Sea{WindSpeed: 4.5, Fetch: 40_000, Swell: components.Swell{Height: 2.5, Period: 8, Direction: 0.2}},
	})
	for _, stack := range seaStacks() {
		s.stacks = append(s.stacks, s.headland.Patch(stack.At, 1.5*stack.Radius))
		outline := make([]components.Point, 8)
		for n := range outline {
			outline[n] = stack.At.Add(art.Heading(float64(n) * math.Pi / 4).Mul(0.6 * stack.Radius))
		}
		_, bad := stage.FX.AddSolid(components.Solid{Shape: components.Polygon(outline)})
		err = errors.Join(err, bad)
	}
	s.headland.Height = art.PointBreak // the stacks have their own meshes
	s.land = s.headland.Model(52).Trim(-6)
	light := components.TimeOfDay(17.3)
	light.SunAzimuth, light.Visibility, light.Wisps = -0.33, 2*seaVisibility, 0.46
	light.Horizon, light.Ambient = color.RGBA{R: 255, G: 200, B: 138}, color.RGBA{R: 232, G: 218, B: 208}
	return s, errors.Join(err, stage.FX.SetLight(light), stage.FX.SetWeather(surfWeathers()[0], 0))
}

func (s *surf) Stage() *Stage { return &s.stage }

func (s *surf) Help() string {
	return fmt.Sprintf("%s   M: wind (%.0f m/s)", FlightHelp, s.stage.FX.Weather().Get().Now.WindSpeed)
}

func (s *surf) Script(int) Input { return Input{} }

func (s *surf) Update(in Input) error {
	fx := s.stage.FX
	s.flight.Update(in)
	if in.Next {
		s.weather = (s.weather + 1) % len(surfWeathers())
		if err := fx.SetWeather(surfWeathers()[s.weather], 4); err != nil {
			return err
		}
	}
	fx.Update(Tick)

	// The camera rises to meet the highest water near it, as a swimmer would.
	highest := math.Inf(-1)
	for _, aside := range [...]components.Vec{{}, {-1.5, 0, 0}, {-3, 0, -0.5}, {1.5, 0, 0}, {0, 0, -2}} {
		water, _ := fx.Sample(s.flight.Eye.Add(aside))
		highest = max(highest, water.Surface.Y())
	}
	const stiffness = 5
	s.climb += (stiffness*stiffness*(highest-s.lift) - 2*stiffness*s.climb) * Tick
	s.lift += s.climb * Tick
	return nil
}

func (s *surf) Draw(screen *ebiten.Image) {
	afloat := s.flight
	afloat.Eye[1] += s.lift
	view := s.stage.drawScenery(screen, afloat.Camera(), s.painter, func() {
		s.painter.Add(s.land, solid.Pose{})
		for _, stack := range s.stacks {
			s.painter.Add(stack, solid.Pose{})
		}
		for i, p := range [...]art.Point{{4, -20}, {2, -13}, {7, -26}, {1, -5}, {2, 1}} {
			s.painter.Add(s.palm, solid.Pose{At: components.Vec{p[0], s.headland.Height(p), p[1]}, Heading: 2.4 * float64(i)})
		}
	})
	view.DrawWater(screen)
	view.DrawWeather(screen)
}
