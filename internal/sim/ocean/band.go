package ocean

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// Band is one cascade of one train, at one time.
type Band struct {
	Loop       int
	Wavelength float64
	Heading    geom.Point
	Offset     geom.Point // the place in the tile of the map's origin
	Height     float64    // standard deviation, in metres
	Chop       float64    // 1 moves the water in circles
	Foam       float64    // its share of a field of unit variance
	// Frame is the second of the four frames round the present, and Weights blends them.
	Frame   int
	Weights [4]float32

	rates [4]float32 // of the weights, per second
	rate  float64    // frames a second
	// What every reading needs: the four frames, and the heading over the size of the tile.
	frames [4]*[Size * Size]Texel
	axis   geom.Point
}

// Tiles returns the place in the tile of a point, which is in metres.
func (b *Band) Tiles(p geom.Point) geom.Point {
	return geom.Pt(b.axis.Dot(p), b.axis.Cross(p)).Add(b.Offset)
}

// LongerThan returns how many of a sea's bands are longer than a wavelength. They come first.
func LongerThan(bands []Band, wavelength float64) int {
	count := 0
	for count < len(bands) && bands[count].Wavelength > wavelength {
		count++
	}
	return count
}

// SlopeVariance returns the variance of the slope that some bands add up to.
func SlopeVariance(bands []Band) (variance float64) {
	for i := range bands {
		steepness := 2 * math.Pi * bands[i].Height / bands[i].Wavelength
		variance += steepness * steepness
	}
	return variance
}

// seek readies a band to be read at a frame. It sets Catmull–Rom weights, whose curve has a
// continuous rate of change.
func (b *Band) seek(texels []Texel, frame float64) {
	b.Frame, b.axis = int(frame)%Frames, b.Heading.Mul(1/(Cycles*b.Wavelength))
	for i := range b.frames {
		b.frames[i] = (*[Size * Size]Texel)(texels[(b.Loop*Frames+(b.Frame+i-1)&(Frames-1))*Size*Size:])
	}
	t, rate := float32(frame-math.Floor(frame)), float32(b.rate)
	b.Weights = [4]float32{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2}
	b.rates = [4]float32{rate * ((4-3*t)*t - 1) / 2, rate * (9*t - 10) * t / 2, rate * ((8-9*t)*t + 1) / 2, rate * (3*t - 2) * t / 2}
}

// reading is a texel in standard deviations, turned to the map's axes.
type reading struct {
	height, foam float64
	slope        geom.Point
}

// square is where four texels are in a frame, and their weights, which add up to 2²⁴.
type square struct {
	at      [4]uint16
	weights [4]uint64
}

func (s *square) find(b *Band, p geom.Point) {
	at := b.Tiles(p).Mul(Size * 4096)
	x, y := uint64(int64(math.Floor(at.X))), uint64(int64(math.Floor(at.Y)))
	tx, ty, x0, y0 := x&4095, y&4095, uint16(x>>12&(Size-1)), uint16(y>>12&(Size-1)*Size)
	x1, y1 := (x0+1)&(Size-1), y0+Size
	s.at[0], s.at[1], s.at[2], s.at[3] = y0+x0, y0+x1, y1+x0, y1+x1
	s.weights[0], s.weights[1], s.weights[2], s.weights[3] = (4096-tx)*(4096-ty), tx*(4096-ty), (4096-tx)*ty, tx*ty
}

// corners returns the square's texels in a frame.
func (s *square) corners(frame *[Size * Size]Texel) (a, b, c, d *Texel) {
	const last = Size*Size - 1
	return &frame[s.at[0]&last], &frame[s.at[1]&last], &frame[s.at[2]&last], &frame[s.at[3]&last]
}

// blend filters two channels at once, in the halves of a word.
func (s *square) blend(a, b, c, d uint64) (float32, float32) {
	const middle = 128 << 24
	sum := a*s.weights[0] + b*s.weights[1] + c*s.weights[2] + d*s.weights[3]
	return float32(int32(uint32(sum)-middle)) / (1 << 24), float32(int32(uint32(sum>>32)-middle)) / (1 << 24)
}

func slopes(texel *Texel) uint64 { return uint64(texel[1]) | uint64(texel[2])<<32 }

func heightAndFoam(texel *Texel) uint64 { return uint64(texel[0]) | uint64(texel[3])<<32 }

// read returns the band at a point, and its rate of change.
func (b *Band) read(p geom.Point) (now, rate reading) {
	var s square
	s.find(b, p)
	var value, change [4]float32
	for i, weight := range &b.Weights {
		t0, t1, t2, t3 := s.corners(b.frames[i])
		height, foam := s.blend(heightAndFoam(t0), heightAndFoam(t1), heightAndFoam(t2), heightAndFoam(t3))
		along, across := s.blend(slopes(t0), slopes(t1), slopes(t2), slopes(t3))
		value[0], value[1], value[2], value[3] = value[0]+weight*height, value[1]+weight*along, value[2]+weight*across, value[3]+weight*foam
		change[0], change[1], change[2] = change[0]+b.rates[i]*height, change[1]+b.rates[i]*along, change[2]+b.rates[i]*across
	}
	return b.turned(&value), b.turned(&change)
}

// chop returns how far the band moves the water that rests at a point.
func (b *Band) chop(p geom.Point) geom.Point {
	var s square
	s.find(b, p)
	var value [4]float32
	for i, weight := range &b.Weights {
		t0, t1, t2, t3 := s.corners(b.frames[i])
		along, across := s.blend(slopes(t0), slopes(t1), slopes(t2), slopes(t3))
		value[1], value[2] = value[1]+weight*along, value[2]+weight*across
	}
	return b.turned(&value).slope.Mul(b.Height * b.Chop)
}

func (b *Band) turned(bytes *[4]float32) reading {
	const unit = Range / 127
	along, across := float64(bytes[1])*unit, float64(bytes[2])*unit
	return reading{
		height: float64(bytes[0]) * unit, foam: float64(bytes[3]) * unit,
		slope: geom.Pt(b.Heading.X*along-b.Heading.Y*across, b.Heading.Y*along+b.Heading.X*across),
	}
}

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
	if radius == 0 {
		return 1
	}
	return math.Exp(-number * number * radius * radius / 8)
}

// At returns the mean of the sea over a disc, in metres. Zero is a point.
func (s *Sea) At(p geom.Point, radius float64) Surface {
	var sum Surface
	rest, bands := p, s.Bands()
	for len(bands) > 0 && bands[len(bands)-1].Wavelength < 1.2*radius { // under 3% of it is felt
		bands = bands[:len(bands)-1]
	}
	for range Inversions {
		var chop geom.Point
		for i := range bands {
			if b := &bands[i]; b.Chop > 0 {
				chop = chop.Add(b.chop(rest))
			}
		}
		rest = p.Sub(chop)
	}
	crowding := 0.0
	for i := range bands {
		b := &bands[i]
		now, rate := b.read(rest)
		height := b.Height * Felt(2*math.Pi/b.Wavelength, radius)
		steepness := height * 2 * math.Pi / b.Wavelength
		sum.Height, sum.Rise, sum.Foam = sum.Height+height*now.height, sum.Rise+height*rate.height, sum.Foam+b.Foam*now.foam
		sum.Slope, sum.Flow = sum.Slope.Add(now.slope.Mul(steepness)), sum.Flow.Add(rate.slope.Mul(height*b.Chop))
		crowding += steepness * b.Chop * now.height
	}
	sum.Slope = sum.Slope.Mul(1 / max(1-CrowdingAlongSlope*crowding, LeastStretch))
	sum.Rise -= sum.Slope.Dot(sum.Flow)
	return sum
}
