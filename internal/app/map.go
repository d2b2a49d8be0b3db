package app

import "github.com/waymark/waymark/internal/atlas"

// PublishMap saves a map with all that is made from it.
func PublishMap(dir string, m *atlas.Map) error { return m.Save(dir) }
