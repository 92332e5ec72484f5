package store

// Error is a bad value, and where it is. Every error that a world or a view returns or reports
// holds one, for errors.As.
type Error struct {
	// ID names the component in the store of its kind. It is zero if the value is in no store.
	ID ID
	// Component is that kind, such as "Water", or else the type or the call that was given the value.
	Component string
	// Field is the way from there to the value, such as "Material.Foam" or "Shapes[1].Keys[0][2]".
	Field string
	// Message names the field, the value and the mend.
	Message string
}

// Error returns the message.
func (e *Error) Error() string { return e.Message }
