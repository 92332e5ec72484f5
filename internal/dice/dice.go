// Package dice gives random numbers by key, so that they need no state and no fixed order.
package dice

// Dice is a key. Equal keys roll alike.
type Dice uint64

// With returns an unrelated key for each number. It is SplitMix64's step (Steele et al. 2014).
func (d Dice) With(number int) Dice {
	x := uint64(d) + (uint64(number)+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Dice(x ^ x>>31)
}

// Roll returns the key's nth number, from 0 up to 1.
func (d Dice) Roll(n int) float64 { return Unit(uint64(d.With(n))) }

// Unit turns random bits into a number from 0 up to 1.
func Unit(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

// Triple returns three numbers from −1 to 1.
func (d Dice) Triple() [3]float64 {
	const bits = 1<<21 - 1
	return [3]float64{float64(d&bits)*2/bits - 1, float64(d>>21&bits)*2/bits - 1, float64(d>>42&bits)*2/bits - 1}
}
