package ocean

import "github.com/squall/squall/internal/geom"

// Surface is the sea over one point of the map, in metres and seconds.
type Surface struct {
	Height, Rise float64
	Slope        geom.Point
	Flow         geom.Point // of the water, sideways
	Foam         float64    // in standard deviations over its mean
}

// Inversions is how many steps find the water that chop has carried to a point.
const Inversions = 3

// Chop crowds the water together, which steepens it.
const (
	// CrowdingAlongSlope is the share of that which is along the slope, for waves this spread out.
	CrowdingAlongSlope = 0.75
	// LeastStretch bounds the steepening where a crest would fold over.
	LeastStretch = 0.35
)

// Felt returns the share of a wave of so many radians a metre that is left in its mean over a disc.
// It is the Gaussian that fits the disc's 2J₁(kr)/kr, without the ringing.
func Felt(number, radius float64) float64 {
	// This is exp(-4x) to within 0.001, at a tenth of the cost.
	x := number * number * radius * radius / 32
	root := 1 + x*(1+x*(0.5+x*0.2))
	root *= root
	return 1 / (root * root)
}

// roughRest returns about where the water rests that some bands' chop has carried to a point. It takes all
// but the last inversion. Each shrinks the error of those before it about tenfold, so these can be rough.
func roughRest(bands []Band, p geom.Point) geom.Point {
	rest := p
	for range Inversions - 1 {
		var chop geom.Point
		for i := range bands {
			if b := &bands[i]; b.Chop > 0 {
				chop = chop.Add(b.roughSlope(rest).Mul(b.Height * b.Chop))
			}
		}
		rest = p.Sub(chop.Mul(perFiltered))
	}
	return rest
}

// At returns the mean of the sea over a disc, in metres. Zero is a point.
func (s *Sea) At(p geom.Point, radius float64) Surface {
	bands := s.Bands()
	for len(bands) > 0 && bands[len(bands)-1].Wavelength < 1.2*radius { // under 3% of it is felt
		bands = bands[:len(bands)-1]
	}
	rest := roughRest(bands, p)

	var sum Surface
	var chop, longSlope geom.Point
	crowding := 0.0
	for i := range bands {
		b := &bands[i]
		now, rate := b.read(rest)
		whole := b.Height * perFiltered
		height := whole * Felt(b.number, radius)
		steepness := height * b.number
		sum.Height += height * now.height
		sum.Rise += height * rate.height
		sum.Foam += b.Foam * perFiltered * now.foam
		sum.Slope = sum.Slope.Add(now.slope.Mul(steepness))
		sum.Flow = sum.Flow.Add(rate.slope.Mul(height * b.Chop))
		chop = chop.Add(now.slope.Mul(whole * b.Chop))
		longSlope = longSlope.Add(now.slope.Mul(steepness * b.long))
		crowding += steepness * b.Chop * now.height
	}
	steepening := 1 / max(1-CrowdingAlongSlope*crowding, LeastStretch)
	sum.Slope = sum.Slope.Mul(steepening)
	sum.Rise -= sum.Slope.Dot(sum.Flow)

	// The reading says how far from p its water is. Following the slope from there is the last inversion.
	miss := p.Sub(rest).Sub(chop)
	sum.Height += steepening * longSlope.Dot(miss)
	return sum
}

// Rough is a quick reading of some bands, which leaves out chop.
type Rough struct{ Height, Foam float64 }

// RoughAt is for things that stand near the surface, and that no query can tell.
func RoughAt(bands []Band, p geom.Point) (sum Rough) {
	for i := range bands {
		b := &bands[i]
		values := b.rough(p, heightChannel, foamChannel).Mul(perFiltered)
		sum.Height, sum.Foam = sum.Height+b.Height*values.X, sum.Foam+b.Foam*values.Y
	}
	return sum
}

// HeaveAt returns some bands' height and its rate of change, without their chop.
func HeaveAt(bands []Band, p geom.Point) (height, rise float64) {
	for i := range bands {
		now, rate := bands[i].read(p)
		height, rise = height+bands[i].Height*perFiltered*now.height, rise+bands[i].Height*perFiltered*rate.height
	}
	return height, rise
}
