package plugin_test

import (
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/scene"
)

func TestSavedSceneGivesTheSamePicture(t *testing.T) {
	camera, area := looking(c.Vec{0, 9, 14}, -0.15), c.Area{X: -6, Y: -4, Width: 9, Height: 7}
	bumps := gputest.Paint(16, 16, func(x, y int) color.RGBA { return color.RGBA{R: uint8(90 + x*y), G: uint8(60 + 9*y), B: 240, A: 255} })
	river := c.Water{
		Shape: c.Mask(gputest.Paint(9, 9, func(x, y int) color.RGBA { return grey(uint8(4 * x * y)) }), area), Material: c.Swamp(), Position: c.Vec{0, 2, 0},
		Current: c.FlowFunc(area, 1, func(x, y float64) c.Point { return c.Point{math.Sin(y), x / 9} }),
	}
	river.Material.NormalMap = c.NewNormalMap(bumps)
	built := new3DStage(t, camera, shelvingSea(c.Ocean()), river, c.Water{Shape: c.Cells(3, 2, 1.5, func(col, row int) bool { return col != row }), Position: c.Vec{4, 3, 0}})
	painted, err := c.LayerFunc(c.Area{X: -90, Y: -200, Width: 180, Height: 90}, 3, func(_, _ float64) (float64, float64) { return 5, 15 }).
		Painted(c.Brush{Centre: c.Point{0, -130}, Radius: 30, Amount: 20})
	expect.NoError(t, err)
	_, err = built.AddCloudSea(c.CloudSea{Layer: painted})
	expect.NoError(t, err)
	_, err = built.AddLightning(c.Lightning{Animation: c.Animation{Loop: true}, Shapes: []c.BoltShape{{Keys: []c.Vec{{0, 12, 0}, {3, 3, 0}}}}})
	expect.NoError(t, err)
	expect.NoError(t, built.SetWeather(c.Fair(), 0))
	expect.NoError(t, built.SetLight(c.TimeOfDay(16)))
	built.addStorm(t, c.Storm{Position: c.Vec{0, 200, -4000}, RingSpeeds: []float64{0.1}})

	var saved scene.Scene
	saved.Capture(built.World)
	dir := t.TempDir()
	expect.NoError(t, saved.Save(filepath.Join(dir, "a.json")))
	loaded, err := scene.Load(os.DirFS(dir), "a.json")
	expect.NoError(t, err)
	opened := new3DStage(t, camera)
	_, err = loaded.AddTo(opened.World)
	expect.NoError(t, err)
	fresh := new3DStage(t, camera)
	_, err = saved.AddTo(fresh.World)
	expect.NoError(t, err)
	for _, s := range []*stage{opened, fresh} {
		s.sky = true
		s.Update(0.5)
	}
	expect.Over(t, "what the scene draws", meanGap(opened.shot(), opened.ground), 30)
	expect.Under(t, "worst gap", worstGap(opened.shot(), fresh.shot()), 2)
}
