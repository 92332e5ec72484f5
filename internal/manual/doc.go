// Package manual tests the programs in the README and the manual.
package manual
