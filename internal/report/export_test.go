package report

import (
	"io"

	"github.com/waymark/waymark/internal/result"
)

// WriteWithin spares the tests 200 MB of files.
func (h *HTML) WriteWithin(budget int, to io.Writer, summary result.Summary, read func(result.FileID) ([]byte, error)) error {
	return h.write(to, summary, read, budget)
}
