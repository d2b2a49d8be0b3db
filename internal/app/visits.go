package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/explore"
)

// visitBook gathers the states of a map that a run's flows pass. A nil one does nothing.
type visitBook struct {
	path  string
	index explore.Index
	mu    sync.Mutex
	lines bytes.Buffer
}

func openVisitBook(dir string) (*visitBook, error) {
	if dir == "" {
		return nil, nil //nolint:nilnil // See the type.
	}
	drawn, err := atlas.Load(dir)
	if err != nil {
		return nil, err
	}
	return &visitBook{path: filepath.Join(dir, atlas.VisitsFile), index: explore.NewIndex(drawn)}, nil
}

// follow returns what to call when the flow has ended.
func (b *visitBook) follow(config *engine.Config, flow string) func() {
	if b == nil {
		return func() {}
	}
	trail := &explore.Trail{Index: b.index, Flow: flow}
	config.Follower = trail
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, visit := range trail.Visits {
			_ = json.NewEncoder(&b.lines).Encode(visit) // It has only texts.
		}
	}
}

// write appends at one go, as the shards of a suite may share the file.
func (b *visitBook) write() error {
	if b == nil {
		return nil
	}
	file, err := os.OpenFile(b.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err == nil {
		_, err = b.lines.WriteTo(file)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return diag.New(diag.File, "cannot note the visits: %v", err)
	}
	return nil
}
