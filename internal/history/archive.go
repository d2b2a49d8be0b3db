package history

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// An archive is a ZIP file of manifest.json, runs/ID.json and files/ID.
const (
	manifestName  = "manifest.json"
	archiveFormat = "waymark-runs"
	// archiveVersion goes up when an older Waymark would misread one.
	archiveVersion = 1
)

type manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Export writes runs and their files as one archive. missing has the files that could not be read, and are left out.
func (s *Store) Export(ctx context.Context, ids []string, to io.Writer) (missing diag.List, err error) {
	archive := zip.NewWriter(to)
	add := func(name string, content []byte) error {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	}
	addJSON := func(name string, value any) error {
		text, err := json.Marshal(value)
		return errors.Join(err, add(name, text))
	}
	err = addJSON(manifestName, manifest{archiveFormat, archiveVersion})
	added := map[result.FileID]bool{}
	for i := 0; i < len(ids) && err == nil; i++ {
		var record result.Flow
		if record, err = s.Run(ctx, ids[i]); err != nil {
			break
		}
		err = addJSON("runs/"+record.RunID+".json", record)
		for _, id := range slices.DeleteFunc(record.Files(), func(id result.FileID) bool { return added[id] }) {
			added[id] = true
			if content, unread := s.Read(id); unread != nil {
				missing.Add(unread)
			} else if err == nil {
				err = add("files/"+string(id), content)
			}
		}
	}
	return missing, errors.Join(err, archive.Close())
}

// NoteExport adds one to the audit trail.
func (s *Store) NoteExport(ctx context.Context, runs int, by result.Origin) error {
	return s.write(ctx, func(tx transaction) error { return audit(ctx, tx, deedBy(by, "export", runCount(runs))) })
}

// Archive is one that has been checked from end to end, so that a bad one changes nothing.
type Archive struct {
	name   string
	reader *zip.ReadCloser
	runs   []*zip.File
	files  map[result.FileID]*zip.File
}

// OpenArchive reads and checks it. The caller must Close it.
func OpenArchive(name string) (*Archive, error) {
	a := &Archive{name: name, files: map[result.FileID]*zip.File{}}
	var err error
	if a.reader, err = zip.OpenReader(name); err != nil {
		return nil, a.refuse(err)
	}
	if err := a.check(); err != nil {
		return nil, a.refuse(errors.Join(err, a.Close()))
	}
	return a, nil
}

// Close closes its file.
func (a *Archive) Close() error { return a.reader.Close() }

func (a *Archive) refuse(err error) error {
	if known, isOurs := errors.AsType[*diag.Error](err); isOurs {
		return known.At(diag.Place{File: a.name})
	}
	return diag.New(diag.Invalid, "this is not a whole export of runs: %v", err).At(diag.Place{File: a.name}).
		WithHint("waymark runs export writes one; if a CI server has packed it into another archive, unpack that first")
}

func (a *Archive) check() error {
	var about manifest
	if at := slices.IndexFunc(a.reader.File, func(entry *zip.File) bool { return entry.Name == manifestName }); at >= 0 {
		if text, err := contentOf(a.reader.File[at]); err != nil || json.Unmarshal(text, &about) != nil {
			return errors.New("its manifest cannot be read")
		}
	}
	if about.Format != archiveFormat {
		return errors.New("it has no manifest")
	}
	if about.Version > archiveVersion {
		return diag.New(diag.Invalid, "a newer Waymark wrote this: it has format %d, and this one reads up to %d", about.Version, archiveVersion).WithHint("upgrade Waymark")
	}
	for _, entry := range a.reader.File {
		switch folder, name := path.Split(entry.Name); {
		case name == "":
		case folder == "runs/":
			if _, err := recordOf(entry); err != nil {
				return err
			}
			a.runs = append(a.runs, entry)
		case folder == "files/":
			if content, err := contentOf(entry); err != nil || result.IDOf(content) != result.FileID(name) {
				return errors.Join(fmt.Errorf("%s is damaged", entry.Name), err)
			}
			a.files[result.FileID(name)] = entry
		}
	}
	return nil
}

// contentOf can trust the size, as the reader fails on more than that.
func contentOf(entry *zip.File) ([]byte, error) {
	if entry.UncompressedSize64 > largestContent {
		return nil, fmt.Errorf("%s is over the limit of 1 GiB", entry.Name)
	}
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

var soundRunID = regexp.MustCompile(`^\w[\w-]{0,63}$`)

func recordOf(entry *zip.File) (record result.Flow, err error) {
	text, err := contentOf(entry)
	if err == nil {
		err = decode(text, &record)
	}
	if err == nil && (!soundRunID.MatchString(record.RunID) || record.Origin == nil || record.Status == "") {
		err = errors.New("it has no id, status or origin")
	}
	if err != nil {
		return record, fmt.Errorf("%s: %w", entry.Name, err)
	}
	// Its writer, if it is still alive, writes to another history.
	if record.Status == result.Running {
		record.Status = result.Interrupted
	}
	return record, nil
}

// Imported counts an archive's runs.
type Imported struct {
	Added int `json:"added"`
	// Known were in the history already, and are left as they are.
	Known int `json:"known"`
	// IDs are those of both.
	IDs []string `json:"-"`
}

// Import adds an archive's runs. One that is there already is replaced only if it was cut short and this one is not.
func (s *Store) Import(ctx context.Context, a *Archive, by result.Origin, imported *Imported) error {
	const runsAtATime = 50
	before := imported.Added
	for some := range slices.Chunk(a.runs, runsAtATime) {
		if err := s.write(ctx, func(tx transaction) error {
			for _, entry := range some {
				if err := s.importRun(ctx, tx, a, entry, imported); err != nil {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	subject := runCount(imported.Added-before) + " from " + filepath.Base(a.name)
	return s.write(ctx, func(tx transaction) error { return audit(ctx, tx, deedBy(by, "import", subject)) })
}

func (s *Store) importRun(ctx context.Context, tx transaction, a *Archive, entry *zip.File, imported *Imported) error {
	record, err := recordOf(entry)
	if err != nil {
		return a.refuse(err)
	}
	imported.IDs = append(imported.IDs, record.RunID)
	known, err := column[result.Status](ctx, tx, `SELECT status FROM runs WHERE id = ?`, record.RunID)
	if err != nil || len(known) > 0 && (known[0] != result.Interrupted || record.Status == result.Interrupted) {
		imported.Known++
		return err
	}
	files := map[result.FileID][]byte{}
	for _, id := range record.Files() {
		if file := a.files[id]; file != nil {
			if files[id], err = contentOf(file); err != nil {
				return a.refuse(err)
			}
		}
	}
	imported.Added++
	return s.apply(ctx, tx, []change{{head: record, files: files}})
}
