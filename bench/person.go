package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	browserdomain "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

// person has a browser of their own, with nothing of Waymark's in its one tab.
type person struct {
	address string
	browser *exec.Cmd
	conn    *cdp.Conn
	tab     *cdp.Session
}

func newPerson(ctx context.Context, executable, profile string) (*person, error) {
	browser := exec.CommandContext(ctx, executable, "--headless", "--no-sandbox", "--disable-background-networking", "--disable-gpu",
		"--disable-dev-shm-usage", "--remote-debugging-port=0", "--window-size=1280,720", "--user-data-dir="+profile, "about:blank")
	printed, err := browser.StderrPipe()
	if err = errors.Join(err, browser.Start()); err != nil {
		return nil, err
	}
	p := &person{browser: browser}
	if p.address, err = awaitLine(printed, "DevTools listening on "); err == nil {
		err = p.attach(ctx)
	}
	if err != nil {
		p.leave()
	}
	return p, err
}

// leave asks the browser to close, as its executable may be a script that would not pass a signal on.
func (p *person) leave() {
	if p.conn != nil {
		cdp.Send(p.conn.Browser, browserdomain.Close, cdp.None{})
		defer p.conn.Close()
	}
	defer time.AfterFunc(stopGrace, func() { _ = p.browser.Process.Kill() }).Stop()
	_ = p.browser.Wait() // Any end will do.
}

// awaitLine returns what follows a line's start, and then throws the rest of the output away.
func awaitLine(output io.Reader, start string) (string, error) {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if rest, found := strings.CutPrefix(lines.Text(), start); found {
			go io.Copy(io.Discard, output) //nolint:errcheck // A full pipe would block the process.
			return rest, nil
		}
	}
	return "", errors.New("it ended without printing " + start)
}

func (p *person) attach(ctx context.Context) error {
	transport, err := cdp.Dial(ctx, p.address)
	if err != nil {
		return err
	}
	conn := cdp.NewConn(transport)
	p.conn = conn
	for {
		listed, err := cdp.Call(ctx, conn.Browser, target.GetTargets, target.GetTargetsParams{})
		if err != nil {
			return err
		}
		for _, each := range listed.TargetInfos {
			if each.Type == "page" {
				attached, err := cdp.Call(ctx, conn.Browser, target.AttachToTarget, target.AttachToTargetParams{TargetID: each.TargetID, Flatten: new(true)})
				p.tab = conn.Session(string(attached.SessionID))
				return err
			}
		}
	}
}

// evaluate awaits a promise, and decodes its value unless into is nil.
func (p *person) evaluate(ctx context.Context, expression string, into any) error {
	answer, err := cdp.Call(ctx, p.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true)})
	if err != nil || into == nil {
		return err
	}
	return cdp.Decode(answer.Result.Value, into)
}

func (p *person) open(ctx context.Context, url string) error {
	if err := cdp.Send(p.tab, page.Navigate, page.NavigateParams{URL: url}).Err(ctx); err != nil {
		return err
	}
	return p.evaluate(ctx, `new Promise((loaded) => document.readyState === "complete" ? loaded() : onload = loaded)
		.then(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))`, nil)
}

// timed sends one event after a pause, and returns how long the page has taken to handle it.
func timed(ctx context.Context, pause time.Duration, send func() cdp.Reply[cdp.None]) (float64, error) {
	time.Sleep(pause)
	start := time.Now()
	err := send().Err(ctx)
	return milliseconds(time.Since(start)), err
}

func (p *person) mouse(kind input.DispatchMouseEventType, at [2]float64) func() cdp.Reply[cdp.None] {
	event := input.DispatchMouseEventParams{Type: kind, X: at[0], Y: at[1]}
	if kind != input.DispatchMouseEventTypeMouseMoved {
		event.Button, event.ClickCount = "left", 1
	}
	return func() cdp.Reply[cdp.None] { return cdp.Send(p.tab, input.DispatchMouseEvent, event) }
}

func (p *person) key(kind input.DispatchKeyEventType) func() cdp.Reply[cdp.None] {
	event := input.DispatchKeyEventParams{Type: kind, Key: "a", Code: "KeyA", WindowsVirtualKeyCode: 'A'}
	if kind == input.DispatchKeyEventTypeKeyDown {
		event.Text = "a"
	}
	return func() cdp.Reply[cdp.None] { return cdp.Send(p.tab, input.DispatchKeyEvent, event) }
}
