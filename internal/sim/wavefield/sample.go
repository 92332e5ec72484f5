package wavefield

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
)

// spline is the weights of the five cells round a place, for its height and for its slope a cell.
type spline struct{ height, slope [5]float32 }

// aim takes the cells from the nearest one's centre.
func (s *spline) aim(offset float64) {
	t := float32(offset)
	square := t * t
	before, after := 0.5-t, 0.5+t
	even, odd := 19.0/96+square*(0.25-square*(1.0/6)), t*(11.0/24-square*(1.0/6))
	evenSlope, oddSlope := t*(0.5-square*(2.0/3)), 11.0/24-0.5*square
	first, last := before*before*before*(1.0/6), after*after*after*(1.0/6)
	s.height[0], s.height[1], s.height[2], s.height[3], s.height[4] = 0.25*first*before, even-odd, 115.0/192+square*(0.25*square-0.625), even+odd, 0.25*last*after
	s.slope[0], s.slope[1], s.slope[2], s.slope[3], s.slope[4] = -first, evenSlope-oddSlope, t*(square-1.25), evenSlope+oddSlope, last
}

func dot(weights, values *[5]float32) float32 {
	return weights[0]*values[0] + weights[1]*values[1] + weights[2]*values[2] + weights[3]*values[3] + weights[4]*values[4]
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
	const (
		leastFelt = 0.25
		// A body needs no finer spline than a quadratic, which leaves a band's middle wave so much taller.
		taller = 1.118
	)
	leaf := tileOver(0, p)
	for t := f.root(above(leaf, Levels-1)); t != nil && t.wavesWithin > 0; t = t.children[quarterOf(above(leaf, max(t.level-1, 0)))] {
		if t.waves == 0 {
			continue
		}
		perCell := 1 / t.cell()
		felt := ocean.Felt(middleNumber*perCell, radius)
		if felt < leastFelt {
			break
		}
		at := t.toCells(p)
		x, y := nearestCell(at)
		if t.measured(true).nearWall.has(x, y) {
			return Wave{}, false
		}
		for _, b := range t.bands[:paces] {
			if b != nil {
				height, rise, alongX, alongY := b.quadratic(y*stride+x, float32(at.X-float64(x)), float32(at.Y-float64(y)))
				wave.Height, wave.Rise = wave.Height+felt/taller*float64(height), wave.Rise+felt/taller*float64(rise)
				wave.Slope = wave.Slope.Add(geom.Pt(float64(alongX), float64(alongY)).Mul(felt / taller * perCell))
			}
		}
	}
	return wave, true
}

// quadratic reads the band at an offset from a cell. Its slopes are for each cell.
func (b *band) quadratic(cell int, x, y float32) (height, rise, alongX, alongY float32) {
	const square = 2*stride + 3
	now, before := (*[square]float32)(b.now[cell-stride-1:]), (*[square]float32)(b.before[cell-stride-1:])
	ofNow, ofBefore := b.blend(heightTerm)
	rate, _ := b.blend(riseTerm)
	left, right := 0.5-x, 0.5+x
	down, downSlope := [3]float32{0.5 * (0.5 - y) * (0.5 - y), 0.75 - y*y, 0.5 * (0.5 + y) * (0.5 + y)}, [3]float32{y - 0.5, -2 * y, y + 0.5}
	row := func(v *[square]float32, first int) (level, slope float32) {
		toLeft, toRight := left*(v[first]-v[first+1]), right*(v[first+2]-v[first+1])
		return v[first+1] + 0.5*(left*toLeft+right*toRight), toRight - toLeft
	}
	for i := range down {
		levelNow, slopeNow := row(now, i*stride)
		levelBefore, slopeBefore := row(before, i*stride)
		level := ofNow*levelNow + ofBefore*levelBefore
		height, alongY, rise = height+down[i]*level, alongY+downSlope[i]*level, rise+down[i]*(levelNow-levelBefore)
		alongX += down[i] * (ofNow*slopeNow + ofBefore*slopeBefore)
	}
	return height, rate * rise, alongX, alongY
}

// fromSums leaves out the waves that are much shorter than a radius.
func (f *Field) fromSums(p geom.Point, radius float64) Wave {
	t := f.finestOver(p, radius)
	if t == nil {
		return Wave{}
	}
	heights, rises, at := t.summedNow(heightTerm), t.summedNow(riseTerm), t.toCells(p)
	x, y := nearestCell(at)
	var across, down spline
	across.aim(at.X - float64(x))
	down.aim(at.Y - float64(y))
	var height, slope, rise [5]float32
	for row := range height {
		first := (y+row-splineReach)*stride + x - splineReach
		values := (*[5]float32)(heights[first:])
		height[row], slope[row], rise[row] = dot(&across.height, values), dot(&across.slope, values), dot(&across.height, (*[5]float32)(rises[first:]))
	}
	return Wave{
		Height: float64(dot(&down.height, &height)), Rise: float64(dot(&down.height, &rise)),
		Slope: geom.Pt(float64(dot(&down.height, &slope)), float64(dot(&down.slope, &height))).Mul(1 / t.cell()),
	}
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
