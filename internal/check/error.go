package check

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/squall/squall/store"
)

// asides matches what a label says only for people: a shape's name, and a measure such as "'s length".
var asides = regexp.MustCompile(` \(".*"\)|'s \w+$`)

// Fault returns the error for a value with a label such as "Water.Material.Foam".
func Fault(label, problem, mend string) error {
	component, field, _ := strings.Cut(asides.ReplaceAllString(label, ""), ".")
	return &store.Error{Component: component, Field: field, Message: fmt.Sprintf("%s %s: %s", label, problem, mend)}
}

// Inside returns a fault as one of the value that holds it.
func Inside(holder string, err error) error {
	inner := partsOf(err)
	return &store.Error{Component: holder, Field: inner.Component + "." + inner.Field, Message: holder + "." + inner.Message}
}

// Stored returns a fault as one of a component in a store, and says what becomes of that.
func Stored(id store.ID, outcome string, err error) error {
	fault := partsOf(err)
	fault.ID, fault.Message = id, fmt.Sprintf("component %d %s: %s", id, outcome, fault.Message)
	return &fault
}

func partsOf(err error) store.Error {
	fault := &store.Error{Message: err.Error()}
	errors.As(err, &fault)
	return *fault
}
