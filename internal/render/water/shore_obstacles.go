package water

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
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
	// levels is those of its waters when it was measured. While they stay within steady, no obstacle's top or
	// underside passes them.
	levels, steady interval
	ground         int // the block's builds then
}

// obstacleState is what the obstacles in a field's blocks were measured against.
type obstacleState struct {
	toLayer geom.Affine
	origin  geom.Point // of the layer
	// reaches is how far each kind is measured to, in the game's units, or zero if it does not show.
	reaches [obstacleKinds]float64
	seen    [obstacleKinds]uint64 // of their changes
}

func obstacleSets(f *frame.Frame) [obstacleKinds]*frame.Prisms {
	return [...]*frame.Prisms{&f.Solids, &f.Dry, &f.Roofs}
}

// obstacleReaches goes as far as any look's foam or refraction, in steps so that a fade rebuilds little.
func obstacleReaches(d *Draw, nodeSpacing float64) [obstacleKinds]float64 {
	const step = 0.3 // metres
	metre, wanted := d.Frame.Space.UnitsPerMetre, Tuck
	for _, look := range d.Layer.Looks {
		wanted = max(wanted, look.Material.FoamWidth, 1.25*look.Material.MaxRefraction)
	}
	reach := max(min(math.Ceil(wanted/step)*step, openWater)*metre, 3*nodeSpacing)
	rains := d.Frame.Air.Rain > 0 && !d.Frame.Space.SideOn()
	return [...]float64{reach, reach, gpu.If(rains, max(dripLine*metre, 2*nodeSpacing))}
}

// followObstacles marks the blocks whose obstacles have changed.
func (f *ShoreField) followObstacles(d *Draw) {
	before, now := f.obstacles, &f.obstacles
	now.toLayer, now.origin = f.toLayer, d.Layer.Origin
	now.reaches = obstacleReaches(d, f.toLayer.Stretch())
	for kind, prisms := range obstacleSets(d.Frame) {
		drop := func(onMap geom.Box) {
			if reach := max(before.reaches[kind], now.reaches[kind]); reach > 0 && f.planes.has[obstaclePlane] {
				f.eachBlockOver(onMap.Move(now.origin.Mul(-1)).Grow(reach), func(b *Block) { b.obstacles.made[kind] = false })
			}
		}
		if before.toLayer != now.toLayer || before.origin != now.origin || before.reaches[kind] != now.reaches[kind] {
			drop(geom.Plane())
		}
		prisms.Changes.Read(&now.seen[kind], drop)
	}
}

// obstaclesHold reports whether a block's are up to date. A tide may have carried its water past one.
func (f *ShoreField) obstaclesHold(b *Block) bool {
	kept, levels := &b.obstacles, interval{math.Inf(1), math.Inf(-1)}
	for _, look := range b.Looks {
		level := f.layer.Looks[look].Level
		levels = interval{min(levels.least, level), max(levels.most, level)}
	}
	if !kept.steady.holds(levels) && (levels != kept.levels || len(b.Looks) > 1 && kept.ground != b.builds) {
		kept.made, kept.steady = [obstacleKinds]bool{}, interval{math.Inf(-1), math.Inf(1)}
	}
	kept.levels, kept.ground = levels, b.builds
	return !slices.Contains(kept.made[:], false)
}

// narrow keeps the top or the underside of an obstacle out of the steady range.
func (o *blockObstacles) narrow(height float64) {
	if height <= o.levels.most {
		o.steady.least = max(o.steady.least, height)
	}
	if height >= o.levels.least {
		o.steady.most = min(o.steady.most, height)
	}
}

type obstacleJob struct {
	batch
	sets [obstacleKinds]*frame.Prisms
}

// buildObstacles measures those of the visible blocks that are out of date, after their ground.
func (f *ShoreField) buildObstacles(in *frame.Frame) {
	f.stale = f.stale[:0]
	for y := f.visible.Min.Y; y < f.visible.Max.Y; y++ {
		for x := f.visible.Min.X; x < f.visible.Max.X; x++ {
			if block := f.Block(image.Pt(x, y)); !f.obstaclesHold(block) {
				f.stale = append(f.stale, block)
			}
		}
	}
	job := &f.workshop.obstacles
	for blocks := range slices.Chunk(f.stale, stagedBlocks) {
		*job = obstacleJob{f.batchOf(blocks), obstacleSets(in)}
		f.workshop.builders.Do(job, len(blocks), 2*blocksPerCore)
		job.upload(obstaclePlane)
	}
	*job = obstacleJob{}
}

func (j *obstacleJob) Do(with *builder, i int) {
	kept := &j.blocks[i].obstacles
	if kept.texels == nil {
		kept.texels = new([BlockNodes * BlockNodes][4]byte)
	}
	for kind, set := range j.sets {
		if !kept.made[kind] {
			with.measureObstacles(j.field, j.blocks[i], kind, set)
		}
	}
	j.texels[i][obstaclePlane] = *kept.texels
}

func (w *builder) measureObstacles(f *ShoreField, b *Block, kind int, set *frame.Prisms) {
	kept, nodes, reach, near := &b.obstacles, f.nodesOf(b), f.obstacles.reaches[kind], false
	nodes.First = nodes.First.Add(f.layer.Origin)
	set.All().Each(nodes.Bounds().Grow(reach), func(member int) bool {
		kept.narrow(set.Member(member).Bottom)
		kept.narrow(set.Member(member).Top)
		near = true
		return true
	})
	kept.made[kind], kept.near[kind] = true, false
	if !near || reach == 0 {
		for node := range kept.texels {
			kept.texels[node][kind] = math.MaxUint8
		}
		return
	}
	looks := b.Looks
	if kept.steady.holds(kept.levels) { // they all meet the same ones
		looks = looks[:1]
	}
	for _, look := range looks {
		// Solids and dry shelters count where they stand in the surface, and roofs anywhere over it.
		level := f.layer.Looks[look].Level
		area := set.Between(level, level+gpu.If(kind == roofs, math.Inf(1)))
		// Flowing water has no one level. A solid that it could rise over is a part of its bed.
		if f.layer.Flows() {
			if area = set.All(); kind == solids {
				area = set.At(math.Inf(1))
			}
		}
		w.obstacles.Measure(area, nodes, reach)
		kept.near[kind] = kept.near[kind] || intervalOf(w.obstacles.Distance).most > -reach
		for node := range kept.texels {
			if len(looks) == 1 || int(b.lookOf[node]) == look {
				kept.texels[node][kind] = gpu.SignedByte(gpu.SignedRoot(-w.obstacles.Distance[measuredNode(node)] / reach))
			}
		}
	}
}
