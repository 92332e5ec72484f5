package cloud

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/render/viewport"
)

const (
	// streaksPerBillow is how many streaks of a shaft hang from one.
	streaksPerBillow = 0.9
	// sheetTile is the metres after which the sheets repeat.
	sheetTile = 140
)

// rainDrop returns the metres that a cloud's shafts of rain fall, or zero if a view shows none.
func rainDrop(port *viewport.Viewport, f *frame.Frame, c *frame.Cloud) float64 {
	return gpu.If(c.Rain > 0 && !port.Flat, max(c.Base.Z()-f.Air.Ground, 0))
}

// bindRain sets the uniforms of rain.kage.
func bindRain(p *gpu.Program, in *Input, c *frame.Cloud) {
	const fallSpeed, windShare = 9, 0.4
	port, air := in.Port, &in.Frame.Air
	p.Set("RainDrop", rainDrop(port, in.Frame, c))
	p.SetPoint("RainSlant", geom.Pt(c.Look.Wind[0], c.Look.Wind[1]).Mul(0.5*windShare/fallSpeed).Add(geom.Pt(0.3, 0.1)))

	// The weather's rain is all round, and as bright as the sky. A lone storm's is in its shadow.
	sky, extinction := gpu.Linear(port.Light.Horizon).Mul(0.95), 0.4
	if c.DeckReach == 0 {
		sky, extinction = gpu.Linear(port.Light.Horizon).Mul(0.09).Add(gpu.Linear(port.Light.Zenith).Mul(0.12)), 1.0
	}
	p.SetVec("RainColor", sky)
	p.Set("RainExtinction", extinction*c.Rain/c.Look.BillowSize)
	p.SetVec("StreakDrift", wrapTiles(c.Drift.Mul(-streaksPerBillow/float64(noise.Billows))))

	blown := air.Drift.Mul(0.75)
	p.SetVec("SheetDrift", wrapTiles(mgl64.Vec3{port.Eye.X() - blown.X, port.Eye.Y() - blown.Y, 0.07*port.Eye.Z() + 2*in.Frame.Time}.Mul(1.0/sheetTile)))
	p.Set("SheetOpacity", gpu.If(c.DeckReach > 0, 0.2*c.Rain*c.Rain*geom.Smoothstep(2, 16, air.Wind.Len())))
}

func wrapTiles(tiles mgl64.Vec3) [3]float64 {
	return [3]float64{geom.Wrap(tiles[0], 1), geom.Wrap(tiles[1], 1), geom.Wrap(tiles[2], 1)}
}
