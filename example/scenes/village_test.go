package scenes

import (
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
)

func TestVillageScriptWadesThroughNightAndEveryWeather(t *testing.T) {
	v := openScene(t, "village").(*village)
	var darkest, rain, snow, fog float64
	for tick := range 1800 {
		expect.NoError(t, v.Update(v.Script(tick)))
		now := v.stage.FX.Weather().Get().Now
		darkest, rain, snow, fog = max(darkest, v.darkness()), max(rain, now.Rain), max(snow, v.snow), max(fog, now.Fog)
	}
	_, wading := v.stage.FX.Sample(v.hero.at.Vec3(0))
	expect.Equal(t, "the hero is in the pond", wading, true)
	expect.Equal(t, "the most darkness, rain, settled snow and fog", [4]float64{darkest, rain, snow, fog}, [4]float64{1, 1, 1, components.Mist().Fog})
}

func TestStylesComeRoundToTheScenesOwn(t *testing.T) {
	stage := openScene(t, "pond").Stage()
	seen := map[components.Material]bool{}
	var last components.Material
	for range Styles() {
		expect.NoError(t, stage.NextStyle())
		stage.FX.Stores().Water.Each(func(_ store.ID, water *components.Water) { last, seen[water.Material] = water.Material, true })
	}
	expect.Equal(t, "materials", len(seen), len(Styles()))
	expect.Equal(t, "the last", last, components.Pond())
	expect.Error(t, stage.SetStyle("oil"), `there is no style "oil"`)
}
