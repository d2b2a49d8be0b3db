//go:build unix && !linux

package devserver

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

func listProcesses() ([]process, error) {
	ctx, cancel := context.WithTimeout(context.Background(), surveyInterval)
	defer cancel()
	listing, err := exec.CommandContext(ctx, "/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "state=").Output()
	if err != nil {
		return nil, err
	}
	var processes []process
	for line := range strings.Lines(string(listing)) {
		var p process
		var state string
		if _, err := fmt.Sscan(line, &p.id, &p.parent, &p.group, &state); err == nil {
			p.zombie = strings.HasPrefix(state, "Z")
			processes = append(processes, p)
		}
	}
	return processes, nil
}
