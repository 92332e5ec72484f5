package shore

import (
	"encoding/binary"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// TileCells is the cells along a side of a tile.
	TileCells = 32
	// TileNodes is one more, so that it can be filtered alone.
	TileNodes = TileCells + 1
	// MostRun is the most that a texel records of the metres that the shore moves for a metre of tide.
	MostRun = 512

	// rim is the nodes round a tile that its blur and its slopes read.
	rim      = 3
	measured = TileNodes + 2*rim
)

// Texel is four bytes of a grid that the CPU and the GPU both read.
type Texel [4]uint8

// Texels is a tile's nodes, row by row.
type Texels struct {
	// Shore holds the signed distance from land in its first two bytes, from −Reach to Reach, and the
	// direction to land in the other two. The direction shrinks to nothing where two shores are equally
	// near, so that their waves meet without a seam.
	Shore [TileNodes * TileNodes]Texel
	// Runs holds, in its first two bytes, how far a metre of tide takes the shore away.
	Runs [TileNodes * TileNodes]Texel
}

// Tile is a square of a coast.
type Tile struct {
	*Texels
	sway geom.Box // in which a change could alter it
}

// surveyor is the memory that one goroutine measures tiles with.
type surveyor struct {
	chart                  basin.Chart
	scratch                union.Scratch
	distances, runs, spare [measured * measured]float64
	sea, land              *Texels // of the tiles that are far from any shore
}

func (s *surveyor) measure(b *basin.Basin, key Key) *Tile {
	metre, cell := b.PerMetre(), CellAt(key.Level)
	first := geom.PointOf(key.At.Mul(TileCells)).Sub(geom.Square(rim)).Mul(cell * metre)
	nodes := union.Nodes{First: first, Step: geom.Square(cell * metre), Cols: measured, Rows: measured}
	box := nodes.Bounds()

	beyond := Reach*metre + box.Size().Len()/2
	if distance := b.Wet().Distance(&s.scratch, box.Centre(), beyond); math.Abs(distance) >= beyond {
		return &Tile{Texels: s.farFromShore(distance), sway: box.Grow(Reach * metre)}
	}

	s.chart.Measure(b, nodes, Reach*metre)
	s.chart.FindRuns()
	farthest := b.Influence()
	for node, distance := range s.chart.Shore.Distance {
		farthest = max(farthest, math.Abs(distance))
		s.distances[node], s.runs[node] = distance/metre, s.runAt(node, distance)/metre
		s.runs[node] = min(s.runs[node], MostRun) * geom.Smoothstep(Reach, Reach/2, distance/metre)
	}
	if key.Level == 0 {
		s.blur(&s.distances)
		s.blur(&s.runs)
	}
	return &Tile{Texels: s.pack(cell), sway: box.Grow(farthest)}
}

// runAt is such that the shore comes to a node just as the tide does.
func (s *surveyor) runAt(node int, distance float64) float64 {
	switch depth := s.chart.Depth[node]; {
	case depth*distance > 0:
		return distance / depth
	case s.chart.Wall[node] > 0:
		return s.chart.Run[node]
	}
	return 0
}

func (s *surveyor) farFromShore(side float64) *Texels {
	shared := &s.sea
	if side < 0 {
		shared = &s.land
	}
	if *shared == nil {
		for node := range s.distances {
			s.distances[node], s.runs[node] = math.Copysign(Reach, side), 0
		}
		*shared = s.pack(1)
	}
	return *shared
}

// blur rounds off the creases where two shores are equally near. A straight shore's distances are
// unchanged. It spoils two nodes of the rim.
func (s *surveyor) blur(values *[measured * measured]float64) {
	from, to := values, &s.spare
	for _, step := range [4]int{1, measured, 1, measured} {
		for node := step; node < len(values)-step; node++ {
			to[node] = (from[node-step] + from[node] + from[node+step]) * (1.0 / 3)
		}
		from, to = to, from
	}
}

// pack takes the direction to land from the slope of the distances.
func (s *surveyor) pack(cell float64) *Texels {
	texels := new(Texels)
	put := func(texel *Texel, share float64) {
		binary.BigEndian.PutUint16(texel[:], uint16(geom.Clamp(share, 0, 1)*math.MaxUint16+0.5))
	}
	for i := range texels.Shore {
		node := (i/TileNodes+rim)*measured + i%TileNodes + rim
		put(&texels.Shore[i], (s.distances[node]+Reach)/(2*Reach))
		put(&texels.Runs[i], s.runs[node]/MostRun)
		for axis, step := range [2]int{1, measured} {
			toLand := (s.distances[node-step] - s.distances[node+step]) / (2 * cell)
			texels.Shore[i][2+axis] = uint8(geom.Clamp(toLand, -1, 1)*127 + 128.5)
		}
	}
	return texels
}

// blend is a texel's bytes, filtered: the first two as one number, and the others. Unlike an array it stays in registers.
type blend struct{ wide, third, fourth float64 }

func (b blend) add(t *Texel, weight float64) blend {
	return blend{b.wide + weight*float64(binary.BigEndian.Uint16(t[:])), b.third + weight*float64(t[2]), b.fourth + weight*float64(t[3])}
}

// bilinear filters a grid, whose edges carry on outwards.
func bilinear(texels []Texel, cols, rows int, at geom.Point) blend {
	x, y := geom.Clamp(at.X, 0, float64(cols)-1-1e-9), geom.Clamp(at.Y, 0, float64(rows)-1-1e-9)
	col, row := int(x), int(y)
	tx, ty, square := x-float64(col), y-float64(row), texels[row*cols+col:]
	return blend{}.add(&square[0], (1-tx)*(1-ty)).add(&square[1], tx*(1-ty)).add(&square[cols], (1-tx)*ty).add(&square[cols+1], tx*ty)
}
