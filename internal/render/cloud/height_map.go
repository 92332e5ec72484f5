package cloud

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/fog"
)

// heightMap is a cloud sea's layer on the GPU.
type heightMap struct {
	layer *fog.Layer
	image *ebiten.Image
	// Its heights are within reach of middle. There is room to spare, so that a brush seldom sends them all again.
	middle, reach float64
	bytes         []byte
}

// holds reports whether a layer fits the image, and has enough of its steps.
func (h *heightMap) holds(layer *fog.Layer) bool {
	return h.layer != nil && h.layer.Cols == layer.Cols && h.layer.Rows == layer.Rows &&
		layer.Low >= h.middle-h.reach && layer.High <= h.middle+h.reach && h.reach <= 8*(layer.High-layer.Low+1)
}

// follow sends the GPU the chunks of a layer that have changed.
func (h *heightMap) follow(layer *fog.Layer) {
	if layer == h.layer {
		return
	}
	var changed image.Rectangle // in chunks
	if h.holds(layer) {
		for i, chunk := range layer.Chunks {
			if chunk != h.layer.Chunks[i] {
				changed = changed.Union(geom.RectAt(image.Pt(i%layer.Across, i/layer.Across), image.Pt(1, 1)))
			}
		}
	} else {
		changed = image.Rect(0, 0, layer.Across, len(layer.Chunks)/layer.Across)
		gpu.Release(&h.image)
		h.image = gpu.NewImage(changed.Size().Mul(fog.ChunkSide))
		h.reach = 1.5 * (layer.High - layer.Low + 1)
		h.middle = layer.Low - 1 + h.reach
	}
	h.layer = layer
	if !changed.Empty() {
		h.send(geom.Enlarge(changed, fog.ChunkSide))
	}
}

func (h *heightMap) send(cells image.Rectangle) {
	h.bytes = h.bytes[:0]
	for i := range cells.Dx() * cells.Dy() {
		cell := h.layer.At(cells.Min.X+i%cells.Dx(), cells.Min.Y+i/cells.Dx())
		var texel [4]byte
		gpu.PutSignedPair(texel[:2], (float64(cell.Bottom)-h.middle)/h.reach)
		gpu.PutSignedPair(texel[2:], (float64(cell.Top)-h.middle)/h.reach)
		h.bytes = append(h.bytes, texel[:]...)
	}
	gpu.Part(h.image, cells).WritePixels(h.bytes)
}

// bind sets the uniforms of cloud_sea_shape.kage, given the height of the box's floor.
func (h *heightMap) bind(p *gpu.Program, floor float64) {
	p.SetImage("Heights", h.image)
	p.Set("LayerCells", float64(h.layer.Cols), float64(h.layer.Rows))
	p.Set("MiddleHeight", h.middle-floor)
	p.Set("HeightRange", h.reach)
}
