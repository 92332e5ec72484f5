package components

import (
	"image/color"

	"github.com/squall/squall/internal/check"
)

// Cloud is the look of a Storm or a CloudSea. Start from Cumulus: a field left zero is off, unless
// it says otherwise. A Cloud that is all zero is Cumulus().
type Cloud struct {
	// Coverage is how much of the volume is cloud, from a few puffs at 0.3 to all of it at 1.
	Coverage float64
	// BillowSize is the width of a billow, in metres. Zero is a ninth of the volume's.
	BillowSize float64
	// Billow is how far billows bulge from the outline or from the top, 0 to 1.
	Billow float64
	// Erosion is how deeply finer curls eat into them, 0 to 1.
	Erosion float64
	// Density is the share of light that is lost in a metre. Zero is 30 over BillowSize.
	Density float64
	// Wind carries the billows through the volume, in metres a second along the map.
	Wind Point
	// Color is how white it is. Zero is white.
	Color color.RGBA
	// Overhead is its opacity in a view from above, 0 to 1. Its shadow shows regardless.
	Overhead float64
	// Shadow is the most that it darkens what is under it, 0 to 1.
	Shadow float64
	// Seed picks one of the clouds that fit.
	Seed uint64
}

// Cumulus is white, heaped and crisp.
func Cumulus() Cloud {
	return Cloud{
		Coverage: 1, Billow: 0.8, Erosion: 0.6, Wind: Point{4, 1},
		Color: color.RGBA{R: 255, G: 255, B: 255, A: 255}, Overhead: 0.55, Shadow: 0.4,
	}
}

// Validate names the first bad field.
func (c *Cloud) Validate() error {
	f := check.Fields{Of: "Cloud"}
	f.Range("Coverage", c.Coverage, 0, 1)
	f.ZeroOrRange("BillowSize", c.BillowSize, 0.01, 1e5)
	f.Range("Billow", c.Billow, 0, 1)
	f.Range("Erosion", c.Erosion, 0, 1)
	f.Range("Density", c.Density, 0, 1000)
	f.Each("Wind", c.Wind[:], -1000, 1000)
	f.Range("Overhead", c.Overhead, 0, 1)
	f.Range("Shadow", c.Shadow, 0, 1)
	return f.Err
}
