package components

import "github.com/squall/squall/internal/ocean"

// History is what past winds and currents have left in a sea. A captured scene holds it, so that
// another world at the same time on the clock has the same waves. It is immutable and cheap to copy.
type History ocean.Held
