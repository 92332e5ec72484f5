package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/flat"
	"github.com/squall/squall/internal/render/ripple"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/internal/testutil/ringload"
	"github.com/squall/squall/systems"
)

// waves runs the ripple pass alone, and returns a reader of the slope and height at each pixel.
func (s *stage) waves(camera geom.Affine) func(x, y int) (geom.Point, float64) {
	shading, ripples := flat.NewPass(programs, &gpu.Scratch{}, nil), ripple.NewPass(programs, &gpu.Scratch{})
	defer shading.Close()
	defer ripples.Close()
	port := viewport.New(s.target, s.frame, from(camera).Settings)
	area, _ := flat.Place(&port, s.frame, s.frame.Layers[0])
	layer := shading.Surface(&area).Rings
	ripples.DrawFlat(&area.Draw, layer)
	picture := gputest.Read(layer.Image)
	return func(x, y int) (geom.Point, float64) {
		texel := picture.RGBAAt(x-area.Pixels.Min.X, y-area.Pixels.Min.Y)
		scale := 32 * math.Pow(float64(texel.A)/255, 4) / 127
		return geom.Pt(float64(texel.R)-128, float64(texel.G)-128).Mul(scale), (float64(texel.B) - 128) * scale / 4
	}
}

// articleHeight is the article's formula, at a point in metres.
func articleHeight(ripples []components.Ripple, perMetre, time float64, p geom.Point) float64 {
	sum := 0.0
	for _, r := range ripples {
		age := time - r.Start
		if x := math.Hypot(p.X-r.Centre[0]/perMetre, p.Y-r.Centre[1]/perMetre) - age*r.Speed; math.Abs(x) < 6*r.Width {
			sum += math.Sin(x*r.Frequency) * r.Amplitude * math.Exp(-x*x/(r.Width*r.Width)) * (1 - age/r.Lifetime)
		}
	}
	return sum
}

// rippleError returns the relative RMS errors of the drawn height and slope.
func rippleError(t *testing.T, ripples []components.Ripple, perMetre, time float64, camera geom.Affine, size image.Point) (height, slope float64) {
	t.Helper()
	s := newStage(t, systems.Options{Space: components.TopDown(perMetre), Clock: time}, components.Water{Shape: components.Everywhere()}, size.X, size.Y)
	for _, each := range ripples {
		expect.NoError(t, s.AddRipple(each))
	}
	s.Update(0)
	drawn, toMetres := s.waves(camera), camera.Inverse().Then(geom.Scale(1/perMetre))
	var heightPower, slopePower float64
	for i := 0; i < size.X*size.Y; i += 3 {
		const step = 1e-6
		x, y := i%size.X, i/size.X
		p := toMetres.Apply(geom.Pt(float64(x)+0.5, float64(y)+0.5))
		want := articleHeight(ripples, perMetre, time, p)
		wantSlope := geom.Pt(articleHeight(ripples, perMetre, time, p.Add(geom.Pt(step, 0)))-want,
			articleHeight(ripples, perMetre, time, p.Add(geom.Pt(0, step)))-want).Mul(1 / step)
		gotSlope, got := drawn(x, y)
		miss := gotSlope.Sub(wantSlope)
		height, heightPower = height+(got-want)*(got-want), heightPower+want*want
		slope, slopePower = slope+miss.Dot(miss), slopePower+wantSlope.Dot(wantSlope)
	}
	return math.Sqrt(height / heightPower), math.Sqrt(slope / slopePower)
}

func TestCrossingRingsMatchAFloat64Sum(t *testing.T) {
	turned := geom.Translate(geom.Pt(-100, -100)).Then(geom.Rotate(0.7)).Then(geom.Translate(geom.Pt(100, 100)))
	for _, test := range []struct {
		name         string
		screenHeight float64
		camera       geom.Affine
	}{
		{"720p", 720, geom.Identity()},
		{"1080p", 1080, geom.Identity()},
		{"full resolution", 480, geom.Identity()},
		{"turned", 720, turned},
		{"squashed and flipped", 720, turned.Then(geom.Affine{X: geom.Pt(1.6, 0.3), Y: geom.Pt(0, -0.9), Origin: geom.Pt(-40, 160)})},
	} {
		t.Run(test.name, func(t *testing.T) {
			// The benchmark's rings, crowded into a corner of its screen so that they cross.
			size, ripples := image.Pt(250, 200), make([]components.Ripple, 64)
			for i := range ripples {
				ripples[i] = ringload.Ripple(i, len(ripples), geom.Pt(250, 200))
			}
			height, slope := rippleError(t, ripples, test.screenHeight/ringload.ScreenMetres, ringload.Lifetime, test.camera, size)
			t.Logf("RMS error: height %.2f%%, slope %.2f%%", 100*height, 100*slope)
			if !(height <= 0.03 && slope <= 0.03) {
				t.Error("want at most 3%")
			}
		})
	}
}

func TestFaintRippleKeepsItsShapeToTheEnd(t *testing.T) {
	faint := components.Ripple{Centre: components.Vec{80, 80}, Start: 1, Amplitude: 0.01, Frequency: 12, Speed: 1, Width: 0.25, Lifetime: 3}
	for _, left := range []float64{0.3, 0.1, 0.01, 0.001} {
		time := faint.Start + faint.Lifetime*(1-left)
		if height, slope := rippleError(t, []components.Ripple{faint}, 20, time, geom.Identity(), image.Pt(160, 160)); !(max(height, slope) < 0.03) {
			t.Errorf("with %v of its life left, height is off by %.3f and slope by %.3f", left, height, slope)
		}
	}
}

func TestRingFromFarOffScreenIsExact(t *testing.T) {
	huge := components.Ripple{Centre: components.Vec{-20000, 50}, Start: 1, Amplitude: 0.1, Frequency: 6, Speed: 8, Width: 0.5, Lifetime: 200}
	if height, slope := rippleError(t, []components.Ripple{huge}, 32, 1+20080.0/32/8, geom.Identity(), image.Pt(160, 100)); !(max(height, slope) < 0.03) {
		t.Errorf("height is off by %.3f and slope by %.3f", height, slope)
	}
}

func TestThousandsOfRingsOnOneTileAllCount(t *testing.T) {
	ripples := make([]components.Ripple, 3000)
	for i := range ripples {
		// They begin far apart, so that none is in a crowd.
		out := geom.Heading(float64(i)).Mul(45 + float64(i%50))
		ripples[i] = components.Ripple{Centre: components.Vec{16 + 32*out.X, 16 + 32*out.Y}, Start: 1, Amplitude: 1e-4, Frequency: 12, Speed: 4 * (out.Len() - 0.13), Width: 0.3, Lifetime: 3}
	}
	if height, slope := rippleError(t, ripples, 32, 1.25, geom.Identity(), image.Pt(32, 32)); !(max(height, slope) < 0.03) {
		t.Errorf("height is off by %.3f and slope by %.3f", height, slope)
	}
}

// Only the part of each buffer that rings have touched is cleared.
func TestRingsLeaveNothingBehind(t *testing.T) {
	s := newStage(t, systems.Options{}, components.Water{Shape: components.Rect(0, 0, 400, 300)}, 400, 300)
	_, err := s.AddWater(components.Water{Shape: components.Rect(410, 0, 90, 70)})
	expect.NoError(t, err)
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		for _, centre := range []components.Vec{{400 * random.Float64(), 300 * random.Float64()}, {450, 30}} {
			width := 0.1 + 0.4*random.Float64()
			expect.NoError(t, s.AddRipple(components.Ripple{Centre: centre, Amplitude: 0.1, Frequency: 2 / width, Speed: 2, Width: width, Lifetime: 0.9}))
		}
		s.Update(0.4)
		camera := geom.Scale(0.7 + 0.6*random.Float64()).Then(geom.Translate(geom.Pt(-200*random.Float64(), 0)))
		expect.Under(t, "gap to a fresh view", s.gapToAFreshView(from(camera)), 2)
	}
}

// A small water keeps its sea where a large one keeps its rings, in the buffer that they share.
func TestASmallSeaLeavesNothingInALargeWater(t *testing.T) {
	s := newStage(t, systems.Options{}, components.Water{Shape: components.Rect(0, 0, 400, 300), Sea: components.Sea{WindSpeed: 2}}, 400, 300)
	expect.NoError(t, s.AddRipple(components.Ripple{Centre: components.Vec{99, 99}, Amplitude: 0.1, Frequency: 9, Width: 0.2, Lifetime: 1}))
	s.Update(0.1)
	pass := flat.NewPass(programs, &gpu.Scratch{}, nil)
	defer pass.Close()
	for _, zoom := range []float64{1, 0.2, 0.5, 0.3, 1} {
		port := viewport.New(s.target, s.frame, from(geom.Scale(zoom)).Settings)
		area, _ := flat.Place(&port, s.frame, s.frame.Layers[0])
		surface := pass.Surface(&area)
		expect.Equal(t, "the greatest byte of the rings' layer", slices.Max(gputest.Read(surface.Rings.Clipped()).Pix), 0)
		surface.Sea.Clipped().Fill(color.White)
		surface.Flow.Clipped().Fill(color.White)
	}
}
