package bench

import (
	"fmt"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

// flood is a world of one unit to the metre whose only water flows. stir runs before each tick.
type flood struct {
	*systems.World
	tb   testing.TB
	stir func(tick int)
}

// BenchmarkFlow is a tick of flowing water. Give it -cpu 1 for one core.
func BenchmarkFlow(b *testing.B) {
	type load struct {
		name   string
		space  c.Space
		leadIn int // ticks
		setUp  func(*flood)
	}
	var loads []load
	for _, side := range []int{64, 256, 1024} {
		loads = append(loads, load{fmt.Sprintf("moving=%dx%[1]d", side), c.TopDown(1), 120, func(f *flood) { f.stirredLake(side) }})
	}
	for _, l := range append(loads,
		load{"rapids=256x256", c.TopDown(1), 600, (*flood).rapids},
		load{"rain=512x512", c.TopDown(1), 900, (*flood).cloudburst},
		load{"rest=2048x2048", c.TopDown(1), 1, func(f *flood) { f.terrain(2048, 1, lumps) }},
		load{"river=2048x2048", c.TopDown(1), 3600, (*flood).longRiver},
		load{"side-on=lake", c.SideOn(2), 60, func(f *flood) { f.cave(400, 110, func(_, _ int) bool { return false }) }},
		load{"side-on=caves", c.SideOn(2), 60, func(f *flood) { f.cave(400, 200, inRock) }},
		load{"side-on=caves-10x", c.SideOn(2), 60, func(f *flood) { f.cave(4000, 200, inRock) }},
	) {
		b.Run(l.name, func(b *testing.B) {
			world, err := systems.NewWorld(&systems.Options{Space: l.space, OnError: func(err error) { b.Error(err) }})
			expect.NoError(b, err)
			f, tick, cells := &flood{World: world, tb: b, stir: func(int) {}}, 0, 0
			l.setUp(f)
			play := func() {
				f.stir(tick)
				f.Update(1.0 / 60)
				tick++
			}
			for range l.leadIn {
				play()
			}
			b.ReportAllocs()
			for b.Loop() {
				play()
				cells += opaque.Inside(world).Frame.Layers[0].Flowing.Moving()
			}
			b.ReportMetric(float64(cells)/float64(b.N), "cells")
		})
	}
}

func lumps(x, y float64) float64 { return 1.2 + 0.5*math.Sin(x/3)*math.Cos(y/4) }

// terrain adds a flowing water whose shape is all of a square bed, with open edges if it begins dry.
func (f *flood) terrain(side int, cell float64, depthAt func(x, y float64) float64) {
	metres := float64(side) * cell
	water := c.Water{Shape: c.Rect(0, 0, metres, metres), Depth: c.DepthFunc(c.Area{Width: metres, Height: metres}, cell, depthAt), Flows: true}
	if depthAt(0, 0) < 0 {
		water.Shape = water.Shape.WithOpenEdges()
	}
	_, err := f.AddWater(water)
	expect.NoError(f.tb, err)
}

// stirredLake pours and scoops all over, so that no cell rests.
func (f *flood) stirredLake(side int) {
	const cell, tile = 0.5, 32
	f.terrain(side, cell, lumps)
	across := side / tile
	f.stir = func(tick int) {
		for i := tick % 60; i < across*across; i += 60 {
			at := c.Vec{float64(i%across) + 0.5, float64(i/across) + 0.5}.Mul(tile * cell)
			expect.NoError(f.tb, f.Pour(at, 2*float64((tick/60+i)%2*2-1)))
		}
	}
}

// rapids is a sheet of fast, foaming water down a stony slope, fed all over.
func (f *flood) rapids() {
	f.terrain(254, 0.5, func(x, y float64) float64 { return x/30 - 6 + 0.4*lumps(3*x, 3*y) })
	for i := range 64 {
		_, err := f.AddSpring(c.Spring{Position: c.Vec{float64(i%8)*16 + 2, float64(i/8)*16 + 8}, Rate: 3})
		expect.NoError(f.tb, err)
	}
}

// cloudburst rains on crags, down which run hundreds of falls.
func (f *flood) cloudburst() {
	f.terrain(510, 1, func(x, y float64) float64 { return x/9 - 99 + 14*lumps(x/2+3*math.Sin(y/5), y/2) + 3*lumps(3*y, 2*x) })
	f.Stores().Water.Each(func(_ store.ID, water *c.Water) { water.Rainfall = 0.003 })
	expect.NoError(f.tb, f.SetWeather(c.Conditions{Rain: 1}, 0))
}

// longRiver winds down a valley for 1 km.
func (f *flood) longRiver() {
	middle := func(x float64) float64 { return 1000 + 30*math.Sin(x/60) }
	f.terrain(2046, 1, func(x, y float64) float64 { return x/100 - 25 - 0.2*math.Abs(y-middle(x)) })
	for x := 1050.0; x < 2046; x += 100 {
		_, err := f.AddSpring(c.Spring{Position: c.Vec{x, middle(x)}, Rate: 4})
		expect.NoError(f.tb, err)
	}
}

func inRock(col, row int) bool {
	x, y := float64(col), float64(row)
	return math.Sin(x/4+2*math.Sin(y/5))*math.Cos(y/3+2*math.Sin(x/7)) > 0.3
}

// cave is half full, and has water taken from its floor and rained on its roof at every tick.
func (f *flood) cave(cols, rows int, isRock func(col, row int) bool) {
	_, err := f.AddSolid(c.Solid{Shape: c.Cells(cols, rows, 1, isRock)})
	expect.NoError(f.tb, err)
	_, err = f.AddWater(c.Water{Shape: c.Cells(cols, rows, 1, func(_, row int) bool { return row > rows/2 }), Flows: true})
	expect.NoError(f.tb, err)
	for col := 10.5; col < float64(cols); col += 20 {
		for _, spring := range []c.Spring{{Position: c.Vec{col, 1}, Rate: 0.5}, {Position: c.Vec{col, float64(rows) - 0.5}, Rate: -0.5}} {
			_, err = f.AddSpring(spring)
			expect.NoError(f.tb, err)
		}
	}
}
