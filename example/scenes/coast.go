package scenes

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

const coastScale = 14 // pixels to the metre

// coast is a boat off an island, from above. Everything afloat is a body that Floats.
type coast struct {
	stage    Stage
	scenery  art.CoastScenery
	sea      systems.Handle[components.Water]
	floaters []floater // the boat is last
	heading  float64
	camera   art.Point
}

type floater struct {
	body   systems.Handle[components.Body]
	sprite art.Sprite
	scale  float64
	anchor *art.Point
}

func newCoast(stage Stage) (Scene, error) {
	var err error
	size := art.Point{190, 140}.Mul(coastScale)
	c := &coast{stage: stage, scenery: art.PaintCoast(size, coastScale), heading: 1.05, camera: art.Point{-28, 8}.Mul(coastScale)}
	c.sea, err = stage.FX.AddWater(components.Water{
		Shape: components.Everywhere(),
		Depth: components.DepthFunc(components.Area{X: -size[0] / 2, Y: -size[1] / 2, Width: size[0], Height: size[1]}, coastScale/2,
			func(x, y float64) float64 { return -art.IslandHeight(art.Point{x, y}.Mul(1.0 / coastScale)) }),
		Material: components.Ocean(),
		Sea:      components.Sea{WindSpeed: 9, WindDirection: -0.25, Fetch: 25_000},
	})
	if err != nil {
		return nil, err
	}
	add := func(at art.Point, metres components.Vec, f floater) {
		if err == nil {
			f.body, err = stage.FX.AddBody(components.Body{Position: at.Mul(coastScale).Vec3(0), Size: metres.Mul(coastScale), Floats: true})
			c.floaters = append(c.floaters, f)
		}
	}
	for i := range 14 {
		out := art.Heading(2.6 + 2.4*float64(i))
		if at := (art.Point{out[0] * 44, out[1] * 30}).Mul(1 + 0.1*float64(i%3)); i%2 == 0 {
			add(at, components.Vec{1.4, 1.4, 1.4}, floater{sprite: c.scenery.Crate, scale: 0.62})
		} else {
			anchor := at.Mul(coastScale)
			add(at, components.Vec{1.2, 1.2, 2}, floater{sprite: c.scenery.Buoy, scale: 0.65, anchor: &anchor})
		}
	}
	add(art.Point{-62, -12}, components.Vec{5, 2.4, 1.5}, floater{sprite: c.scenery.Boat, scale: 0.8})
	if err != nil {
		return nil, err
	}
	c.boat().Velocity = art.Heading(c.heading).Mul(8 * coastScale).Vec3(0)
	return c, nil
}

func (c *coast) boat() *components.Body { return c.floaters[len(c.floaters)-1].body.Get() }

func (c *coast) Stage() *Stage { return &c.stage }

func (c *coast) Help() string {
	return fmt.Sprintf("arrows: sail   M: wind (%.0f m/s)   click: splash", c.sea.Get().Sea.WindSpeed)
}

// Script sails round the island.
func (c *coast) Script(int) Input {
	return Input{Move: art.Point{helmRound(c.boat().Position.Vec2(), art.Point{60, 46}.Mul(coastScale), -0.6, c.heading), -1}}
}

func (c *coast) Update(in Input) error {
	if sea := &c.sea.Get().Sea; in.Next {
		sea.WindSpeed, sea.WindDirection = math.Mod(sea.WindSpeed+6, 24), sea.WindDirection+0.7
	}
	if in.Click {
		c.stage.FX.Splash(onMap(c.stage.View.GeoM, in.Cursor).Vec3(0), 6)
	}
	boat := c.boat()
	boat.Velocity = steer(&c.heading, boat.Velocity.Vec2(), in.Move, 6*coastScale).Vec3(boat.Velocity.Z())
	boat.Heading = c.heading
	for _, f := range c.floaters[:len(c.floaters)-1] {
		body := f.body.Get()
		if f.anchor != nil {
			body.Velocity = body.Velocity.Add(f.anchor.Sub(body.Position.Vec2()).Mul(0.5 * Tick).Vec3(0))
		}
		if gap := body.Position.Sub(boat.Position).Vec2(); gap.Len() < 2.6*coastScale { // the boat shoves it aside
			body.Velocity = body.Velocity.Add(gap.Mul(12 * Tick).Vec3(0))
		}
	}
	// The camera keeps both the boat and the nearest shore in sight.
	wanted := boat.Position.Vec2().Sub(boat.Position.Vec2().Mul(22 * coastScale / (boat.Position.Len() + 30*coastScale)))
	c.camera = c.camera.Add(wanted.Sub(c.camera).Mul(0.004 + 0.02*min(wanted.Sub(c.camera).Len()/1500, 1)))
	c.stage.FX.Update(Tick)
	return nil
}

func (c *coast) Draw(screen *ebiten.Image) {
	view := c.stage.View
	view.GeoM.Reset()
	view.GeoM.Translate(640-c.camera[0], 360-c.camera[1])
	view.GeoM.Concat(filling(screen, art.Point{1280, 720}))
	c.scenery.Ground.Draw(screen, art.Pose{}, view.GeoM)
	view.DrawWater(screen)
	for i, f := range c.floaters {
		body, turn := f.body.Get(), float64(i)
		if i == len(c.floaters)-1 {
			turn = c.heading
		}
		// From above, height shows as size, and tilt as the top moving over the shadow.
		scale := art.Point{f.scale, f.scale}.Mul(1 + 0.08*body.Position.Z()/coastScale)
		f.sprite.Draw(screen, art.Pose{At: body.Position.Vec2().Add(art.Point{3, 4}), Turn: turn, Scale: scale, Tint: art.Shadow(0.35)}, view.GeoM)
		f.sprite.Draw(screen, art.Pose{At: body.Position.Vec2().Add(body.Up.Vec2().Mul(12)), Turn: turn, Scale: scale}, view.GeoM)
	}
	for i, at := range [...]art.Point{{-13, -2}, {-9, 2}, {-14, 6}, {-3, -9}, {4, -4}, {11, -6}, {16, -8}, {-8, -7}, {35, 23}} {
		pose := art.Pose{At: at.Mul(coastScale).Add(art.Point{14, 18}), Turn: float64(i) + 0.04*math.Sin(1.7*c.stage.FX.Time()+float64(i)), Scale: art.Point{0.85, 0.85}, Tint: art.Shadow(0.3)}
		c.scenery.Palm.Draw(screen, pose, view.GeoM)
		pose.At, pose.Tint = at.Mul(coastScale), ebiten.ColorScale{}
		c.scenery.Palm.Draw(screen, pose, view.GeoM)
	}
}
