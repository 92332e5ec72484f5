package systems

import "math"

// throttleMemory is the time constant over which a throttle counts, in seconds.
const throttleMemory = 0.5

// throttle bounds how many of something a world starts in a second. Past that rate it lets through a
// share by lot, so that no body or place is favoured, and nothing that shows has to be cut short.
type throttle struct {
	demand float64 // how many have asked lately
	time   float64
}

// admits takes the most in a second, and a random number from 0 to 1.
func (t *throttle) admits(now, rate, luck float64) bool {
	if now > t.time {
		t.demand, t.time = t.demand*math.Exp((t.time-now)/throttleMemory), now
	}
	t.demand++
	return luck*t.demand < rate*throttleMemory
}
