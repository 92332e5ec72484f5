package main

import (
	"cmp"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/spectral"
)

const side = pattern.Size

// grid is a value from 0 to 1 for each texel of a tile, row by row.
type grid [side * side]float64

// gradient returns the slopes of a random surface, with a root mean square of 1. weight gives the
// slope's amplitude for a wave of k cycles per tile.
func gradient(size int, seed uint64, weight func(k geom.Point) float64) []geom.Point {
	const highest = side / 4
	random, transform := rand.New(rand.NewPCG(seed, 0)), spectral.New(size)
	values := make([]complex128, size*size)
	for y := 0; y <= highest; y++ {
		for x := -highest; x <= highest; x++ {
			if y == 0 && x <= 0 {
				continue
			}
			// X rides in the real part and Y in the imaginary, so one transform gives both.
			k := geom.Pt(float64(x), float64(y))
			amplitude, along := cmplx.Rect(weight(k), 2*math.Pi*random.Float64()), complex(k.X, k.Y)/complex(k.Len(), 0)
			values[transform.Index(x, y)], values[transform.Index(-x, -y)] = along*amplitude, along*cmplx.Conj(amplitude)
		}
	}
	transform.Sum(values)
	slopes := make([]geom.Point, len(values))
	for i, value := range values {
		slopes[i] = geom.Pt(real(value), imag(value))
	}
	return pattern.Normalised(slopes)
}

// band is a bell over the logarithm of k, with equal energy either side of peak.
func band(k geom.Point, peak, octaves float64) float64 {
	off := math.Log2(k.Len()/peak) / octaves
	return math.Exp(-off*off) / k.Len()
}

// wavelets returns the slopes of a breeze-ruffled surface whose crests lie mostly along X. The water is drawn
// towards them, as it is in a trochoid, so they are sharp and the troughs are wide.
func wavelets() []geom.Point {
	const chop = 2.4 // texels, as a root mean square
	weight := func(k geom.Point) float64 { return band(k, pattern.WaveletCycles, 1.5) * (0.6 + k.Y*k.Y/k.Dot(k)) }
	// Water moves as far as its wave is high, which is its slope over its wave number.
	slopes, shifts := gradient(side, 1, weight), gradient(side, 1, func(k geom.Point) float64 { return weight(k) / k.Len() })
	at := func(field []geom.Point, p geom.Point) (value geom.Point) {
		spread(p, side, func(at int, weight float64) { value = value.Add(field[at].Mul(weight)) })
		return value
	}
	sharp := make([]geom.Point, len(slopes))
	for i := range sharp {
		p := geom.Pt(float64(i%side), float64(i/side))
		rest := p
		for range 5 {
			rest = p.Sub(at(shifts, rest).Mul(chop))
		}
		sharp[i] = at(slopes, rest)
	}
	return pattern.Normalised(sharp)
}

// caustics traces evenly spaced rays through a wavy surface and counts where they land.
func caustics() *grid {
	const (
		surface = 2 * side
		rays    = 2 * surface
		focus   = 3.3 // texels that a ray moves for a unit of slope: enough for rays to just cross
	)
	slopes := gradient(surface, 2, func(k geom.Point) float64 { return band(k, 11, 0.62) })
	tile := new(grid)
	for i := range rays * rays {
		p := geom.Pt(float64(i%rays), float64(i/rays)).Mul(float64(side) / rays)
		var slope geom.Point
		spread(p.Mul(surface/side), surface, func(at int, weight float64) { slope = slope.Add(slopes[at].Mul(weight)) })
		spread(p.Add(slope.Mul(focus)), side, func(at int, weight float64) {
			tile[at] += weight * side * side / (rays * rays) / pattern.CausticPeak
		})
	}
	return tile
}

// spread visits the four texels round p with their bilinear weights, wrapping at size.
func spread(p geom.Point, size int, visit func(at int, weight float64)) {
	x, y := geom.Floor(p.X), geom.Floor(p.Y)
	tx, ty, mask := p.X-float64(x), p.Y-float64(y), size-1
	visit(y&mask*size+x&mask, (1-tx)*(1-ty))
	visit(y&mask*size+(x+1)&mask, tx*(1-ty))
	visit((y+1)&mask*size+x&mask, (1-tx)*ty)
	visit((y+1)&mask*size+(x+1)&mask, tx*ty)
}

// billows returns soft noise of many sizes, with values spread evenly.
func billows() *grid {
	tile := new(grid)
	for i, slope := range gradient(side, 3, func(k geom.Point) float64 { return math.Pow(k.Dot(k)+9, -1.05) }) {
		tile[i] = slope.X + slope.Y
	}
	return equalised(tile)
}

// lace returns foam: a web round bubbles of three sizes. Its values are spread evenly, so keeping
// those over 1 − c covers a share c of the water, and the web thins to threads as c falls.
func lace() *grid {
	warp := gradient(side, 4, func(k geom.Point) float64 { return band(k, 10, 1.6) })
	clumps := gradient(side, 5, func(k geom.Point) float64 { return band(k, 9, 2) })
	tile := new(grid)
	for octave, cells := range [3]int{9, 21, 47} {
		random := rand.New(rand.NewPCG(6, uint64(octave)))
		seeds := make([]geom.Point, cells*cells)
		for i := range seeds {
			seeds[i] = geom.Pt(random.Float64(), random.Float64())
		}
		for i := range tile {
			p := geom.Pt(float64(i%side), float64(i/side)).Add(warp[i].Mul(2.6)).Mul(float64(cells) / side)
			tile[i] += [3]float64{1, 0.75, 0.45}[octave] * bubbleWall(p, seeds, cells)
		}
	}
	for i := range tile {
		tile[i] += 0.13 * clumps[i].X
	}
	return equalised(tile)
}

// bubbleWall is 0 at the nearest seed, and 1 where two seeds are equally near.
func bubbleWall(p geom.Point, seeds []geom.Point, cells int) float64 {
	nearest, second := math.Inf(1), math.Inf(1)
	for neighbour := range 9 {
		x, y := geom.Floor(p.X)+neighbour%3-1, geom.Floor(p.Y)+neighbour/3-1
		to := seeds[(y+2*cells)%cells*cells+(x+2*cells)%cells].Add(geom.Pt(float64(x), float64(y))).Sub(p)
		nearest, second = min(nearest, to.Dot(to)), min(second, max(nearest, to.Dot(to)))
	}
	return nearest / second
}

func equalised(tile *grid) *grid {
	order := make([]int32, len(tile))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(tile[a], tile[b]) })
	for rank, at := range order {
		tile[at] = float64(rank) / float64(len(tile)-1)
	}
	return tile
}
