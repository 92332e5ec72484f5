package components

import "image/color"

// Lake is clear, cold water that turns deep blue.
func Lake() Material {
	return Material{
		Absorption:     [3]float64{1.6, 0.58, 0.4},
		DeepColor:      color.RGBA{R: 2, G: 54, B: 96, A: 255},
		ShallowOpacity: 0.08, DeepOpacity: 0.65, OpacityDepth: 3,
		Refraction: 1, MaxRefraction: 0.3, Caustics: 0.7,
		Reflection: 1, FresnelFloor: 0.02, FresnelExponent: 3.2, ViewTilt: 0.8, Glint: 1, GlintSize: 0.04,
		Detail: 0.11, DetailSize: 14, DetailSpeed: 0.3,
		EdgeSoftness: 0.06, Foam: 0.7, FoamWidth: 0.3, FoamSize: 6, FoamColor: color.RGBA{R: 238, G: 247, B: 250, A: 255},
		Swell: 0.05, Shafts: 0.7,
	}
}

// Pond is calm and green-blue, with the bed in plain sight.
func Pond() Material {
	m := Lake()
	m.Absorption, m.DeepColor = [3]float64{1.9, 0.72, 0.66}, color.RGBA{R: 0, G: 52, B: 70, A: 255}
	m.Detail, m.DetailSize, m.DetailSpeed = 0.075, 11, 0.2
	m.Foam, m.FoamWidth, m.Swell = 0.45, 0.22, 0.03
	return m
}

// Tropical is bright turquoise over sand, with strong caustics.
func Tropical() Material {
	m := Lake()
	m.Absorption, m.DeepColor = [3]float64{0.95, 0.16, 0.11}, color.RGBA{R: 0, G: 112, B: 164, A: 255}
	m.ShallowOpacity, m.DeepOpacity, m.OpacityDepth = 0.06, 0.6, 4
	m.Caustics, m.Shafts = 0.9, 1
	m.Detail, m.DetailSpeed = 0.13, 0.4
	m.Foam, m.FoamWidth, m.Swell = 0.9, 0.5, 0.08
	return m
}

// Ocean is open sea: turquoise over sand and dark blue beyond. Give its water a Sea.
func Ocean() Material {
	m := Tropical()
	m.Absorption, m.DeepColor = [3]float64{0.9, 0.19, 0.125}, color.RGBA{R: 2, G: 66, B: 112, A: 255}
	m.ShallowOpacity, m.DeepOpacity, m.OpacityDepth = 0.04, 1, 9
	m.Caustics, m.Glint, m.GlintSize, m.Detail, m.DetailSize = 0.8, 1, 0.025, 0.09, 19
	m.Foam, m.FoamWidth, m.FoamSize = 0.95, 0.6, 19
	return m
}

// Swamp is still, murky and olive, with scum at the bank.
func Swamp() Material {
	m := Lake()
	m.Absorption, m.DeepColor = [3]float64{1.7, 1.4, 3}, color.RGBA{R: 34, G: 46, B: 20, A: 255}
	m.ShallowOpacity, m.DeepOpacity, m.OpacityDepth = 0.3, 0.85, 1.5
	m.Caustics, m.Shafts, m.Murk = 0.15, 0.3, 0.6
	m.Reflection, m.Glint = 0.75, 0.5
	m.Detail, m.DetailSize, m.DetailSpeed = 0.045, 9, 0.08
	m.Foam, m.FoamWidth, m.FoamColor, m.Swell = 0.8, 0.8, color.RGBA{R: 128, G: 150, B: 66, A: 255}, 0.015
	return m
}

// Ice is frozen: pale, glassy and still.
func Ice() Material {
	m := Lake()
	m.Absorption, m.DeepColor = [3]float64{0.9, 0.38, 0.26}, color.RGBA{R: 118, G: 172, B: 200, A: 255}
	m.ShallowOpacity, m.DeepOpacity, m.OpacityDepth = 0.4, 0.7, 2
	m.Caustics, m.Shafts, m.FresnelFloor, m.GlintSize = 0.2, 0.3, 0.06, 0.09
	m.Detail, m.DetailSize, m.DetailSpeed = 0.035, 20, 0
	m.Foam, m.FoamWidth, m.Swell, m.Viscosity = 0.85, 0.7, 0, 1
	return m
}
