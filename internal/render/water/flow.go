package water

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
)

const (
	// FastestFlow is the metres a second at the full scale of flowing water's current.
	FastestFlow = 6.0
	// ruffling is the share by which its wavelets steepen for each of those.
	ruffling = 0.75
)

// flowCycle returns the seconds for which a flow map carries a pattern before it starts again. A river shears it more.
func (d *Draw) flowCycle() float64 {
	if d.Layer.Flows() {
		return 1.1
	}
	return 1.8
}

// mappedSpeed returns the fastest of a flow map that the view draws, or zero. Side-on it draws none.
func (d *Draw) mappedSpeed() (speed float64, mapped bool) {
	if d.Water.Shallows() != nil {
		return FastestFlow, true
	}
	if field := d.Water.Current.Field(); field != nil && !d.Frame.Space.SideOn() {
		return field.Fastest, true
	}
	return 0, false
}

func (d *Draw) flowPhase() float64 {
	return geom.Wrap(Clock(&d.Water.Material, d.Frame.Time)/d.flowCycle(), 1)
}

// FirstLayerShare returns the share of a pattern that its first layer has. Under a flow map the two
// take turns, and otherwise it is still.
func (d *Draw) FirstLayerShare(still float64) float64 {
	if _, mapped := d.mappedSpeed(); mapped {
		return 1 - math.Abs(2*d.flowPhase()-1)
	}
	return still
}

// SlopeShares returns the same for two layers of slopes, which are unrelated and so add in power.
func (d *Draw) SlopeShares() [2]float64 {
	share := d.FirstLayerShare(0.5)
	total := math.Hypot(share, 1-share)
	return [2]float64{share / total, (1 - share) / total}
}

// BindFlow sets the uniforms of flow.kage.
func (d *Draw) BindFlow(p *gpu.Program) {
	speed, _ := d.mappedSpeed()
	phase := d.flowPhase()
	p.SetPoint("SteadyFlow", d.Water.Current.Steady())
	p.Set("FlowRange", speed)
	p.Set("FlowPhases", (phase-0.5)*d.flowCycle(), (geom.Wrap(phase+0.5, 1)-0.5)*d.flowCycle())
	p.Set("Ruffling", gpu.If(d.Layer.Flows(), ruffling*d.Water.Fluidity()))
	p.Set("FirstLayerShare", d.FirstLayerShare(0.62))
}

// rainCells is the cells along a tile of raindrops, and the drops after which their clock wraps.
const rainCells = 16

// BindRaindrops sets the uniforms of raindrops.kage.
func (d *Draw) BindRaindrops(p *gpu.Program) {
	const tile = 14 // metres
	patterns := d.Patterns()
	patterns.Bind(p, "RainLayerA", tiling.Layer{Size: geom.Square(tile)})
	patterns.Bind(p, "RainLayerB", tiling.Layer{Size: geom.Square(tile * 0.69)})
	p.Set("RainStrength", d.Frame.Air.Rain)
	p.Set("RainClock", geom.Wrap(d.Frame.Time*frame.RaindropRate, rainCells))
	p.Set("RainSlope", 0.9*d.Water.Fluidity()*geom.Smoothstep(0.09, 0.04, d.Footprint)) // they fade as pixels outgrow them
}
