package cloud

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/sim/fog"
)

// mostBlocks is the boxes along a side of a hull. More would cost the CPU more than they save the GPU.
const mostBlocks = 16

// HullPays reports whether a cloud sea's hull would save more steps than it costs. Rays leap through empty space
// without it, but by under a billow at a time.
func HullPays(c *frame.Cloud) bool {
	const leastEmptyBillows = 7
	empty := c.Size.Z() - c.Layer.MeanHull - c.Layer.CloudyShare*c.Bulge()
	return empty > leastEmptyBillows*c.Look.BillowSize
}

// BoundByHull records how far each ray goes to the nearest and the farthest of the boxes round a cloud sea's cloud, and
// tells a march from LoadMarch. Each box is one quad.
func (p *Pass) BoundByHull(march *gpu.Program, port *viewport.Viewport, c *frame.Cloud) {
	v, layer := p.stateOf(c), c.Layer
	blockSide := 1 + max(layer.Cols, layer.Rows)/(mostBlocks*fog.ChunkSide) // in chunks
	dst := gpu.Layer{Image: v.grids.Image, Texels: rayTexels(port).Add(image.Pt(0, v.hullRow())), Stride: int(rayStride(port))}
	reach, toTexels := c.Base.Sub(port.Eye).Len()+c.Size.Len(), dst.FromPixels()
	cell := mgl64.Vec3{c.Size.X() / float64(layer.Cols), c.Size.Y() / float64(layer.Rows)}
	// Heights are filtered between cells, and the shape between nodes.
	margin := cell.Mul(0.75).Add(mgl64.Vec3{0, 0, c.Size.Z() / float64(v.shape.slices)})
	corner := c.Base.Sub(port.Eye).Sub(mgl64.Vec3{c.Size.X() / 2, c.Size.Y() / 2, c.Floor})

	p.mesh.Reset()
	blocks := geom.Shrink(image.Pt(layer.Across, len(layer.Chunks)/layer.Across), blockSide)
	for block := range blocks.X * blocks.Y {
		cells, floor, roof := layer.CloudIn(geom.RectAt(image.Pt(block%blocks.X, block/blocks.X).Mul(blockSide), image.Pt(blockSide, blockSide)))
		if cells.Empty() {
			continue
		}
		least := corner.Add(mgl64.Vec3{float64(cells.Min.X) * cell.X(), float64(cells.Min.Y) * cell.Y(), floor}).Sub(margin)
		most := corner.Add(mgl64.Vec3{float64(cells.Max.X) * cell.X(), float64(cells.Max.Y) * cell.Y(), roof + c.Bulge()}).Add(margin)
		if pixels := port.Cover(least, most); !pixels.Empty() {
			near, far := distancesTo(least, most)
			// Both are roots, rounded outwards. Blending by maximum keeps the nearest in red and the farthest in green.
			like := ebiten.Vertex{ColorR: float32(1 - math.Floor(255*math.Sqrt(near/reach))/255), ColorG: float32(math.Ceil(255*math.Sqrt(far/reach)) / 255)}
			p.mesh.Quad(toTexels.Cover(pixels).Grow(1.5).Intersect(geom.BoxOf(dst.Texels)).Whole(), geom.Identity(), like)
		}
	}
	p.programs.Clear(dst.Image, dst.Texels)
	gpu.Load(p.programs, hullShader).Draw(dst.Image, &p.mesh, gpu.BlendMax())
	march.Set("HullRange", reach)
}

// distancesTo returns those from the origin to the nearest and the farthest points of a box.
func distancesTo(least, most mgl64.Vec3) (near, far float64) {
	for axis := range least {
		gap, span := max(least[axis], -most[axis], 0), max(-least[axis], most[axis])
		near, far = near+gap*gap, far+span*span
	}
	return math.Sqrt(near), math.Sqrt(far)
}
