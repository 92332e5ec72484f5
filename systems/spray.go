package systems

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

const (
	// leastSpray is the strength under which a splash throws nothing.
	leastSpray = 0.2
	// sprayRate is the most sprays of strength 1 that a world starts in a second. Stronger ones have better odds.
	sprayRate = 120
	// maxSprays bounds those of one water.
	maxSprays = 256
	// crownReach is the metres that a side-on spray of size 1 stays within.
	crownReach = 3

	// A splash is lost in a spray of size 1 if it lands within so many metres and seconds of it, and
	// is at most mergeSize times as large.
	mergeReach, mergeTime, mergeSize = 0.35, 0.2, 1.3
	// mergeCandidates is how many of a water's latest sprays are tried.
	mergeCandidates = 8
)

// spray records what a splash throws into the air, and side-on the air that it drives under.
func (s *rippleSystem) spray(event splash, home mooring, water *frame.Water, strength float64) {
	if strength < leastSpray {
		return
	}
	f := &s.world.frame
	spray := frame.Spray{Centre: home.local, Start: event.time, Size: math.Cbrt(strength), Seed: s.sprayRandom.Uint64()}
	if len(water.Sprays) == maxSprays || isLost(&spray, water.Sprays) {
		return
	}
	if !s.world.sprayThrottle.admits(f.Time, sprayRate*spray.Pace(), hash.Key(spray.Seed).Float(0)) {
		return
	}
	if !f.Space.SideOn() {
		onMap := home.local.Mul(f.Space.UnitsPerMetre).Add(water.Origin)
		surface := frame.Home{Water: water, Pool: home.pool}.SurfaceOver(onMap)
		spray.Height = surface.Sea(f.Space.Metres(onMap.Sub(water.Layer.Origin))).Height + (water.LevelAt(onMap)-water.Level)/f.Space.UnitsPerMetre
	} else if !fitCrown(f, water, &spray) {
		return
	}
	water.Sprays = append(water.Sprays, spray)
}

// isLost reports whether a splash lands in a young spray, where it would not be seen.
func isLost(next *frame.Spray, sprays []frame.Spray) bool {
	for i := max(len(sprays)-mergeCandidates, 0); i < len(sprays); i++ {
		old := &sprays[i]
		gap, reach := next.Centre.Sub(old.Centre), mergeReach*old.Size
		if gap.Dot(gap) < reach*reach && next.Size < mergeSize*old.Size && next.Start-old.Start < mergeTime*old.Pace() {
			return true
		}
	}
	return false
}

// fitCrown measures the room that a side-on spray has, and starts its plume. It reports whether there is a surface.
func fitCrown(f *frame.Frame, water *frame.Water, spray *frame.Spray) bool {
	surface, wet, found := water.SurfaceAt(spray.Centre)
	if !found {
		return false
	}
	reach, at := crownReach*spray.Size, f.Space.Metres(wet.Sub(water.Layer.Origin))
	opening, room := &surface.Opening, surface.RoomAround(wet, plumeReach)
	sunk := at.Y - opening.Level // a tide may have risen over the shape
	spray.Room = geom.Box{
		Min: geom.Pt(max(opening.From-at.X, -reach), sunk-f.Clearance(wet, geom.Pt(0, -1), sunk+reach)),
		Max: geom.Pt(min(opening.To-at.X, reach), sunk+room.Max.Y),
	}
	room.Box = room.Move(geom.Pt(0, sunk))
	addPlume(f, water, plumeUnder(spray, room))
	return true
}

// expireSprays drops the sprays and the plumes that are over.
func expireSprays(water *frame.Water, now float64) {
	water.Sprays = slices.DeleteFunc(water.Sprays, func(spray frame.Spray) bool { return now-spray.Start > spray.Life() })
	water.Plumes = slices.DeleteFunc(water.Plumes, func(plume frame.Plume) bool { return now-plume.Start > plume.Life() })
}
