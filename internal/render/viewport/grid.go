package viewport

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// CellPeriod is the cells after which a shader's count of them wraps.
const CellPeriod = 1 << 14

// Grid is the game's big pixels, or cells. It is fixed to the world.
type Grid struct {
	// FromPixels takes the viewport's pixels to cells.
	FromPixels geom.Affine
	// Side is the metres along one in 2D.
	Side float64
	// Crisp says that edges are hard. Otherwise the cells are the target's own pixels.
	Crisp bool
}

// FromMap takes the game's units on the map to the viewport's pixels.
func (v *Viewport) FromMap() geom.Affine {
	return v.MapToTarget.Then(geom.Translate(geom.PointOf(v.Origin()).Mul(-1)))
}

// Skewed reports whether the map's axes are not square on the screen, as on an isometric map. The game's art is
// then square to the screen, and not to the map.
func (v *Viewport) Skewed() bool {
	x, y := v.MapToTarget.X, v.MapToTarget.Y
	return math.Abs(x.Dot(y)) > 1e-3*x.Len()*y.Len()
}

// Grid returns the one that the view's PixelArt asks for.
func (v *Viewport) Grid() Grid { return v.gridOfSize(v.PixelArt.Size, v.PixelArt.On()) }

// GridOf returns the one that a material is drawn on. The pixel style always has one: if the view gives no size, a game
// that measures in pixels is taken to have art of one unit.
func (v *Viewport) GridOf(m *components.Material) Grid {
	const fewestPixelsPerMetre = 4
	if m.Style != components.StylePixel || v.PixelArt.Size > 0 {
		return v.Grid()
	}
	return v.gridOfSize(gpu.If(v.Space.UnitsPerMetre >= fewestPixelsPerMetre, 1), true)
}

func (v *Viewport) gridOfSize(size float64, crisp bool) Grid {
	if !v.Flat {
		return Grid{FromPixels: geom.Identity(), Crisp: crisp}
	}
	fromMap, pixels := v.FromMap(), 1.0
	if v.Skewed() {
		pixels = max(math.Round(size*math.Sqrt(math.Abs(fromMap.X.Cross(fromMap.Y)))), 1)
	} else if size*fromMap.Stretch() > 0.999 {
		return Grid{fromMap.Inverse().Then(geom.Scale(1 / size)), size / v.Space.UnitsPerMetre, crisp}
	}
	return Grid{geom.Translate(fromMap.Origin.Mul(-1)).Then(geom.Scale(1 / pixels)), pixels / v.Focal, crisp}
}

// Slip returns the pixels by which the camera is off a whole one, rounded as the engine rounds the game's art.
func (v *Viewport) Slip() geom.Point {
	origin := v.MapToTarget.Origin
	return origin.Sub(geom.Pt(math.Ceil(origin.X-0.5), math.Ceil(origin.Y-0.5)))
}

// Bind sets the uniforms of big_pixels.kage, for a shader whose pixels begin at one of the viewport's. slip is that
// which has been taken out of the buffers that it reads.
func (g Grid) Bind(p *gpu.Program, first, slip geom.Point) {
	origin := g.FromPixels.Apply(first)
	p.SetAxes("PixelsToCells", g.FromPixels)
	p.SetAxes("CellsToPixels", g.FromPixels.Inverse())
	p.SetPoint("OriginCell", origin.Wrap(1))
	p.SetPoint("SampledCell", origin.Wrap(1).Add(g.FromPixels.Direction(slip)))
	p.SetPoint("FirstCell", origin.Floor().Wrap(CellPeriod))
}
