package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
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
