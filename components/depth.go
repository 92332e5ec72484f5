package components

import (
	"fmt"
	"image"
	"math"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
)

// MaxDepth is the greatest depth or height of a bed, in metres.
const MaxDepth = 12000

// Depth is how far the bed lies under a water. It is immutable and cheap to copy, and carries its
// constructor's error as a Shape does. The zero Depth is Shelf(2.5, 4).
type Depth struct{ depthBox }

type depthBox = opaque.Box[basin.Depth]

// Err returns what was wrong with the constructor's arguments, if anything.
func (d Depth) Err() error { return opaque.Open(d).Err() }

// Shelf deepens from nothing at the bank to deepest metres, width metres out.
// A width of zero gives a flat bed and sheer walls.
func Shelf(deepest, width float64) Depth {
	f := check.Fields{Of: "Shelf"}
	f.Range("deepest", deepest, 1e-6, MaxDepth)
	f.ZeroOrRange("width", width, 1e-3, 1e5)
	if f.Err != nil {
		return opaque.Seal[Depth](basin.BadDepth(f.Err))
	}
	return opaque.Seal[Depth](basin.Shelving(deepest, width))
}

// HeightMap stretches a grey image of 8 or 16 bits over an area. black and white are the bed's
// heights at those shades, in metres above the surface, so -5 is five metres deep. Where the bed
// reaches the surface there is land. Beyond the area, the heights at its edge carry on.
func HeightMap(img image.Image, area Area, black, white float64) Depth {
	f := check.Fields{Of: "HeightMap"}
	pixels.Check(&f, img, MaxGridSide)
	area.check(&f)
	f.Range("black", black, -MaxDepth, MaxDepth)
	f.Range("white", white, -MaxDepth, MaxDepth)
	if min(black, white) >= 0 {
		f.Fail("black", fmt.Sprintf("is %v and white is %v, so all is land", black, white), "give heights under water as negative")
	}
	if f.Err != nil {
		return opaque.Seal[Depth](basin.BadDepth(f.Err))
	}
	if black == white {
		return opaque.Seal[Depth](basin.Surveyed(region.NewRaster(area.cut(1, 1), []float32{float32(-black)})))
	}
	// A shade that lies at the surface is land, whichever way the division rounds.
	surface := pixels.FullGrey * black / (black - white)
	if shade := math.Round(surface); math.Abs(shade-surface) < 1e-6 {
		surface = shade
	}
	return opaque.Seal[Depth](basin.Surveyed(area.raster(img, pixels.Grey, (black-white)/pixels.FullGrey, surface)))
}

// DepthFunc calls depthAt once for every step units across an area, and does not keep it. It
// returns metres under the surface; zero or less is land. Beyond the area, its edge carries on.
func DepthFunc(area Area, step float64, depthAt func(x, y float64) float64) Depth {
	f := check.Fields{Of: "DepthFunc"}
	grid := area.grid(&f, step, MaxGridSide)
	if depthAt == nil {
		f.Fail("depthAt", "is nil", "pass a function that returns metres")
	}
	if f.Err != nil {
		return opaque.Seal[Depth](basin.BadDepth(f.Err))
	}
	depths := make([]float32, grid.Cols*grid.Rows)
	for i := range depths {
		at := grid.Centre(i)
		depth := depthAt(at.X, at.Y)
		if !(math.Abs(depth) <= MaxDepth) {
			f.Range(fmt.Sprintf("depthAt(%v, %v)", at.X, at.Y), depth, -MaxDepth, MaxDepth)
			return opaque.Seal[Depth](basin.BadDepth(f.Err))
		}
		depths[i] = float32(depth)
	}
	return opaque.Seal[Depth](basin.Surveyed(region.NewRaster(grid, depths)))
}

// At returns the metres under the surface of a HeightMap or a DepthFunc at a point, with all that has been painted
// on it. Land's is negative. A Shelf gives its deepest.
func (d Depth) At(p Point) float64 {
	depth := opaque.Open(d)
	if bed := depth.Bed(); bed != nil && !math.IsNaN(p[0]+p[1]) {
		return bed.At(geom.Pt(p[0], p[1]))
	}
	_, deepest := depth.Range()
	return deepest
}
