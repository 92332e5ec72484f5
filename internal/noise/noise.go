// Package noise generates the tiling 3D noise of clouds.
package noise

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/parallel"
)

// Period is the voxels along a side of a tile.
const Period = 62

// Kind is one of the noises.
type Kind int

// Billows is how many lie along a side of a tile.
const Billows = 4

// The noises.
const (
	Shape   Kind = iota // Perlin noise, swollen by Worley's cells (Schneider 2015)
	Erosion             // Worley's cells alone, in three sizes
	Kinds
)

// Volume is a tile, by Z, Y and X. Its mean is 128 and its standard deviation 40.
type Volume [Period * Period * Period]uint8

// lattice is a random vector from −1 to 1 for each of cells³ cells.
type lattice struct {
	cells   int
	vectors [][3]float64
}

func newLattice(cells int, seed hash.Key) lattice {
	l := lattice{cells, make([][3]float64, cells*cells*cells)}
	for i := range l.vectors {
		l.vectors[i] = seed.With(i).Triple()
	}
	return l
}

func (l *lattice) at(x, y, z int) *[3]float64 {
	mask := l.cells - 1
	return &l.vectors[(z&mask*l.cells+y&mask)*l.cells+x&mask]
}

// worley is 1 at the seeds, and falls as a dome does to creases between them.
func (l *lattice) worley(x, y, z float64) float64 {
	x, y, z = x*float64(l.cells), y*float64(l.cells), z*float64(l.cells)
	least := 9.0
	for k := int(z) - 1; k <= int(z)+1; k++ {
		for j := int(y) - 1; j <= int(y)+1; j++ {
			for i := int(x) - 1; i <= int(x)+1; i++ {
				seed := l.at(i, j, k)
				dx, dy, dz := float64(i)+0.5+0.45*seed[0]-x, float64(j)+0.5+0.45*seed[1]-y, float64(k)+0.5+0.45*seed[2]-z
				if squared := dx*dx + dy*dy + dz*dz; squared < least {
					least = squared
				}
			}
		}
	}
	return 1 - math.Sqrt(least+0.1)
}

func (l *lattice) perlin(x, y, z float64) (sum float64) {
	x, y, z = x*float64(l.cells), y*float64(l.cells), z*float64(l.cells)
	for corner := range 8 {
		i, j, k := int(x)+corner&1, int(y)+corner>>1&1, int(z)+corner>>2
		dx, dy, dz, slope := x-float64(i), y-float64(j), z-float64(k), l.at(i, j, k)
		sum += (slope[0]*dx + slope[1]*dy + slope[2]*dz) * geom.Smoothstep(1, 0, math.Abs(dx)) * geom.Smoothstep(1, 0, math.Abs(dy)) * geom.Smoothstep(1, 0, math.Abs(dz))
	}
	return sum
}

// Bake generates a noise, on all cores.
func Bake(kind Kind) *Volume {
	seed := hash.Key(kind)
	smooth, cells := newLattice(Billows/2, seed.With(0)), [3]lattice{
		newLattice(Billows, seed.With(1)), newLattice(2*Billows, seed.With(2)), newLattice(4*Billows, seed.With(3)),
	}
	weights := [Kinds][4]float64{{0.75, 1, 0.36, 0}, {0, 1, 0.62, 0.42}}[kind]
	values := make([]float64, len(Volume{}))
	parallel.Split(len(values), func(from, to int) {
		for i := from; i < to; i++ {
			x, y, z := float64(i%Period)/Period, float64(i/Period%Period)/Period, float64(i/Period/Period)/Period
			values[i] = weights[0]*smooth.perlin(x, y, z) + weights[1]*cells[0].worley(x, y, z) + weights[2]*cells[1].worley(x, y, z) + weights[3]*cells[2].worley(x, y, z)
		}
	})
	var mean, squares float64
	for _, value := range values {
		mean, squares = mean+value/float64(len(values)), squares+value*value/float64(len(values))
	}
	volume, scale := new(Volume), 40/math.Sqrt(squares-mean*mean)
	for i, value := range values {
		volume[i] = uint8(geom.Clamp(128.5+(value-mean)*scale, 0, 255))
	}
	return volume
}

// The atlas in texels. Each noise has two columns of 64 slices, the second a slice further on. A
// texel holds its voxel's 2×2 square, so trilinear filtering takes two reads in place of eight.
const (
	Pitch       = 64
	AtlasWidth  = 2 * int(Kinds) * Pitch
	AtlasHeight = Pitch * Pitch
)

// Column returns where a noise begins in the atlas.
func (k Kind) Column() int { return int(k) * 2 * Pitch }

// Atlas returns the RGBA bytes that kage/cloud/noise.kage reads.
func Atlas(volumes [Kinds]*Volume) []byte {
	bytes := make([]byte, 4*AtlasWidth*AtlasHeight)
	for i := range bytes {
		column, row := i/4%AtlasWidth, i/4/AtlasWidth
		x, y, z := column%Pitch+i&1, row%Pitch+i>>1&1, row/Pitch+column/Pitch&1
		bytes[i] = volumes[column/Pitch/2][(z%Period*Period+y%Period)*Period+x%Period]
	}
	return bytes
}
