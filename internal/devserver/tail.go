package devserver

import (
	"regexp"
	"strings"
	"sync"
)

const tailBytes, tailLines = 4 << 10, 20

var terminalCodes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f]`)

// tail keeps the end of a command's output.
type tail struct {
	mutex sync.Mutex
	data  []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.data = append(t.data, data...)
	t.data = t.data[max(len(t.data)-tailBytes, 0):]
	return len(data), nil
}

// String returns the last lines as plain text.
func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := terminalCodes.ReplaceAllString(strings.ToValidUTF8(string(t.data), ""), "")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(len(lines)-tailLines, 0):], "\n")
}
