package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/store"
)

// ContactKind tells entering from leaving.
type ContactKind int

// The kinds of contact. For each body they alternate, starting with Enter.
const (
	Enter ContactKind = iota + 1
	Exit
)

// Contact is a body entering or leaving a water.
type Contact struct {
	Kind        ContactKind
	Body, Water store.ID
	Position    components.Vec // of the body's centre at that moment, in the game's units
	// Speed is in metres a second. It is zero, and nothing splashes, if the body was added,
	// teleported or removed, if it passed from one water into another, or if the water changed around it.
	Speed float64
}

// Contacts returns what happened during the last Update. The next one overwrites the slice.
func (w *World) Contacts() []Contact { return w.bodies.contacts }
