// Package manual tests the code, the links and the pictures of the README and the manual.
package manual
