package water

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// measuredNodes is those along a side of a block that its pixels read.
	measuredNodes = BlockNodes + 1
	// blocksPerCore is how many are worth waking another core for.
	blocksPerCore = 12
	// stagedBlocks is how many are made before they are sent, which bounds the memory for that.
	stagedBlocks = 1024
	// runOctaves is from the least run of the bed to the most.
	runOctaves = 19
)

// Block is a square of a shore distance field's nodes.
type Block struct {
	// Looks is the places in the layer's list of those that it has, in order. Blended says that some
	// node has two.
	Looks   []int
	Blended bool
	// Patches is a point in each of its pools, or more than one.
	Patches []Patch

	at                 image.Point
	made               bool
	obstacles          blockObstacles
	shore, wall, depth interval
	leastRun           float64
	builds             int
	lookOf             []int32 // the main one of each node, if it has several
	version            uint64  // of the basin, when its patches were last labelled
}

// Patch is some nodes of a block that are in one pool.
type Patch struct {
	Pool  basin.Pool
	at    geom.Point
	label uint8
}

type interval struct{ least, most float64 }

func (i interval) holds(inner interval) bool { return inner.least > i.least && inner.most < i.most }

func intervalOf(values []float64) interval {
	i := interval{values[0], values[0]}
	for _, value := range values {
		if value < i.least {
			i.least = value
		} else if value > i.most {
			i.most = value
		}
	}
	return i
}

// BlockKind is what decides how a block is shaded.
type BlockKind struct {
	Wet  bool
	Open bool // all of it is beyond the reach of the bank
	// FlatDepth is the depth if it is open and its bed is level, or else zero.
	FlatDepth  float64
	LeastDepth float64
}

// KindOf returns that of a block under the tide of one of its looks.
func (f *ShoreField) KindOf(b *Block, look *frame.Water) BlockKind {
	tide, wettest := gpu.If(f.planes.has[tidePlane], look.Tide), b.shore.most
	if tide > 0 {
		wettest = b.wall.most
	}
	obstructed := b.obstacles.near[solids] || b.obstacles.near[dryShelters]
	kind := BlockKind{
		LeastDepth: b.depth.least + tide,
		Wet:        wettest > -f.toLayer.Stretch()-f.overflow,
		Open:       b.shore.least >= f.reach && !obstructed && len(b.Looks) == 1 && (tide >= 0 || (b.depth.least+tide)*b.leastRun >= f.reach),
	}
	kind.FlatDepth = gpu.If(kind.Open && b.depth.least == b.depth.most, b.depth.most+tide)
	return kind
}

// labelsHold brings a block's pools up to date, and reports whether its labels still are.
func (f *ShoreField) labelsHold(b *Block) bool {
	basin, hold := f.layer.Basin, true
	if b.version == basin.Version() {
		return true
	}
	for i := range b.Patches {
		patch := &b.Patches[i]
		pool := basin.PoolAt(patch.at)
		label := f.labels.inherit(pool, patch.Pool, patch.label)
		hold = hold && label == patch.label
		patch.Pool, patch.label = pool, label
	}
	b.version = basin.Version()
	return hold
}

// Workshop is the memory that a pass makes the blocks of all its fields with. Its zero value is ready.
type Workshop struct {
	builders  parallel.Crew[builder]
	texels    []blockTexels
	rows      []byte
	ground    groundJob
	obstacles obstacleJob
}

// builder is that of one goroutine.
type builder struct {
	chart     basin.Chart
	obstacles union.Field
	patchOf   [measuredNodes * measuredNodes]int16
	points    []geom.Point
}

// batch is some blocks of a field, and room for their texels.
type batch struct {
	field  *ShoreField
	blocks []*Block
	texels []blockTexels
}

func (f *ShoreField) batchOf(blocks []*Block) batch {
	w := f.workshop
	if len(w.texels) < len(blocks) {
		w.texels = make([]blockTexels, gpu.PowerOfTwo(len(blocks)))
	}
	return batch{f, blocks, w.texels[:len(blocks)]}
}

type groundJob struct{ batch }

func (j *groundJob) Do(with *builder, i int) {
	with.build(j.field, j.blocks[i], &j.texels[i])
}

// buildGround makes all but the obstacles of the stale blocks, on all cores.
func (f *ShoreField) buildGround() {
	job := &f.workshop.ground
	for blocks := range slices.Chunk(f.stale, stagedBlocks) {
		*job = groundJob{f.batchOf(blocks)}
		f.workshop.builders.Do(job, len(blocks), blocksPerCore)
		for i := 0; i < len(blocks) && f.labels != nil; i++ { // pools are joined on one core
			block := blocks[i]
			f.labelsHold(block)
			for node := range &job.texels[i][groundPlane] {
				if patch := &job.texels[i][groundPlane][node][3]; *patch != 0 {
					*patch = block.Patches[*patch-1].label
				}
			}
		}
		for kind := groundPlane; kind < obstaclePlane && f.ground; kind++ {
			job.upload(kind)
		}
		f.built += len(blocks)
	}
	*job = groundJob{}
}

// measuredNode returns the index in a chart of one of a block's own nodes.
func measuredNode(node int) int { return node + node/BlockNodes }

// build leaves each node's patch, counted from one, in place of its label.
func (w *builder) build(f *ShoreField, b *Block, texels *blockTexels) {
	chart, metre := &w.chart, f.layer.Basin.PerMetre()
	if b.made, b.version, b.builds = true, 0, b.builds+1; !f.ground {
		b.Looks, b.Patches = append(b.Looks[:0], 0), b.Patches[:0]
		return
	}
	chart.Measure(f.layer.Basin, f.nodesOf(b), f.reach)
	b.shore, b.wall, b.depth = intervalOf(chart.Shore.Distance), intervalOf(chart.Wall), intervalOf(chart.Depth)
	if w.points = w.points[:0]; f.labels != nil {
		w.points = chart.Patches(w.patchOf[:], w.points, Tuck*metre+f.toLayer.Stretch())
	} else {
		clear(w.patchOf[:])
	}
	b.Patches = b.Patches[:0]
	for _, at := range w.points[:min(len(w.points), math.MaxUint8)] {
		b.Patches = append(b.Patches, Patch{at: at})
	}

	perDepth, perReach := 1/f.depthRange, 1/f.reach
	var texel [4]byte // land and deep water repeat the last
	depth, shore := math.NaN(), math.NaN()
	for node := range &texels[groundPlane] {
		from := measuredNode(node)
		if chart.Depth[from] != depth {
			depth = chart.Depth[from]
			gpu.PutSignedPair(texel[:], gpu.SignedRoot(depth*perDepth))
		}
		if chart.Shore.Distance[from] != shore {
			shore = chart.Shore.Distance[from]
			texel[2] = gpu.SignedByte(gpu.SignedRoot(shore * perReach))
		}
		texels[groundPlane][node] = [4]byte{texel[0], texel[1], texel[2], uint8(min(w.patchOf[from]+1, math.MaxUint8))}
	}
	if f.planes.has[tidePlane] {
		chart.FindRuns()
		b.leastRun = intervalOf(chart.Run).least
		for node := range &texels[tidePlane] {
			texel, from := &texels[tidePlane][node], measuredNode(node)
			texel[0] = uint8(math.Log2(chart.Run[from]/metre/basin.LeastRun)*(math.MaxUint8/float64(runOctaves)) + 0.5)
			texel[1] = gpu.SignedByte(gpu.SignedRoot(chart.Wall[from] * perReach))
		}
	}
	w.blendLooks(f, b, texels)
}

// blendLooks lists a block's looks, and fills its plane of them.
func (w *builder) blendLooks(f *ShoreField, b *Block, texels *blockTexels) {
	indexOf := func(look int) int {
		if water := f.layer.Look(look); water != nil {
			return water.LookIndex
		}
		return 0
	}
	only := indexOf(w.chart.Look)
	b.Looks, b.lookOf, b.Blended = append(b.Looks[:0], only), b.lookOf[:0], false
	if len(w.chart.Blends) == 0 {
		for node := 0; node < BlockNodes*BlockNodes && f.planes.has[blendPlane]; node++ {
			texels[blendPlane][node] = packBlend(only, only, 0, false)
		}
		return
	}
	for from, blend := range w.chart.Blends {
		first, second := indexOf(blend.Looks[0]), indexOf(blend.Looks[1])
		for _, look := range [2]int{first, second} {
			if !slices.Contains(b.Looks, look) {
				b.Looks = append(b.Looks, look)
			}
		}
		b.Blended = b.Blended || blend.Share > 0
		if col, row := from%measuredNodes, from/measuredNodes; col < BlockNodes && row < BlockNodes {
			texels[blendPlane][row*BlockNodes+col] = packBlend(first, second, blend.Share, blend.Sharp)
			b.lookOf = append(b.lookOf, int32(first))
		}
	}
	slices.Sort(b.Looks)
}

// packBlend gives each look twelve bits. Past that many, two that share a number are drawn over each other.
func packBlend(first, second int, share float64, sharp bool) [4]byte {
	return [4]byte{byte(first), byte(second), byte(first>>8&15 | second>>8<<4), byte(share*127+0.5)<<1 | byte(gpu.If(sharp, 1))}
}
