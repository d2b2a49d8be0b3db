package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

// History is that of the working folder's project.
type History struct {
	*history.Store
	root   string
	origin result.Origin
}

// ErrNoHistory is what OpenHistory returns before a project's first run.
var ErrNoHistory = diag.New(diag.Usage, "no run has been kept here").
	WithHint("the history is in .waymark beside waymark.yaml or, without one, in the folder that the flows were run from")

// OpenHistory opens it for a way in. With create, a project that has none gets one. The caller must Close it.
func OpenHistory(ctx context.Context, via string, create bool) (*History, error) {
	root, _ := findRoot(".")
	open := history.Open
	if create {
		if _, err := makeStateFolder(root); err != nil {
			return nil, diag.New(diag.Environment, "cannot keep a history: %v", err)
		}
		open = history.OpenOrCreate
	}
	store, err := open(ctx, historyFolder(root))
	if errors.Is(err, history.ErrNone) {
		return nil, ErrNoHistory
	}
	return &History{Store: store, root: root, origin: newOrigin(via)}, err
}

// Find returns the record of the run that a person names.
func (h *History) Find(ctx context.Context, name string) (result.Flow, error) {
	id, err := h.Resolve(ctx, name)
	if err != nil {
		return result.Flow{}, err
	}
	return h.Run(ctx, id)
}

var pictureEndings = map[string]string{"image/png": ".png", "image/jpeg": ".jpg"}

// Unpack writes the files of some of a run's steps into a folder, as in 003-settled.jpg.
func (h *History) Unpack(steps []result.Step, folder string, force bool) (written []string, err error) {
	var failures diag.List
	for _, step := range steps {
		for _, file := range cmp.Or(step.Detail, &result.Detail{}).Capture.Files() {
			content, err := h.Read(file.ID)
			path := filepath.Join(folder, fmt.Sprintf("%03d-%s%s", step.Number, file.Name, pictureEndings[http.DetectContentType(content)]))
			if err := refuseExisting(path); err != nil && !force {
				return written, err
			}
			if err == nil {
				err = writeContent(path, content)
			}
			if failures.Add(err); err == nil {
				written = append(written, path)
			}
		}
	}
	return written, failures.Err()
}

func writeContent(path string, content []byte) error {
	return writeWhole(path, func(to io.Writer) error {
		_, err := to.Write(content)
		return err
	})
}

// Export is what to make of some runs.
type Export struct {
	// Archive is a file for Import, or "".
	Archive string
	Reports
	// Force lets the archive replace a file.
	Force bool
}

// Validate refuses names that are more likely a slip.
func (e Export) Validate() error {
	if e.Archive != "" && (absolute(e.Archive) == absolute(e.HTML) || absolute(e.Archive) == absolute(e.JUnit) || filepath.Ext(e.Archive) == ".html") {
		return diag.New(diag.Usage, "-o writes a ZIP file to import, which needs a name of its own").WithHint("for a report, use --html or --junit")
	}
	return e.Reports.Validate()
}

// Export writes the runs, and returns their summary. Its warnings tell of files that have been lost.
func (h *History) Export(ctx context.Context, ids []string, export Export) (result.Summary, error) {
	summary := result.Summary{Counts: map[result.Status]int{}}
	if len(ids) == 0 {
		return summary, diag.New(diag.Usage, "no run is left to export").WithHint("waymark runs list takes the same filters")
	}
	if err := refuseExisting(export.Archive); err != nil && !export.Force {
		return summary, err
	}
	reports := reporting{Reports: export.Reports}
	var first, last time.Time
	for _, id := range ids {
		record, err := h.Run(ctx, id)
		if err != nil {
			return summary, err
		}
		if ended := record.StartedAt.Add(time.Duration(record.Duration)); ended.After(last) {
			last = ended
		}
		if first.IsZero() || record.StartedAt.Before(first) {
			first = record.StartedAt
		}
		summary.Counts[record.Status]++
		reports.add(record)
	}
	summary.Status, summary.Duration = result.Overall(summary.Counts), result.Duration(last.Sub(first))
	written, err := reports.write(summary, h.Read)
	if err == nil && export.Archive != "" {
		written = append(written, export.Archive)
		err = writeWhole(export.Archive, func(to io.Writer) (err error) {
			summary.Warnings, err = h.Store.Export(ctx, ids, to)
			return err
		})
	}
	if summary.Files = written; err != nil {
		return summary, err
	}
	// A history that cannot be written to is the very one to be saved.
	summary.Warnings.Add(h.NoteExport(ctx, len(ids), h.origin))
	return summary, nil
}

// Import adds the runs of archives to the working folder's history, once it has found all of them sound.
func Import(ctx context.Context, via string, paths []string) (imported history.Imported, err error) {
	var archives []*history.Archive
	for _, path := range paths {
		archive, err := history.OpenArchive(path)
		if err != nil {
			return imported, err
		}
		defer archive.Close()
		archives = append(archives, archive)
	}
	h, err := OpenHistory(ctx, via, true)
	if err != nil {
		return imported, err
	}
	for i := 0; i < len(archives) && err == nil; i++ {
		err = h.Import(ctx, archives[i], h.origin, &imported)
	}
	return imported, cmp.Or(err, h.Close())
}

// Prune also removes the pictures of failures and checkpoints, whose names start with a file's id or a run's.
func (h *History) Prune(ctx context.Context, pruning history.Pruning) (history.Pruned, error) {
	pruned, err := h.Store.Prune(ctx, pruning, h.origin)
	gone := map[string]bool{}
	for _, id := range pruned.FileIDs {
		gone[shortID(id)] = true
	}
	for _, id := range pruned.RunIDs {
		gone[id] = true
	}
	for _, name := range []string{failuresFolder, "checkpoints"} {
		folder := filepath.Join(h.root, stateFolder, name)
		pictures, _ := os.ReadDir(folder) // Without the folder there are none.
		for _, each := range pictures {
			if gone[ownerOfPicture.FindString(each.Name())] {
				_ = os.Remove(filepath.Join(folder, each.Name())) // It does no harm if it stays.
			}
		}
	}
	return pruned, err
}

const failuresFolder = "failures"

var ownerOfPicture = regexp.MustCompile(`^(\d{8}-\d{6}-)?\w+`)

func shortID(id result.FileID) string { return string(id[:12]) }
