package editor

import (
	"cmp"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

// seaFields is the Sea tab.
func (r *rows) seaFields() {
	type sea = components.Sea
	index, found := r.waterPicker()
	if !found {
		return
	}
	fieldsOf(r, r.scene.Waters[index].Sea, func(s *scene.Scene) *sea { return &s.Waters[index].Sea }, []numberOf[sea]{
		{"WindSpeed", span{0, 30}, func(s *sea) *float64 { return &s.WindSpeed }},
		{"WindDirection", turn(), func(s *sea) *float64 { return &s.WindDirection }},
		{"Fetch", span{0, 100_000}, func(s *sea) *float64 { return &s.Fetch }},
		{"Height", span{0, 4}, func(s *sea) *float64 { return &s.Waves.Height }},
		{"Choppiness", span{0, 2}, func(s *sea) *float64 { return &s.Waves.Choppiness }},
		{"FoamOffset", span{-1, 1}, func(s *sea) *float64 { return &s.Waves.FoamOffset }},
		{"FoamScale", span{0, 4}, func(s *sea) *float64 { return &s.Waves.FoamScale }},
		{"Surf", span{0, 4}, func(s *sea) *float64 { return &s.Waves.Surf }},
		{"RunUp", span{0, 4}, func(s *sea) *float64 { return &s.Waves.RunUp }},
		{"Swell", span{0, 8}, func(s *sea) *float64 { return &s.Swell.Height }},
		{"Swell direction", turn(), func(s *sea) *float64 { return &s.Swell.Direction }},
	}...)
}

// skyFields is the Sky tab. A scene gets its weather at the first edit.
func (r *rows) skyFields() {
	type sky = components.Conditions
	breeze := components.Weather{Now: sky{WindSpeed: 6}}
	breeze.FillDefaults(r.scene.Space)
	fieldsOf(r, cmp.Or(r.scene.Weather, &breeze).Now, func(s *scene.Scene) *sky {
		first := breeze
		s.Weather = cmp.Or(s.Weather, &first)
		return &s.Weather.Now
	}, []numberOf[sky]{
		{"WindSpeed", span{0, 30}, func(s *sky) *float64 { return &s.WindSpeed }},
		{"WindDirection", turn(), func(s *sky) *float64 { return &s.WindDirection }},
		{"Cover", span{0, 1}, func(s *sky) *float64 { return &s.Cover }},
		{"Rain", span{0, 1}, func(s *sky) *float64 { return &s.Rain }},
		{"Snow", span{0, 1}, func(s *sky) *float64 { return &s.Snow }},
		{"Fog", span{0, 1}, func(s *sky) *float64 { return &s.Fog }},
		{"Lightning", span{0, 60}, func(s *sky) *float64 { return &s.Lightning }},
	}...)
}

// sunFields is the Sun tab.
func (r *rows) sunFields() {
	type light = components.Light
	e := r.Editor
	var times []widget
	for _, time := range []struct {
		name  string
		light light
	}{{"Day", components.Daylight()}, {"Evening", components.TimeOfDay(17.3)}, {"Dusk", components.TimeOfDay(18.2)}, {"Night", components.TimeOfDay(23)}} {
		times = append(times, widget{label: time.name, chosen: e.scene.Light == time.light, press: func() {
			e.edit("set Light", func(s *scene.Scene) { s.Light = time.light })
		}})
	}
	r.buttons(len(times), times...)
	fieldsOf(r, r.scene.Light, func(s *scene.Scene) *light { return &s.Light }, []numberOf[light]{
		{"SunElevation", span{-0.2, 1.57}, func(l *light) *float64 { return &l.SunElevation }},
		{"SunAzimuth", turn(), func(l *light) *float64 { return &l.SunAzimuth }},
		{"Wisps", span{0, 1}, func(l *light) *float64 { return &l.Wisps }},
	}...)
}
