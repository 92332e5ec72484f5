package components

import (
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/ocean"
)

// History is what past winds and currents have left in a sea. A captured scene holds it, so that
// another world at the same time on the clock has the same waves. It is immutable and cheap to copy.
type History struct{ historyBox }

type historyBox = opaque.Box[*ocean.History]
