package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
)

// lampSystem lists the lamps that shine.
type lampSystem struct {
	tracker tracker[components.Lamp, struct{}]
}

// AddLamp adds a light for water to reflect, which shows from the next Update.
func (w *World) AddLamp(lamp components.Lamp) (Handle[components.Lamp], error) {
	return w.lamps.tracker.add(lamp, lamp.Validate())
}

func (s *lampSystem) init(w *World) { s.tracker.init(w, w.stores.Lamp, nil) }

func (s *lampSystem) update(f *frame.Frame) {
	f.Lamps = f.Lamps[:0]
	s.tracker.gather(func(*member[components.Lamp, struct{}]) {})
	for _, m := range s.tracker.members {
		if lamp := m.component; s.tracker.passes(m, lamp.Validate()) && lamp.Color.R|lamp.Color.G|lamp.Color.B != 0 {
			f.Lamps = append(f.Lamps, frame.Lamp{At: f.Space.Upright(lamp.Position), Color: lamp.Color, Radius: lamp.Radius})
		}
	}
}
