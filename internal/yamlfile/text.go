package yamlfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/waymark/waymark/internal/diag"
)

const maxFileBytes = 16 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText reads a file that a user wrote: UTF-8, or UTF-16 with a byte order mark, with any line ends.
func ReadText(path string) (string, error) {
	refuse := func(format string, args ...any) *diag.Error {
		return diag.New(diag.Invalid, format, args...).At(diag.Place{File: path})
	}
	data, err := readLimited(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return "", refuse("cannot read the file: %v", err)
	}
	if len(data) > maxFileBytes {
		return "", refuse("the file is larger than the limit of %d MB", maxFileBytes>>20)
	}
	text := lineEnds.Replace(string(data))
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			mistake := refuse("the file is not UTF-8 text").WithHint("save it with the encoding UTF-8")
			mistake.Line = number
			return "", mistake
		}
	}
	return text, nil
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
}
