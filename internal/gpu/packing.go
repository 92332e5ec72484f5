package gpu

import (
	"encoding/binary"
	"math"

	"github.com/squall/squall/internal/geom"
)

// How lib/packing.kage keeps a number from −1 to 1, in one byte or in two.
const (
	ByteZero    = 128
	SignedSteps = 127
	pairZero    = 1 << 15
	pairSteps   = pairZero - 1
)

// SignedByte packs a number from −1 to 1.
func SignedByte(x float64) byte { return byte(geom.Clamp(x, -1, 1)*SignedSteps + ByteZero + 0.5) }

// ScaledByte packs a number at so many steps to its unit.
func ScaledByte(x, steps float64) byte { return SignedByte(x * steps / SignedSteps) }

// PutSignedPair packs a number from −1 to 1 into two bytes.
func PutSignedPair(bytes []byte, x float64) {
	binary.BigEndian.PutUint16(bytes, uint16(geom.Clamp(x, -1, 1)*pairSteps+pairZero+0.5))
}

// SignedRoot gives the numbers near zero the finest steps.
func SignedRoot(x float64) float64 { return math.Copysign(math.Sqrt(math.Abs(x)), x) }
