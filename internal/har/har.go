// Package har replays the answers that a browser recorded in an HTTP Archive.
package har

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/waymark/waymark/internal/diag"
)

const (
	maxBytes   = 256 << 20
	recordHint = "save it again from the browser's Network panel, with content, or with Playwright's recordHar"
)

// Archive is a recording. It never changes, so any number of players may share it.
type Archive struct {
	exchanges map[target][]exchange
	origins   []string // In the order in which they were first asked.
}

type exchange struct {
	body     digest
	response Response
}

// Read loads a HAR file and the attachments beside it.
func Read(path string) (*Archive, error) {
	archive, err := read(path)
	if err != nil {
		mistake := diag.From(err)
		mistake.File = path
		return nil, mistake
	}
	return archive, nil
}

func read(path string) (*Archive, error) {
	entries, err := readEntries(path)
	if err != nil {
		return nil, err
	}
	archive := &Archive{exchanges: map[target][]exchange{}}
	beside := &attachments{folder: filepath.Dir(path), loaded: map[string][]byte{}}
	for _, recorded := range entries {
		if err := archive.add(recorded, beside); err != nil {
			return nil, diag.New(diag.Invalid, "the entry for %s %s: %v", recorded.Request.Method, recorded.Request.URL, err).
				WithHint("keep attachments in the archive's folder, or %s", recordHint)
		}
	}
	if len(archive.origins) == 0 {
		return nil, diag.New(diag.Invalid, "the file has no HTTP requests under log.entries").WithHint(recordHint)
	}
	return archive, nil
}

func readEntries(path string) ([]entry, error) {
	data, err := readLimited(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	switch {
	case err != nil:
		return nil, diag.New(diag.Invalid, "cannot read the file: %v", err)
	case len(data) > maxBytes:
		return nil, diag.New(diag.Invalid, "the file is larger than the limit of %d MB", maxBytes>>20).
			WithHint("record fewer requests")
	case bytes.HasPrefix(data, []byte("PK")):
		return nil, diag.New(diag.Invalid, "the file is a ZIP archive").WithHint("unpack it, and name the .har file inside")
	}
	var file struct{ Log struct{ Entries []entry } }
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, notAnArchive(data, err)
	}
	// HAR leaves it to the reader to sort.
	slices.SortStableFunc(file.Log.Entries, func(a, b entry) int { return a.started().Compare(b.started()) })
	return file.Log.Entries, nil
}

func (e entry) started() time.Time {
	started, _ := time.Parse(time.RFC3339, e.StartedDateTime)
	return started
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
}

func notAnArchive(data []byte, err error) error {
	mistake := diag.New(diag.Invalid, "the file is not a HAR archive: %v", err).WithHint(recordHint)
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
		mistake.Message = "the file is not a HAR archive: it has an unexpected " + mismatch.Value
	}
	mistake.Line = 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n"))
	return mistake
}

func (a *Archive) add(recorded entry, beside *attachments) error {
	asked, isHTTP := parseTarget(recorded.Request.Method, recorded.Request.URL)
	if !isHTTP {
		return nil
	}
	sent, err := recorded.Request.PostData.bytes(beside)
	if err != nil {
		return err
	}
	response, err := recorded.response(beside)
	if err != nil {
		return err
	}
	if response.Status == http.StatusNotModified {
		response = fromCache(response, a.exchanges[asked])
	}
	a.exchanges[asked] = append(a.exchanges[asked], exchange{body: digestOf(string(sent)), response: response})
	if !slices.Contains(a.origins, asked.origin) {
		a.origins = append(a.origins, asked.origin)
	}
	return nil
}

// fromCache stands in for the cache that the recording browser had, and the replaying one has not.
func fromCache(notModified Response, earlier []exchange) Response {
	for _, full := range slices.Backward(earlier) {
		if full.response.Status == http.StatusOK {
			return full.response
		}
	}
	if len(notModified.Body) > 0 { // Browsers record the cached body with the 304.
		notModified.Status = http.StatusOK
	}
	return notModified
}
