package ripple

import (
	"encoding/binary"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// The ring table begins with rows of ringsPerRow rings. A ring has four texels, each ringsPerRow from
// the last. The first three are a 20-bit length (X, Y, radius) and a 12-bit square root (frequency,
// sharpness, amplitude). The fourth is its phase. Ring 0 is flat. Lists of indices and the tiles'
// headers, which point to the lists, follow.
const (
	ringsPerRow   = gpu.TableWidth / 4
	fieldBytes    = 4 * ringsPerRow // from one of a ring's texels to the next
	maxTableRings = math.MaxUint16
	emptyList     = 3 * ringsPerRow // a texel of zeros: ring 0's phase
	ringUnits     = 1 << 16         // from the least length in the table to the greatest
	rootSteps     = 1 << 12
	// topRoot is the root that stands for the top of a range, a little short of the last step.
	topRoot = 0.999
)

// ranges is what the table's fields stand for at full scale, in metres. Sharpness is one over width.
type ranges struct{ length, frequency, sharpness, amplitude float64 }

// rangesOf returns ranges that hold some rings, and lengths of at least least.
func rangesOf(rings []ring, least float64) ranges {
	// Go's max minds NaN and signed zeros, and is several times slower for it.
	widen := func(most *float64, value float64) {
		if value > *most {
			*most = value
		}
	}
	s := ranges{length: least, frequency: 1e-9}
	for i := range rings {
		r := &rings[i]
		widen(&s.length, math.Abs(r.centre.X))
		widen(&s.length, math.Abs(r.centre.Y))
		widen(&s.length, r.radius/2)
		widen(&s.frequency, r.frequency)
		widen(&s.sharpness, 1/r.width)
		widen(&s.amplitude, math.Abs(r.amplitude))
	}
	return s
}

func (s *ranges) unitsPerMetre() float64 { return (ringUnits/2 - 2) / s.length }

// bind sets the uniforms of rings.kage. An amplitude's root is signed, so it spans only ±½.
func (s *ranges) bind(p *gpu.Program, toMetres geom.Affine) {
	units, top := s.unitsPerMetre(), topRoot*topRoot
	p.SetAxes("ToRingUnits", toMetres.Then(geom.Scale(units)))
	p.Set("FrequencyRange", s.frequency/units/top)
	p.Set("SharpnessRange", s.sharpness/units/top)
	p.Set("HeightRange", 4*s.amplitude/top)
	p.Set("SlopeRange", 4*s.amplitude*units/top)
}

// writeRings starts a table afresh.
func writeRings(table *gpu.Table, rings []ring, s *ranges) {
	table.Resize((len(rings)/ringsPerRow + 1) * gpu.TableWidth)
	for field := range 3 {
		writeField(table.Bytes[field*fieldBytes:], 0, 0.5)
	}
	clear(table.Bytes[emptyList*4:][:4])
	units := s.unitsPerMetre()
	for i := range rings {
		r := &rings[i]
		texels := table.Bytes[(int(r.index/ringsPerRow)*gpu.TableWidth+int(r.index%ringsPerRow))*4:]
		writeField(texels, r.centre.X*units+ringUnits/2, topRoot*math.Sqrt(r.frequency/s.frequency))
		writeField(texels[fieldBytes:], r.centre.Y*units+ringUnits/2, max(topRoot/math.Sqrt(r.width*s.sharpness), 1.0/rootSteps))
		writeField(texels[2*fieldBytes:], r.radius*units, 0.5+topRoot*gpu.SignedRoot(r.amplitude/s.amplitude)/2)
		texels[3*fieldBytes] = byte(int(geom.Wrap(r.phase/(2*math.Pi), 1)*256 + 0.5))
	}
}

// writeField packs a length and a root. The third byte has the root's last four bits over the
// length's. To save steps the shader takes that byte whole as the root's, and the length's bits with
// half of one added, so the rounding allows for both.
func writeField(texel []byte, length, root float64) {
	sixteenths := uint32(max(length*16, 0))
	steps := uint32(max(root*rootSteps-float64(sixteenths&15)/16+0.5, 0))
	texel[0], texel[1] = byte(sixteenths>>12), byte(sixteenths>>4)
	texel[2], texel[3] = byte(steps<<4|sixteenths&15), byte(steps>>4)
}

// writeHeader packs the column and the row at which a list starts.
func writeHeader(texel []byte, list int) {
	binary.BigEndian.PutUint32(texel, uint32(list%gpu.TableWidth<<16|list/gpu.TableWidth))
}
