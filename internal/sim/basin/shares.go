package basin

import (
	"cmp"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// BlendReach is the metres on each side of a join over which two waters blend.
	BlendReach = 1
	// mostSeams is the edges near a point past which there is no blend.
	mostSeams = 4096
)

// Share is the part that a member has in the water at a point. The weights there add up to one.
type Share struct {
	Member int
	Weight float64

	cover    float64 // its weight if nothing lay over it
	fromSeam float64 // to its nearest, in reaches
	sharp    bool    // that one is
}

// SharesAt returns the shares at a point of a member, from the top down. The next call overwrites them.
func (b *Basin) SharesAt(p geom.Point, holder int) []Share {
	near := geom.Box{Min: p, Max: p}.Grow(BlendReach * b.perMetre)
	var seams []union.Edge
	if b.othersNear(near, holder) && b.Wet().Trace(&b.probe.edges, near, mostSeams) {
		seams = b.probe.edges.Seams
	}
	return b.sharesAmong(&b.probe, seams, p, holder, b.set.Gap)
}

func (b *Basin) othersNear(box geom.Box, member int) (found bool) {
	b.Shapes().Each(box, func(other int) bool {
		found = other != member
		return !found
	})
	return found
}

// sharesAmong takes the seams near p. A sharp seam blends over sharpReach.
func (b *Basin) sharesAmong(with *probe, seams []union.Edge, p geom.Point, holder int, sharpReach float64) []Share {
	with.shares = append(with.shares[:0], Share{Member: holder, Weight: 1, fromSeam: 1})
	for i := range seams {
		seam, reach := &seams[i], BlendReach*b.perMetre
		sharp := b.members[seam.Owner].Sharp || b.members[seam.Other].Sharp || b.members[holder].Sharp
		if sharp {
			reach = sharpReach
		}
		if gap := seam.Closest(p).Sub(p); gap.Dot(gap) < reach*reach {
			with.shareOf(seam.Other)
			if own := with.shareOf(seam.Owner); gap.Len()/reach < own.fromSeam {
				own.fromSeam, own.sharp = gap.Len()/reach, sharp
			}
		}
	}
	if b.summary.surveyed && b.members[holder].Depth.bed != nil {
		b.Wet().Each(geom.Box{Min: p, Max: p}, func(under int) bool {
			with.shareOf(under)
			return len(with.shares) < 8
		})
	}
	if len(with.shares) > 1 {
		b.weigh(with.shares, p, holder)
	}
	return with.shares
}

func (w *probe) shareOf(member int) *Share {
	for i := range w.shares {
		if w.shares[i].Member == member {
			return &w.shares[i]
		}
	}
	w.shares = append(w.shares, Share{Member: member, fromSeam: 1})
	return &w.shares[len(w.shares)-1]
}

// weigh lets each member, from the top down, take its cover out of what is left.
func (b *Basin) weigh(shares []Share, p geom.Point, holder int) {
	slices.SortFunc(shares, func(x, y Share) int { return cmp.Compare(y.Member, x.Member) })
	left := 1.0
	for i := range shares {
		s := &shares[i]
		inside := s.fromSeam
		if s.Member != holder && !b.Wet().MemberHolds(s.Member, p) {
			inside = -inside
		}
		// A sharp edge is found again between nodes, which needs a straight ramp.
		if s.cover = (inside + 1) / 2; !s.sharp {
			s.cover = geom.Smoothstep(-1, 1, inside)
		}
		s.Weight = min(s.cover, left)
		left -= s.Weight
	}
	for i := range shares {
		shares[i].Weight /= 1 - left
	}
}
