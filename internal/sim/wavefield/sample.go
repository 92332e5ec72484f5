package wavefield

import "github.com/squall/squall/internal/geom"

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
	var wave Wave
	if radius > 0 {
		wave = f.bandByBand(p, radius)
	} else {
		wave = f.fromSums(p)
	}
	if wave.Height*wave.Height+wave.Rise*wave.Rise < stillness*stillness {
		return Wave{}
	}
	return wave
}

func (f *Field) fromSums(p geom.Point) Wave {
	t := f.finestOver(p)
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
func (f *Field) finestOver(p geom.Point) *tile {
	leaf := tileOver(0, p)
	t, stirred := f.root(above(leaf, Levels-1)), false
	for t != nil {
		if stirred = stirred || t.waves > 0; t.level == 0 {
			break
		}
		quarter := quarterOf(above(leaf, t.level-1))
		if child := t.children[quarter]; child != nil && child.wavesWithin > 0 {
			t = child
		} else if stirred && t.sighted().needsFiner(t.level, quarter, 0) {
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
