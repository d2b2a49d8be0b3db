package devserver

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// listProcesses reads /proc, as small container images have no ps.
func listProcesses() ([]process, error) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var processes []process
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, err := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if err != nil {
			continue // It has just ended.
		}
		p, state := process{id: id}, ""
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		if _, err := fmt.Sscan(string(afterName), &state, &p.parent, &p.group); err == nil {
			p.zombie = state == "Z" && !hasOtherThreads(entry.Name())
			processes = append(processes, p)
		}
	}
	return processes, nil
}

// hasOtherThreads finds a process that shows as a zombie while its last threads still hold its port.
func hasOtherThreads(id string) bool {
	threads, _ := os.ReadDir("/proc/" + id + "/task")
	return len(threads) > 1
}
