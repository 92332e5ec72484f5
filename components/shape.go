package components

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
)

// MaxGridSide is the most cells along a side of a tile map, a mask or a height map.
const MaxGridSide = 8192

// MaxPolygonPoints is the most points in a polygon and its holes together.
const MaxPolygonPoints = 65536

// Shape is where a water is: its outline on the map, or side-on its section. It is immutable and
// cheap to copy. A constructor given bad input returns a Shape that carries the error to Err and
// to AddWater. The zero Shape holds no water.
type Shape struct{ shapeBox }

type shapeBox = opaque.Box[basin.Shape]

// Area is a rectangle on the map, in the game's units.
type Area struct{ X, Y, Width, Height float64 }

func (a Area) check(f *check.Fields) {
	f.Range("X", a.X, -check.Far, check.Far)
	f.Range("Y", a.Y, -check.Far, check.Far)
	f.Range("Width", a.Width, smallest, check.Far)
	f.Range("Height", a.Height, smallest, check.Far)
}

func (a Area) cut(cols, rows int) region.Grid {
	return region.NewGrid(cols, rows, geom.Pt(a.X, a.Y), geom.Pt(a.Width, a.Height))
}

// grid cuts the area into at most limit cells a side, none wider than step. On a fault it is empty.
func (a Area) grid(f *check.Fields, step, limit float64) region.Grid {
	a.check(f)
	if f.Range("step", step, max(a.Width, a.Height)/limit, check.Far); f.Err != nil {
		return region.Grid{}
	}
	return a.cut(int(math.Ceil(a.Width/step)), int(math.Ceil(a.Height/step)))
}

// raster stretches a channel of an image over the area. A sample s stands for scale·(s − zero).
func (a Area) raster(img image.Image, channel pixels.Channel, scale, zero float64) region.Raster {
	samples := pixels.Samples(img, channel)
	return region.Raster{Grid: a.cut(samples.Cols, samples.Rows), Samples: samples, Scale: scale, Zero: zero}
}

// smallest is the least length, in the game's units, that still counts as one at check.Far.
const smallest = 1e-3

// Err returns what was wrong with the constructor's arguments, if anything.
func (s Shape) Err() error {
	_, err := opaque.Open(s).Region()
	return err
}

func badShape(err error) Shape { return opaque.Seal[Shape](basin.BadShape(err)) }

func shapeOf(r region.Region) Shape { return opaque.Seal[Shape](basin.NewShape(r)) }

// Everywhere is endless water. Side-on, it is everything under the water's Position.
func Everywhere() Shape { return shapeOf(region.Everywhere{}) }

// Rect is a rectangle with its least corner at (x, y).
func Rect(x, y, width, height float64) Shape {
	f := check.Fields{Of: "Rect"}
	Area{x, y, width, height}.check(&f)
	if f.Err != nil {
		return badShape(f.Err)
	}
	return shapeOf(region.NewRectangle(geom.Pt(x, y), geom.Pt(width, height)))
}

// Polygon is the area inside outline and outside the holes. Points may go round either way, and
// the last may repeat the first. Edges must not cross.
func Polygon(outline []Point, holes ...[]Point) Shape {
	f := check.Fields{Of: "Polygon"}
	loops, total := [][]geom.Point{loopOf(&f, "outline", outline)}, len(outline)
	for i, hole := range holes {
		loops = append(loops, loopOf(&f, fmt.Sprintf("holes[%d]", i), hole))
		total += len(hole)
	}
	f.Range("points", float64(total), 3, MaxPolygonPoints)
	if f.Err != nil {
		return badShape(f.Err)
	}
	outer, polygon := region.NewPolygon(loops[:1]), region.NewPolygon(loops)
	if at, tangled := polygon.Tangle(); tangled {
		f.Fail("outline", fmt.Sprintf("or a hole has an edge from (%v, %v) that crosses another", at.X, at.Y),
			"list the points in order round the bank, and keep holes apart and inside it")
	}
	for i, hole := range loops[1:] {
		if !slices.ContainsFunc(hole, outer.Holds) {
			f.Fail(fmt.Sprintf("holes[%d]", i), "is outside the outline", "move it inside, or make it a water of its own")
		}
	}
	if f.Err != nil {
		return badShape(f.Err)
	}
	return shapeOf(polygon)
}

func loopOf(f *check.Fields, name string, points []Point) []geom.Point {
	loop := make([]geom.Point, len(points))
	spread := 0.0
	for i, p := range points {
		if !(math.Abs(p[0]) <= check.Far && math.Abs(p[1]) <= check.Far) {
			f.Position(fmt.Sprintf("%s[%d]", name, i), p[:]...)
		}
		loop[i] = geom.Pt(p[0], p[1])
		spread += math.Abs(loop[max(i-1, 0)].Sub(loop[0]).Cross(loop[i].Sub(loop[0])))
	}
	if spread < smallest*smallest {
		f.Fail(name, fmt.Sprintf("has %d points and no area", len(points)), "give three or more that are not on one line")
	}
	return loop
}

// Cells is the tiles of a map for which isWater is true. Tiles are size units square, and the
// first has its corner at the origin. isWater is called once for each, and not kept.
func Cells(cols, rows int, size float64, isWater func(col, row int) bool) Shape {
	f := check.Fields{Of: "Cells"}
	checkTileMap(&f, cols, rows, size)
	if isWater == nil {
		f.Fail("isWater", "is nil", "pass a function that picks the water tiles")
	}
	if f.Err != nil {
		return badShape(f.Err)
	}
	cells, err := region.NewCells(cols, rows, size, isWater)
	if err != nil {
		return badShape(err)
	}
	return shapeOf(cells)
}

func checkTileMap(f *check.Fields, cols, rows int, size float64) {
	f.Range("cols", float64(cols), 1, MaxGridSide)
	f.Range("rows", float64(rows), 1, MaxGridSide)
	f.Range("size", size, smallest, check.Far/MaxGridSide)
}

// Mask stretches an image over an area. There is water where it is bright and opaque: where its
// brightest channel, times alpha, is over half. Greys place the bank between pixels. Water that
// reaches the edge of the image ends exactly at that of the area.
func Mask(img image.Image, area Area) Shape {
	f := check.Fields{Of: "Mask"}
	pixels.Check(&f, img, MaxGridSide)
	area.check(&f)
	if f.Err != nil {
		return badShape(f.Err)
	}
	coverage := area.raster(img, pixels.Coverage, 1.0/pixels.Full, pixels.Full/2.0)
	if _, most := coverage.Range(); most <= 0 {
		f.Fail("image", "has no bright, opaque pixel", "paint the water white")
		return badShape(f.Err)
	}
	return opaque.Seal[Shape](basin.Masked(coverage))
}
