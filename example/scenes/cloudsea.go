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

// cloudSea is peaks over cloud at sunrise. The pointer paints the cloud.
type cloudSea struct {
	stage   Stage
	flight  Flight
	painter *solid.Painter
	land    *solid.Model
	sea     systems.Handle[components.CloudSea]
	stroke  components.Stroke
}

func newCloudSea(stage Stage) (Scene, error) {
	terrain := art.PaintTerrain(art.Point{4400, 4400}, art.Peaks, 620)
	c := &cloudSea{stage: stage, land: terrain.Model(84), flight: Flight{Eye: components.Vec{-500, 830, 2500}, Heading: 0.3, Pitch: -0.14, Speed: 220}}
	dawn := components.TimeOfDay(6.55)
	dawn.SunAzimuth = 0.95
	var err error
	if c.painter, err = solid.NewPainter(terrain.Texture()); err != nil {
		return nil, err
	}
	if err = stage.FX.SetLight(dawn); err != nil {
		return nil, err
	}
	look := components.Cumulus()
	look.BillowSize, look.Billow, look.Shadow = 420, 0.75, 0.25
	// The cloud climbs part of the way up the slopes.
	layer := components.LayerFunc(components.Area{X: -3800, Y: -4500, Width: 7600, Height: 7600}, 36, func(x, z float64) (float64, float64) {
		return 0, 440 + 0.12*terrain.Height(art.Point{x, z})
	})
	c.sea, err = stage.FX.AddCloudSea(components.CloudSea{Layer: layer, Cloud: look})
	return c, err
}

func (c *cloudSea) Stage() *Stage { return &c.stage }

func (c *cloudSea) Help() string {
	return fmt.Sprintf("%s   drag: paint   M: brush (%s)", FlightHelp, [...]string{"raise", "lower", "smooth", "erase"}[c.stroke])
}

func (c *cloudSea) Script(int) Input { return Input{Move: components.Point{0.05, -0.05}} }

func (c *cloudSea) Update(in Input) (err error) {
	c.flight.Update(in)
	if in.Next {
		c.stroke = (c.stroke + 1) % (components.Erase + 1)
	}
	if sea, sight := c.sea.Get(), &c.stage.sight; in.Held && sight.Focal > 0 {
		if depth := (400 - sight.Eye.Y()) / sight.Ray(in.Cursor).Y(); depth > 0 && !math.IsInf(depth, 1) {
			at := sight.ToWorld(in.Cursor, min(depth, 1e5))
			brush := components.Brush{Stroke: c.stroke, Centre: components.Point{at.X(), at.Z()}, Radius: 330, Amount: [...]float64{4, 4, 1, 0.06}[c.stroke]}
			sea.Layer, err = sea.Layer.Painted(brush)
		}
	}
	c.stage.FX.Update(Tick)
	return err
}

func (c *cloudSea) Draw(screen *ebiten.Image) {
	view := c.stage.drawScenery(screen, c.flight.Camera(), c.painter, func() {
		c.painter.Add(c.land, solid.Pose{})
	})
	view.DrawWeather(screen)
}
