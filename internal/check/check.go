// Package check builds the errors for bad input: each names the field, the value and the mend.
package check

import (
	"fmt"
	"math"
)

// Far bounds every coordinate. Out to here float64 still resolves a thousandth of a unit.
const Far = 1e12

// Fields keeps the first fault among the fields of one value. It allocates only on a fault.
type Fields struct {
	Of  string // what the fields belong to, such as "Material"
	Err error
}

// Range requires low ≤ value ≤ high, which NaN never is.
func (f *Fields) Range(field string, value, low, high float64) {
	if !(value >= low && value <= high) {
		f.outOfRange(field, value, low, high)
	}
}

// ZeroOrRange is Range for a field whose zero stands for a default.
func (f *Fields) ZeroOrRange(field string, value, low, high float64) {
	if value != 0 {
		f.Range(field, value, low, high)
	}
}

func (f *Fields) outOfRange(field string, value, low, high float64) {
	f.Fail(field, fmt.Sprintf("is %v", value), fmt.Sprintf("use a number from %v to %v", low, high))
}

// Each requires every element of a vector to be in range.
func (f *Fields) Each(field string, values []float64, low, high float64) {
	for i, value := range values {
		if !(value >= low && value <= high) {
			f.outOfRange(fmt.Sprintf("%s[%d]", field, i), value, low, high)
		}
	}
}

// Position requires finite coordinates within Far of the origin.
func (f *Fields) Position(field string, values ...float64) { f.Each(field, values, -Far, Far) }

// Finite requires a number that is neither NaN nor infinite.
func (f *Fields) Finite(field string, value float64) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		f.Fail(field, fmt.Sprintf("is %v", value), "use a finite number")
	}
}

// Fail records a fault, unless there is an earlier one.
func (f *Fields) Fail(field, problem, mend string) {
	if f.Err == nil {
		f.Err = fmt.Errorf("%s.%s %s: %s", f.Of, field, problem, mend)
	}
}

// Nested records the fault of a field that checks itself.
func (f *Fields) Nested(err error) {
	if f.Err == nil && err != nil {
		f.Err = fmt.Errorf("%s.%w", f.Of, err)
	}
}

// Once passes a standing fault on the first time only, until it has been mended.
type Once struct{ reported bool }

// Passes reports whether err is nil, and hands a new fault to report.
func (o *Once) Passes(err error, report func(error)) bool {
	if err != nil && !o.reported {
		report(err)
	}
	o.reported = err != nil
	return err == nil
}

// Within says which field holds the value whose constructor failed with err.
func Within(field string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", field, err)
}
