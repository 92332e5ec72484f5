// Package features times each feature of the simulation as a server would run it, with no Ebitengine and no display.
package features
