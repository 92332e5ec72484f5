package render

// DrawWeather draws what is in the air over what the target already shows.
func (v *View) DrawWeather(call Pass) error {
	pass := v.start(call)
	defer v.end()
	if err := fits(pass.Target.Bounds().Size().Add(pass.Target.Bounds().Size().Div(8))); err != nil {
		return err
	}
	if pass.Frame.Rain.Expected {
		v.prepareLightning(pass)
	}
	if pass.in3D() && v.submerged && v.depthFor == pass.lens {
		return nil
	}
	v.drawClouds(pass, true)
	v.drawLightning(pass)
	v.drawRain(pass)
	return nil
}
