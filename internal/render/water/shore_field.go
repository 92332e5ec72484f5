package water

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// BlockNodes is the nodes along a side of a block.
	BlockNodes = 16
	// MostNodes is the most that a field can cover along a side.
	MostNodes = 124 * BlockNodes
	// mostReserved is the blocks along a side that a field takes before it needs them.
	mostReserved = 63
	// NodePixels is the least spacing of nodes on the screen, unless the shape has finer features.
	NodePixels = 3
	// finestNodePixels is the least even then.
	finestNodePixels = 2
	// openWater is the metres from the bank beyond which it changes nothing in the picture.
	openWater = 1.2
)

// ShoreField is a layer's shore distance field on the GPU, as shore_field.kage describes it. Nodes are a
// few pixels apart whatever the zoom, and only the blocks in sight are made, so cost and memory follow the
// screen and not the size of the map. Block (x, y) lives at (x, y) modulo the size of the field.
type ShoreField struct {
	scales
	layer  *frame.Layer
	labels *Labels // nil unless it is side-on, where pools lie over one another
	looks  []int   // the IDs of those that its blocks number
	seen   uint64  // of the basin's changes
	// overflow is how far past the bank water is drawn, in the game's units.
	overflow  float64
	obstacles obstacleState

	planes   planes
	blocks   []Block
	reserved image.Point // blocks
	visible  image.Rectangle
	built    int

	stale    []*Block
	workshop *Workshop
}

// scales is all that the bytes of a field depend on, besides the world.
type scales struct {
	toLayer    geom.Affine // from nodes to the layer's coordinates
	reach      float64     // the distance to the bank that full scale stands for, in the game's units
	depthRange float64     // likewise, in metres
	ground     bool        // it holds that, and not only obstacles
}

// NodeAxes returns the map from nodes to a basin's coordinates, given the pixels to one of its units
// along each axis. Nodes keep to the basin's own lattice, halved or doubled, so that its edges stay sharp.
func NodeAxes(b *basin.Basin, pixels geom.Point) geom.Affine {
	spacing := func(pitch, finest, pixels float64) float64 {
		wanted := geom.Clamp(finest*pixels, finestNodePixels, NodePixels)
		return pitch * math.Exp2(math.Ceil(math.Log2(wanted/(pitch*pixels))-1e-9))
	}
	lattice, finest := b.Lattice(), b.Finest()
	axes := geom.ScaleAxes(geom.Pt(spacing(lattice.Pitch.X, finest.X, pixels.X), spacing(lattice.Pitch.Y, finest.Y, pixels.Y)))
	axes.Origin = lattice.Origin
	return axes
}

// Overflow returns the metres past its bank that a layer may be drawn.
func Overflow(f *frame.Frame, l *frame.Layer) float64 {
	reachesOut := func(look *frame.Water) bool {
		return look.Material.Glow > 0 || look.Material.Style == components.StyleOverlay && f.Space.SideOn()
	}
	return l.RunUp + gpu.If(f.Solids.Len() > 0, Tuck) + gpu.If(slices.ContainsFunc(l.Looks, reachesOut), haloReach)
}

// Update lays the field on a grid, and brings it up to date over a box of the layer's coordinates.
func (f *ShoreField) Update(d *Draw, workshop *Workshop, labels *Labels, toLayer geom.Affine, inSight geom.Box) {
	f.lay(d, workshop, labels, toLayer, inSight)
	f.build(d, len(f.stale))
}

// Prefetch does a part of that, so that a few calls leave little for Update.
func (f *ShoreField) Prefetch(d *Draw, workshop *Workshop, labels *Labels, toLayer geom.Affine, inSight geom.Box) {
	const calls = 8
	f.lay(d, workshop, labels, toLayer, inSight)
	f.build(d, min(len(f.stale), f.visible.Dx()*f.visible.Dy()/calls+1))
}

// lay lists the blocks that are stale.
func (f *ShoreField) lay(d *Draw, workshop *Workshop, labels *Labels, toLayer geom.Affine, inSight geom.Box) {
	layer, metre := d.Layer, d.Frame.Space.UnitsPerMetre
	f.layer, f.workshop, f.labels, f.overflow = layer, workshop, labels, Overflow(d.Frame, layer)*metre
	if labels != nil {
		labels.follow(layer.Basin)
	}
	wanted := scales{
		toLayer:    toLayer,
		ground:     d.NeedsGround(),
		reach:      max((openWater+gpu.If(layer.Coast != nil, shore.MaxRunUp))*metre, 3*toLayer.Stretch()),
		depthRange: math.Exp2(math.Ceil(math.Log2(max(layer.Basin.Deepest(), layer.Basin.Highest())))),
	}
	f.visible = blocksOver(toLayer, inSight.Grow(toLayer.Stretch()))
	f.fit(d, f.visible.Size())
	if renumbered := f.numberLooks(); renumbered || f.scales != wanted {
		f.scales, f.seen = wanted, layer.Basin.Changes().Count()
		for i := range f.blocks {
			f.blocks[i].made = false
		}
	}
	if !f.ground {
		f.seen = layer.Basin.Changes().Count()
	}
	sway := max(f.reach, layer.Basin.Influence()) + SharpNodes*toLayer.Stretch()
	layer.Basin.Changes().Read(&f.seen, func(box geom.Box) { f.eachBlockOver(box.Grow(sway), func(b *Block) { b.made = false }) })
	f.followObstacles(d)
	f.findStale()
}

// Reserve makes room for a picture of some size at any zoom. A driver can take milliseconds over a large new
// image, which would be a hitch in the middle of one.
func (f *ShoreField) Reserve(d *Draw, pixels image.Point) {
	f.reserved = geom.Shrink(pixels, finestNodePixels*BlockNodes).Add(image.Pt(2, 2))
	f.reserved = image.Pt(min(f.reserved.X, mostReserved), min(f.reserved.Y, mostReserved))
	f.fit(d, f.visible.Size())
}

// fit makes room for so many blocks, in the planes that a layer needs.
func (f *ShoreField) fit(d *Draw, size image.Point) {
	old, blocks := f.planes, f.blocks
	wanted := [planeKinds]bool{true, d.Layer.Tidal() && !d.Frame.Space.SideOn(), len(d.Layer.Looks) > 1, d.Frame.Obstructed()}
	if !f.planes.fit(image.Pt(max(size.X, f.reserved.X), max(size.Y, f.reserved.Y)), wanted) {
		return
	}
	f.blocks = make([]Block, f.planes.size.X*f.planes.size.Y)
	grown := f.planes.size.X >= old.size.X && f.planes.size.Y >= old.size.Y && 16*len(blocks) >= len(f.blocks)
	if grown && f.planes.has[tidePlane] == old.has[tidePlane] && f.planes.has[blendPlane] == old.has[blendPlane] {
		f.planes.repeat(&old)
		for i := range blocks {
			if blocks[i].made {
				*f.Block(blocks[i].at) = blocks[i]
			}
		}
	}
	gpu.Release(&old.image)
}

// numberLooks reports whether the place of any look in the layer's list has changed.
func (f *ShoreField) numberLooks() (renumbered bool) {
	for i, look := range f.layer.Looks {
		if i == len(f.looks) {
			f.looks = append(f.looks, look.LookID)
		}
		renumbered = renumbered || f.looks[i] != look.LookID
		f.looks[i] = look.LookID
	}
	f.looks = f.looks[:len(f.layer.Looks)]
	return renumbered
}

// eachBlockOver visits the blocks that are kept and touch a box, which may be endless.
func (f *ShoreField) eachBlockOver(box geom.Box, visit func(*Block)) {
	if size := box.Size(); size.X*size.Y < f.toLayer.X.X*f.toLayer.Y.Y*BlockNodes*BlockNodes*float64(len(f.blocks)) && size.Len() < MostNodes*f.toLayer.Stretch() {
		over := f.BlocksOver(box)
		for y := over.Min.Y; y < over.Max.Y; y++ {
			for x := over.Min.X; x < over.Max.X; x++ {
				if block := f.Block(image.Pt(x, y)); block.at == image.Pt(x, y) {
					visit(block)
				}
			}
		}
		return
	}
	for i := range f.blocks {
		if block := &f.blocks[i]; f.BoxOf(block.at).Touches(box) {
			visit(block)
		}
	}
}

// findStale lists the visible blocks that are missing or out of date.
func (f *ShoreField) findStale() {
	f.stale = f.stale[:0]
	for y := f.visible.Min.Y; y < f.visible.Max.Y; y++ {
		for x := f.visible.Min.X; x < f.visible.Max.X; x++ {
			block := f.Block(image.Pt(x, y))
			if block.at != image.Pt(x, y) {
				block.at, block.made, block.obstacles = image.Pt(x, y), false, blockObstacles{texels: block.obstacles.texels}
			}
			if !block.made || f.labels != nil && !f.labelsHold(block) {
				block.made, f.stale = false, append(f.stale, block)
			}
		}
	}
}

// build makes so many of those, and sends them to the GPU. Obstacles wait until that is all.
func (f *ShoreField) build(d *Draw, count int) {
	all := count == len(f.stale)
	f.stale = f.stale[:count]
	f.layer.Basin.Tidy()
	f.buildGround()
	if all && f.planes.has[obstaclePlane] {
		f.buildObstacles(d.Frame)
	}
}

// ToLayer returns the map from nodes to the layer's coordinates.
func (f *ShoreField) ToLayer() geom.Affine { return f.toLayer }

// Label returns the byte that a pool's nodes hold.
func (f *ShoreField) Label(pool basin.Pool) uint8 { return f.labels.Of(pool) }

// Built returns how many blocks the field has ever made.
func (f *ShoreField) Built() int { return f.built }

// Visible returns the blocks that are up to date.
func (f *ShoreField) Visible() image.Rectangle { return f.visible }

// BlocksOver returns the blocks that a box of the layer's coordinates touches.
func (f *ShoreField) BlocksOver(box geom.Box) image.Rectangle { return blocksOver(f.toLayer, box) }

func blocksOver(toLayer geom.Affine, box geom.Box) image.Rectangle {
	return toLayer.Inverse().Then(geom.Scale(1.0 / BlockNodes)).Cover(box).Cells()
}

// BoxOf returns a block's place in the layer's coordinates.
func (f *ShoreField) BoxOf(at image.Point) geom.Box {
	first := geom.PointOf(at.Mul(BlockNodes))
	return geom.Box{Min: f.toLayer.Apply(first), Max: f.toLayer.Apply(first.Add(geom.Square(BlockNodes)))}
}

// nodesOf returns those of a block, and the next row and column, which its pixels read too.
func (f *ShoreField) nodesOf(b *Block) union.Nodes {
	return union.Nodes{First: f.BoxOf(b.at).Min, Step: geom.Pt(f.toLayer.X.X, f.toLayer.Y.Y), Cols: measuredNodes, Rows: measuredNodes}
}

// Block returns one of the visible blocks.
func (f *ShoreField) Block(at image.Point) *Block {
	slot := f.planes.slot(at)
	return &f.blocks[slot.Y*f.planes.size.X+slot.X]
}

// bindNodes sets the uniforms of shore_nodes.kage, for a shader whose positions are within a box.
func (f *ShoreField) bindNodes(p *gpu.Program, d *Draw, positions geom.Box) {
	toNodes, size := d.FromLayer.Inverse().Then(f.toLayer.Inverse()), f.planes.size.Mul(BlockNodes)
	// The field's size depends on what the view has shown before. It enters only as whole numbers, so
	// that every view rounds alike.
	first := toNodes.Cover(positions).Min.Floor().Sub(geom.Square(BlockNodes))
	p.SetImage("ShoreField", f.planes.image)
	p.SetAxes("PixelsToNodes", toNodes)
	p.SetPoint("OriginNode", toNodes.Origin.Sub(first))
	p.Set("FirstNode", geom.Wrap(first.X, float64(size.X)), geom.Wrap(first.Y, float64(size.Y)))
	p.SetTexel("NodeMask", size.Sub(image.Pt(1, 1)))
}

// Bind sets those of shore_field.kage too, for a draw's look.
func (f *ShoreField) Bind(p *gpu.Program, d *Draw, positions geom.Box) {
	f.bindNodes(p, d, positions)
	p.Set("BankRange", f.reach/d.Frame.Space.UnitsPerMetre)
	p.Set("DepthRange", f.depthRange)
	p.Set("Tide", gpu.If(!d.Frame.Space.SideOn(), d.Water.Tide))
	p.SetVec("ObstacleRanges", mgl64.Vec3(f.obstacles.reaches).Mul(gpu.If(d.Frame.Obstructed(), 1/d.Frame.Space.UnitsPerMetre)))
	p.SetBool("HasLooks", len(d.Layer.Looks) > 1)
	p.SetTexel("TideCorner", f.planes.corners[tidePlane])
	p.SetTexel("BlendCorner", f.planes.corners[blendPlane])
	p.SetTexel("ObstacleCorner", f.planes.corners[obstaclePlane])
}

// Close frees the image, and empties the field.
func (f *ShoreField) Close() {
	gpu.Release(&f.planes.image)
	*f = ShoreField{}
}
