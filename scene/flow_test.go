package scene_test

import (
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// floods are a dam's break down a rough slope that has been dug, and a lake that pours through a cave.
func floods(t *testing.T) map[string]*scene.Scene {
	slope := c.DepthFunc(c.Area{Width: 40, Height: 20}, 0.5, func(x, y float64) float64 { return x/20 + 0.3*math.Sin(x)*math.Cos(y) })
	slope, err := slope.Painted(c.Brush{Stroke: c.Lower, Centre: c.Point{20, 9}, Radius: 3, Amount: 1})
	expect.NoError(t, err)
	rock := c.Cells(30, 20, 1, func(col, row int) bool {
		return col%29 == 0 || row == 19 || row == 6 && col < 9 || row == 12 && col > 5 && col < 20
	})
	return map[string]*scene.Scene{
		"from above": {
			Space:   c.TopDown(1),
			Waters:  []c.Water{{Shape: c.Rect(0, 0, 9, 20), Depth: slope, Level: 0.5, Flows: true}},
			Solids:  []c.Solid{{Shape: c.Rect(15, 5, 2, 2)}},
			Springs: []c.Spring{{Position: c.Vec{3, 3}, Rate: 2}},
		},
		"side-on": {
			Space:   c.SideOn(2),
			Waters:  []c.Water{{Shape: c.Rect(1, 1, 6, 5), Flows: true}},
			Solids:  []c.Solid{{Shape: rock}},
			Springs: []c.Spring{{Position: c.Vec{25, 2}, Rate: 0.1}},
		},
	}
}

func play(world *systems.World, ticks int) {
	for range ticks {
		world.Update(1.0 / 60)
	}
}

func saveOf(t *testing.T, world *systems.World) string {
	var captured scene.Scene
	captured.Capture(world)
	return textOf(t, &captured)
}

func TestASavedFloodGoesOnWhereItStopped(t *testing.T) {
	for name, level := range floods(t) {
		t.Run(name, func(t *testing.T) {
			world, _ := worldOf(t, level)
			for _, ticks := range []int{1, 44, 77, 200} {
				play(world, ticks)
				world.Update(0.007) // so that part of a step is owed
				saved := saveOf(t, world)
				loaded, err := load(t, saved)
				expect.NoError(t, err)
				resumed, _ := worldOf(t, loaded)
				expect.Equal(t, "a save of the save is the same", saveOf(t, resumed) == saved, true)
				for _, game := range []*systems.World{world, resumed} {
					game.Stores().Solid.Each(func(_ store.ID, solid *c.Solid) { solid.Position[0] += 0.6 })
					play(game, 30)
				}
				expect.Equal(t, "the flood has moved", saveOf(t, world) != saved, true)
				expect.Equal(t, "both went the same way", saveOf(t, resumed) == saveOf(t, world), true)
			}
		})
	}
}

// Every release must pass this with the files as they are. Each was saved a second after it began.
func TestSavedFloodsOpenWhole(t *testing.T) {
	for name, want := range map[string]struct {
		wet, dry c.Vec
		volume   float64
	}{
		"flood.json":      {wet: c.Vec{5, 2}, dry: c.Vec{15, 2}, volume: 4*4*0.5 + 0.25},
		"flood-side.json": {wet: c.Vec{4.5, 7.9}, dry: c.Vec{1.5, 1.5}, volume: 2*3 + 0.25},
	} {
		s := open(t, os.DirFS("testdata"), name)
		expect.Equal(t, "spring", s.Springs[0], c.Spring{Position: c.Vec{2, 2}, Rate: 0.25})
		expect.Equal(t, "fall", s.Waterfalls[0], c.Waterfall{Lip: c.Vec{30, 0}, Foot: c.Vec{30, 4}, Width: 2, Rate: 1})
		expect.Equal(t, "rainfall", s.Waters[0].Rainfall, 0.001)
		world, _ := worldOf(t, s)
		_, wet := world.Sample(want.wet)
		_, flooded := world.Sample(want.dry)
		expect.Equal(t, name+": where there is water", [2]bool{wet, flooded}, [2]bool{true, false})
		expect.Near(t, name+": volume", world.VolumeIn(c.Area{Width: 20, Height: 20}), want.volume, 1e-3)
	}
}

func TestDamagedContentsAreRefused(t *testing.T) {
	strips := regexp.MustCompile(`(?s)"Strips": \[.*?\]`)
	for _, name := range []string{"flood.json", "flood-side.json"} {
		saved := string(read(t, "testdata/"+name))
		swapped := strings.NewReplacer(`"Shallows"`, `"Columns"`, `"Columns"`, `"Shallows"`).Replace(saved)
		for _, damaged := range []string{swapped, strips.ReplaceAllString(saved, `"Strips": []`), strips.ReplaceAllString(saved, `"Strips": ["slope.png"]`)} {
			_, err := load(t, damaged)
			expect.Error(t, err, "Waters[0].Contents")
		}
	}
}
