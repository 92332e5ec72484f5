// Package spectral turns square spectra into tiling fields.
package spectral

import "gonum.org/v1/gonum/dsp/fourier"

// Transform is a two-dimensional inverse FFT of one size. It is not safe for concurrent use.
type Transform struct {
	size   int
	fft    *fourier.CmplxFFT
	column []complex128
}

// New returns a transform for size × size values.
func New(size int) *Transform {
	return &Transform{size, fourier.NewCmplxFFT(size), make([]complex128, size)}
}

// Index returns where the wave with these cycles per tile is in a spectrum.
func (t *Transform) Index(cyclesX, cyclesY int) int {
	return (cyclesY+t.size)%t.size*t.size + (cyclesX+t.size)%t.size
}

// Sum replaces the amplitudes of waves by the sum of those waves at each point.
func (t *Transform) Sum(values []complex128) {
	for y := range t.size {
		row := values[y*t.size:][:t.size]
		t.fft.Sequence(row, row)
	}
	for x := range t.size {
		for y := range t.size {
			t.column[y] = values[y*t.size+x]
		}
		for y, value := range t.fft.Sequence(t.column, t.column) {
			values[y*t.size+x] = value
		}
	}
}
