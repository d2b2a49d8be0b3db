package report

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

const redrawEvery = 80 * time.Millisecond

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// Progress prints each flow as it ends and, on a terminal, keeps the running ones in view below.
type Progress struct {
	printer *Printer

	mu           sync.Mutex
	total, ended int
	running      []*runningFlow
	// drawn is how many lines of live view are on the screen.
	drawn  int
	redraw *time.Timer
}

type runningFlow struct {
	planned   result.Flow
	startedAt time.Time
	stepsDone int
}

// NewProgress reports through printer.
func NewProgress(printer *Printer) *Progress { return &Progress{printer: printer} }

// RunStarted begins the live view.
func (p *Progress) RunStarted(flows int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total = flows
	if p.printer.terminal != nil {
		p.redraw = time.AfterFunc(redrawEvery, p.tick)
	}
}

func (p *Progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.redraw != nil {
		p.print("")
		p.redraw.Reset(redrawEvery)
	}
}

// FlowStarted adds a flow to the live view.
func (p *Progress) FlowStarted(planned result.Flow) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = append(p.running, &runningFlow{planned: planned, startedAt: time.Now()})
}

// StepEnded moves a flow on in the live view.
func (p *Progress) StepEnded(runID string, _ result.Step) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, flow := range p.running {
		if flow.planned.RunID == runID {
			flow.stepsDone++
		}
	}
}

// FlowEnded prints a flow's verdict, with its notes and its failure.
func (p *Progress) FlowEnded(ended result.Flow) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended++
	p.running = slices.DeleteFunc(p.running, func(flow *runningFlow) bool { return flow.planned.RunID == ended.RunID })
	// What stops the whole run is printed once, at its end.
	if ended.Error != nil && (ended.Error.Code == diag.Environment || ended.Error.Code == diag.Interrupted) {
		return
	}
	mark := good.Render("✓")
	if ended.Status == result.Failed {
		mark = bad.Render("✗")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s  %s\n", mark, inert(ended.Name), faint.Render(inert(ended.File)+"  "+elapsed(ended.Duration)))
	for _, step := range ended.Steps {
		for _, note := range step.Notes {
			fmt.Fprintf(&text, "  %s %s\n", notice.Render(fmt.Sprintf("line %d:", step.Line)), inert(note))
		}
	}
	if ended.Error != nil {
		text.WriteString(diagnostic(ended.Error, "  "))
	}
	p.print(text.String())
}

// RunEnded takes the live view away and prints the summary.
func (p *Progress) RunEnded(run result.Run) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.redraw != nil {
		p.redraw.Stop()
		p.redraw = nil
	}
	counts := []string{good.Render(fmt.Sprintf("%d passed", run.Count(result.Passed)))}
	if failed := run.Count(result.Failed); failed > 0 {
		counts = append(counts, bad.Render(fmt.Sprintf("%d failed", failed)))
	}
	if skipped := run.Count(result.Skipped); skipped > 0 {
		counts = append(counts, notice.Render(fmt.Sprintf("%d not run", skipped)))
	}
	p.print(fmt.Sprintf("\n%s in %s\n", strings.Join(counts, ", "), elapsed(run.Duration)))
}

// print puts text where the live view was, and draws that again below it.
func (p *Progress) print(text string) {
	if p.drawn > 0 {
		_, _ = fmt.Fprintf(p.printer.terminal, "\r\x1b[%dA\x1b[J", p.drawn) // As in Printer.write.
	}
	var live []string
	if p.redraw != nil {
		live = p.liveLines()
	}
	p.drawn = len(live)
	p.printer.write(text + strings.Join(append(live, ""), "\n"))
}

// liveLines fits the terminal, as a line that wraps or scrolls away could not be taken back.
func (p *Progress) liveLines() []string {
	width, height, err := term.GetSize(int(p.printer.terminal.Fd()))
	if err != nil || width < 20 || height < 4 {
		return nil
	}
	fit := lipgloss.NewStyle().MaxWidth(width - 1)
	var lines []string
	for _, flow := range p.running[:min(len(p.running), height-3)] {
		age := time.Since(flow.startedAt)
		steps := flow.planned.Steps
		at := min(flow.stepsDone, len(steps)-1)
		detail := fmt.Sprintf("%d/%d %s, line %d  %s", at+1, len(steps), steps[at].Action, steps[at].Line, elapsed(result.Duration(age)))
		frame := string(spinner[int(age/redrawEvery)%len(spinner)])
		lines = append(lines, fit.Render(notice.Render(frame)+" "+inert(flow.planned.Name)+"  "+faint.Render(detail)))
	}
	return append(lines, faint.Render(fmt.Sprintf("%d of %d done", p.ended, p.total)))
}
