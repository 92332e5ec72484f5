package scenes

import (
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

func TestVoyageCanBeWonLostAndRestarted(t *testing.T) {
	scene, err := Open("voyage", plugin.Options{OnError: func(err error) { t.Error(err) }})
	expect.NoError(t, err)
	v := scene.(*voyage)
	play := func(input func(tick int) Input) {
		for tick := 0; !v.over; tick++ {
			expect.NoError(t, v.Update(input(tick)))
		}
	}
	play(v.Script)
	t.Logf("won in %.0f s", v.elapsed)
	expect.Equal(t, "cargo left by a good helm", len(v.cargo), 0)
	expect.Equal(t, "score", v.score, 8*cargoScore+secondScore*int(lastTime-v.elapsed))

	expect.NoError(t, v.Update(Input{Click: true}))
	expect.Equal(t, "cargo and score after a restart", [2]int{len(v.cargo), v.score}, [2]int{8, 0})
	expect.Equal(t, "weather after a restart", v.stage.FX.Weather().Get().Now, components.Fair())
	v.score = 100
	play(func(int) Input {
		return Input{Move: v.helmTowards(voyageIslands()[0].Sub(flatOf(v.boat.Get().Position)))}
	})
	expect.Near(t, "seconds until the storm ends it", v.elapsed, lastTime, 0.1)
	expect.Under(t, "score after ramming an island", float64(v.score), 100)
	expect.Equal(t, "weather in the end", v.stage.FX.Weather().Get().Now, components.Tempest())
}
