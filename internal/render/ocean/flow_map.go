package ocean

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/region"
)

// FlowMap is a water's on the GPU. The zero FlowMap is none.
type FlowMap struct {
	image                  *ebiten.Image
	perMetre, origin, last geom.Point // in nodes
}

// flowSource is what a flow map's bytes depend on, which is neither its area nor its speed.
type flowSource struct {
	x, y           *region.Samples
	zeroX, zeroY   float64
	shareX, shareY float32
}

func (p *Pass) flowMapOf(d *water.Draw) FlowMap {
	field := d.Water.Current.Field()
	if field == nil {
		return FlowMap{}
	}
	x, y := &field.X, &field.Y
	source := flowSource{x.Samples, y.Samples, x.Zero, y.Zero, float32(x.Scale / field.Fastest), float32(y.Scale / field.Fastest)}
	cell := d.Frame.Space.Metres(x.Cell())
	offset := d.ToMetres.Origin.Sub(d.Frame.Space.Metres(x.Centre(0).Add(d.Water.Origin.Sub(d.Layer.Origin))))
	return FlowMap{
		image:    p.flowMaps.Use(d.Water, source, func() *ebiten.Image { return uploadFlowMap(field) }),
		perMetre: geom.Pt(1/cell.X, 1/cell.Y),
		origin:   geom.Pt(offset.X/cell.X, offset.Y/cell.Y),
		last:     justShortOfLast(x.Cols, x.Rows),
	}
}

func uploadFlowMap(field *flow.Field) *ebiten.Image {
	size := image.Pt(field.X.Cols, field.X.Rows)
	bytes := make([]byte, 4*size.X*size.Y)
	for i := range size.X * size.Y {
		bytes[4*i] = gpu.SignedByte(field.X.Value(i) / field.Fastest)
		bytes[4*i+1] = gpu.SignedByte(field.Y.Value(i) / field.Fastest)
	}
	return gpu.Upload(size, bytes)
}

// Exists reports whether there is a map.
func (m FlowMap) Exists() bool { return m.image != nil }

// Bind sets the uniforms of flow_map.kage.
func (m FlowMap) Bind(p *gpu.Program) {
	p.SetImage("FlowMap", m.image)
	p.SetPoint("FlowNodesPerMetre", m.perMetre)
	p.SetPoint("FlowOrigin", m.origin)
	p.SetPoint("LastFlowNode", m.last)
}
