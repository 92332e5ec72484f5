package systems

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

const (
	// shortestHull is the metres under which a body has only its wake.
	shortestHull = 1.5
	// slowestBow is the metres a second through the water at which a bow begins to throw any.
	slowestBow = 1.0
	// A stem slams a little as it goes under at the one of these metres a second, and fully at the other.
	gentleSlam, hardSlam = 0.9, 3.6
	// slamRise and slamFall are the seconds in which its spray swells and dies away.
	slamRise, slamFall = 0.12, 0.7
	maxBows            = 256
)

// listBow notes a hull that drives through the surface or slams into it, for its spray.
func (s *bodySystem) listBow(m *bodyMember, h *hull, under *column, j *journey) {
	f, slam := &s.world.frame, &m.state.slam
	perUnit, body := 1/f.Space.UnitsPerMetre, m.component
	if 2*max(h.Half.X, h.Half.Y)*perUnit < shortestHull || f.Space.SideOn() || !under.wet() || len(f.Bows) == maxBows {
		*slam = 0
		return
	}
	// A floater is carried by the waves, and what the game moves has its own way.
	through := j.along
	if body.Floats {
		through = j.through
	} else {
		through = through.Sub(under.water.Current.At(h.onMap.Sub(under.water.Origin)))
	}
	speed := min(through.Len(), 40)
	afloat := geom.Smoothstep(0.4, 0, (math.Abs(h.up-under.level-under.wave.Height/perUnit)-h.halfHeight)*perUnit)
	if h.wades {
		afloat = 1
	}
	afloat *= under.water.Fluidity()
	if afloat == 0 || speed < slowestBow && *slam < 0.01 {
		*slam = 0
		return
	}
	ahead := through.Mul(1 / max(through.Len(), 1e-9))
	reach, underWay := h.Reach(ahead), afloat*geom.Smoothstep(slowestBow, 2*slowestBow, speed)
	stem := h.onMap.Add(ahead.Mul(0.9 * reach))
	surface := frame.Home{Water: under.water}.SurfaceOver(stem)
	wave := surface.Sea(f.Space.Metres(stem.Sub(under.water.Layer.Origin)))
	_, rise := motion(f.Space, body.Velocity)
	wanted, response := geom.Smoothstep(gentleSlam, hardSlam, wave.Rise+wave.Slope.Dot(j.along)-rise), slamFall
	if wanted > *slam {
		response = slamRise
	}
	*slam += (wanted - *slam) * -math.Expm1(-j.duration/response)
	f.Bows = append(f.Bows, frame.Bow{
		Water: under.water, Serial: m.serial, At: f.Space.Metres(stem), Ahead: ahead,
		Through: ahead.Mul(speed * underWay), Slam: *slam * underWay,
		Length: 2 * reach * perUnit, Beam: 2 * min(h.Half.X, h.Half.Y) * perUnit,
		Surface: wave.Height + (under.level-under.water.Level)*perUnit,
	})
}
