package frame

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/fog"
)

// Cloud is a valid storm or cloud sea with its defaults filled in, in upright metres.
type Cloud struct {
	Active     bool
	Base, Size mgl64.Vec3 // the centre of its box's floor, and the box
	Look       components.Cloud
	Drift      mgl64.Vec3 // how many of their own widths its billows have been carried

	Angles              []float64 // of a storm's annuli
	AnnulusWidth, Twist float64
	Profile, Outline    [8]float64
	Rain                float64

	// Opacity is under 1 as it fades.
	Opacity float64
	// DeckReach is the weather's reach if this is its deck, which each view keeps over itself. Roams says that
	// the weather has no focus.
	DeckReach float64
	Roams     bool

	Layer *fog.Layer // nil for a storm
	Floor float64    // the height in the layer's terms of the box's floor
}

// TopBillowing is the billows by which noise from −½ to ½ moves the top of a cloud sea.
const TopBillowing = 0.8

// Bulge returns how far a cloud sea's billows can rise over its layer's top.
func (c *Cloud) Bulge() float64 { return c.Look.BillowSize * (TopBillowing/2*c.Look.Billow + 0.04) }

// ClearOfCloud returns how much of something at a point shows, from 1 under any storm to 0 well up in one.
func (f *Frame) ClearOfCloud(at *mgl64.Vec3) float64 {
	shown := 1.0
	for _, c := range f.Clouds {
		x, y, up := at[0]-c.Base[0], at[1]-c.Base[1], at[2]-c.Base[2]
		if reach := c.Size[0] / 2 * c.Outline[1]; c.Layer == nil && up > 0 && up < c.Size[2] && x*x+y*y < reach*reach {
			shown *= 1 - geom.Smoothstep(0, 0.35*c.Look.BillowSize, up)*geom.Smoothstep(0.4, 0.7, c.Look.Coverage)
		}
	}
	return shown
}
