package scenes

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

const cavernMap = "" +
	"############......##############" +
	"#########..........#############" +
	"#####...................########" +
	"##..........................####" +
	"#.............................##" +
	"#..............................#" +
	"#..............................#" +
	"###............................#" +
	"###~~~~~~~###..................#" +
	"###~~~~~~~###..................#" +
	"###~~~~~~~####..............####" +
	"####~~~~~#####~~~~~~~~~~~~~#####" +
	"##############~~~~~~~~~~~~~#####" +
	"#############~~~~~~~~~~~~~~~####" +
	"############~~~~~~~~~~~~~~~~~###" +
	"#############~~~~~~~~~~~##~~~###" +
	"###############~~~~~~~##########" +
	"################################"

const (
	cavernCols, cavernRows = 32, 18
	cavernTile             = 40
	heroWidth, heroHeight  = 22, 46
)

func cavernAt(col, row int) byte {
	return cavernMap[min(max(row, 0), cavernRows-1)*cavernCols+min(max(col, 0), cavernCols-1)]
}

func isRock(col, row int) bool { return cavernAt(col, row) == '#' }

func isFlooded(col, row int) bool { return cavernAt(col, row) == '~' }

// cavern is a platformer. One water holds both pools, one solid all the rock, and the hero is a body.
type cavern struct {
	stage        Stage
	scenery      art.CavernScenery
	water        systems.Handle[components.Water]
	hero         systems.Handle[components.Body]
	crates       []systems.Handle[components.Body]
	crate        art.Sprite
	at, velocity art.Point
	facing       float64
	ticks        int
}

func cavernSize() art.Point { return art.Point{cavernCols * cavernTile, cavernRows * cavernTile} }

func newCavern(stage Stage) (Scene, error) {
	var err error
	c := &cavern{stage: stage, at: art.Point{430, 290}, facing: 1}
	c.scenery = art.PaintCavern(cavernSize(), cavernTile, isRock, isFlooded)
	c.water, err = stage.FX.AddWater(components.Water{
		Shape:    components.Cells(cavernCols, cavernRows, cavernTile, isFlooded),
		Material: components.Lake(),
		Level:    -0.2, // a little under the brim
	})
	if err != nil {
		return nil, err
	}
	if _, err = stage.FX.AddSolid(components.Solid{Shape: components.Cells(cavernCols, cavernRows, cavernTile, isRock)}); err != nil {
		return nil, err
	}
	c.crate = art.PaintCrate()
	for _, body := range []components.Body{{Position: components.Vec{310, 320}}, {Position: components.Vec{850, 440}, Density: 0.35}, {Position: components.Vec{960, 300}, Density: 0.6}} {
		body.Size, body.Floats = components.Vec{36, 36}, true
		crate, err := stage.FX.AddBody(body)
		if err != nil {
			return nil, err
		}
		c.crates = append(c.crates, crate)
	}
	c.hero, err = stage.FX.AddBody(components.Body{Position: c.at.Vec3(0), Size: components.Vec{heroWidth, heroHeight}})
	return c, err
}

func (c *cavern) Stage() *Stage { return &c.stage }

func (c *cavern) Help() string {
	return "arrows: run   space: jump or swim   click: splash   M: material"
}

func (c *cavern) Script(tick int) Input {
	in := Input{Jump: tick == 98 || tick > 200 && tick%50 == 0}
	if tick > 81 {
		in.Move[0] = math.Copysign(1, math.Sin(float64(tick-81)/70))
	}
	return in
}

func (c *cavern) Update(in Input) error {
	fx := c.stage.FX
	if in.Next {
		c.water.Get().Material = nextMaterial(c.water.Get().Material)
	}
	if in.Click {
		fx.Splash(onMap(c.stage.View.GeoM, in.Cursor).Vec3(0), 1.5)
	}
	if c.ticks++; c.ticks%130 == 0 { // a drip from the roof
		fx.Splash(components.Vec{250, 335}, 0.5)
	}

	_, swimming := fx.Sample(c.at.Vec3(0))
	speed, gravity, drag := 230.0, 1300.0, 0.0
	if swimming {
		speed, gravity, drag = 130, -240, 4
	}
	c.velocity[0] += (in.Move[0]*speed - c.velocity[0]) * 0.18
	c.velocity[1] += (gravity - drag*c.velocity[1]) * Tick
	if swimming {
		c.velocity[1] += in.Move[1] * 800 * Tick
	}
	if in.Jump && (swimming || c.blocked(c.at.Add(art.Point{0, 2}))) {
		c.velocity[1] = -560
	}
	if in.Move[0] != 0 {
		c.facing = math.Copysign(1, in.Move[0])
	}
	for axis := range 2 {
		next := c.at
		if next[axis] += c.velocity[axis] * Tick; c.blocked(next) {
			c.velocity[axis] /= 4
		} else {
			c.at = next
		}
	}
	for _, crate := range c.crates {
		if gap := crate.Get().Position.Vec2().Sub(c.at); gap.Len() < 36 { // the hero shoves it
			crate.Get().Velocity = crate.Get().Velocity.Add(gap.Mul(14 * Tick).Vec3(0))
		}
	}
	c.hero.Get().Position = c.at.Vec3(0)
	fx.Update(Tick)
	return nil
}

func (c *cavern) blocked(at art.Point) bool {
	for n := range 6 {
		x, y := at[0]+float64(n%2*2-1)*heroWidth/2, at[1]+float64(n/2-1)*heroHeight/2
		if isRock(int(x/cavernTile), int(y/cavernTile)) {
			return true
		}
	}
	return false
}

func (c *cavern) Draw(screen *ebiten.Image) {
	view := c.stage.View
	view.GeoM = filling(screen, cavernSize())
	c.scenery.Back.Draw(screen, art.Pose{}, view.GeoM)
	for _, side := range [2]float64{-1, 1} {
		stride := side * (4 + 0.02*c.velocity[0]*math.Sin(c.at[0]/9))
		c.scenery.Foot.Draw(screen, art.Pose{At: c.at.Add(art.Point{stride, 19})}, view.GeoM)
	}
	c.scenery.Hero.Draw(screen, art.Pose{At: c.at, Scale: art.Point{c.facing, 1}}, view.GeoM)
	for _, crate := range c.crates {
		body := crate.Get()
		c.crate.Draw(screen, art.Pose{At: body.Position.Vec2(), Turn: math.Atan2(body.Up.X(), -body.Up.Y()), Scale: art.Point{1.125, 1.125}}, view.GeoM)
	}
	view.DrawWater(screen) // after the hero, who is then refracted and mirrored
	c.scenery.Rock.Draw(screen, art.Pose{}, view.GeoM)
}
