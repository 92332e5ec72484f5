package scenes

import (
	"cmp"
	"errors"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/pixel"
	"github.com/squall/squall/plugin"
)

const (
	isoTile     = 16                  // units along a tile, which is a metre, and 32×16 pixels
	isoTerrace  = 4 * pixel.BlockSide // pixels up its cliff
	isoSide     = 11                  // tiles
	isoWidth    = 384
	isoHeight   = 216
	isoHeroPace = 30 // units a second
)

// isoPlan has land and water as . and ~, and as ^ and = on the terrace.
func isoPlan() [isoSide]string {
	return [...]string{
		"^^^^^^^....",
		"^====^^....",
		"^====^^....",
		"^^^==^^....",
		"..~~~~~~...",
		"..~~~~~~~~.",
		".~~~~~~~~~.",
		".~~~~~..~~.",
		".~~~~~..~~.",
		"...~~~~~~~.",
		"...........",
	}
}

func isoTileAt(p components.Point) byte {
	col, row := int(math.Floor(p[0]/isoTile)), int(math.Floor(p[1]/isoTile))
	if min(col, row) < 0 || max(col, row) >= isoSide {
		return 0
	}
	return isoPlan()[row][col]
}

// raised returns where Squall has a place that is so many pixels up: at the point of the map that it hides.
func raised(p components.Point, pixels float64) components.Vec {
	return components.Vec{p[0] - pixels, p[1] - pixels, pixels}
}

// isometric is a map of diamond tiles, with a terrace whose pool falls into a lake.
type isometric struct {
	stage      Stage
	art        pixel.Isometric
	picture    *ebiten.Image
	toScreen   ebiten.GeoM // from the map
	hero, duck wader
	standing   []isoSprite
}

type isoSprite struct {
	image *ebiten.Image
	at    components.Point
	up    float64
	flip  bool
}

func newIsometric(stage Stage) (Scene, error) {
	s := &isometric{stage: stage, art: pixel.PaintIsometric(), picture: ebiten.NewImage(isoWidth, isoHeight)}
	s.hero.at = components.Point{8, 7.2 * isoTile}
	s.swimDuck()

	camera := &stage.View.GeoM
	camera.SetElement(0, 1, -1)
	camera.SetElement(1, 0, 0.5)
	camera.SetElement(1, 1, 0.5)
	camera.Translate(isoWidth/2, isoTerrace+1)
	stage.View.PixelArt = plugin.PixelArt{Size: 1}

	water := func(tile byte, up float64) error {
		material := components.Pixel(pixel.Water()...)
		material.OpacityDepth = 1.3
		_, err := stage.FX.AddWater(components.Water{
			Shape:    components.Cells(isoSide, isoSide, isoTile, func(col, row int) bool { return isoPlan()[row][col] == tile }),
			Position: raised(components.Point{}, up), Depth: components.Shelf(0.9, 1.4), Material: material,
		})
		return err
	}
	lip := components.Point{4 * isoTile, 4 * isoTile}
	_, noFall := stage.FX.AddWaterfall(components.Waterfall{
		Lip: raised(lip.Sub(components.Point{0, 1}), isoTerrace), Foot: raised(lip.Add(components.Point{0, 4}), 0),
		Edge: components.Point{1, 0}, Width: 2 * isoTile,
	})
	errs := []error{water('~', 0), water('=', isoTerrace), noFall}
	for _, w := range [2]*wader{&s.hero, &s.duck} {
		body, err := stage.FX.AddBody(components.Body{Position: w.at.Vec3(0), Size: components.Vec{6, 6, 3}})
		w.body, errs = body, append(errs, err)
	}
	return s, errors.Join(errs...)
}

func (s *isometric) Stage() *Stage { return &s.stage }

func (s *isometric) Help() string { return "arrows: walk   click: splash" }

// Script wades into the lake, and throws a stone into each water.
func (s *isometric) Script(tick int) Input {
	in := Input{Click: tick%240 == 120 || tick%240 == 150}
	if tick < 170 {
		in.Move = components.Point{0.9, 0.45}
	}
	aim := raised(components.Point{2.6 * isoTile, 2 * isoTile}, isoTerrace)
	if tick%240 == 120 {
		aim = components.Vec{8 * isoTile, 6 * isoTile}
	}
	in.Cursor = onScreen(s.toScreen, aim.Vec2())
	return in
}

func (s *isometric) Update(in Input) error {
	if in.Click {
		s.stage.FX.Splash(onMap(s.toScreen, in.Cursor).Vec3(0), 1.5)
	}
	step := components.Point{in.Move[1] + in.Move[0]/2, in.Move[1] - in.Move[0]/2}.Mul(isoHeroPace * Tick)
	if next := s.hero.at.Add(step); isoTileAt(next) == '.' || isoTileAt(next) == '~' {
		s.hero.moveTo(next)
		s.hero.facing = cmp.Or(in.Move[0], s.hero.facing)
	}
	s.swimDuck()
	s.hero.body.Get().Position, s.duck.body.Get().Position = s.hero.at.Vec3(0), s.duck.at.Vec3(0)
	s.stage.FX.Update(Tick)
	return nil
}

func (s *isometric) swimDuck() {
	turn := 0.5 * s.stage.FX.Time()
	s.duck.at = components.Point{7 + 1.6*math.Cos(turn), 8 + 1.6*math.Sin(turn)}.Mul(isoTile)
	s.duck.facing = -math.Sin(turn) - math.Cos(turn)
}

func (s *isometric) Draw(screen *ebiten.Image) {
	view := s.stage.View
	s.picture.Fill(color.RGBA{R: 42, G: 34, B: 56, A: 255})
	for row, tiles := range isoPlan() {
		for col := range tiles {
			s.drawTile(col, row)
		}
	}
	view.DrawWater(s.picture)

	tile := func(x, y float64) components.Point { return components.Point{x, y}.Mul(isoTile) }
	s.standing = append(s.standing[:0],
		isoSprite{image: s.art.Hero[int(s.hero.walked/5)%len(s.art.Hero)], at: s.hero.at, flip: s.hero.facing < 0},
		isoSprite{image: s.art.Duck, at: s.duck.at, flip: s.duck.facing < 0},
		isoSprite{image: s.art.Tree, at: tile(7, 8)}, isoSprite{image: s.art.Tree, at: tile(9.5, 1.6)},
		isoSprite{image: s.art.Tree, at: tile(6.2, 1.2), up: isoTerrace}, isoSprite{image: s.art.Boulder, at: tile(1.2, 3.6), up: isoTerrace},
		isoSprite{image: s.art.Reeds, at: tile(3.6, 9.6)}, isoSprite{image: s.art.Boulder, at: tile(1.4, 10)},
	)
	slices.SortFunc(s.standing, func(a, b isoSprite) int { return cmp.Compare(a.at[0]+a.at[1], b.at[0]+b.at[1]) })
	for _, sprite := range s.standing {
		s.drawSprite(sprite)
	}
	view.DrawWeather(s.picture)

	enlarge := filling(screen, components.Point{isoWidth, isoHeight})
	screen.DrawImage(s.picture, &ebiten.DrawImageOptions{GeoM: enlarge, Filter: ebiten.FilterPixelated})
	s.toScreen = view.GeoM
	s.toScreen.Concat(enlarge)
}

func (s *isometric) drawTile(col, row int) {
	tile, top, up := isoPlan()[row][col], s.art.Grass[(col+row)%2], 0.0
	if tile == '~' || tile == '=' {
		top = s.art.Bed
	}
	corner := onScreen(s.stage.View.GeoM, components.Point{float64(col), float64(row)}.Mul(isoTile))
	draw := func(block *ebiten.Image) {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(corner[0]-isoTile, corner[1]-up)
		s.picture.DrawImage(block, &options)
	}
	for ; (tile == '^' || tile == '=') && up < isoTerrace; up += pixel.BlockSide {
		draw(s.art.Rock)
	}
	draw(top)
}

// drawSprite takes only its feet through the camera, so that it stands upright.
func (s *isometric) drawSprite(sprite isoSprite) {
	size, feet := sprite.image.Bounds().Size(), onScreen(s.stage.View.GeoM, raised(sprite.at, sprite.up).Vec2())
	options := plugin.WadingOptions{Sink: 0.33}
	options.GeoM.Translate(-float64(size.X/2), -float64(size.Y))
	if sprite.flip {
		options.GeoM.Scale(-1, 1)
	}
	options.GeoM.Translate(math.Round(feet[0]), math.Round(feet[1]))
	s.stage.View.DrawWading(s.picture, sprite.image, &options)
}
