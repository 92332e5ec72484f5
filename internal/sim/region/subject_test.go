package region

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/squall/squall/internal/geom"
)

type kind int

const (
	cellsKind kind = iota
	tilesKind
	maskKind
	kinds
)

// subject is a grid under test, beside a plain table of what each of its pixels should be.
type subject struct {
	kind   kind
	region Editable
	open   bool
	origin geom.Point
	side   int         // pixels in a cell
	size   image.Point // in pixels
	values []float32
	sheet  []bool // of a tile set, one tile under another
}

const (
	pixelSize  = 2
	sheetTiles = 6
)

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// blotches returns wet and dry rectangles of many sizes, so that some blocks are ragged and some uniform.
func blotches(random *rand.Rand, cols, rows int) []bool {
	wet := slices.Repeat([]bool{random.IntN(3) > 0}, cols*rows)
	for range random.IntN(40) {
		reach := 1 << random.IntN(8)
		corner := image.Pt(random.IntN(cols+2)-2, random.IntN(rows+2)-2)
		blotch := geom.RectAt(corner, image.Pt(1+random.IntN(reach), 1+random.IntN(reach))).Intersect(image.Rect(0, 0, cols, rows))
		share := []float64{0, 0.55, 1}[random.IntN(3)]
		eachPoint(blotch, func(at image.Point) { wet[at.Y*cols+at.X] = random.Float64() < share })
	}
	return wet
}

func eachPoint(r image.Rectangle, visit func(image.Point)) {
	eachSquare(r, 1, func(cell image.Rectangle) { visit(cell.Min) })
}

func newSubject(random *rand.Rand, k kind, cols, rows int) *subject {
	s, wet := &subject{kind: k, side: 1}, blotches(random, cols, rows)
	if k == tilesKind {
		s.side = 2 + random.IntN(2)
	}
	s.size = image.Pt(cols, rows).Mul(s.side)
	s.values = make([]float32, s.size.X*s.size.Y)
	switch k {
	case cellsKind:
		s.region = must(NewCells(cols, rows, pixelSize, func(col, row int) bool {
			s.fill(image.Pt(col, row), wet[row*cols+col])
			return wet[row*cols+col]
		}))
	case tilesKind:
		for range sheetTiles * s.side * s.side {
			s.sheet = append(s.sheet, random.IntN(5) < 3)
		}
		set, shore := must(NewTileSet(1, sheetTiles, s.side, func(x, y int) bool { return s.sheet[y*s.side+x] })), blotches(random, cols, rows)
		s.region = must(NewTiles(cols, rows, float64(pixelSize*s.side), set, func(col, row int) Tile {
			if !shore[row*cols+col] {
				return s.layTile(random, image.Pt(col, row))
			}
			s.fill(image.Pt(col, row), wet[row*cols+col])
			return map[bool]Tile{true: AllWater}[wet[row*cols+col]]
		}))
	default:
		greys := random.IntN(2) * 4
		for i := range s.values {
			s.values[i] = map[bool]float32{true: 0.1, false: -0.13}[wet[i]] * float32(1+random.IntN(greys+1))
		}
		s.origin = geom.Pt(-7, 3)
		s.region = must(NewContour(NewRaster(NewGrid(cols, rows, s.origin, geom.PointOf(s.size).Mul(pixelSize)), slices.Clone(s.values)), false))
	}
	return s
}

func (s *subject) paint(cell image.Point, wet func(x, y int) bool) {
	eachPoint(image.Rect(0, 0, s.side, s.side), func(at image.Point) {
		pixel := cell.Mul(s.side).Add(at)
		s.values[pixel.Y*s.size.X+pixel.X] = -0.5
		if wet(at.X, at.Y) {
			s.values[pixel.Y*s.size.X+pixel.X] = 0.5
		}
	})
}

func (s *subject) fill(cell image.Point, wet bool) { s.paint(cell, func(_, _ int) bool { return wet }) }

// layTile paints a random tile, flipped at random, and returns it.
func (s *subject) layTile(random *rand.Rand, cell image.Point) Tile {
	index := random.IntN(sheetTiles)
	tile := Tile(index+1) | Tile(random.IntN(flips))<<flipShift
	s.paint(cell, func(x, y int) bool {
		if tile&FlipY != 0 {
			y = s.side - 1 - y
		}
		if tile&FlipX != 0 {
			x = s.side - 1 - x
		}
		if tile&FlipDiagonal != 0 {
			x, y = y, x
		}
		return s.sheet[(index*s.side+y)*s.side+x]
	})
	return tile
}

// edited returns a copy with a tile or a small stamp laid on it, and the cells under that.
func (s *subject) edited(random *rand.Rand) (*subject, image.Rectangle) {
	next, grid := *s, image.Rectangle{Max: s.size.Div(s.side)}
	next.values = slices.Clone(s.values)
	// Most goes wrong at the sides of the grid and of its blocks.
	near := func(count int) int {
		return min([]int{0, wordCells - 1, wordCells, count - 1, random.IntN(count), random.IntN(count)}[random.IntN(6)], count-1)
	}
	at := image.Pt(near(grid.Dx()), near(grid.Dy()))
	if s.kind == tilesKind && random.IntN(2) == 0 {
		next.region = must(s.region.(*Cells).WithTile(at.X, at.Y, next.layTile(random, at)))
		return &next, single(at)
	}
	stamp := Stamp{Cells: single(at).Inset(-random.IntN(3))}
	eachPoint(stamp.Cells, func(cell image.Point) {
		dab := []Dab{{Opaque, Opaque}, {0, Opaque}, {Opaque, 0}}[random.IntN(3)]
		if stamp.Dabs = append(stamp.Dabs, dab); cell.In(grid) && dab.Alpha > 0 {
			next.fill(cell, dab.Wet > 0)
		}
	})
	next.region = must(s.region.Stamped(stamp)).(Editable)
	return &next, stamp.Cells
}

func (s *subject) centre(pixel image.Point) geom.Point {
	return s.origin.Add(geom.PointOf(pixel).Add(geom.Square(0.5)).Mul(pixelSize))
}

func (s *subject) area() geom.Box {
	return geom.Box{Min: s.origin, Max: s.origin.Add(geom.PointOf(s.size).Mul(pixelSize))}
}

// wet takes any pixel, on the grid or off it.
func (s *subject) wet(pixel image.Point, b border) bool {
	if !pixel.In(image.Rectangle{Max: s.size}) && (b == closedBorder || b == surfacedBorder && pixel.Y < 0) {
		return false
	}
	return s.values[min(max(pixel.Y, 0), s.size.Y-1)*s.size.X+min(max(pixel.X, 0), s.size.X-1)] > 0
}

// forms returns the region with each border that it can have from here.
func (s *subject) forms() map[border]Region {
	forms := map[border]Region{openBorder: s.region.Opened(), surfacedBorder: ClosedAbove(s.region.Opened())}
	if !s.open {
		forms[closedBorder] = s.region
	}
	return forms
}

// somewhere returns a point on the grid or a little way off it.
func (s *subject) somewhere(random *rand.Rand) geom.Point {
	around := s.area().Grow(9)
	return around.Min.Add(geom.Pt(random.Float64()*around.Size().X, random.Float64()*around.Size().Y))
}
