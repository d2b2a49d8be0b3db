package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

// Runs writes a list of them, each with its flow's trend.
func (p *Printer) Runs(runs []history.Listed) {
	const longestName = 48
	rows := [][]string{{"RUN", "STATUS", "FLOW", "STARTED", "TIME", "FLAKY", "TREND"}}
	for _, run := range runs {
		name := result.Flow{Name: run.Name, Profile: run.Profile, Row: run.Row}.Title()
		took := elapsed(run.Duration)
		if run.Duration == 0 {
			took = ""
		}
		rows = append(rows, []string{
			inert(run.ID), verdictWord(run.Status), cut(inert(name), longestName), localTime(run.StartedAt), took, flakiness(run.Trend), timeTrend(run.Trend),
		})
	}
	p.table(rows)
}

// Audit writes a page of the trail.
func (p *Printer) Audit(deeds []history.Deed) {
	rows := [][]string{{"WHEN", "WHO", "VIA", "DID", "WHAT", "RUN", "SECRETS READ"}}
	for _, deed := range deeds {
		row := []string{localTime(deed.At), deed.User + " on " + deed.Host, deed.Via, deed.Action, deed.Subject, deed.RunID, strings.Join(deed.Secrets, ", ")}
		for i := range row {
			row[i] = inert(row[i])
		}
		rows = append(rows, row)
	}
	p.table(rows)
}

// table takes cells that are inert already, and dims the first row.
func (p *Printer) table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	var text strings.Builder
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-lipgloss.Width(cell)+2))
		}
		if trimmed := strings.TrimRight(line.String(), " "); n == 0 {
			text.WriteString(faint.Render(trimmed) + "\n")
		} else {
			text.WriteString(trimmed + "\n")
		}
	}
	p.write(text.String())
}

func verdictWord(status result.Status) string { return mark(status) + " " + inert(string(status)) }

func localTime(moment time.Time) string { return moment.Local().Format(time.DateTime) }

func cut(text string, longest int) string {
	if characters := []rune(text); len(characters) > longest {
		return string(characters[:longest-1]) + "…"
	}
	return text
}

func flakiness(trend history.Trend) string {
	share := fmt.Sprintf("%.0f%%", 100*trend.Flakiness)
	if trend.Flakiness > 0 {
		return notice.Render(share)
	}
	return faint.Render(share)
}

// timeTrend draws the latest times from zero, so that mere noise looks flat.
func timeTrend(trend history.Trend) string {
	const shown = 10
	bars := []rune("▁▂▃▄▅▆▇█")
	times := trend.Times[max(len(trend.Times)-shown, 0):]
	var text strings.Builder
	for _, took := range times {
		text.WriteRune(bars[int(float64(len(bars)-1)*float64(max(took, 0))/float64(max(slices.Max(times), 1))+0.5)])
	}
	if trend.TimeChange != nil {
		fmt.Fprintf(&text, " %+.0f%%", 100**trend.TimeChange)
	}
	return text.String()
}
