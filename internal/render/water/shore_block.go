package water

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// Block is a square of a shore distance field's nodes.
type Block struct {
	BlockKind
	at   image.Point
	made bool
}

// BlockKind is what decides how a block is shaded.
type BlockKind struct {
	Wet  bool
	Open bool // all of it is beyond the reach of the bank
	Flat bool // and the bed is at its deepest all over
}

func (f *ShoreField) build(b *Block, at image.Point) {
	f.built++
	box, limit := f.BoxOf(at), max(f.reach, f.basin.Contact())
	centre, radius := box.Min.Towards(box.Max, 0.5), box.Size().Len()/2
	fromCentre := f.basin.Distance(centre, max(limit, f.basin.Influence())+2*radius)
	*b = Block{at: at, made: true}
	b.Wet = fromCentre > -radius-f.toWater.Stretch()-f.inland
	b.Open = fromCentre-radius >= f.reach
	b.Flat = b.Open && f.basin.FlatBeyond(fromCentre-radius)

	var label uint8 // of the whole block, if it is all wet
	if fromCentre > radius {
		label = f.labels.Of(f.basin.PoolAt(centre))
	}
	corner, stride := f.slot(at).Mul(BlockNodes), f.size.X*BlockNodes
	for i := range BlockNodes * BlockNodes {
		node := image.Pt(i%BlockNodes, i/BlockNodes)
		p := f.toWater.Apply(geom.PointOf(at.Mul(BlockNodes).Add(node)))
		// Distance changes no faster than position, so far from the bank the centre's will do.
		distance := math.Copysign(limit, fromCentre)
		if math.Abs(fromCentre)-p.Sub(centre).Len() < limit {
			distance = f.basin.Distance(p, limit)
		}
		f.writeNode(f.bytes[((corner.Y+node.Y)*stride+corner.X+node.X)*4:][:4], p, distance, label)
	}
}

func (f *ShoreField) writeNode(texel []byte, p geom.Point, distance float64, label uint8) {
	switch {
	case f.Relief:
		gpu.PutSignedPair(texel, gpu.SignedRoot(f.basin.GroundAt(p, distance)/ReliefRange(f.basin)))
	case distance > -2*f.toWater.Stretch(): // filtering reads no further inland
		root := math.Sqrt(min(f.basin.DepthAt(p, distance)/f.basin.Deepest(), 1))
		binary.BigEndian.PutUint16(texel, uint16(root*math.MaxUint16+0.5))
	default:
		texel[0], texel[1] = 0, 0
	}
	texel[2] = gpu.SignedByte(gpu.SignedRoot(distance / f.reach))
	if label == 0 && texel[2] > gpu.ByteZero {
		label = f.labels.Of(f.basin.PoolAt(p))
	}
	texel[3] = label
}
