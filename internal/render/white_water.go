package render

import (
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/render/ocean"
	"github.com/squall/squall/internal/render/perspective"
	"github.com/squall/squall/internal/render/spray"
	"github.com/squall/squall/internal/render/water"
)

// whiteWater finds a look's breakers and spray in 3D. On a sea that takes another core, while the surface is drawn.
// It reads the coast, the basin and the solids, so nothing may do so until it is done.
type whiteWater struct {
	ocean  *ocean.Pass
	spray  *spray.Pass
	errand *parallel.Errand

	draw    water.Draw
	sprays  bool
	crests  *ocean.Crests // nil if none were looked for
	sprayed geom.Box
}

func newWhiteWater(ocean *ocean.Pass, spray *spray.Pass) *whiteWater {
	w := &whiteWater{ocean: ocean, spray: spray}
	w.errand = parallel.NewErrand(w.find)
	return w
}

func (w *whiteWater) begin(look *perspective.Placement, wanted bool) {
	if w.crests, w.sprayed = nil, geom.Nowhere(); !wanted || !look.Over {
		return
	}
	w.draw = look.Draw
	if w.sprays = w.spray.Begin(&w.draw); look.Water.Sea.Active() {
		w.errand.Start()
	} else {
		w.find()
	}
}

func (w *whiteWater) find() {
	if w.crests = w.ocean.Crests(&w.draw); w.sprays {
		w.sprayed = w.spray.Gather(w.crests)
	}
	w.draw = water.Draw{}
}

// shadeOver draws a look from over it, and what stands on it.
func (v *View) shadeOver(w *perspective.Placement, surface *perspective.Surface, mirror gpu.Layer) {
	found := v.whiteWater
	v.perspective.PrepareOver(w, surface)
	found.errand.Wait()
	v.perspective.ShadeOver(w, surface, mirror, found.sprayed)
	if found.crests != nil {
		v.perspective.DrawLips(w, surface, found.crests)
	}
	if !found.sprayed.Empty() {
		program := v.spray.Load(&w.Draw)
		w.BindClearance(program, surface, w.Canvas)
		v.spray.Draw(program, w.Canvas)
		if depth := v.perspective.WeatherDepth(); depth.Image != nil {
			w.BindClearance(program, surface, depth)
			v.spray.DrawCover(program, depth)
		}
	}
	v.perspective.Finish(w)
}

// drawFlatSpray draws that of each of a layer's looks, from above.
func (v *View) drawFlatSpray(d *water.Draw) {
	for _, d.Water = range d.Layer.Looks {
		if v.spray.Begin(d) && !v.spray.Gather(v.ocean.Crests(d)).Empty() {
			v.spray.Draw(v.spray.Load(d), d.Port.Canvas())
		}
	}
}
