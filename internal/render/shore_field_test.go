package render_test

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/render/flat"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
	"github.com/squall/squall/systems"
)

func TestOneTileRebuildsOnlyNearIt(t *testing.T) {
	lake := func(rock int) components.Water {
		isWater := func(col, row int) bool { return col != rock || row != 20 }
		return components.Water{Shape: components.Cells(500, 500, 16, isWater), Depth: components.Shelf(2, 1)}
	}
	s, call := newStage(t, systems.Options{}, lake(-1), 1024, 640), from(geom.Identity())
	pass := flat.NewPass(programs, &gpu.Scratch{}, nil)
	defer pass.Close()
	all := s.blocksBuilt(pass, call)
	expect.Equal(t, "blocks built for an unchanged water", s.blocksBuilt(pass, call), all)

	*s.water.Get() = lake(30)
	expect.Under(t, "share of blocks rebuilt", float64(s.blocksBuilt(pass, call)-all)/float64(all), 0.15)
	expect.Equal(t, "gap from a fresh view", s.gapToAFreshView(call), 0)
}

func TestAFieldKeepsItsBlocks(t *testing.T) {
	for name, change := range map[string]func(*stage){
		"as the target grows":                             func(s *stage) { s.target = ebiten.NewImage(1040, 320) },
		"when a far water goes, and so renames the pools": func(s *stage) { s.water.Remove() },
		"when the tide moves": func(s *stage) {
			s.Stores().Water.Each(func(_ store.ID, water *components.Water) { water.Level = -0.3 })
		},
	} {
		chunk := func(x float64) components.Water {
			ponds := components.Cells(64, 32, 16, func(col, row int) bool { return col%9 > 2 && row%7 > 1 })
			return components.Water{Shape: ponds, Position: components.Vec{x}, Level: -0.1}
		}
		s, call := newStage(t, systems.Options{}, chunk(-3072), 920, 320), from(geom.Identity())
		for _, x := range []float64{-1024, 0} {
			_, err := s.AddWater(chunk(x))
			expect.NoError(t, err)
		}
		s.Splash(components.Vec{90, 70}, 0.19)
		s.Update(0.7)
		pass := flat.NewPass(programs, &gpu.Scratch{}, nil)
		before := s.blocksBuilt(pass, call)
		change(s)
		expect.Under(t, "share of blocks made again "+name, float64(s.blocksBuilt(pass, call)-before)/float64(before), 0.2)
		expect.Equal(t, "gap from a fresh view "+name, s.gapToAFreshView(call), 0)
		pass.Close()
	}
}

// blocksBuilt updates and draws, and returns how many a pass's field has ever made.
func (s *stage) blocksBuilt(pass *flat.Pass, call render.Call) int {
	s.Update(0)
	s.draw(call)
	port := viewport.New(s.target, s.frame, call.Settings)
	area, _ := flat.Place(&port, s.frame, s.frame.Layers[0])
	return pass.Shore(&area).Built()
}

func TestAZoomLeavesNoTrace(t *testing.T) {
	ponds := components.Cells(200, 200, 32, func(col, row int) bool { return col%9 > 2 && row%7 > 1 })
	s := newStage(t, systems.Options{}, components.Water{Shape: ponds}, 320, 200)
	gate, err := s.AddSolid(components.Solid{Shape: components.Rect(130, 90, 300, 40)})
	expect.NoError(t, err)
	s.Splash(components.Vec{190, 170}, 0.19)
	for frame := range 24 { // out over two levels and back, each of which is made ahead
		gate.Get().Position[1] += 3
		s.water.Get().Shape, err = s.water.Get().Shape.WithCell(frame%12, 4, frame >= 12)
		expect.NoError(t, err)
		s.Update(0.05)
		call := from(geom.Scale(math.Pow(0.88, 12-math.Abs(float64(frame-12)))))
		expect.Equal(t, "gap from a fresh view", s.gapToAFreshView(call), 0)
	}
}
