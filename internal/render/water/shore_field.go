package water

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shore"
)

const (
	// BlockNodes is the nodes along a side of a block.
	BlockNodes = 16
	// NodePixels is the least spacing of nodes on the screen, unless the shape has finer features.
	NodePixels = 3
	// openWater is the metres from the bank beyond which it changes nothing in the picture.
	openWater = 1.2
)

// ShoreField is a shore distance field on the GPU, as shore_field.kage describes it. Nodes are a few
// pixels apart whatever the zoom, and only the blocks in sight are made, so cost and memory follow the
// screen and not the size of the map. Block (x, y) lives at (x, y) modulo the size of the field.
type ShoreField struct {
	// Relief has it hold the height of all the ground, and not the depth of the wet part.
	Relief bool

	basin   *basin.Basin
	toWater geom.Affine // from nodes to the water's coordinates
	reach   float64     // the distance to the bank that full scale stands for, in the game's units
	inland  float64     // how far up the land water can run
	labels  *Labels
	era     int // of the labels that its blocks hold

	size    image.Point // in blocks
	blocks  []Block
	visible image.Rectangle
	bytes   []byte
	image   *ebiten.Image
	built   int
}

// NodeAxes returns the map from nodes to a basin's coordinates, given the pixels to one of its units
// along each axis. Nodes keep to the basin's own lattice, halved or doubled, so that its edges stay sharp.
func NodeAxes(b *basin.Basin, pixels geom.Point) geom.Affine {
	spacing := func(pitch, pixels float64) float64 {
		wanted := geom.Clamp(pitch*pixels, NodePixels/2.0, NodePixels)
		return pitch * math.Exp2(math.Ceil(math.Log2(wanted/(pitch*pixels))-1e-9))
	}
	lattice := b.Lattice()
	axes := geom.ScaleAxes(geom.Pt(spacing(lattice.Pitch.X, pixels.X), spacing(lattice.Pitch.Y, pixels.Y)))
	axes.Origin = lattice.Origin
	return axes
}

// ReliefRange returns the metres of height that the full scale of a field with relief stands for.
func ReliefRange(b *basin.Basin) float64 { return max(b.Deepest(), b.Highest()) }

// Update lays the field on a grid, and brings it up to date over a box of the water's coordinates.
func (f *ShoreField) Update(d *Draw, labels *Labels, toWater geom.Affine, inSight geom.Box) {
	perMetre := d.Frame.Space.UnitsPerMetre
	inland := gpu.If(d.Water.Coast != nil, shore.MaxRunUp*perMetre)
	if f.toWater != toWater || f.inland != inland {
		f.toWater, f.inland = toWater, inland
		f.reach = max(openWater*perMetre+inland, 3*toWater.Stretch())
		clear(f.blocks)
	}
	f.labels = labels
	f.follow(d.Water.Basin)
	f.cover(f.BlocksOver(inSight.Grow(toWater.Stretch())))
}

// ToWater returns the map from nodes to the water's coordinates.
func (f *ShoreField) ToWater() geom.Affine { return f.toWater }

// Label returns the byte that a pool's nodes hold.
func (f *ShoreField) Label(pool basin.Pool) uint8 { return f.labels.Of(pool) }

// Built returns how many blocks the field has ever made.
func (f *ShoreField) Built() int { return f.built }

// Visible returns the blocks that are up to date.
func (f *ShoreField) Visible() image.Rectangle { return f.visible }

// BlocksOver returns the blocks that a box of the water's coordinates touches.
func (f *ShoreField) BlocksOver(box geom.Box) image.Rectangle {
	return f.toWater.Inverse().Then(geom.Scale(1.0 / BlockNodes)).Cover(box).Cells()
}

// BoxOf returns a block's place in the water's coordinates.
func (f *ShoreField) BoxOf(at image.Point) geom.Box {
	first := geom.PointOf(at.Mul(BlockNodes))
	return geom.Box{Min: f.toWater.Apply(first), Max: f.toWater.Apply(first.Add(geom.Square(BlockNodes)))}
}

func (f *ShoreField) slot(at image.Point) image.Point {
	return image.Pt(at.X&(f.size.X-1), at.Y&(f.size.Y-1))
}

// Block returns one of the visible blocks.
func (f *ShoreField) Block(at image.Point) *Block {
	slot := f.slot(at)
	return &f.blocks[slot.Y*f.size.X+slot.X]
}

// follow drops the blocks that an edit of the basin has changed.
func (f *ShoreField) follow(b *basin.Basin) {
	relabelled := f.era != f.labels.era
	if b == f.basin && !relabelled {
		return
	}
	margin := BlockNodes * f.toWater.Stretch() / 2
	for i := range f.blocks {
		block := &f.blocks[i]
		block.made = block.made && !relabelled && b.SameWithin(f.basin, f.BoxOf(block.at).Grow(margin), f.reach)
	}
	f.basin, f.era = b, f.labels.era
}

// cover makes the missing blocks of a range, and sends them to the GPU.
func (f *ShoreField) cover(visible image.Rectangle) {
	f.visible = visible
	if visible.Dx() > f.size.X || visible.Dy() > f.size.Y {
		// One spare block keeps the size steady as the camera slides over block edges.
		f.size = image.Pt(max(f.size.X, gpu.PowerOfTwo(visible.Dx()+1)), max(f.size.Y, gpu.PowerOfTwo(visible.Dy()+1)))
		f.blocks = make([]Block, f.size.X*f.size.Y)
		f.bytes = make([]byte, len(f.blocks)*BlockNodes*BlockNodes*4)
		gpu.Release(&f.image)
		f.image = gpu.NewImage(f.size.Mul(BlockNodes))
	}
	built := f.built
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			at := image.Pt(x, y)
			if block := f.Block(at); !block.made || block.at != at {
				f.build(block, at)
			}
		}
	}
	if f.built != built {
		f.image.WritePixels(f.bytes)
	}
}

// Bind sets the uniforms of shore_field.kage, for a shader whose positions are within a box.
func (f *ShoreField) Bind(p *gpu.Program, d *Draw, positions geom.Box) {
	toNodes, size := d.FromWater.Inverse().Then(f.toWater.Inverse()), f.size.Mul(BlockNodes)
	// The field's size depends on what the view has shown before. It enters only as whole numbers, so
	// that every view rounds alike.
	first := toNodes.Cover(positions).Min.Floor().Sub(geom.Square(BlockNodes))
	p.SetImage("ShoreField", f.image)
	p.SetAxes("PixelsToNodes", toNodes)
	p.SetPoint("OriginNode", toNodes.Origin.Sub(first))
	p.Set("FirstNode", geom.Wrap(first.X, float64(size.X)), geom.Wrap(first.Y, float64(size.Y)))
	p.SetTexel("NodeMask", size.Sub(image.Pt(1, 1)))
	p.Set("BankRange", f.reach/d.Frame.Space.UnitsPerMetre)
	p.Set("DepthRange", f.basin.Deepest())
}

// Close frees the image, and empties the field.
func (f *ShoreField) Close() {
	gpu.Release(&f.image)
	*f = ShoreField{}
}
