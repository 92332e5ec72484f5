package plugin_test

import (
	"sync"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

// docs/browser.md has a game warm its cache in Draw while a goroutine adds its water.
func TestACacheCanBeWarmedWhileSeasAreAdded(t *testing.T) {
	var shared plugin.Cache
	defer shared.Close()
	sea, at := c.Water{Shape: c.Everywhere(), Sea: c.Sea{WindSpeed: 9}}, c.Vec{3, 0, 4}
	want, _ := newStage(t, in3D(), sea).Sample(at)
	var heights [3]float64
	var loading sync.WaitGroup
	for i := range heights {
		loading.Go(func() {
			fx, err := plugin.New(&plugin.Options{Space: c.World3D(1), Cache: &shared})
			if err == nil {
				_, err = fx.AddWater(sea)
			}
			if err != nil {
				t.Error(err)
				return
			}
			got, _ := fx.Sample(at)
			heights[i] = got.Height
		})
	}
	for range 24 { // as far as the sea's loops
		shared.Warm()
	}
	loading.Wait()
	expect.Equal(t, "heights", heights, [3]float64{want.Height, want.Height, want.Height})
}
