package viewport

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/gpu"
)

// Depth is an image of depths, as plugin.Depth describes it, but in metres.
type Depth struct {
	Image      *ebiten.Image // nil if there is none
	Near, Span float64
}

// Bind sets the uniforms of depth.kage.
func (d Depth) Bind(p *gpu.Program) {
	p.SetImage("GameDepth", d.Image)
	p.SetBool("HasGameDepth", d.Image != nil)
	p.Set("GameDepthNear", d.Near)
	p.Set("GameDepthSpan", d.Span)
}

// WaterDepthSpan is the metres that the image of the water's depth spans.
const WaterDepthSpan = 40_000

// Occluders is what can hide weather. The zero value hides nothing.
type Occluders struct {
	Game        Depth
	Water       *ebiten.Image
	WaterTexels float64 // to a pixel; zero if there is no such image
}

// Bind sets the uniforms of occluders.kage.
func (o Occluders) Bind(p *gpu.Program) {
	o.Game.Bind(p)
	p.SetImage("WaterDepth", o.Water)
	p.Set("WaterDepthTexels", o.WaterTexels)
}
