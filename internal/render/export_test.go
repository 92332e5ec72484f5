package render

import "github.com/squall/squall/internal/gpu"

// CacheOf returns a cache with programs of the test's own.
func CacheOf(programs *gpu.Library) *Cache { return &Cache{programs: programs} }
