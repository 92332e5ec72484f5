package editor

import (
	"github.com/squall/squall/components"
)

// tool is what the pointer does in the scene.
type tool interface {
	// update takes a tick's input that no widget has, and may begin a gesture.
	update(e *Editor)
	draw(e *Editor, p *pen)
	help(e *Editor) string
}

// mode is a button of the tool bar. Those from waterMode to lampMode add the kind of the same number.
type mode int

const (
	selectMode mode = iota
	waterMode
	solidMode
	shelterMode
	fallMode
	springMode
	lampMode
	boltMode
	cloudMode
)

func (m mode) String() string {
	return [...]string{"Select", "Water", "Solid", "Shelter", "Fall", "Spring", "Lamp", "Bolt", "Cloud"}[m]
}

func (m mode) adds() kind {
	if m > lampMode {
		return nothing
	}
	return kind(m)
}

// stroke is how a water, a solid or a shelter is drawn.
type stroke int

const (
	rectStroke stroke = iota
	circleStroke
	polygonStroke
	paintStroke
	eraseStroke
)

func (s stroke) String() string { return [...]string{"Rect", "Circle", "Polygon", "Paint", "Erase"}[s] }

// toolbox is the tools and their settings.
type toolbox struct {
	mode   mode
	stroke stroke
	snaps  bool
	cell   float64 // the size of new cells, and the step of snapping

	selector selectTool
	boxes    boxTool
	polygons polygonTool
	painter  paintTool
	falls    fallTool
	bolts    boltTool
	clouds   brushTool
}

func usualCell(space components.Space) float64 {
	if space.Axes == components.AxesWorld3D {
		return space.UnitsPerMetre
	}
	return space.UnitsPerMetre / 2
}

func (t *toolbox) tool() tool {
	switch t.mode {
	case selectMode:
		return &t.selector
	case fallMode:
		return &t.falls
	case springMode, lampMode:
		return pointTool{}
	case boltMode:
		return &t.bolts
	case cloudMode:
		return &t.clouds
	}
	return [...]tool{&t.boxes, &t.boxes, &t.polygons, &t.painter, &t.painter}[t.stroke]
}

// resetTools drops what they have chosen or begun.
func (t *toolbox) resetTools() {
	t.selector, t.bolts, t.polygons = selectTool{}, boltTool{}, polygonTool{}
	t.clouds.down = false
}

func (e *Editor) setMode(m mode) {
	e.mode = m
	e.resetTools()
	if m >= boltMode {
		e.chosen = item{}
	}
	e.say(m.String())
}

func (e *Editor) setStroke(s stroke) {
	if !e.mode.adds().hasShape() {
		e.mode = waterMode
		if e.chosen.kind.hasShape() {
			e.mode = mode(e.chosen.kind)
		}
	}
	e.stroke = s
	e.resetTools()
	e.say(s.String())
}

// snap rounds a point of the map to the grid, or else to about a pixel.
func (e *Editor) snap(onMap components.Point, up float64) components.Point {
	if e.snaps {
		return roundedPoint(onMap, e.cell)
	}
	return roundedPoint(onMap, decade(e.camera.pixelAt(e.camera.join(onMap, up))))
}

// aim returns the snapped point of the map under the pointer, at some height. A press that misses is told so.
func (e *Editor) aim(up float64) (onMap components.Point, hit bool) {
	onMap, hit = e.camera.pick(e.in.cursor(), up)
	if !hit && e.in.Pressed {
		e.warn("that is the sky: point at the ground")
	}
	return e.snap(onMap, up), hit
}
