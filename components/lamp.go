package components

import (
	"image/color"

	"github.com/squall/squall/internal/check"
)

// MaxLampRadius is in metres.
const MaxLampRadius = 1000

// Lamp is a torch, a window or any small light. It glitters on water and lights it from within, but lights nothing
// that the game has drawn. In 2D, solids shade the water from it. Change any field at any time.
type Lamp struct {
	// Position is in the game's units. From above, a height of zero puts its reflection just under it.
	Position Vec
	// Color is sRGB, alpha unused. Black makes the component inert; dim it to make it flicker.
	Color color.RGBA
	// Radius is how far its light reaches, in metres. Zero is 3.
	Radius float64
}

// Validate names the first bad field.
func (l *Lamp) Validate() error {
	f := check.Fields{Of: "Lamp"}
	f.Position("Position", l.Position[:]...)
	f.ZeroOrRange("Radius", l.Radius, 0.01, MaxLampRadius)
	return f.Err
}
