package explore

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/picture"
	"github.com/waymark/waymark/internal/screen"
)

// capture is a look with its picture and its tree.
type capture struct {
	*look
	png  []byte
	tree *driver.Node
}

func (l *look) capture(ctx context.Context) (*capture, error) {
	pictures, err := l.session.Page().Screenshot(ctx, driver.Shot{Steady: true}, engine.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	tree, err := l.session.Page().Snapshot(ctx, nil, engine.DefaultTimeout)
	return &capture{l, pictures[0], tree}, err
}

func (l *look) marks() []atlas.Mark {
	marks := make([]atlas.Mark, len(l.Controls))
	for at, each := range l.Controls {
		marks[at] = atlas.Mark{Number: at + 1, Role: each.Role, Name: each.Caption, Node: each.Node, Key: each.Key, Box: each.Box}
	}
	return marks
}

// files are by their names.
func (c *capture) files() (map[string][]byte, error) {
	marks := c.marks()
	boxes := make([][4]int, len(marks))
	for at, each := range marks {
		boxes[at] = each.Box
	}
	marked, err := picture.Marked(c.png, boxes)
	masker := c.session.Masker()
	masked := func(value any) []byte {
		data, _ := json.Marshal(value) // They have only texts and numbers.
		return []byte(masker.Text(string(data)) + "\n")
	}
	return map[string][]byte{
		atlas.ScreenshotFile: c.png, atlas.MarkedFile: marked, atlas.RawTreeFile: masked(c.Raw()), atlas.PrunedTreeFile: masked(c.tree),
		atlas.OutlineFile: []byte(masker.Text(screen.Outline(c.tree))), atlas.MarksFile: masked(marks),
	}, err
}

func stateFolder(dir, id string) string { return filepath.Join(dir, "states", id) }

// writeCaptures takes each capture's files by its name.
func writeCaptures(folder string, captures map[string]map[string][]byte) (err error) {
	for name, files := range captures {
		err = errors.Join(err, os.MkdirAll(filepath.Join(folder, name), 0o755))
		for file, content := range files {
			err = errors.Join(err, os.WriteFile(filepath.Join(folder, name, file), content, 0o644))
		}
	}
	if err != nil {
		return diag.New(diag.File, "cannot write a state's files: %v", err)
	}
	return nil
}
