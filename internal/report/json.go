package report

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"errors"
	"io"

	"github.com/waymark/waymark/internal/result"
)

// JSON gathers a run's flows and writes them as one result.Run. They are kept compressed, as the flows of a long run
// differ little, and would otherwise be all of its memory. The zero value is ready.
type JSON struct {
	packed bytes.Buffer
	packer *flate.Writer
	err    error
}

// Add takes the next flow.
func (j *JSON) Add(flow result.Flow) {
	separator := ",\n    "
	if j.packer == nil {
		j.packer, _ = flate.NewWriter(&j.packed, flate.BestSpeed) // The level is valid.
		separator = "\n    "
	}
	text, err := indented(flow, "    ")
	_, _ = j.packer.Write(append([]byte(separator), text...)) // A buffer takes everything.
	j.err = cmp.Or(j.err, err)
}

// Write writes the document.
func (j *JSON) Write(to io.Writer, summary result.Summary) error {
	head, err := indented(summary, "")
	out := bufio.NewWriter(to)
	// The writer keeps its first error for Flush.
	_, _ = out.Write(append(bytes.TrimSuffix(head, []byte("\n}")), ",\n  \"flows\": ["...))
	if j.packer != nil {
		_ = j.packer.Close()
		_, _ = io.Copy(out, flate.NewReader(&j.packed))
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return errors.Join(j.err, err, out.Flush())
}

func indented(value any, prefix string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
