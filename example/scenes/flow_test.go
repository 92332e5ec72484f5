package scenes

import (
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/art"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

func openScene(t *testing.T, name string) Scene {
	if testing.Short() {
		t.Skip("plays for 40 s")
	}
	scene, err := Open(name, plugin.Options{Seed: 1, OnError: func(err error) { t.Error(err) }})
	expect.NoError(t, err)
	t.Cleanup(scene.Stage().FX.Close)
	return scene
}

func TestBreakingTheDamEmptiesItAndTakesLogsToTheLake(t *testing.T) {
	r := openScene(t, "river").(*river)
	reservoir := components.Area{X: art.DamX - 10, Y: -20, Width: 10, Height: 40}
	full, arrived := r.stage.FX.VolumeIn(reservoir), map[int]bool{}
	for tick := range 2400 {
		expect.NoError(t, r.Update(Input{Jump: tick == 0}))
		for i, log := range r.logs {
			if log.body.Get().Position.X() > 17 {
				arrived[i] = true
			}
		}
	}
	expect.Under(t, "the share that is left behind the dam", r.stage.FX.VolumeIn(reservoir)/full, 0.6)
	expect.Over(t, "the logs that reach the lake", float64(len(arrived)), riverLogs/2)
}

func TestTheMinesScriptLetsTheLakeDown(t *testing.T) {
	m := openScene(t, "mine").(*mine)
	lake := components.Area{Width: 31 * mineTile, Height: 12 * mineTile}
	full := m.stage.FX.VolumeIn(lake)
	for tick := range 2400 {
		expect.NoError(t, m.Update(m.Script(tick)))
	}
	expect.Under(t, "the share that is left of the lake", m.stage.FX.VolumeIn(lake)/full, 0.1)
}
