package bench

import (
	"fmt"
	"math"
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

const (
	worldTile = 16.0 // units
	worldTick = 1.0 / 60
)

// worldSpace is a space and its name.
type worldSpace struct {
	name  string
	space components.Space
}

func flatSpaces() []worldSpace {
	return []worldSpace{{"above", components.TopDown(32)}, {"side", components.SideOn(32)}}
}

func emptyWorld(b *testing.B, space components.Space, cache *systems.Cache) *systems.World {
	world, err := systems.NewWorld(&systems.Options{Space: space, Cache: cache, OnError: func(err error) { b.Error(err) }})
	expect.NoError(b, err)
	return world
}

// isLake is a map of one great lake under 32 rows of air, with an island to every 32 tiles each way. The first
// 32 columns are land.
func isLake(col, row int) bool {
	return col >= 32 && row >= 32 && (col%32 < 20 || row%32 < 8 || row%32 >= 20)
}

// lakeMap is a world with that map.
type lakeMap struct {
	*systems.World
	water systems.Handle[components.Water]
}

// onLakeMaps runs a benchmark on a small map and a vast one, which should cost the same. Side-on it is run with
// and without the rock as a solid. There a surface is followed for 48 m, or 384 m under a sea, and the small map
// ends sooner.
func onLakeMaps(b *testing.B, sea components.Sea, run func(b *testing.B, lake lakeMap)) {
	var cache systems.Cache
	if sea.WindSpeed > 0 {
		opaque.Inside(&cache).Texels()
	}
	for _, view := range append(flatSpaces(), worldSpace{"side-solid", components.SideOn(32)}) {
		for _, side := range []int{128, 4096} {
			b.Run(fmt.Sprintf("view=%s/tiles=%d", view.name, side), func(b *testing.B) {
				lake := lakeMap{World: emptyWorld(b, view.space, &cache)}
				var err error
				lake.water, err = lake.AddWater(components.Water{Shape: components.Cells(side, side, worldTile, isLake), Sea: sea})
				expect.NoError(b, err)
				if view.name == "side-solid" {
					rock := components.Cells(side, side, worldTile, func(col, row int) bool { return row >= 32 && !isLake(col, row) })
					_, err = lake.AddSolid(components.Solid{Shape: rock})
					expect.NoError(b, err)
				}
				lake.Update(worldTick)
				run(b, lake)
			})
		}
	}
}

func atTile(col, row float64) components.Vec { return components.Vec{col, row}.Mul(worldTile) }

// BenchmarkWorldEdit floods or drains a tile of an island, then updates and samples beside it.
func BenchmarkWorldEdit(b *testing.B) {
	for _, wind := range []float64{0, 6} {
		b.Run(fmt.Sprintf("wind=%v", wind), func(b *testing.B) {
			onLakeMaps(b, components.Sea{WindSpeed: wind}, func(b *testing.B, lake lakeMap) {
				for wet := true; b.Loop(); wet = !wet {
					var err error
					lake.water.Get().Shape, err = lake.water.Get().Shape.WithCell(52, 44, wet)
					expect.NoError(b, err)
					lake.Update(worldTick)
					lake.Sample(atTile(50, 44))
				}
			})
		})
	}
}

// BenchmarkWorldLevel moves the tide, then updates and samples.
func BenchmarkWorldLevel(b *testing.B) {
	for _, wind := range []float64{0, 6} {
		b.Run(fmt.Sprintf("wind=%v", wind), func(b *testing.B) {
			onLakeMaps(b, components.Sea{WindSpeed: wind}, func(b *testing.B, lake lakeMap) {
				for b.Loop() {
					lake.water.Get().Level = math.Sin(lake.Time())
					lake.Update(worldTick)
					lake.Sample(atTile(50, 44))
				}
			})
		})
	}
}

// BenchmarkWorldDryBody is a tick of a body that is on land.
func BenchmarkWorldDryBody(b *testing.B) {
	for _, floats := range []bool{false, true} {
		b.Run(fmt.Sprintf("floats=%v", floats), func(b *testing.B) {
			onLakeMaps(b, components.Sea{}, func(b *testing.B, lake lakeMap) {
				body, err := lake.AddBody(components.Body{Position: atTile(16, 31.5), Size: components.Vec{16, 16}, Floats: floats})
				expect.NoError(b, err)
				for b.Loop() {
					body.Get().Position[0] = (16 + 8*math.Sin(lake.Time())) * worldTile
					lake.Update(worldTick)
				}
			})
		})
	}
}

// throng is a world with many of something, and what a game does to it in a tick.
type throng struct {
	*systems.World
	b     *testing.B
	count int
	edit  func()
}

// place returns that of the ith of the crowd, 4 m from the next. Side-on they are in a row.
func (c *throng) place(i int) components.Vec {
	if c.Space().Axes == components.AxesSideOn {
		return atTile(8*float64(i), 0)
	}
	return atTile(8*float64(i%45), 8*float64(i/45))
}

func (c *throng) addWaters(side float64) (waters []systems.Handle[components.Water]) {
	for i := range c.count {
		water, err := c.AddWater(components.Water{Shape: components.Rect(0, 0, side*worldTile, side*worldTile), Position: c.place(i)})
		expect.NoError(c.b, err)
		waters = append(waters, water)
	}
	return waters
}

func (c *throng) addSea() {
	_, err := c.AddWater(components.Water{Shape: components.Everywhere()})
	expect.NoError(c.b, err)
}

func (c *throng) addSolids() (solids []systems.Handle[components.Solid]) {
	for i := range c.count {
		solid, err := c.AddSolid(components.Solid{Shape: components.Rect(0, -worldTile, worldTile, 4*worldTile), Position: c.place(i)})
		expect.NoError(c.b, err)
		solids = append(solids, solid)
	}
	return solids
}

func (c *throng) addFloaters() {
	for i := range c.count {
		_, err := c.AddBody(components.Body{Position: c.place(i).Add(atTile(1.6, 1)), Size: components.Vec{16, 16, 16}, Floats: true})
		expect.NoError(c.b, err)
	}
}

// BenchmarkWorldCrowd is a tick and a sample. Its time for each of the crowd should not grow with their number.
func BenchmarkWorldCrowd(b *testing.B) {
	for _, load := range []struct {
		name  string
		build func(c *throng)
	}{
		{"waters", func(c *throng) { c.addWaters(6) }},
		{"joined-tide", func(c *throng) {
			waters := c.addWaters(8)
			c.edit = func() {
				for _, water := range waters {
					water.Get().Level = math.Sin(c.Time())
				}
			}
		}},
		{"joined-one-moves", func(c *throng) {
			waters := c.addWaters(8)
			c.edit = func() { waters[5].Get().Position[0] += math.Cos(c.Time()) / 8 }
		}},
		{"terraces-tide", func(c *throng) {
			waters := c.addWaters(8)
			c.edit = func() {
				for i, water := range waters {
					water.Get().Level = 0.4 * math.Sin(c.Time()+float64(i))
				}
			}
		}},
		{"solids", func(c *throng) { c.addSea(); c.addSolids() }},
		{"floaters", func(c *throng) { c.addSea(); c.addFloaters() }},
		{"floaters-joined", func(c *throng) { c.addWaters(8); c.addFloaters() }},
		{"floaters-gates", func(c *throng) {
			c.addSea()
			c.addFloaters()
			solids := c.addSolids()
			c.edit = func() {
				for _, solid := range solids {
					solid.Get().Position[0] += math.Cos(c.Time()) / 8
				}
			}
		}},
	} {
		for _, view := range flatSpaces() {
			for _, count := range []int{20, 200, 2000} {
				b.Run(fmt.Sprintf("load=%s/view=%s/n=%d", load.name, view.name, count), func(b *testing.B) {
					c := throng{World: emptyWorld(b, view.space, nil), b: b, count: count, edit: func() {}}
					load.build(&c)
					c.Update(5) // for floaters to come to rest
					c.Update(5)
					for b.Loop() {
						c.edit()
						c.Update(worldTick)
						c.Sample(atTile(3, 3))
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/each")
				})
			}
		}
	}
}
