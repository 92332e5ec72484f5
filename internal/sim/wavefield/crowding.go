package wavefield

import (
	"image"
	"slices"
)

// MostBands is the cap on the disturbed area: the tiles that a world steps, counting each band.
const MostBands = 1024

// crowding keeps the disturbed area within MostBands.
type crowding struct {
	// floor is the rank under which a band has last been evicted. It is zero if there is room.
	floor float32
	ranks []float32
}

// rankOf returns what a band's loudness counts for against others.
func rankOf(kind int, loudness float32) float32 {
	const foamsWorth = 0.1 // metres of wave
	if kind == foamKind {
		return foamsWorth * loudness
	}
	return loudness
}

// review acts on a survey: quiet bands leave, loud ones wake their neighbours, and breaking crests make foam.
func (s *Solver) review() {
	for _, f := range s.fields {
		f.loudest = [Levels]float32{}
	}
	for _, b := range s.bands { // the ones that this adds are at rest
		f := b.tile.field
		for side, other := range &b.beside {
			if side != 4 && b.stirred&facing(side) != 0 && !b.evicted && (other != nil || rankOf(b.kind, b.loudest) > 2*s.floor) {
				b.neighbour(side, 0)
			}
		}
		if b.kind != foamKind {
			f.loudest[b.tile.level] = max(f.loudest[b.tile.level], b.loudest)
			f.whiten(b)
		}
	}
	for _, b := range s.bands {
		switch {
		case b.evicted:
		case b.stirred != 0 || s.step-b.wanted < 2*surveySteps:
			b.leaving = 0
		case b.leaving == 0:
			b.leaving = fadeSurveys
		}
		if b.leaving > 0 {
			b.now.scale(fading)
			b.before.scale(fading)
		}
	}
	s.releaseIf(func(b *band) bool {
		gone := b.leaving == 1
		b.leaving = max(b.leaving-1, 0)
		return gone
	})
	s.evict()
	for _, f := range s.fields {
		sum := float32(0)
		for _, loudest := range f.loudest {
			sum += loudest
		}
		f.tallest = max(2*float64(sum), 0.97*f.tallest) // a survey can miss the very top
	}
}

// quietestOf returns how many must go, of some that are near a cap, and the rank of the loudest of those.
// They begin to go short of it, since that takes time.
func quietestOf(ranks []float32, most int) (floor float32, excess int) {
	if excess = len(ranks) - most*7/8; excess <= 0 {
		return 0, 0
	}
	slices.Sort(ranks)
	return ranks[excess-1], excess
}

// evict has the quietest bands leave, if too many are staying.
func (s *Solver) evict() {
	s.ranks = s.ranks[:0]
	for _, b := range s.bands {
		if b.leaving == 0 {
			s.ranks = append(s.ranks, rankOf(b.kind, b.loudest))
		}
	}
	floor, excess := quietestOf(s.ranks, MostBands)
	if excess == 0 {
		s.floor *= 0.9
		return
	}
	s.floor = max(s.floor, floor)
	for _, b := range s.bands {
		if excess > 0 && b.leaving == 0 && rankOf(b.kind, b.loudest) <= s.floor {
			b.leaving, b.evicted, excess = fadeSurveys, true, excess-1
		}
	}
}

// bandAt returns a tile's band for waves of a height, or nil if it has none and cannot have one.
func (f *Field) bandAt(kind, level int, at image.Point, height float32) *band {
	s, rank := f.solver, rankOf(kind, height)
	if t := f.find(level, at); t != nil && t.bands[kind] != nil {
		return t.bands[kind].want(rank)
	}
	if rank != 0 && rank < s.floor || len(s.bands) >= MostBands && !s.makeRoom(rank) {
		return nil
	}
	return s.newBand(f.tileAt(level, at), kind)
}

// neighbour is bandAt for the tile on one side.
func (b *band) neighbour(side int, height float32) *band {
	if other := b.beside[side]; other != nil {
		return other.want(rankOf(b.kind, height))
	}
	return b.tile.field.bandAt(b.kind, b.tile.level, b.tile.at.Add(neighbourOffset(side)), height)
}

// want notes that a band is being disturbed. Waves of a high rank call back even one that was evicted.
func (b *band) want(rank float32) *band {
	s := b.tile.field.solver
	if b.wanted = s.step; b.evicted && rank > 2*s.floor {
		b.evicted = false
	}
	if !b.evicted {
		b.leaving = 0
	}
	return b
}

// makeRoom frees at once the quietest band that has not just been disturbed, if waves outrank it well.
func (s *Solver) makeRoom(rank float32) bool {
	if rank <= 3*s.floor {
		return false
	}
	var quietest *band
	least := rank / 3
	for _, b := range s.bands {
		if own := rankOf(b.kind, b.loudest); own < least && b.wanted < s.step-1 {
			quietest, least = b, own
		}
	}
	if quietest == nil {
		s.floor = rank / 3 // so that the next of its like does not search
		return false
	}
	s.releaseIf(func(b *band) bool { return b == quietest })
	return true
}
