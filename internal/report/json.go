package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"

	"github.com/waymark/waymark/internal/result"
)

// JSON gathers a run's flows and writes them as one result.Run. The zero value is ready.
type JSON struct {
	flows spool
	err   error
}

// Add takes the next flow.
func (j *JSON) Add(flow result.Flow) {
	separator := ",\n    "
	if j.flows.isEmpty() {
		separator = "\n    "
	}
	text, err := indented(flow, "    ")
	j.flows.add([]byte(separator), text)
	j.err = cmp.Or(j.err, err)
}

// Write writes the document.
func (j *JSON) Write(to io.Writer, summary result.Summary) error {
	head, err := indented(summary, "")
	out := bufio.NewWriter(to)
	// The writer keeps its first error for Flush.
	_, _ = out.Write(append(bytes.TrimSuffix(head, []byte("\n}")), ",\n  \"flows\": ["...))
	_, _ = io.Copy(out, j.flows.reader())
	_, _ = out.WriteString("\n  ]\n}\n")
	return errors.Join(j.err, err, out.Flush())
}

func indented(value any, prefix string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	// The document often goes to a CI log. A # can only be inside a string, where its escape means the same.
	return commandAnywhere.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte(`#\u0023${1}[`)), err
}
