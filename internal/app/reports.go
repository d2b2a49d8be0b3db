package app

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

// Reports are the files to write when a run has ended. Either may be "".
type Reports struct{ HTML, JUnit string }

// Validate refuses what is more likely a flow that has taken the place of a forgotten name, and would be overwritten.
func (r Reports) Validate() error {
	for _, path := range []string{r.HTML, r.JUnit} {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() || slices.Contains([]string{".yaml", ".yml", ".json", ".lock", ".db", ".age"}, strings.ToLower(filepath.Ext(path))) {
			return diag.New(diag.Usage, "%s cannot be a report", path).WithHint("name its file, as in --html report.html or --junit junit.xml")
		}
	}
	if r.HTML != "" && absolute(r.HTML) == absolute(r.JUnit) {
		return diag.New(diag.Usage, "the two reports need a file each")
	}
	return nil
}

// WriteFailure writes those of a run that could not start, so that no earlier report is taken for this run's.
func (r Reports) WriteFailure(cause error) error {
	_, err := (&reporting{Reports: r}).write(result.Summary{Status: result.Failed, Errors: diag.All(cause)}, nil)
	return err
}

// reporting gathers flows for the reports.
type reporting struct {
	Reports
	html  report.HTML
	junit report.JUnit
	// files is nil unless a run's own files are needed.
	files *fileSpool
}

func (r *reporting) add(record result.Flow) {
	if r.HTML != "" {
		r.html.Add(record)
	}
	if r.JUnit != "" {
		r.junit.Add(record)
	}
}

func (r *reporting) write(summary result.Summary, read func(result.FileID) ([]byte, error)) (written []string, err error) {
	var failures diag.List
	writeTo := func(path string, write func(io.Writer) error) {
		if path == "" {
			return
		}
		if err := writeWhole(path, write); err != nil {
			failures.Add(err)
		} else {
			written = append(written, path)
		}
	}
	writeTo(r.JUnit, func(to io.Writer) error { return r.junit.Write(to, summary) })
	writeTo(r.HTML, func(to io.Writer) error { return r.html.Write(to, summary, read) })
	return written, failures.Err()
}

// writeWhole leaves the file as it was unless all of it could be written.
func writeWhole(path string, write func(io.Writer) error) error {
	draft := path + ".part"
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	var file *os.File
	if err == nil {
		file, err = os.Create(draft)
	}
	if err == nil {
		if err = errors.Join(write(file), file.Close()); err == nil {
			err = os.Rename(draft, path)
		}
		_ = os.Remove(draft) // After the renaming it has gone.
	}
	if known, isOurs := errors.AsType[*diag.Error](err); isOurs {
		return known
	} else if err != nil {
		return diag.New(diag.File, "cannot write %s: %v", path, err)
	}
	return nil
}

// refuseExisting is for files that a person names, and may have forgotten about.
func refuseExisting(paths ...string) error {
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return diag.New(diag.Usage, "%s exists already", path).WithHint("name another file, or replace it with --force")
		}
	}
	return nil
}
