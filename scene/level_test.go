package scene_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
)

// pictureOf draws a shape's unit squares from the origin, with ~ for water and / between rows. It looks
// off their centres, where a bank may lie exactly and rounding decide.
func pictureOf(t *testing.T, shape c.Shape, cols, rows int) string {
	t.Helper()
	r, err := opaque.Open(shape).Region()
	expect.NoError(t, err)
	var picture []byte
	for y := range rows {
		for x := range cols {
			picture = append(picture, '.')
			if r.Holds(geom.Pt(float64(x)+0.5317, float64(y)+0.4129)) {
				picture[len(picture)-1] = '~'
			}
		}
		picture = append(picture, '/')
	}
	return string(picture)
}

func expectLevel(t *testing.T, s *scene.Scene) {
	t.Helper()
	expect.Equal(t, "tiles", pictureOf(t, s.Waters[0].Shape, 12, 8), ""+
		"....~~~~~~~~/"+
		"....~~~~~~~~/"+
		"........~~~~/"+
		"........~~~~/"+
		"..~~....~.../"+
		"........~.../"+
		"............/"+
		"....~~....../")
	expect.Equal(t, "open cells", pictureOf(t, s.Waters[1].Shape, 6, 5), "....../....../..~~~~/..~~~~/..~~~~/")
	expect.Equal(t, "an open grid", pictureOf(t, s.Waters[2].Shape, 4, 3), "~~../~~../~~../")
	expect.Equal(t, "gravity and level", [2]float64{s.Gravity, s.Waters[0].Level}, [2]float64{30, -0.25})
	expect.Equal(t, "sharp", s.Waters[0].Sharp, true)
	pier, roof := s.Solids[0], s.Shelters[0]
	expect.Equal(t, "pier", pier, c.Solid{Shape: pier.Shape, Position: c.Vec{50, 0, -1}, Heading: 0.5, Height: 2})
	expect.Equal(t, "its shape", pictureOf(t, pier.Shape, 4, 2), "~~~./..../")
	expect.Equal(t, "roof", roof, c.Shelter{Shape: roof.Shape, Position: c.Vec{60, 0, 3}, Height: 1, Dry: true})
	rock, _ := opaque.Open(s.Solids[1].Shape).Region()
	expect.Equal(t, "an open mask", rock.Holds(geom.Pt(-99, -99)), true)
}

// This file was made from the manual's description, and not by Save.
func TestALevelOpensWholeAndIsCapturedWhole(t *testing.T) {
	s := open(t, os.DirFS("testdata"), "level.json")
	expectLevel(t, s)
	world, added := worldOf(t, s)
	boat, err := world.AddBody(c.Body{})
	expect.NoError(t, err)
	_, err = world.AddShelter(c.Shelter{Shape: c.Rect(0, 0, 1, 1), On: boat.ID()})
	expect.NoError(t, err)
	var captured scene.Scene
	captured.Capture(world)
	again, err := load(t, textOf(t, &captured))
	expect.NoError(t, err)
	expectLevel(t, again)
	expect.Equal(t, "shelters that are fixed", len(again.Shelters), 1)

	added.Waters[0].Get().Shape, err = s.Waters[0].Shape.WithTile(0, 0, 2)
	expect.NoError(t, err)
	s.Capture(world)
	expect.Equal(t, "an edited map names its set", strings.Count(textOf(t, s), `"Image": "shores.png"`), 2)
	added.Remove()
	s.Capture(world)
	expect.Equal(t, "what is left", len(s.Waters)+len(s.Solids)+len(s.Shelters), 0)

	_, err = (&scene.Scene{}).AddTo(world)
	expect.NoError(t, err)
	expect.Equal(t, "gravity, after a scene with none", world.Gravity(), 30)
}

func TestEditedGridsAreSavedInRowsAndPacked(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	noise := func(side int) *image.Gray {
		img := image.NewGray(image.Rect(0, 0, side, side))
		for i := range img.Pix {
			img.Pix[i] = uint8(random.IntN(256))
		}
		return img
	}
	set := c.NewTileSet(noise(9), 2, &c.TileSetOptions{Spacing: 1})
	for _, side := range []int{20, 520} {
		tileAt := func(col, row int) c.Tile {
			if (col+row)%7 > 0 {
				return c.AllWater * c.Tile(col/9%2)
			}
			return c.Tile(random.IntN(10)) | c.Tile(random.IntN(8))*c.FlipDiagonal
		}
		s := &scene.Scene{}
		for _, shape := range []c.Shape{
			c.Cells(side, side, 2, func(col, row int) bool { return col/3%2 == row/5%2 }),
			c.Tiles(side, side, 2, set, tileAt),
			c.Mask(noise(side), c.Area{Width: float64(2 * side), Height: float64(2 * side)}),
		} {
			edited, err := shape.WithOpenEdges().WithMask(side-5, 3, noise(9))
			expect.NoError(t, err)
			s.Solids = append(s.Solids, c.Solid{Shape: edited})
		}
		saved := textOf(t, s)
		loaded, err := load(t, saved)
		expect.NoError(t, err)
		expect.Equal(t, "a second save is the same", textOf(t, loaded) == saved, true)
		for i, solid := range s.Solids {
			same := pictureOf(t, loaded.Solids[i].Shape, 2*side+9, 49) == pictureOf(t, solid.Shape, 2*side+9, 49)
			expect.Equal(t, fmt.Sprintf("shape %d of side %d is the same", i, side), same, true)
		}
	}
}

func TestADrainedMaskIsSaved(t *testing.T) {
	drained, err := c.Mask(image.Rect(0, 0, 1, 1), c.Area{Width: 1, Height: 1}).WithCell(0, 0, false)
	expect.NoError(t, err)
	loaded, err := load(t, textOf(t, &scene.Scene{Waters: []c.Water{{Shape: drained}}}))
	expect.NoError(t, err)
	flooded, err := loaded.Waters[0].Shape.WithCell(0, 0, true)
	expect.NoError(t, err)
	expect.Equal(t, "before and after", pictureOf(t, loaded.Waters[0].Shape, 1, 1)+pictureOf(t, flooded, 1, 1), "./~/")
}

func TestBadLevelsNameThePlace(t *testing.T) {
	tiles := func(side int, numbers string) string {
		return fmt.Sprintf(`"Solids": [{"Shape": {"Tiles": {"Size": 1, "Set": {"Image": "slope.png", "Side": %d}, "Numbers": %s}}}]`, side, numbers)
	}
	for text, want := range map[string]string{
		`"Gravity": -1`:    "Scene.Gravity is -1",
		`"Solids": [{}]`:   "Solids[0]: has no Shape",
		`"Shelters": [{}]`: "Shelters[0]: has no Shape",
		`"Shelters": [{"Shape": {"Everywhere": true}, "On": 7}]`: "Shelter.On is 7",
		tiles(1, "[[1, 1.5]]"): "Solids[0].Shape: Tiles.Numbers[0][1] is 1.5",
		tiles(1, "[[-2]]"):     "Tiles.Numbers[0][0] is -2",
		tiles(1, "[[9e9]]"):    "Numbers's least is",
		tiles(1, "[[199999]]"): "is tile 99999",
		tiles(1, "[]"):         "Numbers's rows is 0",
		tiles(0, "[[1]]"):      "NewTileSet.side is 0",
	} {
		_, err := load(t, `{"Version": 2, `+text+`}`)
		expect.Error(t, err, want)
	}
}
