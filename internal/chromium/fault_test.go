package chromium_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var order = fixture.Parse("order", `
-- page.html --
<input aria-label="Name"><button onclick="fetch('/api/count' + location.search, {method: 'POST'}).then(() => this.remove())">Order</button>
-- order.flow.yaml --
vars: {key: "${unique()}"}
url: /page.html?key=${key}
steps:
  - fill: {label: Name, value: Ada}
  - click: Order
  - assert: {text: Order, visible: false}
  - script: {code: "return (await fetch('/api/count' + location.search)).json()", saveAs: orders}
  - assert: {expr: orders == 1}
`)

func instead(sent command, method, session string) []byte {
	return fmt.Appendf(nil, `{"id":%d,"method":%q,"sessionId":%q}`, sent.ID, method, session)
}

// onceAtTheClick lets a fault strike while the flow waits for its input to be acknowledged.
func onceAtTheClick(fault func(command, cdp.Transport) []byte) func(command, cdp.Transport) []byte {
	struck := false
	return func(sent command, transport cdp.Transport) []byte {
		if struck || sent.Method != "Input.dispatchMouseEvent" {
			return nil
		}
		struck = true
		return fault(sent, transport)
	}
}

func TestACrashFailsOnlyItsOwnFlow(t *testing.T) {
	faults := map[string]func(command, cdp.Transport) []byte{
		"the page crashed":    func(sent command, _ cdp.Transport) []byte { return instead(sent, "Page.crash", sent.SessionID) },
		"the page was closed": func(sent command, _ cdp.Transport) []byte { return instead(sent, "Page.close", sent.SessionID) },
		"the browser crashed": func(sent command, _ cdp.Transport) []byte {
			return fmt.Appendf(nil, `{"id":%d,"method":"Browser.crash"}`, sent.ID)
		},
	}
	for message, fault := range faults {
		t.Run(message, func(t *testing.T) {
			site := order.Serve(t)
			watched := &tap{rewrite: onceAtTheClick(fault)}
			browser := fixture.Browser(t, chromium.Options{WrapTransport: watched.wrap})
			// A step that waited for this timeout would end the whole test.
			run := site.Run(t, engine.Config{Driver: browser, Timeout: time.Hour}, "order.flow.yaml")
			if run.Error == nil || run.Error.Code != diag.Crashed || !strings.Contains(run.Error.Message, message) {
				t.Errorf("the error is %v", run.Error)
			}
			site.Check(t, browser, "order.flow.yaml")
		})
	}
}

func TestABrowserThatDiesBetweenFlowsFailsNone(t *testing.T) {
	site := order.Serve(t)
	watched := &tap{rewrite: func(sent command, transport cdp.Transport) []byte {
		if sent.Method == "Network.clearBrowserCache" {
			transport.Close()
		}
		return nil
	}}
	browser := fixture.Browser(t, chromium.Options{WrapTransport: watched.wrap})
	for range 3 {
		site.Check(t, browser, "order.flow.yaml")
	}
}

func TestARefusedCommandNeverHangsOrDoublesAClick(t *testing.T) {
	site := order.Serve(t)
	var watched tap
	browser := fixture.Browser(t, chromium.Options{WrapTransport: watched.wrap})
	site.Check(t, browser, "order.flow.yaml")
	for nth, reached := 1, true; reached; nth++ {
		count, refused := 0, make(chan string, 1)
		watched.setRewrite(func(sent command, _ cdp.Transport) []byte {
			// The count starts with the flow, not with the making of its page.
			if count > 0 || sent.Method == "Page.navigate" {
				count++
			}
			if count != nth {
				return nil
			}
			refused <- sent.Method
			return instead(sent, "No.suchMethod", sent.SessionID)
		})
		run := site.Run(t, engine.Config{Driver: browser, Timeout: 500 * time.Millisecond}, "order.flow.yaml")
		watched.setRewrite(nil)
		reached = len(refused) > 0
		if orders, counted := run.Outputs["orders"]; counted && orders != 1 {
			t.Errorf("refusing command %d (%s) made %v orders", nth, <-refused, orders)
		}
		if !reached && (run.Error != nil || nth < 10) {
			t.Errorf("after %d faults, an undisturbed flow gives %v", nth-1, run.Error)
		}
	}
}
