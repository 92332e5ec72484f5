package render_test

import (
	"image/color"
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/systems"
)

func TestOneTileRebuildsOnlyNearIt(t *testing.T) {
	lake := func(rock int) components.Water {
		return components.Water{Shape: components.Cells(500, 500, 16, func(col, row int) bool { return col != rock || row != 20 }), Depth: components.Shelf(2, 1)}
	}
	settings := render.Settings{Camera: geom.Scale(1)}
	edited, fresh := newBench(t, systems.Options{}, lake(-1), 1024, 640), newBench(t, systems.Options{}, lake(30), 1024, 640)
	edited.draw(settings)
	all := edited.view.BlocksBuilt()
	edited.Update(0)
	edited.draw(settings)
	expect.Equal(t, "blocks built for an unchanged water", edited.view.BlocksBuilt(), all)

	*edited.water.Get() = lake(30)
	edited.Update(0)
	for _, b := range []*bench{edited, fresh} {
		b.target.Fill(color.White)
		b.draw(settings)
	}
	expect.Under(t, "share of blocks rebuilt", float64(edited.view.BlocksBuilt()-all)/float64(all), 0.15)
	_, worst := gputest.Difference(gputest.Read(edited.target), gputest.Read(fresh.target))
	expect.Equal(t, "gap from a fresh water", worst, 0)
}
