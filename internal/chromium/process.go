package chromium

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

// process is a browser that we started. It exits by itself when the pipe closes, so it cannot outlive us.
type process struct {
	command *exec.Cmd
	output  tail
}

func startProcess(executable string, options Options, folder string) (*process, cdp.Transport, error) {
	browserReads, weWrite, errIn := os.Pipe()
	weRead, browserWrites, errOut := os.Pipe()
	p := &process{}
	err := errors.Join(errIn, errOut)
	if err == nil {
		p.command = exec.Command(executable, switches(options, filepath.Join(folder, "data"))...)
		p.command.Env = append(os.Environ(), "TMPDIR="+folder)
		p.command.Stderr = &p.output
		p.command.WaitDelay = time.Second
		if err = handOver(p.command, browserReads, browserWrites); err == nil {
			err = p.command.Start()
		}
	}
	_, _ = browserReads.Close(), browserWrites.Close() // The browser has its own copies.
	transport := cdp.NewPipe(weRead, weWrite)
	if err != nil {
		return nil, nil, errors.Join(err, transport.Close())
	}
	return p, transport, nil
}

// stop kills rather than asks: the profile is thrown away, so there is nothing to save.
func (p *process) stop() {
	killTree(p.command.Process)
	_ = p.command.Wait() // It reports the kill.
}

// tail keeps the end of what the browser prints, to explain a failed start.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const kept = 2048
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(len(t.text)-kept, 0):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(string(t.text))
}
