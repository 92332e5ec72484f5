package render

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shore"
)

const (
	blockNodes = 16 // along a side of a block
	// maxFieldBlocks bounds a side of a field. A camera that would need more gets a coarser one.
	maxFieldBlocks = 256
	// nodePixels is the least spacing of nodes on the screen, unless the shape has finer features.
	nodePixels = 3
)

// field caches a basin on the GPU for one view: see field.kage. Nodes are a few pixels apart
// whatever the zoom, and only the blocks in sight are made, so cost and memory follow the screen
// and not the size of the map. Block (x, y) lives at (x, y) modulo the size of the field.
type field struct {
	basin   *basin.Basin
	toLocal geom.Affine // from nodes to the water's coordinates
	reach   float64     // the distance to the bank that full scale stands for, in the game's units
	inland  float64     // how far up the land water can run
	relief  bool        // it holds the height of all the ground, and not the depth of the wet part
	size    image.Point // in blocks
	blocks  []block
	visible image.Rectangle // blocks
	labels  *labels
	era     int // of the labels that its blocks hold

	bytes []byte
	image *ebiten.Image
	built int // blocks, ever
}

type block struct {
	at   image.Point
	made bool
	blockKind
}

// spacingFor returns the halving or doubling of pitch that suits so many pixels to the unit.
func spacingFor(pitch, pixels float64) float64 {
	wanted := geom.Clamp(pitch*pixels, nodePixels/2.0, nodePixels)
	return pitch * math.Exp2(math.Ceil(math.Log2(wanted/(pitch*pixels))-1e-9))
}

// fieldFor returns a field that is up to date all over the job's area.
func (s *waterState) fieldFor(job *Job) *field {
	b := job.Water.Basin
	lattice := b.Lattice()
	spacing := geom.Pt(spacingFor(lattice.Pitch.X, job.ToArea.X.Len()), spacingFor(lattice.Pitch.Y, job.ToArea.Y.Len()))
	inSight := job.ToArea.Inverse().Cover(job.pixels())
	if job.Frame.Space.SideOn() { // a crest looks down to its level for walls
		inSight.Max.Y += tallestCrest(job.Water) * job.Frame.Space.UnitsPerMetre
	}
	for max(inSight.Size().X/spacing.X, inSight.Size().Y/spacing.Y) > (maxFieldBlocks-4)*blockNodes {
		spacing = spacing.Mul(2)
	}
	toLocal := geom.Affine{X: geom.Pt(spacing.X, 0), Y: geom.Pt(0, spacing.Y), Origin: lattice.Origin}
	if s.fields[0].toLocal != toLocal {
		s.fields[0], s.fields[1] = s.fields[1], s.fields[0]
	}
	f := &s.fields[0]
	f.update(job, toLocal, inSight)
	return f
}

// update lays the field on a grid, and brings it up to date over a box of the water's coordinates.
func (f *field) update(job *Job, toLocal geom.Affine, inSight geom.Box) {
	inland := 0.0
	if job.Water.Coast != nil {
		inland = shore.MaxRunUp * job.Frame.Space.UnitsPerMetre
	}
	if f.toLocal != toLocal || f.inland != inland {
		f.toLocal, f.inland = toLocal, inland
		f.reach = max(1.2*job.Frame.Space.UnitsPerMetre+inland, 3*toLocal.Stretch())
		clear(f.blocks)
	}
	f.labels = &job.state.labels
	f.follow(job.Water.Basin)
	f.cover(cellsOver(f.toBlocks().Cover(inSight.Grow(toLocal.Stretch()))))
}

func (f *field) toBlocks() geom.Affine {
	return f.toLocal.Inverse().Then(geom.Scale(1.0 / blockNodes))
}

// boxOf returns a block's place in the water's coordinates.
func (f *field) boxOf(at image.Point) geom.Box {
	return geom.Box{Min: f.toLocal.Apply(pointOf(at.Mul(blockNodes))), Max: f.toLocal.Apply(pointOf(at.Add(image.Pt(1, 1)).Mul(blockNodes)))}
}

func (f *field) slot(at image.Point) image.Point {
	return image.Pt(at.X&(f.size.X-1), at.Y&(f.size.Y-1))
}

func (f *field) block(at image.Point) *block { return &f.blocks[f.slot(at).Y*f.size.X+f.slot(at).X] }

// follow drops the blocks that an edit of the basin has changed.
func (f *field) follow(b *basin.Basin) {
	stale := f.era != f.labels.era
	if b == f.basin && !stale {
		return
	}
	for i := range f.blocks {
		block := &f.blocks[i]
		block.made = block.made && !stale && b.SameWithin(f.basin, f.boxOf(block.at).Grow(blockNodes*f.toLocal.Stretch()/2), f.reach)
	}
	f.basin, f.era = b, f.labels.era
}

// cover makes the missing blocks of a range, and sends them to the GPU.
func (f *field) cover(visible image.Rectangle) {
	f.visible = visible
	// One spare block keeps the size steady as the camera slides over block edges.
	if visible.Dx() > f.size.X || visible.Dy() > f.size.Y {
		f.size = image.Pt(max(f.size.X, powerOfTwo(visible.Dx()+1)), max(f.size.Y, powerOfTwo(visible.Dy()+1)))
		f.blocks, f.bytes = make([]block, f.size.X*f.size.Y), make([]byte, f.size.X*f.size.Y*blockNodes*blockNodes*4)
		release(&f.image)
		f.image = newImage(f.size.X*blockNodes, f.size.Y*blockNodes)
	}
	built := f.built
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			if block := f.block(image.Pt(x, y)); !block.made || block.at != image.Pt(x, y) {
				f.build(block, image.Pt(x, y))
			}
		}
	}
	if f.built != built {
		f.image.WritePixels(f.bytes)
	}
}

func (f *field) build(b *block, at image.Point) {
	f.built++
	*b = block{at: at, made: true}
	box, limit := f.boxOf(at), max(f.reach, f.basin.Contact())
	centre, radius := box.Min.Towards(box.Max, 0.5), box.Size().Len()/2
	fromCentre := f.basin.Distance(centre, max(limit, f.basin.Influence())+2*radius)
	b.wet = fromCentre > -radius-f.toLocal.Stretch()-f.inland
	b.open = fromCentre-radius >= f.reach
	b.flat = b.open && f.basin.FlatBeyond(fromCentre-radius)
	var label uint8
	if fromCentre > radius {
		label = f.labels.of(f.basin.PoolAt(centre))
	}
	corner, stride := f.slot(at).Mul(blockNodes), f.size.X*blockNodes
	for i := range blockNodes * blockNodes {
		node := image.Pt(i%blockNodes, i/blockNodes)
		p := f.toLocal.Apply(pointOf(at.Mul(blockNodes).Add(node)))
		// Distance changes no faster than position, so far from the bank the centre's will do.
		distance := math.Copysign(limit, fromCentre)
		if math.Abs(fromCentre)-p.Sub(centre).Len() < limit {
			distance = f.basin.Distance(p, limit)
		}
		texel := f.bytes[((corner.Y+node.Y)*stride+corner.X+node.X)*4:][:4]
		clear(texel)
		texel[2] = byte(128.5 + math.Copysign(math.Sqrt(min(math.Abs(distance)/f.reach, 1))*127, distance))
		if f.relief {
			ground := f.basin.GroundAt(p, distance) / reliefOf(f.basin)
			binary.BigEndian.PutUint16(texel, uint16(math.Copysign(math.Sqrt(min(math.Abs(ground), 1)), ground)*32767+32768.5))
		} else if distance > -2*f.toLocal.Stretch() {
			depth := uint16(math.Sqrt(min(f.basin.DepthAt(p, distance)/f.basin.Deepest(), 1))*65535 + 0.5)
			texel[0], texel[1] = byte(depth>>8), byte(depth)
		}
		if texel[3] = label; label == 0 && texel[2] > 128 {
			texel[3] = f.labels.of(f.basin.PoolAt(p))
		}
	}
}

// reliefOf returns the metres of height that the full scale of a field with relief stands for.
func reliefOf(b *basin.Basin) float64 { return max(b.Deepest(), b.Highest()) }

// bind sets the uniforms of field.kage, for pixels within a box.
func (f *field) bind(p *Program, job *Job, pixels geom.Box) {
	toNodes, size := job.ToArea.Inverse().Then(f.toLocal.Inverse()), pointOf(f.size.Mul(blockNodes))
	p.setAxes("FieldAxes", toNodes)
	// The field's size depends on what the view has shown before. It enters only as whole numbers, so
	// that every view rounds alike.
	least := toNodes.Cover(pixels).Min
	first := geom.Pt(math.Floor(least.X), math.Floor(least.Y)).Sub(square(blockNodes))
	p.Set("FieldShift", toNodes.Origin.X-first.X, toNodes.Origin.Y-first.Y)
	p.setInts("FieldFirst", int(geom.Wrap(first.X, size.X)), int(geom.Wrap(first.Y, size.Y)))
	p.setInts("FieldMask", f.size.X*blockNodes-1, f.size.Y*blockNodes-1)
	p.Set("FieldRange", f.reach/job.Frame.Space.UnitsPerMetre*255*255/(127*127), f.basin.Deepest()/(65535*65535))
}
