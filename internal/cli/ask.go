package cli

import (
	"context"
	"io"
	"strings"

	"golang.org/x/term"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
)

func (c *console) isInteractive() bool { return term.IsTerminal(int(c.stdin.Fd())) }

// asker returns nil where there is no one to ask. It remembers the answers, for --watch.
func (c *console) asker(ctx context.Context) func(flow.Variable) (string, error) {
	if !c.isInteractive() {
		return nil
	}
	return func(variable flow.Variable) (string, error) {
		if answer, asked := c.answers[variable.Name]; asked {
			return answer, nil
		}
		question := variable.Name
		if variable.Description != "" {
			question += " (" + strings.Join(strings.Fields(variable.Description), " ") + ")"
		}
		answer, err := c.ask(ctx, question, variable.Secret)
		if err == nil {
			c.answers[variable.Name] = answer
		}
		return answer, err
	}
}

// ask reads a line in raw mode, where Ctrl-C arrives as the end of the input and the terminal can be put back.
func (c *console) ask(ctx context.Context, question string, hidden bool) (string, error) {
	before, err := term.MakeRaw(int(c.stdin.Fd()))
	if err != nil {
		return "", diag.New(diag.Environment, "cannot ask for %s: %v", question, err)
	}
	defer term.Restore(int(c.stdin.Fd()), before) //nolint:errcheck // Nothing else could be done about it.
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{c.stdin, c.stderr}, question+": ")
	read := editor.ReadLine
	if hidden {
		read = func() (string, error) { return editor.ReadPassword(question + ": ") }
	}
	answered := make(chan *string, 1)
	go func() {
		if answer, err := read(); err == nil {
			answered <- &answer
		}
		close(answered)
	}()
	select {
	case answer := <-answered:
		if answer != nil {
			return *answer, nil
		}
	case <-ctx.Done():
	}
	return "", diag.New(diag.Interrupted, "the run was interrupted")
}
