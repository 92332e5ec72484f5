package water

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/union"
)

// obstacleState is what the obstacles in a field's blocks were measured against.
type obstacleState struct {
	scales
	origin    geom.Point // of the layer
	low, high float64    // its levels
	seen      [3]uint64  // of the changes to the solids, the dry shelters and the roofs
}

// roofs is their place among the three kinds of obstacle.
const roofs = 2

func obstacleSets(f *frame.Frame) [3]*frame.Prisms {
	return [3]*frame.Prisms{&f.Solids, &f.Dry, &f.Roofs}
}

// areas returns the solids and the dry shelters that stand in the surface, and the roofs over it.
func (s *obstacleState) areas(f *frame.Frame) [3]union.Area {
	return [3]union.Area{f.Solids.Between(s.low, s.high), f.Dry.Between(s.low, s.high), f.Roofs.Between(s.low, math.Inf(1))}
}

// followObstacles marks the blocks whose obstacles have changed.
func (f *ShoreField) followObstacles(d *Draw) {
	before, now := f.obstacles, &f.obstacles
	now.scales, now.origin, now.low, now.high = f.scales, d.Layer.Origin, d.Layer.Lowest, d.Layer.Highest
	drop := func(onMap geom.Box) {
		f.eachBlockOver(onMap.Move(now.origin.Mul(-1)).Grow(f.obstacleReach()), func(b *Block) { b.obstaclesMade = false })
	}
	if before.scales != now.scales || before.origin != now.origin {
		drop(geom.Plane())
	}
	for i, prisms := range obstacleSets(d.Frame) {
		prisms.Changes.Read(&now.seen[i], drop)
		if before.low == now.low && before.high == now.high {
			continue
		}
		last, next := before.areas(d.Frame)[i], now.areas(d.Frame)[i]
		for member := range prisms.Len() {
			if last.Has(member) != next.Has(member) {
				drop(prisms.BoundsOf(member))
			}
		}
	}
}

// obstacleReach is the distance that they are measured to. Swash does not climb them, so it need not be far.
func (f *ShoreField) obstacleReach() float64 {
	return max(openWater*f.layer.Basin.PerMetre(), 3*f.toLayer.Stretch())
}

type obstacleJob struct {
	batch
	areas [3]union.Area
	count int // of them that show
}

func (j *obstacleJob) Do(with *builder, i int) {
	with.measureObstacles(j.field, j.blocks[i], j.areas[:j.count], &j.texels[i])
}

func (f *ShoreField) buildObstacles(in *frame.Frame) {
	job := &f.workshop.obstacles
	for blocks := range slices.Chunk(f.obstructed, stagedBlocks) {
		if *job = (obstacleJob{f.batchOf(blocks), f.obstacles.areas(in), len(job.areas)}); in.Space.SideOn() {
			job.count = roofs // none shows in the water
		}
		f.workshop.builders.Do(job, len(blocks), 2*blocksPerCore)
		job.upload(obstaclePlane)
	}
	*job = obstacleJob{}
}

func (w *builder) measureObstacles(f *ShoreField, b *Block, areas []union.Area, texels *blockTexels) {
	nodes, reach, field := f.nodesOf(b), f.obstacleReach(), &w.obstacles
	nodes.First = nodes.First.Add(f.layer.Origin)
	b.obstaclesMade, b.obstructed = true, false
	for channel, area := range areas {
		field.Measure(area, nodes, reach)
		b.obstructed = b.obstructed || channel != roofs && (!field.Uniform || field.Distance[0] > 0)
		value := gpu.SignedByte(gpu.SignedRoot(-field.Distance[0] / reach))
		for node := range &texels[obstaclePlane] {
			if !field.Uniform {
				value = gpu.SignedByte(gpu.SignedRoot(-field.Distance[measuredNode(node)] / reach))
			}
			texels[obstaclePlane][node][channel] = value
		}
	}
}
