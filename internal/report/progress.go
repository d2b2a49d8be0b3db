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
	live    bool

	mu                        sync.Mutex
	total, ended, interrupted int
	running                   []*runningFlow
	edits                     healEdits
	// drawn is how many lines of live view are on the screen.
	drawn  int
	redraw *time.Timer
}

type runningFlow struct {
	planned   result.Flow
	startedAt time.Time
	// stepsDone counts those at the top of the flow.
	stepsDone int
}

// NewProgress reports through printer. Without live it only prints lines, as when something else writes there too.
func NewProgress(printer *Printer, live bool) *Progress {
	return &Progress{printer: printer, live: live, edits: healEdits{}}
}

// RunStarted begins the live view.
func (p *Progress) RunStarted(flows int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total = flows
	if p.live && p.printer.terminal != nil {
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
func (p *Progress) StepEnded(runID string, step result.Step) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, flow := range p.running {
		if flow.planned.RunID == runID && step.Depth == 0 {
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
	if ended.Error != nil && ended.Error.Code == diag.Interrupted {
		p.interrupted++
	}
	// What stops the whole run is printed once, at its end.
	if ended.Error != nil && (ended.Error.Code == diag.Environment || ended.Error.Code == diag.Interrupted) {
		return
	}
	p.edits.add(ended)
	p.print(verdict(ended))
}

// Annotate writes a flow's annotations between the other lines.
func (p *Progress) Annotate(ended result.Flow) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.printer.Annotate(ended)
}

// RunEnded takes the live view away and prints the summary.
func (p *Progress) RunEnded(run result.Summary) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.redraw != nil {
		p.redraw.Stop()
		p.redraw = nil
	}
	p.print(summary(run, p.interrupted) + p.edits.advice(run))
}

// print puts text where the live view was, and draws that again below it.
func (p *Progress) print(text string) {
	if p.drawn > 0 {
		// Line by line, as some terminals keep a screen that is erased from its top in their scrollback.
		_, _ = fmt.Fprint(p.printer.terminal, "\r"+strings.Repeat("\x1b[A\x1b[2K", p.drawn)) // As in Printer.write.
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
		lines = append(lines, fit.Render(notice.Render(frame)+" "+title(flow.planned)+"  "+faint.Render(detail)))
	}
	return append(lines, faint.Render(fmt.Sprintf("%d of %d done", p.ended, p.total)))
}
