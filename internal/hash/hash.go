// Package hash gives random numbers by key, so that they need no state and no fixed order.
package hash

// Key stands for a series of numbers. Equal keys give equal numbers.
type Key uint64

// With returns an unrelated key for each number. It is SplitMix64's step (Steele et al. 2014).
func (k Key) With(number int) Key {
	x := uint64(k) + (uint64(number)+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Key(x ^ x>>31)
}

// Float returns the key's nth number, from 0 up to 1.
func (k Key) Float(n int) float64 { return Unit(uint64(k.With(n))) }

// Unit turns random bits into a number from 0 up to 1.
func Unit(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

// Triple returns three numbers from −1 to 1.
func (k Key) Triple() [3]float64 {
	const bits = 1<<21 - 1
	return [3]float64{float64(k&bits)*2/bits - 1, float64(k>>21&bits)*2/bits - 1, float64(k>>42&bits)*2/bits - 1}
}
