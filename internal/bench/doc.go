// Package bench holds the benchmarks and their baselines. docs/performance.md says how to run them.
package bench
