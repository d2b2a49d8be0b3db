package chromium

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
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

var levels = map[runtime.ConsoleAPICalledType]driver.MessageLevel{
	runtime.ConsoleAPICalledTypeError: driver.LevelError, runtime.ConsoleAPICalledTypeAssert: driver.LevelError,
	runtime.ConsoleAPICalledTypeWarning: "warning", runtime.ConsoleAPICalledTypeInfo: "info", runtime.ConsoleAPICalledTypeDebug: "debug",
}

func (p *Page) watchConsole(session *cdp.Session) {
	on(p, session, runtime.ConsoleAPICalled.Method, func(event *runtime.EventConsoleAPICalled) {
		words := make([]string, len(event.Args))
		for i, argument := range event.Args {
			words[i] = textOf(argument)
		}
		p.onMessage(cmp.Or(levels[event.Type], "log"), strings.Join(words, " "))
	})
	on(p, session, runtime.ExceptionThrown.Method, func(event *runtime.EventExceptionThrown) {
		p.onMessage(driver.LevelError, "Uncaught "+thrown(event.ExceptionDetails))
	})
}

func (p *Page) onMessage(level driver.MessageLevel, text string) {
	if level == driver.LevelError {
		p.trouble.console.add(text)
	}
	p.events.AddMessage(driver.Message{At: time.Now(), Level: level, Text: text})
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
