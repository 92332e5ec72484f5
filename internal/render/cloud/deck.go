package cloud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/viewport"
)

// followDeck keeps the weather's deck over a view, with its billows where they are in the world. A wide view has one of
// twice the size, or four times, so that it never repeats or ends; a zoom fades from each to the next.
func (p *Pass) followDeck(port *viewport.Viewport, deck *frame.Cloud) {
	const fadeFrom = 0.8 // of an octave
	octave, part := math.Modf(math.Log2(port.Widening(deck.DeckReach)))
	larger := geom.Smoothstep(fadeFrom, 1, part)
	for i, share := range [2]float64{1 - larger, larger} {
		if share > 0 {
			own := &p.decks[(int(octave)+i)%2]
			*own = deckOver(port, deck, math.Exp2(octave+float64(i)))
			own.Opacity *= share
		}
	}
}

func deckOver(port *viewport.Viewport, deck *frame.Cloud, scale float64) frame.Cloud {
	c, middle := *deck, port.Middle()
	c.Size, c.AnnulusWidth = c.Size.Mul(scale), c.AnnulusWidth*scale
	c.Look.BillowSize, c.Look.Density = c.Look.BillowSize*scale, c.Look.Density/scale
	c.Base[0], c.Base[1] = middle.X(), middle.Y()
	if port.Space.SideOn() && deck.Roams { // there is no knowing where the ground is
		c.Base[2] = middle.Z() + 0.15*port.Ray(geom.Pt(0, port.Size.Y)).Len()
	}
	slid := c.Base.Mul(1 / c.Look.BillowSize).Sub(deck.Base.Mul(1 / deck.Look.BillowSize))
	c.Drift = c.Drift.Sub(mgl64.Vec3{slid.X(), slid.Y()})
	return c
}
