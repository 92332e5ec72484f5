package scenes

import (
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

func TestHarbourScriptKeepsTheLaunchAndTheSwimmersGoing(t *testing.T) {
	h := openScene(t, "harbour").(*harbour)
	const summoned, dismissed = 1200, 2400
	swum := 0.0
	for tick := range dismissed + 1 {
		expect.NoError(t, h.Update(h.Script(tick)))
		launch := h.launch.Get()
		if speed := flatOf(launch.Velocity).Len(); speed < 2.5 || speed > 4 {
			t.Fatalf("at tick %d the launch makes %.1f m/s at %.1f", tick, speed, launch.Position)
		}
		for _, b := range h.crowd.bathers {
			body := b.body.Get()
			swum += body.Velocity.Len() * Tick
			if tick%60 != 0 {
				continue
			}
			if _, wet := h.stage.FX.Sample(body.Position); !wet {
				t.Fatalf("at tick %d a swimmer is out of the water at %.1f", tick, body.Position)
			}
		}
	}
	if pace := swum / crowdSize / ((dismissed - summoned) * Tick); pace < 1 || pace > 1.6 {
		t.Errorf("the swimmers average %.2f m/s", pace)
	}
	if left := len(h.crowd.bathers); left > 0 {
		t.Errorf("%d swimmers stayed", left)
	}
}
