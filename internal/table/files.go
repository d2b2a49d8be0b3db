package table

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/waymark/waymark/internal/diag"
)

// Files gathers the rows of a run, from any goroutine, and writes them at its end. The zero value is ready to use.
type Files struct {
	mutex  sync.Mutex
	spools map[string]*spool // By absolute path.
	closed bool
}

// CheckOutput refuses a path whose ending names no format that Files writes.
func CheckOutput(path string) error {
	if ending := endingOf(path); ending != ".csv" && ending != ".json" {
		return diag.New(diag.Invalid, "cannot tell in which format to write %q", path).WithHint("end the name in .csv or .json")
	}
	return nil
}

// Append adds all of the rows, or none. With no rows, it still makes the file appear, with these columns.
func (f *Files) Append(path string, columns []string, rows [][]any) error {
	if err := CheckOutput(path); err != nil {
		return err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return cannotGather(path, err)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed {
		return diag.New(diag.Internal, "rows for %s came after the run had ended", path)
	}
	gathered, known := f.spools[absolute]
	if !known {
		if gathered, err = newSpool(path); err != nil {
			return err
		}
	}
	if err := gathered.append(columns, rows); err != nil {
		if !known {
			gathered.discard()
		}
		return err
	}
	if f.spools == nil {
		f.spools = map[string]*spool{}
	}
	f.spools[absolute] = gathered
	return nil
}

// Close writes every file whole, in place of the old one. A second call does nothing.
func (f *Files) Close() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var failures diag.List
	for _, path := range slices.Sorted(maps.Keys(f.spools)) {
		gathered := f.spools[path]
		if err := replace(path, gathered); err != nil {
			failures.Add(rescue(gathered, err))
		}
		gathered.discard()
	}
	f.spools, f.closed = nil, true
	if len(failures) == 1 {
		return failures[0]
	}
	return failures.Err()
}

func replace(path string, gathered *spool) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	draft := filepath.Join(filepath.Dir(path), ".waymark-"+rand.Text()+".tmp")
	if err := writeNew(draft, mode, gathered); err != nil {
		return err
	}
	defer os.Remove(draft)
	return os.Rename(draft, path)
}

// rescue keeps the rows elsewhere, as they may have taken hours to gather, and says where.
func rescue(gathered *spool, cause error) error {
	failure := diag.New(diag.Environment, "cannot write the file: %v", reason(cause)).At(diag.Place{File: gathered.path})
	for _, folder := range []string{os.TempDir(), "."} {
		kept, err := filepath.Abs(filepath.Join(folder, "waymark-"+rand.Text()[:8]+"-"+filepath.Base(gathered.path)))
		if err == nil && writeNew(kept, 0o600, gathered) == nil {
			failure.Message += "; its rows were kept in " + kept
			return failure.WithHint("close any program that has the file open, check its folder, and move the kept file there")
		}
	}
	return failure.WithHint("neither the temporary folder nor the working folder could take the rows; is the disk full?")
}

func writeNew(path string, mode fs.FileMode, gathered *spool) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = errors.Join(gathered.render(file), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// reason leaves out the name of a draft, which means nothing to the user.
func reason(err error) error {
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	return err
}
