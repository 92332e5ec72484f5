package render

import (
	"encoding/binary"
	"math"

	"github.com/squall/squall/internal/geom"
)

// The ring table begins with a row for every 256 rings. Ring i has three texels in row i/256, at
// columns i%256, 256 + i%256 and 512 + i%256. Each is a 20-bit length (X, Y, radius) and a 12-bit
// square root (frequency, inverse width, amplitude). Its phase is at 768 + i%256. Ring 0 is flat.
// Lists of indices and the tiles' headers, which point to the lists, follow.

// ringScale is the ranges that the table's fields stand for, in metres.
type ringScale struct{ length, frequency, sharpness, amplitude float64 }

const (
	emptyList = 768     // a texel of zeros: ring 0's phase
	ringUnits = 1 << 16 // from the least length in the table to the greatest
	rootSteps = 1 << 12
	// topRoot is the root that stands for the top of a range, a little short of the last step.
	topRoot = 0.999
)

func (s *ringScale) widen(ring *screenRing) {
	// Go's max minds NaN and signed zeros, and is several times slower for it.
	widen := func(most *float64, value float64) {
		if value > *most {
			*most = value
		}
	}
	widen(&s.length, math.Abs(ring.centre.X))
	widen(&s.length, math.Abs(ring.centre.Y))
	widen(&s.length, ring.radius/2)
	widen(&s.frequency, ring.frequency)
	widen(&s.sharpness, 1/ring.width)
	widen(&s.amplitude, math.Abs(ring.amplitude))
}

func (s *ringScale) unitsPerMetre() float64 { return (ringUnits/2 - 2) / s.length }

func (s *ringScale) bind(p *Program, toMetres geom.Affine) {
	units, top := s.unitsPerMetre(), topRoot*topRoot
	p.setAxes("RingAxes", toMetres.Then(geom.Scale(units)))
	p.Set("RingShift", ringUnits/2, ringUnits/2)
	p.Set("RingScale", s.frequency/units/top, s.sharpness/units/top, 4*s.amplitude/top, 4*s.amplitude*units/top)
}

func (r *ripplePass) writeRings(scale *ringScale) {
	r.table.resize((len(r.rings)/256 + 1) * tableWidth)
	for column := 0; column < 768; column += 256 {
		writeField(r.table.bytes[column*4:], 0, 0.5)
	}
	clear(r.table.bytes[emptyList*4:][:4])
	units := scale.unitsPerMetre()
	for i := range r.rings {
		ring := &r.rings[i]
		texels := r.table.bytes[(int(ring.index>>8)*tableWidth+int(ring.index&255))*4:]
		signed := math.Copysign(math.Sqrt(math.Abs(ring.amplitude)/scale.amplitude), ring.amplitude)
		writeField(texels, ring.centre.X*units+ringUnits/2, topRoot*math.Sqrt(ring.frequency/scale.frequency))
		writeField(texels[256*4:], ring.centre.Y*units+ringUnits/2, max(topRoot/math.Sqrt(ring.width*scale.sharpness), 1.0/rootSteps))
		writeField(texels[512*4:], ring.radius*units, 0.5+topRoot*signed/2)
		texels[768*4] = byte(int(geom.Wrap(ring.phase/(2*math.Pi), 1)*256 + 0.5))
	}
}

// writeField packs a length and a root. The third byte has the root's last four bits over the
// length's. To save steps the shader takes that byte whole as the root's, and the length's bits with
// half of one added, so the rounding allows for both.
func writeField(texel []byte, length, root float64) {
	sixteenths := uint32(max(length*16, 0))
	steps := uint32(max(root*rootSteps-float64(sixteenths&15)/16+0.5, 0))
	texel[0], texel[1], texel[2], texel[3] = byte(sixteenths>>12), byte(sixteenths>>4), byte(steps<<4|sixteenths&15), byte(steps>>4)
}

func writeHeader(texel []byte, list int) {
	binary.BigEndian.PutUint32(texel, uint32(list%tableWidth<<16|list/tableWidth))
}
