package systems_test

import (
	"fmt"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// travel moves a body at a steady velocity, and returns the contacts of the way.
func (f *fixture) travel(body systems.Handle[c.Body], velocity c.Vec, seconds float64, rate int) (contacts []systems.Contact) {
	for range int(seconds * float64(rate)) {
		body.Get().Position = body.Get().Position.Add(velocity.Mul(1 / float64(rate)))
		f.Update(1 / float64(rate))
		contacts = append(contacts, f.Contacts()...)
	}
	return contacts
}

func TestBodyLeavesTheSameRipplesAtAnyTickRate(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		for _, speed := range []float64{24, 75} { // plain rings, and a wake
			worldAt := func(rate int) *fixture {
				w := open(systems.Options{}, c.Water{Shape: c.Rect(11, -50, 120, 100)})
				w.travel(w.body(c.Body{Size: c.Vec{16, 16}}), c.Vec{speed}, 2, rate)
				return w
			}
			want := worldAt(60)
			for _, rate := range []int{1, 7, 240} {
				got, tallest := worldAt(rate), 0.0
				for x := 12.0; x < 130; x++ {
					expect.Near(t, fmt.Sprint("height at ", speed, " and ", rate), got.at(x, 9).Height, want.at(x, 9).Height, 1e-5)
					tallest = max(tallest, got.at(x, 9).Height)
				}
				expect.Over(t, "tallest wave", tallest, 0.005)
			}
		}
	})
}

func TestFastBodyHitsThinWater(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		for _, test := range []struct {
			space       c.Space
			shape       c.Shape
			axis        int
			enter, exit float64
		}{
			{c.TopDown(32), c.Rect(700, -50, 1, 100), 0, 700, 701},
			{c.SideOn(32), c.Rect(-50, 700, 100, 1), 1, 695, 706},
		} {
			w := open(systems.Options{Space: test.space})
			water, body := w.water(c.Water{Shape: test.shape}), w.body(c.Body{Size: c.Vec{10, 10}})
			body.Get().Position[test.axis] = 1600
			w.Update(0.1)
			if len(w.Contacts()) != 2 {
				t.Fatalf("contacts are %v", w.Contacts())
			}
			for i, place := range []float64{test.enter, test.exit} {
				got := w.Contacts()[i]
				expect.Near(t, "place", got.Position[test.axis], place, 0.01)
				expect.Equal(t, "contact", got, systems.Contact{Kind: systems.Enter + systems.ContactKind(i), Body: body.ID(), Water: water.ID(), Position: got.Position, Speed: 500})
			}
			expect.Over(t, "ripples", float64(len(w.ripples())), 3)
		}
	})
}

func TestSplashGrowsWithSpeed(t *testing.T) {
	amplitude := func(speed float64) float64 {
		w := newFixture(t, systems.Options{}, endless())
		w.travel(w.body(c.Body{Position: c.Vec{0, 0, 20}, Size: c.Vec{8, 8, 8}}), c.Vec{0, 0, -speed}, 0.5, 60)
		return w.ripples()[0].Amplitude
	}
	expect.Over(t, "fast over slow", amplitude(400)/amplitude(100), 1.5)
}

func TestQuietBodiesMakeNoRipples(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{}, c.Water{Shape: c.Rect(0, -50, 500, 100)})
		expect.Equal(t, "a flier's contacts", len(w.travel(w.body(c.Body{Position: c.Vec{-20, 0, 9}}), c.Vec{90}, 1, 60)), 0)
		diver := w.body(c.Body{Position: c.Vec{20, 0, -64}})
		expect.Equal(t, "a diver's contacts", len(w.travel(diver, c.Vec{90}, 1, 60)), 1)
		jumper := w.body(c.Body{Position: c.Vec{-20}})
		*jumper.Get() = c.Body{Position: c.Vec{900}, Teleported: true}
		diver.Remove()
		w.Update(0.1)
		expect.Equal(t, "contacts", len(w.Contacts()), 1)
		expect.Equal(t, "the removed diver's contact", w.Contacts()[0].Kind, systems.Exit)
		expect.Equal(t, "Teleported", jumper.Get().Teleported, false)
		expect.Equal(t, "ripples", len(w.ripples()), 0)
		expect.Equal(t, "height behind the flier and the diver", w.at(60, 3).Height, 0)
	})
}

// The body moves as far in a tick however short that is, so its speed has no bound.
func TestHeightsStayBoundedThroughPausesAndHitches(t *testing.T) {
	onBothStores(t, func(t *testing.T, open opener) {
		w := open(systems.Options{}, endless())
		body, tallest := w.body(c.Body{Size: c.Vec{32, 32}}), 0.0
		for _, phase := range []struct {
			ticks int
			dt    float64
		}{{60, 1.0 / 60}, {600, 0}, {300, 1e-4}, {1, 0.5}, {60, 1.0 / 60}, {1, 1e6}} {
			for range phase.ticks {
				body.Get().Position[0]++
				w.Update(phase.dt)
				for behind := 0.0; behind < 100; behind += 7 {
					tallest = max(tallest, math.Abs(w.at(body.Get().Position[0]-behind, 5).Height))
				}
			}
		}
		expect.Over(t, "tallest wave", tallest, 0.01)
		expect.Under(t, "tallest wave", tallest, 0.4)
	})
}
