package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/result"
)

// HTML gathers a run's flows and writes them, with their files and the viewer, as one page. The zero value is ready.
//
// The page has an index, which the viewer reads at once, and a block for each flow and each file, which it unpacks only
// to show it. web/viewer/report/embedded.ts is the other end.
type HTML struct {
	// entries and flows have a line of JSON for each flow.
	entries, flows spool
	files          wantedFiles
	// firstFailures and firstHealed are as the terminal shows them.
	firstFailures, firstHealed []string
	err                        error
}

// indexEntry is what the list of flows shows and searches.
type indexEntry struct {
	Title     string          `json:"title"`
	File      string          `json:"file"`
	Status    result.Status   `json:"status"`
	StartedAt time.Time       `json:"startedAt,omitzero"`
	Duration  result.Duration `json:"durationMs"`
	Message   string          `json:"message,omitempty"`
}

// Add takes the next flow.
func (h *HTML) Add(flow result.Flow) {
	entry := indexEntry{Title: flow.Title(), File: flow.File, Status: flow.Status, StartedAt: flow.StartedAt, Duration: flow.Duration}
	if failures := present(append(distinctFailures(flow), flow.EarlierErrors...)); len(failures) > 0 {
		entry.Message = failures[0].Message
	} else if heals := distinctHeals(flow); len(heals) > 0 {
		entry.Message = "healed " + heals[0].Locator
	}
	// Marshal escapes <, so no text can end the element that it is in.
	entryText, entryErr := json.Marshal(entry)
	flowText, flowErr := json.Marshal(flow)
	if err := cmp.Or(entryErr, flowErr); err != nil {
		h.err = cmp.Or(h.err, fmt.Errorf("the report lacks %s: %w", flow.Title(), err))
		return
	}
	h.entries.addLine(entryText)
	h.flows.addLine(flowText)
	h.files.add(flow, flow.Status != result.Passed)
	const mostInTheGist = 20
	verdicts := &h.firstFailures
	if flow.Status == result.Healed {
		verdicts = &h.firstHealed
	}
	if entry.Message != "" && len(*verdicts) < mostInTheGist {
		flow.EarlierErrors = present(flow.EarlierErrors)
		*verdicts = append(*verdicts, Verdict(flow))
	}
}

func (h *HTML) gist(run result.Summary) string {
	return strings.Join(slices.Concat(h.firstFailures, h.firstHealed), "") + plain(func(p *Printer) {
		p.Errors(present(run.Errors))
		p.write(summary(run, 0))
	})
}

// Write writes the page. It calls read once for each file, and one that cannot be read is shown as missing.
func (h *HTML) Write(to io.Writer, summary result.Summary, read func(result.FileID) ([]byte, error)) error {
	return h.write(to, summary, read, fileBudget)
}

func (h *HTML) write(to io.Writer, summary result.Summary, read func(result.FileID) ([]byte, error), budget int) error {
	// The writer keeps its first error for Flush.
	out := bufio.NewWriterSize(to, 64<<10)
	writeReportStart(out, h.gist(summary))
	summaryErr := writeJSONBlock(out, "summary", summary)
	fmt.Fprint(out, `<script type="application/json" id="index">[`)
	for place, entry := range h.entries.lines() {
		if place > 0 {
			fmt.Fprint(out, ",")
		}
		_, _ = out.Write(entry)
	}
	fmt.Fprintln(out, "]</script>")
	// The viewer starts while the browser is still reading the rest.
	fmt.Fprintf(out, "<script>%s</script>\n", viewerScript)
	var blocks blockPacker
	for place, flow := range h.flows.lines() {
		_, _ = out.Write(blocks.pack(fmt.Sprint("flow-", place), flow))
	}
	absentErr := writeJSONBlock(out, "absent", h.files.write(out, &blocks, read, budget))
	fmt.Fprintln(out, "</body>\n</html>")
	return errors.Join(h.err, summaryErr, absentErr, out.Flush())
}
