package systems

// WCAG 2.3.1 allows six changes of brightness in a second. Light rises only on a beat and falls
// between, so two beats in a second make at most five changes, and three could make seven.
const (
	// beatGap is the least time between two beats, in seconds.
	beatGap = 0.35
	// beatWindow is the least time from one beat to the next but one.
	beatWindow = 1.05
	// latestBeat is how long before the end of its tick a beat can fall. Within that it falls when
	// it is due, whatever the tick rate. Beyond it, a hitch would bunch the beats that follow.
	latestBeat = 0.1
)

// beat is when the picture may flash. Every bolt waits for the same one, however many there are.
// It keeps to the world's time or the player's, whichever runs slower.
type beat struct {
	// wait is the seconds until the next beat may fall, and waitAfter until the one after. They go negative.
	wait, waitAfter float64
	speed           float64 // the world's seconds in one of those
}

// advance takes the seconds that have passed in the world, and for the player.
func (b *beat) advance(world, player float64) {
	passed := min(world, player)
	b.wait, b.waitAfter, b.speed = b.wait-passed, b.waitAfter-passed, 1
	if world > player {
		b.speed = world / player
	}
}

// open returns for how many of the world's seconds a beat could have fallen. It is negative if none can yet.
func (b *beat) open() float64 { return min(-b.wait*b.speed, latestBeat) }

// fall records a beat so many of the world's seconds ago.
func (b *beat) fall(ago float64) {
	ago /= b.speed
	b.wait, b.waitAfter = max(beatGap-ago, b.waitAfter), beatWindow-ago
}
