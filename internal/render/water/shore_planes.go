package water

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// plane is one of the four bytes-to-a-node grids of a field. shore_field.kage says what each holds.
type plane int

const (
	groundPlane plane = iota
	tidePlane
	blendPlane
	obstaclePlane
	planeKinds
)

// blockTexels is a block's nodes in each plane, row by row.
type blockTexels [planeKinds][BlockNodes * BlockNodes][4]byte

// planes is a field's image. It gets each plane when that is first wanted, and keeps it.
type planes struct {
	image   *ebiten.Image
	size    image.Point // of a plane, in blocks
	has     [planeKinds]bool
	corners [planeKinds]image.Point
}

// fit makes room for so many blocks of some planes. It reports whether that took a new image, and
// leaves the old one to the caller.
func (p *planes) fit(blocks image.Point, wanted [planeKinds]bool) (replaced bool) {
	const worthShrinking = 1024 // blocks
	if room := p.size.X * p.size.Y; room > worthShrinking && room > 64*(blocks.X+1)*(blocks.Y+1) {
		p.size = image.Point{}
	}
	replaced = blocks.X > p.size.X || blocks.Y > p.size.Y
	for kind := range wanted {
		replaced = replaced || wanted[kind] && !p.has[kind]
		p.has[kind] = p.has[kind] || wanted[kind]
	}
	if !replaced {
		return false
	}
	// One spare block keeps the size steady as the camera slides over block edges.
	p.size = image.Pt(max(p.size.X, gpu.PowerOfTwo(blocks.X+1)), max(p.size.Y, gpu.PowerOfTwo(blocks.Y+1)))
	side, whole, count := p.size.Mul(BlockNodes), image.Rectangle{}, 0
	for kind := range p.has {
		if p.has[kind] {
			p.corners[kind] = image.Pt(count/2*side.X, count%2*side.Y)
			whole, count = whole.Union(geom.RectAt(p.corners[kind], side)), count+1
		}
	}
	p.image = gpu.NewImage(whole.Max)
	// Without this, the engine and the driver would put off making it until its first block.
	gpu.Part(p.image, image.Rect(0, 0, 1, 1)).WritePixels(make([]byte, 4))
	return true
}

// repeat tiles each plane with that of a smaller image, which puts every block of it in its new slot.
func (p *planes) repeat(old *planes) {
	var mesh gpu.Mesh
	side := old.size.Mul(BlockNodes)
	for kind, had := range old.has {
		for i := 0; had && i < p.size.X/old.size.X*(p.size.Y/old.size.Y); i++ {
			across := p.size.X / old.size.X
			to := geom.RectAt(p.corners[kind].Add(image.Pt(i%across*side.X, i/across*side.Y)), side)
			mesh.Copy(p.image, geom.BoxOf(to), old.image, geom.BoxOf(geom.RectAt(old.corners[kind], side)), ebiten.FilterNearest, ebiten.BlendCopy)
		}
	}
}

func (p *planes) slot(at image.Point) image.Point {
	return image.Pt(at.X&(p.size.X-1), at.Y&(p.size.Y-1))
}

// upload sends one plane of the blocks, which are in reading order. Neighbours in a row go together.
func (b *batch) upload(kind plane) {
	const rowBytes = 4 * BlockNodes
	p, w, blocks, texels := &b.field.planes, b.field.workshop, b.blocks, b.texels
	for len(blocks) > 0 && p.has[kind] {
		first, count := p.slot(blocks[0].at), 1
		for count < len(blocks) && p.slot(blocks[count].at) == first.Add(image.Pt(count, 0)) {
			count++
		}
		w.rows = slices.Grow(w.rows[:0], count*BlockNodes*rowBytes)[:count*BlockNodes*rowBytes]
		for i := range count {
			for node := range &texels[i][kind] {
				*(*[4]byte)(w.rows[(node/BlockNodes*count+i)*rowBytes+node%BlockNodes*4:]) = texels[i][kind][node]
			}
		}
		area := geom.RectAt(p.corners[kind].Add(first.Mul(BlockNodes)), image.Pt(count*BlockNodes, BlockNodes))
		gpu.Part(p.image, area).WritePixels(w.rows)
		blocks, texels = blocks[count:], texels[count:]
	}
}
