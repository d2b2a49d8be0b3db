package chromium

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// RunScript implements driver.Scripter. The protocol compiles the function, so the page's policy on eval has no say.
func (p *Page) RunScript(ctx context.Context, script driver.Script, timeout time.Duration) (any, error) {
	c := p.search(&driver.Locator{}, timeout)
	var w *world
	err := c.repeat(ctx, func(path []*world) error {
		if w = last(path); !script.Isolated {
			w = read(p, func() *world { return w.frame.own })
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if w == nil {
		return nil, diag.New(diag.Script, "this page runs no scripts")
	}
	c.beginGesture()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, diag.New(diag.Timeout, "the script did not finish within %v", timeout))
	defer cancel()
	// The inner block lets the code declare names of its own called vars or args.
	result, err := w.send("async function (vars, args) {{\n"+script.Code+"\n}}", true, script.Vars, script.Args).Wait(ctx)
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return nil, p.explained(scriptRefused(refusal))
	}
	if err != nil {
		return nil, p.explained(err)
	}
	if result.ExceptionDetails != nil {
		return nil, diag.New(diag.Script, "the script threw %s", thrown(result.ExceptionDetails))
	}
	return valueOf(result.Result)
}

// scriptRefused has only the browser's words to go by: the protocol gives all of these the same code.
func scriptRefused(refusal *cdp.Error) error {
	if strings.HasPrefix(refusal.Message, "Object") {
		return diag.New(diag.Script, "the script's result cannot be saved: %s", refusal.Message).
			WithHint("return text, numbers, lists or plain objects")
	}
	return diag.New(diag.Script, "the page went away before the script had finished: %s", refusal.Message)
}

func valueOf(object *runtime.RemoteObject) (any, error) {
	switch {
	case object.UnserializableValue == "-0":
		return 0, nil
	case object.UnserializableValue != "":
		return strings.TrimSuffix(string(object.UnserializableValue), "n"), nil
	case len(object.Value) == 0:
		return nil, nil //nolint:nilnil // The script returned undefined.
	default:
		var value any
		err := cdp.Decode(object.Value, &value)
		return value, err
	}
}
