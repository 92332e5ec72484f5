// Package budget keeps the total size of a world's or a scene's components within stated limits, so
// that a few lines of a file cannot ask for more memory than any game needs.
package budget

import (
	"fmt"
	"strings"

	"github.com/squall/squall/internal/check"
)

// The most that one world or scene holds.
const (
	MaxGridBytes = 1 << 30
	MaxPieces    = 1 << 24
	MaxSegments  = 8_000_000
	MaxWaters    = 1 << 16
	MaxSolids    = 1 << 16
	MaxBolts     = 1 << 16
	MaxClouds    = 256
)

// Cost is the size of something. Where it is shared, its address stands for it, and it counts once.
type Cost struct {
	GridBytes int
	// Pieces measures outlines. One is a stretch of water along a row of a grid, which takes 12 bytes.
	Pieces                        int
	Segments                      int
	Waters, Solids, Bolts, Clouds int
}

// Costs is those of the shared parts of one value. Any may be nil.
type Costs [3]*Cost

func (c *Cost) add(other *Cost, times int) {
	c.GridBytes += times * other.GridBytes
	c.Pieces += times * other.Pieces
	c.Segments += times * other.Segments
	c.Waters += times * other.Waters
	c.Solids += times * other.Solids
	c.Bolts += times * other.Bolts
	c.Clouds += times * other.Clouds
}

// Check returns an error if a total is past a limit. The names are of what brought it there.
func (c *Cost) Check(names ...string) error {
	for _, limit := range [...]struct {
		total, most int
		unit, mend  string
	}{
		{(c.GridBytes + 1<<20 - 1) >> 20, MaxGridBytes >> 20, "MiB of grids", "use smaller images, or the same ones"},
		{c.Pieces, MaxPieces, "outline pieces", "use smoother or smaller shapes, or the same ones"},
		{c.Segments, MaxSegments, "bolt segments", "lower Fractal.Depth or Fractal.Forks, or use fewer bolts"},
		{c.Waters, MaxWaters, "waters", "make one water of many pools"},
		{c.Solids, MaxSolids, "solids and shelters", "make one of many tiles"},
		{c.Bolts, MaxBolts, "bolts", "give one Lightning many shapes"},
		{c.Clouds, MaxClouds, "clouds", "use fewer and wider ones"},
	} {
		if limit.total > limit.most {
			problem := fmt.Sprintf("brings the total to %d %s, and the most is %d", limit.total, limit.unit, limit.most)
			return check.Fault(strings.TrimSuffix(strings.Join(names, "."), "."), problem, limit.mend)
		}
	}
	return nil
}

// Claim is what one component needs. The zero Claim is nothing.
type Claim struct {
	Of, Field string // the component, and the field that Own comes from
	Own       Cost
	shared    [5]share
	fields    int
}

type share struct {
	field string
	costs Costs
}

// Share adds the costs of a field's value.
func (c *Claim) Share(field string, costs Costs) {
	c.shared[c.fields] = share{field, costs}
	c.fields++
}

// Ledger totals claims. Its zero value is empty and ready.
type Ledger struct {
	total Cost
	users map[*Cost]int
}

// Take adds a claim, or returns an error and changes nothing.
func (l *Ledger) Take(claim *Claim) error { return l.Exchange(&Claim{}, claim) }

// Release gives back a claim that was taken.
func (l *Ledger) Release(claim *Claim) { _ = l.count(claim, -1) }

// Exchange puts one claim in place of another, or returns an error and changes nothing.
func (l *Ledger) Exchange(old, next *Claim) error {
	l.Release(old)
	err := l.count(next, 1)
	if err != nil {
		l.Release(next)
		_ = l.count(old, 1) // it fitted before
	}
	return err
}

// count adds all of a claim or takes it away, and returns the first limit that was passed.
func (l *Ledger) count(claim *Claim, times int) (err error) {
	add := func(field string, cost *Cost) {
		l.total.add(cost, times)
		if err == nil && times > 0 {
			err = l.total.Check(claim.Of, field)
		}
	}
	add(claim.Field, &claim.Own)
	for _, value := range claim.shared[:claim.fields] {
		for _, cost := range value.costs {
			if cost != nil && l.use(cost, times) {
				add(value.field, cost)
			}
		}
	}
	return err
}

// use counts a user of something shared in or out, and reports whether it is the first or the last.
func (l *Ledger) use(cost *Cost, times int) bool {
	if l.users == nil {
		l.users = map[*Cost]int{}
	}
	before := l.users[cost]
	if before+times == 0 {
		delete(l.users, cost)
		return true
	}
	l.users[cost] = before + times
	return before == 0
}
