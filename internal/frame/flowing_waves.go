package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/liquid"
	"github.com/squall/squall/internal/sim/wavefield"
)

// followFlow has a layer's waves find their ground again where its water is moving. Each place does so in its turn.
func (l *Layer) followFlow() {
	const sectionTicks, fieldTicks = 4, 45
	flowing, tick := l.Flowing, l.frame.Tick
	if flowing.Columns != nil {
		if version := flowing.Columns.Version(); tick%sectionTicks == 0 && version != flowing.sounded {
			flowing.sounded = version
			l.section.Spoil(geom.Plane())
		}
		return
	}
	if l.Field != nil && !l.Field.Idle() && flowing.Moving() > 0 {
		l.Field.Refresh(fieldTicks, flowing.Shallows.MovesIn)
	}
}

// soundColumns is Sound for side-on flowing water.
func (l *Layer) soundColumns(first geom.Point, cells []wavefield.Sounding) {
	within := geom.Box{Min: first.Sub(geom.Pt(0, ledgePitch)), Max: first.Add(geom.Pt(float64(len(cells))*wavefield.SectionCell, ledgePitch))}
	probe := Probe{First: first, Spacing: wavefield.SectionCell}
	l.Flowing.Columns.Each(within, func(c liquid.Column) {
		if !c.Open || math.Abs(c.Box.Min.Y-first.Y) > ledgePitch {
			return
		}
		from, to := probe.Within(Span{c.Box.Min.X, c.Box.Max.X}, len(cells))
		for i := from; i < to; i++ {
			cells[i] = wavefield.Sounding{
				Wet: true, Joined: probe.Centre(i).X-wavefield.SectionCell >= c.From,
				Depth: c.Box.Size().Y, Viscosity: l.Waters[0].Material.Viscosity, Flow: c.Speed,
			}
		}
	})
}

// addColumnWaves visits those of the two ledges round an opening's level, by their shares.
func (l *Layer) addColumnWaves(o *Opening, probe Probe, count int, add func(int, wavefield.Wave)) {
	for _, ledge := range [2]float64{o.Ledge, o.Ledge + math.Copysign(ledgePitch, o.Level-o.Ledge)} {
		share := geom.Smoothstep(ledgePitch, ledgePitch/2.0, math.Abs(o.Level-ledge))
		if share == 0 {
			continue
		}
		l.section.Sum(wavefield.Stretch{Ledge: ledge, From: o.From, To: o.To}, probe.First.X, probe.Spacing, probe.Radius, count, func(i int, w wavefield.Wave) {
			add(i, wavefield.Wave{Height: w.Height * share, Rise: w.Rise * share, Slope: w.Slope.Mul(share), Foam: w.Foam * share})
		})
	}
}

// Fall is a waterfall, in metres on the map.
type Fall struct {
	flow.Fall
	// Water gives it its material. It is nil if there is none at either end.
	Water *Water
	// Flat says that it has no height of its own, and lies along the map.
	Flat bool
	// Partings is the bodies that it parts round.
	Partings [2]Parting
}

// Parting is a body in a fall. The zero Parting is none.
type Parting struct {
	// Across is the metres from the middle of the sheet, and Share is of the seconds that its water falls for.
	Across, Share float64
	Radius        float64
}

// Height returns the metres from its lip down to its foot.
func (f *Fall) Height(space Space) float64 {
	switch {
	case space.SideOn():
		return f.Foot.Y - f.Lip.Y
	case f.Flat:
		return f.Foot.Sub(f.Lip).Len()
	}
	return f.Top - f.Bottom
}

// Seconds returns those for which its water falls.
func (f *Fall) Seconds(space Space) float64 { return math.Sqrt(2 * max(f.Height(space), 0) / Gravity) }

// Discharge returns the square metres a second that go over each metre of its lip. Side-on it is seen from the front.
func (f *Fall) Discharge() float64 { return f.Rate / (2 * f.Across.Len()) }

// At returns where the middle of its sheet is after a share of its seconds: on the map, and how high.
func (f *Fall) At(space Space, share float64) (onMap geom.Point, up float64) {
	if space.SideOn() {
		return geom.Pt(geom.Lerp(f.Lip.X, f.Foot.X, share), geom.Lerp(f.Lip.Y, f.Foot.Y, share*share)), 0
	}
	if f.Flat {
		return f.Lip.Towards(f.Foot, share*(0.35+0.65*share)), f.Top
	}
	return f.Lip.Towards(f.Foot, share), geom.Lerp(f.Top, f.Bottom, share*share)
}
