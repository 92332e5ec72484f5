package systems_test

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

// peer is a server or a client, with a sea that breaks on a beach.
type peer struct {
	*fixture
	sea systems.Handle[c.Water]
}

func newPeer(t *testing.T, clock float64, water c.Water) peer {
	options := metres()
	options.Clock = clock
	f := newFixture(t, options)
	return peer{f, f.water(water)}
}

// shoreline is beach, small enough to be quick to survey.
func shoreline(sea c.Sea) c.Water {
	return c.Water{Shape: c.Rect(-10, 0, 170, 60), Sea: sea, Depth: c.DepthFunc(c.Area{X: -10, Width: 170, Height: 60}, 2, func(x, _ float64) float64 { return x / 12 })}
}

// apart is the greatest difference in height, from the swash out to open water.
func apart(a, b *fixture) (worst float64) {
	for _, p := range scattered(400, 1) {
		x, y := 150*p[0]*p[0]-2, 10+40*p[1]
		worst = max(worst, math.Abs(a.at(x, y).Height-b.at(x, y).Height))
	}
	return worst
}

func (p peer) joinByScene() *fixture {
	var captured scene.Scene
	captured.Capture(p.World)
	text, err := captured.Text()
	expect.NoError(p.t, err)
	received, err := scene.Load(fstest.MapFS{"a.json": {Data: text}}, "a.json")
	expect.NoError(p.t, err)
	client := newFixture(p.t, systems.Options{Space: received.Space, Clock: p.Time()})
	_, err = received.AddTo(client.World)
	expect.NoError(p.t, err)
	return client
}

// pasts are what may have happened to a sea. Each takes 6 seconds or less to happen.
func pasts(t *testing.T) map[string]func(peer) {
	return map[string]func(peer){
		"nothing":         func(peer) {},
		"a gust":          func(p peer) { p.sea.Get().Sea.WindSpeed = 13 },
		"a sudden turn":   func(p peer) { p.sea.Get().Sea.WindDirection = -2 },
		"a stream":        func(p peer) { p.sea.Get().Current = c.Stream(c.Point{0.7, -1.3}) },
		"depth and fetch": func(p peer) { p.sea.Get().Sea.Depth, p.sea.Get().Sea.Fetch = 8, 9000 },
		"seed and height": func(p peer) { p.sea.Get().Sea.Seed, p.sea.Get().Sea.Waves.Height = 5, 0.6 },
		"a swell":         func(p peer) { p.sea.Get().Sea.Swell = c.Swell{Height: 1.2, Period: 9, Direction: 2} },
		"a calm":          func(p peer) { p.sea.Get().Sea.WindSpeed = 0 },
		"a squall":        func(p peer) { expect.NoError(t, p.SetWeather(c.Conditions{WindSpeed: 16, WindDirection: 2.5}, 5.55)) },
	}
}

func TestTickRatesAgree(t *testing.T) {
	for name, happen := range pasts(t) {
		var peers []peer
		for range 3 {
			p := newPeer(t, 86400, shoreline(c.Sea{WindSpeed: 8}))
			p.run(1, 10)
			happen(p)
			peers = append(peers, p)
		}
		for range 8 {
			peers[0].run(3, 144)
			peers[1].run(3, 10)
			peers[2].Update(3)
			expect.Under(t, name+": 144 and 10 ticks a second", apart(peers[0].fixture, peers[1].fixture), 0.002)
			expect.Under(t, name+": a hitch", apart(peers[0].fixture, peers[2].fixture), 0.01)
		}
	}
}

// Here the two see different winds, by half a tick's worth on average, and must not drift apart for it.
func TestTickRatesAgreeWhileTheGameSteersTheWind(t *testing.T) {
	var worlds [2]*fixture
	for i, rate := range []float64{30, 60} {
		p := newPeer(t, 0, shoreline(c.Sea{WindSpeed: 8}))
		for range int(100 * rate) {
			p.sea.Get().Sea.WindSpeed, p.sea.Get().Sea.WindDirection = 8+2*math.Sin(p.Time()/9), p.Time()/50
			p.sea.Get().Current = c.Stream(c.Point{math.Sin(p.Time() / 30)})
			p.Update(1 / rate)
		}
		worlds[i] = p.fixture
	}
	expect.Under(t, "gap", apart(worlds[0], worlds[1]), 0.03)
}

func TestTheClockIsEnoughOnceTheWindHasHeld(t *testing.T) {
	for name, happen := range pasts(t) {
		server := newPeer(t, 5000, shoreline(c.Sea{WindSpeed: 8}))
		server.run(7, 10)
		happen(server)
		server.run(6+40, 10)
		client := newPeer(t, server.Time(), *server.sea.Get())
		if weather := server.Weather().Get(); weather != nil {
			expect.NoError(t, client.SetWeather(weather.Now, 0))
		}
		expect.Under(t, name+": on joining", apart(server.fixture, client.fixture), 1e-4)
		server.run(30, 10)
		client.run(30, 25)
		expect.Under(t, name+": later", apart(server.fixture, client.fixture), 1e-4)
	}
}

func TestACapturedSceneIsEnoughAtAnyTime(t *testing.T) {
	for name, happen := range pasts(t) {
		server := newPeer(t, 5000, shoreline(c.Sea{WindSpeed: 8}))
		server.run(7, 10)
		happen(server)
		for _, wait := range []float64{0, 1.5, 4} {
			server.run(wait, 10)
			client := server.joinByScene()
			expect.Under(t, name+": on joining", apart(server.fixture, client), 1e-9)
			server.run(5, 10)
			client.run(5, 10)
			expect.Under(t, name+": later", apart(server.fixture, client), 1e-9)
		}
		client := server.joinByScene()
		for _, w := range []*fixture{server.fixture, client} {
			expect.NoError(t, w.SetWeather(c.Overcast(), 0))
			w.run(1, 10)
		}
		expect.Under(t, name+": after new weather in the tick of joining", apart(server.fixture, client), 1e-9)
	}
}

func TestTheLastBitsOfAParameterDoNotMatter(t *testing.T) {
	for _, clock := range []float64{0, 30 * 86400} {
		for _, wind := range []float64{4.1, 7.3, 9.7, 12.9} {
			open := func(round func(float64) float64, turns float64) *fixture {
				water := shoreline(c.Sea{WindSpeed: round(wind), WindDirection: round(wind/7) + 2*math.Pi*turns, Fetch: round(61234.567), Depth: round(23.4)})
				water.Current = c.Stream(c.Point{round(0.3), round(-0.1)})
				return newPeer(t, clock, water).fixture
			}
			exact, sent := open(func(x float64) float64 { return x }, 0), open(func(x float64) float64 { return float64(float32(x)) }, -1)
			expect.Under(t, "gap after a trip through float32 and a whole turn", apart(exact, sent), 0.002)
		}
	}
}

func TestTheSeaIsContinuousInEachParameter(t *testing.T) {
	for name, vary := range map[string]func(*c.Sea, float64){
		"direction": func(s *c.Sea, x float64) { s.WindDirection = 0.5*x - 0.25 },
		"depth":     func(s *c.Sea, x float64) { s.Depth = 10 + 2*x },
		"speed":     func(s *c.Sea, x float64) { s.WindSpeed = 8 + 4*x },
	} {
		var first, last []systems.Sample
		points, moved := scattered(30, 1e6), 0.0
		for x := 0.0; x < 1; x += 0.001 {
			sea := c.Sea{WindSpeed: 8}
			vary(&sea, x)
			now := newPeer(t, 1e6, windy(sea)).SampleAll(points, nil)
			if first == nil {
				first = now
			}
			for i := range last {
				expect.Near(t, name+": height after a thousandth of the range", now[i].Height, last[i].Height, 0.025)
				moved = max(moved, math.Abs(now[i].Height-first[i].Height))
			}
			last = now
		}
		expect.Over(t, name+": change over the whole range", moved, 0.5)
	}
}

func TestNoChangeMakesTheSurfaceJump(t *testing.T) {
	for name, happen := range pasts(t) {
		p, points := newPeer(t, 1e6, shoreline(c.Sea{WindSpeed: 8})), []c.Vec{{5, 30}, {14, 20}, {140, 30}}
		p.Update(0.01)
		happen(p)
		for range 8000 {
			before := p.SampleAll(points, nil)
			p.Update(0.005)
			for i, now := range p.SampleAll(points, nil) {
				expect.Near(t, name+": height 5 ms on", now.Height, before[i].Height, 0.06)
			}
		}
	}
}

func TestAStreamCarriesTheWaves(t *testing.T) {
	flowing := windy(c.Sea{WindSpeed: 6})
	flowing.Current = c.Stream(c.Point{1.3, -0.4})
	still, carried := newPeer(t, 100, windy(flowing.Sea)), newPeer(t, 100, flowing)
	for _, p := range scattered(50, 200) {
		expect.Near(t, "height", carried.at(p[0]+130, p[1]-40).Height, still.at(p[0], p[1]).Height, 1e-3)
	}
}

func TestWeatherAndItsBoltsAgree(t *testing.T) {
	play := func(clock, rate float64, weather c.Weather) (states []c.Weather, claps []string) {
		w := newFixture(t, systems.Options{Space: c.World3D(1), Clock: clock, Seed: 3}, endless())
		added(t, w.AddWeather, weather)
		for second := clock; second < 60; second++ {
			states = append(states, *w.Weather().Get())
			for range int(rate) {
				w.Splash(c.Vec{}, 1) // each has its own splashes
				w.Update(1 / rate)
				for _, clap := range w.Thunder() {
					if second >= 35 {
						claps = append(claps, fmt.Sprintf("%.0f %.3f %v", second, clap.Position, clap.Again))
					}
				}
			}
		}
		return states, claps
	}
	weather := c.Weather{Now: c.Calm(), Next: c.Tempest(), Remaining: 40}
	slow, slowClaps := play(0, 10, weather)
	fast, fastClaps := play(0, 60, weather)
	for i := range slow {
		expect.Near(t, "rain", slow[i].Now.Rain, fast[i].Now.Rain, 1e-9)
	}
	_, lateClaps := play(30, 24, fast[30])
	expect.Over(t, "claps", float64(len(fastClaps)), 8)
	expect.Equal(t, "claps at another rate", fmt.Sprint(slowClaps), fmt.Sprint(fastClaps))
	expect.Equal(t, "claps of a late joiner", fmt.Sprint(lateClaps), fmt.Sprint(fastClaps))
}
