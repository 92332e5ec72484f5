package editor

import (
	"fmt"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

const idleSpring = "No flowing water reaches this spring, so it does nothing. Put it in a water that Flows."

// createSpring has the water that it is put in flow, in the same step, since it would be inert otherwise.
func (e *Editor) createSpring(at components.Vec) {
	if !e.create(spring, func(s *scene.Scene) { s.Springs = append(s.Springs, components.Spring{Position: at, Rate: 0.5}) }) || e.flowsAt(at) {
		return
	}
	if still := e.stillWaterFor(at); still.kind == water {
		if !e.letFlow(still, fmt.Sprintf("added a spring, and set Flows on %v for it", still)) {
			e.warn(fmt.Sprintf("added a spring, but it does nothing, since Flows on %v was %s", still, e.status))
		}
	} else {
		e.warn("added a spring, but it is in no water: it does nothing until a water that Flows reaches it")
	}
}

func (e *Editor) letFlow(still item, status string) bool {
	return e.edit(status, func(s *scene.Scene) { s.Waters[still.index].Flows = true })
}

// flowsAt asks the world whether a spring would have anywhere to pour.
func (e *Editor) flowsAt(at components.Vec) bool { return e.fx.Pour(at, 0) == nil }

// stillWaterFor returns the water that a spring is in, or side-on over, if that does not flow.
func (e *Editor) stillWaterFor(at components.Vec) item {
	onMap, _ := e.camera.split(at)
	isStill := func(it item) bool { return it.kind == water && !e.scene.Waters[it.index].Flows }
	if in := e.topmost(func(it item) bool { return isStill(it) && e.holds(it, onMap) }); in.kind == water || !e.camera.sideOn() {
		return in
	}
	return e.topmost(func(it item) bool {
		if !isStill(it) || e.figureOf(it).form == endless {
			return false
		}
		b := boxAround(e.extentOf(it)...)
		return b.low[0] <= onMap[0] && onMap[0] <= b.high[0] && onMap[1] <= b.high[1]
	})
}
