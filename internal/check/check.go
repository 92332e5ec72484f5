// Package check builds the errors for bad input: each names the field, the value and the mend.
package check

import (
	"fmt"

	"github.com/squall/squall/store"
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

// Fail records a fault, unless there is an earlier one.
func (f *Fields) Fail(field, problem, mend string) {
	if f.Err == nil {
		f.Err = Fault(f.Of+"."+field, problem, mend)
	}
}

// Nested records the fault of a field that checks itself, and that has the name of its type.
func (f *Fields) Nested(err error) {
	if f.Err == nil && err != nil {
		f.Err = Inside(f.Of, err)
	}
}

// Made records the error of the constructor that made a field's value.
func (f *Fields) Made(field string, err error) {
	if f.Err == nil && err != nil {
		f.Err = &store.Error{Component: f.Of, Field: field, Message: fmt.Sprintf("%s.%s: %v", f.Of, field, err)}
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
