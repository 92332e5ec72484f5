package systems_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

func (f *fixture) run(seconds, rate float64) {
	for range int(seconds * rate) {
		f.Update(1 / rate)
	}
}

func TestFloaterObeysArchimedesAtAnyTickRate(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		for _, rate := range []float64{0.5, 10, 60, 500} {
			for _, test := range []struct{ density, side float64 }{{0.5, 1}, {0.9, 2}, {0.02, 0.02}, {3, 1}} {
				w := open(systems.Options{Space: c.World3D(1)}, c.Water{Shape: c.Everywhere(), Depth: c.Shelf(6, 0)})
				body := w.body(c.Body{Position: c.Vec{0, 2}, Size: c.Vec{1, 1, 1}.Mul(test.side), Density: test.density, Floats: true})
				w.run(16, rate)
				got, want := body.Get(), test.side*(0.5-test.density)
				if test.density > 1 {
					want = -6 + test.side/2
				}
				expect.Near(t, "height", got.Position.Y(), want, 0.01*test.side)
				expect.Near(t, "submerged", got.Submerged, min(test.density, 1), 0.01)
				expect.Near(t, "force over the weight of water displaced", got.Force.Y()/(9810*math.Pow(test.side, 3)*min(test.density, 1)), 1, 0.03)
			}
		}
	})
}

func TestGameWithItsOwnPhysicsReadsTheForce(t *testing.T) {
	w := newFixture(t, systems.Options{Space: c.SideOn(32)}, stillSideOn(c.Everywhere()))
	body := w.body(c.Body{Position: c.Vec{0, -8}, Size: c.Vec{32, 32}})
	w.Update(0.1)
	expect.Equal(t, "position", body.Get().Position, c.Vec{0, -8})
	expect.Near(t, "submerged", body.Get().Submerged, 0.25, 1e-9)
	expect.Near(t, "force", body.Get().Force.Sub(c.Vec{0, -0.25 * 9810}).Len(), 0, 1e-6)
}

func TestFloaterRidesTheSeaWithoutSplashing(t *testing.T) {
	for space, up := range map[c.Space]c.Vec{c.TopDown(1): {0, 0, 1}, c.SideOn(1): {0, -1}} {
		for _, rate := range []float64{5, 60} {
			w := newFixture(t, systems.Options{Space: space}, windy(c.Sea{WindSpeed: 10}))
			raft, level := w.body(c.Body{Size: c.Vec{1, 1, 0.5}, Floats: true}), w.body(c.Body{Position: c.Vec{50}, Size: c.Vec{0, 0.1}})
			w.run(5, rate)
			var miss, power, lean float64
			for range int(40 * rate) {
				w.Update(1 / rate)
				under := raft.Get().Position.Sub(up.Mul(5))
				sample := w.at(under[:]...)
				miss, power = miss+math.Pow(raft.Get().Position.Dot(up)-sample.Height, 2), power+sample.Height*sample.Height
				lean += raft.Get().Up.X() * sample.Normal.X()
				expect.Equal(t, "contacts", len(w.Contacts()), 0)
			}
			expect.Under(t, "RMS gap from the surface, over the waves'", math.Sqrt(miss/power), 0.2)
			expect.Over(t, "mean product of its tilt and the surface's", lean/(40*rate), 0.001)
			expect.Equal(t, "the body that the game holds", level.Get().Position, c.Vec{50})
		}
	}
}

func TestCurrentCarriesFloatersAndRipples(t *testing.T) {
	red := image.NewRGBA(image.Rect(0, 0, 1, 1))
	red.Set(0, 0, color.RGBA{R: 255, G: 128, A: 255})
	area := c.Area{Width: 10, Height: 10}
	for name, current := range map[string]c.Current{
		"stream": c.Stream(c.Point{2, 0}), "map": c.FlowMap(red, area, 2),
		"function": c.FlowFunc(area, 5, func(_, _ float64) c.Point { return c.Point{2, 0} }),
	} {
		w := newFixture(t, metres(), c.Water{Shape: c.Rect(-5, -5, 60, 10), Current: current})
		crate := w.body(c.Body{Size: c.Vec{1, 1, 1}, Floats: true})
		w.run(15, 30)
		expect.Near(t, name+": drift", crate.Get().Velocity.X(), 2, 0.02)
		expect.Near(t, name+": flow", w.at(3, 0).Velocity.X(), 2, 1e-6)
		w.Splash(c.Vec{}, 0.1)
		w.run(1, 30)
		expect.Near(t, name+": ripple's centre", w.ripples()[0].Centre.X(), 2, 1e-6)
		w.run(30, 30)
		// It draws half a metre, which the default shelf has at 4·(1 − √0.8) m from the bank.
		expect.Near(t, name+": where its bow runs aground", crate.Get().Position.X()+0.5, 55-4*(1-math.Sqrt(0.8)), 0.05)
	}
}

func TestWakeOpensAtKelvinsAngle(t *testing.T) {
	for _, speed := range []float64{1.5, 3, 9} {
		w := newFixture(t, systems.Options{Space: c.TopDown(1), RippleCapacity: 4}, endless())
		boat := w.body(c.Body{Size: c.Vec{4, 2}})
		expect.NoError(t, w.AddRipple(c.Ripple{Centre: c.Vec{0, 900}, Width: 1, Lifetime: 100}))
		w.travel(boat, c.Vec{speed}, 16, 60)
		tallest, angle := 0.0, 0.0
		for degrees := 0.0; degrees < 45; degrees += 0.25 {
			energy := 0.0
			for behind := 3 * speed / 1.5; behind < 9*speed/1.5 && behind < 30; behind += speed / 50 {
				energy += math.Pow(w.at(boat.Get().Position.X()-behind, behind*math.Tan(degrees*math.Pi/180)).Height, 2)
			}
			if energy > tallest {
				tallest, angle = energy, degrees
			}
		}
		t.Logf("%v m/s: %v°", speed, angle)
		expect.Near(t, "angle of the tallest waves", angle, 19.5, 3)
		expect.Equal(t, "the game's ripples", len(w.ripples()), 1)
		expect.Near(t, "height ahead", w.at(boat.Get().Position.X()+6, 0).Height, 0, 1e-3)
	}
}

// Rings that were dropped along the path would reach as far abeam as astern.
func TestWakeLeavesNoRingOutsideItsWedge(t *testing.T) {
	for _, speed := range []float64{1.5, 3, 9} {
		w := newFixture(t, metres(), endless())
		boat := w.body(c.Body{Size: c.Vec{4, 2}})
		w.travel(boat, c.Vec{speed}, 16, 60)
		tallestAt := func(from, to float64) (tallest float64) {
			for degrees := from; degrees < to; degrees += 0.5 {
				for away := 3 * speed; away < 6*speed; away += speed / 30 {
					sin, cos := math.Sincos(degrees * math.Pi / 180)
					tallest = max(tallest, math.Abs(w.at(boat.Get().Position.X()-away*cos, away*sin).Height))
				}
			}
			return tallest
		}
		residue := tallestAt(35, 120) / tallestAt(12, 24)
		t.Logf("%v m/s: %.1f%%", speed, 100*residue)
		expect.Under(t, "tallest wave outside the wedge, over the arms'", residue, 0.15)
	}
}

func TestWakeFollowsATurn(t *testing.T) {
	w := newFixture(t, metres(), endless())
	boat := w.body(c.Body{Size: c.Vec{4, 2}})
	w.travel(boat, c.Vec{6}, 5, 60)
	w.travel(boat, c.Vec{0, 6}, 1.5, 60)
	energy := func(x, y float64) (sum float64) {
		for _, p := range scattered(400, 8) {
			sum += math.Pow(w.at(x+p[0]-4, y+p[1]-4).Height, 2)
		}
		return sum
	}
	expect.Over(t, "waves on the path it took, over those straight astern", energy(19, 0)/energy(30, -16), 20)
}
