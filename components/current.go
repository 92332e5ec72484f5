package components

import (
	"fmt"
	"image"
	"math"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/region"
)

// The limits of a current: cells along a side of its map, and metres a second.
const (
	MaxFlowSide = 2048
	MaxFlow     = 100
)

// Current carries a water's pattern, ripples, foam and floating bodies along. It is immutable and
// cheap to copy, and carries its constructor's error as a Shape does. The zero Current is still.
type Current struct{ currentBox }

type currentBox = opaque.Box[flow.Current]

// Err returns what was wrong with the constructor's arguments, if anything.
func (c Current) Err() error { return opaque.Open(c).Err() }

// Stream flows at one velocity everywhere, in metres a second along the map's axes.
func Stream(velocity Point) Current {
	f := check.Fields{Of: "Stream"}
	if f.Each("velocity", velocity[:], -MaxFlow, MaxFlow); f.Err != nil {
		return opaque.Seal[Current](flow.Bad(f.Err))
	}
	return opaque.Seal[Current](flow.Steady(geom.Pt(velocity[0], velocity[1])))
}

// FlowMap stretches an image over an area. Red is the flow along the map's X and green along its
// other axis: 128 is still, 255 is speed metres a second, and 1 is as fast the other way.
// Beyond the area, its edge carries on.
func FlowMap(img image.Image, area Area, speed float64) Current {
	f := check.Fields{Of: "FlowMap"}
	pixels.Check(&f, img, MaxFlowSide)
	area.check(&f)
	if f.Range("speed", speed, 0, MaxFlow); f.Err != nil {
		return opaque.Seal[Current](flow.Bad(f.Err))
	}
	const byteStep, still = 0x101, 128 * 0x101
	scale := speed / 127 / byteStep
	return opaque.Seal[Current](flow.Mapped(area.raster(img, pixels.Red, scale, still), area.raster(img, pixels.Green, scale, still)))
}

// FlowFunc calls velocityAt once for every step units across an area, and does not keep it. It
// returns metres a second. Beyond the area, its edge carries on.
func FlowFunc(area Area, step float64, velocityAt func(x, y float64) Point) Current {
	f := check.Fields{Of: "FlowFunc"}
	grid := area.grid(&f, step, MaxFlowSide)
	if velocityAt == nil {
		f.Fail("velocityAt", "is nil", "pass a function that returns metres a second")
	}
	x, y := make([]float32, grid.Cols*grid.Rows), make([]float32, grid.Cols*grid.Rows)
	for i := 0; i < len(x) && f.Err == nil; i++ {
		at := grid.Centre(i)
		v := velocityAt(at.X, at.Y)
		x[i], y[i] = float32(v[0]), float32(v[1])
		if !(math.Abs(v[0]) <= MaxFlow && math.Abs(v[1]) <= MaxFlow) {
			f.Each(fmt.Sprintf("velocityAt(%v, %v)", at.X, at.Y), v[:], -MaxFlow, MaxFlow)
		}
	}
	if f.Err != nil {
		return opaque.Seal[Current](flow.Bad(f.Err))
	}
	return opaque.Seal[Current](flow.Mapped(region.NewRaster(grid, x), region.NewRaster(grid, y)))
}
