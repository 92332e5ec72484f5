package ocean

import (
	"encoding/binary"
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

	rate   float64 // frames a second
	number float64 // radians a metre
	// What every reading needs: the four frames, and the heading over the size of the tile.
	frames [4]*[Size * Size]Texel
	axis   geom.Point
	// weights is Weights, rates their change in a second, and middleWeights stands in for them with only
	// the middle two frames.
	weights, rates [4]float64
	middleWeights  [2]float64
	// long is 1 if its slope holds for as far as a rough inversion can miss by, and falls to 0 for short waves.
	long float64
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
	b.number = 2 * math.Pi / b.Wavelength
	t, rate := frame-math.Floor(frame), b.rate
	w := [4]float64{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2}
	b.weights, b.Weights = w, [4]float32{float32(w[0]), float32(w[1]), float32(w[2]), float32(w[3])}
	b.rates = [4]float64{rate * ((4-3*t)*t - 1) / 2, rate * (9*t - 10) * t / 2, rate * ((8-9*t)*t + 1) / 2, rate * (3*t - 2) * t / 2}
	// A band is nearly of one frequency, so the frames on each side of one add up to a fixed multiple of it.
	const multiple = 1.343 // 2 cos(2π Periods / Frames)
	b.middleWeights = [2]float64{w[1] + multiple*w[0] - w[3], w[2] + multiple*w[3] - w[0]}
}

// The channels of a Texel.
const (
	heightChannel = iota
	alongChannel
	acrossChannel
	foamChannel
)

// Filtering is in fixed point, with so many bits for a place between two texels.
const (
	fractionBits = 12
	wholeTexel   = 1 << fractionBits
	// perFiltered is the standard deviations in a unit of what filter returns.
	perFiltered = Range / 127 / (wholeTexel * wholeTexel)
)

// place returns where a point is in the tile, in fixed-point texels.
func (b *Band) place(p geom.Point) (x, y uint64) {
	const scale = Size * wholeTexel
	return uint64(int64((b.axis.X*p.X + b.axis.Y*p.Y + b.Offset.X) * scale)), uint64(int64((b.axis.X*p.Y - b.axis.Y*p.X + b.Offset.Y) * scale))
}

// pair is where two texels that lie side by side are in a frame.
type pair struct{ left, right uint16 }

// pairsAt returns the four texels round a place. An index wraps as the frame does.
func pairsAt(x, y uint64) (upper, lower pair) {
	row, col := uint16(y>>fractionBits*Size), uint16(x>>fractionBits)
	upper = pair{row + col%Size, row + (col+1)%Size}
	return upper, pair{upper.left + Size, upper.right + Size}
}

// load returns the pair in the halves of a word, with the left texel low.
func (p pair) load(frame *[Size * Size]Texel) uint64 {
	left, right := &frame[p.left%(Size*Size)], &frame[p.right%(Size*Size)]
	return uint64(binary.LittleEndian.Uint32(left[:])) | uint64(binary.LittleEndian.Uint32(right[:]))<<32
}

// bilinear is the weights of two pairs, each with the left texel's high. So the high half of the product
// of a pair and its weights is their dot product.
type bilinear struct{ upper, lower uint64 }

func bilinearAt(x, y uint64) bilinear {
	x, y = x%wholeTexel, y%wholeTexel
	row := (wholeTexel-x)<<32 | x
	return bilinear{row * (wholeTexel - y), row * y}
}

// filter blends one channel of two loaded pairs.
func (w bilinear) filter(upper, lower uint64, channel int) float64 {
	const lowBytes, middle = 0xff<<32 | 0xff, 128 * wholeTexel * wholeTexel
	sum := upper>>(8*channel)&lowBytes*w.upper + lower>>(8*channel)&lowBytes*w.lower
	return float64(int64(sum>>32) - middle)
}

// toMap turns a vector from along and across the heading to the map's axes.
func (b *Band) toMap(along, across float64) geom.Point {
	return geom.Pt(b.Heading.X*along-b.Heading.Y*across, b.Heading.Y*along+b.Heading.X*across)
}

// reading is a band at a point, in units of perFiltered and the map's axes.
type reading struct {
	height, foam float64
	slope        geom.Point
}

// read returns the band at a point, and the rate of change of all but its foam.
func (b *Band) read(p geom.Point) (now, rate reading) {
	x, y := b.place(p)
	upperPair, lowerPair := pairsAt(x, y)
	weights := bilinearAt(x, y)
	for i := range b.frames {
		upper, lower := upperPair.load(b.frames[i]), lowerPair.load(b.frames[i])
		weight, change := b.weights[i], b.rates[i]
		height := weights.filter(upper, lower, heightChannel)
		now.height += weight * height
		rate.height += change * height
		slope := geom.Pt(weights.filter(upper, lower, alongChannel), weights.filter(upper, lower, acrossChannel))
		now.slope = now.slope.Add(slope.Mul(weight))
		rate.slope = rate.slope.Add(slope.Mul(change))
		now.foam += weight * weights.filter(upper, lower, foamChannel)
	}
	now.slope, rate.slope = b.toMap(now.slope.X, now.slope.Y), b.toMap(rate.slope.X, rate.slope.Y)
	return now, rate
}

// rough returns two channels at a point to within a few percent, from half as many frames as read takes.
func (b *Band) rough(p geom.Point, first, second int) (values geom.Point) {
	x, y := b.place(p)
	upperPair, lowerPair := pairsAt(x, y)
	weights := bilinearAt(x, y)
	for i := range b.middleWeights {
		upper, lower := upperPair.load(b.frames[i+1]), lowerPair.load(b.frames[i+1])
		values.X += b.middleWeights[i] * weights.filter(upper, lower, first)
		values.Y += b.middleWeights[i] * weights.filter(upper, lower, second)
	}
	return values
}

func (b *Band) roughSlope(p geom.Point) geom.Point {
	slope := b.rough(p, alongChannel, acrossChannel)
	return b.toMap(slope.X, slope.Y)
}

// MeanHeading returns the way that some bands go, weighted by their energy. It is short where they cross.
func MeanHeading(bands []Band) (heading geom.Point) {
	energy := 1e-300
	for i := range bands {
		b := &bands[i]
		heading, energy = heading.Add(b.Heading.Mul(b.Height*b.Height)), energy+b.Height*b.Height
	}
	return heading.Mul(1 / energy)
}

// Tallest returns the run of a sea's bands that leaves out only a share of its variance, half at each end.
func Tallest(bands []Band, leftOut float64) []Band {
	spare := 0.0
	for i := range bands {
		spare += leftOut / 2 * bands[i].Height * bands[i].Height
	}
	for left := spare; len(bands) > 1 && left > bands[0].Height*bands[0].Height; bands = bands[1:] {
		left -= bands[0].Height * bands[0].Height
	}
	for left, last := spare, len(bands)-1; last > 0 && left > bands[last].Height*bands[last].Height; last-- {
		left, bands = left-bands[last].Height*bands[last].Height, bands[:last]
	}
	return bands
}
