package wavefield

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
)

// spline is the weights of the five cells round a place, for its height and for its slope a cell.
type spline struct{ height, slope [5]float32 }

// splineAt takes the cells from the nearest one's centre.
func splineAt(offset float64) spline {
	t := float32(offset)
	square := t * t
	before, after := 0.5-t, 0.5+t
	even, odd := 19.0/96+square*(0.25-square/6), t*(11.0/24-square/6)
	evenSlope, oddSlope := t*(0.5-square*2/3), 11.0/24-square/2
	cubeBefore, cubeAfter := before*before*before, after*after*after
	return spline{
		height: [5]float32{cubeBefore * before / 24, even - odd, 115.0/192 + square*(square/4-0.625), even + odd, cubeAfter * after / 24},
		slope:  [5]float32{-cubeBefore / 6, evenSlope - oddSlope, t * (square - 1.25), evenSlope + oddSlope, cubeAfter / 6},
	}
}

func dot(weights, values *[5]float32) float32 {
	return weights[0]*values[0] + weights[1]*values[1] + weights[2]*values[2] + weights[3]*values[3] + weights[4]*values[4]
}

// reading is a tile's spline at one place.
type reading struct {
	first        int // of its 5×5 cells
	across, down spline
	perCell      float32
}

// aim reports whether the spline is clear of walls there.
func (r *reading) aim(t *tile, p geom.Point) bool {
	at := t.toCells(p)
	x, y := nearestCell(at)
	r.first, r.perCell = (y-splineReach)*stride+x-splineReach, float32(1/t.cell())
	r.across, r.down = splineAt(at.X-float64(x)), splineAt(at.Y-float64(y))
	return !t.ground.nearWall.has(x, y)
}

// read returns the height of a grid, and its slope along X and Y.
func (r *reading) read(g *grid) (height, x, y float32) {
	for row := range r.down.height {
		values := (*[5]float32)(g[r.first+row*stride:])
		level := dot(&r.across.height, values)
		height, x, y = height+r.down.height[row]*level, x+r.down.height[row]*dot(&r.across.slope, values), y+r.down.slope[row]*level
	}
	return height, x * r.perCell, y * r.perCell
}

// At returns the mean of the waves over a disc round a point of the basin. A radius of zero is a point.
func (f *Field) At(p geom.Point, radius float64) Wave {
	if f.Tallest() == 0 {
		return Wave{}
	}
	p = p.Sub(f.Anchor)
	wave, open := Wave{}, false
	if radius > 0 {
		wave, open = f.bandByBand(p, radius)
	}
	if !open {
		wave = f.fromSums(p, radius)
	}
	if wave.Height*wave.Height+wave.Rise*wave.Rise < stillness*stillness {
		return Wave{}
	}
	return wave
}

// bandByBand spares a body the summing of whole tiles. It reports false if a wall is too near for that.
func (f *Field) bandByBand(p geom.Point, radius float64) (wave Wave, open bool) {
	const leastFelt = 0.25
	var r reading
	leaf := tileOver(0, p)
	for t := f.root(above(leaf, Levels-1)); t != nil && t.wavesWithin > 0; t = t.children[quarterOf(above(leaf, max(t.level-1, 0)))] {
		if t.waves == 0 {
			continue
		}
		felt := float32(ocean.Felt(middleNumber/t.cell(), radius))
		if felt < leastFelt {
			break
		}
		if t.measured(true); !r.aim(t, p) {
			return Wave{}, false
		}
		for _, b := range t.bands[:paces] {
			if b != nil {
				now, nowX, nowY := r.read(b.now)
				before, beforeX, beforeY := r.read(b.before)
				ofNow, ofBefore := b.blend(heightTerm)
				rate, _ := b.blend(riseTerm)
				wave.Height, wave.Rise = wave.Height+float64(felt*(ofNow*now+ofBefore*before)), wave.Rise+float64(felt*rate*(now-before))
				wave.Slope = wave.Slope.Add(geom.Pt(float64(felt*(ofNow*nowX+ofBefore*beforeX)), float64(felt*(ofNow*nowY+ofBefore*beforeY))))
			}
		}
	}
	return wave, true
}

// fromSums leaves out the waves that are much shorter than a radius.
func (f *Field) fromSums(p geom.Point, radius float64) Wave {
	t := f.finestOver(p, radius)
	if t == nil {
		return Wave{}
	}
	heights, rises := t.summedNow(heightTerm), t.summedNow(riseTerm)
	var r reading
	r.aim(t, p)
	height, x, y := r.read(heights)
	rise, _, _ := r.read(rises)
	return Wave{Height: float64(height), Rise: float64(rise), Slope: geom.Pt(float64(x), float64(y))}
}

// finestOver returns the tile to read at a point, or nil if the water is still.
func (f *Field) finestOver(p geom.Point, radius float64) *tile {
	finest := 0
	for finest < Levels-1 && CellOf(finest) < radius/2 {
		finest++
	}
	leaf := tileOver(0, p)
	t, stirred := f.root(above(leaf, Levels-1)), false
	for t != nil {
		if stirred = stirred || t.waves > 0; t.level == 0 {
			break
		}
		quarter := quarterOf(above(leaf, t.level-1))
		if child := t.children[quarter]; child != nil && child.wavesWithin > 0 && t.level > finest {
			t = child
		} else if stirred && t.sighted().needsFiner(t.level, quarter, max(finest-1, 0)) {
			t = t.child(quarter)
		} else {
			break
		}
	}
	if !stirred {
		return nil
	}
	return t
}
