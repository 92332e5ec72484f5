package water

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/union"
)

// The kinds of obstacle, which are the channels of their plane.
const (
	solids = iota
	dryShelters
	roofs
	obstacleKinds
)

// dripLine is the metres out from a roof over which raindrops begin.
const dripLine = 0.3

// blockObstacles is what a block keeps of them. Each kind is measured again only when it changes.
type blockObstacles struct {
	made, near [obstacleKinds]bool
	texels     *[BlockNodes * BlockNodes][4]byte
}

// obstacleState is what the obstacles in a field's blocks were measured against.
type obstacleState struct {
	toLayer   geom.Affine
	origin    geom.Point // of the layer
	low, high float64    // its levels
	// reaches is how far each kind is measured to, in the game's units, or zero if it does not show.
	reaches [obstacleKinds]float64
	seen    [obstacleKinds]uint64 // of their changes
}

// areas returns the solids and the dry shelters that stand in the surface, and the roofs over it.
func (s *obstacleState) areas(f *frame.Frame) [obstacleKinds]union.Area {
	return [...]union.Area{f.Solids.Between(s.low, s.high), f.Dry.Between(s.low, s.high), f.Roofs.Between(s.low, math.Inf(1))}
}

// obstacleReaches goes as far as any look's foam or refraction, in steps so that a fade rebuilds little.
func obstacleReaches(d *Draw, nodeSpacing float64) [obstacleKinds]float64 {
	const step = 0.3 // metres
	metre, wanted := d.Frame.Space.UnitsPerMetre, Tuck
	for _, look := range d.Layer.Looks {
		wanted = max(wanted, look.Material.FoamWidth, 1.25*look.Material.MaxRefraction)
	}
	reach := max(min(math.Ceil(wanted/step)*step, openWater)*metre, 3*nodeSpacing)
	rains := d.Frame.Rain.Strength > 0 && !d.Frame.Space.SideOn()
	return [...]float64{reach, reach, gpu.If(rains, max(dripLine*metre, 2*nodeSpacing))}
}

// followObstacles marks the blocks whose obstacles have changed.
func (f *ShoreField) followObstacles(d *Draw) {
	before, now := f.obstacles, &f.obstacles
	now.toLayer, now.origin, now.low, now.high = f.toLayer, d.Layer.Origin, d.Layer.Lowest, d.Layer.Highest
	now.reaches = obstacleReaches(d, f.toLayer.Stretch())
	for kind, prisms := range [...]*frame.Prisms{&d.Frame.Solids, &d.Frame.Dry, &d.Frame.Roofs} {
		drop := func(onMap geom.Box) {
			if reach := max(before.reaches[kind], now.reaches[kind]); reach > 0 && f.planes.has[obstaclePlane] {
				f.eachBlockOver(onMap.Move(now.origin.Mul(-1)).Grow(reach), func(b *Block) { b.obstacles.made[kind] = false })
			}
		}
		if before.toLayer != now.toLayer || before.origin != now.origin || before.reaches[kind] != now.reaches[kind] {
			drop(geom.Plane())
		}
		prisms.Changes.Read(&now.seen[kind], drop)
		if before.low == now.low && before.high == now.high {
			continue
		}
		last, next := before.areas(d.Frame)[kind], now.areas(d.Frame)[kind]
		for member := range prisms.Len() {
			if last.Has(member) != next.Has(member) {
				drop(prisms.BoundsOf(member))
			}
		}
	}
}

type obstacleJob struct {
	batch
	areas [obstacleKinds]union.Area
}

func (f *ShoreField) buildObstacles(in *frame.Frame) {
	job := &f.workshop.obstacles
	for blocks := range slices.Chunk(f.obstructed, stagedBlocks) {
		*job = obstacleJob{f.batchOf(blocks), f.obstacles.areas(in)}
		f.workshop.builders.Do(job, len(blocks), 2*blocksPerCore)
		job.upload(obstaclePlane)
	}
	*job = obstacleJob{}
}

func (j *obstacleJob) Do(with *builder, i int) {
	f, kept, field := j.field, &j.blocks[i].obstacles, &with.obstacles
	nodes := f.nodesOf(j.blocks[i])
	nodes.First = nodes.First.Add(f.layer.Origin)
	if kept.texels == nil {
		kept.texels = new([BlockNodes * BlockNodes][4]byte)
	}
	for kind, reach := range f.obstacles.reaches {
		if kept.made[kind] {
			continue
		}
		kept.made[kind], kept.near[kind] = true, false
		value, varies := gpu.SignedByte(1), false
		if reach > 0 && j.areas[kind].Near(nodes.Bounds().Grow(reach)) {
			field.Measure(j.areas[kind], nodes, reach)
			value, varies = gpu.SignedByte(-field.Distance[0]/reach), !field.Uniform
			kept.near[kind] = intervalOf(field.Distance).most > -reach
		}
		for node := range kept.texels {
			if varies {
				value = gpu.SignedByte(gpu.SignedRoot(-field.Distance[measuredNode(node)] / reach))
			}
			kept.texels[node][kind] = value
		}
	}
	j.texels[i][obstaclePlane] = *kept.texels
}
