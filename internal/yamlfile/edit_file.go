package yamlfile

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/internal/diag"
)

// storedFile has what ReadText drops: a file's encoding, and its text with its own line ends.
type storedFile struct {
	path     string
	encoding encoding.Encoding
	text     string
}

var encodingsByMark = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func readStored(path, parsedText string) (*storedFile, error) {
	f := &storedFile{path: path, encoding: encoding.Nop}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, f.refuse(err)
	}
	for mark, marked := range encodingsByMark {
		if bytes.HasPrefix(data, []byte(mark)) {
			f.encoding = marked
		}
	}
	if f.text, err = f.encoding.NewDecoder().String(string(data)); err != nil || lineEnds.Replace(f.text) != parsedText {
		return nil, f.refuse(errors.New("it has changed since it was read")).WithHint("run the command again")
	}
	if again, err := f.encoding.NewEncoder().String(f.text); err != nil || again != string(data) {
		return nil, f.refuse(errors.New("some of its bytes are not text")).WithHint("save it with the encoding UTF-8")
	}
	return f, nil
}

func (f *storedFile) refuse(err error) *diag.Error {
	// The path in the error may be that of the draft.
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return diag.New(diag.File, "cannot edit the file: %v", err).At(diag.Place{File: f.path})
}

var anyLineEnd = regexp.MustCompile(`\r\n?|\n`)

// spliced takes splices of the text that ReadText gave. It reports false if two overlap.
func (f *storedFile) spliced(splices []splice) (text string, apart bool) {
	var out strings.Builder
	rest, at := f.text, 0
	advance := func(to int) (passed string) {
		from := rest
		for ; at < to; at++ {
			if strings.HasPrefix(rest, "\r\n") {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		return from[:len(from)-len(rest)]
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end, a.order-b.order) })
	// held is the line end that went with a removed line. In a file of mixed ones, it is the line before's to keep.
	var held string
	keep := func(kept string) {
		if held != "" && kept != "" {
			kept, held = held+strings.TrimPrefix(strings.TrimPrefix(kept, "\r"), "\n"), ""
		}
		out.WriteString(kept)
	}
	for _, each := range splices {
		if each.start < at {
			return "", false
		}
		keep(advance(each.start))
		lineEnd := cmp.Or(anyLineEnd.FindString(rest), anyLineEnd.FindString(f.text), "\n")
		if strings.HasPrefix(advance(each.end), lineEnd) && each.text == "" {
			held = cmp.Or(held, lineEnd)
		}
		keep(strings.ReplaceAll(each.text, "\n", lineEnd))
	}
	keep(rest)
	return out.String(), true
}

func (f *storedFile) encoded(text string) ([]byte, error) {
	data, err := f.encoding.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, f.refuse(err)
	}
	return data, nil
}

func (f *storedFile) write(text string) error {
	data, err := f.encoded(text)
	if err != nil {
		return err
	}
	if err := replaceFile(f.path, data); err != nil {
		return f.refuse(err)
	}
	return nil
}

// replaceFile leaves the old content or the new, whenever the process ends.
func replaceFile(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".waymark-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := cmp.Or(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
