package chromium

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

// trouble is what went wrong in the page itself, kept to explain a failure.
type trouble struct {
	console, network recent
}

// recent keeps the last few distinct lines.
type recent []string

func (r *recent) add(line string) {
	const kept = 200
	*r = append(slices.DeleteFunc(*r, func(each string) bool { return each == line }), line)
	*r = (*r)[max(len(*r)-kept, 0):]
}

// Trouble implements driver.Page.
func (p *Page) Trouble() (console, network []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.trouble.console), slices.Clone(p.trouble.network)
}

func (p *Page) watchConsole(session *cdp.Session) {
	on(p, session, runtime.ConsoleAPICalled.Method, func(event *runtime.EventConsoleAPICalled) {
		if event.Type != runtime.ConsoleAPICalledTypeError && event.Type != runtime.ConsoleAPICalledTypeAssert {
			return
		}
		words := make([]string, len(event.Args))
		for i, argument := range event.Args {
			words[i] = textOf(argument)
		}
		p.trouble.console.add(strings.Join(words, " "))
	})
	on(p, session, runtime.ExceptionThrown.Method, func(event *runtime.EventExceptionThrown) {
		p.trouble.console.add("Uncaught " + thrown(event.ExceptionDetails))
	})
}

// textOf leaves out an error's stack.
func textOf(object *runtime.RemoteObject) string {
	var text string
	if cdp.Decode(object.Value, &text) == nil && object.Type == runtime.RemoteObjectTypeString {
		return text
	}
	message, _, _ := strings.Cut(object.Description, "\n    at ")
	return cmp.Or(message, string(object.Value), string(object.Type))
}

func thrown(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	return textOf(details.Exception)
}
