package systems_test

import (
	"image"
	"runtime"
	"slices"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// vastBolt has 15 spans of 65,536 segments, so eight of them fit in a world.
func vastBolt() c.Lightning {
	return c.Lightning{Fractal: c.Fractal{Depth: 16}, Shapes: []c.BoltShape{{Keys: make([]c.Vec, 16)}}}
}

func TestAFullWorldRefusesUntilThereIsRoom(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{})
		var bolts []systems.Handle[c.Lightning]
		for range 8 {
			bolts = append(bolts, added(t, w.AddLightning, vastBolt()))
		}
		_, err := w.AddLightning(vastBolt())
		expect.Error(t, err, "Lightning.Shapes brings the total to 8847360 bolt segments, and the most is 8000000")
		bolts[0].Remove()
		expect.NoError(t, w.CheckRoom(systems.Snapshot{Lightning: []c.Lightning{vastBolt()}}))
		bolts[0] = added(t, w.AddLightning, vastBolt())
		for _, bolt := range bolts {
			bolt.Remove()
		}

		var storms []systems.Handle[c.Storm]
		for range c.MaxClouds {
			storms = append(storms, added(t, w.AddStorm, c.Supercell()))
		}
		w.Stores().CloudSea.Add(c.CloudSea{Layer: mist()})
		w.Update(0.1)
		w.Update(0.1)
		w.reports.Take(t, "is skipped: CloudSea brings the total to 257 clouds")
		storms[0].Remove()
		w.Update(0.1)
		frame := opaque.Open(w.World).Frame
		expect.Equal(t, "the skipped one shows", frame.Clouds[c.MaxClouds-1].Layer != nil, true)
	})
}

func TestWhatWatersShareCountsOnce(t *testing.T) {
	w := newFixture(t, metres())
	// Each has 2¹⁶ pools of one run, at 9 outline pieces each.
	marsh := func() c.Water {
		return c.Water{Shape: c.Cells(512, 512, 1, func(col, row int) bool { return col%2 == 0 && row%2 == 0 })}
	}
	expect.NoError(t, w.CheckRoom(systems.Snapshot{Waters: slices.Repeat([]c.Water{marsh()}, 1000)}))
	var distinct []c.Water
	for range 30 {
		distinct = append(distinct, marsh())
	}
	expect.Error(t, w.CheckRoom(systems.Snapshot{Waters: distinct}), "Waters[28]: Water.Shape brings the total to")
}

func TestARaggedMapIsRefused(t *testing.T) {
	err := c.Cells(2048, 2048, 1, func(col, row int) bool { return (col+row)%2 == 0 }).Err()
	expect.Error(t, err, "18874368 outline pieces, and the most is 16777216") // 2²¹ pools of one run, at 9 each
}

func TestWhatCodeMakesFromOneImageIsSharedUntilTheImageChanges(t *testing.T) {
	terrain, area := image.NewGray(image.Rect(0, 0, 512, 512)), c.Area{Width: 100, Height: 100}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	w := newFixture(t, metres())
	before := heap()
	for i := range 50 {
		w.water(c.Water{Shape: c.Rect(2*float64(i), 2, 1, 1), Depth: c.HeightMap(terrain, area, -float64(i+1), 9)})
	}
	expect.Under(t, "MiB for 50 lakes on a terrain of 1 MiB", heap()-before, 5)

	for i := range terrain.Pix {
		terrain.Pix[i] = 51
	}
	w.water(c.Water{Shape: c.Rect(99.2, 2, 0.6, 1), Depth: c.HeightMap(terrain, area, -10, 10)})
	for x, want := range map[float64]float64{18.5: 10, 99.5: 6} {
		sample, _ := w.Sample(c.Vec{x, 2.5})
		expect.Near(t, "depth", sample.Depth, want, 1e-6)
	}
}
