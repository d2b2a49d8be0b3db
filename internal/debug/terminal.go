package debug

import (
	"bufio"
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/vars"
)

const help = `  step, s          run one step, or go into it; so does an empty line
  next, n          run one step with all that is inside it
  continue, c      run to a breakpoint or a failure; Enter pauses meanwhile
  break, b WHERE   pause at a line, at FILE:LINE or at a step's id; clear WHERE removes that
  vars, v          show the variables
  print, p EXPR    evaluate an expression
  find, f LOCATOR  show what a locator matches and other locators for it, as in: find {role: button}
  do STEP          try a step, as in: do click: Save
  quit, q          stop here; finally still runs`

var resumes = map[string]Resume{
	"": Step, "s": Step, "step": Step, "n": Next, "next": Next, "c": Continue, "continue": Continue, "q": Quit, "quit": Quit,
}

// Terminal is the debugger's front end of typed commands.
type Terminal struct {
	*Debugger
	out     *report.Printer
	lines   chan string
	waiting atomic.Bool
	// read starts at the first pause, as until then the input may be answering prompts.
	read func()
	// OnQuit, if it is set, is called to keep the flows after this one from starting.
	OnQuit func()
}

// NewTerminal reads commands until in ends, and then lets the flows run on. With interactive, a line that is typed while
// a flow runs pauses it.
func NewTerminal(in io.Reader, interactive bool, out *report.Printer) *Terminal {
	t := &Terminal{out: out, lines: make(chan string)}
	t.Debugger = New(t.converse)
	t.read = func() {
		defer close(t.lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			if interactive && !t.waiting.Load() {
				if t.Interrupt(); strings.TrimSpace(scanner.Text()) == "" {
					continue
				}
			}
			t.lines <- scanner.Text()
		}
	}
	return t
}

func (t *Terminal) converse(ctx context.Context, pause Pause) Resume {
	t.waiting.Store(true)
	defer t.waiting.Store(false)
	if t.read != nil {
		go t.read()
		t.read = nil
		t.out.Line("Paused. Type help for the commands.")
	}
	if place := pause.Step.Place; pause.Failure != nil {
		t.out.Errors(diag.List{pause.Failure})
	} else if pause.After {
		t.out.Line("Step %d has run: %s:%d  %s", pause.Number, place.File, place.Line, pause.Session.Mask(strings.TrimSpace(place.Source)))
	} else {
		t.out.Line("%s:%d  %s", place.File, place.Line, pause.Session.Mask(strings.TrimSpace(place.Source)))
	}
	for {
		t.out.Prompt("(waymark) ")
		select {
		case <-ctx.Done():
			return Detach
		case line, open := <-t.lines:
			command, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
			resume, resumes := resumes[command]
			switch {
			case !open:
				t.out.Line("")
				return Detach
			case !resumes:
				t.out.Errors(diag.All(t.obey(ctx, pause.Session, command, strings.TrimSpace(argument))))
			default:
				if resume == Quit && t.OnQuit != nil {
					t.OnQuit()
				}
				return resume
			}
		}
	}
}

func (t *Terminal) obey(ctx context.Context, session *engine.Session, command, argument string) error {
	switch command {
	case "b", "break", "clear":
		t.out.Line("breakpoints: %s", strings.Join(t.SetBreakpoint(argument, command != "clear"), ", "))
	case "v", "vars":
		variables := session.Variables()
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			t.out.Line("  %s = %s", name, vars.JSON(variables[name]))
		}
	case "p", "print":
		value, err := session.Evaluate(argument)
		if err != nil {
			return err
		}
		t.out.Line("%s", vars.JSON(value))
	case "f", "find":
		return t.find(ctx, session, argument)
	case "do":
		return t.try(ctx, session, argument)
	case "h", "help", "?":
		t.out.Line(help)
	default:
		return diag.New(diag.Usage, "there is no command %q", command).WithHint("type help")
	}
	return nil
}

func (t *Terminal) find(ctx context.Context, session *engine.Session, locator string) error {
	const mostSuggestions = 5
	if locator == "" {
		return diag.New(diag.Usage, "find needs a locator").WithHint("as in: find {role: button}")
	}
	lines, err := session.Matches(ctx, locator)
	for _, line := range lines {
		t.out.Line("  %s", line)
	}
	if err != nil {
		return err
	}
	suggestions, err := session.Suggest(ctx, locator, mostSuggestions)
	for _, each := range suggestions {
		t.out.Line("  stability %2d  {%s}", each.Stability, each.Locator.Line())
	}
	return err
}

func (t *Terminal) try(ctx context.Context, session *engine.Session, text string) error {
	step, err := session.ParseStep(text)
	if err != nil {
		return err
	}
	record := session.Do(ctx, step)
	if record.Error != nil {
		return record.Error
	}
	t.out.Line("%s", strings.Join(append([]string{string(record.Status)}, record.Notes...), "; "))
	return nil
}
