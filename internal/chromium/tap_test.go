package chromium_test

import (
	"encoding/json"
	"sync"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

type command struct {
	ID        int    `json:"id"`
	Method    string `json:"method"`
	SessionID string `json:"sessionId"`
}

// tap watches what is sent to the browser, and may change it.
type tap struct {
	mu sync.Mutex
	// session is the one that a script was last sent to.
	session string
	// rewrite returns what to send in a command's place, or nil to send the command.
	rewrite func(sent command, transport cdp.Transport) []byte
}

type tappedTransport struct {
	cdp.Transport
	tap *tap
}

func (t *tap) wrap(transport cdp.Transport) cdp.Transport { return tappedTransport{transport, t} }

func (t *tap) setRewrite(rewrite func(command, cdp.Transport) []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rewrite = rewrite
}

func (t *tap) lastSession() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.session
}

func (t tappedTransport) Write(messages [][]byte) error {
	t.tap.mu.Lock()
	defer t.tap.mu.Unlock()
	for i, data := range messages {
		var sent command
		if err := json.Unmarshal(data, &sent); err != nil {
			return err
		}
		if sent.Method == "Runtime.callFunctionOn" {
			t.tap.session = sent.SessionID
		}
		if t.tap.rewrite == nil {
			continue
		}
		if other := t.tap.rewrite(sent, t.Transport); other != nil {
			messages[i] = other
		}
	}
	return t.Transport.Write(messages)
}
