package scenes

import (
	"errors"
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/systems"
)

// mineMap has water as ~, lamps as * and crates as =.
const mineMap = "" +
	"................................................................" +
	"................................................................" +
	"#..............................................................#" +
	"###.......................................................######" +
	"####............=..................####............#############" +
	"#####~~~~~~~~~~~~~~~~~~~~~~~~~~~################################" +
	"#####~~~~~~~~~~~~~~~~~~~~~~~~~~#################################" +
	"######~~~~~~~~~~~~~~~~~~~~~~~~~#################################" +
	"#######~~~~~~~~~~~~~~~~~~~~~~~#########........#################" +
	"#########~~~~~~~~~~~~~~~~~~~~~###..................#############" +
	"############~~~~~~~~~~~~~~~~~~###....*...............###########" +
	"################~~~~~~~~~~~######...=.................##########" +
	"##########################################.............###..####" +
	"##########################################.........*...###..####" +
	"###########################################............###..####" +
	"##########......###############################........###..####" +
	"######...............##########################........###..####" +
	"####....................######.........########........###..####" +
	"###.......*...............................#####........###..####" +
	"###.............................*......................###..####" +
	"###....................................................###..####" +
	"###.....=.............................=.............######..####" +
	"####...........###.........#################################.###" +
	"#####..........###.........#################################.###" +
	"######........####..........################################.###" +
	"##################..........##########..........############.###" +
	"##################...........######.................########.###" +
	"#################............####.........*..........#######.###" +
	"###############...*..........###......................######.###" +
	"##############...............###......................######.###" +
	"#############................###.............=........######.###" +
	"#############~~~~~~~~~~~~~~~~###....................########.###" +
	"##############~~~~~~~~~~~~~~######...........................###" +
	"###############~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~#################" +
	"################################################################" +
	"################################################################"

const (
	mineCols, mineRows = 64, 36
	mineTile           = 20
)

// mine is a lake over a cave. One solid is all the rock, and digging it is all that the game does.
type mine struct {
	stage  Stage
	art    *art.Mine
	isRock [mineRows][mineCols]bool
	rock   systems.Handle[components.Solid]
	water  systems.Handle[components.Water]
	crates []systems.Handle[components.Body]
	camera ebiten.GeoM
}

func mineSize() art.Point { return art.Point{mineCols * mineTile, mineRows * mineTile} }

func mineCentre(col, row int) art.Point {
	return art.Point{float64(col) + 0.5, float64(row) + 0.5}.Mul(mineTile)
}

func (m *mine) rockAt(col, row int) bool {
	return m.isRock[min(max(row, 0), mineRows-1)][min(max(col, 0), mineCols-1)]
}

func newMine(stage Stage) (Scene, error) {
	m, fx := &mine{stage: stage}, stage.FX
	var lamps []art.Point
	var errs [4]error
	for i, letter := range mineMap {
		col, row := i%mineCols, i/mineCols
		switch m.isRock[row][col] = letter == '#'; letter {
		case '*':
			lamps = append(lamps, mineCentre(col, row))
		case '=':
			crate, err := fx.AddBody(components.Body{Position: mineCentre(col, row).Vec3(0), Size: components.Vec{22, 22}, Floats: true})
			if err != nil {
				return nil, err
			}
			m.crates = append(m.crates, crate)
		}
	}
	m.art = art.PaintMine(mineSize(), mineTile, 5*mineTile, m.rockAt, lamps)
	m.rock, errs[0] = fx.AddSolid(components.Solid{Shape: components.Cells(mineCols, mineRows, mineTile, m.rockAt)})
	m.water, errs[1] = fx.AddWater(components.Water{
		Shape: components.Cells(mineCols, mineRows, mineTile, func(col, row int) bool { return mineMap[row*mineCols+col] == '~' }),
		Flows: true,
	})
	// A stream feeds the lake, and a crack takes the water away once the lowest gallery is half full.
	_, errs[2] = fx.AddSpring(components.Spring{Position: mineCentre(3, 2).Vec3(0), Rate: 0.35})
	_, errs[3] = fx.AddSpring(components.Spring{Position: mineCentre(53, 28).Vec3(0), Rate: -1})
	return m, errors.Join(errs[:]...)
}

func (m *mine) Stage() *Stage { return &m.stage }

func (m *mine) Help() string {
	return fmt.Sprintf("hold the pointer: dig, or with Q build   space: pour   M: material   lake: %.0f m3", m.stage.FX.Volume(mineCentre(20, 11).Vec3(0)))
}

// Script digs from the first gallery into the lake, and later through the lake's bed.
func (m *mine) Script(tick int) Input {
	for _, tunnel := range [...]struct{ start, col, row, across, down, tiles int }{{20, 32, 9, -1, 0, 3}, {20, 32, 10, -1, 0, 3}, {420, 19, 15, 0, -1, 4}} {
		if n := (tick - tunnel.start) / 12; tick >= tunnel.start && n < tunnel.tiles && tick%2 == tunnel.row%2 {
			return Input{Held: true, Cursor: onScreen(m.camera, mineCentre(tunnel.col+n*tunnel.across, tunnel.row+n*tunnel.down))}
		}
	}
	return Input{}
}

func (m *mine) Update(in Input) (err error) {
	fx, at := m.stage.FX, onMap(m.camera, in.Cursor)
	if in.Next {
		m.water.Get().Material = nextMaterial(m.water.Get().Material)
	}
	col, row := int(math.Floor(at[0]/mineTile)), int(math.Floor(at[1]/mineTile))
	if col >= 0 && col < mineCols && row >= 0 && row < mineRows {
		if builds := in.Rise < 0; in.Held && m.isRock[row][col] != builds {
			m.isRock[row][col] = builds
			m.art.Follow(col, row)
			m.rock.Get().Shape, err = m.rock.Get().Shape.WithCell(col, row, builds)
		}
		if in.Jump {
			err = errors.Join(err, fx.Pour(at.Vec3(0), 3))
		}
	}
	fx.Update(Tick)
	return err
}

func (m *mine) Draw(screen *ebiten.Image) {
	view := m.stage.View
	m.camera = filling(screen, mineSize())
	view.GeoM = m.camera
	m.art.Back.Draw(screen, art.Pose{}, view.GeoM)
	for _, crate := range m.crates {
		body := crate.Get()
		m.art.Crate.Draw(screen, art.Pose{At: body.Position.Vec2(), Turn: math.Atan2(body.Up.X(), -body.Up.Y()), Scale: art.Point{0.7, 0.7}}, view.GeoM)
	}
	view.DrawWater(screen)
	m.art.Rock.Draw(screen, art.Pose{}, view.GeoM)
}
