package render

// DrawWeather draws what is in the air over what the target already shows.
func (v *View) DrawWeather(call Pass) {
	pass := v.start(call)
	defer v.end()
	if pass.Frame.Rain.Expected {
		v.prepareLightning(pass)
	}
	if pass.in3D() && v.submerged && v.depthFor == pass.lens {
		return
	}
	v.drawClouds(pass, true)
	v.drawLightning(pass)
	v.drawRain(pass)
}
