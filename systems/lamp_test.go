package systems_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func TestLampsFollowTheirComponents(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		f := open(systems.Options{Space: c.SideOn(10)})
		frame := opaque.Inside(f.World).Frame
		_, err := f.AddLamp(c.Lamp{Radius: -1})
		expect.Error(t, err, "Lamp.Radius is -1")
		lamp, err := f.AddLamp(c.Lamp{Position: c.Vec{20, -30}})
		expect.NoError(t, err)
		f.Update(0)
		expect.Equal(t, "lamps that shine while it is black", len(frame.Lamps), 0)

		lamp.Get().Color = color.RGBA{R: 9}
		f.Update(0)
		expect.Equal(t, "where it is, in metres", frame.Lamps[0].At, mgl64.Vec3{2, 0, 3})
		expect.Equal(t, "its radius", frame.Lamps[0].Radius, 3)

		lamp.Get().Position[0] = math.NaN()
		f.Update(0)
		f.reports.Take(t, "Lamp.Position")
		expect.Equal(t, "lamps that shine while it is bad", len(frame.Lamps), 0)
	})
}
