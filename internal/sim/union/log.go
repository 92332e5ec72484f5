package union

import (
	"slices"

	"github.com/squall/squall/internal/geom"
)

// logLength is how many changes a reader can fall behind by before it must take everything as changed.
const logLength = 1024

// shortLog is the length past which a log takes all its memory at once, so that play does not allocate it.
const shortLog = 16

// Log lists the boxes in which something has changed, so that each cache can drop just what they touch.
type Log struct {
	boxes []geom.Box
	count uint64
}

// Add records a change.
func (l *Log) Add(box geom.Box) {
	if box.Empty() {
		return
	}
	if len(l.boxes) < logLength {
		if len(l.boxes) == shortLog {
			l.boxes = slices.Grow(l.boxes, logLength-shortLog)
		}
		l.boxes = append(l.boxes, box)
	}
	l.boxes[l.count%logLength] = box
	l.count++
}

// Count returns how many there have been.
func (l *Log) Count() uint64 { return l.count }

// Read visits those after the first so many, and brings that number up to date.
func (l *Log) Read(seen *uint64, visit func(geom.Box)) {
	if l.count-*seen > logLength {
		*seen = l.count
		visit(geom.Plane())
	}
	for ; *seen < l.count; *seen++ {
		visit(l.boxes[*seen%logLength])
	}
}
